"""Tools for finding, booking, moving and cancelling appointments."""

import datetime as dt
from typing import Any, TypeVar

from ... import Context, Database, Offer, Partial, Private, Record, tool
from . import diary
from .clinic import TOOL_SECONDS, Shown
from .openings import Wish, search
from .records import clinic
from .tables import UNREADABLE, Row


class Visit(Record):
    id: Private[str]
    starts: dt.datetime
    doctor: str | None
    doctor_ko: str | None
    department: str | None
    department_ko: str | None
    sample: Private[bool]


class Appointment(Visit):
    pending: bool = False
    """The clinic has yet to confirm it."""


class Slot(Visit):
    card = False


class NewTime(Visit):
    """A slot offered in place of one appointment, so that a move needs only one choice."""

    card = False
    slot_id: Private[str]
    appointment_id: Private[str]
    was: Private[dt.datetime]


V = TypeVar("V", bound=Visit)


@tool(scopes=["appointments:read"], effect="read", sensitivity="personal", timeout=TOOL_SECONDS)
def list_appointments(ctx: Context, database: Database) -> list[Appointment]:
    """The patient's upcoming appointments."""
    rows = clinic(ctx, database).upcoming()
    readable = [_appointment(row, ctx) for row in rows if row.status != UNREADABLE]
    if len(readable) < len(rows):
        raise Partial("some_unreadable", result=readable)
    return readable


@tool(scopes=["appointments:read"], effect="read", sensitivity="personal", timeout=TOOL_SECONDS)
def find_slots(
    ctx: Context,
    database: Database,
    day: dt.date | None = None,
    last_day: dt.date | None = None,
    time: dt.time | None = None,
    last_time: dt.time | None = None,
    doctor: str | None = None,
    not_doctor: str | None = None,
) -> list[Slot]:
    """Find free times. doctor is a name or a department."""
    wish = Wish(day, last_day, time, last_time, doctor, not_doctor)
    rows, met = search(clinic(ctx, database), ctx.now, wish)
    return _offered([_visit(Slot, row, ctx) for row in rows], met)


@tool(scopes=["appointments:read"], effect="read", sensitivity="personal", timeout=TOOL_SECONDS)
def find_new_times(
    ctx: Context,
    database: Database,
    appointment: Appointment,
    day: dt.date | None = None,
    last_day: dt.date | None = None,
    time: dt.time | None = None,
    last_time: dt.time | None = None,
    doctor: str | None = None,
    not_doctor: str | None = None,
) -> list[NewTime]:
    """Find times to move an appointment to. The doctor stays, and so does the day if only a time is given."""
    records = clinic(ctx, database)
    old = records.changeable(appointment.id)
    was = diary.local(old, ctx.now.tzinfo)
    if time and not (day or last_day):
        day = was.date()
    rows, met = search(records, ctx.now, Wish(day, last_day, time, last_time, doctor, not_doctor), old)
    shared = {"appointment_id": old.id, "was": was}
    found = [_visit(NewTime, row, ctx, id=f"{old.id}/{row.id}", slot_id=row.id, **shared) for row in rows]
    return _offered(found, met)


@tool(scopes=["appointments:write"], effect="idempotent_write", sensitivity="personal", timeout=TOOL_SECONDS)
def book_appointment(ctx: Context, database: Database, slot: Slot) -> Appointment:
    """Book a new appointment."""
    return _appointment(clinic(ctx, database).book(Shown(slot.id, slot.starts)), ctx)


@book_appointment.check
def slot_is_free(ctx: Context, database: Database, slot: Slot) -> dict[str, Slot]:
    row, _ = clinic(ctx, database).check(slot.id, None)
    assert row
    return {"slot": _visit(Slot, row, ctx)}


@tool(scopes=["appointments:write"], effect="idempotent_write", sensitivity="personal", timeout=TOOL_SECONDS)
def move_appointment(ctx: Context, database: Database, new_time: NewTime) -> Appointment:
    """Move the appointment to one of the times that find_new_times returned."""
    old, new = Shown(new_time.appointment_id, new_time.was), Shown(new_time.slot_id, new_time.starts)
    return _appointment(clinic(ctx, database).move(old, new), ctx)


@move_appointment.check
def can_move(ctx: Context, database: Database, new_time: NewTime) -> dict[str, NewTime]:
    row, old = clinic(ctx, database).check(new_time.slot_id, new_time.appointment_id)
    assert row and old
    kept = new_time.model_dump(include={"id", "slot_id", "appointment_id"})
    return {"new_time": _visit(NewTime, row, ctx, was=diary.local(old, ctx.now.tzinfo), **kept)}


@tool(scopes=["appointments:write"], effect="idempotent_write", sensitivity="personal", timeout=TOOL_SECONDS)
def cancel_appointment(ctx: Context, database: Database, appointment: Appointment) -> None:
    """Cancel an appointment."""
    clinic(ctx, database).cancel(Shown(appointment.id, appointment.starts))


@cancel_appointment.check
def can_cancel(ctx: Context, database: Database, appointment: Appointment) -> dict[str, Appointment]:
    _, row = clinic(ctx, database).check(None, appointment.id)
    assert row
    return {"appointment": _appointment(row, ctx)}


@list_appointments.offers
def next_steps(result: list[Appointment]) -> list[Offer]:
    intents = ("move", "cancel", "book") if result else ("book",)
    return [Offer(f"intents.{name}.title", intent=name) for name in intents]


@find_slots.offers
def slots_to_book(result: list[Slot]) -> list[Offer]:
    return [Offer("offers.time", [book_appointment.step(slot=slot)], {"time": slot}) for slot in result]


@find_new_times.offers
def times_to_move_to(result: list[NewTime]) -> list[Offer]:
    return [Offer("offers.time", [move_appointment.step(new_time=new)], {"time": new}) for new in result]


def _offered(found: list[V], met: bool) -> list[V]:
    if not met:
        raise Partial("nearest_times", result=found)
    return found


def _appointment(row: Row, ctx: Context) -> Appointment:
    return _visit(Appointment, row, ctx, pending=row.status in ("pending", "proposed"))


def _visit(kind: type[V], row: Row, ctx: Context, **more: Any) -> V:
    derived = {"starts": diary.local(row, ctx.now.tzinfo), "doctor": row.name, "doctor_ko": row.name_ko}
    return kind.model_validate(row._asdict() | derived | more)
