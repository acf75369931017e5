"""Create the clinic's tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

INSTANT = sa.DateTime(timezone=True)


def columns(kind: Any, *names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names]


def link(name: str, *, nullable: bool = False, index: bool = True) -> sa.Column[Any]:
    return sa.Column(f"{name}_id", sa.Text, sa.ForeignKey(f"care_{name}s.id"), nullable=nullable, index=index)


def imported(name: str, *own: sa.Column[Any]) -> None:
    op.create_table(
        name,
        sa.Column("id", sa.Text, primary_key=True),
        *own,
        sa.Column("sample", sa.Boolean, nullable=False),
        sa.Column("updated", INSTANT),
    )


def upgrade() -> None:
    imported(
        "care_patients",
        *columns(sa.Text, "name", "phone", nullable=True),
        *columns(sa.Boolean, "active", "deceased"),
        *columns(sa.JSON, "record_numbers"),
    )
    imported(
        "care_practitioners",
        *columns(sa.Text, "name", "name_ko", "department", "department_ko", nullable=True),
        *columns(sa.JSON, "record_numbers"),
    )
    imported(
        "care_prescriptions",
        link("patient"),
        *columns(sa.Text, "medication", "status", "intent"),
        *columns(
            sa.Text, "medication_ko", "reason", "reason_ko", "prescriber", "prescriber_ko", nullable=True
        ),
        *columns(sa.Text, "authored", "valid_until", nullable=True),
        *columns(sa.JSON, "codings", "dosage"),
        *columns(sa.Boolean, "do_not_perform"),
    )
    imported(
        "care_slots",
        link("practitioner", index=False),
        sa.Column("starts", INSTANT, nullable=False, index=True),
        *columns(INSTANT, "ends"),
        *columns(sa.Boolean, "offered"),
    )
    imported(
        "care_appointments",
        link("patient"),
        link("practitioner", nullable=True),
        link("slot", nullable=True),
        *columns(INSTANT, "starts", "ends"),
        *columns(sa.Text, "status"),
        *columns(sa.Boolean, "changed_here"),
    )
    held = sa.text("status = 'booked' AND changed_here")
    for name, key in {"slot": ["slot_id"], "patient_time": ["patient_id", "starts"]}.items():
        op.create_index(
            f"care_one_per_{name}",
            "care_appointments",
            key,
            unique=True,
            sqlite_where=held,
            postgresql_where=held,
        )
    op.create_table(
        "care_callbacks",
        sa.Column("id", sa.Text, primary_key=True),
        *columns(sa.Text, "patient_id", "phone"),
        *columns(sa.Text, "note", nullable=True),
        *columns(INSTANT, "created"),
    )
    op.create_table(
        "care_outbox",
        sa.Column("key", sa.Text, primary_key=True),
        *columns(sa.Text, "channel", "patient_id", "prescription_id"),
        *columns(INSTANT, "created"),
    )
