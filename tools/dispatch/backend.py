"""Running a tool's own code, with timeouts, retries and circuit breakers.

Nothing else in a turn calls a tool, so a replay swaps this one class for recordings.
"""

import asyncio
import contextvars
import inspect
import re
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from decimal import Decimal
from functools import partial
from typing import Any

import stamina
from pydantic import ValidationError
from pydantic_core import PydanticSerializationError, to_json

from ..breaker import Breaker
from ..definition.outcomes import (
    ERROR_REPLY,
    Part,
    Partial,
    Queued,
    Refused,
    Result,
    ToolError,
    reports_error,
)
from ..definition.params import with_value
from ..definition.records import Record, leaves
from ..definition.round_trip import check_round_trip
from ..definition.signature import Context, apply, takes_db
from ..definition.stored import restored
from ..definition.tool import Offer, Tool
from ..digest import plain_json
from ..errors import DefinitionError
from ..faults import log_fault
from ..masking import each_text, is_sealed, kind_of_number, last_digits
from ..storage.database import CONNECTIONS
from ..storage.store import Store
from ..telemetry import observe
from . import hooks, ledger
from .hooks import Verdict
from .premises import Premise, still_hold
from .rereading import Origin, changes
from .sameness import essence, wording
from .seen_records import Source
from .steps import Step

ATTEMPTS = 3
MAX_RESULT_BYTES = 2_000_000

# Stalled tools must not use up the default executor, which the database and checkpoints share.
_threads = ThreadPoolExecutor(128, "handrail-tool")
# A tool that holds a pooled connection may ask for a second. If enough did so at once to empty the pool,
# each would wait for the others for ever.
_pooled_threads = ThreadPoolExecutor(CONNECTIONS // 2 - 2, "handrail-db-tool")
in_tool = contextvars.ContextVar("in_tool", default=False)
_BAD_DATA = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, AssertionError)


class _Again(Exception):
    """The attempt failed in a way that another one may mend."""


@dataclass(frozen=True)
class ResultUse:
    """What an assistant does with its tools' results, which decides what those are held to."""

    taken: Collection[str] = ()
    """The kinds of record that a tool takes. Each must come back whole from storage."""
    unread: Collection[str] = ()
    """The writes whose result no hook or receipt reads, so that an error in it would pass for done."""
    published: Collection[str] = ()
    """The reads of the business's own documents, where a number such as its bank account is no secret."""
    owed: Collection[str] = ()
    """The writes that return a model or None, where nothing tells the two apart."""


