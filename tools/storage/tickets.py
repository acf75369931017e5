"""Tickets: a thread that needs people has at most one live ticket in each queue."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from .audit import Stamp
from .tables import tickets

GENERAL = "support"
"""The queue for work that any member of staff can do."""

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
    done: list[str] = []
    not_done: list[str] = []


def all_live(connection: sa.Connection, thread_id: str, *, lock: bool = False) -> Sequence[sa.Row[Any]]:
    """The thread's tickets that are not closed, oldest first."""
    return connection.execute(_LIVE.with_for_update() if lock else _LIVE, {"thread": thread_id}).all()


def live(connection: sa.Connection, thread_id: str) -> sa.Row[Any] | None:
    """The ticket that speaks for the thread: a claimed one first, then an urgent one, then the oldest."""
    return _foremost(all_live(connection, thread_id))


def open_ticket(connection: sa.Connection, stamp: Stamp, note: Note) -> int:
    """Put the note on its queue's live ticket, or open one. Repeating a note changes nothing.

    A team's ticket never leaves its queue. General work joins a ticket that the thread already has, and an
    emergency takes over the general ticket.
    """
    current = all_live(connection, stamp.thread_id, lock=True)
    by_queue = {ticket.queue: ticket for ticket in current}
    ticket = by_queue.get(note.queue)
    if note.urgent:
        ticket = ticket or by_queue.get(GENERAL)
        for other in current:  # whoever is talking with the customer must see it too
            if other.status == "claimed" and other is not ticket:
                add_note(connection, other, note, urgent=True)
    elif note.queue == GENERAL:
        noted = [other for other in current if note.model_dump() in other.notes]
        ticket = _foremost(noted) or ticket or _foremost(current)

    heading = {"urgent": note.urgent, "queue": note.queue, "reason": note.reason, "announced": False}
    if ticket is None:
        now = datetime.now(UTC)
        owner = {"thread_id": stamp.thread_id, "user_id": stamp.user_id, "assistant": stamp.assistant}
        row = {**owner, **heading, "status": "open", "created_at": now, "updated_at": now}
        statement = tickets.insert().values(notes=[note.model_dump()]).returning(tickets.c.id)
        return connection.execute(statement, row).scalar_one()
    add_note(connection, ticket, note, **(heading if note.urgent and not ticket.urgent else {}))
    return ticket.id


def add_note(connection: sa.Connection, ticket: sa.Row[Any], note: Note, **change: Any) -> None:
    if (entry := note.model_dump()) not in ticket.notes:
        update(connection, ticket.id, notes=[*ticket.notes, entry], **change)


def update(connection: sa.Connection, ticket_id: int, **change: Any) -> None:
    statement = tickets.update().where(tickets.c.id == ticket_id)
    connection.execute(statement, {"updated_at": datetime.now(UTC), **change})


def deciding(current: Sequence[sa.Row[Any]], write: sa.Row[Any]) -> int | None:
    """Which of a thread's live tickets decides a write: the one that its turn went to, or else the oldest."""
    reason = "unknown" if write.state == "unknown" else "needs_approval"

    def fit(ticket: sa.Row[Any]) -> tuple[bool, bool]:
        reasons = [note["reason"] for note in ticket.notes if note["turn_id"] == write.turn_id]
        return reason in reasons, bool(reasons)

    return max(current, key=fit).id if current else None


def _foremost(current: Sequence[sa.Row[Any]]) -> sa.Row[Any] | None:
    return max(current, key=lambda ticket: (ticket.status == "claimed", ticket.urgent), default=None)
