"""The one way into the graph, for `Chat` and for a direct caller: identity, intake, lock and owner."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from contextlib import AbstractContextManager, aclosing
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from typing import Any

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import merge_configs
from langgraph.constants import END, TAG_NOSTREAM
from langgraph.pregel import Pregel
from langgraph.types import Command, StateSnapshot
from langsmith import tracing_context

from ...tools.dispatch.steps import Confirmed
from ...tools.storage.audit_rows import AXES
from ..definition.place import Place, place_problem
from ..reply import Reply
from ..state import Caller, Incoming, Turn
from . import langgraph_internals as internals
from . import stored_state
from .services import Services

DEMO_USER = "demo"
REHEARSAL = "__handrail_rehearsal"
PARENT = "__pregel_handrail_parent"
"""The parent graph's config. LangGraph leaves a key with this prefix out of what it streams."""
OWN_THREAD = "__handrail_thread"
UNNAMED_ANSWER = (
    "An answer must name its question, or it could approve a newer one: "
    "pass Command(resume={interrupt.id: answer})."
)
# A turn has a budget of its own, which a parent graph's lower limit on steps must not cut short.
MAX_STEPS = 10_000

_NO_STATE = StateSnapshot({}, (), {}, None, None, None, (), ())


class ThreadNotFound(LookupError):
    """There is no such thread, or it is someone else's. The two are deliberately alike."""

    def __init__(self) -> None:
        super().__init__("There is no such conversation for this user.")


class StaleAnswer(ValueError):
    """An answer is for a question that is no longer open."""


class UnknownPlace(ValueError):
    """A caller's time zone or locale makes no sense. Who they are is known all the same."""

    def __init__(self, problem: str, caller: Caller) -> None:
        super().__init__(f"A caller's {problem}.")
        self.caller = caller


def identify(context: Any, services: Services) -> Caller:
    """The place is judged here, and not when a `Caller` is made, so that an emergency still gets through."""
    caller = _who(context, services)
    if problem := place_problem(caller.timezone, caller.locale):
        raise UnknownPlace(problem, caller)
    return caller


def _who(context: Any, services: Services) -> Caller:
    caller = _as_caller(context)
    if services.demo:
        return replace(
            caller, user_id=caller.user_id or DEMO_USER, scopes=caller.scopes or services.assistant.scopes
        )
    if not caller.user_id or isinstance(caller.scopes, str):
        raise ValueError(
            "Say who is speaking: pass context=Caller(user_id, [scope, ...]). A context of your own needs a "
            "`user_id` and a list of `scopes`, or else compile(caller=...) to make a Caller of it."
        )
    return caller


def _as_caller(context: Any) -> Caller:
    """Of a parent graph's context, only who is speaking is read: its `model` or `tools` are its own."""
    if isinstance(context, Caller):
        return context
    names = {field.name for field in fields(Caller)}
    if isinstance(context, Mapping) and context.keys() <= names:
        return Caller(**context)

    def read(name: str) -> Any:
        return context.get(name) if isinstance(context, Mapping) else getattr(context, name, None)

    if isinstance(own := read("caller"), Caller):
        return own
    found = {name: read(name) for name in names - set(AXES) if read(name) is not None}
    if not {"user_id", "scopes"} <= found.keys() or isinstance(found["scopes"], str):
        return Caller()
    found |= vars(Place.of(found.get("timezone"), found.get("locale")))
    return replace(Caller(**found), user_id=str(found["user_id"]), scopes=list(found["scopes"]))


def thread_of(configured: Mapping[str, Any]) -> str:
    return str(configured.get(OWN_THREAD, configured["thread_id"]))


def own_state(values: Mapping[str, Any], caller: Caller) -> dict[str, Any]:
    """A checkpoint's values in today's format, unless the thread is someone else's."""
    current = stored_state.upgraded(values)
    if current["memory"].get("owner", "") not in ("", caller.user_id):
        raise ThreadNotFound
    return current


class Position:
    """Where a thread stands, by one of its checkpoints."""

    def __init__(self, state: StateSnapshot, caller: Caller) -> None:
        self.state, self.turn = state, Turn.model_validate(own_state(state.values, caller)["turn"])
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
        abandoned = state.values.get("turn") == {}
        return copied or (not abandoned and (state.metadata or {}).get("source") in ("update", "fork"))


