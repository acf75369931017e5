"""Reading the audit trail. Its rows are stored in blocks: those of one turn that were committed together.

A block has the id and `seq` of its last row. `events` lists each row's kind, name, verdict, data and seal,
and `texts` each one's private text.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, Literal, NamedTuple, get_args

import sqlalchemy as sa

from .packing import unpack
from .tables import audit

RERUN = "rerun"
"""The kind of the row which says that a node ran again and ended otherwise. It lists the void rows."""

DAMAGED = "damaged"
"""The kind of the one row that a reader gets for a block that cannot be unpacked. It is never stored."""

Axis = Literal["model", "prompts", "tools"]
"""What has versions. A turn is stamped with one of each."""
AXES: tuple[Axis, ...] = get_args(Axis)

STAMPED = ("user_ref", "assistant", *AXES)
HAS_TEXT = audit.c.texts.is_not(None)
EVENTS, TEXTS = (sa.cast(column, sa.LargeBinary).label(column.name) for column in audit.c["events", "texts"])
"""Still packed, so that one damaged block fails no query."""

_SHARED = (*audit.c["id", "at", "thread_id", "turn_id", "seq", *STAMPED, "mac"], EVENTS, HAS_TEXT)
BLOCKS = sa.select(*_SHARED, TEXTS)
BARE_BLOCKS = sa.select(*_SHARED, sa.null())
"""Their rows come with no `private`."""

_SHAPE = [str, str, str, dict, str]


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
    for last_id, at, thread_id, turn_id, last_seq, *stamped, mac, packed, has_text, packed_texts in blocks:
        events, texts = events_in(packed), None if packed_texts is None else listed(packed_texts)
        if not events or (texts is not None and len(texts) != len(events)):
            events, texts = [[DAMAGED, "", "", {}, ""]], None
        for back, (*told, seal) in enumerate(events, 1 - len(events)):
            private = texts[back - 1] if texts else None
            place = last_id + back, at, thread_id, turn_id, last_seq + back
            yield AuditRow._make((*place, *stamped, *told, private, seal, mac, bool(seal) and not has_text))


def events_in(packed: bytes) -> list[list[Any]]:
    """Empty if they cannot be read."""
    events = listed(packed)
    return events if all(type(event) is list and [*map(type, event)] == _SHAPE for event in events) else []


def listed(packed: bytes) -> list[Any]:
    with suppress(ValueError):
        if isinstance(value := unpack(packed), list):
            return value
    return []


def thread_rows(connection: sa.Connection, thread_id: str, *where: sa.ColumnElement[bool]) -> list[AuditRow]:
    query = BLOCKS.where(audit.c.thread_id == thread_id, *where).order_by(audit.c.id)
    return list(rows_in(connection.execute(query)))


def standing(rows: Sequence[AuditRow]) -> list[AuditRow]:
    """The rows without those that a rerun has made void."""
    void = {row_id for row in rows if row.kind == RERUN for row_id in row.data["void"]}
    return [row for row in rows if row.id not in void and row.kind != RERUN]
