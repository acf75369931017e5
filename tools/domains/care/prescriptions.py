"""Tools for seeing, quoting and resending prescriptions."""

import asyncio
from datetime import date

import sqlalchemy as sa
from pydantic import BaseModel, Field

from ... import Context, Database, Failed, Offer, Partial, Private, Record, Refused, Unknown, tool
from . import chart, notify
from .access import own_record
from .directions import Direction, direction

MAX_PAST = 30


class Prescription(Record):
    id: Private[str]
    medication: str
    medication_ko: str | None
    other_names: list[str]
    reason: str | None
    reason_ko: str | None
    issued: date | None
    status: str = Field(description="active, or why it is not")
    prescriber: str | None
    prescriber_ko: str | None
    controlled: Private[bool]
    directions: Private[list[Direction]]

    @property
    def current(self) -> bool:
        return self.status == "active"


class Sent(BaseModel):
    channels: dict[str, notify.Delivery] = {}
    outbox: bool = False
    """No webhook is set, so the messages were kept locally and not delivered."""


@tool(scopes=["prescriptions:read"], effect="read", sensitivity="personal")
def list_prescriptions(ctx: Context, db: sa.Connection) -> list[Prescription]:
    """The patient's active prescriptions, and the latest of each past medication."""
    rows = chart.prescribed(db, own_record(db, ctx).id)
    active = [row for row in rows if chart.status(row, ctx.now) == "active"]
    latest = {row.medication: row for row in active}
    past = [row for row in rows if row.medication not in latest and latest.setdefault(row.medication, row)]
    return [_record(row, ctx) for row in (*active, *past[:MAX_PAST])]


@tool(scopes=["prescriptions:read"], effect="read", sensitivity="personal")
def show_prescriptions(prescriptions: list[Prescription]) -> list[Prescription]:
    """Show only these prescriptions."""
    return prescriptions


@tool(scopes=["prescriptions:read"], effect="read", sensitivity="personal")
def quote_instructions(ctx: Context, db: sa.Connection, prescription: Prescription) -> Prescription:
    """Quote the recorded directions for taking a medication."""
    return _active(db, ctx, prescription)


@tool(
    scopes=["prescriptions:send"],
    effect="idempotent_write" if notify.honours_keys() else "write",
    sensitivity="personal",
    timeout=6,
    dependency="notifier",
)
async def resend_prescription(ctx: Context, database: Database, prescription: Prescription) -> Sent:
    """Send an existing prescription to the patient again, by SMS and push."""
    webhook = notify.Webhook.configured()
    if webhook is None:
        await asyncio.to_thread(notify.keep, database, ctx.key, ctx.user_id, prescription.id, ctx.now)
        return Sent(outbox=True)
    sent = Sent(channels=await notify.send(webhook, ctx.key, ctx.user_id, prescription.id))
    results = set(sent.channels.values())
    if "unknown" in results:
        raise Unknown("by_channel", result=sent)
    if "failed" in results:
        raise (Partial if "sent" in results else Failed)("by_channel", result=sent)
    return sent


@resend_prescription.check
def still_active(ctx: Context, db: sa.Connection, prescription: Prescription) -> dict[str, Prescription]:
    return {"prescription": _active(db, ctx, prescription)}


@resend_prescription.approval
def is_controlled(prescription: Prescription) -> bool:
    return prescription.controlled


def _next_steps(result: list[Prescription]) -> list[Offer]:
    intents = ("resend", "instructions") if any(item.current for item in result) else ()
    return [Offer(f"intents.{name}.title", intent=name) for name in intents]


list_prescriptions.offers(_next_steps)
show_prescriptions.offers(_next_steps)


@quote_instructions.offers
def ask_a_pharmacist() -> list[Offer]:
    return [Offer("offers.pharmacist", [{"tool": "ask_pharmacist"}], intent="instructions")]


def _active(db: sa.Connection, ctx: Context, prescription: Prescription) -> Prescription:
    """The prescription as it stands now, if it is the caller's and active."""
    rows = chart.prescribed(db, own_record(db, ctx).id, prescription.id)
    if not rows:
        raise Refused("not_found", kind=Prescription.kind)
    fresh = _record(rows[0], ctx)
    if not fresh.current:
        raise Refused("not_active", status=fresh.status)
    return fresh


def _record(row: chart.Row, ctx: Context) -> Prescription:
    dosage = sorted(row.dosage, key=lambda entry: entry.get("sequence", 0))
    derived = {
        "issued": chart.day(row.authored, ctx.now.tzinfo),
        "status": chart.status(row, ctx.now),
        "other_names": chart.other_names(row),
        "controlled": chart.is_controlled(row),
        "directions": [found for entry in dosage if (found := direction(entry)) != Direction()],
    }
    return Prescription.model_validate(row._asdict() | derived)
