"""Import FHIR R4 files: all of them or, if one is bad, nothing."""

from pathlib import Path

import sqlalchemy as sa

from .... import Database, insert
from ....sheets import Progress
from .. import diary, tables
from . import files
from .convert import Row, convert
from .index import Index


def load(
    db: Database, path: Path, *, encoding: str = "utf-8-sig", progress: Progress | None = None
) -> dict[str, int]:
    """Add and update records, and count those that the files hold. A bad file raises ValueError."""
    index = Index()
    for found in files.read(path, encoding, progress):
        index.add(found)
    if not index:
        raise ValueError(f"{path} holds no Patient, MedicationRequest, Practitioner, Slot or Appointment.")
    tables.migrate(db)
    with db.write() as connection:
        staff = _stored(connection, tables.practitioners)
        people = _stored(connection, tables.patients)
        for kind, stored in (("Practitioner", staff), ("Patient", people)):
            for row in stored.values():
                index.know(kind, row["id"], row["record_numbers"])
        for slot_id in connection.scalars(sa.select(tables.slots.c.id)):
            index.know("Slot", slot_id, [])
        rows = convert(index, staff)
        # A real patient who has a fictional patient's id must not inherit that chart.
        real = (row["id"] for row in rows[tables.patients] if not row["sample"])
        taken = [id for id in real if people.get(id, {}).get("sample")]
        for table in (tables.prescriptions, tables.appointments):
            connection.execute(table.delete().where(table.c.patient_id.in_(taken), table.c.sample))
        for table, incoming in rows.items():
            _merge(connection, table, incoming)
        counts = {table.name.removeprefix("care_"): len(incoming) for table, incoming in rows.items()}
        counts["practitioners"] = sum(not row["sample"] for row in rows[tables.practitioners])
        counts["clashing appointments"] = diary.clashes(connection)
    return {name: count for name, count in counts.items() if count}


def _stored(connection: sa.Connection, table: sa.Table) -> dict[str, Row]:
    return {row["id"]: dict(row) for row in connection.execute(sa.select(table)).mappings()}


def _merge(connection: sa.Connection, table: sa.Table, incoming: list[Row]) -> None:
    stored = _stored(connection, table) if incoming else {}
    changes = []
    for row in incoming:
        old = stored.get(row["id"])
        if old is None:
            # An appointment with no time yet matters only as news about one that had a time.
            changes += [row] if row.keys() == set(table.c.keys()) else []
        elif old | row != old and not _outranks(old, row):
            changes.append(old | row)
    if changes:
        statement = insert(connection, table)
        # Checked again here, because on PostgreSQL a patient may change the row while the import runs.
        untouched = ~table.c.changed_here if "changed_here" in table.c else None
        update = statement.on_conflict_do_update(
            index_elements=["id"], set_=dict(statement.excluded), where=untouched
        )
        connection.execute(update, changes)


def _outranks(old: Row, new: Row) -> bool:
    """An older export must not revive a stopped prescription, nor a fictional record replace a real one."""
    stale = old["updated"] and new.get("updated") and new["updated"] < old["updated"]
    return bool(stale or (new.get("sample") and not old["sample"]))
