"""Booking, moving and cancelling on the server: take the new slot, write the appointment, free the old slot.

These go as one transaction, or else in that order, in which a stop at any point books nobody twice.
"""

import logging
from contextlib import suppress

from .... import Context, Failed, HandOver, Refused, Unknown
from .. import chart, diary
from ..clinic import Shown
from ..fhir import resources as fhir
from ..fhir.index import target
from ..tables import HOLDING, UPCOMING, Row
from .reading import Reading, only
from .server import Change, Json, Lost, Rejected
from .writing import KEY, Write, identifiers, without

FREES = "urn:handrail:frees"
"""On an appointment, as ID/VERSION: a slot that it has left. Only that version may be set free."""
_HOSTS = ("Practitioner", "PractitionerRole", "Location", "HealthcareService", "Device")

log = logging.getLogger("handrail")


class Booking:
    """Takes `slot_id`, gives up `appointment_id`, or both."""

    def __init__(
        self, reading: Reading, ctx: Context, slot_id: str | None, appointment_id: str | None
    ) -> None:
        self._reading, self._ctx, self._slot_id, self._appointment_id = reading, ctx, slot_id, appointment_id
        self._write = Write("Appointment", ctx.key)
        self._about_slot = reading.about_slot(slot_id) if slot_id else []
        self._transaction_failed = False
        self._directory: list[Json] = []
        self._ids: list[str] = []

    def check(self) -> tuple[Row | None, Row | None]:
        reading, now = self._reading, self._ctx.now
        # A slot that this very message has found needs no second look until the patient has said yes.
        listed = None if self._ctx.key else reading.answers.seen("Slot", self._slot_id or "")
        reading.expect_diary(*[] if listed else self._about_slot)
        chart.opened(reading.patient())
        visits, old, slot = reading.visits(), None, None
        if self._appointment_id:
            old = diary.changeable(next((row for row in visits if row.id == self._appointment_id), None), now)
            self._left(old.source)
        if self._slot_id:
            slot = self._free([listed] if listed else reading.ask(*self._about_slot), old)
            if any(row is not old and row.status in HOLDING and diary.overlap(row, slot) for row in visits):
                raise Refused("patient_busy")
        if not self._is_possible(slot, old):
            raise HandOver("not_from_here", queue="reception")
        return slot, old

    def make(self, slot: Shown | None, appointment: Shown | None) -> Row:
        """The appointment as it now stands."""
        reading = self._reading

        def check() -> None:
            for shown, row in zip((slot, appointment), self.check(), strict=True):
                if shown and row:
                    shown.check(row)

        try:
            done = self._write.attempt(self._look, self._send, check)
        except (Refused, Failed):
            self._let_go()
            raise
        finally:
            reading.answers.forget()
        rows = reading.as_visits([done], self._directory, self._ids)
        if not rows or (slot and rows[0].status not in UPCOMING):
            raise Unknown
        return rows[0]

    def _free(self, found: list[Json], old: Row | None) -> Row:
        slot = next((row for row in self._reading.as_slots(found) if row.id == self._slot_id), None)
        holders = self._reading.holders(self._slot_id or "", found) - {old and old.source["id"]}
        if slot is None or holders or not (slot.offered or self._is_ours(slot.source)):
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
        return can.checks_versions("Appointment") and not (
            slot and (several or not can.checks_versions("Slot"))
        )

    def _is_ours(self, slot: Json) -> bool:
        return slot.get("status") == "busy" and self._write.marks(slot)

    def _left(self, appointment: Json) -> list[Json]:
        """The slots that this appointment alone keeps busy."""
        reading = self._reading
        ids = sorted(reading.slots_of(appointment) - {self._slot_id or ""})
        queries = [query for id in ids for query in reading.about_slot(id)]
        found = reading.answers.follow_up("visits", queries, reading.until)
        busy = (one for one in only("Slot", found) if one.get("status") in ("busy", "busy-tentative"))
        return [
            slot
            for slot in busy
            if slot["id"] in ids
            and slot.get("meta", {}).get("versionId")
            and reading.can.checks_versions("Slot")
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
        found = reading.appointments(*reading.ask(*by_key, *self._about_slot))
        self._directory, self._ids = reading.directory(), reading.ids()
        if done := next(filter(self._write.marks, found), None):
            failed = self._transaction_failed or not reading.server.is_atomic
            stands = done.get("status") == "booked" and self._slot_id in reading.slots_of(done)
            if failed and stands and not self._held():
                self._take_back(done)
            self._release(done)
        return done

    def _send(self) -> Json:
        server, until = self._reading.server, self._reading.until
        slot, old = self.check()
        left = self._left(old.source) if old and not _is_group(old) else []
        change = self._change(slot, old, left)
        claims = [] if slot is None or self._is_ours(slot.source) else [self._claim(slot.source)]
        if (claims or left) and server.is_atomic and self._reading.can.takes("transaction"):
            changes = [*claims, change, *map(_freed, left)]
            try:
                return self._write.result(change, lambda: server.transact(changes, until)[len(claims)])
            except Rejected:
                self._transaction_failed = True
                raise
        for claim in claims:
            server.write(claim, until)
        done = self._write.result(change, lambda: server.write(change, until))
        self._release(change.resource)
        return done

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
        visit["identifier"] += [{"system": FREES, "value": _version(one)} for one in left]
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
            "status": "booked",
            **{name: slot.source[name] for name in ("start", "end")},
            "minutesDuration": int((slot.ends - slot.starts).total_seconds() // 60) or 1,
            "slot": [{"reference": f"Slot/{slot.id}"}],
            "participant": [*visit["participant"], *({"actor": one, "status": "accepted"} for one in actors)],
        }

    def _held(self) -> Json | None:
        """The new slot, if this write has taken it."""
        return next(filter(self._is_ours, only("Slot", self._reading.ask(*self._about_slot))), None)

    def _release(self, appointment: Json) -> None:
        """The patient's change is made by now, so a slot that stays busy is a matter for the log alone."""
        reading = self._reading
        for version in identifiers(appointment, FREES):
            read = reading.about_slot(id := version.partition("/")[0])[0]
            for _ in range(2):
                with suppress(Failed, Lost):
                    for slot in (one for one in reading.ask(read) if _version(one) == version):
                        reading.server.write(_freed(slot), reading.until)
                    break
                reading.answers.forget()
            else:
                log.warning("Slot/%s has no appointment now, but could not be set free.", id)

    def _let_go(self) -> None:
        """Give back a slot that was taken for an appointment which was never written."""
        if not self._slot_id or self._write.in_doubt:
            return
        try:
            if not self._look(self._write.tries > 0) and (slot := self._held()):
                self._reading.server.write(_freed(slot), self._reading.until)
        except (Failed, Lost):
            log.warning("Slot/%s may have been left busy with no appointment.", self._slot_id)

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


def _freed(slot: Json) -> Change:
    return Change(without(slot, KEY) | {"status": "free"})


def _version(slot: Json) -> str:
    return f"{slot.get('id')}/{slot.get('meta', {}).get('versionId')}"


def _is_group(visit: Row) -> bool:
    return visit.id != visit.source["id"]


def _is_host(participant: Json) -> bool:
    return target(fhir.Reference.model_validate(participant.get("actor", {}))) in _HOSTS
