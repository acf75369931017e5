"""Tools for seeing, quoting and resending prescriptions."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from pydantic import Field

from ... import Context, Database, HandOver, Missing, Offer, Partial, Private, Record, Refused, tool
from . import chart, earlier, notify, standing
from .clinic import TOOL_SECONDS
from .descriptions import is_as_old_as, is_described
from .directions import Direction, directions
from .notify import Sent
from .periods import day, has_passed
from .records import clinic
from .tables import Row
from .words import cue, drug_name, says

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
    unnamed: Private[bool] = False

    @property
    def taken(self) -> bool:
        return self.status in standing.TAKEN

    @property
    def current(self) -> bool:
        """An order whose status is unclear may well be one that the patient takes."""
        return self.taken or self.status in standing.UNCLEAR

    @property
    def words(self) -> str:
        """All that a patient might know it by."""
        names = (self.medication, self.medication_ko, *self.other_names, self.prescriber, self.prescriber_ko)
        # A reason such as "nausea from chemotherapy" names a treatment that this is not.
        reasons = (drug_name().sub("", cue("cause").sub("", r or "")) for r in (self.reason, self.reason_ko))
        return " ".join(filter(None, (*names, *reasons)))


@tool(scopes=["prescriptions:read"], effect="read", sensitivity="personal", timeout=TOOL_SECONDS)
def list_prescriptions(ctx: Context, database: Database) -> list[Prescription]:
    """The patient's active prescriptions, and the latest of each past medication."""
    return _listed(clinic(ctx, database).prescriptions(), ctx)


@tool(scopes=["prescriptions:read"], effect="read", sensitivity="personal", timeout=TOOL_SECONDS)
def show_prescriptions(
    ctx: Context, database: Database, prescriptions: list[Prescription]
) -> list[Prescription]:
    """Show only these prescriptions."""
    listed = _listed(clinic(ctx, database).prescriptions(), ctx)
    if meant := [item for item in prescriptions if _is_meant(ctx.said, item, listed)]:
        return meant
    raise Partial("not_described", result=[item for item in listed if item.current])


@tool(scopes=["prescriptions:read"], effect="read", sensitivity="personal", timeout=TOOL_SECONDS)
def quote_instructions(prescription: Prescription) -> Prescription:
    """Quote the recorded directions for taking a medication."""
    return prescription


@tool(
    scopes=["prescriptions:send"],
    effect="idempotent_write" if notify.honours_keys() else "write",
    sensitivity="personal",
    timeout=TOOL_SECONDS,
    dependency="notifier",
)
async def resend_prescription(ctx: Context, database: Database, prescription: Prescription) -> Sent:
    """Send an existing prescription to the patient again, by SMS and push."""
    # After a merge, the receiver must look up the phone of the record that survives.
    patient = await asyncio.to_thread(lambda: chart.opened(clinic(ctx, database).patient()))
    return await notify.deliver(replace(ctx, user_id=patient.id), database, prescription.id)


@quote_instructions.check
def can_quote(ctx: Context, database: Database, prescription: Prescription) -> dict[str, Prescription]:
    if says(ctx.said, "someone_else") or _is_beyond_directions(ctx, database):
        raise HandOver("pharmacy_question", queue="pharmacist")
    # No confirmation comes between a wrong guess and its directions.
    return _checked(database, ctx, prescription, strict=True)


@resend_prescription.check
def can_resend(ctx: Context, database: Database, prescription: Prescription) -> dict[str, Prescription]:
    revised = _checked(database, ctx, prescription, strict=False)
    if (status := revised.get("prescription", prescription).status) != "active":
        raise Refused("not_fillable", status=status)
    return revised


@resend_prescription.approval
def controlled_or_in_doubt(ctx: Context, database: Database, prescription: Prescription) -> bool:
    [row] = (row for row in clinic(ctx, database).prescriptions() if row.id == prescription.id)
    return prescription.controlled or standing.is_in_doubt(row, ctx.now)


@list_prescriptions.offers
@show_prescriptions.offers
def next_steps(result: list[Prescription]) -> list[Offer]:
    intents = ("resend", "instructions") if any(item.taken for item in result) else ()
    unclear = ask_a_pharmacist() if any(item.status in standing.UNCLEAR for item in result) else []
    return [*unclear, *(Offer(f"intents.{name}.title", intent=name) for name in intents)]


@quote_instructions.offers
def ask_a_pharmacist() -> list[Offer]:
    return [Offer("offers.pharmacist", [{"tool": "ask_pharmacist"}], intent="instructions")]


def _listed(rows: Sequence[Row], ctx: Context) -> list[Prescription]:
    active = [row for row in rows if standing.status(row, ctx.now) in (*standing.TAKEN, *standing.UNCLEAR)]
    latest = {row.medication: row for row in active}
    past = [row for row in rows if row.medication not in latest and latest.setdefault(row.medication, row)]
    return [_record(row, ctx) for row in (*active, *past[:MAX_PAST])]


def _is_beyond_directions(ctx: Context, database: Database) -> bool:
    """Whether they ask leave to do something other than take it, or to take it with what no record names."""
    if says(ctx.said, "other_handling"):
        return True
    listed = _listed(clinic(ctx, database).prescriptions(), ctx) if says(ctx.said, "permission") else []
    return bool(listed) and not any(_is_meant(ctx.said, item, listed, strict=True) for item in listed)


def _is_meant(said: str, item: Prescription, listed: list[Prescription], *, strict: bool = False) -> bool:
    fits = partial(is_described, said, chart=[other.words for other in listed], strict=strict)
    if says(said, "another_medicine") and sum(other.current and fits(other.words) for other in listed) < 2:
        return False
    return fits(item.words)


def _checked(database: Database, ctx: Context, shown: Prescription, strict: bool) -> dict[str, Prescription]:
    """Any change to the prescription, if it is the caller's, the one that they described, and in use."""
    rows = clinic(ctx, database).prescriptions()
    if (row := next((row for row in rows if row.id == shown.id), None)) is None:
        raise Refused("not_found", kind=Prescription.kind)
    fresh = _record(row, ctx)
    # A plan may settle on the only prescription, or on a guess. The patient's own words must bear it out.
    listed = _listed(rows, ctx)
    current = {item.id: item.words for item in listed if item.current} | {fresh.id: fresh.words}
    if not _is_meant(ctx.said, fresh, listed, strict=strict):
        raise Missing("prescription")
    if strict and not is_as_old_as(ctx.said, (ctx.now.date() - fresh.issued).days if fresh.issued else None):
        raise Missing("prescription")
    if fresh.current and not earlier.may_refer_to(ctx, database, fresh.id, current, strict):
        raise Missing("prescription")
    if not fresh.current:
        raise Refused("not_active", status=fresh.status)
    if not fresh.taken:
        raise HandOver("unclear_status", queue="pharmacist")
    if any(part.dose is None for part in fresh.directions):
        raise HandOver("unclear_dose", queue="pharmacist")
    return {} if fresh == shown else {"prescription": fresh}


def _record(row: Row, ctx: Context) -> Prescription:
    derived = {
        "issued": day(row.authored, ctx.now.tzinfo),
        "status": standing.status(row, ctx.now),
        "other_names": chart.other_names(row),
        "controlled": chart.is_controlled(row),
        "unnamed": standing.is_unnamed(row),
        "directions": [
            part.model_copy(update={"over": has_passed(part.ends or None, ctx.now)})
            for part in directions(row.dosage, row.medication, bool(row.has_note))
        ],
    }
    return Prescription.model_validate(row._asdict() | derived)
