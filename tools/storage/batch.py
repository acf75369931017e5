"""What a turn has yet to commit: its latest checkpoints and audit events. They go with its next commit.

Every effect follows a commit, which takes all that came before it. A crash therefore loses only steps that
changed nothing outside, and the thread is left as if the crash had come a moment sooner.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

import sqlalchemy as sa

from .audit import Audit, Stamp, Trail
from .checkpoint_log import Entry, Stretch
from .database import Database
from .locks import LockLost, ThreadLocks


@dataclass(eq=False)
class Batch:
    """It belongs to whoever holds the thread's lock."""

    db: Database
    stretch: Stretch
    newest: list[Entry]
    """The log from its newest checkpoint on, committed or not."""
    entries: list[Entry] = field(default_factory=list)
    trails: list[tuple[Stamp, Trail]] = field(default_factory=list)
    is_open: bool = True
    has_failed: bool = False
    """Its latest transaction did not commit."""
    _committing: threading.Lock = field(default_factory=threading.Lock)

    @property
    def thread_id(self) -> str:
        return self.stretch.log.thread_id

    @property
    def is_empty(self) -> bool:
        return not (self.entries or self.trails)

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.newest = [entry] if entry.is_checkpoint else [*self.newest, entry]

    @contextmanager
    def transaction(self, audit: Audit, locks: ThreadLocks) -> Iterator[sa.Connection]:
        """A transaction that also stores the batch. If it fails, the batch waits for the next one."""
        with self._committing:
            stretch, entries, trails = self.stretch, list(self.entries), list(self.trails)
            self.has_failed = True
            with self.db.write() as connection:
                if entries:
                    # The newest checkpoint wins, so one from a worker that lost the thread would undo work.
                    locks.confirm(self.thread_id)
                    if (stretch := stretch.appended(connection, entries)) is None:
                        raise LockLost("Another run has changed this thread. Send the message again.")
                yield connection
                # Every writer locks the audit's head last, so none of them waits for another in a circle.
                for stamp, trail in trails:
                    audit.append(connection, stamp, trail)
            self.stretch, self.has_failed = stretch, False
            del self.entries[: len(entries)], self.trails[: len(trails)]


current: ContextVar[Batch | None] = ContextVar("batch", default=None)


def batch_in(db: Database) -> Batch | None:
    """The batch of the turn that is running. A tool may run a turn of its own, in another database."""
    return batch if (batch := current.get()) and batch.db is db else None
