"""Waking open streams when their thread or its tickets change, whichever worker changed it.

The database is the only record. One query a second covers all of a worker's streams, and on PostgreSQL a
NOTIFY brings that query forward, so a notification that is lost costs a second and no message.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass, field

import sqlalchemy as sa
from fastapi import HTTPException

from ...tools.storage.store import Store
from ...tools.storage.tables import threads, tickets
from ..chat import views
from .identity import Identity

CHANNEL = "handrail"
POLL_SECONDS = 1
MAX_STREAMS = 20

_TICKETED = sa.select(sa.func.max(tickets.c.updated_at)).where(tickets.c.thread_id == threads.c.id)
_MARKS = sa.select(threads.c.id, threads.c.updated_at, _TICKETED.scalar_subquery())


@dataclass(eq=False)
class _Stream:
    thread_id: str
    seen: sa.Row | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Live:
    def __init__(self, store: Store) -> None:
        self.stopping = False
        self._store = store
        self._streams: set[_Stream] = set()
        self._by_user: Counter[str] = Counter()
        self._due = asyncio.Event()
        self._wanted: set[tuple[str, int]] = set()

    def admit(self, who: Identity) -> None:
        if self._by_user[who.user_id] >= MAX_STREAMS:
            raise HTTPException(429, f"You have {MAX_STREAMS} streams open. Close one.", {"Retry-After": "5"})

    async def changes(self, thread_id: str, who: Identity) -> AsyncGenerator[None]:
        """Yields at once, then whenever the thread may have changed, until shutdown or the token's expiry."""
        stream = _Stream(thread_id)
        self._streams.add(stream)
        self._by_user += {who.user_id: 1}
        try:
            while not self.stopping and (left := who.expires - time.time()) > 0:
                stream.changed.clear()
                yield
                await _wait(stream.changed, left)
        finally:
            self._streams.remove(stream)
            self._by_user -= {who.user_id: 1}

    async def news(self, thread_id: str, after: int) -> views.News | None:
        """A thread and its messages after a seq. Streams wake together, so they share one reading."""

        async def read() -> dict[tuple[str, int], views.News]:
            wanted, self._wanted = self._wanted, set()
            return await self._store.read(views.news, wanted)

        if not self._wanted:
            self._reading = asyncio.create_task(read())
        self._wanted.add((thread_id, after))
        return (await asyncio.shield(self._reading)).get((thread_id, after))

    async def nudge(self) -> None:
        """Tell every worker to look now."""
        self._due.set()
        if self._store.db.is_postgres:
            await self._store.write(sa.Connection.execute, sa.select(sa.func.pg_notify(CHANNEL, "")))

    def stop(self) -> None:
        self.stopping = True
        for stream in self._streams:
            stream.changed.set()

    async def watch(self) -> None:
        await _wait(self._due, POLL_SECONDS)
        self._due.clear()
        if streams := list(self._streams):
            query = _MARKS.where(threads.c.id.in_({stream.thread_id for stream in streams}))
            marks = {row.id: row for row in await self._store.rows(query)}
            for stream in streams:
                if (mark := marks.get(stream.thread_id)) is None or mark != stream.seen:
                    stream.seen = mark
                    stream.changed.set()

    async def listen(self) -> None:
        from psycopg import AsyncConnection

        async with await AsyncConnection.connect(**self._store.db.libpq, autocommit=True) as connection:
            await connection.execute(f"LISTEN {CHANNEL}")
            async for _ in connection.notifies():
                self._due.set()


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
