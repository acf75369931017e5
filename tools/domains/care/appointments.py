"""Tools for finding, booking, moving and cancelling appointments."""

import datetime as dt
from typing import Any, TypeVar

import sqlalchemy as sa

from ... import Context, Offer, Partial, Private, Record, tool
from . import diary
from .chart import own_record
from .openings import Wish, search
from .tables import Row


class Visit(Record):
    id: Private[str]
    starts: dt.datetime
    doctor: str | None
    doctor_ko: str | None
    department: str | None
    department_ko: str | None
    sample: Private[bool]


class Appointment(Visit):
    pass


class Slot(Visit):
    card = False


class NewTime(Visit):
    """A slot offered in place of one appointment, so that a move needs only one choice."""

    card = False
    slot_id: Private[str]
    appointment_id: Private[str]
    was: Private[dt.datetime]


V = TypeVar("V", bound=Visit)


@tool(scopes=["appointments:read"], effect="read", sensitivity="personal")
def list_appointments(ctx: Context, db: sa.Connection) -> list[Appointment]:
    """The patient's upcoming appointments."""
    return [_visit(Appointment, row, ctx) for row in diary.upcoming(db, own_record(db, ctx).id, ctx.now)]


@tool(scopes=["appointments:read"], effect="read", sensitivity="personal")
def find_slots(
    ctx: Context,
    db: sa.Connection,
    day: dt.date | None = None,
    last_day: dt.date | None = None,
    time: dt.time | None = None,
    last_time: dt.time | None = None,
    doctor: str | None = None,
    not_doctor: str | None = None,
) -> list[Slot]:
    """Find free times. doctor is a name or a department."""
    rows, met = search(db, ctx, Wish(day, last_day, time, last_time, doctor, not_doctor))
    return _offered([_visit(Slot, row, ctx) for row in rows], met)


@tool(scopes=["appointments:read"], effect="read", sensitivity="personal")
def find_new_times(
    ctx: Context,
    db: sa.Connection,
    appointment: Appointment,
    day: dt.date | None = None,
    last_day: dt.date | None = None,
    time: dt.time | None = None,
    last_time: dt.time | None = None,
    doctor: str | None = None,
    not_doctor: str | None = None,
) -> list[NewTime]:
    """Find times to move an appointment to. The doctor stays, and so does the day if only a time is given."""
    old = diary.check_changeable(db, own_record(db, ctx).id, appointment.id, ctx.now)
    was = diary.local(old, ctx.now.tzinfo)
    if time and not (day or last_day):
        day = was.date()
    rows, met = search(db, ctx, Wish(day, last_day, time, last_time, doctor, not_doctor), old)
    shared = {"appointment_id": old.id, "was": was}
    found = [_visit(NewTime, row, ctx, id=f"{old.id}/{row.id}", slot_id=row.id, **shared) for row in rows]
    return _offered(found, met)


@tool(scopes=["appointments:write"], effect="idempotent_write", sensitivity="personal")
def book_appointment(ctx: Context, db: sa.Connection, slot: Slot) -> Appointment:
    """Book a new appointment."""
    diary.book(db, own_record(db, ctx), slot.id, ctx.now, ctx.key)
    return _stored(db, ctx, ctx.key)


@book_appointment.check
def slot_is_free(ctx: Context, db: sa.Connection, slot: Slot) -> dict[str, Slot]:
    row = diary.check_slot(db, own_record(db, ctx), slot.id, ctx.now)
    return {"slot": _visit(Slot, row, ctx)}


@tool(scopes=["appointments:write"], effect="idempotent_write", sensitivity="personal")
def move_appointment(ctx: Context, db: sa.Connection, new_time: NewTime) -> Appointment:
    """Move the appointment to one of the times that find_new_times returned."""
    diary.move(db, own_record(db, ctx), new_time.appointment_id, new_time.slot_id, ctx.now)
    return _stored(db, ctx, new_time.appointment_id)


@move_appointment.check
def can_move(ctx: Context, db: sa.Connection, new_time: NewTime) -> dict[str, NewTime]:
    patient = own_record(db, ctx)
    old = diary.check_changeable(db, patient.id, new_time.appointment_id, ctx.now)
    row = diary.check_slot(db, patient, new_time.slot_id, ctx.now, moving=old.id)
    kept = new_time.model_dump(include={"id", "slot_id", "appointment_id"})
    return {"new_time": _visit(NewTime, row, ctx, was=diary.local(old, ctx.now.tzinfo), **kept)}


@tool(scopes=["appointments:write"], effect="idempotent_write", sensitivity="personal")
def cancel_appointment(ctx: Context, db: sa.Connection, appointment: Appointment) -> None:
    """Cancel an appointment."""
    diary.cancel(db, own_record(db, ctx), appointment.id, ctx.now)


@cancel_appointment.check
def can_cancel(ctx: Context, db: sa.Connection, appointment: Appointment) -> dict[str, Appointment]:
    row = diary.check_changeable(db, own_record(db, ctx).id, appointment.id, ctx.now)
    return {"appointment": _visit(Appointment, row, ctx)}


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


def _stored(db: sa.Connection, ctx: Context, appointment_id: str) -> Appointment:
    return _visit(Appointment, diary.check_changeable(db, ctx.user_id, appointment_id, ctx.now), ctx)


def _visit(kind: type[V], row: Row, ctx: Context, **more: Any) -> V:
    derived = {"starts": diary.local(row, ctx.now.tzinfo), "doctor": row.name, "doctor_ko": row.name_ko}
    return kind.model_validate(row._asdict() | derived | more)
