"""Tools for seeing, quoting and resending prescriptions."""

from datetime import date

import sqlalchemy as sa
from pydantic import Field

from ... import Context, Database, HandOver, Missing, Offer, Partial, Private, Record, Refused, tool
from . import chart, notify, standing
from .descriptions import is_described
from .directions import Direction, directions
from .notify import Sent
from .tables import Row
from .words import says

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

    @property
    def words(self) -> str:
        """All that a patient might know it by."""
        names = (self.medication, self.medication_ko, *self.other_names, self.prescriber, self.prescriber_ko)
        return " ".join(filter(None, (*names, self.reason, self.reason_ko)))


@tool(scopes=["prescriptions:read"], effect="read", sensitivity="personal")
def list_prescriptions(ctx: Context, db: sa.Connection) -> list[Prescription]:
    """The patient's active prescriptions, and the latest of each past medication."""
    return _listed(db, ctx)


@tool(scopes=["prescriptions:read"], effect="read", sensitivity="personal")
def show_prescriptions(
    ctx: Context, db: sa.Connection, prescriptions: list[Prescription]
) -> list[Prescription]:
    """Show only these prescriptions."""
    listed = _listed(db, ctx)
    if meant := [item for item in prescriptions if _is_meant(ctx.said, item, listed)]:
        return meant
    raise Partial("not_described", result=[item for item in listed if item.current])


@tool(scopes=["prescriptions:read"], effect="read", sensitivity="personal")
def quote_instructions(prescription: Prescription) -> Prescription:
    """Quote the recorded directions for taking a medication."""
    if any(part.dose is None for part in prescription.directions):
        raise HandOver("unclear_dose", queue="pharmacist")
    return prescription


@tool(
    scopes=["prescriptions:send"],
    effect="idempotent_write" if notify.honours_keys() else "write",
    sensitivity="personal",
    timeout=6,
    dependency="notifier",
)
async def resend_prescription(ctx: Context, database: Database, prescription: Prescription) -> Sent:
    """Send an existing prescription to the patient again, by SMS and push."""
    return await notify.deliver(ctx, database, prescription.id)


@quote_instructions.check
def can_quote(ctx: Context, db: sa.Connection, prescription: Prescription) -> dict[str, Prescription]:
    # No confirmation comes between a wrong guess and its directions.
    return _checked(db, ctx, prescription, strict=True)


@resend_prescription.check
def can_resend(ctx: Context, db: sa.Connection, prescription: Prescription) -> dict[str, Prescription]:
    return _checked(db, ctx, prescription, strict=False)


@resend_prescription.approval
def controlled_or_in_doubt(ctx: Context, db: sa.Connection, prescription: Prescription) -> bool:
    [row] = chart.prescribed(db, ctx.user_id, prescription.id)
    return prescription.controlled or standing.is_in_doubt(row, ctx.now)


@list_prescriptions.offers
@show_prescriptions.offers
def next_steps(result: list[Prescription]) -> list[Offer]:
    intents = ("resend", "instructions") if any(item.current for item in result) else ()
    return [Offer(f"intents.{name}.title", intent=name) for name in intents]


@quote_instructions.offers
def ask_a_pharmacist() -> list[Offer]:
    return [Offer("offers.pharmacist", [{"tool": "ask_pharmacist"}], intent="instructions")]


def _listed(db: sa.Connection, ctx: Context) -> list[Prescription]:
    rows = chart.prescribed(db, chart.own_record(db, ctx).id)
    active = [row for row in rows if standing.status(row, ctx.now) == "active"]
    latest = {row.medication: row for row in active}
    past = [row for row in rows if row.medication not in latest and latest.setdefault(row.medication, row)]
    return [_record(row, ctx) for row in (*active, *past[:MAX_PAST])]


def _is_meant(said: str, item: Prescription, listed: list[Prescription], *, strict: bool = False) -> bool:
    if says(said, "another_medicine") and sum(other.current for other in listed) < 2:
        return False
    return is_described(said, item.words, [other.words for other in listed], strict=strict)


def _checked(db: sa.Connection, ctx: Context, shown: Prescription, strict: bool) -> dict[str, Prescription]:
    """Any change to the prescription, if it is the caller's, the one that they described, and active."""
    rows = chart.prescribed(db, chart.own_record(db, ctx).id, shown.id)
    if not rows:
        raise Refused("not_found", kind=Prescription.kind)
    fresh = _record(rows[0], ctx)
    # A plan may settle on the only prescription, or on a guess. The patient's own words must bear it out.
    if not _is_meant(ctx.said, fresh, _listed(db, ctx), strict=strict):
        raise Missing("prescription")
    if not fresh.current:
        raise Refused("not_active", status=fresh.status)
    return {} if fresh == shown else {"prescription": fresh}


def _record(row: Row, ctx: Context) -> Prescription:
    derived = {
        "issued": standing.day(row.authored, ctx.now.tzinfo),
        "status": standing.status(row, ctx.now),
        "other_names": chart.other_names(row),
        "controlled": chart.is_controlled(row),
        "directions": directions(row.dosage),
    }
    return Prescription.model_validate(row._asdict() | derived)
