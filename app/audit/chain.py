"""Checking the audit trail against its keyed hash chain."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa
from pydantic import BaseModel, computed_field

from ...tools.storage.audit import CHAINED, ERASURE, Audit
from ...tools.storage.audit_rows import EVENTS, TEXTS, events_in, listed
from ...tools.storage.database import in_utc
from ...tools.storage.store import Store
from ...tools.storage.tables import audit, audit_head
from .selection import in_batches

MAX_PROBLEMS = 100

_UNPARSED = sa.select(*audit.c[*CHAINED, "mac"], sa.cast(audit.c.at, sa.Text).label("at"), EVENTS, TEXTS)
_ERASURES = _UNPARSED.where(audit.c.turn_id == ERASURE)

Fault = Literal["edited", "text_edited", "text_removed", "removed", "truncated", "head", "anchor"]


class Problem(BaseModel):
    fault: Fault
    row: int
    detail: str


class Verification(BaseModel):
    rows: int = 0
    erased: int = 0
    """Rows whose text is gone, with an erasure on the record to account for it."""
    anchor: str = ""
    """Names the newest row. Kept elsewhere, it lets a later check notice a rollback."""
    problem_count: int = 0
    problems: list[Problem] = []
    """The first hundred."""

    @computed_field
    @property
    def ok(self) -> bool:
        return not self.problem_count

    def add(self, fault: Fault, row: int, detail: str) -> None:
        self.problem_count += 1
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Problem(fault=fault, row=row, detail=detail))


def verify(store: Store, anchor: str | None = None) -> Verification:
    """Check every row. With the `anchor` of an earlier check, also that the trail still passes through it."""
    found, anchored = Verification(), anchor is None
    with store.db.read() as connection:
        # One statement, so that a turn which ends meanwhile is in both or in neither.
        newest = sa.select(sa.func.coalesce(sa.func.max(audit.c.id), 0).label("newest")).subquery()
        head = connection.execute(sa.select(newest.outerjoin(audit_head, sa.true()))).one()

    last_id, last_mac = 0, ""
    for block, is_erased in _stored(store, head.newest):
        events = events_in(block.events)
        # A block that cannot be read is taken to hold all the rows since the one before it.
        first = block.id - len(events) + 1 if events else last_id + 1
        found.rows += block.id - first + 1
        if first > last_id + 1:
            # This block's link needs the missing one's, so it cannot be checked.
            found.add("removed", last_id + 1, f"{_span(last_id + 1, first - 1)} removed.")
        elif not (events and _is_linked(store.audit, last_mac, block, events)):
            found.add("edited", first, f"{_span(first, block.id)} edited, moved or inserted.")
        seals = {row: seal for row, (*_, seal) in enumerate(events, first)}
        if block.texts is None and is_erased:
            found.erased += sum(map(bool, seals.values()))
        elif seals:
            _check_texts(store.audit, block.texts, seals, found)
        last_id, last_mac = block.id, block.mac
        anchored = anchored or anchor == f"{last_id}:{last_mac}"

    if head.mac != store.audit.head(head.last_id, head.last_mac)["mac"]:
        found.add("head", last_id, "The signed record of where the trail ends was edited or removed.")
    elif head.last_id > last_id:
        found.add("truncated", last_id + 1, f"{_span(last_id + 1, head.last_id)} cut off the end.")
    elif (head.last_id, head.last_mac) != (last_id, last_mac):
        found.add("head", last_id, f"The trail does not end as it was signed to, at row {head.last_id}.")
    if not anchored:
        found.add(
            "anchor", last_id, "The anchor's row is not in the trail, which was rolled back or replaced."
        )
    found.anchor = f"{last_id}:{last_mac}" if last_id else ""
    return found


def _stored(store: Store, newest: int) -> Iterator[tuple[sa.Row[Any], bool]]:
    """Each block, and whether an erasure has followed it.

    Bytes and times are unparsed, so that a mangled one is a finding rather than a crash.
    """
    for blocks in in_batches(store, _UNPARSED.where(audit.c.id <= newest)):
        emptied, erasures = {block.thread_id for block in blocks if block.texts is None}, defaultdict(list)
        with store.db.read() as connection:
            for erasure in connection.execute(_ERASURES.where(audit.c.thread_id.in_(emptied))):
                erasures[erasure.thread_id].append(erasure)
        for block in blocks:
            yield block, any(_covers(erasure, block) for erasure in erasures.get(block.thread_id, ()))


def _covers(erasure: sa.Row[Any], block: sa.Row[Any]) -> bool:
    is_whole = any(verdict == "all" for _, _, verdict, _, _ in events_in(erasure.events))
    return erasure.id > block.id and (is_whole or erasure.user_ref == block.user_ref)


def _is_linked(signer: Audit, previous_mac: str, block: sa.Row[Any], events: list[list[Any]]) -> bool:
    try:
        parsed = {"at": in_utc(datetime.fromisoformat(block.at)), "events": events}
        return signer.link(previous_mac, block._asdict() | parsed) == block.mac
    except (ValueError, TypeError):
        return False


def _check_texts(signer: Audit, packed: bytes | None, seals: dict[int, str], found: Verification) -> None:
    texts = [None] * len(seals) if packed is None else listed(packed)
    if len(texts) != len(seals):
        found.add("text_edited", min(seals), f"{_span(min(seals), max(seals))} given other text.")
        return
    for (row, seal), text in zip(seals.items(), texts, strict=True):
        if seal and text is None:
            found.add("text_removed", row, f"The text of row {row} is gone, with no erasure on record.")
        elif signer.seal(row, text) != seal:
            found.add("text_edited", row, f"The text of row {row} was edited.")


def _span(first: int, last: int) -> str:
    return f"Row {first} was" if first >= last else f"Rows {first} to {last} were"
