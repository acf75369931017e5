"""Lists of tickets, each with who it is from, what they said and how long they have waited."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from ...graphs.reading import unmask
from ...tools.storage.tables import messages, tickets
from ...tools.storage.tickets import URGENT, Note, notes_of
from ..chat import transcripts
from ..chat.transcripts import Row
from . import search, staff, views

QUOTED_CHARACTERS = 200
MAX_PRESSING = 100

_IS_LIVE = tickets.c.status.in_(("open", "claimed"))
_FROM_CUSTOMER = sa.select(messages).where(
    messages.c.thread_id == sa.bindparam("thread"), messages.c.role == "user"
)
_SINCE = _FROM_CUSTOMER.where(messages.c.at > sa.bindparam("moment")).order_by(messages.c.seq)
_LAST_BY = _FROM_CUSTOMER.where(messages.c.at <= sa.bindparam("moment")).order_by(messages.c.seq.desc())


@dataclass(frozen=True)
class Wanted:
    """Which tickets to list. `closed=None` means the live ones, or in a search, all."""

    closed: bool | None = None
    queue: str | None = None
    mine: bool = False
    user: str | None = None
    text: str = ""


def select(served: sa.Select, wanted: Wanted, operator: str) -> sa.Select:
    """Live tickets come first, the urgent and then the oldest ahead. Closed ones follow, latest first."""
    text, columns = wanted.text.strip(), tickets.c
    if len(text) > search.MAX_CHARACTERS:
        raise ValueError(f"A search may have {search.MAX_CHARACTERS} characters at most.")
    given = {"queue": wanted.queue, "user_id": wanted.user, "operator": wanted.mine and operator}
    query = served.filter_by(**{name: value for name, value in given.items() if value})
    if text:
        query = query.where(search.matching(text, operator))
        query = query.order_by((columns.id == search.ticket_number(text)).desc())
    # An alarm that the customer has waved off is not urgent, but someone should soon judge that.
    foremost = (columns.urgent.desc(), (columns.urgent | (columns.queue == URGENT)).desc(), columns.id)
    if wanted.closed:
        return query.where(columns.status == "closed").order_by(columns.updated_at.desc(), columns.id)
    if wanted.closed is None and (text or wanted.user):
        closed_at = sa.case((~_IS_LIVE, columns.updated_at))
        return query.order_by(closed_at.desc().nulls_first(), *foremost)
    return query.where(_IS_LIVE).order_by(*foremost)


def pressing(served: sa.Select, operator: str) -> sa.Select:
    """The urgent tickets, and the operator's own, whose customer is waiting."""
    columns = tickets.c
    wrote = sa.exists().where(
        messages.c.thread_id == columns.thread_id,
        messages.c.role == "user",
        messages.c.at > columns.answered_at,
    )
    waits = (columns.status == "open") | columns.answered_at.is_(None) | wrote
    query = served.where(_IS_LIVE, columns.urgent | (columns.operator == operator), waits)
    return query.order_by(columns.urgent.desc(), columns.id.desc()).limit(MAX_PRESSING)


def tally(
    connection: sa.Connection, assistants: Collection[str], operator: str
) -> tuple[dict[str, int], int]:
    """How many unclaimed tickets each queue in use has, and how many live ones are the operator's."""
    columns = tickets.c
    unclaimed = sa.func.count().filter(columns.status == "open")
    own = sa.func.count().filter(_IS_LIVE, columns.operator == operator)
    query = sa.select(columns.queue, unclaimed, own).where(columns.assistant.in_(assistants))
    rows = connection.execute(query.group_by(columns.queue)).all()
    return {queue: waiting for queue, waiting, _ in rows}, sum(mine for *_, mine in rows)


def describe(connection: sa.Connection, rows: Sequence[Row]) -> list[views.Ticket]:
    names = staff.names(connection, (row.operator for row in rows))
    return [_described(connection, row, names) for row in rows]


def quoted_notes(connection: sa.Connection, ticket: Row) -> list[Note]:
    """The ticket's notes, each with the customer's words as they typed them."""
    notes, thread = notes_of(ticket), {"thread": ticket.thread_id}
    for note in notes:
        moment = note.at or (note is notes[0] and ticket.created_at)
        if not note.said and moment and (note.urgent or note is notes[0]):  # it was made without its words
            said = connection.execute(_LAST_BY.limit(1), {**thread, "moment": moment}).first()
            note.said = said.text if said else ""
        if "[email-" in note.said:
            for message in connection.execute(_FROM_CUSTOMER.where(messages.c.emails.is_not(None)), thread):
                note.said = unmask(note.said, message.emails)
    return notes


def _described(connection: sa.Connection, ticket: Row, names: dict[str, str]) -> views.Ticket:
    notes = [note for note in quoted_notes(connection, ticket) if note.said]
    alarms = [note for note in notes if note.urgent]
    said = alarms[-1].said if alarms else notes[0].said if notes else ""
    since, unanswered = _waiting(connection, ticket)
    if unanswered and ticket.answered_at:
        said = transcripts.as_typed(unanswered[-1])
    return views.Ticket(
        **ticket._asdict(),
        said=said if len(said) <= QUOTED_CHARACTERS else f"{said[:QUOTED_CHARACTERS]}…",
        to_do=list(dict.fromkeys(line for note in notes_of(ticket) for line in note.to_do)),
        operator_name=names.get(ticket.operator),
        waiting_since=since,
        unanswered=len(unanswered),
    )


def _waiting(connection: sa.Connection, ticket: Row) -> tuple[datetime | None, Sequence[Row]]:
    """Since when the customer has waited for staff, and what they have written to its holder meanwhile."""
    last = ticket.answered_at or ticket.created_at
    if ticket.status != "claimed":
        return last if ticket.status == "open" else None, []
    written = connection.execute(_SINCE, {"thread": ticket.thread_id, "moment": last}).all()
    if ticket.answered_at is None:
        return ticket.created_at, written
    return written[0].at if written else None, written
