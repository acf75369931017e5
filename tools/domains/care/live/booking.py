"""Booking, moving and cancelling on the server: take the new slot, write the appointment, free the old slot.

These go as one transaction, or else in that order, in which a stop at any point books nobody twice.
"""

import logging
from collections.abc import Callable
from contextlib import suppress

from .... import Context, Database, Failed, HandOver, Refused, Unknown
from .. import chart, diary
from .. import resources as fhir
from ..clinic import Shown
from ..fhir.index import target
from ..tables import HOLDING, UPCOMING, Row
from .fitting import doctors_visits, suits
from .freeing import FREES, freed, is_taken_by, release, sweep_later, version
from .journal import Entry
from .reading import Reading, only
from .server import Answer, Change, Json, Lost, Query, Rejected
from .writing import KEY, Write, identifiers, without

_HOSTS = ("Practitioner", "PractitionerRole", "Location", "HealthcareService", "Device")

log = logging.getLogger("handrail")


class Booking:
    """Takes `slot_id`, gives up `appointment_id`, or both."""

    def __init__(
        self, reading: Reading, ctx: Context, db: Database, slot_id: str | None, appointment_id: str | None
    ) -> None:
        self._reading, self._ctx, self._slot_id, self._appointment_id = reading, ctx, slot_id, appointment_id
        self._db, self._entry = db, Entry(db, ctx.key)
        self._write = Write("Appointment", ctx.key, pending=bool(ctx.key) and self._entry.is_open())
        self._about_slot = reading.about_slot(slot_id) if slot_id else []
        self._transaction_failed, self._released = False, True
        self._depends_on = ""
        """The version of the slot without which nothing that has been sent can take effect."""
        self._directory: list[Json] = []
        self._ids: list[str] = []
        self._shown: tuple[Shown | None, Shown | None] = (None, None)

    def check(self) -> tuple[Row | None, Row | None]:
        reading, now = self._reading, self._ctx.now
        # A slot that this very message has found needs no second look until the patient has said yes.
        listed = None if self._ctx.key else reading.answers.seen("Slot", self._slot_id or "")
        reading.expect_diary(*[] if listed else self._about_slot)
        chart.opened(reading.patient())
        visits, old, slot = reading.visits(), None, None
        if self._appointment_id:
            old = diary.changeable(next((row for row in visits if row.id == self._appointment_id), None), now)
            reading.answers.foresee("visits", self._about_left(old.source))
        if self._slot_id:
            slot = self._free([listed] if listed else reading.ask(*self._about_slot), old)
            if any(row is not old and row.status in HOLDING and diary.overlap(row, slot) for row in visits):
                raise Refused("patient_busy")
            if {one["id"] for one in doctors_visits(reading, slot)} - {old and old.source["id"]}:
                raise Refused("slot_taken")
        if not self._is_possible(slot, old):
            raise HandOver("not_from_here", queue="reception")
        return slot, old

    def make(self, slot: Shown | None, appointment: Shown | None) -> Row:
        """The appointment as it now stands."""
        reading, self._shown = self._reading, (slot, appointment)
        try:
            done = self._write.attempt(self._look, self._send, self._confirmed)
            self._entry.end(complete=self._released)
        except (Refused, Failed):
            self._let_go()
            self._entry.end(complete=False)
            raise
        finally:
            reading.answers.forget()
            sweep_later(reading.server, self._db)
        rows = reading.as_visits([done], self._directory, self._ids)
        if not rows or (slot and rows[0].status not in UPCOMING):
            raise Unknown
        return rows[0]

    def _confirmed(self) -> tuple[Row | None, Row | None]:
        """As `check`, if both are still at the times that the patient was shown."""
        rows = self.check()
        for shown, row in zip(self._shown, rows, strict=True):
            if shown and row:
                shown.check(row)
        return rows

    def _free(self, found: list[Json], old: Row | None) -> Row:
        slot = next((row for row in self._reading.as_slots(found) if row.id == self._slot_id), None)
        holders = self._reading.holders(self._slot_id or "", found) - {old and old.source["id"]}
        if slot is None or holders or not (slot.offered or is_taken_by(self._write, slot.source)):
            raise Refused("slot_taken")
        if slot.starts <= self._ctx.now:
            raise Refused("slot_passed")
        return slot

    def _is_possible(self, slot: Row | None, old: Row | None) -> bool:
        can = self._reading.can
        if not all(row.source.get("meta", {}).get("versionId") for row in (slot, old) if row):
            return False
        if old is None:
            return can.books
        # One patient cannot move a group, and one slot cannot stand for several.
        several = _is_group(old) or len(self._reading.slots_of(old.source)) > 1
        if slot and (several or not can.checks_versions("Slot") or not suits(self._reading, slot, old)):
            return False
        return can.checks_versions("Appointment")

    def _about_left(self, appointment: Json) -> list[Query]:
        ids = sorted(self._reading.slots_of(appointment) - {self._slot_id or ""})
        return [query for id in ids for query in self._reading.about_slot(id)]

    def _left(self, appointment: Json) -> list[Json]:
        """The slots that this appointment alone keeps busy."""
        reading = self._reading
        found = reading.ask(*self._about_left(appointment))
        busy = (one for one in only("Slot", found) if one.get("status") in ("busy", "busy-tentative"))
        return [
            slot
            for slot in busy
            if slot.get("meta", {}).get("versionId") and reading.can.checks_versions("Slot")
            if not slot.get("overbooked") and reading.holders(slot["id"], found) <= {appointment["id"]}
        ]

    def _look(self, afresh: bool) -> Json | None:
        """The appointment, if this write has reached it. Whatever the write left unfinished is finished."""
        reading = self._reading
        if afresh:
            reading.answers.forget()
        # A first attempt follows its check, which has just read the patient's appointments.
        by_key = [] if "visits" in reading.answers.rows else [self._write.query]
        reading.expect_diary(*by_key, *self._about_slot)
        asked = reading.ask(*by_key, *self._about_slot)
        found = reading.appointments(*asked)
        self._directory, self._ids = reading.directory(), reading.ids()
        if done := next(filter(self._write.marks, found), None):
            failed = self._transaction_failed or not reading.server.is_atomic
            stands = done.get("status") in HOLDING and self._slot_id in reading.slots_of(done)
            if failed and stands and not self._held():
                self._take_back(done)
            self._released = release(reading, done)
        elif self._depends_on not in ("", *map(version, only("Slot", asked))) and not self._held():
            self._write.overtaken()
        return done

    def _send(self) -> Json:
        reading, server, until = self._reading, self._reading.server, self._reading.until
        slot, old = self._begin()
        left = self._left(old.source) if old and not _is_group(old) else []
        change = self._change(slot, old, left)
        claims = [self._claim(slot.source)] if slot else []

        def result(send: Callable[[], Answer]) -> Json:
            return self._write.result(change, send, reading.can, self._db)

        if (claims or left) and server.is_atomic and reading.can.takes("transaction"):
            self._depends_on = version(slot.source) if slot else ""
            changes = [*claims, change, *map(freed, left)]
            try:
                return result(lambda: server.transact(changes, until)[len(claims)])
            except Rejected:
                self._transaction_failed = True
                raise
        self._depends_on = ""
        for claim in claims:
            server.write(claim, until)
        done = result(lambda: server.write(change, until))
        self._released = release(reading, change.resource)
        return done

    def _begin(self) -> tuple[Row | None, Row | None]:
        """As `check`, but no other conversation of the patient's can take the time until this one ends."""
        slot, old = self.check()
        seen = {key for one in self._reading.appointments() for key in identifiers(one, KEY)}
        if self._entry.begin(self._ids[0], slot) <= seen:
            return slot, old
        self._reading.answers.forget()
        return self._confirmed()

    def _claim(self, slot: Json) -> Change:
        return Change(self._write.mark(without(slot, KEY)) | {"status": "busy"})

    def _change(self, slot: Row | None, old: Row | None, left: list[Json]) -> Change:
        if old is None:
            assert slot
            patient = {"actor": {"reference": f"Patient/{self._ids[0]}"}, "status": "accepted"}
            new = {
                "resourceType": "Appointment",
                "created": self._ctx.now.isoformat(),
                "participant": [patient],
            }
            kinds = ("serviceCategory", "serviceType", "specialty", "appointmentType")
            new |= {name: slot.source[name] for name in kinds if name in slot.source}
            return Change(self._write.mark(self._at(new, slot)), self._write.unless)
        visit = self._write.mark(without(old.source, FREES))
        visit["identifier"] += [{"system": FREES, "value": version(one)} for one in left]
        if slot:
            if slot.practitioner_id != old.practitioner_id:
                visit["participant"] = [one for one in visit["participant"] if not _is_host(one)]
            return Change(self._at(visit, slot))
        if not _is_group(old):
            return Change(visit | {"status": "cancelled"})
        people = [
            one | {"status": "declined"} if self._reading.is_theirs(one.get("actor", {})) else one
            for one in visit["participant"]
        ]
        return Change(visit | {"participant": people})

    def _at(self, visit: Json, slot: Row) -> Json:
        """The appointment in this slot, with whoever the slot's schedule is for."""
        present = {one.get("actor", {}).get("reference") for one in visit["participant"]}
        actors = [one for one in self._reading.actors(slot.source) if one.get("reference", "") not in present]
        return visit | {
            # Only the clinic confirms what it has not yet confirmed.
            "status": "pending" if visit.get("status") in ("pending", "proposed") else "booked",
            **{name: slot.source[name] for name in ("start", "end")},
            "minutesDuration": int((slot.ends - slot.starts).total_seconds() // 60) or 1,
            "slot": [{"reference": f"Slot/{slot.id}"}],
            "participant": [*visit["participant"], *({"actor": one, "status": "accepted"} for one in actors)],
        }

    def _held(self) -> Json | None:
        """The new slot, if this write has taken it."""
        slots = only("Slot", self._reading.ask(*self._about_slot))
        return next((slot for slot in slots if is_taken_by(self._write, slot)), None)

    def _let_go(self) -> None:
        """Give back a slot that was taken for an appointment never written. If this fails, a sweep will."""
        with suppress(Failed, Lost):
            if self._slot_id and not self._look(self._write.tries > 0) and (slot := self._held()):
                self._reading.server.write(freed(slot), self._reading.until)

    def _take_back(self, done: Json) -> None:
        """The server has kept the appointment of a transaction whose slot it refused."""
        server = self._reading.server
        server.is_atomic = False
        log.warning("The FHIR server kept a part of a failed transaction, so no more will be sent to it.")
        if self._appointment_id is None:
            with suppress(Failed, Lost):
                server.write(Change(without(done, KEY) | {"status": "entered-in-error"}), self._reading.until)
                raise Refused("slot_taken")
        raise Unknown


def _is_group(visit: Row) -> bool:
    return visit.id != visit.source["id"]


def _is_host(participant: Json) -> bool:
    return target(fhir.Reference.model_validate(participant.get("actor", {}))) in _HOSTS
