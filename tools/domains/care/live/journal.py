"""Our own note of each change to the server's diary, for the two things that FHIR has no condition for.

It keeps two conversations from giving one patient or doctor overlapping times, whichever workers serve them.
And it names the writes that were cut off, whose slots may have to be set free.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from .... import Database, Refused, one_at_a_time
from ..clinic import TOOL_SECONDS
from ..tables import Row, journal

GRACE = timedelta(minutes=2)
"""How long after a write a request of its might still take effect."""
WAIT_SECONDS = 5
_LOCK = 0x63617265
_DONE = journal.c.state == "done"


@dataclass(frozen=True)
class Entry:
    db: Database
    key: str

    def begin(self, patient_id: str, slot: Row | None) -> set[str]:
        """Wait for other writes that would clash with this one, and return the keys of those just made."""
        own: dict[str, object] = {"key": self.key, "patient_id": patient_id, "state": "open"}
        if slot:
            own |= {name: getattr(slot, name) for name in ("practitioner_id", "starts", "ends")}
            own |= {"slot_id": slot.id}
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            with self.db.write() as connection:
                one_at_a_time(connection, _LOCK)
                rivals = connection.execute(self._rivals(patient_id, slot)).all() if slot else []
                now = datetime.now(UTC)
                if not (running := [rival for rival in rivals if rival.until > now]):
                    connection.execute(journal.delete().where(self._own | (_DONE & _is_old())))
                    own["until"] = now + timedelta(seconds=TOOL_SECONDS)
                    connection.execute(journal.insert(), own)
                    return {rival.key for rival in rivals}
            if time.monotonic() > deadline:
                raise Refused("time_in_use" if running[0].patient_id == patient_id else "slot_taken")
            time.sleep(0.05)

    def end(self, *, complete: bool) -> None:
        with self.db.write() as connection:
            ended = {"until": datetime.now(UTC), "state": "done" if complete else "ended"}
            connection.execute(journal.update().where(self._own).values(ended))

    def is_open(self) -> bool:
        """Whether an attempt has begun, and was cut off or never learnt how it ended."""
        return self._is(journal.c.state == "open")

    def is_abandoned(self) -> bool:
        return self._is(_is_old())

    def drop(self) -> None:
        with self.db.write() as connection:
            connection.execute(journal.delete().where(self._own, _is_old()))

    def _is(self, condition: sa.ColumnElement[bool]) -> bool:
        with self.db.read() as connection:
            return bool(connection.scalar(sa.select(sa.exists().where(self._own, condition))))

    def _rivals(self, patient_id: str, slot: Row) -> sa.Select[Any]:
        # Rivals for one slot need not wait for each other, since the server's version check decides.
        doctors = (journal.c.practitioner_id == slot.practitioner_id) & (journal.c.slot_id != slot.id)
        overlap = (journal.c.starts < slot.ends) & (journal.c.ends > slot.starts)
        return journal.select().where(~self._own, overlap, (journal.c.patient_id == patient_id) | doctors)

    @property
    def _own(self) -> sa.ColumnElement[bool]:
        return journal.c.key == self.key


def incomplete(db: Database) -> Sequence[Row]:
    with db.read() as connection:
        return connection.execute(journal.select().where(~_DONE)).all()


def _is_old() -> sa.ColumnElement[bool]:
    return journal.c.until <= datetime.now(UTC) - GRACE
