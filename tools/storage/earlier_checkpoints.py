"""Checkpoints that earlier versions left in LangGraph's own tables. They are read and erased, never added to.

They are not moved, because on PostgreSQL those tables may also hold the threads of the user's other graphs.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import sqlalchemy as sa
import zstandard
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from .checkpoint_log import Log
from .database import Database, tune_sqlite

SQLITE_FILE = "checkpoints.sqlite"

_LOGS = "SELECT DISTINCT thread_id, checkpoint_ns FROM checkpoints"


class Decompressing(JsonPlusSerializer):
    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        kind, body = data
        if kind.endswith("+zstd"):
            kind, body = kind.removesuffix("+zstd"), zstandard.decompress(body)
        return super().loads_typed((kind, body))


class EarlierCheckpoints:
    def __init__(self, db: Database) -> None:
        self._file = None if db.is_postgres else db.home / SQLITE_FILE
        self._exist = False
        db.before_use(partial(self._look, db))

    def _look(self, db: Database) -> None:
        with db.read() as connection:
            self._exist = (
                self._file.exists() if self._file else sa.inspect(connection).has_table("checkpoint_blobs")
            )

    def newest_first(self, connection: sa.Connection, log: Log) -> Iterator[CheckpointTuple]:
        """A turn needs only the newest, so the others are read when they are reached."""
        config: Any = {"configurable": {"thread_id": log.thread_id, "checkpoint_ns": log.namespace}}
        if not self._exist:
            return
        with self._saver(connection) as saver:
            newest = saver.get_tuple(config)
        if newest:
            yield newest
            with self._saver(connection) as saver:
                others = list(saver.list(config, before=newest.config))
            yield from others

    def logs(self, connection: sa.Connection, thread_id: str | None) -> set[Log]:
        if not self._exist:
            return set()
        query = _LOGS if thread_id is None else f"{_LOGS} WHERE thread_id = :thread"
        if self._file is None:
            return set(map(Log._make, connection.execute(sa.text(query), {"thread": thread_id})))
        with self._saver(connection) as saver, saver.cursor(transaction=False) as cursor:
            return set(map(Log._make, cursor.execute(query, {"thread": thread_id})))

    def delete(self, connection: sa.Connection, thread_id: str) -> None:
        if self._exist:
            with self._saver(connection) as saver:
                saver.delete_thread(thread_id)

    @contextmanager
    def _saver(self, connection: sa.Connection) -> Iterator[Any]:
        if self._file is None:
            from langgraph.checkpoint.postgres import PostgresSaver

            driver: Any = connection.connection.driver_connection
            yield PostgresSaver(driver, serde=Decompressing())
        else:
            from langgraph.checkpoint.sqlite import SqliteSaver

            with closing(sqlite3.connect(self._file)) as own:
                tune_sqlite(own)
                yield SqliteSaver(own, serde=Decompressing())
