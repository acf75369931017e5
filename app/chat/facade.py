"""The Chat facade: who owns a thread, the order of its messages, and finishing what a crash cut off."""

import asyncio
import re
import uuid
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from typing import Any, Self

import sqlalchemy as sa
from langchain_core.runnables import RunnableConfig
from langgraph.types import Command
from langsmith import tracing_context

from ...graphs import Assistant, Caller, MessageRejected, Reply, Settings, ThreadNotFound
from ...graphs.builder import build_graph
from ...graphs.definition.assistant import Card
from ...graphs.llm import Model
from ...graphs.runtime.blocking import wait
from ...graphs.runtime.entry import identify
from ...graphs.runtime.intake import MAX_CHARACTERS, receive
from ...graphs.runtime.services import Services
from ...tools.dispatch.backend import log_fault
from ...tools.storage.locks import LockLost
from ...tools.storage.store import Store
from . import transcripts
from .outside_graph import give_up, listen, words_for
from .transcripts import Row

MAX_ATTEMPTS = 3
RECOVERIES_AT_ONCE = 16
# By name, since SQLAlchemy, psycopg and sqlite3 each have their own, and psycopg is slow to import.
DATABASE_AWAY = ("OperationalError", "AdminShutdown", "PoolTimeout", "LockLost")
ID = re.compile(r"[\w.:@#/+=-]{1,128}")

Progress = Callable[[str], None]


