"""Choosing audit rows, and reading any number of them in constant memory."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

import sqlalchemy as sa

from ...tools.storage.audit import RERUN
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
        """The condition, closed at the newest row so that several queries all see the same ones."""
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

    def standing(self, store: Store) -> sa.ColumnElement[bool]:
        """The same without the rows that a rerun made void, even one that came after `until`."""
        where = self.where(store)
        with store.db.read() as connection:
            reruns = connection.scalars(sa.select(audit.c.data).where(audit.c.kind == RERUN)).all()
        void = sa.bindparam("void", [n for rerun in reruns for n in rerun["void"]], literal_execute=True)
        return where & audit.c.id.not_in(void) & (audit.c.kind != RERUN)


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


def in_order(store: Store, query: sa.Select[Any]) -> Iterator[sa.Row[Any]]:
    """The query's rows by id. No transaction stays open between batches, so erasure is never held up."""
    batch = first = query.order_by(audit.c.id).limit(BATCH)
    while True:
        with store.db.read() as connection:
            rows = connection.execute(batch).all()
        yield from rows
        if len(rows) < BATCH:
            return
        batch = first.where(audit.c.id > rows[-1].id)


def export(
    store: Store, selection: Selection = EVERYTHING, *, text: bool = False
) -> Iterator[dict[str, Any]]:
    """The rows as JSON values. Messages, arguments and results are included only with `text`."""
    erased = sa.and_(audit.c.private.is_(None), audit.c.seal != "").label("erased")
    columns = [column for column in audit.columns if text or column.name != "private"]
    for row in in_order(store, sa.select(*columns, erased).where(selection.where(store))):
        yield {**row._asdict(), "at": row.at.isoformat()}
