"""Everything that a worker keeps on disk, opened once and shared by its assistants."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
import stamina
from filelock import FileLock
from sqlalchemy import exc

from ..errors import SetupError, StorageUnavailable
from ..faults import log
from ..masking import Vault
from .audit import Audit, Stamp, Trail
from .batch import Batch, batch_in, current
from .checkpoints import LogSaver
from .database import Database, cannot_open, private_file
from .locks import ThreadLocks

T = TypeVar("T")


class Store:
    def __init__(
        self, home: Path, url: str | None = None, secret: str | None = None, *, patient: bool = False
    ) -> None:
        """If `patient`, a database that cannot be opened is only logged, and each use tries it again."""
        try:
            self.db = Database(home, url)
            self.secret = (secret or generated_secret(home)).encode()
        except (OSError, ValueError) as error:
            raise SetupError(cannot_open(error, postgres=bool(url))) from error
        self.db.before_use(partial(self.db.migrate, "core", Path(__file__).with_name("migrations")))
        self.audit = Audit(self.db, self.secret)
        self.vault = Vault(self.secret)
        self.locks = ThreadLocks(self.db)
        self.saver = LogSaver(self.db, self.locks)
        try:
            self.db.open()
        except StorageUnavailable as error:
            if not patient:
                raise
            log.error("%s Until it opens, only emergencies are answered.", error)

    async def read(self, query: Callable[..., T], *args: Any) -> T:
        """Run `query(connection, *args)` off the event loop."""

        def run() -> T:
            with self.db.read() as connection:
                if self.db.is_postgres:
                    # Each statement has its own snapshot anyway, and a rollback drops all that is prepared.
                    connection.execution_options(isolation_level="AUTOCOMMIT")
                return query(connection, *args)

        return await asyncio.to_thread(run)

    async def rows(self, query: sa.Executable) -> Sequence[sa.Row[Any]]:
        return await self.read(lambda connection: connection.execute(query).all())

    async def write(self, change: Callable[..., T], *args: Any, retry: bool = False) -> T:
        """Run `change(connection, *args)` in a transaction. Only one that is safe to repeat may retry."""
        if (batch := batch_in(self.db)) and batch.trails:
            await self.flush()  # the change may add to the audit trail, and these came first
        return await self.commit(change, *args, retry=retry)

    async def commit(self, change: Callable[..., T], *args: Any, retry: bool = False) -> T:
        """As `write`, for a change that adds nothing to the audit trail. All of the batch goes with it."""
        batch = batch_in(self.db)

        def run() -> T:
            with batch.transaction(self.audit, self.locks) if batch else self.db.write() as connection:
                return change(connection, *args)

        try:
            return await asyncio.to_thread(run)
        except exc.OperationalError:
            if not retry:
                raise
        return await stamina.AsyncRetryingCaller(attempts=5, timeout=10)(
            exc.OperationalError, asyncio.to_thread, run
        )

    async def flush(self) -> None:
        if (batch := batch_in(self.db)) and not batch.is_empty:
            await self.commit(lambda _: None, retry=True)

    @asynccontextmanager
    async def batched(self, batch: Batch) -> AsyncIterator[None]:
        """Let the thread's checkpoints and audit events wait for a commit. Show nothing before the last."""
        token = current.set(batch)
        try:
            yield
            await self.flush()
        except BaseException:
            if not batch.has_failed:  # the steps before a fault are kept, unless it is the database's
                with suppress(Exception):
                    await self.flush()
            raise
        finally:
            batch.is_open = False
            current.reset(token)

    async def record(self, stamp: Stamp, trail: Trail) -> None:
        if (batch := batch_in(self.db)) and batch.is_open and batch.thread_id == stamp.thread_id:
            batch.trails.append((stamp, trail.model_copy()))
        else:
            await self.write(self.audit.append, stamp, trail, retry=True)
        trail.mark_written()

    def close(self) -> None:
        self.locks.close()
        self.db.close()


def generated_secret(home: Path) -> str:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = home / "secret.key"
    if file.exists() and (kept := private_file(file).read_text().strip()):  # a read-only disk takes no lock
        return kept
    with FileLock(home / "setup.lock", mode=0o600):
        if not private_file(file).read_text():
            file.write_text(secrets.token_urlsafe(48))
        return file.read_text().strip()
