"""Import and export of the catalogue as five CSV files."""

from collections import deque
from collections.abc import Mapping
from pathlib import Path

import sqlalchemy as sa

from ... import Database
from ...sheets import Placed, Progress, check_loss, read_sheets, write_sheet
from . import tables
from .embeddings import embed, forget_others
from .review_index import current_index
from .reviews import knowledge_base_id
from .sheet_rows import SHEETS, BookingRow
from .store import all_rows, fictional, prepare, replace_sheets

REFERENCES = {"clinic_id": "clinics", "procedure_id": "procedures"}
REQUESTS = "booking_requests"


def load(
    db: Database,
    path: Path,
    *,
    encoding: str = "utf-8-sig",
    progress: Progress | None = None,
    replace: bool = False,
) -> dict[str, int]:
    """Replace each sheet for which `path`, a folder or one file, has a CSV. All of them load, or none.

    `progress` is told how many reviews are indexed, and of how many.
    """
    dispensable = SHEETS.keys() - REFERENCES.values()
    sheets = read_sheets(path, SHEETS, encoding, dispensable=dispensable, reports=[REQUESTS])
    prepare(db)
    with db.read() as connection:
        _check_references(connection, sheets)
        for name, rows in () if replace else sheets.items():
            check_loss(name, rows, all_rows(connection, name), fictional()[name])
    # The slow part comes before the transaction, so that chats go on meanwhile with the old catalogue.
    if not knowledge_base_id():
        texts = [row.text for _, row in sheets.get("reviews", ())]
        deque(embed(db, texts, progress), maxlen=0)
    with db.write() as connection:
        replace_sheets(connection, sheets)
        # Again under the lock, in case another import finished meanwhile.
        _check_references(connection, sheets)
        if "reviews" in sheets:
            forget_others(connection, connection.scalars(sa.select(tables.reviews.c.text)).all())
    if not knowledge_base_id():
        current_index(db, None if "reviews" in sheets else progress)
    return {name: len(rows) for name, rows in sheets.items()}


def export(db: Database, folder: Path) -> dict[str, int]:
    """Write the five sheets to `folder`, and the booking requests if there are any. Count their rows."""
    prepare(db)
    with db.write() as connection:
        # Holding the edition keeps an import from landing between two sheets.
        connection.execute(tables.edition.select().with_for_update(read=True))
        sheets = {name: all_rows(connection, name) for name in SHEETS}
        stored = connection.execute(tables.bookings.select().order_by(tables.bookings.c.created)).mappings()
        requests = [BookingRow.model_validate(dict(row)) for row in stored]
    for name, rows in sheets.items():
        write_sheet(folder / f"{name}.csv", SHEETS[name], rows)
    # An earlier export's list must not go on showing requests that have been withdrawn.
    if requests or (folder / f"{REQUESTS}.csv").exists():
        write_sheet(folder / f"{REQUESTS}.csv", BookingRow, requests, report=True)
        sheets[REQUESTS] = [*requests]
    return {name: len(rows) for name, rows in sheets.items()}


def _check_references(connection: sa.Connection, sheets: Mapping[str, Placed]) -> None:
    for column, target in REFERENCES.items():
        if target in sheets:
            ids = {row.id for _, row in sheets[target]}
        else:
            ids = set(connection.scalars(sa.select(tables.BY_SHEET[target].c.id)))
        for name, table in tables.BY_SHEET.items():
            if column not in table.c:
                continue
            for where, row in sheets.get(name, ()):
                if (value := getattr(row, column)) is not None and value not in ids:
                    raise ValueError(
                        f"{where}, column {column}: {value} is not in {target}.csv. Correct it, or add it."
                    )
            if name not in sheets and (
                lost := set(connection.scalars(sa.select(table.c[column]).distinct())) - ids - {None}
            ):
                raise ValueError(
                    f"{target}.csv has no row for {min(lost)}, to which the stored {name} refer. "
                    f"Put it back, or import {name}.csv from the same folder."
                )
