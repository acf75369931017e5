"""Choosing audit rows, and reading any number of them in constant memory."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import chain, groupby
from typing import Any

import sqlalchemy as sa

from ...tools.storage.audit_rows import BARE_BLOCKS, BLOCKS, AuditRow, rows_in, standing
from ...tools.storage.store import Store
from ...tools.storage.tables import audit

BATCH = 2_000


@dataclass(frozen=True)
class Selection:
    """Which rows to read. `since` is included and `until` is not."""

    thread_id: str | None = None
    user_id: str | None = None
    assistant: str | None = None
    since: datetime | None = None
    until: datetime | None = None

    def filters(self, zone: tzinfo) -> dict[str, str]:
        """The same as filters of a search."""
        times = {
            name: at and at.astimezone(zone).isoformat()
            for name, at in (("since", self.since), ("until", self.until))
        }
        named = {"thread": self.thread_id, "user": self.user_id, "assistant": self.assistant, **times}
        return {name: value for name, value in named.items() if value is not None}

    def where(self, store: Store) -> sa.ColumnElement[bool]:
        """The condition, closed at the newest row so that reading in batches comes to an end."""
        with store.db.read() as connection:
            conditions = [audit.c.id <= (connection.scalar(sa.select(sa.func.max(audit.c.id))) or 0)]
        user_ref = None if self.user_id is None else store.audit.user_ref(self.user_id)
        equal = {"thread_id": self.thread_id, "user_ref": user_ref, "assistant": self.assistant}
        conditions += [audit.c[name] == value for name, value in equal.items() if value is not None]
        if self.since:
            conditions.append(audit.c.at >= self.since)
        if self.until:
            conditions.append(audit.c.at < self.until)
        return sa.and_(*conditions)

    def turns(self, store: Store) -> Iterator[list[AuditRow]]:
        """Each turn's rows, without their text or any that a rerun made void, even one after `until`."""
        query = BARE_BLOCKS.where(replace(self, until=None).where(store))
        if self.until:
            first = audit.alias()
            same = (first.c.thread_id == audit.c.thread_id) & (first.c.turn_id == audit.c.turn_id)
            query = query.where(sa.exists().where(same, first.c.at < self.until))
        query = query.order_by(*audit.c["thread_id", "turn_id", "id"]).execution_options(yield_per=BATCH)
        with store.db.read() as connection:
            for _, blocks in groupby(
                connection.execute(query), lambda block: (block.thread_id, block.turn_id)
            ):
                rows = standing([*rows_in(blocks)])
                if rows := [row for row in rows if row.at < self.until] if self.until else rows:
                    yield rows


EVERYTHING = Selection()


def period(since: str | None, until: str | None, zone: tzinfo) -> tuple[datetime | None, datetime | None]:
    """ISO days or times, in `zone` unless they give an offset. A day that is `until` is included."""
    start, end = _moment(since, zone, days_on=0), _moment(until, zone, days_on=1)
    if start and end and start >= end:
        raise ValueError("The period must begin before it ends.")
    return start, end


def _moment(text: str | None, zone: tzinfo, *, days_on: int) -> datetime | None:
    if text is None:
        return None
    with suppress(ValueError, OverflowError):
        return datetime.combine(date.fromisoformat(text) + timedelta(days=days_on), time(), zone).astimezone(
            UTC
        )
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    raise ValueError(f"{text!r} is not like 2027-01-31 or 2027-01-31T09:00+09:00.")


def in_batches(store: Store, query: sa.Select[Any]) -> Iterator[Sequence[sa.Row[Any]]]:
    """The query's blocks by id. No transaction stays open between batches, so erasure is never held up."""
    batch = first = query.order_by(audit.c.id).limit(BATCH)
    while True:
        with store.db.read() as connection:
            rows = connection.execute(batch).all()
        yield rows
        if len(rows) < BATCH:
            return
        batch = first.where(audit.c.id > rows[-1].id)


def export(
    store: Store, selection: Selection = EVERYTHING, *, text: bool = False
) -> Iterator[dict[str, Any]]:
    """The rows as JSON values. Messages, arguments and results are included only with `text`."""
    query = (BLOCKS if text else BARE_BLOCKS).where(selection.where(store))
    for row in rows_in(chain.from_iterable(in_batches(store, query))):
        fields = {**row._asdict(), "at": row.at.isoformat()}
        yield fields if text else {name: value for name, value in fields.items() if name != "private"}