@dataclass(frozen=True)
class HeldThread:
    """A thread whose lock is held. Nothing else can run the graph."""

    services: Services
    graph: Pregel[Any, Any, Any, Any]
    config: RunnableConfig
    configured: dict[str, Any]

    @property
    def id(self) -> str:
        return thread_of(self.configured)

    async def stream(
        self,
        message: Incoming | None,
        caller: Caller,
        answers: Any = None,
        *,
        rehearsal: bool = False,
        **kwargs: Any,
    ) -> AsyncIterator[Any]:
        """Send a message, or with None go on from the checkpoint. `answers` names a resume's interrupt."""
        latest = await self.position(caller, internals.at_latest(self.configured))
        newest = latest.state.config.get("configurable", {}).get("checkpoint_id")
        past = self.configured.get("checkpoint_id") not in (None, newest)
        position = await self.position(caller) if past else latest
        if (message is None or answers is not None) and not position.state.values:
            raise ThreadNotFound
        if answers is not None and (
            not position.interrupt_id or answers not in ([], [position.interrupt_id])
        ):
            raise StaleAnswer("That question is no longer open, so the answer was not used.")
        rehearsal = rehearsal or past or position.is_offshoot(self.id)
        run = self._start(
            position, message, caller, resume=answers is not None, rehearsal=rehearsal, **kwargs
        )
        async with aclosing(run):
            while True:
                with self._untraced():  # but not while the caller has a chunk
                    chunk = await anext(run, run)
                if chunk is run:
                    return
                yield chunk

    async def answer(self, message: Incoming, caller: Caller, on_progress: Callable[[str], None]) -> Reply:
        """The reply to a message, however far an earlier attempt at it got."""
        position = await self.position(caller)
        if not position.cut_off and position.turn.message_id == message.id:
            return Reply.model_validate(position.state.values["reply"])
        amid, resume = position.is_amid(message), bool(position.interrupt_id) and not position.cut_off
        reply = position.state.values.get("reply") if amid else None
        if not amid:
            on_progress("ask_user" if position.turn.question else "classify_intent")
        run = self._start(position, message, caller, resume=resume, stream_mode="updates")
        with self._untraced():
            async with aclosing(run):
                async for update in run:
                    for change in update.values():
                        if isinstance(change, dict) and "turn" in change:
                            reply = change.get("reply", reply)
                            if (following := change["turn"]["path"][-1]) != END:
                                on_progress(following)
        return Reply.model_validate(reply)

    async def has_begun(self, message: Incoming, caller: Caller) -> bool:
        position = await self.position(caller)
        return position.is_amid(message) or position.turn.message_id == message.id

    async def abandon(self) -> None:
        """Forget a turn that cannot finish, so that no later answer can reach its question."""
        await self.graph.aupdate_state(self.config, {"turn": {}}, as_node="respond")

    async def position(self, caller: Caller, configured: dict[str, Any] | None = None) -> Position:
        self.services.versions.choose(caller)
        config: RunnableConfig = {"configurable": configured or self.configured}
        return Position(await self.graph.aget_state(config) if self._saves else _NO_STATE, caller)

    @property
    def _saves(self) -> bool:
        """A subgraph borrows its parent's checkpointer, and a server's stateless run has none."""
        return bool(self.graph.checkpointer or internals.parents_checkpointer(self.configured))

    def _untraced(self) -> AbstractContextManager[None]:
        """The state holds private fields, and LANGSMITH_TRACING may be set for some other program."""
        return tracing_context(enabled=None if self.services.demo else False)

    def _start(
        self,
        position: Position,
        message: Incoming | None,
        caller: Caller,
        *,
        resume: bool,
        rehearsal: bool = False,
        **kwargs: Any,
    ) -> AsyncGenerator[Any]:
        services, turn = self.services, position.turn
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
            messages = [message.stored() | ({"question_id": ""} if unseen else {})]
            # A parent keeps the conversation, and is given back only what this visit adds to it.
            given = {"messages": internals.replacing(messages) if PARENT in self.configured else messages}
        kwargs["durability"] = "sync" if self._saves else None
        # The tag keeps the unchecked words of any model that a tool calls out of the `messages` stream.
        config = merge_configs(self.config, {"configurable": {REHEARSAL: rehearsal}, "tags": [TAG_NOSTREAM]})
        if PARENT in self.configured:
            config["recursion_limit"] = MAX_STEPS
        run: Any = Pregel[Any, Any, Any, Any].astream(self.graph, given, config, context=caller, **kwargs)
        return run
