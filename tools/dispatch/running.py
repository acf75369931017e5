"""Calling a function of the assistant's, sync or async, without holding up the event loop."""

import asyncio
import contextvars
import inspect
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ..definition.signature import apply, signature_of, takes_db
from ..errors import DefinitionError
from ..storage.database import CONNECTIONS, Database

# Stalled tools must not use up the default executor, which the database and checkpoints share.
_threads = ThreadPoolExecutor(128, "handrail-tool")
# A tool that holds a pooled connection may ask for a second. If enough did so at once to empty the pool,
# each would wait for the others for ever.
_pooled_threads = ThreadPoolExecutor(CONNECTIONS // 2 - 2, "handrail-db-tool")
in_tool = contextvars.ContextVar("in_tool", default=False)


async def run(database: Database, function: Callable[..., Any], available: Mapping[str, Any]) -> Any:
    """Call `function` with what its signature asks for."""
    available = {**available, "database": database}

    def connected() -> Any:
        with database.read() as connection:
            return apply(function, {**available, "db": connection})

    token = in_tool.set(True)
    try:
        if inspect.iscoroutinefunction(function):
            answer = apply(function, available)
        elif takes_db(function):
            answer = await in_thread(connected, holding=database)
        else:
            answer = await in_thread(apply, function, available)
        return await _awaited(function, answer)
    except (SystemExit, asyncio.CancelledError) as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        raise RuntimeError("the tool ended its own call") from error
    finally:
        in_tool.reset(token)


async def _awaited(function: Callable[..., Any], answer: Any) -> Any:
    """What `function` gave, once any async work in it is done."""
    if inspect.isawaitable(answer):
        return await answer
    if answer is None and signature_of(function).is_async:
        raise DefinitionError(
            "A sync decorator returned None for an async function, which may never have run. "
            "Return what the function returns, or make the wrapper async and await it."
        )
    return answer


async def in_thread(function: Callable[..., Any], *args: Any, holding: Database | None = None) -> Any:
    """`holding` is the database, if the function keeps one of its connections."""
    context, threads = (
        contextvars.copy_context(),
        _pooled_threads if holding and holding.is_postgres else _threads,
    )
    return await asyncio.get_running_loop().run_in_executor(threads, lambda: context.run(function, *args))
