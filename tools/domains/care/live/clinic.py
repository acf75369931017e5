"""The clinic whose records are on a FHIR server. Nothing of them is kept from one message to the next."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from .... import Context, Database, Failed
from .. import chart, diary
from ..clinic import Shown
from ..embedded import Embedded
from ..fhir.export import callback
from ..tables import UNREADABLE, UPCOMING, Row
from .answers import Answers
from .booking import Booking
from .fitting import suits
from .freeing import sweep_later
from .reading import Reading
from .server import Change, Json, Server
from .writing import Write


class Live:
    def __init__(self, server: Server, ctx: Context, db: Database) -> None:
        self._ctx, self._db = ctx, db
        self._reading = Reading(Answers.of(server, ctx), ctx.user_id, ctx.now, writing=bool(ctx.key))

    def patient(self) -> Row | None:
        return self._reading.patient()

    def prescriptions(self) -> Sequence[Row]:
        rows = self._reading.prescriptions()
        chart.opened(self.patient())
        return rows

    def upcoming(self) -> Sequence[Row]:
        if self._ctx.intent in ("book", "move"):
            self._reading.expect_slots()
        visits = self._reading.visits()
        chart.opened(self.patient())
        return [row for row in visits if row.status in (*UPCOMING, UNREADABLE) and row.starts > self._ctx.now]

    def staff(self, moving: Row | None) -> Sequence[Row]:
        self.upcoming()
        people = {person.id: person for person in self._reading.hosts().values()}
        return [people[id] for id in sorted(people)]

    def free_slots(
        self, people: Collection[str], start: datetime, end: datetime, moving: Row | None = None
    ) -> Sequence[Row]:
        slots = self._reading.free_slots(people, start, end)
        return [slot for slot in slots if not moving or suits(self._reading, slot, moving)]

    def changeable(self, appointment_id: str) -> Row:
        self.upcoming()
        found = next((row for row in self._reading.visits() if row.id == appointment_id), None)
        return diary.changeable(found, self._ctx.now)

    def check(self, slot_id: str | None, appointment_id: str | None) -> tuple[Row | None, Row | None]:
        return Booking(self._reading, self._ctx, self._db, slot_id, appointment_id).check()

    def book(self, slot: Shown) -> Row:
        return Booking(self._reading, self._ctx, self._db, slot.id, None).make(slot, None)

    def move(self, appointment: Shown, slot: Shown) -> Row:
        return Booking(self._reading, self._ctx, self._db, slot.id, appointment.id).make(slot, appointment)

    def cancel(self, appointment: Shown) -> None:
        Booking(self._reading, self._ctx, self._db, None, appointment.id).make(None, appointment)

    def call_back(self, phone: str, note: str | None) -> None:
        reading, kind, patient = self._reading, self._reading.can.callback, self.patient()
        if kind is None or patient is None:
            return Embedded(self._db, self._ctx).call_back(phone, note)
        write, request = Write(kind, self._ctx.key), callback(patient.id, phone, note, self._ctx.now)
        body = _task(request) if kind == "Task" else request
        change = Change(write.mark({"resourceType": kind, **body}), write.unless)

        def look(_: bool) -> Json | None:
            reading.answers.forget()
            return next(filter(write.marks, reading.ask(write.query)), None)

        def send() -> Json:
            sending = partial(reading.server.write, change, reading.until)
            return write.result(change, sending, reading.can, self._db)

        write.attempt(look, send, lambda: None)
        return None


def warm(server: Server, db: Database) -> None:
    """Learn what no patient should have to wait for. A server that is down must not stop the start."""
    sweep_later(server, db)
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
