"""What the clients of real providers share: threads, HTTP failures, and the switch that forbids them."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import Context
from email.utils import parsedate_to_datetime
from typing import Generic, TypeVar

from langsmith import tracing_context

from .types import Outage

T = TypeVar("T")

_bans: list[None] = []


@contextmanager
def forbid_live_models() -> Iterator[None]:
    """Inside this block, a call to a real provider, from any thread, raises AssertionError."""
    _bans.append(None)
    try:
        yield
    finally:
        _bans.pop()


async def in_thread(work: Callable[[], T]) -> T:
    """Run blocking work apart from the caller.

    Blocking clients keep their connections whichever event loop calls them. The empty context hides
    LangGraph's callbacks, which would stream unchecked tokens. The thread is a daemon, and not from a pool,
    so that an abandoned call holds up neither other work nor Ctrl-C.
    """
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                with tracing_context(enabled=False):  # a request is for its provider alone
                    future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

    threading.Thread(target=Context().run, args=(run,), name="handrail-model", daemon=True).start()
    return await asyncio.wrap_future(future)


class LazyClient(Generic[T]):
    """A client that is built once, on first use and off the event loop."""

    # One lock for all: neither importing an SDK nor creating a boto3 client is safe in two threads at once.
    _building = threading.Lock()

    def __init__(self, name: str, build: Callable[[], T]) -> None:
        self._name = name
        self._build = build
        self._client: T | None = None

    async def get(self) -> T:
        if _bans:
            raise AssertionError(f"{self._name} was called under forbid_live_models(): use a ScriptedModel.")
        return self._client or await in_thread(self._build_once)

    def _build_once(self) -> T:
        with self._building:
            self._client = self._client or self._build()
            return self._client


def timed_out() -> Outage:
    return Outage("the provider did not answer in time", maybe_billed=True)


def unreachable() -> Outage:
    return Outage("the connection to the provider failed: check its address and the network", retry=True)


def unreadable() -> Outage:
    return Outage("the endpoint did not answer in the provider's format: check its address", retry=True)


def http_outage(status: int, headers: Mapping[str, str]) -> Outage:
    if status in (401, 403):
        return Outage(f"the provider refused the credentials (HTTP {status}): check them and their access")
    if status == 402:
        return Outage("the account is out of credit (HTTP 402)")
    if status == 404:
        return Outage("the provider has no such model (HTTP 404): check its name and the address")
    if status in (408, 409, 424, 429) or status >= 500:
        problem = "is limiting requests" if status == 429 else "failed"
        return Outage(f"the provider {problem} (HTTP {status})", retry=True, retry_after=_wait(headers))
    return Outage(
        f"the provider rejected the request (HTTP {status}): check the model's name, "
        "its context length and that it supports structured output",
        request_at_fault=True,
    )


def _wait(headers: Mapping[str, str]) -> float | None:
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
