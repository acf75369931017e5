"""Calling a provider's blocking SDK from the event loop, and the switch that forbids it."""

import asyncio
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import Context
from typing import Any, Generic, TypeVar

from langsmith import tracing_context

from .model import UnexpectedCall

T = TypeVar("T")

_bans: list[None] = []
# One lock for all: neither importing an SDK nor creating a boto3 client is safe in two threads at once.
_building = threading.Lock()


@contextmanager
def forbid_live_models() -> Iterator[None]:
    """Inside this block, a call to a real provider, from any thread, raises AssertionError."""
    _bans.append(None)
    try:
        yield
    finally:
        _bans.pop()


async def in_thread(work: Callable[..., T], *args: Any) -> T:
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
                    future.set_result(work(*args))
            except BaseException as error:
                future.set_exception(error)

    threading.Thread(target=Context().run, args=(run,), name="handrail-model", daemon=True).start()
    return await asyncio.wrap_future(future)


class SdkClient(ABC, Generic[T]):
    """Builds its SDK's client once, on first use and off the event loop."""

    name: str
    _client: T | None = None

    async def connect(self) -> T:
        if _bans:
            raise UnexpectedCall(f"{self.name} was called under forbid_live_models(): use a ScriptedModel.")
        return self._client or await in_thread(self._build_once)

    def _build_once(self) -> T:
        with _building:
            self._client = self._client or self._build()
            return self._client

    @abstractmethod
    def _build(self) -> T: ...
