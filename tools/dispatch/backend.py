"""Running a tool's own code, with timeouts, retries and circuit breakers.

Nothing else in a turn calls a tool, so a replay swaps this one class for recordings.
"""

import asyncio
import contextvars
import inspect
import logging
import time
import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import stamina
from pydantic import BaseModel

from ..breaker import Breaker
from ..definition.outcomes import ERROR_REPLY, Partial, Result, ToolError
from ..definition.tool import Context, Tool, accepted, apply
from ..storage import ledger
from ..storage.database import CONNECTIONS, Database
from ..telemetry import observe

ATTEMPTS = 3
MAX_RESULT_BYTES = 2_000_000

log = logging.getLogger("handrail")
# Stalled tools must not use up the default executor, which the database and checkpoints share.
_threads = ThreadPoolExecutor(128, "handrail-tool")
# A tool that holds a pooled connection may ask for a second. If enough did so at once to empty the pool,
# each would wait for the others for ever.
_pooled_threads = ThreadPoolExecutor(CONNECTIONS // 2 - 2, "handrail-db-tool")


class Verdict(BaseModel):
    """What a tool's own rules say about a call."""

    stop: Result | None = None
    revised: dict[str, Any] = {}
    needs_approval: bool = False
    seconds: float = 0


class _Again(Exception):
    """The attempt failed in a way that another one may mend."""


class Backend:
    def __init__(self, db: Database, scrub: Callable[[Any], Any]) -> None:
        self._db = db
        self._scrub = scrub
        self._db_threads = _pooled_threads if db.is_postgres else _threads
        self._breakers: dict[str, Breaker] = {}

    def prepare(self) -> None:
        """Do whatever is slow before the first turn. It may block."""

    def close(self) -> None:
        """Let go of whatever `prepare` took."""

    async def check(
        self, tool: Tool, args: Mapping[str, Any], ctx: Context, seconds: float, fingerprint: str
    ) -> Verdict:
        started = time.monotonic()
        try:
            async with asyncio.timeout(min(seconds, tool.timeout)):
                verdict = await self._rules(tool, args, ctx, fingerprint)
        except ToolError as error:
            verdict = Verdict(stop=self._ending(error))
        except Exception as error:
            log_fault(f"the check of {tool.name}", error)
            verdict = Verdict(stop=Result(outcome="failed"))
        verdict.seconds = round(time.monotonic() - started, 4)
        return verdict

    async def call(
        self, tool: Tool, args: Mapping[str, Any], ctx: Context, seconds: float, *, in_doubt: bool = False
    ) -> Result:
        """Call the tool within `seconds`. `in_doubt` says that an earlier attempt may have taken effect."""
        with observe("tool", tool.name, effect=tool.effect) as work:
            result = await self._retrying(tool, args, ctx, seconds, in_doubt)
            work.outcome, work.counts = result.outcome, {"attempts": result.attempts}
        return result

    async def _retrying(
        self, tool: Tool, args: Mapping[str, Any], ctx: Context, seconds: float, in_doubt: bool
    ) -> Result:
        name = tool.dependency or tool.name
        breaker = self._breakers.get(name) or self._breakers.setdefault(name, Breaker(name))
        if not breaker.allow():
            return Result(
                outcome="unknown" if in_doubt else "failed", reason="" if in_doubt else "unavailable"
            )
        started, attempts, result = time.monotonic(), 0, Result(outcome="failed")
        try:
            async for attempt in stamina.retry_context(
                on=_Again, attempts=ATTEMPTS, timeout=None, wait_initial=0.1, wait_jitter=0.1, wait_max=1
            ):
                with attempt:
                    if (left := seconds - (time.monotonic() - started)) <= 0:
                        break
                    attempts += 1
                    result = await self._attempt(tool, args, ctx, min(left, tool.timeout))
                    in_doubt |= result.outcome == "unknown"
                    if result.outcome in ("failed", "unknown") and tool.effect != "write":
                        raise _Again
        except _Again:
            pass
        down = result.outcome in ("failed", "unknown") and result.reason != ERROR_REPLY
        breaker.failure() if down else breaker.success()
        if in_doubt and result.outcome in ("failed", "refused", "partial"):
            result = Result(outcome="unknown")  # a later "no" does not undo an earlier "maybe"
        return result.model_copy(
            update={"seconds": round(time.monotonic() - started, 4), "attempts": attempts}
        )

    async def blocked(self, tool: Tool, ctx: Context, fingerprint: str) -> Verdict | None:
        """A refusal, if an earlier attempt at the same write is not yet settled."""
        if tool.writes and (
            state := await in_thread(self._blocking, fingerprint, ctx.key, threads=self._db_threads)
        ):
            reason = "already_awaiting" if state == "awaiting" else "unsettled"
            return Verdict(stop=Result(outcome="refused", reason=reason, queue="support"))
        return None

    async def _rules(self, tool: Tool, args: Mapping[str, Any], ctx: Context, fingerprint: str) -> Verdict:
        if blocked := await self.blocked(tool, ctx, fingerprint):
            return blocked
        revised, needs_approval = {}, False
        if check := tool.hooks.get("check"):
            revised = await self._run(check, {**args, "ctx": ctx}) or {}
        if approval := tool.hooks.get("approval"):
            needs_approval = bool(await self._run(approval, {**args, **revised, "ctx": ctx}))
        dumped = {name: self._scrub(tool.params[name].dump(value)) for name, value in revised.items()}
        return Verdict(revised=dumped, needs_approval=needs_approval)

    def _blocking(self, fingerprint: str, key: str) -> str | None:
        with self._db.read() as connection:
            return ledger.blocking(connection, fingerprint, key)

    async def _attempt(self, tool: Tool, args: Mapping[str, Any], ctx: Context, seconds: float) -> Result:
        available = {**args, "ctx": ctx}
        try:
            try:
                async with asyncio.timeout(seconds):
                    if tool.writes and "db" in accepted(tool.function):
                        return await in_thread(
                            self._transact, tool, available, ctx.key, threads=self._db_threads
                        )
                    return self._accept(tool, available, await self._run(tool.function, available))
            except ToolError as error:
                return self._reported(tool, error)
        except Exception as error:
            log_fault(tool.name, error)
            return Result(outcome="unknown" if tool.writes else "failed")

    async def _run(self, function: Callable[..., Any], available: Mapping[str, Any]) -> Any:
        available = {**available, "database": self._db}
        if inspect.iscoroutinefunction(function):
            return await apply(function, available)
        if "db" not in accepted(function):
            return await in_thread(apply, function, available)

        def connected() -> Any:
            with self._db.read() as connection:
                return apply(function, {**available, "db": connection})

        return await in_thread(connected, threads=self._db_threads)

    def _transact(self, tool: Tool, available: Mapping[str, Any], key: str) -> Result:
        """Commit the effect and its ledger entry together, so that no retry can repeat it."""
        with self._db.write() as connection:
            row = ledger.find(connection, key, lock=True)
            if row is not None and row.state != "running":
                return Result.model_validate(row.result)
            try:
                result = self._accept(tool, available, apply(tool.function, {**available, "db": connection}))
            except Partial as error:  # rolling back would undo the part that the user is told of
                result = self._reported(tool, error)
            ledger.move(connection, key, "running", result)
            return result

    def _accept(self, tool: Tool, available: Mapping[str, Any], returned: Any) -> Result:
        value, data = self._dump(tool, returned)
        if "ensure" in tool.hooks and not apply(tool.hooks["ensure"], {**available, "result": value}):
            raise ValueError("postcondition")
        return Result(outcome="ok", data=data, queue=tool.queue)

    def _reported(self, tool: Tool, error: ToolError) -> Result:
        data = None if error.result is None else self._dump(tool, error.result)[1]
        outcome = "failed" if error.outcome == "unknown" and not tool.writes else error.outcome
        return self._ending(error).model_copy(update={"data": data, "outcome": outcome})

    def _ending(self, error: ToolError) -> Result:
        return Result.model_validate(self._scrub(error.ending.model_dump()))

    def _dump(self, tool: Tool, returned: Any) -> tuple[Any, Any]:
        value = tool.adapter.validate_python(returned)
        if len(tool.adapter.dump_json(value, warnings="error")) > MAX_RESULT_BYTES:
            raise OverflowError("result")
        return value, self._scrub(tool.adapter.dump_python(value, mode="json", by_alias=True))


async def in_thread(function: Callable[..., Any], *args: Any, threads: ThreadPoolExecutor = _threads) -> Any:
    context = contextvars.copy_context()
    return await asyncio.get_running_loop().run_in_executor(threads, lambda: context.run(function, *args))


def log_fault(what: str, error: BaseException) -> None:
    """Log where an exception came from. Its message may hold a secret or a patient's data, so omit that."""
    frames = list(traceback.walk_tb(error.__traceback__))[-4:]
    places = " > ".join(f"{frame.f_code.co_filename}:{line}" for frame, line in frames)
    log.warning("%s raised %s at %s", what, type(error).__name__, places)
