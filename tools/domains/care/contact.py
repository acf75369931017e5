"""Tools that bring in the clinic's staff."""

from datetime import datetime
from typing import Annotated, Literal

import sqlalchemy as sa
from pydantic import Field

from ... import Contact, Context, Database, HandOver, Missing, Phone, tool
from . import chart
from .clinic import TOOL_SECONDS
from .records import clinic, patient_of


def patient_contact(db: sa.Connection, user_id: str) -> Contact | None:
    """Who a patient is, for the staff who have their ticket."""
    if (patient := patient_of(db, user_id)) is None:
        return None
    numbers = ", ".join(token.partition("|")[2] for token in patient.record_numbers)
    phone = chart.phone(patient, datetime.now().astimezone())
    return Contact(name=patient.name, phone=phone, details={"record_number": numbers} if numbers else {})


@tool(scopes=["staff:contact"], effect="read", sensitivity="personal")
def refer_symptoms(staff: Literal["nurse", "pharmacist", "counsellor"] = "nurse") -> None:
    """Pass the patient's symptoms to staff, and tell them when to call emergency services."""
    raise HandOver("referred", queue=staff, staff=staff)


@tool(scopes=["staff:contact"], effect="read", sensitivity="personal")
def ask_pharmacist() -> None:
    """Pass a question about medicines to a pharmacist."""
    raise HandOver("pharmacy_question", queue="pharmacist")


# The general queue, so that asking for a call does not take a symptom's ticket away from the nurse.
@tool(
    scopes=["staff:contact"],
    effect="idempotent_write",
    sensitivity="personal",
    queue="support",
    timeout=TOOL_SECONDS,
)
def request_callback(
    ctx: Context,
    database: Database,
    phone: Phone | None = None,
    note: Annotated[str, Field(max_length=300)] | None = None,
) -> None:
    """Have staff phone them. With no phone, the one on record. note: their words on when or why."""
    assert phone
    clinic(ctx, database).call_back(phone, note)


@request_callback.check
def has_number(ctx: Context, database: Database, phone: str | None) -> dict[str, str]:
    if phone:
        return {}
    patient = clinic(ctx, database).patient()
    if (
        patient is None
        or patient.deceased
        or not patient.active
        or not (phone := chart.phone(patient, ctx.now))
    ):
        raise Missing("phone")
    return {"phone": phone}
