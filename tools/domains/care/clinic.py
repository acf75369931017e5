"""What the tools ask of a clinic. `embedded.py` answers from our own tables, and `live/` from a server."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol

from ... import Refused
from .tables import Row

TOOL_SECONDS = 15
"""The timeout of a tool that may have to wait for the clinic's server."""
NEARBY = timedelta(days=14)
"""Most wishes for a time are met within this."""


class Shown(NamedTuple):
    """A slot or an appointment as the patient confirmed it."""

    id: str
    starts: datetime

    def check(self, row: Row) -> Row:
        if row.starts != self.starts:
            raise Refused("changed")
        return row


class Clinic(Protocol):
    """The clinic as one patient may see it. Only `patient` and `call_back` serve a record that is closed.

    Each write takes effect once for the call's key, however often it is repeated.
    """

    def patient(self) -> Row | None: ...

    def prescriptions(self) -> Sequence[Row]:
        """Newest first."""
        ...

    def upcoming(self) -> Sequence[Row]:
        """Earliest first, with any whose record was set aside."""
        ...

    def staff(self, moving: Row | None) -> Sequence[Row]:
        """Whom the patient can book, or move this appointment to."""
        ...

    def free_slots(
        self, people: Collection[str], start: datetime, end: datetime, moving: Row | None = None
    ) -> Sequence[Row]:
        """Earliest first."""
        ...

    def changeable(self, appointment_id: str) -> Row:
        """Raises Refused unless the appointment is the patient's and still to come."""
        ...

    def check(self, slot_id: str | None, appointment_id: str | None) -> tuple[Row | None, Row | None]:
        """Both as they now stand. Raises Refused unless the one could be taken and the other given up."""
        ...

    def book(self, slot: Shown) -> Row: ...

    def move(self, appointment: Shown, slot: Shown) -> Row: ...

    def cancel(self, appointment: Shown) -> None: ...

    def call_back(self, phone: str, note: str | None) -> None: ...
