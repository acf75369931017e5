"""What lies under the tables: deleted bytes in SQLite's files."""

import sqlite3
from contextlib import closing
from pathlib import Path

import stamina

from ...tools.storage.database import Database
from ...tools.storage.earlier_checkpoints import SQLITE_FILE

QUICK_BYTES = 64 * 2**20
"""A file of this size is rewritten in about a second, during which no turn can write."""

WAIT_SECONDS = 1
"""Short, because waiting for a slow reader keeps every writer out."""


def wipe(db: Database, largest: float = float("inf")) -> bool:
    """Clear deleted bytes out of SQLite's files and logs. False if a file was too busy or too large.

    `secure_delete` zeroes a deleted row, but not the copies left behind when the row moved between pages,
    nor those in the log.
    """
    if db.is_postgres:
        return True
    wiped = True
    for file in filter(Path.exists, (Path(str(db.engine.url.database)), db.home / SQLITE_FILE)):
        rewrite = file.stat().st_size <= largest
        try:
            _wipe(file, rewrite)
        except sqlite3.OperationalError:
            wiped = False
        wiped &= rewrite
    return wiped


def _wipe(file: Path, rewrite: bool) -> None:
    with closing(sqlite3.connect(file, timeout=WAIT_SECONDS, isolation_level=None)) as connection:
        for attempt in stamina.retry_context(on=sqlite3.OperationalError, attempts=4, timeout=None):
            with attempt:
                if rewrite:
                    connection.execute("VACUUM")
                    rewrite = False
                if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    raise sqlite3.OperationalError("the log is still being read")
