"""Import FHIR R4 files. All of them are read and checked before anything is stored."""

import logging
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from .... import Database, insert
from ....sheets import Progress
from .. import diary, tables
from . import bases, files
from .convert import Row, convert
from .encounters import IN_HOSPITAL, encounter_rows, settle_orders
from .index import Index
from .set_aside import Placeholder

BATCH = 200
"""Rows in one transaction, which is the longest that a conversation waits for an import."""

log = logging.getLogger("handrail")


def load(
    db: Database, path: Path, *, encoding: str = "utf-8-sig", progress: Progress | None = None
) -> dict[str, int]:
    """Add and update records, count them, and log each that needs a person. A bad file raises ValueError."""
    index = Index()
    for found in bases.in_files(list(files.read(path, encoding, progress))):
        index.add(found)
    encounters = encounter_rows(index)
    if not index and not encounters:
        raise ValueError(f"{path} holds no Patient, MedicationRequest, Practitioner, Slot or Appointment.")
    tables.migrate(db)
    with db.read() as connection:
        staff, people = (_stored(connection, table) for table in (tables.practitioners, tables.patients))
        slots = set(connection.scalars(sa.select(tables.slots.c.id)))
    for kind, stored in (("Practitioner", staff), ("Patient", people)):
        for row in stored.values():
            index.know(kind, row["id"], row["record_numbers"])
    for slot_id in slots:
        index.know("Slot", slot_id, [])
    rows = convert(index, staff)
    if index.unusable and not (index.has_usable or _touches_stored(db, rows) or _only_encounters(index)):
        raise ValueError(next(iter(index.unusable.values())).problem)
    _take_over(db, [row["id"] for row in rows[tables.patients] if not row["sample"]], people)
    ordered = [(tables.encounters, encounters), *_in_order(rows, slots)]
    conflicts = [note for table, incoming in ordered for note in _merge(db, table, incoming)]
    with db.write() as connection:
        settle_orders(connection)
    with db.read() as connection:
        clashes = diary.clashes(connection)
    notes = {
        "records set aside": [f"Set aside: {record.problem}" for record in index.unusable.values()],
        "conflicts": conflicts,
        "clashing appointments": [f"Appointment/{id}, booked in a chat, overlaps another." for id in clashes],
    }
    counts = Counter[str]()
    for table, incoming in rows.items():
        counts[table.name.removeprefix("care_")] = sum(not isinstance(row, Placeholder) for row in incoming)
    counts["practitioners"] = sum(not row["sample"] for row in rows[tables.practitioners])
    counts["encounters"] = 0 if index.has_usable else len(encounters)
    for name, noted in notes.items():
        counts[name] = len(noted)
        for note in noted:
            log.warning("%s", note)
    return dict(+counts)


def _stored(connection: sa.Connection, table: sa.Table, rows: list[Row] | None = None) -> dict[str, Row]:
    query = sa.select(table)
    if rows is not None:  # On PostgreSQL a patient could otherwise change one before it is written.
        query = query.where(table.c.id.in_([row["id"] for row in rows])).with_for_update(key_share=True)
    return {row["id"]: dict(row) for row in connection.execute(query).mappings()}


def _batches(rows: list[Row]) -> Iterator[list[Row]]:
    return (rows[at : at + BATCH] for at in range(0, len(rows), BATCH))


def _touches_stored(db: Database, rows: dict[sa.Table, list[Row]]) -> bool:
    with db.read() as connection:
        marked: dict[sa.Table, list[Row]] = {
            table: [row for row in rows[table] if isinstance(row, Placeholder)] for table in rows
        }
        return any(_stored(connection, table, some) for table in marked for some in _batches(marked[table]))


def _only_encounters(index: Index) -> bool:
    return all(kind == "Encounter" for kind, _ in index.unusable)


def _take_over(db: Database, real: list[str], people: dict[str, Row]) -> None:
    """A real patient who has a fictional patient's id must not inherit that chart."""
    if taken := [id for id in real if people.get(id, {}).get("sample")]:
        with db.write() as connection:
            for table in (tables.prescriptions, tables.appointments):
                connection.execute(table.delete().where(table.c.patient_id.in_(taken), table.c.sample))


def _in_order(rows: dict[sa.Table, list[Row]], known_slots: set[str]) -> list[tuple[sa.Table, list[Row]]]:
    """Parents first. A slot is not on offer until the appointment that holds it is stored."""
    held = {row.get("slot_id") for row in rows[tables.appointments]} - known_slots
    early = [row | {"offered": False} for row in rows[tables.slots] if row["id"] in held]
    return [*(rows | {tables.slots: early}).items(), (tables.slots, rows[tables.slots])]


def _merge(db: Database, table: sa.Table, incoming: list[Row]) -> Iterator[str]:
    """Store the rows, and describe each that is at odds with what a patient did in a chat."""
    for batch in _batches(incoming):
        with db.write() as connection:
            started, stored = time.monotonic(), _stored(connection, table, batch)
            merged = [_merged(table, stored.get(row["id"]), row) for row in batch]
            if changes := [row for row, _ in merged if row]:
                statement = insert(connection, table)
                update = statement.on_conflict_do_update(index_elements=["id"], set_=dict(statement.excluded))
                connection.execute(update, changes)
        yield from (conflict for _, conflict in merged if conflict)
        # SQLite's other writers poll for the lock, so it has to stand free for a while.
        time.sleep(0 if db.is_postgres else time.monotonic() - started)


def _merged(table: sa.Table, old: Row | None, row: Row) -> tuple[Row | None, str]:
    """The row to store, if any, and the conflict, if any."""
    if old is None:
        # A part of a row, such as an appointment with no time, matters only as news about a stored one.
        return (row if row.keys() == set(table.c.keys()) else None), ""
    if _outranks(old, row):
        return None, ""
    new = old | (row.change if isinstance(row, Placeholder) else row)
    if old.get("categories") == [IN_HOSPITAL] and not new["categories"]:
        new["categories"] = old["categories"]  # Only its encounter can clear it, once that is stored.
    if not old.get("changed_here"):
        return (new if new != old else None), ""
    ours, theirs = (f"{one['status']} for {one['starts'].isoformat()}" for one in (old, new))
    stood, stands = (one["status"] in tables.UPCOMING for one in (old, new))
    if stood == stands and (not stood or all(old[k] == new[k] for k in ("starts", "practitioner_id"))):
        return None, ""
    conflict = f"Conflict: Appointment/{old['id']} is {theirs} in the files, but {ours} since a chat."
    # The patient must not travel to a visit that the clinic has called off.
    if not stands:
        return new | {"changed_here": False}, f"{conflict} The files stand: tell the patient."
    return None, f"{conflict} The chat's change stands: enter it in your own system."


def _outranks(old: Row, new: Row) -> bool:
    """An older export must not revive a stopped prescription, nor a fictional record replace a real one."""
    stale = old["updated"] and new.get("updated") and new["updated"] < old["updated"]
    return bool(stale or (new.get("sample") and not old["sample"]))
