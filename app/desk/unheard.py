"""Messages that were meant for an operator, and came just as they ended the ticket."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from ...graphs import Reply
from ...graphs.reading.answers import courtesy, opens_firmly, yes_or_no
from ...tools.storage import tables, tickets
from ...tools.storage.tables import messages
from ..chat import transcripts
from ..chat.transcripts import Row
from . import history
from .casework import Casework

JUST_BEFORE = timedelta(seconds=30)
JUST_AFTER = timedelta(minutes=10)
ANSWERING = timedelta(minutes=5)
"""How long they get to answer a question of the assistant's, which requeueing would withdraw."""
LOOKING_BACK = timedelta(hours=1)
"""So that a worker which was stopped meanwhile still finds them."""


def wrote_after(work: Casework, seq: int) -> bool:
    transcripts.touch(work.connection, work.ticket.thread_id)  # so that none is stored meanwhile
    return any(row.role == "user" for row in transcripts.read(work.connection, work.ticket.thread_id, seq))


def wrote_lately(connection: sa.Connection, closed: sa.Select) -> list[Row]:
    """Those of the tickets that have ended lately, and whose customer's last message may have been missed."""
    columns = tables.tickets.c
    wrote = sa.select(sa.func.max(messages.c.at)).filter_by(thread_id=columns.thread_id, role="user")
    recent = closed.where(columns.updated_at > datetime.now(UTC) - LOOKING_BACK)
    rows = connection.execute(recent.add_columns(wrote.scalar_subquery().label("wrote")))
    return [row for row in rows if row.wrote and row.wrote > row.updated_at - JUST_BEFORE]


def is_unheard(connection: sa.Connection, ticket: Row) -> bool:
    """Whether they said more than thanks, and neither the assistant nor other staff took that up."""
    if ticket.status != "closed" or tickets.live(connection, ticket.thread_id):
        return False
    thread = transcripts.find_thread(connection, ticket.thread_id)
    acts = [act for act in history.read(connection, ticket, "") if act.action != "noted"]
    if thread is None or thread.user_id != ticket.user_id or not acts:
        return False
    if thread.question_id and thread.updated_at > datetime.now(UTC) - ANSWERING:
        return False
    # What came before the ending counts unless the operator had read it, or has acted since.
    ending, ended = acts[-1], ticket.updated_at
    since = ended if ending.seen is not None else max([ended - JUST_BEFORE, *(act.at for act in acts[:-1])])
    until = ended + JUST_AFTER if ending.action == "closed" else ended
    later = [row for row in transcripts.read(connection, thread.id) if row.at > since]
    said = (row.text for row in later if row.role == "user" and row.at < until)
    replies = filter(None, (transcripts.stored_reply(row) for row in later if row.at > ended))
    return not (
        all(_only_acknowledges(text, thread.language or "en") for text in said) or any(map(_serves, replies))
    )


def requeue(work: Casework) -> None:
    """It goes back to whoever closed it, and any colleague may claim it."""
    if is_unheard(work.connection, work.ticket):
        work.move("open", "released")
        tickets.update(work.connection, work.ticket.id, operator=work.ticket.operator, urgent=False)


def _only_acknowledges(text: str, language: str) -> bool:
    return bool(
        courtesy(text, language) or (yes_or_no(text, "", language) and not opens_firmly(text, language))
    )


def _serves(reply: Reply) -> bool:
    """A question does not, since the assistant may only be guessing at words that were not meant for it."""
    shows = reply.status == "answered" and reply.cards and not reply.actions
    return bool(reply.ticket_id or shows or any(action.outcome == "ok" for action in reply.actions))
