"""The one way to a tool: subset, scopes, schema, ids, the tool's check, confirmation, ledger, call, audit."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import sqlalchemy as sa

from ..definition.outcomes import Result
from ..definition.records import Record, records_in
from ..definition.signature import Context
from ..definition.stored import restored
from ..definition.tool import Tool
from ..definition.zones import without_zones
from ..digest import digest
from ..faults import log_fault
from ..storage.audit import Stamp, Trail
from ..storage.store import Store
from . import ledger
from .accounts import AWAITING, note_outcome
from .backend import Backend
from .binding import Need, Pool, bind, matched, missing
from .hooks import Verdict
from .premises import OnClock, Premise, premises_of
from .rereading import Catalogues, Grounds, is_displaced, is_unreadable, sources_of
from .sameness import essence, is_same, spellings
from .skipped_times import has_skipped_time
from .steps import Confirmed, Step, Terms
from .together import as_left_by, just_returned, shares_a_record

Dispatched = Result | Need | list[Step]
"""How a step ended, what it needs from the user first, or the steps that take its place."""


def admit(name: str, subset: Mapping[str, Tool], scopes: frozenset[str], trail: Trail) -> Tool | None:
    """The tool, if it is in this intent's subset and the user holds its scopes."""
    tool = subset.get(name)
    if tool is None:
        trail.note("guard", "subset", "refused", {"tool": name[:200]})
    elif not tool.scopes <= scopes:
        trail.note("guard", "scopes", "refused", tool=name)
    else:
        return tool
    return None


