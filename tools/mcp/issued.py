"""The records that the server has returned to each caller: the only ones that their ids can name."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ..definition.records import Record, as_stored
from ..storage.audit import Audit
from ..storage.database import insert
from .protocol import copy_of

MIGRATIONS = Path(__file__).with_name("migrations")
KEPT_SECONDS = 30 * 24 * 3600

issued = sa.Table(
    "mcp_records",
    sa.MetaData(),
    *(sa.Column(name, sa.Text, primary_key=True) for name in ("owner", "kind", "id", "copy")),
    sa.Column("data", sa.JSON, nullable=False),
    sa.Column("at", sa.Double, nullable=False, index=True),
)


def owner(audit: Audit, assistant: str, user_id: str) -> str:
    return audit.sign("mcp", assistant, user_id)


def forget(connection: sa.Connection, rows: sa.ColumnElement[bool]) -> int:
    """Erasure calls this on any database, whether or not a server has used it."""
    served = sa.inspect(connection).has_table(issued.name)
    return connection.execute(issued.delete().where(rows)).rowcount if served else 0


def remember(connection: sa.Connection, owner: str, records: Iterable[Record]) -> None:
    now = time.time()
    # In one order, so that concurrent calls cannot deadlock on PostgreSQL.
    distinct = sorted({(r.kind, r.id, copy_of(r)): r for r in records}.items(), key=lambda item: item[0])
    rows = [
        {"owner": owner, "kind": kind, "id": id, "copy": copy, "at": now} | {"data": as_stored(record)}
        for (kind, id, copy), record in distinct
    ]
    if rows:
        upsert = insert(connection, issued).on_conflict_do_update(
            index_elements=list(issued.primary_key), set_={"at": now}
        )
        connection.execute(upsert, rows)
        connection.execute(issued.delete().where(issued.c.at < now - KEPT_SECONDS))


def recall(connection: sa.Connection, owner: str, kind: str, id: str, copies: Sequence[str]) -> Any:
    """The record as JSON, or None. Two searches may return it differently: `copies` says which is meant."""
    query = (
        sa.select(issued.c.data)
        .where(issued.c.owner == owner, issued.c.kind == kind, issued.c.id == id)
        .order_by(issued.c.copy.in_(copies).desc(), issued.c.at.desc())
    )
    return connection.scalar(query.limit(1))
