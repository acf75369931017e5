"""The Chat facade: each thread's transcript, its messages in order, and finishing what a crash cut off."""

import asyncio
import re
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Self

import sqlalchemy as sa
import stamina
from langchain_core.embeddings import Embeddings
from langchain_core.runnables import RunnableConfig

from ...graphs import Caller, MessageRejected, Reply, Settings, StaleAnswer, ThreadNotFound
from ...graphs.builder import build_graph
from ...graphs.definition.assistant import Declaration
from ...graphs.llm import AnyModel
from ...graphs.reading import mask
from ...graphs.reply import Card
from ...graphs.runtime.blocking import wait
from ...graphs.runtime.emergency import guidance_first, guidance_or_raise
from ...graphs.runtime.entry import HeldThread, identify, own_state
from ...graphs.runtime.intake import MAX_CHARACTERS, rejection
from ...graphs.runtime.services import Services
from ...graphs.state import Incoming
from ...tools.faults import contained, contained_async, log_fault
from ...tools.storage.batch import Batch
from ...tools.storage.locks import LockLost
from ...tools.storage.store import Store
from . import transcripts
from .outside_graph import give_up, listen

MAX_ATTEMPTS = 3
RECOVERIES_AT_ONCE = 16
# By name, since SQLAlchemy, psycopg and sqlite3 each have their own, and psycopg is slow to import.
DATABASE_AWAY = ("OperationalError", "AdminShutdown", "PoolTimeout", "LockLost", "StorageUnavailable")
ID = re.compile(r"[\w.:@#/+=-]{1,128}")

Progress = Callable[[str], None]
Enqueue = Callable[[sa.Connection], transcripts.Row]
"""Stores a message, and gives its thread."""


