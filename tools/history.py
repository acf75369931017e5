"""What a check may know of the turns before this one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Any

from .definition.signature import Context
from .storage.audit_rows import BLOCKS, rows_in
from .storage.database import Database
from .storage.tables import audit

_BLOCKS_READ = 60


@dataclass(frozen=True)
class EarlierTurn:
    """A turn of this thread, as the audit trail has it."""

    said: str
    """The customer's message that began it."""
    checked: Sequence[Mapping[str, Any]]
    """The arguments, as JSON, of each call that passed its checks."""
    picked: bool
    """Whether the customer picked something from a list."""


def earlier_turns(ctx: Context, database: Database) -> list[EarlierTurn]:
    """The customer's recent turns in this thread, newest first. One whose text was erased is left out."""
    query = BLOCKS.where(audit.c.thread_id == ctx.thread_id).order_by(audit.c.id.desc()).limit(_BLOCKS_READ)
    with database.read() as connection:
        blocks = connection.execute(query).all()
    before = takewhile(lambda row: row.turn_id != ctx.turn_id, rows_in(reversed(blocks)))
    turns = []
    for rows in (list(rows) for _, rows in groupby(before, lambda row: row.turn_id)):
        messages = [row.private for row in rows if row.kind == "message" and row.private]
        if messages and messages[0].get("user_id") == ctx.user_id:
            passed = (row for row in rows if (row.kind, row.name, row.verdict) == ("guard", "check", "pass"))
            checked = [row.private.get("args", {}) for row in passed if row.private]
            picked = any((row.kind, row.verdict) == ("answer", "chosen") for row in rows)
            turns.append(EarlierTurn(messages[0]["message"]["content"], checked, picked))
    return turns[::-1]
