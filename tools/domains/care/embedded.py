"""The clinic that is kept in Handrail's own tables: the sample, and whatever has been imported."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from ... import Context, Database, HandOver, Unknown, insert
from . import chart, diary
from .clinic import Shown
from .sample import open_clinic
from .tables import UPCOMING, Row, callbacks, take_key


@dataclass
class Embedded:
    """Each write takes its key in the transaction of its effect, so a repeat only reports it."""

    db: Database
    ctx: Context

    def patient(self) -> Row | None:
        with self.db.read() as connection:
            return chart.patient(connection, self.ctx.user_id)

    def prescriptions(self) -> Sequence[Row]:
        with self.db.read() as connection:
            return chart.prescribed(connection, self._own(connection).id)

    def upcoming(self) -> Sequence[Row]:
        with self.db.read() as connection:
            return diary.upcoming(connection, self._own(connection).id, self.ctx.now)

    def staff(self, moving: Row | None) -> Sequence[Row]:
        with self.db.read() as connection:
            fictional = diary.uses_sample_slots(connection, self._own(connection))
        if fictional:
            if moving and not moving.sample:  # A real appointment is never given up for a fictional one.
                raise HandOver("no_slots", queue="reception")
            open_clinic(self.db, self.ctx.now)
        with self.db.read() as connection:
            return diary.staff(connection, self._own(connection))

    def free_slots(
        self, people: Collection[str], start: datetime, end: datetime, moving: Row | None = None
    ) -> Sequence[Row]:
        with self.db.read() as connection:
            slots = diary.free_slots(connection, self._own(connection), start, end)
        return [slot for slot in slots if slot.practitioner_id in people]

    def changeable(self, appointment_id: str) -> Row:
        with self.db.read() as connection:
            found = diary.appointment(connection, self._own(connection).id, appointment_id)
        return diary.changeable(found, self.ctx.now)

    def check(self, slot_id: str | None, appointment_id: str | None) -> tuple[Row | None, Row | None]:
        old = self.changeable(appointment_id) if appointment_id else None
        if slot_id is None:
            return None, old
        with self.db.read() as connection:
            patient = self._own(connection)
            return diary.check_slot(connection, patient, slot_id, self.ctx.now, appointment_id or ""), old

    def book(self, slot: Shown) -> Row:
        with self.db.write() as connection:
            if take_key(connection, self.ctx.key):
                diary.book(connection, self._own(connection), slot.id, self.ctx.now, self.ctx.key)
                slot.check(self._visit(connection, self.ctx.key))
            return self._visit(connection, self.ctx.key)

    def move(self, appointment: Shown, slot: Shown) -> Row:
        with self.db.write() as connection:
            if take_key(connection, self.ctx.key):
                old = diary.move(connection, self._own(connection), appointment.id, slot.id, self.ctx.now)
                appointment.check(old)
                slot.check(self._visit(connection, appointment.id))
            return self._visit(connection, appointment.id)

    def cancel(self, appointment: Shown) -> None:
        with self.db.write() as connection:
            if take_key(connection, self.ctx.key):
                old = diary.cancel(connection, self._own(connection), appointment.id, self.ctx.now)
                appointment.check(old)

    def call_back(self, phone: str, note: str | None) -> None:
        ctx = self.ctx
        row = {"id": ctx.key, "patient_id": ctx.user_id, "phone": phone, "note": note, "created": ctx.now}
        with self.db.write() as connection:
            connection.execute(insert(connection, callbacks).on_conflict_do_nothing(), row)

    def _own(self, connection: sa.Connection) -> Row:
        return chart.opened(chart.patient(connection, self.ctx.user_id))

    def _visit(self, connection: sa.Connection, appointment_id: str) -> Row:
        """A write that is repeated after a crash may find that its appointment has since been called off."""
        found = diary.appointment(connection, self.ctx.user_id, appointment_id)
        if found is None or found.status not in UPCOMING:
            raise Unknown
        return found
