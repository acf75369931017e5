"""A ticket's history: who did what, and their internal notes."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from ...tools.storage.tables import ticket_history, tickets
from ..chat.transcripts import Row
from . import staff
from .views import Act


def add(
    connection: sa.Connection,
    ticket_id: int,
    operator: str,
    action: str,
    text: str | None,
    data: dict[str, Any],
) -> None:
    entry = {"ticket_id": ticket_id, "operator": operator, "action": action, "text": text, "data": data}
    connection.execute(ticket_history.insert(), {**entry, "at": datetime.now(UTC)})


def read(connection: sa.Connection, ticket: Row, reader: str) -> list[Act]:
    return _acts(connection, ticket, reader, ticket_history.c.ticket_id == ticket.id)


def elsewhere(connection: sa.Connection, ticket: Row, reader: str, until: datetime) -> list[Act]:
    """What staff have written on the thread's other tickets."""
    others = sa.select(tickets.c.id).filter_by(thread_id=ticket.thread_id, user_id=ticket.user_id)
    acts = ticket_history.c
    wanted = acts.ticket_id.in_(others.where(tickets.c.id != ticket.id)) & acts.action.in_(("said", "noted"))
    return _acts(connection, ticket, reader, wanted & (acts.at <= until))


def _acts(connection: sa.Connection, ticket: Row, reader: str, wanted: sa.ColumnElement[bool]) -> list[Act]:
    """An operator who is also the ticket's customer does not get what colleagues have noted about them."""
    query = sa.select(ticket_history).where(wanted).order_by(ticket_history.c.id)
    rows = [row for row in connection.execute(query) if row.action != "noted" or reader != ticket.user_id]
    names = staff.names(connection, (each for row in rows for each in (row.operator, row.data.get("to"))))
    return [
        Act(
            **{**row.data, **row._asdict()},
            operator_name=names.get(row.operator, ""),
            to_name=names.get(row.data.get("to")),
        )
        for row in rows
    ]
