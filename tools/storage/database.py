"""One SQL database, SQLite or PostgreSQL, and the migrations that keep it current."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock
from sqlalchemy import event, exc
from sqlalchemy.dialects import postgresql, sqlite

from ..errors import SetupError, StorageUnavailable
from .escaping import dump_json, escape, load_json, unescape

MIGRATION_LOCK = 0x68616E64
# Alembic's `op` is global to the process, so two threads would migrate each other's database.
_upgrading = threading.Lock()
CONNECTIONS = 20
# SQLite's names, and PostgreSQL's codes for a connection, resources, a shutdown and a read-only server.
_OUTAGES = ("FULL", "IOERR", "READONLY", "CORRUPT", "BUSY", "08", "53", "57", "25006")
_DEPENDED_ON = "2BP01"
# Rows of a kilobyte or two leave a quarter of a smaller page empty. Only a new file takes the size.
_PRAGMAS = ("page_size=8192", "busy_timeout=30000", "foreign_keys=ON", "synchronous=FULL", "secure_delete=ON")
_INSERTS = {"postgresql": postgresql.insert, "sqlite": sqlite.insert}


class Instant(sa.TypeDecorator[datetime]):
    """A timezone-aware datetime on both databases. SQLite alone would drop the offset."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and in_utc(value)


def in_utc(moment: datetime) -> datetime:
    """A moment that has no zone is taken to be in UTC."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


class Database:
    """A synchronous engine that any thread or event loop may share."""

    def __init__(self, home: Path, url: str | None = None) -> None:
        self.home = home
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        create = partial(
            sa.create_engine, hide_parameters=True, execution_options={"handrail_database": self}
        )
        self.is_postgres = url is not None
        self._writer, self._opening = threading.Lock(), threading.RLock()
        self._first: list[Callable[[], None]] = [] if url else [self._use_log]
        self._is_opening = False
        if url is None:
            file = private_file(home / "handrail.sqlite")
            address = sa.URL.create("sqlite", database=str(file))
            self.engine = create(
                address, max_overflow=-1, json_serializer=dump_json, json_deserializer=load_json
            )
            event.listen(self.engine, "connect", lambda connection, _: tune_sqlite(connection))
        else:
            from . import postgres

            self.libpq = postgres.parameters(url)
            self.engine = create(
                "postgresql+psycopg://",
                connect_args=self.libpq,
                pool_size=CONNECTIONS,
                max_overflow=0,
                pool_use_lifo=True,  # the last one used needs no ping, and has its statements prepared
                # To psycopg, JSON is not text.
                json_serializer=lambda value: escape(dump_json(value)),
                json_deserializer=lambda stored: load_json(unescape(stored)),
            )
            event.listen(self.engine, "connect", lambda connection, _: postgres.tune(connection))
            event.listen(self.engine, "checkin", postgres.note_rest)
            event.listen(self.engine, "checkout", postgres.ping_if_rested)
        # These are the dialect's events. Any of the connection's would slow every step of a statement.
        event.listen(self.engine, "do_execute", _execute_escaped)
        event.listen(self.engine, "do_executemany", _execute_many_escaped)

    @staticmethod
    def of(connection: sa.Connection) -> "Database":
        """The database behind a tool's `db`, for a tool that keeps files or a cache beside its tables."""
        return connection.get_execution_options()["handrail_database"]

    def before_use(self, step: Callable[[], None]) -> None:
        """Have `step` run before the next connection is given out, and again until it has succeeded."""
        self._first.append(step)

    def open(self) -> None:
        """Take those steps now. Raises StorageUnavailable, and the next use then tries again."""
        if not self._first:
            return
        with self._opening:
            if self._is_opening:  # it is a step that asks
                return
            self._is_opening = True
            try:
                while self._first:
                    self._first[0]()
                    del self._first[0]
            except (OSError, exc.DatabaseError) as error:
                raise StorageUnavailable(cannot_open(error, postgres=self.is_postgres)) from error
            finally:
                self._is_opening = False

    def _use_log(self) -> None:
        with FileLock(self.home / "setup.lock", mode=0o600), self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    def read(self) -> sa.Connection:
        """A connection for queries, to use in a `with` block."""
        self.open()
        return self.engine.connect()

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction. It commits when the block ends and rolls back when the block raises."""
        self.open()
        if self.is_postgres:
            with self.engine.begin() as connection:
                yield connection
            return
        # SQLite has one writer. Queueing here avoids its sleep-and-retry loop, and taking the write
        # lock up front keeps what the transaction reads true until it commits.
        with self._writer, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def migrate(self, name: str, folder: Path) -> None:
        """Apply the Alembic revisions in `folder`. Each `name` has a history of its own.

        Revision files are named after their revision: `0001_tables.py` holds `revision = "0001"`.
        """
        table = f"alembic_{name}"
        known = sorted(file.name.partition("_")[0] for file in folder.glob("[0-9]*.py"))
        with self.write() as connection:
            one_at_a_time(connection)
            current = None
            if sa.inspect(connection).has_table(table):
                current = connection.scalar(sa.select(sa.column("version_num")).select_from(sa.table(table)))
            if current is not None and current not in known:
                raise SetupError(
                    f"The {name} tables were written by a newer version (format {current}; this version "
                    f"reads up to {known[-1]}). Upgrade Handrail. Nothing was changed."
                )
            if current != known[-1]:
                try:
                    _upgrade(connection, table, folder, current)
                except exc.DatabaseError as error:
                    if isinstance(error, exc.OperationalError) or is_outage(error):
                        raise
                    # Waiting would not help, and every new attempt would lock the tables again.
                    raise SetupError(
                        f"The {name} tables could not be upgraded, and nothing was changed: {_why(error)}"
                    ) from error

    def close(self) -> None:
        self.engine.dispose()


def is_outage(error: exc.DBAPIError) -> bool:
    """Whether the database is at fault, and not the statement."""
    code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None) or ""
    return error.connection_invalidated or code.removeprefix("SQLITE_").startswith(_OUTAGES)


def _why(error: exc.DBAPIError) -> str:
    """With the objects that are in the way. Any other detail may quote a row."""
    lines = str(error.orig).splitlines()
    return " ".join(lines[:2] if getattr(error.orig, "sqlstate", None) == _DEPENDED_ON else lines[:1])


def cannot_open(error: Exception, *, postgres: bool) -> str:
    setting = "HANDRAIL_DATABASE_URL" if postgres and not isinstance(error, OSError) else "HANDRAIL_HOME"
    cause = str(getattr(error, "orig", error)).partition("\n")[0]
    return f"The database could not be opened: {cause}. Check {setting}."


def insert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that offers `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return _INSERTS[connection.dialect.name](table)


def insert_new(connection: sa.Connection, table: sa.Table, row: Mapping[str, Any]) -> bool:
    """Add a row, unless one with the same key exists. False means that one did."""
    return connection.execute(_unless_present(connection.dialect.name, table), row).rowcount == 1


@cache
def _unless_present(dialect: str, table: sa.Table) -> sa.Executable:
    """Building a statement takes longer than running it."""
    return (
        _INSERTS[dialect](table).on_conflict_do_nothing().inline().execution_options(preserve_rowcount=True)
    )


def one_at_a_time(connection: sa.Connection, lock: int = MIGRATION_LOCK) -> None:
    """Make this transaction wait for any other that asks for this lock. SQLite has one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(lock)))