class Chat:
    """One assistant's conversations. Any number of threads, event loops and processes may share them."""

    def __init__(
        self,
        assistant: Declaration | Services,
        *,
        model: AnyModel | None = None,
        settings: Settings | None = None,
        store: Store | None = None,
        clock: Callable[[], datetime] | None = None,
        embedder: Embeddings | None = None,
    ) -> None:
        """`clock` stands in for the system's. `embedder` stands in for the bundled one."""
        self._owns_store = store is None and not isinstance(assistant, Services)
        if not isinstance(assistant, Services):
            assistant = Services(
                assistant, settings, model=model, store=store, clock=clock, embedder=embedder
            )
        self.services, self.assistant, self.store = assistant, assistant.assistant, assistant.store
        self.services.alarms.transcribe = transcripts.add_alarm
        self.graph = build_graph(self.services, True)

    def conversation(self, caller: Caller, thread_id: str | None = None) -> "Conversation":
        """A handle on one thread: a new one, unless `thread_id` is given."""
        return Conversation(self, caller, thread_id or uuid.uuid4().hex)

    def send(
        self,
        text: str,
        caller: Caller,
        *,
        thread_id: str | None = None,
        question_id: str | None = None,
        message_id: str | None = None,
        on_progress: Progress | None = None,
    ) -> Reply:
        """The blocking form of `asend`."""
        ids = {"thread_id": thread_id, "question_id": question_id, "message_id": message_id}
        return wait(self.asend(text, caller, on_progress=on_progress, **ids))

    async def asend(
        self,
        text: str,
        caller: Caller,
        *,
        thread_id: str | None = None,
        question_id: str | None = None,
        message_id: str | None = None,
        on_progress: Progress | None = None,
    ) -> Reply:
        """Send a message, or answer a question, and return the reply.

        A thread that does not exist yet is started; someone else's raises ThreadNotFound. With
        `question_id`, the text can answer only that question. Sending the same `message_id` again returns
        the first reply. `on_progress` is given each node's name as it starts.
        """
        thread_id = thread_id or uuid.uuid4().hex
        try:
            ids = (thread_id, message_id or "-", question_id or "-")
            if not all(isinstance(value, str) and ID.fullmatch(value) for value in ids):
                raise ValueError("An id must be 1 to 128 letters, digits or any of . : @ # / + = _ -")
            caller = identify(caller, self.services)
        except (TypeError, ValueError) as error:
            return await guidance_or_raise(self.services, error, [text], caller, str(thread_id))
        try:
            message = await self.services.intake(
                {"content": text, "id": message_id, "question_id": question_id}
            )
        except MessageRejected as rejected:
            return await self._rejection(rejected, caller, thread_id)

        emails = mask(text).emails if "[email-" in message.content and len(text) <= MAX_CHARACTERS else {}

        async def ordinary() -> Reply:
            # The turn goes on if the caller goes away, so a write in flight is finished and recorded.
            turn = self.services.in_background(self._take(message, caller, thread_id, on_progress, emails))
            reply = await asyncio.shield(turn)
            if emails and reply.ticket_id:
                await self.store.write(transcripts.keep_emails, thread_id, message.id, emails, retry=True)
            return reply.model_copy(update={"cards": await self.fill(reply.cards, reply.language)})

        return await guidance_first(self.services, message, caller, thread_id, ordinary())

    async def fill(self, cards: Sequence[Card], language: str) -> list[Card]:
        """Complete cards with what may only be joined as they are shown, such as the text of a review."""

        @contained()
        def filled_in(fill: Callable[..., Sequence[Card]], some: list[Card]) -> Sequence[Card]:
            with self.store.db.read() as connection:  # whatever it changes is rolled back
                return fill(connection, some, language)

        filled = list(cards)
        for kind, fill in self.assistant.fill.items():
            if places := [at for at, card in enumerate(cards) if card["type"] == kind]:
                try:
                    complete = await asyncio.to_thread(filled_in, fill, [cards[at] for at in places])
                    for at, card in zip(places, complete, strict=True):
                        filled[at] = card
                except Exception as error:  # a mistake in late text must not hide the reply
                    log_fault(f"filling the {kind} cards", error)
        return filled

    async def recover(self) -> int:
        """Answer the messages that a stopped worker left unanswered, and return how many there were."""
        room = asyncio.Semaphore(RECOVERIES_AT_ONCE)

        async def finish(thread_id: str) -> int:
            count = 0
            try:
                async with (
                    room,
                    self.graph.enter({"configurable": {"thread_id": thread_id}}, wait=False) as held,
                ):
                    while held and await self._answer_next(held, None):
                        count += 1
            except Exception as error:  # one broken thread must not hold up the rest; it is tried again
                log_fault(f"recovering thread {thread_id}", error)
            return count

        try:
            await self.services.alarms.record()
        except Exception as error:
            log_fault("recording an emergency", error)
        waiting = await self.store.read(transcripts.unanswered_threads, self.assistant.name)
        return sum(await asyncio.gather(*map(finish, waiting)))

    async def drain(self) -> None:
        """Wait for the turns in progress on this event loop."""
        here = (task for task in list(self.services.working) if task.get_loop() is asyncio.get_running_loop())
        await asyncio.gather(*here, return_exceptions=True)

    def close(self) -> None:
        """Let go of the database and any connections. The end of a `with` block does this."""
        self.services.alarms.stop()
        if self._owns_store:
            if backend := vars(self.services).get("backend"):  # only if one was ever made
                backend.close()
            self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def _take(
        self,
        message: Incoming,
        caller: Caller,
        thread_id: str,
        on_progress: Progress | None,
        emails: Mapping[str, str],
    ) -> Reply:
        """Store the message, then answer the thread's messages in the order they arrived, up to this one."""

        def enqueue(connection: sa.Connection) -> transcripts.Row:
            name = self.assistant.name
            if (thread := transcripts.touch_own(connection, thread_id, caller.user_id, name)) is None:
                # A direct run may have begun it, for someone else.
                if begun := self.store.saver.newest(self.store.saver.new_batch(connection, thread_id)):
                    own_state(begun.checkpoint["channel_values"], caller)
                thread = transcripts.ensure_thread(connection, thread_id, caller.user_id, name)
            transcripts.enqueue(connection, thread, message, asdict(caller))
            transcripts.keep_emails(connection, thread_id, message.id, emails)
            return thread

        async def answer(held: HeldThread, first: Enqueue | None = None) -> Reply | None:
            while answered := await self._answer_next(held, on_progress, first):
                if answered[0] == message.id:
                    return answered[1]
                first = None
            return None

        self.services.versions.choose(caller)
        config: RunnableConfig = {"configurable": {"thread_id": thread_id}}
        # A thread is seldom busy, so one commit usually both stores the message and takes it up.
        with suppress(LockLost):
            async with self.graph.enter(config, wait=False) as held:
                if held and (reply := await answer(held, enqueue)):
                    return reply
        await self.store.write(enqueue, retry=True)
        async for attempt in stamina.retry_context(on=LockLost, attempts=None, timeout=None, wait_max=1):
            with attempt:
                async with self.graph.enter(config) as held:
                    if held and (reply := await answer(held)):
                        return reply
        row = await self.store.read(transcripts.find_message, thread_id, message.id, "assistant")
        if row is None:  # the thread was deleted meanwhile
            raise ThreadNotFound
        text_alone = Reply(thread_id=thread_id, turn_id="", text=row.text, status="answered")
        return transcripts.stored_reply(row) or text_alone

    async def _answer_next(
        self, held: HeldThread, on_progress: Progress | None, first: Enqueue | None = None
    ) -> tuple[str, Reply] | None:
        def take(connection: sa.Connection) -> tuple[transcripts.Taken, Batch] | None:
            if not first:  # or else the lock has only just been taken
                self.store.locks.confirm(held.id)
            taken = transcripts.take_next(connection, held.id, first(connection) if first else None)
            return taken and (taken, self.store.saver.new_batch(connection, held.id))

        while found := await self.store.write(take, retry=True):
            (taken, batch), first = found, None
            row = taken.message
            try:
                return row.id, await self._attempt(held, taken, batch, on_progress or (lambda _: None))
            except Exception as error:
                # A stand-in fails its test with its own kind of AssertionError. A plain one is a fault.
                fails_test = isinstance(error, AssertionError) and type(error) is not AssertionError
                if fails_test or row.attempts > MAX_ATTEMPTS:
                    raise
                log_fault(f"a turn of thread {held.id}", error)
                if type(error).__name__ in DATABASE_AWAY:
                    await asyncio.sleep(row.attempts)
        return None

    @contained_async
    async def _attempt(
        self, held: HeldThread, taken: transcripts.Taken, batch: Batch, on_progress: Progress
    ) -> Reply:
        row, thread, ticket = taken
        caller, message = Caller(**row.pending["caller"]), Incoming(**row.pending["message"])

        async def stored(reply: Reply) -> Reply:
            await self.store.commit(transcripts.answer, thread, row, reply, retry=True)
            return reply

        if row.attempts <= MAX_ATTEMPTS:
            if ticket and ticket.status == "claimed" and not await held.has_begun(message, caller):
                return await stored(await listen(self.services, caller, thread, message, ticket))
            with suppress(StaleAnswer):  # the yes that a crash came after has expired
                async with self.store.batched(batch):
                    return await stored(await held.answer(message, caller, on_progress))
        reply = await give_up(self.services, caller, thread, message)
        await held.abandon()
        return await stored(reply)

    async def _rejection(self, rejected: MessageRejected, caller: Caller, thread_id: str) -> Reply:
        thread = await self.store.read(transcripts.find_thread, thread_id)
        if thread is not None and thread.user_id != caller.user_id:
            raise ThreadNotFound
        words = self.services.words(thread.language if thread else None, caller.place)
        text = rejection(words, rejected.reason)
        return Reply(thread_id=thread_id, turn_id="", text=text, status="refused", language=words.language)


@dataclass
class Conversation:
    """One user's thread. Each message answers the question that the last reply asked, and no other."""

    chat: Chat
    caller: Caller
    thread_id: str
    last: Reply | None = None

    def send(self, text: str, *, message_id: str | None = None, on_progress: Progress | None = None) -> Reply:
        """The blocking form of `asend`."""
        return wait(self.asend(text, message_id=message_id, on_progress=on_progress))

    async def asend(
        self, text: str, *, message_id: str | None = None, on_progress: Progress | None = None
    ) -> Reply:
        """Send a message, and keep its reply as `last`."""
        asked = self.last and (self.last.question_id or "")
        ids = {"thread_id": self.thread_id, "question_id": asked, "message_id": message_id}
        reply = await self.chat.asend(text, self.caller, on_progress=on_progress, **ids)
        self.last = reply if reply.turn_id else self.last  # a rejected message leaves the question open
        return reply
