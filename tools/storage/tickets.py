"""Tickets: a thread that needs a person has exactly one that is not closed."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from .audit import Stamp
from .tables import tickets

_LIVE = sa.select(tickets).where(tickets.c.thread_id == sa.bindparam("thread"), tickets.c.status != "closed")


class Note(BaseModel):
    """Why one turn needed a person, and how far it got."""

    turn_id: str
    reason: str
    queue: str = "support"
    urgent: bool = False
    done: list[str] = []
    not_done: list[str] = []


def live(connection: sa.Connection, thread_id: str, *, lock: bool = False) -> sa.Row[Any] | None:
    return connection.execute(_LIVE.with_for_update() if lock else _LIVE, {"thread": thread_id}).first()


def open_ticket(connection: sa.Connection, stamp: Stamp, note: Note) -> int:
    """Open a ticket, or add the note to the thread's live one. Repeating a note changes nothing."""
    now, entry = datetime.now(UTC), note.model_dump()
    heading = {"urgent": note.urgent, "queue": note.queue, "reason": note.reason, "announced": False}
    ticket = live(connection, stamp.thread_id, lock=True)
    if ticket is None:
        owner = {"thread_id": stamp.thread_id, "user_id": stamp.user_id, "assistant": stamp.assistant}
        row = {**owner, **heading, "status": "open", "notes": [entry], "created_at": now, "updated_at": now}
        return connection.execute(tickets.insert().returning(tickets.c.id), row).scalar_one()
    if entry not in ticket.notes:
        # A ticket that becomes urgent, or now needs particular staff, is filed and announced anew.
        refiled = not ticket.urgent and (note.urgent or note.queue not in ("support", ticket.queue))
        change = {"notes": [*ticket.notes, entry], "updated_at": now, **(heading if refiled else {})}
        connection.execute(tickets.update().where(tickets.c.id == ticket.id), change)
    return ticket.id
