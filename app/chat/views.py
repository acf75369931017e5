"""Threads and messages as customers and operators are shown them."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict, Field

from ...graphs import Reply, ThreadNotFound
from ...tools.storage.tables import messages
from . import transcripts
from .facade import Chat
from .transcripts import Row

PAGE = 200

TicketStatus = Literal["open", "claimed", "closed"]


class View(BaseModel):
    model_config = ConfigDict(from_attributes=True, json_schema_serialization_defaults_required=True)


class Message(View):
    seq: int = Field(description="Rises through a thread, with gaps.")
    id: str = Field(description="A reply has the id of the message that it answers.")
    role: Literal["user", "assistant", "operator", "notice"]
    text: str = Field(description="Plain text. Empty when the assistant stayed silent for an operator.")
    at: datetime
    reply: Reply | None = None


class Handoff(View):
    """A thread's live ticket, as its customer sees it."""

    id: int
    status: TicketStatus
    urgent: bool


class Thread(View):
    id: str
    assistant: str
    title: str
    language: str | None
    question_id: str | None = Field(description="The question that waits for an answer.")
    ticket: Handoff | None = None
    from_staff: int | None = Field(None, description="The seq of the last message, if it came from staff.")
    created_at: datetime
    updated_at: datetime


class Transcript(Thread):
    messages: list[Message] = Field(description=f"The latest {PAGE}, oldest first.")


News = tuple[Thread, list[Row]]


def thread_of(connection: sa.Connection, overview: Row | None) -> Thread:
    if overview is None:  # it was deleted a moment ago
        raise ThreadNotFound
    ticket = transcripts.live_ticket(connection, overview)
    return Thread(
        **overview._asdict(),
        ticket=Handoff.model_validate(ticket) if ticket else None,
        from_staff=overview.last_seq if overview.last_role in ("operator", "notice") else None,
    )


def news(connection: sa.Connection, places: Collection[tuple[str, int]]) -> dict[tuple[str, int], News]:
    """For each thread's id and a seq: the thread, if it exists, with its messages after that one."""
    found = transcripts.overviews(connection, {thread_id for thread_id, _ in places})
    live = [(thread_id, after) for thread_id, after in places if thread_id in found]
    later = transcripts.read_many(
        connection, [(id_, at) for id_, at in live if (found[id_].last_seq or 0) > at]
    )
    return {place: (thread_of(connection, found[place[0]]), later.get(place, [])) for place in live}


def page(connection: sa.Connection, thread_id: str, *conditions: sa.ColumnElement[bool]) -> list[Row]:
    """The latest messages that meet the conditions, oldest first."""
    query = sa.select(messages).where(messages.c.thread_id == thread_id, *conditions)
    return list(connection.execute(query.order_by(messages.c.seq.desc()).limit(PAGE)))[::-1]


async def shown(chat: Chat, row: Row) -> Message:
    """A stored message, with its cards filled."""
    reply = transcripts.stored_reply(row)
    if reply:
        reply.cards = await chat.fill(reply.cards, reply.language)
    text = transcripts.as_typed(row)
    return Message(seq=row.seq, id=row.id, role=row.role, text=text, at=row.at, reply=reply)
