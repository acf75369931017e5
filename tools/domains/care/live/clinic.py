"""The clinic whose records are on a FHIR server. Nothing of them is kept from one message to the next."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from .... import Context, Failed
from .. import chart, diary
from ..clinic import Clinic, Shown
from ..fhir.export import callback
from ..tables import UNREADABLE, UPCOMING, Row
from .answers import Answers
from .booking import Booking
from .reading import Reading
from .server import Change, Json, Server
from .writing import Write


class Live:
    def __init__(self, server: Server, ctx: Context, local: Clinic) -> None:
        """`local` keeps a request for a call that the server has no place for."""
        self._ctx, self._local = ctx, local
        self._reading = Reading(Answers.of(server, ctx), ctx.user_id, ctx.now, writing=bool(ctx.key))

    def patient(self) -> Row | None:
        return self._reading.patient()

    def prescriptions(self) -> Sequence[Row]:
        rows = self._reading.prescriptions()
        chart.opened(self.patient())
        return rows

    def upcoming(self) -> Sequence[Row]:
        visits = self._reading.visits()
        chart.opened(self.patient())
        return [row for row in visits if row.status in (*UPCOMING, UNREADABLE) and row.starts > self._ctx.now]

    def staff(self, moving: Row | None) -> Sequence[Row]:
        self.upcoming()
        people = {person.id: person for person in self._reading.hosts().values()}
        return [people[id] for id in sorted(people)]

    def free_slots(self, people: Collection[str], start: datetime, end: datetime) -> Sequence[Row]:
        return self._reading.free_slots(people, start, end)

    def changeable(self, appointment_id: str) -> Row:
        visits = self._reading.visits()
        chart.opened(self.patient())
        return diary.changeable(
            next((row for row in visits if row.id == appointment_id), None), self._ctx.now
        )

    def check(self, slot_id: str | None, appointment_id: str | None) -> tuple[Row | None, Row | None]:
        return Booking(self._reading, self._ctx, slot_id, appointment_id).check()

    def book(self, slot: Shown) -> Row:
        return Booking(self._reading, self._ctx, slot.id, None).make(slot, None)

    def move(self, appointment: Shown, slot: Shown) -> Row:
        return Booking(self._reading, self._ctx, slot.id, appointment.id).make(slot, appointment)

    def cancel(self, appointment: Shown) -> None:
        Booking(self._reading, self._ctx, None, appointment.id).make(None, appointment)

    def call_back(self, phone: str, note: str | None) -> None:
        reading, kind, patient = self._reading, self._reading.can.callback, self.patient()
        if kind is None or patient is None:
            return self._local.call_back(phone, note)
        write, request = Write(kind, self._ctx.key), callback(patient.id, phone, note, self._ctx.now)
        body = _task(request) if kind == "Task" else request
        change = Change(write.mark({"resourceType": kind, **body}), write.unless)

        def look(_: bool) -> Json | None:
            reading.answers.forget()
            return next(filter(write.marks, reading.ask(write.query)), None)

        def send() -> Json:
            return write.result(change, lambda: reading.server.write(change, reading.until))

        write.attempt(look, send, lambda: None)
        return None


def warm(server: Server) -> None:
    """Learn what no patient should have to wait for. A server that is down must not stop the start."""
    with suppress(Failed):
        Reading(Answers(server, ""), "", datetime.now(UTC)).directory()


def _task(request: Json) -> Json:
    return {
        "status": "requested",
        "intent": "order",
        "code": request["medium"][0],
        "description": "\n".join(part["contentString"] for part in request["payload"]),
        "for": request["subject"],
        **{name: request[name] for name in ("requester", "authoredOn")},
    }
