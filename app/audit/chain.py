"""Checking the audit trail against its keyed hash chain."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa
from pydantic import BaseModel, computed_field

from ...tools.storage.audit import CHAINED, ERASURE, Audit
from ...tools.storage.database import in_utc
from ...tools.storage.escaping import load_json
from ...tools.storage.store import Store
from ...tools.storage.tables import audit, audit_head
from .selection import in_order

MAX_PROBLEMS = 100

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
    for row in _stored(store, head.newest):
        found.rows += 1
        if row.id > last_id + 1:
            # The next row's link needs the missing one's, so it cannot be checked.
            found.add("removed", last_id + 1, f"{_span(last_id + 1, row.id - 1)} removed.")
        elif not _is_linked(store.audit, last_mac, row):
            found.add("edited", row.id, f"Row {row.id} was edited, moved or inserted.")
        if row.private is not None:
            if not _is_sealed(store.audit, row):
                found.add("text_edited", row.id, f"The text of row {row.id} was edited.")
        elif row.seal and row.erased:
            found.erased += 1
        elif row.seal:
            found.add("text_removed", row.id, f"The text of row {row.id} is gone, with no erasure on record.")
        last_id, last_mac = row.id, row.mac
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


def _stored(store: Store, newest: int) -> Iterator[sa.Row[Any]]:
    """The rows with JSON and times unparsed, so that a mangled one is a finding rather than a crash."""
    later = audit.alias()
    erasure = sa.exists().where(
        later.c.thread_id == audit.c.thread_id,
        later.c.turn_id == ERASURE,
        later.c.id > audit.c.id,
        sa.or_(later.c.verdict == "all", later.c.user_ref == audit.c.user_ref),
    )
    query = sa.select(
        *(audit.c[name] for name in (*CHAINED, "mac") if name != "data"),
        *(sa.cast(audit.c[name], sa.Text).label(name) for name in ("at", "data", "private")),
        sa.case((sa.and_(audit.c.private.is_(None), audit.c.seal != ""), erasure)).label("erased"),
    )
    return in_order(store, query.where(audit.c.id <= newest))


def _is_linked(signer: Audit, previous_mac: str, row: sa.Row[Any]) -> bool:
    try:
        parsed = {"at": in_utc(datetime.fromisoformat(row.at)), "data": load_json(row.data)}
        return signer.link(previous_mac, row._asdict() | parsed) == row.mac
    except (ValueError, TypeError):
        return False


def _is_sealed(signer: Audit, row: sa.Row[Any]) -> bool:
    try:
        return signer.seal(row.id, load_json(row.private)) == row.seal
    except ValueError:
        return False


def _span(first: int, last: int) -> str:
    return f"Row {first} was" if first == last else f"Rows {first} to {last} were"