class Backend:
    """It takes arguments as JSON, in which private numbers are sealed, and returns results the same way."""

    def __init__(self, store: Store, use: ResultUse) -> None:
        self._store, self._use = store, use
        self._db_threads = _pooled_threads if store.db.is_postgres else _threads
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
        record = restored(type(record), self.opened(record.model_dump(mode="json", by_alias=True)))
        stop = await hooks.objection(tool, name, self._parsed(tool, bound), index, record)
        return stop and self._sealed(stop, bound)

    async def broken_rule(self, tool: Tool, bound: dict[str, Any]) -> Result | None:
        stop = await hooks.broken_rule(tool, self._parsed(tool, bound))
        return stop and self._sealed(stop, bound)

    async def offers(
        self, tool: Tool, step: Step, ctx: Context, word: Callable[[list[Offer]], list[Offer]]
    ) -> list[Offer]:
        """What the tool suggests after a step, once `word` has filled in the labels."""
        if not tool.hooks_of("offers"):
            return []
        try:
            result = tool.result(self.opened(step.result and step.result.data))
            available = {**self._parsed(tool, step.bound or {}), "result": result, "ctx": ctx}
            async with asyncio.timeout(tool.timeout):
                made = word(await hooks.offers(tool, available))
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
        fingerprints: Sequence[str],
        origins: Sequence[Origin] = (),
        premises: Sequence[Premise] = (),
        reads: Mapping[str, Tool] = {},
    ) -> Verdict:
        """The records in `origins` are read again, unless a check returns them itself."""
        started, verdict = time.monotonic(), await self.earlier_writes(tool, bound, ctx, fingerprints)

        def left() -> float:
            return seconds - (time.monotonic() - started)

        try:
            if not verdict.stop:
                verdict = await self._judged(tool, bound, ctx, seconds, verdict)
                again = partial(self._read_again, ctx, left)
                changed = await changes(tool, bound, origins, verdict.revised, again) if origins else {}
                if isinstance(changed, Result):
                    verdict = Verdict(stop=changed)
                elif changed:
                    verdict = await self._judged(tool, bound | changed, ctx, left(), verdict)
                    verdict.reread = [name for name in changed if name not in verdict.revised]
                    verdict.revised = changed | verdict.revised
                verdict.undermined = not verdict.stop and not await still_hold(
                    premises, bound, bound | verdict.revised, lambda source: again(reads[source.tool], source)
                )
        except ToolError as error:
            # A check does nothing, so whatever it raises means that nothing has happened.
            outcome = "refused" if error.outcome == "refused" else "failed"
            verdict = Verdict(stop=self._sealed(error.ending, bound).model_copy(update={"outcome": outcome}))
        except Exception as error:
            log_fault(f"the check of {tool.name}", error)
            verdict = Verdict(stop=Result(outcome="failed"))
        verdict.seconds = round(time.monotonic() - started, 4)
        return verdict

    async def _judged(
        self, tool: Tool, bound: dict[str, Any], ctx: Context, seconds: float, earlier: Verdict
    ) -> Verdict:
        verdict, available = earlier.model_copy(), {**self._arguments(tool, bound), "ctx": ctx}
        async with asyncio.timeout(min(seconds, tool.timeout)):
            revised = await hooks.check(tool, available, self.run)
            verdict.needs_approval = await hooks.needs_approval(tool, available | revised, self.run)
            if terms := await hooks.preview(tool, available | revised, self.run):
                verdict.preview = self._stored(tool.terms_adapter, terms, bound)
        verdict.revised = {n: self._stored(tool.params[n].adapter, v, bound) for n, v in revised.items()}
        return verdict

    async def _read_again(
        self, ctx: Context, left: Callable[[], float], read: Tool, source: Source
    ) -> Result:
        ctx = replace(ctx, said=source.said, key="")
        verdict = (
            await self.check(read, source.args, ctx, left(), ()) if read.hooks_of("check") else Verdict()
        )
        return verdict.stop or await self.call(read, source.args | verdict.revised, ctx, left())

    async def earlier_writes(
        self, tool: Tool, bound: Mapping[str, Any], ctx: Context, fingerprints: Sequence[str]
    ) -> Verdict:
        """A refusal if another attempt at the same write is not yet settled; else how many took effect."""
        if not tool.writes:
            return Verdict()
        others = await self._store.read(ledger.attempts, fingerprints, ctx.key)
        # Other words for the same thing may make a new request, but never get past a write in doubt.
        alike = [other for other in others if _is_alike(tool, bound, other)]
        if not any(essence(tool, bound).values()):  # it has nothing but words to be told apart by
            others = [other for other in others if other.state != "awaiting" or other in alike]
        for key, state, thread_id, *_ in others:
            if state == "awaiting":
                return Verdict(stop=Result(outcome="refused", reason="already_awaiting"))
            if state == "running" and thread_id != ctx.thread_id and await self._store.locks.busy(thread_id):
                return Verdict(stop=Result(outcome="refused", reason="in_progress"))
            if state in ledger.UNSETTLED:
                stop = Result(outcome="refused", reason="unsettled", queue="support", values={"write": key})
                return Verdict(stop=stop)
        done = [other for other in alike if other.state in ("ok", "partial")]
        settled = done[-1].state if done and done[-1].result.get("reason") == ledger.SETTLED else ""
        # Only the next attempt skips them, or a part that keeps failing would block the others for good.
        parts = Result.model_validate(done[-1].result).parts if settled == "partial" else {}
        through = [name for name, part in parts.items() if part.outcome == "ok" and done[-1] is alike[-1]]
        return Verdict(times_done=len(done), settled=settled, done=through)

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
        with suppress(_Again):
            async for attempt in stamina.retry_context(
                on=_Again, attempts=ATTEMPTS, timeout=None, wait_initial=0.1, wait_jitter=0.1, wait_max=1
            ):
                with attempt:
                    if (left := seconds - (time.monotonic() - started)) <= 0:
                        break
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
                        self._transact, tool, bound, available, loop, threads=self._db_threads
                    )
                queued = isinstance(answer := await self.run(tool.function, available), Queued)
                value = tool.adapter.validate_python(answer.result if queued else answer)
                await hooks.ensure(tool, {**available, "result": value}, self.run)
                result = self._succeeded(tool, value, bound)
                return result.model_copy(update={"values": {"is_queued": True}}) if queued else result
        except ToolError as error:
            if error.result is not None and not tool.writes:  # it is shown as a whole result would be
                part = {**available, "result": tool.adapter.validate_python(error.result)}
                await asyncio.wait_for(hooks.ensure(tool, part, self.run), seconds)
            return self._reported(tool, error, bound)

    async def run(self, function: Callable[..., Any], available: Mapping[str, Any]) -> Any:
        """Call a function of the assistant's, sync or async, with what its signature asks for."""
        available = {**available, "database": self._store.db}

        def connected() -> Any:
            with self._store.db.read() as connection:
                return apply(function, {**available, "db": connection})

        token = in_tool.set(True)
        try:
            if inspect.iscoroutinefunction(function):
                answer = apply(function, available)
            elif takes_db(function):
                answer = await in_thread(connected, threads=self._db_threads)
            else:
                answer = await in_thread(apply, function, available)
            return await answer if inspect.isawaitable(answer) else answer
        except (SystemExit, asyncio.CancelledError) as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise RuntimeError("the tool ended its own call") from error
        finally:
            in_tool.reset(token)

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
                    ensuring = hooks.ensure(tool, {**available, "result": value}, self.run)
                    asyncio.run_coroutine_threadsafe(ensuring, loop).result(tool.timeout)
                result = self._succeeded(tool, value, bound)
            except Partial as error:  # rolling back would undo the part that the user is told of
                result = self._reported(tool, error, bound)
            ledger.move(connection, key, "running", result)
            return result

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

    def _succeeded(self, tool: Tool, value: Any, bound: Any) -> Result:
        data = self._stored(tool.adapter, value, bound)
        data = self.opened(data) if tool.name in self._use.published else data
        asked = f"{tool.name} {tool.description} {bound}"
        if tool.name in self._use.unread and not isinstance(value, Record) and reports_error(data, asked):
            raise DefinitionError("Its result is an error. Raise Refused, or word its receipt from result.")
        if value is None and tool.name in self._use.owed:
            raise DefinitionError("It returned no record. Raise Refused, or test result in its receipt.")
        return Result(outcome="ok", data=data, queue=tool.queue)

    def _reported(self, tool: Tool, error: ToolError, bound: Any) -> Result:
        value = None if error.result is None else tool.adapter.validate_python(error.result)
        data = None if value is None else self._stored(tool.adapter, value, bound)
        outcome = "failed" if error.outcome == "unknown" and not tool.writes else error.outcome
        return self._sealed(error.ending, bound).model_copy(update={"data": data, "outcome": outcome})

    def _sealed(self, result: Result, bound: Any) -> Result:
        return Result.model_validate(self._store.vault.seal(_encodable(result.model_dump())[0], given=bound))

    def _stored(self, adapter: Any, value: Any, bound: Any) -> Any:
        given = adapter.dump_python(value, mode="json", by_alias=True, warnings="error")
        clear, size = _encodable(given)
        if size > MAX_RESULT_BYTES:
            raise OverflowError("result")
        check_round_trip(adapter, value, plain_json(given), self._use.taken)
        clear = plain_json(clear)
        if self._store.vault.seal(clear, given=bound) == clear:
            return clear
        # A long Decimal is a string in JSON, and can look like a card's number.
        decimals = (leaf for leaf in leaves(adapter.dump_python(value)) if isinstance(leaf, Decimal))
        figures = {str(leaf) for leaf in decimals if not kind_of_number(leaf)}
        return self._store.vault.seal(clear, given=bound, spare=figures)


def _is_alike(tool: Tool, bound: Mapping[str, Any], attempt: Any) -> bool:
    """Whether it was worded the same. One that staff had to settle counts however it was worded."""
    is_settled = attempt.result and attempt.result.get("reason") == ledger.SETTLED
    return bool(
        is_settled or not attempt.request or wording(tool, attempt.request["args"]) == wording(tool, bound)
    )


def _encodable(data: Any) -> tuple[Any, int]:
    """With U+FFFD for each half of a surrogate pair, as in text cut short mid-emoji, and its size as JSON.

    An id is never altered, so one that holds such a half still raises.
    """
    with suppress(PydanticSerializationError):
        return data, len(to_json(data))
    data = each_text(data, lambda text: text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    return data, len(to_json(data))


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


async def in_thread(function: Callable[..., Any], *args: Any, threads: ThreadPoolExecutor = _threads) -> Any:
    context = contextvars.copy_context()
    return await asyncio.get_running_loop().run_in_executor(threads, lambda: context.run(function, *args))
