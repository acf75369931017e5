"""LangGraph's own savers, made usable from any thread or event loop and given compressed storage."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import nullcontext
from typing import Any

import sqlalchemy as sa
import zstandard
from filelock import FileLock
from langgraph.checkpoint.base import WRITES_IDX_MAP, BaseCheckpointSaver, CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from .database import MIGRATION_LOCK, Database, private_file, tune_sqlite

COMPRESS_FROM = 200
SQLITE_FILE = "checkpoints.sqlite"


class CompressingSerializer(JsonPlusSerializer):
    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        kind, data = super().dumps_typed(obj)
        return (kind, data) if len(data) < COMPRESS_FROM else (f"{kind}+zstd", zstandard.compress(data, 1))

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        kind, body = data
        if kind.endswith("+zstd"):
            kind, body = kind.removesuffix("+zstd"), zstandard.decompress(body)
        return super().loads_typed((kind, body))


class ThreadedSaver(BaseCheckpointSaver[Any]):
    """Gives a blocking saver its async half. LangGraph's async savers are tied to one event loop."""

    def __init__(self, saver: BaseCheckpointSaver[Any], close: Callable[[], None] = lambda: None) -> None:
        super().__init__(serde=saver.serde)
        self.saver, self.close = saver, close
        self.get_tuple, self.list = saver.get_tuple, saver.list
        self.delete_thread, self.get_next_version = saver.delete_thread, saver.get_next_version
        self.confirm_lock: Callable[[str], None] = lambda _: None

    def put(self, config: Any, *args: Any, **kwargs: Any) -> Any:
        # The newest checkpoint wins, so one from a worker that lost the thread would undo its successor's.
        self.confirm_lock(str(config["configurable"]["thread_id"]))
        return self.saver.put(config, *args, **kwargs)

    def put_writes(self, config: Any, writes: Any, task_id: str, task_path: str = "") -> None:
        self.saver.put_writes(config, writes, task_id, task_path)

    async def aget_tuple(self, *args: Any, **kwargs: Any) -> CheckpointTuple | None:
        return await asyncio.to_thread(self.get_tuple, *args, **kwargs)

    async def alist(self, *args: Any, **kwargs: Any) -> AsyncIterator[CheckpointTuple]:
        for item in await asyncio.to_thread(lambda: [*self.list(*args, **kwargs)]):
            yield item

    async def aput(self, *args: Any, **kwargs: Any) -> Any:
        return await asyncio.to_thread(self.put, *args, **kwargs)

    async def aput_writes(self, config: Any, writes: Any, task_id: str, task_path: str = "") -> None:
        await asyncio.to_thread(self.put_writes, config, writes, task_id, task_path)

    async def adelete_thread(self, thread_id: str) -> None:
        await asyncio.to_thread(self.delete_thread, thread_id)


class StepSaver(ThreadedSaver):
    """For a graph that runs one node at a time, where a node's output is the very next checkpoint.

    Storing that output twice would double the disk flushes. Only interrupts, answers and errors are kept as
    pending writes. A crash just before the checkpoint runs the node again, as a crash inside it does.
    """

    async def aput_writes(self, config: Any, writes: Any, task_id: str, task_path: str = "") -> None:
        if all(channel in WRITES_IDX_MAP for channel, _ in writes):
            await super().aput_writes(config, writes, task_id, task_path)


def open_saver(db: Database) -> ThreadedSaver:
    return _postgres_saver(db) if db.is_postgres else _sqlite_saver(db)


def _sqlite_saver(db: Database) -> ThreadedSaver:
    from langgraph.checkpoint.sqlite import SqliteSaver

    # A file of its own, so that an open application transaction never locks checkpoints out.
    connection = sqlite3.connect(private_file(db.home / SQLITE_FILE), check_same_thread=False)
    tune_sqlite(connection)
    saver = SqliteSaver(connection, serde=CompressingSerializer())
    with FileLock(db.home / "setup.lock", mode=0o600):
        saver.setup()
    return StepSaver(saver, connection.close)


def _postgres_saver(db: Database) -> ThreadedSaver:
    import stamina
    from langgraph.checkpoint.postgres import PostgresSaver
    from psycopg import OperationalError
    from psycopg.rows import dict_row
    from psycopg_pool import ConnectionPool

    def check(connection: Any) -> None:
        try:
            ConnectionPool.check_connection(connection)
        except OperationalError:
            # After a restart they are all dead, and the pool would pause longer after finding each one.
            pool.check()
            raise

    pool: Any = ConnectionPool(
        min_size=1,
        max_size=8,
        timeout=10,
        kwargs={**db.libpq, "autocommit": True, "row_factory": dict_row},
        check=check,
        open=True,
    )
    saver = PostgresSaver(pool, serde=CompressingSerializer())
    # The saver's lock protects a shared connection. Each call here has its own, from the pool.
    saver.lock = nullcontext()  # pyright: ignore[reportAttributeAccessIssue]
    # Set-up builds indexes concurrently, which would deadlock with a worker blocked on a lock. So poll.
    with db.read().execution_options(isolation_level="AUTOCOMMIT") as connection:
        for attempt in stamina.retry_context(on=BlockingIOError, attempts=None, timeout=120, wait_max=0.5):
            with attempt:
                if not connection.scalar(sa.select(sa.func.pg_try_advisory_lock(MIGRATION_LOCK + 1))):
                    raise BlockingIOError("another worker is setting up the checkpoint tables")
        try:
            saver.setup()
        finally:
            connection.execute(sa.select(sa.func.pg_advisory_unlock(MIGRATION_LOCK + 1)))
    return StepSaver(saver, pool.close)
