"""Import and export of the catalogue as five CSV files."""

from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path

import sqlalchemy as sa

from ... import Database
from ...sheets import read_sheet, write_sheet
from . import tables
from .embeddings import Progress, embed, forget_others
from .review_index import current_index
from .reviews import knowledge_base_id
from .rows import SHEETS, BookingRow, ReviewRow, Row
from .store import all_rows, prepare, replace

REFERENCES = {"clinic_id": "clinics", "procedure_id": "procedures"}
REQUESTS = "booking_requests"

_Sheets = Mapping[str, Sequence[tuple[int, Row]]]


def load(
    db: Database, path: Path, *, encoding: str = "utf-8-sig", progress: Progress | None = None
) -> dict[str, int]:
    """Replace each sheet for which `path`, a folder or one file, has a CSV. All of them load, or none.

    `progress` is told how many reviews are indexed, and of how many.
    """
    files = _files(path)
    sheets = {name: read_sheet(file, SHEETS[name][1], encoding) for name, file in files.items()}
    for name, rows in sheets.items():
        _check_ids(files[name], name, rows)
    prepare(db)
    with db.read() as connection:
        _check_references(connection, files, sheets)
    # The slow part comes before the transaction, so that chats go on meanwhile with the old catalogue.
    if not knowledge_base_id():
        texts = [row.text for _, row in sheets.get("reviews", ()) if isinstance(row, ReviewRow)]
        deque(embed(db, texts, progress), maxlen=0)
    with db.write() as connection:
        replace(connection, {name: [row for _, row in rows] for name, rows in sheets.items()})
        # Again under the lock, in case another import finished meanwhile.
        _check_references(connection, files, sheets)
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
        sheets = {name: all_rows(connection, table, model) for name, (table, model) in SHEETS.items()}
        stored = connection.execute(tables.bookings.select().order_by(tables.bookings.c.created)).mappings()
        requests: list[Row] = [BookingRow.model_validate(dict(row)) for row in stored]
    # An earlier export's list must not go on showing requests that have been withdrawn.
    if requests or (folder / f"{REQUESTS}.csv").exists():
        sheets[REQUESTS] = requests
    for name, rows in sheets.items():
        write_sheet(folder / f"{name}.csv", BookingRow if name == REQUESTS else SHEETS[name][1], rows)
    return {name: len(rows) for name, rows in sheets.items()}


def _files(path: Path) -> dict[str, Path]:
    expected = ", ".join(f"{name}.csv" for name in SHEETS)
    if not path.exists():
        raise ValueError(
            f"{path} does not exist. Give a folder that holds {expected}, or one of those files."
        )
    found: dict[str, Path] = {}
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        if file.suffix.lower() != ".csv" or file.name.startswith((".", "~$", REQUESTS)):
            continue
        # Skipping a misnamed sheet would load the rest and look like success.
        if (name := file.stem.lower()) not in SHEETS or name in found:
            raise ValueError(f"{file} is not one of {expected}. Rename it, or move it out of the folder.")
        found[name] = file
    if not found:
        raise ValueError(f"{path} holds none of {expected}.")
    return {name: found[name] for name in SHEETS if name in found}


def _check_ids(file: Path, name: str, rows: Sequence[tuple[int, Row]]) -> None:
    if not rows and name in REFERENCES.values():
        raise ValueError(f"{file} has no rows, and a catalogue needs {name}. Add at least one.")
    lines: dict[str, int] = {}
    for line, row in rows:
        if (first := lines.setdefault(row.id, line)) != line:
            raise ValueError(
                f"{file}, line {line}: id {row.id} is already on line {first}. Change one of them."
            )


def _check_references(connection: sa.Connection, files: Mapping[str, Path], sheets: _Sheets) -> None:
    for column, target in REFERENCES.items():
        if target in sheets:
            ids = {row.id for _, row in sheets[target]}
        else:
            ids = set(connection.scalars(sa.select(SHEETS[target][0].c.id)))
        for name, (table, _) in SHEETS.items():
            if column not in table.c:
                continue
            for line, row in sheets.get(name, ()):
                if (value := getattr(row, column)) is not None and value not in ids:
                    raise ValueError(
                        f"{files[name]}, line {line}, column {column}: {value} is not in {target}.csv. "
                        "Correct it, or add it there."
                    )
            if name not in sheets and (
                lost := set(connection.scalars(sa.select(table.c[column]).distinct())) - ids - {None}
            ):
                raise ValueError(
                    f"{files[target]} has no row for {min(lost)}, to which the stored {name} refer. "
                    f"Put it back, or import {name}.csv from the same folder."
                )
