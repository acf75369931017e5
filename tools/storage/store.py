"""Everything that a worker keeps on disk, opened once and shared by its assistants."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
import stamina
from filelock import FileLock
from sqlalchemy import exc

from ..errors import SetupError
from ..masking import Vault
from .audit import Audit, Stamp, Trail
from .batch import Batch, batch_in, current
from .checkpoints import LogSaver
from .database import Database, private_file
from .locks import ThreadLocks

T = TypeVar("T")


class Store:
    def __init__(self, home: Path, url: str | None = None, secret: str | None = None) -> None:
        try:
            self.db = Database(home, url)
            self.db.migrate("core", Path(__file__).with_name("migrations"))
        except (OSError, ValueError, exc.DatabaseError) as error:
            setting = "HANDRAIL_DATABASE_URL" if url and not isinstance(error, OSError) else "HANDRAIL_HOME"
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise SetupError(f"The database could not be opened: {cause}. Check {setting}.") from error
        self.secret = (secret or generated_secret(home)).encode()
        self.audit = Audit(self.db, self.secret)
        self.vault = Vault(self.secret)
        self.locks = ThreadLocks(self.db)
        self.saver = LogSaver(self.db, self.locks)

    async def read(self, query: Callable[..., T], *args: Any) -> T:
        """Run `query(connection, *args)` off the event loop."""

        def run() -> T:
            with self.db.read() as connection:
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
    with FileLock(home / "setup.lock", mode=0o600):
        if not private_file(file).read_text():
            file.write_text(secrets.token_urlsafe(48))
        return file.read_text().strip()
