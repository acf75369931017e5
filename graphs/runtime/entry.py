"""The compiled graph's front door. It settles what must be settled before LangGraph stores anything."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import aclosing
from typing import Any, Self

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import merge_configs
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, StateSnapshot
from langgraph.utils.config import ensure_config

from ...tools.storage.checkpoints import ThreadedSaver
from ..state import Caller
from .blocking import iterate
from .intake import receive
from .run import ThreadNotFound
from .services import Services

DEMO_USER = "demo"
REHEARSAL = "__handrail_rehearsal"

_NO_STATE = StateSnapshot({}, (), {}, None, None, None, (), ())


class StaleAnswer(ValueError):
    """A resume names an interrupt that is no longer open."""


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


class GuardedGraph(CompiledStateGraph[Any, Any, Any, Any]):
    """A compiled graph that masks its input, checks who owns the thread and runs one turn at a time."""

    def __init__(self, *, services: Services, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.services = services

    @classmethod
    def around(cls, graph: CompiledStateGraph[Any, Any, Any, Any], services: Services) -> Self:
        return cls(services=services, **{k: v for k, v in vars(graph).items() if k != "__orig_class__"})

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

    def stream(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Iterator[Any]:  # pyright: ignore[reportIncompatibleMethodOverride]
        return iterate(self.astream(input, config, **kwargs))

    async def astream(  # pyright: ignore[reportIncompatibleMethodOverride]
        self, input: Any, config: RunnableConfig | None = None, *, context: Any = None, **kwargs: Any
    ) -> AsyncIterator[Any]:
        await self.services.start()
        configured = ensure_config(self.config, config).get("configurable", {})
        context = context or getattr(configured.get("__pregel_runtime"), "context", None)
        caller = identify(context, self.services)
        self.services.versions.choose(caller)
        if not configured.get("thread_id"):
            raise ValueError('Name the conversation: pass config={"configurable": {"thread_id": ...}}.')
        thread_id = str(configured["thread_id"])
        async with self.services.store.locks.hold(thread_id):
            latest = {
                key: value
                for key, value in configured.items()
                if key not in ("checkpoint_id", "checkpoint_map")
            }
            state = await self.aget_state({"configurable": latest}) if self._saves(config) else _NO_STATE
            if state.values.get("memory", {}).get("owner", caller.user_id) != caller.user_id:
                raise ThreadNotFound
            newest = state.config.get("configurable", {}).get("checkpoint_id")
            past = configured.get("checkpoint_id") not in (None, newest)
            if past:
                state = await self.aget_state({"configurable": configured})
            rehearsal = past or _is_offshoot(state, thread_id)
            config = merge_configs(config, {"configurable": {REHEARSAL: rehearsal}})
            async with aclosing(
                self.unguarded(self._admit(input, state), config, caller, **kwargs)
            ) as chunks:
                async for chunk in chunks:
                    yield chunk

    def unguarded(self, input: Any, config: RunnableConfig, caller: Caller, **kwargs: Any) -> Any:
        """LangGraph's own `astream`, for a caller that holds the thread's lock and has checked its owner."""
        kwargs["durability"] = "sync" if self._saves(config) else None
        return super().astream(input, config, context=caller, **kwargs)

    def _saves(self, config: RunnableConfig | None) -> bool:
        """A subgraph borrows its parent's checkpointer, and a server's stateless run has none."""
        configured = ensure_config(config).get("configurable", {})
        return bool(self.checkpointer or configured.get("__pregel_checkpointer"))

    def _admit(self, input: Any, state: StateSnapshot) -> Any:
        if input is None:
            if not state.values:
                raise ThreadNotFound
            return None
        if not isinstance(input, Command):
            messages = input.get("messages") if isinstance(input, Mapping) else None
            if not messages:
                raise ValueError('Pass {"messages": [{"role": "user", "content": ...}]}.')
            # Only the newest message counts. The thread has its own record of what came before.
            return {"messages": [self._received(messages[-1] if isinstance(messages, list) else messages)]}
        if input.update or input.goto or input.resume is None:
            raise ValueError("A Command may only resume. State cannot be set from outside the graph.")
        if not state.values:
            raise ThreadNotFound
        answers, open_ids = input.resume, [interrupt.id for interrupt in state.interrupts]
        if not isinstance(answers, Mapping) or "content" in answers:
            if not self.services.demo:
                raise ValueError(
                    "An answer must name its question, or it could approve a newer one: "
                    "pass Command(resume={interrupt.id: answer})."
                )
            answers = dict.fromkeys(open_ids, answers)
        if not open_ids or list(answers) != open_ids:
            raise StaleAnswer("That question is no longer open, so the answer was not used.")
        return Command(resume={key: self._received(answer) for key, answer in answers.items()})

    def _received(self, raw: Any) -> dict[str, Any]:
        return receive(raw, keep_emails=self.services.keeps_emails).stored()


def _is_offshoot(state: StateSnapshot, thread_id: str) -> bool:
    """Whether the state was edited by hand, or is a question copied from another thread."""
    copied = bool(state.next) and (state.values.get("reply") or {}).get("thread_id", thread_id) != thread_id
    return copied or (state.metadata or {}).get("source") in ("update", "fork")
