"""The one way to a tool: subset, scopes, schema, ids, the tool's check, confirmation, ledger, call, audit."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from ..definition.outcomes import Result
from ..definition.records import records_in
from ..definition.tool import Context, Tool
from ..digest import digest
from ..storage import ledger, tables
from ..storage.audit import Audit, Stamp, Trail
from ..storage.store import Store
from .backend import Backend, Verdict
from .binding import Need, Pool, Step, arguments, bind, missing
from .rules import broken_rule

AWAITING = Result(outcome="refused", reason="needs_approval", queue="approval")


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
    """Dispatches steps for one user at one point of a turn."""

    store: Store
    backend: Backend
    subset: Mapping[str, Tool]
    ctx: Context
    stamp: Stamp
    trail: Trail
    seconds: float
    """Time left in the turn. Checks and calls draw on it."""
    rehearsal: bool = False
    """The run started from a past checkpoint, so it may report a write but never start one."""

    async def dispatch(self, step: Step, pool: Pool, earlier: Sequence[Step]) -> Result | Need | list[Step]:
        """Run `step`, or say what it needs first. A list means that those steps take its place."""
        key = digest(self.ctx.thread_id, self.ctx.turn_id, step.confirmed) if step.confirmed else ""
        self.ctx = replace(self.ctx, key=key, said=step.said)
        # A write that began before a crash is reported from the ledger. Checking it afresh would
        # mistake its own effect for a reason to refuse.
        if key and (row := await self.store.read(ledger.find, key)):
            return await self._conclude(row)
        tool = admit(step.tool, self.subset, self.ctx.scopes, self.trail)
        if tool is None:
            return Result(outcome="refused", reason="not_allowed")
        try:
            bound = bind(tool, step, pool) if step.bound is None else step.bound
            if not isinstance(bound, dict):
                if isinstance(bound, Result):
                    self.trail.note("guard", "ids", "refused", step.args, tool=tool.name)
                return bound
            args = arguments(tool, bound)
        except ValueError:
            return self._refuse("schema", tool, "changed")
        fingerprint = self._fingerprint(tool, bound)
        repeats = (self._fingerprint(tool, s.bound) for s in earlier if s.tool == tool.name and s.bound)
        if tool.writes and (
            fingerprint in repeats or (not bound and any(s.tool == tool.name for s in earlier))
        ):
            self._refuse("duplicate", tool, "")
            return []
        step.bound = bound

        verdict = await self._check(tool, bound, fingerprint)
        if verdict.stop and verdict.stop.reason == "missing":
            return missing(tool.params[verdict.stop.values["param"]], pool)
        if verdict.stop:
            return verdict.stop
        if revised := {name: value for name, value in verdict.revised.items() if value != bound[name]}:
            step.bound = bound = {**bound, **revised}
            args = arguments(tool, bound)
            pool.known.add(records_in([args[name] for name in revised]), listing=False, hidden=hides(tool))
        if not tool.writes:
            return self._noted(tool.name, bound, await self._call(tool, args))

        wanted = digest(tool.name, tool.version, bound, self.ctx.user_id)
        if step.confirmed != wanted:
            return Need("confirmation", digest=wanted, changed=bool(step.confirmed or revised))
        if self.rehearsal:
            return self._refuse("rehearsal", tool, "rehearsal")
        self.trail.note("guard", "confirmation", "pass", tool=tool.name)
        # Once claimed, a write runs to its record even if the caller goes away.
        return await asyncio.shield(self._write(tool, bound, fingerprint, verdict.needs_approval))

    async def release(self, row: sa.Row[Any]) -> Result | None:
        """Run a write that an operator has approved. None means that it was no longer waiting."""
        self.ctx, bound, stop = replace(self.ctx, key=row.key), row.request["args"], None
        tool = admit(row.tool, self.subset, self.ctx.scopes, self.trail)
        if tool is None or tool.version != row.request["version"]:
            stop = Result(outcome="refused", reason="changed")
        else:
            verdict = await self._check(tool, bound, row.fingerprint)
            stop = verdict.stop
            if any(value != bound[name] for name, value in verdict.revised.items()):
                stop = Result(outcome="refused", reason="changed")
        if tool is None or stop:
            self.trail.note("outcome", row.tool, stop.outcome if stop else "", {"args": bound})
            return stop if await self._record(ledger.move, row.key, "awaiting", stop) else None
        self.trail.note("write", tool.name, "approved", bound, key=row.key)
        if not await self._record(ledger.move, row.key, "awaiting", "running"):
            return None
        return await asyncio.shield(self._perform(tool, bound))

    async def _check(self, tool: Tool, bound: dict[str, Any], fingerprint: str) -> Verdict:
        verdict, private = Verdict(), {}
        if tool.writes or "check" in tool.hooks:
            args = arguments(tool, bound)
            verdict = await self.backend.check(tool, args, self.ctx, self.seconds, fingerprint)
            self.seconds -= verdict.seconds
            private = {"args": bound, **verdict.model_dump(exclude_defaults=True)}
        if tool.rules and not verdict.stop:  # on the records as the check has just refreshed them
            verdict.stop = broken_rule(tool, arguments(tool, {**bound, **verdict.revised}))
        # Reaching this point also means that the subset, scopes, schema and ids passed.
        outcome = verdict.stop.outcome if verdict.stop else "pass"
        self.trail.note("guard", "check", outcome, private, tool=tool.name)
        return verdict

    async def _call(self, tool: Tool, args: Mapping[str, Any], *, in_doubt: bool = False) -> Result:
        result = await self.backend.call(tool, args, self.ctx, self.seconds, in_doubt=in_doubt)
        self.seconds -= result.seconds
        return result

    async def _write(self, tool: Tool, bound: dict[str, Any], fingerprint: str, held: bool) -> Result:
        state = "awaiting" if held else "running"
        request = {
            "args": bound,
            "version": tool.version,
            "scopes": sorted(self.ctx.scopes),
            "language": self.ctx.language,
            "versions": dict(self.stamp.versions),
        }
        self.trail.note("write", tool.name, state, bound, key=self.ctx.key)
        if row := await self._record(ledger.claim, self.ctx, tool.name, fingerprint, request, state):
            return await self._conclude(row)
        return AWAITING if held else await self._perform(tool, bound)

    async def _perform(self, tool: Tool, bound: dict[str, Any], *, in_doubt: bool = False) -> Result:
        result = await self._call(tool, arguments(tool, bound), in_doubt=in_doubt)
        return await self._finish(tool.name, bound, result)

    async def _conclude(self, row: sa.Row[Any]) -> Result:
        """The outcome of a write that was claimed by an earlier run of this step."""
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
            return await asyncio.shield(self._perform(tool, bound, in_doubt=True))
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
            _note_outcome(trail, name, bound, final, self.ctx.key)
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

    def _fingerprint(self, tool: Tool, bound: Mapping[str, Any]) -> str:
        """Equal for two calls that would do the same thing, even if a record was refreshed in between."""
        named = dict(bound)
        for name, param in tool.params.items():
            if param.record and named.get(name):
                named[name] = [item["id"] for item in param.each(bound[name])]
        return self.store.audit.sign(self.stamp.assistant, self.ctx.user_id, tool.name, named)

    def _noted(self, name: str, bound: dict[str, Any], result: Result) -> Result:
        _note_outcome(self.trail, name, bound, result, self.ctx.key)
        return result

    def _refuse(self, guard: str, tool: Tool, reason: str) -> Result:
        self.trail.note("guard", guard, "refused", tool=tool.name)
        return Result(outcome="refused", reason=reason)


def account_for(connection: sa.Connection, audit: Audit, stamp: Stamp, key: str, turn_id: str) -> None:
    """Audit how a write ended, if whatever ran it was cut off before it could."""
    row, rows = ledger.find(connection, key), tables.audit.c
    query = sa.select(rows.turn_id, rows.seq, rows.kind, rows.data).where(rows.thread_id == stamp.thread_id)
    events = connection.execute(query).all()
    if row and row.result and not any(e.kind == "outcome" and e.data.get("key") == key for e in events):
        written = max((event.seq + 1 for event in events if event.turn_id == turn_id), default=0)
        trail = Trail(turn_id=turn_id, written=written)
        _note_outcome(trail, row.tool, row.request["args"], Result.model_validate(row.result), key)
        audit.append(connection, stamp, trail)


def hides(tool: Tool) -> bool:
    return tool.sensitivity == "private"


def _note_outcome(trail: Trail, name: str, bound: dict[str, Any], result: Result, key: str) -> None:
    private = {"args": bound, "result": result.model_dump(exclude_defaults=True)}
    trail.note(
        "outcome", name, result.outcome, private, seconds=result.seconds, **({"key": key} if key else {})
    )
