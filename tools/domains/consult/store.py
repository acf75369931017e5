"""Creating, replacing and reading the catalogue as a whole."""

import uuid
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa

from ... import Database, insert
from ...sheets import Placed, read_sheets
from . import tables
from .sheet_rows import SHEETS, ClinicRow, DoctorRow, ProcedureRow

MIGRATIONS = Path(__file__).parent / "migrations"


class Catalogue(NamedTuple):
    """The parts that are small enough to keep in memory."""

    edition: str
    procedures: Sequence[ProcedureRow]
    clinics: Sequence[ClinicRow]
    doctors: Sequence[DoctorRow]


def prepare(db: Database) -> None:
    db.migrate("consult", MIGRATIONS)
    seed(db)


def seed(db: Database, _now: datetime | None = None) -> None:
    """Give a new installation the fictional catalogue."""
    with db.write() as connection:
        first = insert(connection, tables.edition).values(id=1, edition="").on_conflict_do_nothing()
        if connection.scalar(first.returning(tables.edition.c.id)):
            replace_sheets(connection, fictional())


@cache
def fictional() -> dict[str, Placed]:
    return read_sheets(Path(__file__).parent / "data", SHEETS)


def replace_sheets(connection: sa.Connection, sheets: Mapping[str, Placed]) -> None:
    """Replace the given sheets, and leave the others as they are."""
    # First, because its row lock makes imports take turns.
    connection.execute(tables.edition.update().values(edition=uuid.uuid4().hex))
    for name, rows in sheets.items():
        table = tables.BY_SHEET[name]
        connection.execute(table.delete())
        if values := [row.model_dump(mode="json") | {"position": n} for n, (_, row) in enumerate(rows)]:
            connection.execute(table.insert(), values)


def edition(connection: sa.Connection) -> str:
    return connection.execute(sa.select(tables.edition.c.edition)).scalar_one()


def all_rows(connection: sa.Connection, sheet: str) -> list[Any]:
    rows = connection.execute(tables.BY_SHEET[sheet].select().order_by("position")).mappings()
    return [SHEETS[sheet].model_validate(dict(row)) for row in rows]


_latest: Catalogue | None = None


def catalogue(connection: sa.Connection) -> Catalogue:
    """The current catalogue. It is read again only after an import, by this process or any other."""
    global _latest
    found, current = _latest, edition(connection)
    if found is None or found.edition != current:
        sheets = (all_rows(connection, sheet) for sheet in ("procedures", "clinics", "doctors"))
        found = _latest = Catalogue(current, *sheets)
    return found
