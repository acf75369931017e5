"""The synchronous entry: one event loop in the background, on which blocking callers wait."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Iterator
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

from ...tools.dispatch.running import in_tool
from ...tools.faults import log_fault

T = TypeVar("T")

THREAD_NAME = "handrail-loop"

_starting = threading.Lock()


def start(awaitable: Awaitable[T]) -> Future[T]:
    async def run() -> T:
        return await awaitable

    with _starting:
        return asyncio.run_coroutine_threadsafe(run(), _loop())


def wait(awaitable: Awaitable[T]) -> T:
    # It would stop the loop that has to answer it, or that has to time the tool out.
    if threading.current_thread().name == THREAD_NAME or (in_tool.get() and _on_a_loop()):
        getattr(awaitable, "close", lambda: None)()
        raise RuntimeError("An async tool or hook cannot make a blocking call. Await `asend` or `ainvoke`.")
    return start(awaitable).result()


def iterate(source: AsyncIterator[T]) -> Iterator[T]:
    end: Any = object()
    try:
        while (item := wait(anext(source, end))) is not end:
            yield item
    finally:
        if close := getattr(source, "aclose", None):
            wait(close())


def _on_a_loop() -> bool:
    try:
        return asyncio.get_running_loop().is_running()
    except RuntimeError:
        return False


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=_keep_running, args=[loop], name=THREAD_NAME, daemon=True).start()
    return loop


def _keep_running(loop: asyncio.AbstractEventLoop) -> None:
    """Every blocking caller depends on this loop, and asyncio lets any task or callback end it."""
    while not loop.is_closed():
        try:
            loop.run_forever()
        except BaseException as error:
            log_fault("a task or callback on the event loop", error)
