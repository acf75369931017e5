"""Threads and their messages. A user's message is stored before it is answered, so none is ever lost."""

import logging
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from ...graphs import Reply, ThreadNotFound
from ...graphs.reading import unmask
from ...graphs.runtime.alarms import Alarm
from ...graphs.state import Incoming
from ...tools.storage import tables, tickets
from ...tools.storage.audit import Stamp
from ...tools.storage.database import insert_new
from ...tools.storage.tables import messages, threads

Row = sa.Row[Any]

log = logging.getLogger("handrail")

_THREAD = sa.select(threads).where(threads.c.id == sa.bindparam("thread"))
_IN_THREAD = messages.c.thread_id == sa.bindparam("thread")
_MESSAGE = sa.select(messages).where(
    _IN_THREAD, messages.c.id == sa.bindparam("message"), messages.c.role == sa.bindparam("role")
)
_AFTER = (
    sa.select(messages).where(_IN_THREAD, messages.c.seq > sa.bindparam("after")).order_by(messages.c.seq)
)
_LAST = (
    sa.select(messages).where(messages.c.thread_id == threads.c.id).order_by(messages.c.seq.desc()).limit(1)
)
OVERVIEWS = sa.select(
    threads,
    _LAST.with_only_columns(messages.c.seq).scalar_subquery().label("last_seq"),
    _LAST.with_only_columns(messages.c.role).scalar_subquery().label("last_role"),
    sa.exists().where(tables.tickets.c.thread_id == threads.c.id).label("has_tickets"),
)
"""Threads, each with what would otherwise take two more queries."""
_OVERVIEW = OVERVIEWS.where(threads.c.id == sa.bindparam("thread"))
_SOME_OVERVIEWS = OVERVIEWS.where(threads.c.id.in_(sa.bindparam("threads", expanding=True)))
_OLDEST_PENDING = sa.select(sa.func.min(messages.c.seq)).where(_IN_THREAD, messages.c.pending.is_not(None))
_TAKE = (
    messages.update()
    .where(messages.c.seq == _OLDEST_PENDING.scalar_subquery())
    .values(attempts=messages.c.attempts + 1)
    .returning(
        *messages.c["seq", "id", "text", "pending", "attempts"],
        sa.exists().where(tables.tickets.c.thread_id == sa.bindparam("thread")).label("has_tickets"),
    )
)
_ANSWERED = messages.update().where(messages.c.seq == sa.bindparam("row"), messages.c.pending.is_not(None))
_TOUCH = threads.update().where(threads.c.id == sa.bindparam("thread"))
_TOUCH_OWN = _TOUCH.where(
    threads.c.user_id == sa.bindparam("user"), threads.c.assistant == sa.bindparam("name")
).returning(threads)
_ADD = messages.insert().inline()


class Taken(NamedTuple):
    message: Row
    thread: Row
    ticket: Row | None


class MessageIdReused(ValueError):
    """A message id, or idempotency key, came again with different text."""


def find_thread(connection: sa.Connection, thread_id: str) -> Row | None:
    return connection.execute(_THREAD, {"thread": thread_id}).first()


def overview(connection: sa.Connection, thread_id: str) -> Row | None:
    return connection.execute(_OVERVIEW, {"thread": thread_id}).first()


def overviews(connection: sa.Connection, thread_ids: Collection[str]) -> dict[str, Row]:
    return {row.id: row for row in connection.execute(_SOME_OVERVIEWS, {"threads": list(thread_ids)})}


def live_ticket(connection: sa.Connection, overview: Row) -> Row | None:
    return tickets.live(connection, overview.id) if overview.has_tickets else None


def own_thread(connection: sa.Connection, thread_id: str, user_id: str, assistant: str | None = None) -> Row:
    thread = find_thread(connection, thread_id)
    if thread is None or thread.user_id != user_id or assistant not in (None, thread.assistant):
        raise ThreadNotFound
    return thread


def ensure_thread(connection: sa.Connection, thread_id: str, user_id: str, assistant: str) -> Row:
    now = datetime.now(UTC)
    row = {"id": thread_id, "user_id": user_id, "assistant": assistant, "title": ""}
    insert_new(connection, threads, {**row, "created_at": now, "updated_at": now})
    return own_thread(connection, thread_id, user_id, assistant)


def touch_own(connection: sa.Connection, thread_id: str, user_id: str, assistant: str) -> Row | None:
    """As `touch`, if the thread is this user's with this assistant. It gives the thread."""
    values = {"thread": thread_id, "user": user_id, "name": assistant, "updated_at": datetime.now(UTC)}
    return connection.execute(_TOUCH_OWN, values).first()


def enqueue(connection: sa.Connection, thread: Row, message: Incoming, caller: dict[str, Any]) -> None:
    """Store a user's message in a touched thread, bound to the question that was open when it arrived."""
    if message.question_id is None:
        message = message.model_copy(update={"question_id": thread.question_id or ""})
    row = _row(thread.id, message.id, "user", message.content)
    row["pending"] = {"message": message.model_dump(exclude_defaults=True), "caller": caller}
    if not insert_new(connection, messages, row):
        first = find_message(connection, thread.id, message.id, "user")
        if first is not None and first.text != message.content:
            raise MessageIdReused("That id was already used for a different message.")


