"""The graph as a node of another. The parent may run a node any number of times; a message is heard once.

LangGraph would give each visit an empty state and hand the parent's resume straight to `ask_user`. Here the
assistant keeps one line of checkpoints in the parent's thread, and every answer comes in by `entry`.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, Self

import sqlalchemy as sa
from langchain_core.runnables import RunnableConfig
from langgraph.errors import GraphInterrupt
from langgraph.pregel import Pregel
from langgraph.types import Interrupt

from ...tools.digest import digest
from ...tools.storage.checkpoints import ThreadedSaver
from ...tools.storage.tables import audit
from ..state import Caller, Incoming
from . import langgraph_internals as internals
from .entry import OWN_THREAD, PARENT, UNNAMED_ANSWER, HeldThread, Position, StaleAnswer
from .intake import CUSTOMER, fields_of, last_said, rejection, speaker
from .output import as_output, show
from .services import Services

VISIT = "handrail_visit"
"""In a checkpoint's metadata: which of the parent's messages it follows from."""


def is_blocking(saver: Any) -> bool:
    """The graph always runs on an event loop, and these two savers have no async half."""
    return any(kind.__name__ in ("SqliteSaver", "PostgresSaver") for kind in type(saver).__mro__)


def namespace(services: Services) -> str:
    return f"handrail-{services.assistant.name}"


@dataclass(frozen=True)
class Visit:
    """One run of the node: the customer's newest message in the parent, and what the parent resumed with."""

    services: Services
    graph: Pregel[Any, Any, Any, Any]
    parent: RunnableConfig
    caller: Caller
    message: Incoming
    before: str | None
    """What the customer said before that, if the parent has it."""
    answers: Mapping[str, Incoming | ValueError]
    """By the id of the interrupt that each names, or "" for none."""

    @classmethod
    async def of(
        cls, services: Services, graph: Any, state: Any, parent: RunnableConfig, caller: Caller
    ) -> Self:
        configured = parent.get("configurable", {})

        async def heard(raw: Any, name: str) -> Incoming:
            """It has the same id however often the node runs."""
            message = await services.intake(raw)
            stable = digest(configured["checkpoint_ns"], name, message.content)
            return message.model_copy(update={"id": str(fields_of(raw).get("id") or stable)})

        said, in_a_row = _from_customer(state)
        # An emergency that further messages have followed with no reply between is answered first.
        for at in range(len(said) - 2, len(said) - 1 - in_a_row, -1):
            with suppress(ValueError):
                if await services.screen((await services.intake(said[at])).content):
                    said = said[: at + 1]
                    break
        *earlier, newest = said
        before, answers = None, dict[str, Incoming | ValueError]()
        if earlier:
            before = ""
            with suppress(ValueError):
                before = services.receive(earlier[-1]).content
        for name, raw in internals.parents_answers(configured).items():
            try:
                answers[name] = await heard(raw, f"answer {name}")
            except ValueError as error:
                answers[name] = error
        return cls(services, graph, parent, caller, await heard(newest, "message"), before, answers)

    @property
    def name(self) -> str:
        return f"{self.message.id}/{digest(self.message.content)}"

    @property
    def said(self) -> list[Incoming]:
        """Whatever of the customer's this run may bring, the newest first."""
        return [*(each for each in self.answers.values() if isinstance(each, Incoming)), self.message]

    async def stream(self, **kwargs: Any) -> AsyncIterator[Any]:
        async with self._held() as thread:
            position = await thread.position(self.caller)
            visiting = (position.state.metadata or {}).get(VISIT, self.name if position.state.values else "")
            # An answer that was given by a resume is the parent's newest message once the visit has ended.
            window = [(each["id"], each["content"]) for each in position.state.values.get("messages", ())]
            if visiting == self.name or (self.message.id, self.message.content) in window:
                run = await self._go_on(thread, position, kwargs)
            else:
                run = await self._begin(thread, position, visiting, kwargs)
            async with aclosing(run):
                async for chunk in run:
                    yield chunk

    async def _begin(self, thread: HeldThread, position: Position, last: str, kwargs: Any) -> Any:
        """Take the message, unless the parent has gone back to one that was answered long ago."""
        saver, message = internals.parents_checkpointer(thread.configured), self.message
        line: RunnableConfig = {"configurable": thread.configured}
        past = [each async for each in saver.alist(line, filter={VISIT: self.name}, limit=1)] if last else []
        if past and internals.next_node(values := past[0].checkpoint["channel_values"]) == "end":
            return as_output(values["messages"], values["reply"], self.parent, **kwargs)
        if past and self.answers:
            raise StaleAnswer("That question is no longer open, so the answer was not used.")
        if self.before is not None and not last.endswith(digest(self.before)):
            # Another node has had the customer since, so a yes may be to a question of that node's.
            message.question_id = message.question_id or ""
        newest = position.state.config.get("configurable", {}).get("checkpoint_id", "")
        rewound = internals.parent_went_back(self.parent.get("configurable", {}), newest)
        return thread.stream(message, self.caller, rehearsal=bool(past) or rewound, **kwargs)

    async def _go_on(self, thread: HeldThread, position: Position, kwargs: Any) -> Any:
        """Answer the open question, or else finish or repeat what the last run of this visit did."""
        values, asked = position.state.values, position.interrupt_id
        known = {each["id"] for each in values.get("messages", ())}
        unheard = [each for each in self.said[:-1] if each.id not in known]
        answer = self.answers.get(asked, self.answers.get("")) if asked else None
        if asked and isinstance(answer, ValueError):
            words = self.services.words(position.turn.language, self.caller.place)
            why = rejection(words, getattr(answer, "reason", "empty"))
            reply = values["reply"] | {"text": f"{why}\n{values['reply']['text']}"}
            show({"id": digest(asked, why), "content": reply["text"]}, reply, self.parent)
            raise GraphInterrupt([Interrupt(reply, asked)])
        if isinstance(answer, Incoming):
            # The parent keeps a resume that names nothing, and gives it again to each later question.
            if asked not in self.answers and answer.id in known and not self.services.demo:
                raise ValueError(UNNAMED_ANSWER)
            return thread.stream(answer, self.caller, [asked], **kwargs)
        for each in unheard:
            if await self.services.screen(each.content):
                return thread.stream(each, self.caller, **kwargs)
        if not position.cut_off:
            show(values["messages"][-1], values["reply"], self.parent)
        elif unheard:
            raise StaleAnswer("That question has had another answer already. Send a new message.")
        return thread.stream(None, self.caller, **kwargs)

    @asynccontextmanager
    async def _held(self) -> AsyncIterator[HeldThread]:
        services, given = self.services, self.parent.get("configurable", {})
        await services.start()
        thread_id, locks = str(given["thread_id"]), services.store.locks
        saver: Any = internals.parents_checkpointer(given) or self.graph.checkpointer
        # An async saver belongs to the loop that it was made on, and a blocking node calls from another.
        if is_blocking(saver) or getattr(saver, "loop", None) not in (None, asyncio.get_running_loop()):
            saver = ThreadedSaver(saver)
        async with locks.hold(thread_id):
            # A question that an earlier version asked is under the parent's task, and is answered there.
            task = {"thread_id": thread_id, "checkpoint_ns": given["checkpoint_ns"]}
            paused = saver and await saver.aget_tuple({"configurable": task})
            own = await services.store.read(_own_thread, thread_id, services.assistant.name)
            configured = internals.apart(
                given, saver, given["checkpoint_ns"] if paused else namespace(services)
            )
            configured |= {OWN_THREAD: own, PARENT: self.parent}
            metadata = {**self.parent.get("metadata", {}), VISIT: self.name}
            config: RunnableConfig = {**self.parent, "configurable": configured, "metadata": metadata}
            thread = HeldThread(services, self.graph, config, configured)
            if own == thread_id:
                yield thread
            else:
                async with locks.hold(own):
                    yield thread


def _own_thread(connection: sa.Connection, thread_id: str, assistant: str) -> str:
    """A thread's audit trail and ledger are one assistant's, so any after the first gets an id of its own."""
    query = sa.select(audit.c.assistant).where(audit.c.thread_id == thread_id).order_by(audit.c.id).limit(1)
    return thread_id if connection.scalar(query) in (None, assistant) else f"{thread_id}:{assistant}"


def _from_customer(state: Any) -> tuple[Sequence[Any], int]:
    """The customer's messages, and how many of the newest came with no reply between.

    A supervisor's own, such as the call that hands over, may follow them.
    """
    given = state.get("messages") if isinstance(state, Mapping) else getattr(state, "messages", None)
    messages = given if isinstance(given, list) else [given] if given else []
    places = [at for at, each in enumerate(messages) if speaker(each) in CUSTOMER]
    if not places:
        raise ValueError("The parent graph's state needs `messages`, with at least one from the user.")
    in_a_row = len(last_said(messages))
    found = (messages[at] for at in places[-in_a_row - 1 :])
    return [tuple(each) if isinstance(each, list) else each for each in found], in_a_row
