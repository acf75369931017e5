"""Auditing who has looked at a ticket."""

from collections.abc import Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from ...tools.digest import digest
from ...tools.storage.audit import Stamp, Trail
from ...tools.storage.store import Store
from ..chat.transcripts import Row
from .casework import new_id
from .views import Ticket


class Looks:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._hour, self._recorded = "", set[str]()

    async def record(self, action: str, ticket: Row, operator: str) -> None:
        await self._store.write(self._append, action, {new_id(): ticket}, operator, retry=True)

    async def record_hourly(self, action: str, seen: Sequence[Ticket], operator: str) -> None:
        """For what a page asks for every few seconds. Another worker's entry has the same id, and is kept."""
        if (hour := f"{datetime.now(UTC):%F %H}") != self._hour:
            self._hour, self._recorded = hour, set()
        entries = {digest(action, ticket.id, operator, hour, length=20): ticket for ticket in seen}
        if new := {name: ticket for name, ticket in entries.items() if name not in self._recorded}:
            await self._store.write(self._append, action, new, operator, retry=True)
            self._recorded.update(new)

    def _append(
        self, connection: sa.Connection, action: str, entries: dict[str, Row | Ticket], operator: str
    ) -> None:
        for name, ticket in entries.items():
            trail = Trail(turn_id=name)
            trail.note("operator", action, operator=operator, ticket=ticket.id)
            stamp = Stamp(ticket.thread_id, ticket.user_id, ticket.assistant, {})
            self._store.audit.append(connection, stamp, trail)