@dataclass
class Dispatcher:
    """Dispatches one step for one user."""

    store: Store
    backend: Backend
    subset: Mapping[str, Tool]
    ctx: Context
    stamp: Stamp
    trail: Trail
    seconds: float
    """Time left in the turn. Checks and calls draw on it."""
    tools: Mapping[str, Tool] = field(default_factory=dict)
    """All of the assistant's. One that has returned a write's record may read it again."""
    shown: Callable[[Tool, dict[str, Any], Verdict], tuple[str, list[str]]] = lambda *_: ("", [])
    """The question and the cards with which a write is confirmed."""
    on_clock: OnClock = lambda moment: moment
    rehearsal: bool = False
    """The run started from a past checkpoint, so it may report a write but never start one."""
    catalogues: Catalogues = lambda: asyncio.sleep(0, {})

    async def dispatch(self, step: Step, pool: Pool, earlier: Sequence[Step] = ()) -> Dispatched:
        self.ctx = replace(self.ctx, said=step.said)
        # A write that began before a crash is reported from the ledger. Checking it afresh would
        # mistake its own effect for a reason to refuse.
        if result := await self.conclude(step):
            return result
        tool = admit(step.tool, self.subset, self.ctx.scopes, self.trail)
        if tool is None:
            return Result(outcome="refused", reason="not_allowed")
        try:
            async with asyncio.timeout(tool.timeout):
                bound = step.bound
                bound = await bind(tool, step, pool, self.backend.objection) if bound is None else bound
            if not isinstance(bound, dict):
                return self._unbound(tool, step, pool, bound)
            arguments = tool.arguments(bound)
        except ValueError:
            return self._refuse("schema", tool, "changed")
        except TimeoutError:
            return Result(outcome="failed")
        if tool.writes and has_skipped_time(arguments, self.ctx.now.tzinfo):
            return self._refuse("range", tool, "no_such_time")
        others = (s.bound or {} for s in earlier if s.tool == tool.name)
        if tool.writes and any(is_same(tool, bound, other) for other in others):
            self._refuse("duplicate", tool, "")
            return []
        if isinstance(yes := step.state, Confirmed):
            # After a yes, a write runs to its record even if the caller goes away.
            step.bind(as_left_by(earlier, tool, bound, pool, self.subset))
            follows = shares_a_record(earlier, tool, bound, self.subset)
            fingerprint = self._fingerprint(tool, essence(tool, bound))
            if not follows and is_displaced(
                records_in(tool.parse(step.bound or {}), nested=False), pool.seen
            ):
                return self._refuse("ids", tool, "changed")
            sources = await self._sources(tool, step.bound or {}, pool)
            current = just_returned(earlier, pool, self.subset)
            premises = premises_of(step, earlier, {**self.tools, **self.subset})
            grounds = Grounds(sources, premises, self._reads(self.tools), self.on_clock, current)
            writing = self._write(tool, step, yes, pool, fingerprint, grounds, follows=follows)
            return await self.store.locks.outlasting(self.ctx.thread_id, writing)

        verdict = await self._check(tool, bound)
        unchecked = (p for p in tool.params.values() if p.mark != "latest" and p.name not in verdict.revised)
        taken = tool.parse({param.name: bound[param.name] for param in unchecked})
        records = records_in(taken)
        if not verdict.stop and step.bound is None and (rereads := self._rereads(records, step, pool)):
            return rereads
        step.bind(bound)
        if verdict.stop:
            return _stopped(tool, verdict.stop, pool)
        revised = _revise(tool, step, verdict, pool)
        if not tool.writes:
            return self._noted(tool.name, revised, await self._call(tool, revised))
        sources = await self._sources(tool, bound, pool)
        if is_unreadable(records_in(taken, nested=False), sources, self._reads(self.tools)):
            return self._refuse("ids", tool, "changed")  # its yes would be in vain
        return self._confirmation(
            tool, revised, verdict, again=without_zones(revised) != without_zones(bound)
        )

    async def conclude(self, step: Step) -> Result | None:
        """How a confirmed step ended, if the ledger shows that an earlier run started it."""
        if not isinstance(step.state, Confirmed):
            return None
        self.ctx = replace(
            self.ctx, key=digest(self.ctx.thread_id, self.ctx.turn_id, step.state.terms.digest)
        )
        row = await self.store.read(ledger.find, self.ctx.key)
        return await self.concluded(row) if row else None

    async def release(self, row: sa.Row[Any]) -> Result | None:
        """Run a write that an operator has approved. None means that it was no longer waiting."""
        self.ctx, bound = replace(self.ctx, key=row.key), row.request["args"]
        tool = admit(row.tool, self.subset, self.ctx.scopes, self.trail)
        stop = changed = Result(outcome="refused", reason="changed")
        request = row.request
        if tool and tool.version == request["version"]:
            premises = [Premise.model_validate(each) for each in request.get("premises", ())]
            grounds = Grounds(request.get("sources", ()), premises, self._reads(self.tools), self.on_clock)
            verdict = await self._check(tool, bound, grounds)
            current = bound | {name: verdict.revised[name] for name in verdict.reread}
            shown = None if verdict.stop else self.shown(tool, current, verdict)
            now = {"question": shown and shown[0], "preview": verdict.preview}
            same = (
                without_zones(bound | verdict.revised) == without_zones(current)
                and not verdict.undermined
                and all(request.get(k, v) == v for k, v in now.items())
                and (verdict.stop or current == bound or shown == self.shown(tool, bound, verdict))
            )
            stop, request = verdict.stop or (None if same else changed), request | {"args": current}
        if tool is None or stop:
            self.trail.note("outcome", row.tool, stop.outcome if stop else "", {"args": bound})
            return stop if await self._record(ledger.move, row.key, "awaiting", stop) else None
        self.trail.note("write", tool.name, "approved", request["args"], key=row.key)
        if not await self._record(ledger.move, row.key, "awaiting", "running"):
            return None
        return await self.store.locks.outlasting(self.ctx.thread_id, self._perform(tool, request))

    def _unbound(self, tool: Tool, step: Step, pool: Pool, progress: Dispatched) -> Dispatched:
        """Neither choices nor a refusal may rest on records that are only remembered."""
        if rereads := self._rereads(matched(tool, step, pool), step, pool):
            return rereads
        if isinstance(progress, Result):
            self.trail.note("guard", "ids", "refused", step.args, tool=tool.name)
        return progress

    def _rereads(self, records: Iterable[Record], step: Step, pool: Pool) -> list[Step]:
        rereads = pool.rereads(records, self._reads(self.subset))
        return rereads and [*(read.model_copy(update={"round": step.round}) for read in rereads), step]

    async def _sources(self, tool: Tool, bound: dict[str, Any], pool: Pool) -> list[list[Any]]:
        return await sources_of(tool, bound, pool.seen, self.catalogues, self.tools)

    def _reads(self, tools: Mapping[str, Tool]) -> dict[str, Tool]:
        return {
            name: tool for name, tool in tools.items() if not tool.writes and tool.scopes <= self.ctx.scopes
        }

    async def _check(self, tool: Tool, bound: dict[str, Any], grounds: Grounds | None = None) -> Verdict:
        verdict, private = Verdict(), {}
        if tool.writes or tool.hooks_of("check"):
            same = partial(self._fingerprints, tool)
            verdict = await self.backend.check(tool, bound, self.ctx, self.seconds, same, grounds)
            self.seconds -= verdict.seconds
            private = {"args": bound, **verdict.model_dump(exclude_defaults=True)}
        if tool.hooks_of("rule") and not verdict.stop:  # on the records as the check has just refreshed them
            verdict.stop = await self.backend.broken_rule(tool, {**bound, **verdict.revised})
        # Reaching this point also means that the subset, scopes, schema and ids passed.
        outcome = verdict.stop.outcome if verdict.stop else "pass"
        self.trail.note("guard", "check", outcome, private, tool=tool.name)
        return verdict

    def _confirmation(
        self, tool: Tool, bound: dict[str, Any], verdict: Verdict, *, again: bool
    ) -> Need | Result:
        try:
            question, cards = self.shown(tool, bound, verdict)
        except Exception as error:  # what cannot be shown cannot be agreed to
            log_fault(f"the confirmation of {tool.name}", error)
            return Result(outcome="failed")
        terms = Terms(
            digest=self._digest(tool, bound),
            question=question,
            cards=cards,
            preview=verdict.preview,
            times_done=verdict.times_done,
            settled=verdict.settled,
            done=verdict.done,
        )
        return Need("confirmation", terms=terms, again=again)

    async def _write(
        self,
        tool: Tool,
        step: Step,
        yes: Confirmed,
        pool: Pool,
        fingerprint: str,
        grounds: Grounds,
        *,
        follows: bool,
    ) -> Dispatched:
        # The same write from another conversation waits here, and then finds this one in the ledger.
        async with self.store.locks.hold(f"write {fingerprint}", discard=True):
            args = step.bound or {}
            verdict = await self._check(tool, args, grounds)
            if verdict.stop:
                return _stopped(tool, verdict.stop, pool)
            if verdict.times_done > yes.terms.times_done:
                return self._refuse("duplicate", tool, "just_done")
            need = self._confirmation(tool, _revise(tool, step, verdict, pool), verdict, again=True)
            if not isinstance(need, Need) or need.terms is None:
                return need
            # What an earlier write under the same yes did to a record is no surprise, if the terms stand.
            expected = {"cards"} if yes.args != args or (follows and verdict.reread) else set[str]()
            args = args | {name: verdict.revised[name] for name in verdict.reread}
            # Nor is a change that the customer would not see, unless a check has reported it.
            is_as_agreed = args == step.bound and self._digest(tool, yes.args) == yes.terms.digest
            expected = {"digest", *expected} if is_as_agreed else set()
            differs = need.terms.model_dump(exclude=expected) != yes.terms.model_dump(exclude=expected)
            # Before new terms are put, their conditions are decided again, with the figure that fails.
            if verdict.undermined and not (differs and step.only_if):
                return self._refuse("confirmation", tool, "changed")
            if differs:
                return need
            if self.rehearsal:
                return self._refuse("rehearsal", tool, "rehearsal")
            state = "awaiting" if verdict.needs_approval else "running"
            for_later = {
                "sources": grounds.sources,
                "premises": [each.model_dump() for each in grounds.premises],
            }
            request = {
                "args": args,
                **(for_later if verdict.needs_approval else {}),
                "preview": verdict.preview,
                "done": verdict.done,
                "question": yes.terms.question,
                "version": tool.version,
                "scopes": sorted(self.ctx.scopes),
                "language": self.ctx.language,
                "place": {"timezone": self.ctx.timezone, "locale": self.ctx.locale},
                "versions": dict(self.stamp.versions),
            }
            self.trail.note("guard", "confirmation", "pass", tool=tool.name)
            self.trail.note("write", tool.name, state, args, key=self.ctx.key)
            row = await self._record(ledger.claim, self.ctx, tool.name, fingerprint, request, state)
        if row:
            return await self.concluded(row)
        return AWAITING if verdict.needs_approval else await self._perform(tool, request)

    async def _call(self, tool: Tool, bound: dict[str, Any], *, in_doubt: bool = False) -> Result:
        result = await self.backend.call(tool, bound, self.ctx, self.seconds, in_doubt=in_doubt)
        self.seconds -= result.seconds
        return result

    async def _perform(self, tool: Tool, request: dict[str, Any], *, in_doubt: bool = False) -> Result:
        self.ctx = replace(self.ctx, done=tuple(request.get("done", ())))
        if tool.terms and request.get("preview") is not None:
            self.ctx = replace(self.ctx, terms=restored(tool.terms, self.backend.opened(request["preview"])))
        return await self._finish(
            tool.name, request["args"], await self._call(tool, request["args"], in_doubt=in_doubt)
        )

    async def concluded(self, row: sa.Row[Any]) -> Result:
        """The outcome of a write that an earlier run has claimed."""
        self.ctx = replace(self.ctx, key=row.key)
        bound, tool = row.request["args"], self.subset.get(row.tool)
        self.trail.note("guard", "ledger", row.state, tool=row.tool)
        if row.state == "awaiting":
            return AWAITING
        if row.state != "running":
            return self._noted(row.tool, bound, Result.model_validate(row.result))
        if self.rehearsal:
            return Result(outcome="unknown")
        # Only the lock's holder knows that a running write is not someone else's, still in flight.
        await asyncio.to_thread(self.store.locks.confirm, self.ctx.thread_id)
        if tool and tool.effect == "idempotent_write" and tool.version == row.request["version"]:
            again = self._perform(tool, row.request, in_doubt=True)
            return await self.store.locks.outlasting(self.ctx.thread_id, again)
        return await self._finish(row.tool, bound, Result(outcome="unknown"))

    async def _finish(self, name: str, bound: dict[str, Any], result: Result) -> Result:
        def finish(connection: sa.Connection) -> Result:
            final = result
            if not ledger.move(connection, self.ctx.key, "running", result):
                # A transaction of the tool's own got there first, even if the wait for it timed out.
                row = ledger.find(connection, self.ctx.key)
                if row is not None and row.state != "unknown":
                    spent = {"seconds": result.seconds, "attempts": result.attempts}
                    final = Result.model_validate({**row.result, **spent})
            trail = self.trail.model_copy(update={"events": list(self.trail.events)})
            note_outcome(trail, name, bound, final, self.ctx.key)
            self.store.audit.append(connection, self.stamp, trail)
            return final

        final = self._noted(name, bound, await self.store.write(finish, retry=True))
        self.trail.mark_written()
        return final

    async def _record(self, change: Any, *args: Any) -> Any:
        """Make a change to the ledger and write the audit so far, both or neither."""

        def both(connection: sa.Connection) -> Any:
            self.store.locks.confirm(self.ctx.thread_id)
            changed = change(connection, *args)
            self.store.audit.append(connection, self.stamp, self.trail)
            return changed

        changed = await self.store.write(both)
        self.trail.mark_written()
        return changed

    def _digest(self, tool: Tool, bound: dict[str, Any]) -> str:
        return digest(tool.name, tool.version, without_zones(bound), self.ctx.user_id)

    def _fingerprint(self, tool: Tool, args: Mapping[str, Any]) -> str:
        return self.store.audit.sign(self.stamp.assistant, self.ctx.user_id, tool.name, args)

    def _fingerprints(self, tool: Tool, bound: Mapping[str, Any]) -> list[str]:
        return [self._fingerprint(tool, each) for each in spellings(tool, bound)]

    def _noted(self, name: str, bound: dict[str, Any], result: Result) -> Result:
        note_outcome(self.trail, name, bound, result, self.ctx.key)
        return result

    def _refuse(self, guard: str, tool: Tool, reason: str) -> Result:
        self.trail.note("guard", guard, "refused", tool=tool.name)
        return Result(outcome="refused", reason=reason)


def _stopped(tool: Tool, stop: Result, pool: Pool) -> Need | Result:
    wanted = tool.params.get(stop.values.get("param", "")) if stop.reason == "missing" else None
    return missing(wanted, pool) if wanted else stop


def _revise(tool: Tool, step: Step, verdict: Verdict, pool: Pool) -> dict[str, Any]:
    """The step's arguments with the current values that its check has read."""
    bound = {**(step.bound or {}), **verdict.revised}
    pool.seen.add(records_in(tool.parse(verdict.revised)))
    if bound != step.bound:
        step.bind(bound)
    return bound
