"""Running a tool's own code, with timeouts, retries and circuit breakers.

Nothing else in a turn calls a tool, so a replay swaps this one class for recordings.
"""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from pydantic import ValidationError

from ..breaker import Breaker
from ..definition.outcomes import (
    ERROR_REPLY,
    Part,
    Partial,
    Queued,
    Refused,
    Result,
    ToolError,
)
from ..definition.params import with_value
from ..definition.records import Record, as_stored
from ..definition.signature import Context, apply, takes_db
from ..definition.stored import restored
from ..definition.tool import Offer, Tool
from ..faults import log_fault
from ..masking import is_sealed, last_digits
from ..retries import log_retries_quietly, retried
from ..storage.store import Store
from ..telemetry import observe
from . import hooks, ledger
from .earlier import Fingerprints, earlier_writes
from .hooks import Verdict
from .receipt_branches import for_result
from .rereading import Grounds, changes, still_hold
from .results import Results, ResultUse
from .running import in_thread, run
from .sameness import essence
from .seen_records import Source
from .steps import Step

ATTEMPTS = 3
_WAITS = {"wait_initial": 0.1, "wait_jitter": 0.1, "wait_max": 1}


_FROM_LEDGER = ("stop", "times_done", "settled", "done")
_BAD_DATA = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, AssertionError)


class _Again(Exception):
    """The attempt failed in a way that another one may mend."""


