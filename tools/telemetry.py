"""Spans and metrics for nodes, model calls, tools and fallbacks. Each library loads when it is switched on.

Only names from an assistant's definition, outcomes, counts and our own ids are recorded, never text.
"""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any

MODEL_COUNTS = ("input_tokens", "cached_tokens", "output_tokens", "cost_usd")
BUCKETS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
QUIET_SECONDS = 60

log = logging.getLogger("handrail")


@dataclass
class Work:
    """A piece of work being watched. Whoever does it fills in how it ended."""

    kind: str
    name: str
    attributes: dict[str, Any]
    outcome: str = "ok"
    counts: dict[str, float] = field(default_factory=dict)
    conventional: dict[str, Any] = field(default_factory=dict)
    """Span attributes under the names that OpenTelemetry gives them."""
    carrier: Mapping[str, str] | None = None
    """Headers that may name the caller's trace."""


_span: Callable[[Work], AbstractContextManager[None]] | None = None
_count: Callable[[Work, float], None] | None = None
muted = ContextVar("muted", default=False)
"""Set in a replay, whose work is not the service's traffic."""
_fallbacks: Any = None
_quiet_until: dict[tuple[str, str, str], float] = {}


@contextmanager
def observe(
    kind: str, name: str, carrier: Mapping[str, str] | None = None, **attributes: Any
) -> Iterator[Work]:
    work, started, is_heard = Work(kind, name, attributes, carrier=carrier), time.monotonic(), not muted.get()
    with _span(work) if _span and is_heard else nullcontext():
        try:
            yield work
        except BaseException as error:
            # LangGraph pauses for an answer by raising.
            work.outcome = "paused" if type(error).__name__ == "GraphInterrupt" else "error"
            raise
        finally:
            if _count and is_heard:
                _count(work, time.monotonic() - started)


def report_fallback(dependency: str, cause: str, problem: str, instead: str) -> None:
    """Count every time that something stands in for a dependency, and log each kind once a minute."""
    if muted.get():
        return
    kind, now = (dependency, cause, instead), time.monotonic()
    if _fallbacks:
        _fallbacks.labels(*kind).inc()
    if now >= _quiet_until.get(kind, now):
        _quiet_until[kind] = now + QUIET_SECONDS
        log.warning("%s is out of reach: %s. Falling back to %s.", dependency, problem, instead)


def enable_tracing(provider: Any = None) -> None:
    """Send spans to an OpenTelemetry tracer provider; by default, the global one."""
    global _span
    from opentelemetry import trace
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    tracer = trace.get_tracer("handrail", tracer_provider=provider)
    kinds = {"request": trace.SpanKind.SERVER, "model": trace.SpanKind.CLIENT}

    @contextmanager
    def watch(work: Work) -> Iterator[None]:
        parent = TraceContextTextMapPropagator().extract(work.carrier) if work.carrier else None
        kind = kinds.get(work.kind, trace.SpanKind.INTERNAL)
        # An exception's message can hold a patient's data.
        with tracer.start_as_current_span(
            work.kind, parent, kind, record_exception=False, set_status_on_exception=False
        ) as span:
            try:
                yield
            finally:
                span.update_name(f"{work.kind} {work.name}")
                values = {**work.attributes, **work.counts, "outcome": work.outcome}
                span.set_attributes({f"handrail.{name}": value for name, value in values.items()})
                span.set_attributes(work.conventional)
                if work.outcome in ("error", "failed", "unknown", "outage", "500", "503"):
                    span.set_status(trace.StatusCode.ERROR)

    _span = watch


def disable_tracing() -> None:
    global _span
    _span = None


def enable_metrics() -> None:
    """Keep Prometheus metrics in the default registry."""
    global _count, _fallbacks
    if _count:
        return
    from prometheus_client import Counter, Histogram

    _fallbacks = Counter("handrail_fallbacks", "Outages stood in for.", ["dependency", "cause", "to"])
    seconds = {
        kind: Histogram(
            f"handrail_{kind}_seconds", f"Time taken by each {what}.", [label, "outcome"], buckets=BUCKETS
        )
        for kind, label, what in (
            ("request", "route", "HTTP request"),
            ("node", "node", "graph node"),
            ("model", "model", "model call, with its retries"),
            ("tool", "tool", "tool call, with its retries"),
        )
    }
    counters = {
        name: Counter(f"handrail_model_{name}", f"Model {name.replace('_', ' ')} spent.", ["model"])
        for name in MODEL_COUNTS
    }

    series = cache(lambda kind, name, outcome: seconds[kind].labels(name, outcome))

    def count(work: Work, elapsed: float) -> None:
        series(work.kind, work.name, work.outcome).observe(elapsed)
        for name in work.counts.keys() & counters.keys():
            counters[name].labels(work.name).inc(work.counts[name])

    _count = count
