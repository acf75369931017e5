"""Reading the audit trail. Its rows are stored in blocks: those of one turn that were committed together.

A block has the id and `seq` of its last row. `events` lists each row's kind, name, verdict, data and seal,
and `texts` each one's private text.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from .tables import audit

RERUN = "rerun"
"""The kind of the row which says that a node ran again and ended otherwise. It lists the void rows."""

STAMPED = ("user_ref", "assistant", "model", "prompts", "tools")
HAS_TEXT = audit.c.texts.is_not(None)

_SHARED = (*audit.c["id", "at", "thread_id", "turn_id", "seq", *STAMPED, "mac", "events"], HAS_TEXT)
BLOCKS = sa.select(*_SHARED, audit.c.texts)
BARE_BLOCKS = sa.select(*_SHARED, sa.null())
"""Their rows come with no `private`."""


class AuditRow(NamedTuple):
    id: int
    at: datetime
    thread_id: str
    turn_id: str
    seq: int
    user_ref: str
    assistant: str
    model: str
    prompts: str
    tools: str
    kind: str
    name: str
    verdict: str
    data: dict[str, Any]
    private: Any
    seal: str
    mac: str
    erased: bool


def rows_in(blocks: Iterable[Sequence[Any]]) -> Iterator[AuditRow]:
    """The rows in what `BLOCKS` or `BARE_BLOCKS` has selected."""
    for last_id, at, thread_id, turn_id, last_seq, *stamped, mac, events, has_text, texts in blocks:
        for back, (*told, seal) in enumerate(events, 1 - len(events)):
            private = texts[back - 1] if texts else None
            place = last_id + back, at, thread_id, turn_id, last_seq + back
            yield AuditRow._make((*place, *stamped, *told, private, seal, mac, bool(seal) and not has_text))


def thread_rows(connection: sa.Connection, thread_id: str, *where: sa.ColumnElement[bool]) -> list[AuditRow]:
    query = BLOCKS.where(audit.c.thread_id == thread_id, *where).order_by(audit.c.id)
    return list(rows_in(connection.execute(query)))


def standing(rows: Sequence[AuditRow]) -> list[AuditRow]:
    """The rows without those that a rerun has made void."""
    void = {row_id for row in rows if row.kind == RERUN for row_id in row.data["void"]}
    return [row for row in rows if row.id not in void and row.kind != RERUN]
