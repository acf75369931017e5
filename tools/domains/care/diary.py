"""Slots and appointments. Nobody, patient or practitioner, is ever booked twice for the same time."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone, tzinfo
from typing import Any

import sqlalchemy as sa

from ... import Refused
from . import chart
from .tables import HOLDING, UNREADABLE, UPCOMING, Row, appointments, patients, practitioners, slots

_STAFF = practitioners.c["name", "name_ko", "department", "department_ko"]
_STAFFED_SLOTS = sa.select(slots, *_STAFF).join(practitioners)
_BOOKED = appointments.c.status.in_(HOLDING)


def local(row: Row, zone: tzinfo | None) -> datetime:
    """When a slot or appointment starts on the clinic's own clock, or in `zone` if its record did not say."""
    return row.starts.astimezone(timezone(timedelta(minutes=row.utc_offset)) if row.utc_offset else zone)


def uses_sample_slots(connection: sa.Connection, patient: Row) -> bool:
    """Fictional patients never take a real slot. Real ones see fictional slots only if no others exist."""
    return patient.sample or not connection.scalar(sa.select(sa.exists().where(~slots.c.sample)))


def staff(connection: sa.Connection, patient: Row) -> Sequence[Row]:
    """The practitioners that this patient can book."""
    theirs = sa.select(slots.c.practitioner_id).filter_by(sample=uses_sample_slots(connection, patient))
    query = sa.select(practitioners).where(practitioners.c.id.in_(theirs))
    return connection.execute(query.order_by(practitioners.c.id)).all()


def free_slots(connection: sa.Connection, patient: Row, start: datetime, end: datetime) -> Sequence[Row]:
    """Slots that begin after `start` and before `end`, earliest first, with their practitioner."""
    query = _STAFFED_SLOTS.where(
        slots.c.sample == uses_sample_slots(connection, patient),
        slots.c.offered & (slots.c.starts > start) & (slots.c.starts < end),
        ~_overlap(appointments.c.practitioner_id == slots.c.practitioner_id),
        ~sa.exists().where(appointments.c.slot_id == slots.c.id, _BOOKED),
    )
    return connection.execute(query.order_by(slots.c.starts, slots.c.id)).all()


def upcoming(connection: sa.Connection, patient_id: str, now: datetime) -> Sequence[Row]:
    """With any whose record was set aside."""
    listed = appointments.c.status.in_((*UPCOMING, UNREADABLE)) & (appointments.c.starts > now)
    query = _appointments(connection, patient_id).where(listed)
    return connection.execute(query.order_by(appointments.c.starts)).all()


def appointment(connection: sa.Connection, patient_id: str, appointment_id: str) -> Row | None:
    query = _appointments(connection, patient_id).where(appointments.c.id == appointment_id)
    return connection.execute(query).first()


def check_slot(connection: sa.Connection, patient: Row, slot_id: str, now: datetime, moving: str = "") -> Row:
    """The slot, if the patient could take it now. The appointment that is `moving` is not in its own way."""
    slot = connection.execute(_STAFFED_SLOTS.where(slots.c.id == slot_id)).first()
    if slot is None or not slot.offered or slot.sample != uses_sample_slots(connection, patient):
        raise Refused("slot_taken")
    if slot.starts <= now:
        raise Refused("slot_passed")
    this, other = sa.select(slots.c.id).where(slots.c.id == slot_id), appointments.c.id != moving
    if connection.scalar(this.where(_overlap(other, appointments.c.patient_id.in_(patient.ids)))):
        raise Refused("patient_busy")
    holder = (appointments.c.practitioner_id == slot.practitioner_id) | (appointments.c.slot_id == slot_id)
    if connection.scalar(this.where(_overlap(other, holder))):
        raise Refused("slot_taken")
    return slot


def overlap(one: Row, other: Row) -> bool:
    return one.starts < other.ends and other.starts < one.ends


def changeable(found: Row | None, now: datetime) -> Row:
    if found is None or found.status not in UPCOMING:
        raise Refused("appointment_gone")
    if found.starts <= now:
        raise Refused("appointment_passed")
    return found


def book(connection: sa.Connection, patient: Row, slot_id: str, now: datetime, appointment_id: str) -> None:
    """Book a slot. Repeating the call with the same `appointment_id` changes nothing."""
    _lock(connection, patient.id, slot_id)
    if appointment(connection, patient.id, appointment_id) is None:
        values = _held(check_slot(connection, patient, slot_id, now))
        connection.execute(appointments.insert().values(id=appointment_id, patient_id=patient.id, **values))


def move(connection: sa.Connection, patient: Row, appointment_id: str, slot_id: str, now: datetime) -> Row:
    """Returns the appointment as it was. One UPDATE changes its time, so a failed move keeps the old one."""
    _lock(connection, patient.id, slot_id)
    old = changeable(appointment(connection, patient.id, appointment_id), now)
    if (old.slot_id, old.status) != (slot_id, "booked"):
        values = _held(check_slot(connection, patient, slot_id, now, moving=appointment_id))
        connection.execute(appointments.update().where(appointments.c.id == appointment_id).values(values))
    return old


def cancel(connection: sa.Connection, patient: Row, appointment_id: str, now: datetime) -> Row:
    _lock(connection, patient.id)
    old = changeable(appointment(connection, patient.id, appointment_id), now)
    change = appointments.update().where(appointments.c.id == appointment_id)
    connection.execute(change.values(status="cancelled", changed_here=True))
    return old


def clashes(connection: sa.Connection) -> Sequence[str]:
    """The ids of appointments booked here that overlap another, which only an import can bring about."""
    ours, theirs = appointments, appointments.alias()
    clash = sa.exists().where(
        theirs.c.id != ours.c.id,
        theirs.c.status.in_(HOLDING),
        theirs.c.starts < ours.c.ends,
        theirs.c.ends > ours.c.starts,
        (theirs.c.patient_id == ours.c.patient_id) | (theirs.c.practitioner_id == ours.c.practitioner_id),
    )
    query = sa.select(ours.c.id).where(ours.c.changed_here, ours.c.status == "booked", clash)
    return connection.scalars(query).all()


def _appointments(connection: sa.Connection, patient_id: str) -> sa.Select[Any]:
    query = sa.select(appointments, *_STAFF).outerjoin(practitioners)
    return query.where(appointments.c.patient_id.in_(chart.ids(connection, patient_id)))


def _overlap(*conditions: sa.ColumnElement[bool]) -> sa.Exists:
    overlapping = (appointments.c.starts < slots.c.ends) & (appointments.c.ends > slots.c.starts)
    return sa.exists().where(_BOOKED, overlapping, *conditions)


def _lock(connection: sa.Connection, patient_id: str, slot_id: str | None = None) -> None:
    # The unique indexes stop equal times. Overlapping ones need these locks, always taken in this order.
    connection.execute(sa.select(patients.c.id).where(patients.c.id == patient_id).with_for_update())
    if slot_id is not None:
        owner = sa.select(slots.c.practitioner_id).where(slots.c.id == slot_id)
        doctor = sa.select(practitioners.c.id).where(practitioners.c.id.in_(owner))
        connection.execute(doctor.with_for_update())


def _held(slot: Row) -> dict[str, Any]:
    names = ("practitioner_id", "starts", "ends", "utc_offset", "sample")
    copied = {name: getattr(slot, name) for name in names}
    return {**copied, "slot_id": slot.id, "status": "booked", "changed_here": True}
