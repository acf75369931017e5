"""The one way into the graph, for `Chat` and for a direct caller: identity, intake, lock and owner."""

from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Self

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import merge_configs
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, StateSnapshot

from ...tools.dispatch.steps import Confirmed
from ...tools.storage.checkpoints import ThreadedSaver
from ..reply import Reply
from ..state import Caller, Incoming, Output
from . import langgraph_internals as internals
from . import stored_state
from .blocking import iterate
from .emergency import guidance_first
from .services import Services

DEMO_USER = "demo"
REHEARSAL = "__handrail_rehearsal"

_NO_STATE = StateSnapshot({}, (), {}, None, None, None, (), ())


class ThreadNotFound(LookupError):
    """There is no such thread, or it is someone else's. The two are deliberately alike."""

    def __init__(self) -> None:
        super().__init__("There is no such conversation for this user.")


class StaleAnswer(ValueError):
    """An answer is for a question that is no longer open."""


def identify(context: Any, services: Services) -> Caller:
    caller = Caller(**context) if isinstance(context, Mapping) else context or Caller()
    if services.demo:
        user_id, scopes = caller.user_id or DEMO_USER, caller.scopes or services.assistant.scopes
        return Caller(user_id, scopes, caller.model, caller.prompts, caller.tools)
    if not caller.user_id or isinstance(caller.scopes, str):
        raise ValueError("Say who is speaking: pass context=Caller(user_id, [scope, ...]).")
    return caller


def saver_for(services: Services, checkpointer: BaseCheckpointSaver[Any] | bool | None) -> Any:
    if checkpointer is True:
        return services.store.saver
    # The graph always runs on an event loop, and these two savers have no async half.
    if checkpointer and type(checkpointer).__name__ in ("SqliteSaver", "PostgresSaver"):
        return ThreadedSaver(checkpointer)
    return checkpointer or None


class Position:
    """Where a thread stands, by one of its checkpoints."""

    def __init__(self, state: StateSnapshot, caller: Caller) -> None:
        self.state, (self.turn, memory) = state, stored_state.load(state.values)
        if memory.owner not in ("", caller.user_id):
            raise ThreadNotFound
        self.interrupt_id = next((interrupt.id for interrupt in state.interrupts), None)
        self.cut_off = any(not task.interrupts or task.result for task in state.tasks)

    def is_amid(self, message: Incoming) -> bool:
        said = (
            each["id"] for each in reversed(self.state.values.get("messages", ())) if each["role"] == "user"
        )
        return self.cut_off and next(said, None) == message.id

    def is_offshoot(self, thread_id: str) -> bool:
        """Whether the state was edited by hand, or is a question copied from another thread."""
        state = self.state
        copied = (
            bool(state.next) and (state.values.get("reply") or {}).get("thread_id", thread_id) != thread_id
        )
        return copied or (state.metadata or {}).get("source") in ("update", "fork")