class Chat:
    """One assistant's conversations. Any number of threads, event loops and processes may share them."""

    def __init__(
        self,
        assistant: Assistant | Services,
        *,
        model: str | Model | None = None,
        settings: Settings | None = None,
        store: Store | None = None,
    ) -> None:
        given = isinstance(assistant, Services)
        self.services = assistant if given else Services(assistant, settings, model=model, store=store)
        self.assistant, self.store = self.services.assistant, self.services.store
        self.graph = build_graph(self.services, True)
        self._owns_store = store is None and not given
        self._working: set[asyncio.Task[Any]] = set()

    def send(self, text: str, caller: Caller, **options: Any) -> Reply:
        """The blocking form of `asend`."""
        return wait(self.asend(text, caller, **options))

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
        caller, thread_id = identify(caller, self.services), thread_id or uuid.uuid4().hex
        if not all(ID.fullmatch(value) for value in (thread_id, message_id or "-", question_id or "-")):
            raise ValueError("An id must be 1 to 128 letters, digits or any of . : @ # / + = _ -")
        self.services.versions.choose(caller)
        try:
            raw = {"content": text, "id": message_id, "question_id": question_id}
            message = receive(raw, keep_emails=self.services.keeps_emails)
        except MessageRejected as rejected:
            return await self._rejection(rejected, caller, thread_id)
        await self.services.start()

        def enqueue(connection: sa.Connection) -> None:
            thread = transcripts.ensure_thread(connection, thread_id, caller.user_id, self.assistant.name)
            transcripts.enqueue(connection, thread, message, asdict(caller))

        async def work() -> Reply:
            await self.store.write(enqueue, retry=True)
            return await self._reply_to(thread_id, message.id, on_progress)

        # The turn goes on if the caller goes away, so a write in flight is finished and recorded.
        task = asyncio.create_task(work())
        self._working.add(task)
        task.add_done_callback(self._working.discard)
        reply = await asyncio.shield(task)
        reply.cards = await self.fill(reply.cards, reply.language)
        return reply

    async def fill(self, cards: Sequence[Card], language: str) -> list[Card]:
        """Complete cards with what may only be joined as they are shown, such as the text of a review."""
        filled = list(cards)
        for kind, fill in self.assistant.fill.items():
            if places := [at for at, card in enumerate(cards) if card["type"] == kind]:
                complete = await self.store.read(fill, [cards[at] for at in places], language)
                for at, card in zip(places, complete, strict=True):
                    filled[at] = card
        return filled

    async def recover(self) -> int:
        """Answer the messages that a stopped worker left unanswered, and return how many there were."""
        room = asyncio.Semaphore(RECOVERIES_AT_ONCE)

        async def finish(thread_id: str) -> int:
            count = 0
            try:
                async with room, self.store.locks.hold(thread_id, wait=False) as held:
                    while held and await self._answer_next(thread_id, None):
                        count += 1
            except Exception as error:  # one broken thread must not hold up the rest; it is tried again
                log_fault(f"recovering thread {thread_id}", error)
            return count

        if waiting := await self.store.read(transcripts.unanswered_threads, self.assistant.name):
            await self.services.start()
        return sum(await asyncio.gather(*map(finish, waiting)))

    async def drain(self) -> None:
        """Wait for the turns in progress on this event loop."""
        loop = asyncio.get_running_loop()
        await asyncio.gather(
            *(t for t in list(self._working) if t.get_loop() is loop), return_exceptions=True
        )

    def close(self) -> None:
        if self._owns_store:
            if backend := vars(self.services).get("backend"):  # only if one was ever made
                backend.close()
            self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def _reply_to(self, thread_id: str, message_id: str, on_progress: Progress | None) -> Reply:
        """Answer the thread's messages in the order they arrived, up to this one."""
        try:
            async with self.store.locks.hold(thread_id):
                while answered := await self._answer_next(thread_id, on_progress):
                    if answered[0] == message_id:
                        return answered[1]
        except LockLost:
            return await self._reply_to(thread_id, message_id, on_progress)
        row = await self.store.read(transcripts.find_message, thread_id, message_id, "assistant")
        if row is None:  # the thread was deleted meanwhile
            raise ThreadNotFound
        return transcripts.stored_reply(row)

    async def _answer_next(self, thread_id: str, on_progress: Progress | None) -> tuple[str, Reply] | None:
        def take(connection: sa.Connection) -> tuple[Row, Row, Row | None] | None:
            self.store.locks.confirm(thread_id)
            return transcripts.take_next(connection, thread_id)

        while taken := await self.store.write(take, retry=True):
            message, thread, ticket = taken
            try:
                # The state holds private fields, and LANGSMITH_TRACING may be set for some other program.
                with tracing_context(enabled=False):
                    reply, waits_on = await self._attempt(thread, message, ticket, on_progress)
            except AssertionError:
                raise  # a scripted model that ran out of replies must fail its test
            except Exception as error:
                if message.attempts > MAX_ATTEMPTS:
                    raise
                log_fault(f"a turn of thread {thread_id}", error)
                if type(error).__name__ in DATABASE_AWAY:
                    await asyncio.sleep(message.attempts)
                continue
            answer = partial(transcripts.answer, thread=thread, message=message, reply=reply, **waits_on)
            await self.store.write(answer, retry=True)
            return message.id, reply
        return None

    async def _attempt(
        self, thread: Row, message: Row, ticket: Row | None, on_progress: Progress | None
    ) -> tuple[Reply, dict[str, str | None]]:
        """The reply to a message, and any change to the question that its thread waits on."""
        caller, interrupt_id = Caller(**message.pending["caller"]), thread.interrupt_id
        midway, hopeless = False, message.attempts > MAX_ATTEMPTS
        if message.attempts > 1 and not hopeless:  # the checkpoint shows how far the last attempt got
            state = await self.graph.aget_state({"configurable": {"thread_id": thread.id}})
            turn, interrupt_id = state.values.get("turn", {}), next((i.id for i in state.interrupts), None)
            midway = any(not task.interrupts or task.result for task in state.tasks)
            if not midway and turn.get("message_id") == message.id:
                return _waiting(Reply(**state.values["reply"]), interrupt_id)
            # A yes does not keep for longer because a crash came after it.
            lifetime = timedelta(minutes=self.services.settings.confirmation_minutes)
            agreed = any(step.get("confirmed") and not step.get("result") for step in turn.get("steps", ()))
            hopeless = midway and agreed and self.services.now() - message.at > lifetime
        if hopeless:
            return _waiting(await give_up(self.services, self.graph, caller, thread, message), None)
        if ticket and ticket.status == "claimed" and not midway:
            return await listen(self.services, caller, thread, message, ticket), {}
        sent = {"role": "user", **message.pending["message"]}
        given = Command(resume={interrupt_id: sent}) if interrupt_id else {"messages": [sent]}
        if on_progress and not midway:
            on_progress("ask_user" if interrupt_id else "classify_intent")
        return _waiting(*await self._run(None if midway else given, caller, message, on_progress))

    async def _run(
        self, given: Any, caller: Caller, message: Row, on_progress: Progress | None
    ) -> tuple[Reply, str | None]:
        config: RunnableConfig = {"configurable": {"thread_id": message.thread_id}}
        reply, interrupt_id, turn = None, None, None
        async with aclosing(self.graph.unguarded(given, config, caller, stream_mode="updates")) as updates:
            async for update in updates:
                for name, change in update.items():
                    if name == "__interrupt__":
                        reply, interrupt_id = change[0].value, change[0].id
                    elif change and "turn" in change:
                        reply, turn = change.get("reply", reply), change["turn"]
                        if on_progress and name != "respond":
                            on_progress(turn["path"][-1])
        turn = turn or (await self.graph.aget_state(config)).values.get("turn", {})
        if reply is None or turn.get("message_id") != message.id:
            raise RuntimeError("the run ended without answering the message")
        return Reply(**reply), interrupt_id

    async def _rejection(self, rejected: MessageRejected, caller: Caller, thread_id: str) -> Reply:
        thread = await self.store.read(transcripts.find_thread, thread_id)
        if thread is not None and thread.user_id != caller.user_id:
            raise ThreadNotFound
        words = words_for(self.services, thread)
        text = words.say(f"rejected.{rejected.reason}", values={"limit": f"{MAX_CHARACTERS:,}"})
        return Reply(thread_id=thread_id, turn_id="", text=text, status="refused", language=words.language)


def _waiting(reply: Reply, interrupt_id: str | None) -> tuple[Reply, dict[str, str | None]]:
    return reply, {"question_id": reply.question_id, "interrupt_id": interrupt_id}
