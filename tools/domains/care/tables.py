"""The clinic's tables. `sample` marks the fictional clinic, and `updated` is the source's own timestamp."""

from pathlib import Path

import sqlalchemy as sa

from ... import Database, Instant

MIGRATIONS = Path(__file__).parent / "migrations"

metadata = sa.MetaData()

patients = sa.Table(
    "care_patients",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text),
    sa.Column("phone", sa.Text),
    sa.Column("active", sa.Boolean, nullable=False),
    sa.Column("deceased", sa.Boolean, nullable=False),
    sa.Column("record_numbers", sa.JSON, nullable=False),
    sa.Column("sample", sa.Boolean, nullable=False),
    sa.Column("updated", Instant),
)

practitioners = sa.Table(
    "care_practitioners",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text),
    sa.Column("name_ko", sa.Text),
    sa.Column("department", sa.Text),
    sa.Column("department_ko", sa.Text),
    sa.Column("record_numbers", sa.JSON, nullable=False),
    sa.Column("sample", sa.Boolean, nullable=False),
    sa.Column("updated", Instant),
)

prescriptions = sa.Table(
    "care_prescriptions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("patient_id", sa.Text, sa.ForeignKey(patients.c.id), nullable=False, index=True),
    sa.Column("medication", sa.Text, nullable=False),
    sa.Column("medication_ko", sa.Text),
    sa.Column("codings", sa.JSON, nullable=False),
    sa.Column("reason", sa.Text),
    sa.Column("reason_ko", sa.Text),
    sa.Column("prescriber", sa.Text),
    sa.Column("prescriber_ko", sa.Text),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("intent", sa.Text, nullable=False),
    sa.Column("do_not_perform", sa.Boolean, nullable=False),
    sa.Column("categories", sa.JSON, nullable=False, server_default="[]"),
    # Null if it was imported before this and its categories were read.
    sa.Column("reported", sa.Boolean),
    # FHIR dateTimes as written: they may be a bare year or month, and their offset decides the day.
    sa.Column("authored", sa.Text),
    sa.Column("valid_until", sa.Text),
    sa.Column("dosage", sa.JSON, nullable=False),
    sa.Column("sample", sa.Boolean, nullable=False),
    sa.Column("updated", Instant),
)

slots = sa.Table(
    "care_slots",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("practitioner_id", sa.Text, sa.ForeignKey(practitioners.c.id), nullable=False),
    sa.Column("starts", Instant, nullable=False, index=True),
    sa.Column("ends", Instant, nullable=False),
    # In minutes, as the clinic's record gave it. Null means the configured time zone.
    sa.Column("utc_offset", sa.Integer),
    # Whether the clinic offers it. A booking does not change this: the appointment holds the slot.
    sa.Column("offered", sa.Boolean, nullable=False),
    sa.Column("sample", sa.Boolean, nullable=False),
    sa.Column("updated", Instant),
)

appointments = sa.Table(
    "care_appointments",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("patient_id", sa.Text, sa.ForeignKey(patients.c.id), nullable=False, index=True),
    sa.Column("practitioner_id", sa.Text, sa.ForeignKey(practitioners.c.id), index=True),
    sa.Column("slot_id", sa.Text, sa.ForeignKey(slots.c.id), index=True),
    sa.Column("starts", Instant, nullable=False),
    sa.Column("ends", Instant, nullable=False),
    sa.Column("utc_offset", sa.Integer),
    sa.Column("status", sa.Text, nullable=False),
    # Booked, moved or cancelled in a chat. An import leaves such a row alone.
    sa.Column("changed_here", sa.Boolean, nullable=False),
    sa.Column("sample", sa.Boolean, nullable=False),
    sa.Column("updated", Instant),
)

# A clinic may overbook on purpose in its own system, so the indexes bind only what is booked here.
_held = sa.text("status = 'booked' AND changed_here")
_held_only = {"unique": True, "sqlite_where": _held, "postgresql_where": _held}
sa.Index("care_one_per_slot", appointments.c.slot_id, **_held_only)
sa.Index("care_one_per_patient_time", appointments.c.patient_id, appointments.c.starts, **_held_only)

callbacks = sa.Table(
    "care_callbacks",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("patient_id", sa.Text, nullable=False),
    sa.Column("phone", sa.Text, nullable=False),
    sa.Column("note", sa.Text),
    sa.Column("created", Instant, nullable=False),
)

outbox = sa.Table(
    "care_outbox",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("channel", sa.Text, nullable=False),
    sa.Column("patient_id", sa.Text, nullable=False),
    sa.Column("prescription_id", sa.Text, nullable=False),
    sa.Column("created", Instant, nullable=False),
)


def migrate(db: Database) -> None:
    db.migrate("care", MIGRATIONS)
