"""Connecting to PostgreSQL. It is apart because psycopg is slow to import."""

import re
from typing import Any
from urllib.parse import quote, unquote_to_bytes

import psycopg
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict

from .escaping import unescape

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
    for kind in ("text", "varchar"):
        connection.adapters.register_loader(kind, _TextLoader)
