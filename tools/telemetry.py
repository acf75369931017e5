"""Spans and metrics for nodes, model calls, tools and fallbacks. Each library loads when it is switched on.

Only names from an assistant's definition, outcomes, counts and our own ids are recorded, never text.
"""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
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


_watchers: dict[str, Callable[[Work], AbstractContextManager[None]]] = {}
muted = ContextVar("muted", default=False)
"""Set in a replay, whose work is not the service's traffic."""
_fallbacks: Any = None
_quiet_until: dict[tuple[str, str, str], float] = {}


@contextmanager
def observe(
    kind: str, name: str, carrier: Mapping[str, str] | None = None, **attributes: Any
) -> Iterator[Work]:
    work = Work(kind, name, attributes, carrier=carrier)
    with ExitStack() as stack:
        for watch in () if muted.get() else _watchers.values():
            stack.enter_context(watch(work))
        try:
            yield work
        except BaseException as error:
            # LangGraph pauses for an answer by raising.
            work.outcome = "paused" if type(error).__name__ == "GraphInterrupt" else "error"
            raise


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

    _watchers["tracing"] = watch


def disable_tracing() -> None:
    _watchers.pop("tracing", None)


def enable_metrics() -> None:
    """Keep Prometheus metrics in the default registry."""
    global _fallbacks
    if "metrics" in _watchers:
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

    @contextmanager
    def watch(work: Work) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            seconds[work.kind].labels(work.name, work.outcome).observe(time.monotonic() - started)
            for name in work.counts.keys() & counters.keys():
                counters[name].labels(work.name).inc(work.counts[name])

    _watchers["metrics"] = watch