def keep_emails(
    connection: sa.Connection, thread_id: str, message_id: str, emails: Mapping[str, str]
) -> None:
    """Addresses are masked to keep them from a model. A thread with a ticket keeps them."""
    if emails and tickets.live(connection, thread_id):
        same = messages.update().filter_by(thread_id=thread_id, id=message_id, role="user")
        connection.execute(same.where(messages.c.emails.is_(None)).values(emails=emails))


def as_typed(message: Row) -> str:
    """A message's text for a person to read, with any addresses that were kept."""
    return unmask(message.text, message.emails or {})


def find_message(connection: sa.Connection, thread_id: str, message_id: str, role: str) -> Row | None:
    return connection.execute(_MESSAGE, {"thread": thread_id, "message": message_id, "role": role}).first()


def stored_ids(connection: sa.Connection, thread_id: str, message_ids: Sequence[str]) -> list[str]:
    """Those of the user's messages that the thread has, oldest first."""
    query = sa.select(messages.c.id).where(
        _IN_THREAD, messages.c.role == "user", messages.c.id.in_(message_ids)
    )
    return list(connection.scalars(query.order_by(messages.c.seq), {"thread": thread_id}))


def take_next(connection: sa.Connection, thread_id: str, thread: Row | None = None) -> Taken | None:
    """The oldest unanswered message, counted as attempted, with its thread and the thread's live ticket.

    `thread` is its row, if this transaction has read that already.
    """
    message = connection.execute(_TAKE, {"thread": thread_id}).first()
    if not (message and (thread := thread or find_thread(connection, thread_id))):
        return None
    return Taken(message, thread, tickets.live(connection, thread_id) if message.has_tickets else None)


def answer(connection: sa.Connection, thread: Row, message: Row, reply: Reply) -> None:
    """Store the reply, and with it the question that the thread now waits on."""
    touch(connection, thread.id)
    if connection.execute(_ANSWERED, {"row": message.seq, "pending": None}).rowcount:
        row = _row(thread.id, message.id, "assistant", reply.text)
        connection.execute(_ADD, {**row, "reply": reply.model_dump(mode="json", exclude={"text"})})
        change = {
            "updated_at": row["at"],
            "title": thread.title or message.text[:60],
            "language": reply.language,
            "question_id": reply.question_id,
        }
        connection.execute(_TOUCH, {"thread": thread.id, **change})


def add_alarm(connection: sa.Connection, stamp: Stamp, alarm: Alarm) -> None:
    """Store an emergency and its guidance, unless the message did get in and will be answered."""
    thread = ensure_thread(connection, stamp.thread_id, stamp.user_id, stamp.assistant)
    message = alarm.message
    if find_message(connection, thread.id, message.id, "user") is None:
        touch(connection, thread.id)
        enqueue(connection, thread, message, {})
        if row := find_message(connection, thread.id, message.id, "user"):
            answer(connection, thread, row, alarm.reply)


def add(connection: sa.Connection, thread_id: str, message_id: str, role: str, text: str) -> None:
    """Store a message that answers none: an operator's, or a notice."""
    if touch(connection, thread_id):
        insert_new(connection, messages, _row(thread_id, message_id, role, text))


def touch(connection: sa.Connection, thread_id: str, **change: Any) -> bool:
    """Mark a thread as changed, if it exists.

    Doing this before adding a message locks the thread's row, so that its messages commit in the order of
    their `seq` and a reader who has seen one has missed none before it.
    """
    values = {"thread": thread_id, "updated_at": datetime.now(UTC), **change}
    return connection.execute(_TOUCH, values).rowcount == 1


def read(connection: sa.Connection, thread_id: str, after: int = 0) -> list[Row]:
    return list(connection.execute(_AFTER, {"thread": thread_id, "after": after}))


def read_many(
    connection: sa.Connection, places: Sequence[tuple[str, int]]
) -> dict[tuple[str, int], list[Row]]:
    """As `read`, for each thread's id and seq, in one query."""
    if not places:
        return {}
    columns = sa.column("wanted", sa.String), sa.column("after", sa.BigInteger)
    wanted = sa.values(*columns).data(places).cte("places")
    is_later = (messages.c.thread_id == wanted.c.wanted) & (messages.c.seq > wanted.c.after)
    found: dict[tuple[str, int], list[Row]] = {}
    for row in connection.execute(
        sa.select(messages, wanted.c.after).where(is_later).order_by(messages.c.seq)
    ):
        found.setdefault((row.thread_id, row.after), []).append(row)
    return found


def stored_reply(row: Row) -> Reply | None:
    """None for a message that is no reply, or one of which damage has left only the text."""
    if row.role != "assistant":
        return None
    try:
        return Reply(**row.reply, text=row.text)
    except (TypeError, ValueError):
        log.warning("Reply %s of thread %s is damaged, so only its text is shown.", row.seq, row.thread_id)
        return None


def unanswered_threads(connection: sa.Connection, assistant: str) -> list[str]:
    query = sa.select(messages.c.thread_id).join(threads).distinct()
    query = query.where(messages.c.pending.is_not(None), threads.c.assistant == assistant)
    return list(connection.scalars(query))


def _row(thread_id: str, message_id: str, role: str, text: str) -> dict[str, Any]:
    now = datetime.now(UTC)
    return {"thread_id": thread_id, "id": message_id, "role": role, "text": text, "at": now, "attempts": 0}
