"""The synchronous entry: one event loop in the background, on which blocking callers wait."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Iterator
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")

_starting = threading.Lock()


def wait(awaitable: Awaitable[T]) -> T:
    async def run() -> T:
        return await awaitable

    with _starting:
        loop = _loop()
    return asyncio.run_coroutine_threadsafe(run(), loop).result()


def iterate(source: AsyncIterator[T]) -> Iterator[T]:
    end: Any = object()
    try:
        while (item := wait(anext(source, end))) is not end:
            yield item
    finally:
        if close := getattr(source, "aclose", None):
            wait(close())


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="handrail-loop", daemon=True).start()
    return loop