class Backend:
    """It takes arguments as JSON, in which private numbers are sealed, and returns results the same way."""

    def __init__(self, store: Store, use: ResultUse) -> None:
        log_retries_quietly()
        self._store, self._results = store, Results(store.vault, use)
        self._run = partial(run, store.db)
        self._breakers: dict[str, Breaker] = {}
        self._failing_for: dict[str, set[str]] = defaultdict(set)

    def prepare(self) -> None:
        """Do whatever is slow before the first turn. It may block."""

    def close(self) -> None:
        """Let go of whatever `prepare` took."""

    def opened(self, value: Any) -> Any:
        return self._store.vault.open(value)

    async def objection(
        self, tool: Tool, name: str, bound: Mapping[str, Any], index: int, record: Record
    ) -> Result | None:
        record = restored(type(record), self.opened(as_stored(record)))
        stop = await hooks.objection(tool, name, self._parsed(tool, bound), index, record, self._run)
        return stop and self._results.sealed(stop, bound)

    async def broken_rule(self, tool: Tool, bound: dict[str, Any]) -> Result | None:
        stop = await hooks.broken_rule(tool, self._parsed(tool, bound), self._run)
        return stop and self._results.sealed(stop, bound)

    async def offers(
        self, tool: Tool, step: Step, ctx: Context, word: Callable[[list[Offer]], list[Offer]]
    ) -> list[Offer]:
        """What the tool suggests after a step, once `word` has filled in the labels."""
        if not tool.hooks_of("offers"):
            return []
        try:
            result = tool.result(self.opened(step.result and step.result.data))
            terms = restored(tool.terms, self.opened(step.preview)) if tool.terms and step.preview else None
            ctx = replace(ctx, said=step.said, terms=terms)
            available = {**self._parsed(tool, step.bound or {}), "result": result, "ctx": ctx}
            async with asyncio.timeout(tool.timeout):
                made = word(await hooks.offers(tool, available, self._run))
        except Exception as error:  # a mistake in a suggestion must not hide what happened
            log_fault(f"the offers of {tool.name}", error)
            return []
        sealed = self._store.vault.seal([asdict(offer) for offer in made], given=step.bound)
        return [
            Offer(**offer | last_digits({"label": offer["label"], "message": offer["message"]}))
            for offer in sealed
        ]

    async def check(
        self,
        tool: Tool,
        bound: dict[str, Any],
        ctx: Context,
        seconds: float,
        fingerprints: Fingerprints = lambda _: (),
        grounds: Grounds | None = None,
    ) -> Verdict:
        """The records in `grounds` are read again, unless a check returns them itself."""
        started, verdict = time.monotonic(), await earlier_writes(self._store, tool, bound, ctx, fingerprints)
        read: dict[str, Result] = {}

        def left() -> float:
            return seconds - (time.monotonic() - started)

        async def again(by: Tool, source: Source) -> Result:
            if (key := source.model_dump_json()) not in read:
                read[key] = await self._read_again(ctx, left, by, source)
            return read[key]

        try:
            verdict = verdict if verdict.stop else await self._judged(tool, bound, ctx, seconds, verdict)
            if (
                tool.writes
                and verdict.revised
                and essence(tool, bound | verdict.revised) != essence(tool, bound)
            ):
                # It is the write as its check completed it that may have been done before.
                earlier = await earlier_writes(self._store, tool, bound | verdict.revised, ctx, fingerprints)
                verdict = verdict.model_copy(update={name: getattr(earlier, name) for name in _FROM_LEDGER})
            if grounds and not verdict.stop:
                changed = await changes(tool, bound, grounds, verdict.revised, again)
                if isinstance(changed, Result):
                    verdict = Verdict(stop=changed)
                elif changed:
                    verdict = await self._judged(tool, bound | changed, ctx, left(), verdict)
                    verdict.reread = [name for name in changed if name not in verdict.revised]
                    verdict.revised = changed | verdict.revised
                after = bound | verdict.revised
                verdict.undermined = not verdict.stop and not await still_hold(grounds, bound, after, again)
        except ToolError as error:
            # A check does nothing, so whatever it raises means that nothing has happened.
            outcome = "refused" if error.outcome == "refused" else "failed"
            verdict = Verdict(
                stop=self._results.sealed(error.ending, bound).model_copy(update={"outcome": outcome})
            )
        except Exception as error:
            log_fault(f"the check of {tool.name}", error)
            verdict = Verdict(stop=Result(outcome="failed"))
        verdict.seconds = round(time.monotonic() - started, 4)
        return verdict

    async def _judged(
        self, tool: Tool, bound: dict[str, Any], ctx: Context, seconds: float, earlier: Verdict
    ) -> Verdict:
        ctx = replace(ctx, done=tuple(earlier.done), terms=hooks.TermsToCome() if tool.terms else None)
        verdict, available = earlier.model_copy(), {**self._arguments(tool, bound), "ctx": ctx}
        async with asyncio.timeout(min(seconds, tool.timeout)):
            revised = await hooks.check(tool, available, self._run)
            if terms := await hooks.preview(tool, available | revised, self._run):
                verdict.preview = self._results.stored(tool.terms_adapter, terms, bound)
                available["ctx"] = replace(ctx, terms=terms)
            verdict.needs_approval = await hooks.needs_approval(tool, available | revised, self._run)
        verdict.revised = {
            n: self._results.stored(tool.params[n].adapter, v, bound) for n, v in revised.items()
        }
        return verdict

    async def _read_again(
        self, ctx: Context, left: Callable[[], float], read: Tool, source: Source
    ) -> Result:
        ctx = replace(ctx, said=source.said, key="")
        verdict = await self.check(read, source.args, ctx, left()) if read.hooks_of("check") else Verdict()
        return verdict.stop or await self.call(read, source.args | verdict.revised, ctx, left())

    async def call(
        self, tool: Tool, bound: dict[str, Any], ctx: Context, seconds: float, *, in_doubt: bool = False
    ) -> Result:
        """Call the tool within `seconds`. `in_doubt` says that an earlier attempt may have taken effect."""
        with observe("tool", tool.name, effect=tool.effect) as work:
            result = await self._retrying(tool, bound, ctx, seconds, in_doubt)
            work.outcome, work.counts = result.outcome, {"attempts": result.attempts}
        return result

    async def _retrying(
        self, tool: Tool, bound: dict[str, Any], ctx: Context, seconds: float, in_doubt: bool
    ) -> Result:
        name = tool.dependency or tool.name
        breaker = self._breakers.get(name) or self._breakers.setdefault(name, Breaker(name))
        if not breaker.allow():
            return Result(outcome="unknown") if in_doubt else Result(outcome="failed", reason="unavailable")
        started, attempts, result, cause = time.monotonic(), 0, Result(outcome="failed"), None
        resumed, parts = in_doubt, dict[str, Part]()

        async def attempt() -> None:
            nonlocal attempts, result, cause, parts, in_doubt
            if (left := seconds - (time.monotonic() - started)) <= 0:
                return
            attempts, cause = attempts + 1, None
            try:
                result = await self._attempt(tool, bound, ctx, min(left, tool.timeout))
            except Exception as error:
                log_fault(tool.name, cause := error)
                result = Result(outcome="unknown" if tool.writes else "failed")
            in_doubt |= result.outcome == "unknown"
            parts = _after_retry(parts, result) if resumed or attempts > 1 else result.parts
            if result.outcome in ("failed", "unknown") and tool.effect != "write":
                raise _Again

        with suppress(_Again):
            await retried(attempt, _Again, attempts=ATTEMPTS, timeout=None, **_WAITS)
        self._count(breaker, ctx.user_id, result, cause)
        if in_doubt and result.outcome in ("failed", "refused", "partial"):
            result = Result(outcome="unknown")  # a later "no" does not undo an earlier "maybe"
        spent = {"seconds": round(time.monotonic() - started, 4), "attempts": attempts}
        return result.model_copy(update={**spent, "parts": parts if result.outcome == "unknown" else {}})

    def _count(self, breaker: Breaker, user_id: str, result: Result, cause: Exception | None) -> None:
        """Only an outage opens a breaker. A failure that one user's data could explain counts once a user."""
        users = self._failing_for[breaker.name]
        answered = result.outcome not in ("failed", "unknown") or result.reason == ERROR_REPLY
        if answered or isinstance(cause, _BAD_DATA):
            users.clear()
            breaker.success()
        elif isinstance(cause, ConnectionError) or result.reason == "unavailable" or user_id not in users:
            users.add(user_id)
            breaker.failure()

    async def _attempt(self, tool: Tool, bound: dict[str, Any], ctx: Context, seconds: float) -> Result:
        available: dict[str, Any] = {"ctx": ctx, "database": self._store.db}
        try:
            available |= self._arguments(tool, bound)
            async with asyncio.timeout(seconds):
                if tool.writes and takes_db(tool.function):
                    loop = asyncio.get_running_loop()
                    return await in_thread(
                        self._transact, tool, bound, available, loop, holding=self._store.db
                    )
                queued = isinstance(answer := await self._run(tool.function, available), Queued)
                value = tool.adapter.validate_python(answer.result if queued else answer)
                await hooks.ensure(tool, {**available, "result": value}, self._run)
                result = self._succeeded(tool, value, available, bound)
                return result.model_copy(update={"values": {"is_queued": True}}) if queued else result
        except ToolError as error:
            if error.result is not None and not tool.writes:  # it is shown as a whole result would be
                part = {**available, "result": tool.adapter.validate_python(error.result)}
                await asyncio.wait_for(hooks.ensure(tool, part, self._run), seconds)
            return self._results.reported(tool, error, bound)

    def _transact(
        self, tool: Tool, bound: Any, available: Mapping[str, Any], loop: asyncio.AbstractEventLoop
    ) -> Result:
        """Commit the effect and its ledger entry together, so that no retry can repeat it."""
        key = available["ctx"].key
        with self._store.db.write() as connection:
            row = ledger.find(connection, key, lock=True)
            if row is not None and row.state != "running":
                return Result.model_validate(row.result)
            connection.commit = lambda: None  # a tool's own commit would come before the ledger's entry
            try:
                value = tool.adapter.validate_python(apply(tool.function, {**available, "db": connection}))
                if tool.hooks_of("ensure"):
                    ensuring = hooks.ensure(tool, {**available, "result": value}, self._run)
                    asyncio.run_coroutine_threadsafe(ensuring, loop).result(tool.timeout)
                result = self._succeeded(tool, value, available, bound)
            except Partial as error:  # rolling back would undo the part that the user is told of
                result = self._results.reported(tool, error, bound)
            ledger.move(connection, key, "running", result)
            return result

    def _succeeded(self, tool: Tool, value: Any, args: Mapping[str, Any], bound: Any) -> Result:
        use = for_result(self._results.use, tool, value, args, bound)
        return replace(self._results, use=use).succeeded(tool, value, bound)

    def _parsed(self, tool: Tool, bound: Mapping[str, Any]) -> dict[str, Any]:
        """A number that a customer typed is sealed as they spelled it, even if it is for an integer."""
        opened = self.opened(bound)
        for path, param, held in tool.slots(opened) if is_sealed(bound) else ():
            if param.base is int and isinstance(held, str) and not is_sealed(held):
                opened = with_value(opened, path, int(re.sub(r"\D", "", held)))
        return tool.parse(opened)

    def _arguments(self, tool: Tool, bound: Mapping[str, Any]) -> dict[str, Any]:
        try:
            return self._parsed(tool, bound)
        except ValidationError:
            if is_sealed(bound):  # only now that it is open can its type judge a number
                raise Refused("misread") from None
            raise


def _after_retry(earlier: dict[str, Part], result: Result) -> dict[str, Part]:
    """A part that any attempt got through is done. One that fails now may have got through before."""
    done = {
        name: part
        for parts in (earlier, result.parts)
        for name, part in parts.items()
        if part.outcome == "ok"
    }
    named = earlier | result.parts
    return {name: done.get(name) or Part(outcome="unknown", key=part.key) for name, part in named.items()}
