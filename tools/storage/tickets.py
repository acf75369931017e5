"""Tickets: a thread that needs people has at most one live ticket in each queue."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from .audit import Stamp
from .tables import ledger, tickets

GENERAL = "support"
"""The queue for work that any member of staff can do."""
URGENT = "urgent"
WAVED_OFF = "waved_off"

_LIVE = (
    sa.select(tickets)
    .where(tickets.c.thread_id == sa.bindparam("thread"), tickets.c.status.in_(("open", "claimed")))
    .order_by(tickets.c.id)
)


class Note(BaseModel):
    """Why one turn needed a person, and how far it got."""

    turn_id: str
    reason: str
    queue: str = GENERAL
    urgent: bool = False
    at: datetime | None = None
    said: str = ""
    """The customer's request, in their words."""
    done: list[str] = []
    not_done: list[str] = []
    to_do: list[str] = []
    """What the turn has left for staff to do, such as a call."""
    repeats: str = ""
    """The key of the unsettled write that the turn asked for again."""
    asked_in: str = ""
    """The thread in which it did, if that is not the ticket's."""


def all_live(connection: sa.Connection, thread_id: str, *, lock: bool = False) -> Sequence[sa.Row[Any]]:
    """The thread's tickets that are not closed, oldest first."""
    return connection.execute(_LIVE.with_for_update() if lock else _LIVE, {"thread": thread_id}).all()


def live(connection: sa.Connection, thread_id: str) -> sa.Row[Any] | None:
    """The ticket that speaks for the thread: a claimed one first, then an urgent one, then the oldest."""
    return _foremost(all_live(connection, thread_id))


def open_ticket(connection: sa.Connection, stamp: Stamp, note: Note) -> int:
    """Put the note on its queue's live ticket, or open one. Repeating a note changes nothing.

    A team's ticket never leaves its queue by itself. General work joins a ticket that the thread already
    has, and an emergency takes over the general ticket.
    """
    if note.repeats and (ticket := deciding_ticket(connection, note.repeats)):
        if ticket.thread_id != stamp.thread_id:  # with no words, which erasing their thread would not reach
            note = Note(turn_id=note.turn_id, reason=note.reason, repeats=note.repeats)
            note.asked_in = stamp.thread_id
        add_note(connection, ticket, note)
        return ticket.id

    current = all_live(connection, stamp.thread_id, lock=True)
    by_queue = {ticket.queue: ticket for ticket in current}
    ticket = by_queue.get(note.queue)
    if note.urgent:
        ticket = ticket or by_queue.get(GENERAL)
        for other in current:  # whoever is talking with the customer must see it too
            if other.status == "claimed" and other is not ticket:
                add_note(connection, other, note, urgent=True, alerted_at=datetime.now(UTC))
    elif note.queue == GENERAL:
        noted = [other for other in current if _has(other, note)]
        ticket = _foremost(noted) or ticket or _foremost(current)

    heading = {"urgent": note.urgent, "queue": note.queue, "reason": note.reason, **alert()}
    if ticket is None:
        now = datetime.now(UTC)
        owner = {"thread_id": stamp.thread_id, "user_id": stamp.user_id, "assistant": stamp.assistant}
        row = {**owner, **heading, "status": "open", "created_at": now, "updated_at": now}
        statement = tickets.insert().values(notes=[_dated(note)]).returning(tickets.c.id)
        return connection.execute(statement, row).scalar_one()
    is_news = note.urgent and not (ticket.urgent and ticket.queue == note.queue)
    add_note(connection, ticket, note, **(heading if is_news else {}))
    return ticket.id


def answer_alarm(connection: sa.Connection, thread_id: str, alarm_turn: str, *, waved_off: bool) -> None:
    """Note that the customer went on after a turn's emergency guidance, or said that it is no emergency.

    The ticket stays for staff to judge. It stops being urgent once each of its alarms has been waved off.
    """
    answer = Note(turn_id=alarm_turn, reason=WAVED_OFF if waved_off else "carried_on")
    for ticket in all_live(connection, thread_id, lock=True):
        notes = [*notes_of(ticket), answer]
        alarms = {note.turn_id for note in notes if note.urgent}
        if alarm_turn in alarms:
            calm = alarms <= {note.turn_id for note in notes if note.reason == WAVED_OFF}
            reason = WAVED_OFF if ticket.reason == "urgent" else ticket.reason
            add_note(connection, ticket, answer, **({"urgent": False, "reason": reason} if calm else {}))


def notes_of(ticket: sa.Row[Any]) -> list[Note]:
    return [Note.model_validate(entry) for entry in ticket.notes]


def add_note(connection: sa.Connection, ticket: sa.Row[Any], note: Note, **change: Any) -> None:
    if not _has(ticket, note):
        update(connection, ticket.id, notes=[*ticket.notes, _dated(note)], **change)


def set_notes(connection: sa.Connection, ticket_id: int, notes: Sequence[Note], **change: Any) -> None:
    update(connection, ticket_id, notes=[note.model_dump(mode="json") for note in notes], **change)


def update(connection: sa.Connection, ticket_id: int, **change: Any) -> None:
    statement = tickets.update().where(tickets.c.id == ticket_id)
    connection.execute(statement, {"updated_at": datetime.now(UTC), **change})


def alert(reminders: int = 0) -> dict[str, Any]:
    """The change that has a ticket announced, on the desk and to the webhook."""
    return {"announced": False, "alerted_at": datetime.now(UTC), "reminders": reminders}


def deciding(current: Sequence[sa.Row[Any]], write: sa.Row[Any]) -> int | None:
    """Which of a thread's live tickets decides a write: the one that its turn went to, or else the oldest."""
    reason = "unknown" if write.state == "unknown" else "needs_approval"

    def fit(ticket: sa.Row[Any]) -> tuple[bool, bool]:
        reasons = [note["reason"] for note in ticket.notes if note["turn_id"] == write.turn_id]
        return reason in reasons, bool(reasons)

    return max(current, key=fit).id if current else None


def deciding_ticket(connection: sa.Connection, key: str) -> sa.Row[Any] | None:
    """The live ticket that decides the write with this key, locked."""
    write = connection.execute(sa.select(ledger).where(ledger.c.key == key)).first()
    current = all_live(connection, write.thread_id, lock=True) if write else ()
    return next((ticket for ticket in current if write and ticket.id == deciding(current, write)), None)


def _has(ticket: sa.Row[Any], note: Note) -> bool:
    return note.model_dump(exclude={"at"}) in (other.model_dump(exclude={"at"}) for other in notes_of(ticket))


def _dated(note: Note) -> dict[str, Any]:
    return note.model_copy(update={"at": datetime.now(UTC)}).model_dump(mode="json")


def _foremost(current: Sequence[sa.Row[Any]]) -> sa.Row[Any] | None:
    return max(current, key=lambda ticket: (ticket.status == "claimed", ticket.urgent), default=None)
