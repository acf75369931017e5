"""Who works on the desk. An operator is known from their first request, under the name in their token."""

import time
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from ...tools.storage.database import insert
from ...tools.storage.store import Store
from ...tools.storage.tables import operators
from .views import Colleague

CHECK_IN_SECONDS = 60
PRESENT = timedelta(minutes=3)
LISTED = timedelta(days=30)


class Staff:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._due: dict[tuple[str, str], float] = {}

    async def check_in(self, operator: str, name: str = "") -> None:
        if time.monotonic() >= self._due.get((operator, name), 0):
            await self._store.write(_check_in, operator, name, retry=True)
            self._due[operator, name] = time.monotonic() + CHECK_IN_SECONDS


def colleagues(connection: sa.Connection) -> list[Colleague]:
    now = datetime.now(UTC)
    rows = connection.execute(sa.select(operators).where(operators.c.seen_at > now - LISTED))
    found = [
        Colleague(id=row.id, name=row.name or row.id, present=row.seen_at > now - PRESENT) for row in rows
    ]
    return sorted(found, key=lambda each: (not each.present, each.name.casefold()))


def names(connection: sa.Connection, wanted: Iterable[str | None]) -> dict[str, str]:
    """Each operator's name, or their id if they have none."""
    ids = {each: each for each in wanted if each}
    rows = connection.execute(sa.select(operators).where(operators.c.id.in_(ids)))
    return ids | {row.id: row.name for row in rows if row.name}


def _check_in(connection: sa.Connection, operator: str, name: str) -> None:
    seen = {"seen_at": datetime.now(UTC), **({"name": name} if name else {})}
    statement = insert(connection, operators).values({"id": operator, "name": "", **seen})
    connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_=seen))
