"""Trying again, at no cost to the first attempt."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import stamina

T = TypeVar("T")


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
