"""The shop's documents in Handrail's database, and their import and export as τ²-bench's db.json."""

import json
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from handrail.tools import Database

from .records import Document, as_order, as_profile, as_variants

READERS = {"products": as_variants, "users": as_profile, "orders": as_order}

documents = sa.Table(
    "retail_documents",
    sa.MetaData(),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("body", sa.JSON, nullable=False),
)


def get(db: sa.Connection, kind: str, key: str, *, lock: bool = False) -> Document | None:
    query = sa.select(documents.c.body).filter_by(kind=kind, id=key)
    return db.scalar(query.with_for_update() if lock else query)


def every(db: sa.Connection, kind: str) -> dict[str, Document]:
    query = sa.select(documents.c.id, documents.c.body).filter_by(kind=kind).order_by(documents.c.id)
    return {row.id: row.body for row in db.execute(query)}


def put(db: sa.Connection, kind: str, key: str, body: Document) -> None:
    db.execute(sa.update(documents).filter_by(kind=kind, id=key).values(body=body))


def load(database: Database, path: Path, *, encoding: str = "utf-8-sig", **_: Any) -> dict[str, int]:
    """Replace the shop with a db.json, or with the one in a folder."""
    file = path / "db.json" if path.is_dir() else path
    shop, rows = json.loads(file.read_text(encoding)), []
    for kind, read in READERS.items():
        place = kind
        try:
            for key, body in shop[kind].items():
                place = f"{kind}/{key}"
                read(body)
                rows.append({"kind": kind, "id": key, "body": body})
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            problem = f"{type(error).__name__}: {error}"
            raise ValueError(f"{file}: {place} is not as in τ²-bench's db.json ({problem}).") from error
    if not rows:
        raise ValueError(f"{file} holds no products, users or orders.")
    with database.write() as db:
        db.execute(sa.delete(documents))
        db.execute(sa.insert(documents), rows)
    return {kind: len(shop[kind]) for kind in READERS}


def export(database: Database, folder: Path) -> dict[str, int]:
    with database.read() as db:
        shop = {kind: every(db, kind) for kind in READERS}
    (folder / "db.json").write_text(json.dumps(shop, indent=1), "utf-8")
    return {kind: len(found) for kind, found in shop.items()}