def private_file(path: Path) -> Path:
    """Create `path`, or leave it, readable by its owner only. SQLite gives its side files the same mode."""
    # Closing any descriptor of a file drops this process's locks on it, so never open an existing one.
    if not path.exists():
        path.touch(mode=0o600)
    elif path.is_file() and (mode := path.stat().st_mode) & 0o077:
        with suppress(OSError):  # it may be someone else's, or on a read-only mount
            path.chmod(mode & 0o700)
    return path


def tune_sqlite(connection: sqlite3.Connection) -> None:
    connection.text_factory = unescape
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _execute_escaped(cursor: Any, statement: str, parameters: Any, _: object) -> bool:
    cursor.execute(statement, escape(parameters))
    return True


def _execute_many_escaped(cursor: Any, statement: str, parameters: Any, _: object) -> bool:
    cursor.executemany(statement, escape(parameters))
    return True


def _upgrade(connection: sa.Connection, table: str, folder: Path, current: str | None) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic.operations import Operations
    from alembic.runtime.migration import MigrationContext
    from alembic.script import ScriptDirectory

    scripts = ScriptDirectory(folder, version_locations=[folder])
    context = MigrationContext.configure(connection, opts={"version_table": table})
    with _upgrading, Operations.context(context):
        for script in reversed([*scripts.iterate_revisions("head", current, implicit_base=True)]):
            script.module.upgrade()
    context.stamp(scripts, "head")
