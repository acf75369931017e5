"""One turn at a time on a thread, across every worker. A dead worker's locks vanish with it."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import lru_cache, partial
from typing import Any, TypeVar

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy import exc

from ..digest import digest
from .database import Database

T = TypeVar("T")
Release = Callable[[], None]

# The server would otherwise take two hours to notice that a worker's machine has vanished.
KEEPALIVE = {"tcp_keepalives_idle": "15", "tcp_keepalives_interval": "5", "tcp_keepalives_count": "3"}


class LockLost(Exception):
    """PostgreSQL dropped a thread's lock, as a restart does, so another worker may have the turn by now."""


class ThreadLocks:
    """File locks beside SQLite; on PostgreSQL, advisory locks that all share one connection.

    A waiting turn polls, so it holds no connection and no operating-system thread.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._held: dict[str, tuple[Release, sa.Connection | None]] = {}
        self._outlasting: dict[str, asyncio.Task[Any]] = {}
        self._mutex = threading.Lock()
        self._session: sa.Connection | None = None
        # Making one costs more than taking it.
        self._lock_file = lru_cache(maxsize=256)(
            lambda name: FileLock(db.home / "locks" / name, mode=0o600, thread_local=False)
        )
        if not db.is_postgres:
            (db.home / "locks").mkdir(mode=0o700, exist_ok=True)

    @asynccontextmanager
    async def hold(self, thread_id: str, *, wait: bool = True, discard: bool = False) -> AsyncIterator[bool]:
        """Hold the thread's lock. Without `wait`, yields False at once if someone else has it.

        `discard` is for a lock that is seldom taken twice, so that its file does not stay behind.
        """
        pause = 0.005
        while thread_id in self._held or not await self._attempt(thread_id):
            if not wait:
                yield False
                return
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, 0.1)
        try:
            yield True
        finally:
            if (work := self._outlasting.pop(thread_id, None)) and not work.done():
                work.add_done_callback(lambda _: self._let_go(thread_id))
            else:
                await asyncio.shield(_in_thread(self._release, thread_id, discard))

    async def outlasting(self, thread_id: str, work: Coroutine[Any, Any, T]) -> T:
        """Do `work` to its end even if the lock's holder is cancelled, and keep the lock until then."""
        task = asyncio.create_task(work)
        if thread_id in self._held:
            self._outlasting[thread_id] = task
        return await asyncio.shield(task)

    async def busy(self, thread_id: str) -> bool:
        """Whether a live worker is at work on the thread."""
        async with self.hold(thread_id, wait=False) as held:
            return not held

    def confirm(self, thread_id: str) -> None:
        """Raise LockLost if this worker took the thread's lock and no longer has it. It blocks."""
        _, session = self._held.get(thread_id, (None, None))
        if session is None:
            return
        if session is self._session:
            with self._mutex, suppress(exc.OperationalError):
                if session is self._session and self._ask("true"):
                    return
        raise LockLost("The database restarted during this turn. Send the message again.")

    def discard(self, thread_id: str) -> None:
        """Remove a held lock's file, as the last act under it. The next holder makes a new one."""
        with suppress(FileNotFoundError, PermissionError):  # Windows will not unlink an open file
            (self._db.home / "locks" / digest(thread_id)).unlink()

    def close(self) -> None:
        with self._mutex:
            if self._session is not None:
                self._session.invalidate()
                self._session.close()
                self._session = None

    async def _attempt(self, thread_id: str) -> bool:
        attempt = _in_thread(self._acquire, thread_id)
        try:
            return await asyncio.shield(attempt)
        except asyncio.CancelledError:
            # Nothing can be awaited here, since a cancel scope of anyio's would cancel that too.
            attempt.add_done_callback(
                lambda done: done.exception() or not done.result() or self._let_go(thread_id)
            )
            raise

    def _let_go(self, thread_id: str) -> None:
        threading.Thread(target=self._release, args=[thread_id]).start()

    def _acquire(self, thread_id: str) -> bool:
        take = self._advisory_lock if self._db.is_postgres else self._file_lock
        with self._mutex:
            if thread_id in self._held or (release := take(digest(thread_id))) is None:
                return False
            self._held[thread_id] = release, self._session
            return True

    def _release(self, thread_id: str, discard: bool = False) -> None:
        if discard:
            self.discard(thread_id)
        with self._mutex:
            release, _ = self._held.pop(thread_id)
            release()

    def _file_lock(self, name: str) -> Release | None:
        lock = self._lock_file(name)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        return lock.release

    def _advisory_lock(self, name: str) -> Release | None:
        number = int(name[:15], 16)
        lock = f"pg_try_advisory_lock({number})"
        try:
            taken = self._ask(lock)
        except exc.OperationalError:  # the server restarted since the last lock
            taken = self._ask(lock)
        return partial(self._unlock, self._session, number) if taken else None

    def _unlock(self, session: sa.Connection | None, number: int) -> None:
        if session is self._session:
            with suppress(exc.OperationalError):  # a lost session has already let go
                self._ask(f"pg_advisory_unlock({number})")

    def _ask(self, condition: str) -> bool:
        from .postgres import is_true

        if self._session is None:
            condition += "".join(f", set_config('{name}', '{to}', false)" for name, to in KEEPALIVE.items())
            self._session = self._db.read()
        try:
            return is_true(self._session.connection.dbapi_connection, condition)
        except exc.OperationalError:
            self._session.invalidate()
            self._session.close()
            self._session = None
            raise


def _in_thread(work: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    """It starts at once, and needs no task in order to be shielded."""
    return asyncio.get_running_loop().run_in_executor(None, work, *args)
