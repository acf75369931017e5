"""Faults: keeping them ordinary, and logging them without their message, which may hold private data."""

import asyncio
import logging
import os
import threading
import traceback
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from .errors import DefinitionError

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("handrail")
TRACEBACKS_VARIABLE = "HANDRAIL_TRACEBACKS"
"""`true` logs a fault's whole traceback, which may hold secrets or personal data. It is for development."""


class Exited(Exception):
    """A developer's function raised what would have ended the program, a task or a generator."""


@contextmanager
def contained() -> Iterator[None]:
    """Turn `sys.exit()` and its like into an ordinary fault. It also decorates a function that is not async.

    Work for another thread needs it inside that thread, since a future cannot carry all of these.
    """
    task = _current_task()
    try:
        yield
    except BaseException as error:
        is_ordinary = isinstance(error, Exception) and not isinstance(error, StopIteration)
        is_cancelled = isinstance(error, asyncio.CancelledError) and task and task.cancelling()
        is_ctrl_c = (
            isinstance(error, KeyboardInterrupt) and threading.current_thread() is threading.main_thread()
        )
        is_collected = _current_task() is not task  # an abandoned coroutine is being closed
        if is_ordinary or is_cancelled or is_ctrl_c or is_collected:
            raise
        fault = Exited(f"A function raised {type(error).__name__}. Raise an ordinary exception instead.")
        raise fault.with_traceback(error.__traceback__) from error


def contained_async(function: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """As `contained`, to decorate an async function."""

    @wraps(function)
    async def call(*args: P.args, **kwargs: P.kwargs) -> T:
        with contained():
            return await function(*args, **kwargs)

    return call


def _current_task() -> asyncio.Task[Any] | None:
    with suppress(RuntimeError):  # this thread has no event loop
        return asyncio.current_task()
    return None


def log_fault(what: str, error: BaseException) -> None:
    """Log where `error` came from. With HANDRAIL_TRACEBACKS, a developer gets all of it."""
    if os.environ.get(TRACEBACKS_VARIABLE, "").lower() in ("1", "true", "yes", "on"):
        log.warning("%s raised:\n%s", what, "".join(traceback.format_exception(error)).rstrip())
        return
    if isinstance(error, DefinitionError):  # it speaks only of the declaration
        log.error("%s: %s", what, error)
        return
    frames = list(traceback.walk_tb(error.__traceback__))[-4:]
    places = " > ".join(f"{frame.f_code.co_filename}:{line}" for frame, line in frames)
    log.warning(
        "%s raised %s at %s (%s=true shows more)", what, type(error).__name__, places, TRACEBACKS_VARIABLE
    )
