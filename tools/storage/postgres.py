"""Connecting to PostgreSQL. It is apart because psycopg is slow to import."""

import logging
import re
import time
from typing import Any
from urllib.parse import quote, unquote_to_bytes

import psycopg
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import ExecStatus
from sqlalchemy import exc
from sqlalchemy.pool import ConnectionPoolEntry

from ..errors import SetupError
from .escaping import unescape

TRUSTED_SECONDS = 0.1
"""No server restarts this quickly, so a connection that has just worked needs no ping."""

# Digits before a slash, comma or question mark are a port, and that URL's @ is in its query.
_PASSWORD = re.compile(r"^(\w+://[^:/@\[]*:)(?!\d+[/,?])([^@]*)(?=@)")


def parameters(url: str) -> dict[str, Any]:
    """The URL as libpq reads it. It may also name a driver, and hold a password that is not encoded."""
    url = re.sub(r"^postgresql\+\w+", "postgresql", url)
    url = _PASSWORD.sub(lambda found: found[1] + quote(unquote_to_bytes(found[2]), safe=""), url)
    try:
        return conninfo_to_dict(url) | {"client_encoding": "utf8"}
    except psycopg.ProgrammingError as error:
        # libpq quotes the part that it cannot read, which may be the password.
        raise ValueError(re.sub(r':? ?".*"', "", str(error)).strip()) from None


class _TextLoader(Loader):
    def load(self, data: Any) -> str:
        return unescape(data)


def tune(connection: psycopg.Connection) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) not in ("UTF8", "SQL_ASCII"):
        _object_to(encoding, connection)
    for kind in ("text", "varchar"):
        connection.adapters.register_loader(kind, _TextLoader)
    if not (connection.info.parameter_status("DateStyle") or "").startswith("ISO"):  # psycopg reads no other
        connection.execute("SET DateStyle TO ISO")
        connection.commit()


def _object_to(encoding: str | None, connection: psycopg.Connection) -> None:
    """A database that already holds conversations must still open."""
    problem = f"The database's encoding is {encoding}, which cannot hold all that customers write. Use UTF8."
    is_new = connection.execute("SELECT to_regclass('audit_head') IS NULL").fetchone() == (True,)
    connection.commit()
    if is_new:
        raise SetupError(problem)
    logging.getLogger("handrail").error(problem)


def note_rest(_: object, pooled: ConnectionPoolEntry) -> None:
    pooled.info["resting_since"] = time.monotonic()


def ping_if_rested(connection: psycopg.Connection, pooled: ConnectionPoolEntry, _: object) -> None:
    """A busy worker takes a connection ten times a turn, and a ping costs as much as a query."""
    if (since := pooled.info.get("resting_since")) is None or time.monotonic() - since < TRUSTED_SECONDS:
        return
    try:
        is_true(connection, "true")
    except exc.OperationalError as error:  # after a restart they are all dead
        raise exc.InvalidatePoolError from error


def is_true(connection: Any, condition: str) -> bool:
    """Ask libpq itself, with no cursor and no transaction, which is several times cheaper.

    `condition` is SQL, so it must hold nothing from outside.
    """
    query = f"SELECT {condition}"
    try:
        result = connection.pgconn.exec_(query.encode())
        if result.status != ExecStatus.TUPLES_OK:
            raise psycopg.OperationalError(result.get_error_message())
    except psycopg.OperationalError as error:
        raise exc.OperationalError(query, None, error, connection_invalidated=True) from error
    return result.get_value(0, 0) == b"t"
