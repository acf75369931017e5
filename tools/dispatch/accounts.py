"""How a call ended, for the audit trail and as the ledger has it."""

from typing import Any

import sqlalchemy as sa

from ..definition.outcomes import Result
from ..storage.audit import Audit, Stamp, Trail
from ..storage.audit_rows import thread_rows
from . import ledger
from .steps import Step

AWAITING = Result(outcome="refused", reason="needs_approval", queue="approval")


def account_for(connection: sa.Connection, audit: Audit, stamp: Stamp, key: str, turn_id: str) -> None:
    """Audit how a write ended, if whatever ran it was cut off before it could."""
    row, events = ledger.find(connection, key), thread_rows(connection, stamp.thread_id)
    if row and row.result and not any(e.kind == "outcome" and e.data.get("key") == key for e in events):
        written = max((event.seq + 1 for event in events if event.turn_id == turn_id), default=0)
        trail = Trail(turn_id=turn_id, written=written)
        note_outcome(trail, row.tool, row.request["args"], Result.model_validate(row.result), key)
        audit.append(connection, stamp, trail)


def step_of(row: sa.Row[Any]) -> Step:
    """A write as the ledger has it. One that has no result yet is in doubt."""
    result = (
        AWAITING if row.state == "awaiting" else Result.model_validate(row.result or {"outcome": "unknown"})
    )
    return Step(tool=row.tool).bind(row.request["args"]).finish(result)


def note_outcome(trail: Trail, name: str, bound: dict[str, Any], result: Result, key: str) -> None:
    private = {"args": bound, "result": result.model_dump(exclude_defaults=True)}
    trail.note(
        "outcome", name, result.outcome, private, seconds=result.seconds, **({"key": key} if key else {})
    )
