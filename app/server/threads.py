"""A customer's routes: their threads, messages and cards."""

import uuid
from collections.abc import AsyncIterable
from contextlib import aclosing
from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import APIRouter, Depends, Header, HTTPException, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Field

from ...graphs import Reply
from ...graphs.runtime.intake import MAX_CHARACTERS
from ...tools.storage.tables import messages, threads
from ..chat import transcripts, views
from ..erasure import erase_thread
from .access import (
    GUARDED,
    ID_PATTERN,
    MAX_NUMBER,
    Customer,
    Id,
    IdempotencyKey,
    Number,
    OwnThread,
    Working,
    chat_named,
    own_thread,
)
from .errors import Error, explain
from .turns import Accepted, Body, WantedVersions, unless_urgent, within_limits

router = APIRouter(prefix="/v1/threads", tags=["Threads"], responses=GUARDED)


class NewThread(Body):
    assistant: str = Field(max_length=40, examples=["care"])


class NewMessage(Body):
    text: str = Field(
        description=f"1 to {MAX_CHARACTERS:,} characters. To pick a choice, send its label.",
        examples=["Resend my last prescription"],
    )
    question_id: str | None = Field(
        None,
        pattern=f"^$|{ID_PATTERN}",
        description="The question on screen, so that it can answer no other. Empty means that there is none.",
    )
    versions: WantedVersions = WantedVersions()


@router.post("", status_code=201)
async def create_thread(worker: Working, who: Customer, body: NewThread, key: IdempotencyKey) -> views.Thread:
    """Start a conversation with an assistant."""
    name = chat_named(worker, body.assistant).assistant.name
    thread_id = worker.store.audit.sign("thread", who.user_id, name, key) if key else uuid.uuid4().hex

    worker.note_assistant(thread_id, name)

    def create(connection: sa.Connection) -> views.Thread:
        transcripts.ensure_thread(connection, thread_id, who.user_id, name)
        return views.thread_of(connection, transcripts.overview(connection, thread_id))

    return await worker.store.write(create, retry=True)


@router.get("")
async def list_threads(
    worker: Working,
    who: Customer,
    assistant: Annotated[str | None, Query(pattern=ID_PATTERN)] = None,
    limit: Annotated[int, Query(ge=1, le=views.PAGE)] = 50,
    offset: Annotated[int, Query(ge=0, le=MAX_NUMBER)] = 0,
) -> list[views.Thread]:
    """Your threads, the most recently changed first."""
    names = [name for name in worker.chats if assistant in (None, name)]
    query = transcripts.OVERVIEWS.where(threads.c.user_id == who.user_id, threads.c.assistant.in_(names))
    query = query.order_by(threads.c.updated_at.desc(), threads.c.id).limit(limit).offset(offset)
    return await worker.store.read(lambda db: [views.thread_of(db, row) for row in db.execute(query).all()])


@router.get("/{thread_id}")
async def read_thread(worker: Working, thread: OwnThread) -> views.Transcript:
    """A thread with its latest messages: all that a page needs after a reload."""
    view = await worker.store.read(lambda db: views.thread_of(db, transcripts.overview(db, thread.id)))
    return views.Transcript(**dict(view), messages=await list_messages(worker, thread))


@router.delete("/{thread_id}", status_code=204)
async def delete_thread(worker: Working, thread: OwnThread) -> None:
    """Erase a thread's transcript and checkpoints."""
    await erase_thread(worker.store, thread.id)
    await worker.live.nudge()


@router.get("/{thread_id}/messages")
async def list_messages(
    worker: Working,
    thread: OwnThread,
    before: Annotated[int | None, Query(ge=1, le=MAX_NUMBER, description="A message's seq.")] = None,
) -> list[views.Message]:
    """The latest 200 messages, oldest first. `before` pages back from there."""
    rows = await worker.store.read(views.page, thread.id, *([messages.c.seq < before] if before else []))
    return [await views.shown(worker.chats[thread.assistant], row) for row in rows]


@router.get("/{thread_id}/messages/{seq}/cards")
async def read_cards(worker: Working, thread: OwnThread, seq: Number) -> list[dict[str, Any]]:
    """A reply's cards, with late content such as a review's text as it stands now."""
    for row in await worker.store.read(views.page, thread.id, messages.c.seq == seq):
        reply = (await views.shown(worker.chats[thread.assistant], row)).reply
        return reply.cards if reply else []
    raise HTTPException(404, "This thread has no such message.")


async def _accept(
    worker: Working, who: Customer, thread_id: Id, body: NewMessage, key: IdempotencyKey
) -> Accepted:
    async def checks() -> list[Accepted]:
        thread = await own_thread(worker, who, thread_id)
        chat = worker.chats[thread.assistant]
        caller = await within_limits(worker, who, chat, body.text, body.versions)
        return [Accepted(chat, caller, thread.id, body.text, body.question_id, key, thread.language)]

    [accepted] = await unless_urgent(checks(), worker.last_chat_of(thread_id), who, thread_id, body.text, key)
    return accepted


@router.post("/{thread_id}/messages")
async def send_message(message: Annotated[Accepted, Depends(_accept)]) -> Reply:
    """Send a message, or answer the open question, and get the reply."""
    return await message.reply()


@router.post("/{thread_id}/messages/stream", response_class=EventSourceResponse)
async def stream_message(message: Annotated[Accepted, Depends(_accept)]) -> AsyncIterable[ServerSentEvent]:
    """As server-sent events: `progress` ({node, text}) for each node, then one `reply` or `error`."""
    services, place = message.chat.services, message.caller.place
    current = message.language or place.locale
    words = services.words(services.language_of(message.text, current) or current, place)
    try:
        async with aclosing(message.progress()) as steps:
            async for step in steps:
                if isinstance(step, Reply):
                    yield ServerSentEvent(event="reply", data=step)
                else:
                    yield ServerSentEvent(
                        event="progress", data={"node": step, "text": words.say(f"progress.{step}")}
                    )
    except Exception as error:
        yield ServerSentEvent(event="error", data=Error(error=explain(error)))


async def _room(worker: Working, who: Customer) -> None:
    worker.live.admit(who)


@router.get("/{thread_id}/events", response_class=EventSourceResponse, dependencies=[Depends(_room)])
async def follow_thread(
    worker: Working,
    who: Customer,
    thread: OwnThread,
    after: Annotated[int, Query(ge=0, le=MAX_NUMBER, description="The last seq that you have.")] = 0,
    last_event_id: Annotated[int, Header(ge=0, le=MAX_NUMBER)] = 0,
) -> AsyncIterable[ServerSentEvent]:
    """Live updates: `message` (a Message) for each new one, `thread` (a Thread) on a change, and `deleted`.

    The stream ends when the token expires or the worker stops. Reconnect with the last seq.
    """
    after, last = max(after, last_event_id), None
    async with aclosing(worker.live.changes(thread.id, who)) as changes:
        async for _ in changes:
            view, rows = await worker.live.news(thread.id, after) or (None, [])
            if view is None or view.created_at != thread.created_at:  # the id may have been taken again
                yield ServerSentEvent(event="deleted", data={"id": thread.id})
                return
            for row in rows:
                message, after = await views.shown(worker.chats[thread.assistant], row), row.seq
                yield ServerSentEvent(event="message", id=str(row.seq), data=message)
            if view != last:
                yield ServerSentEvent(event="thread", data=(last := view))
