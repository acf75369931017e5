"""The clinic's tables. `sample` marks the fictional clinic, and `updated` is the source's own timestamp."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal

import sqlalchemy as sa

from ... import Database, Instant, Personal, insert

MIGRATIONS = Path(__file__).parent / "migrations"

Order = Literal["order", "original-order", "reflex-order", "filler-order", "instance-order"]
UNREADABLE = "unreadable"
"""The status of a prescription or appointment whose record was set aside."""
WITHHELD = "withheld"
"""The status of a record that is not to be disclosed to its patient."""
_STANDING = ("booked", "pending", "arrived", "checked-in")
HOLDING = (*_STANDING, WITHHELD)
UPCOMING = (*_STANDING, "proposed")
"""The statuses of an appointment that takes up its time, and of one that the patient should know of."""


class Unstored(SimpleNamespace):
    """A row that is not straight from a table."""

    def _asdict(self) -> dict[str, Any]:
        return dict(vars(self))


Row = sa.Row[Any] | Unstored

metadata = sa.MetaData()


def _columns(kind: Any, names: str, **options: Any) -> list[sa.Column[Any]]:
    """A name that ends in ? may be null."""
    return [sa.Column(name.rstrip("?"), kind, nullable=name[-1] == "?", **options) for name in names.split()]


def _table(name: str, *columns: sa.Column[Any], key: str = "id") -> sa.Table:
    return sa.Table(f"care_{name}", metadata, sa.Column(key, sa.Text, primary_key=True), *columns)


def _imported(name: str, *columns: sa.Column[Any]) -> sa.Table:
    return _table(name, *columns, *_columns(sa.Boolean, "sample"), *_columns(Instant, "updated?"))


patients = _imported(
    "patients",
    *_columns(sa.Text, "name? phone?"),
    *_columns(sa.Boolean, "active deceased"),
    *_columns(sa.JSON, "record_numbers"),
    *_columns(sa.Text, "replaced_by?", index=True),
    # `phones` has every number, best first, if any is good only for a period. `phone` is then the best.
    *_columns(sa.JSON, "replaces phones", server_default="[]"),
)
practitioners = _imported(
    "practitioners",
    *_columns(sa.Text, "name? name_ko? department? department_ko?"),
    *_columns(sa.JSON, "record_numbers"),
)
prescriptions = _imported(
    "prescriptions",
    *_columns(
        sa.Text, "medication medication_ko? reason? reason_ko? prescriber? prescriber_ko? status intent"
    ),
    *_columns(sa.ForeignKey(patients.c.id), "patient_id", index=True),
    *_columns(sa.JSON, "codings dosage"),
    *_columns(sa.JSON, "categories", server_default="[]"),
    # `reported` is null if the row was imported before this and its categories were read.
    *_columns(sa.Boolean, "do_not_perform reported?"),
    # FHIR dateTimes as written: they may be a bare year or month, and their offset decides the day.
    *_columns(sa.Text, "authored? valid_from? valid_until?"),
    *_columns(sa.Float, "supply_days?"),
    # `repeats` is null if the order does not count its supply. All four are null in an older row.
    *_columns(sa.Integer, "repeats?"),
    *_columns(sa.Boolean, "short_course? given_by_staff? has_note?"),
    # The order that this one replaces, which need not be stored.
    *_columns(sa.Text, "prior_id?"),
    # For an order with no category of its own: the encounter that decides, which need not be stored.
    *_columns(sa.Text, "encounter_id?"),
)
encounters = _table("encounters", *_columns(sa.Boolean, "stay"), *_columns(Instant, "updated?"))
slots = _imported(
    "slots",
    *_columns(sa.ForeignKey(practitioners.c.id), "practitioner_id"),
    *_columns(Instant, "starts", index=True),
    *_columns(Instant, "ends"),
    # In minutes, as the clinic's record gave it. Null means the configured time zone.
    *_columns(sa.Integer, "utc_offset?"),
    # Whether the clinic offers it. A booking does not change this: the appointment holds the slot.
    *_columns(sa.Boolean, "offered"),
)
appointments = _imported(
    "appointments",
    *_columns(sa.Text, "status"),
    *_columns(sa.ForeignKey(patients.c.id), "patient_id", index=True),
    *_columns(sa.ForeignKey(practitioners.c.id), "practitioner_id?", index=True),
    *_columns(sa.ForeignKey(slots.c.id), "slot_id?", index=True),
    *_columns(Instant, "starts ends"),
    *_columns(sa.Integer, "utc_offset?"),
    # Booked, moved or cancelled in a chat. An import only overrules that to call the visit off.
    *_columns(sa.Boolean, "changed_here"),
)

# A clinic may overbook on purpose in its own system, so the indexes bind only what is booked here.
_held = sa.text("status = 'booked' AND changed_here")
_held_only = {"unique": True, "sqlite_where": _held, "postgresql_where": _held}
sa.Index("care_one_per_slot", appointments.c.slot_id, **_held_only)
sa.Index("care_one_per_patient_time", appointments.c.patient_id, appointments.c.starts, **_held_only)

callbacks = _table("callbacks", *_columns(sa.Text, "patient_id phone note?"), *_columns(Instant, "created"))
# The key of each write that has taken effect here, or has gone to a server that could not tell a repeat.
writes = _table("writes", key="key")
journal = _table(
    "journal",
    *_columns(sa.Text, "patient_id practitioner_id? slot_id?"),
    # The slot's time, and when the write ended or will have to.
    *_columns(Instant, "starts? ends? until"),
    # "open" until its outcome is known, then "ended", or "done" if it cannot have left a slot busy.
    *_columns(sa.Text, "state"),
    key="key",
)
outbox = _table(
    "outbox",
    *_columns(sa.Text, "channel patient_id prescription_id"),
    *_columns(Instant, "created"),
    key="key",
)

# What a patient typed. The request for a call stays, and so does its ticket.
PERSONAL = [Personal(callbacks.name, ["phone", "note"], user="patient_id", key="id")]


def own_id(visit_id: str, patient_id: str, patient_ids: list[str]) -> str:
    """A group visit becomes one appointment for each of its patients."""
    return f"{visit_id}.{patient_id}" if patient_ids[1:] else visit_id


def take_key(connection: sa.Connection, key: str) -> bool:
    """False if it was taken before."""
    statement = insert(connection, writes).on_conflict_do_nothing().returning(writes.c.key)
    return connection.scalar(statement, {"key": key}) is not None


def migrate(db: Database) -> None:
    db.migrate("care", MIGRATIONS)
