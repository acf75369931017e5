"""Setting slots free: those that an appointment has left, and those of a write that was cut off."""

import logging
import threading
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy.exc import OperationalError

from .... import Database, Failed
from ..tables import Row
from . import journal
from .answers import Answers
from .reading import Reading, only
from .server import Change, Json, Lost, Server
from .writing import KEY, Write, identifiers, without

FREES = "urn:handrail:frees"
"""On an appointment, as ID/VERSION: a slot that it has left. Only that version may be set free."""
SWEEP_SECONDS = 30

log = logging.getLogger("handrail")
_due: set[tuple[Server, Database]] = set()


def freed(slot: Json) -> Change:
    return Change(without(slot, KEY) | {"status": "free"})


def version(slot: Json) -> str:
    return f"{slot.get('id')}/{slot.get('meta', {}).get('versionId')}"


def is_taken_by(write: Write, slot: Json) -> bool:
    return slot.get("status") == "busy" and write.marks(slot)


def release(reading: Reading, appointment: Json) -> bool:
    """Whether all that it has left is dealt with. The patient's change is made by now, so nothing raises."""
    for _ in range(2):
        with suppress(Failed, Lost):
            for left in identifiers(appointment, FREES):
                found = reading.ask(*reading.about_slot(id := left.partition("/")[0]))
                for slot in only("Slot", found):
                    if version(slot) == left and reading.holders(id, found) <= {appointment["id"]}:
                        reading.server.write(freed(slot), reading.until)
            return True
        reading.answers.forget()
    return False


def sweep_later(server: Server, db: Database) -> None:
    """Sweep, outside any turn, for as long as the journal has a write that is not complete."""

    def run() -> None:
        _due.discard((server, db))
        if server is Server.configured():
            with suppress(OperationalError):
                if sweep(server, db):
                    return
            sweep_later(server, db)

    if (server, db) not in _due:
        _due.add((server, db))
        timer = threading.Timer(SWEEP_SECONDS, run)
        timer.daemon = True
        timer.start()


def sweep(server: Server, db: Database) -> bool:
    """Free the slots of abandoned writes. Returns whether nothing is left to look at."""
    for row in journal.incomplete(db):
        if (entry := journal.Entry(db, row.key)).is_abandoned():
            with suppress(Failed, Lost):
                if _clear_up(server, entry, row):
                    entry.drop()
                    continue
            log.warning("The write %s may have left a slot busy. It will be looked at again.", row.key)
    return not journal.incomplete(db)


def _clear_up(server: Server, entry: journal.Entry, row: Row) -> bool:
    reading = Reading(Answers(server, row.patient_id), row.patient_id, datetime.now(UTC))
    write = Write("Appointment", row.key)
    found = reading.ask(write.query, *(reading.about_slot(row.slot_id) if row.slot_id else []))
    if done := next(filter(write.marks, reading.appointments(*found)), None):
        return release(reading, done)
    for slot in only("Slot", found):
        # A retry notes itself and then takes the slot anew. So it shows here, or this version is refused.
        if is_taken_by(write, slot) and not reading.holders(slot["id"], found) and entry.is_abandoned():
            server.write(freed(slot), reading.until)
    return True
