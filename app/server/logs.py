"""Where a worker's logs and spans go. Logs are JSON lines on standard error."""

import json
import logging
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

from ...tools import telemetry

request_id: ContextVar[str] = ContextVar("request_id", default="")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # Other libraries put payloads and errors' messages into a line's arguments.
        trusted = record.name.partition(".")[0] in ("handrail", "uvicorn")
        template = record.msg if isinstance(record.msg, str) else type(record.msg).__name__
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage() if trusted else template.partition("\n")[0],
            **({"request_id": request_id.get()} if request_id.get() else {}),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)[-4:]
            line |= {"error": type(error).__name__, "where": [f"{f.filename}:{f.lineno}" for f in frames]}
        return json.dumps(line)


CONFIG = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": f"{__name__}.JsonLines"}},
    # The handler has a level too, since a library may set its own logger to DEBUG, as bm25s does.
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json", "level": "INFO"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"handrail": {"level": "INFO"}},
}


@contextmanager
def exporting_spans() -> Iterator[None]:
    """Export spans over OTLP if OpenTelemetry's usual variables name an endpoint."""
    if not any(os.environ.get(f"OTEL_EXPORTER_OTLP_{name}") for name in ("ENDPOINT", "TRACES_ENDPOINT")):
        yield
        return
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    name = os.environ.get("OTEL_SERVICE_NAME", "handrail")
    provider = TracerProvider(resource=Resource.create({"service.name": name}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    telemetry.enable_tracing(provider)
    try:
        yield
    finally:
        telemetry.disable_tracing()
        provider.shutdown()
