"""Tools that bring in the clinic's staff."""

from typing import Annotated, Literal

import sqlalchemy as sa
from pydantic import Field

from ... import Contact, Context, HandOver, Missing, Phone, tool
from . import chart
from .tables import callbacks


def patient_contact(db: sa.Connection, user_id: str) -> Contact | None:
    """Who a patient is, for the staff who have their ticket."""
    if (patient := chart.patient(db, user_id)) is None:
        return None
    numbers = ", ".join(token.partition("|")[2] for token in patient.record_numbers)
    return Contact(
        name=patient.name, phone=patient.phone, details={"record_number": numbers} if numbers else {}
    )


@tool(scopes=["staff:contact"], effect="read", sensitivity="personal")
def refer_symptoms(staff: Literal["nurse", "pharmacist", "counsellor"] = "nurse") -> None:
    """Pass the patient's symptoms to staff, and tell them when to call emergency services."""
    raise HandOver("referred", queue=staff, staff=staff)


@tool(scopes=["staff:contact"], effect="read", sensitivity="personal")
def ask_pharmacist() -> None:
    """Pass a question about medicines to a pharmacist."""
    raise HandOver("pharmacy_question", queue="pharmacist")


# The general queue, so that asking for a call does not take a symptom's ticket away from the nurse.
@tool(scopes=["staff:contact"], effect="idempotent_write", sensitivity="personal", queue="support")
def request_callback(
    ctx: Context,
    db: sa.Connection,
    phone: Phone | None = None,
    note: Annotated[str, Field(max_length=300)] | None = None,
) -> None:
    """Have staff phone them. A null phone means the one on record. note: their words on when or why."""
    row = {"id": ctx.key, "patient_id": ctx.user_id, "phone": phone, "note": note, "created": ctx.now}
    db.execute(callbacks.insert(), row)


@request_callback.check
def has_number(ctx: Context, db: sa.Connection, phone: str | None) -> dict[str, str]:
    if phone:
        return {}
    patient = chart.patient(db, ctx.user_id)
    if patient is None or patient.deceased or not patient.active or not patient.phone:
        raise Missing("phone")
    return {"phone": patient.phone}
