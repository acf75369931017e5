"""Trying again, at no cost to the first attempt."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import stamina
from stamina._config import CONFIG
from stamina.instrumentation import PrometheusOnRetryHook, RetryDetails

T = TypeVar("T")

log = logging.getLogger("handrail")


def log_retries_quietly() -> None:
    """Stamina's default hooks quote each error, on stdout if structlog is installed. A program's own stay."""
    if CONFIG._on_retry is None:  # its public getter would install those defaults
        stamina.instrumentation.set_on_retry_hooks([PrometheusOnRetryHook, _note])


def _note(details: RetryDetails) -> None:
    log.info("Trying again after %s.", type(details.caused_by).__name__)


async def retried(work: Callable[[], Awaitable[T]], on: Any, **policy: Any) -> T:
    """As `stamina.retry`, which is set up only after a failure. That takes longer than most tools do."""
    try:
        return await work()
    except Exception as error:
        first = error
    async for attempt in stamina.retry_context(on, **policy):
        with attempt:
            if attempt.num == 1:
                raise first
            return await work()
    raise first