class GuardedGraph(CompiledStateGraph[Any, Any, Any, Any]):
    """A compiled graph that masks its input, checks who owns the thread and runs one turn at a time."""

    def __init__(self, *, services: Services, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.services = services

    @classmethod
    def around(cls, graph: CompiledStateGraph[Any, Any, Any, Any], services: Services) -> Self:
        return cls(services=services, **internals.arguments_of(graph))

    def get_context_jsonschema(self) -> dict[str, Any]:
        """Studio builds its context form from this, so it lists the scopes and versions that exist."""
        scopes, demo = sorted(self.services.assistant.scopes), self.services.demo
        fields: dict[str, Any] = {
            "user_id": {"type": "string", "default": DEMO_USER if demo else "", "description": "Who speaks."},
            "scopes": {
                "type": "array",
                "items": {"type": "string", "enum": scopes},
                "default": scopes if demo else [],
                "description": "What they may do.",
            },
        }
        for axis, names in self.services.versions.shares.items():
            about = "Blank means the user's usual version."
            fields[axis] = {"type": "string", "enum": ["", *names], "default": "", "description": about}
        titled = {name: {"title": name.replace("_", " ").capitalize(), **f} for name, f in fields.items()}
        return {"title": "Caller", "type": "object", "properties": titled}

    @asynccontextmanager
    async def enter(self, config: RunnableConfig, *, wait: bool = True) -> AsyncIterator["HeldThread | None"]:
        """Take the thread's lock. Without `wait`, this gives None if someone else has it."""
        await self.services.start()
        configured = internals.configured(self.config, config)
        async with self.services.store.locks.hold(str(configured["thread_id"]), wait=wait) as held:
            yield HeldThread(self, config, configured, super().astream) if held else None

    def stream(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Iterator[Any]:  # pyright: ignore[reportIncompatibleMethodOverride]
        return iterate(self.astream(input, config, **kwargs))

    async def astream(  # pyright: ignore[reportIncompatibleMethodOverride]
        self, input: Any, config: RunnableConfig | None = None, *, context: Any = None, **kwargs: Any
    ) -> AsyncIterator[Any]:
        configured = internals.configured(self.config, config)
        caller = identify(context or internals.parents_context(configured), self.services)
        if not configured.get("thread_id"):
            raise ValueError('Name the conversation: pass config={"configurable": {"thread_id": ...}}.')
        raw, answers = _given(input, bare_resume=self.services.demo)
        message = None if input is None else await self.services.admit(raw)

        async def ordinary() -> AsyncIterator[Any]:
            async with self.enter(config or {}) as thread:
                assert thread
                run: Any = thread.stream(message, caller, answers, **kwargs)
                async with aclosing(run):
                    async for chunk in run:
                        yield chunk

        async def whole() -> list[Any]:
            return [chunk async for chunk in ordinary()]

        if message is None or not await self.services.screen(message.content):
            chunks: Any = ordinary()
        else:
            made = await guidance_first(
                self.services, message, caller.user_id, str(configured["thread_id"]), whole()
            )
            chunks = _as_output(made, **kwargs) if isinstance(made, Reply) else _each(made)
        async with aclosing(chunks):
            async for chunk in chunks:
                yield chunk


@dataclass(frozen=True)
class HeldThread:
    """A thread whose lock is held. Nothing else can run the graph."""

    graph: GuardedGraph
    config: RunnableConfig
    configured: dict[str, Any]
    run: Callable[..., Any]

    @property
    def id(self) -> str:
        return str(self.configured["thread_id"])

    async def stream(
        self, message: Incoming | None, caller: Caller, answers: Any = None, **kwargs: Any
    ) -> AsyncIterator[Any]:
        """Send a message, or with None go on from the checkpoint. `answers` names a resume's interrupt."""
        latest = await self._position(caller, internals.at_latest(self.configured))
        newest = latest.state.config.get("configurable", {}).get("checkpoint_id")
        past = self.configured.get("checkpoint_id") not in (None, newest)
        position = await self._position(caller, self.configured) if past else latest
        if (message is None or answers is not None) and not position.state.values:
            raise ThreadNotFound
        if answers is not None and (
            not position.interrupt_id or answers not in ([], [position.interrupt_id])
        ):
            raise StaleAnswer("That question is no longer open, so the answer was not used.")
        rehearsal = past or position.is_offshoot(self.id)
        run = self._start(
            position, message, caller, resume=answers is not None, rehearsal=rehearsal, **kwargs
        )
        async with aclosing(run):
            async for chunk in run:
                yield chunk

    async def answer(self, message: Incoming, caller: Caller, on_progress: Callable[[str], None]) -> Reply:
        """The reply to a message, however far an earlier attempt at it got."""
        position = await self._position(caller, self.configured)
        reply = position.state.values.get("reply")
        if position.cut_off or position.turn.message_id != message.id:
            if not position.is_amid(message):
                on_progress("ask_user" if position.turn.question else "classify_intent")
            resume = bool(position.interrupt_id) and not position.cut_off
            async with aclosing(
                self._start(position, message, caller, resume=resume, stream_mode="updates")
            ) as run:
                async for update in run:
                    for name, change in update.items():
                        if isinstance(change, dict) and "turn" in change:
                            reply = change.get("reply", reply)
                            if name != "respond":
                                on_progress(change["turn"]["path"][-1])
        return Reply.model_validate(reply)

    async def has_begun(self, message: Incoming, caller: Caller) -> bool:
        position = await self._position(caller, self.configured)
        return position.is_amid(message) or position.turn.message_id == message.id

    async def abandon(self) -> None:
        """Forget a turn that cannot finish, so that no later answer can reach its question."""
        await self.graph.aupdate_state(self.config, {"turn": {}}, as_node="respond")

    async def _position(self, caller: Caller, configured: dict[str, Any]) -> Position:
        self.graph.services.versions.choose(caller)
        return Position(
            await self.graph.aget_state({"configurable": configured}) if self._saves else _NO_STATE, caller
        )

    @property
    def _saves(self) -> bool:
        """A subgraph borrows its parent's checkpointer, and a server's stateless run has none."""
        return bool(self.graph.checkpointer or internals.parents_checkpointer(self.configured))

    def _start(
        self,
        position: Position,
        message: Incoming | None,
        caller: Caller,
        *,
        resume: bool,
        rehearsal: bool = False,
        **kwargs: Any,
    ) -> Any:
        services, turn = self.graph.services, position.turn
        if message is None or position.is_amid(message):
            # A yes does not keep for longer because a crash came after it.
            agreed = not rehearsal and any(isinstance(step.state, Confirmed) for step in turn.steps)
            lifetime = timedelta(minutes=services.settings.confirmation_minutes)
            if agreed and services.now() - datetime.fromisoformat(turn.now) > lifetime:
                raise StaleAnswer("The yes that this run was cut off after has expired. Send a new message.")
            given = None
        elif resume:
            given = Command(resume={position.interrupt_id: message.stored()})
        else:
            # A question that the run was cut off before showing cannot be what this answers.
            unseen = position.cut_off and not position.interrupt_id and not rehearsal
            given = {"messages": [message.stored() | ({"question_id": ""} if unseen else {})]}
        kwargs["durability"] = "sync" if self._saves else None
        config = merge_configs(self.config, {"configurable": {REHEARSAL: rehearsal}})
        return self.run(given, config, context=caller, **kwargs)


def _given(input: Any, *, bare_resume: bool) -> tuple[Any, list[str] | None]:
    """The message in a graph's input, and for a resume the interrupts that it names."""
    if input is None:
        return None, None
    if not isinstance(input, Command):
        if not (messages := input.get("messages") if isinstance(input, Mapping) else None):
            raise ValueError('Pass {"messages": [{"role": "user", "content": ...}]}.')
        # Only the newest message counts. The thread has its own record of what came before.
        return messages[-1] if isinstance(messages, list) else messages, None
    if input.update or input.goto or input.resume is None:
        raise ValueError("A Command may only resume. State cannot be set from outside the graph.")
    if isinstance(input.resume, Mapping) and input.resume and "content" not in input.resume:
        return next(iter(input.resume.values())), list(input.resume)
    if not bare_resume:
        raise ValueError(
            "An answer must name its question, or it could approve a newer one: "
            "pass Command(resume={interrupt.id: answer})."
        )
    return input.resume, []


def _as_output(reply: Reply, **kwargs: Any) -> Any:
    """A reply from outside the graph, streamed in whichever mode the caller has asked for."""
    said = {"role": "assistant", "type": "ai", "id": reply.turn_id, "content": reply.text}
    graph = StateGraph(Output).add_node(
        "respond", lambda state: {"messages": [said], "reply": reply.model_dump(mode="json")}
    )
    shown = {name: kwargs[name] for name in ("stream_mode", "subgraphs", "version") if name in kwargs}
    return (
        graph.add_edge(START, "respond")
        .compile(checkpointer=False)
        .astream({"messages": [], "reply": None}, **shown)
    )


async def _each(chunks: list[Any]) -> AsyncIterator[Any]:
    for chunk in chunks:
        yield chunk
