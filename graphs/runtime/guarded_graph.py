"""The compiled graph as LangGraph's callers know it. Each of its runs goes in by `entry`."""

from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from typing import Any, Self

from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import merge_configs
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from ...tools.definition.records import leaves
from ...tools.faults import contained, contained_async
from ...tools.storage.checkpoints import ThreadedSaver
from ..reply import Reply
from ..state import Caller, Incoming
from . import langgraph_internals as internals
from .as_node import Visit, is_blocking, namespace
from .blocking import iterate
from .emergency import emergency_in, guidance_first, guidance_or_raise
from .entry import DEMO_USER, UNNAMED_ANSWER, HeldThread, identify
from .intake import fields_of, last_said
from .output import as_output
from .services import Services

CallerOf = Callable[[Any], Caller]


class GuardedGraph(CompiledStateGraph[Any, Any, Any, Any]):
    """A compiled graph that masks its input, checks who owns the thread and runs one turn at a time."""

    def __init__(self, *, services: Services, caller_of: CallerOf | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.services, self.caller_of = services, caller_of

    @classmethod
    def around(
        cls, graph: CompiledStateGraph[Any, Any, Any, Any], services: Services, caller_of: CallerOf | None
    ) -> Self:
        # Every node calls a developer's code, and on the program's own event loop an exit would end that.
        internals.wrap_nodes(graph, contained_async)
        return cls(services=services, caller_of=caller_of, **internals.arguments_of(graph))

    def _own_checkpoint_config(self, config: RunnableConfig) -> RunnableConfig:
        """Where a parent's `get_state(subgraphs=True)` finds this node's state."""
        configured = config.get("configurable", {})
        if internals.is_nested(configured) or not configured.get("checkpoint_ns"):
            return config
        return merge_configs(config, {"configurable": {"checkpoint_ns": namespace(self.services)}})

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
    async def enter(self, config: RunnableConfig, *, wait: bool = True) -> AsyncIterator[HeldThread | None]:
        """Take the thread's lock. Without `wait`, this gives None if someone else has it."""
        await self.services.start()
        configured = internals.inherited(self.config, config).get("configurable", {})
        async with self.services.store.locks.hold(str(configured["thread_id"]), wait=wait) as held:
            yield HeldThread(self.services, self, config, configured) if held else None

    def stream(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Iterator[Any]:  # pyright: ignore[reportIncompatibleMethodOverride]
        return iterate(self.astream(input, config, **kwargs))

    async def astream(  # pyright: ignore[reportIncompatibleMethodOverride]
        self, input: Any, config: RunnableConfig | None = None, *, context: Any = None, **kwargs: Any
    ) -> AsyncIterator[Any]:
        inherited = internals.inherited(self.config, config)
        configured = inherited.get("configurable", {})
        context = context or internals.parents_context(configured)
        parent = inherited if internals.is_nested(configured) else None
        try:
            caller = self._caller(context, configured)
        except Exception as error:  # `caller_of` is the program's own, and may raise anything
            thread_id = str(configured.get("thread_id", ""))
            reply = await guidance_or_raise(self.services, error, _unanswered(input), context, thread_id)
            async for chunk in _guidance(reply, parent, **kwargs):
                yield chunk
            return
        if parent:
            visit = await Visit.of(self.services, self, input, parent, caller)
            said, ordinary = visit.said, partial(visit.stream, **kwargs)
        else:
            message, answers = await self._heard(input)
            said = [message] if message else []
            ordinary = partial(self._directly, config or {}, message, caller, answers, **kwargs)

        async def whole() -> list[Any]:
            return [chunk async for chunk in ordinary()]

        if urgent := [each for each in said if await self.services.screen(each.content)]:
            thread_id = str(configured["thread_id"])
            made = await guidance_first(self.services, urgent[0], caller, thread_id, whole())
            chunks: Any = _guidance(made, parent, **kwargs) if isinstance(made, Reply) else _each(made)
        else:
            chunks = ordinary()
        async with aclosing(chunks):
            async for chunk in chunks:
                yield chunk

    @contained()
    def _caller(self, context: Any, configured: Mapping[str, Any]) -> Caller:
        if self.caller_of and context is not None and not isinstance(context, Caller):
            context = self.caller_of(context)
        if not configured.get("thread_id"):
            raise ValueError('Name the conversation: pass config={"configurable": {"thread_id": ...}}.')
        return identify(context, self.services)

    async def _heard(self, input: Any) -> tuple[Incoming | None, list[str] | None]:
        """The message to answer, and the interrupts that it names.

        An emergency anywhere in the input is answered as a new message, even if the input is faulty.
        """
        if input is None:
            return None, None
        emergency, _ = await emergency_in(self.services, _unanswered(input)) or (None, "")
        try:
            raw, answers = _given(input, bare_resume=self.services.demo)
            message = await self.services.intake(raw)
        except Exception:  # LangChain has errors of several kinds for a message that it cannot read
            if emergency is None:
                raise
            return emergency, None
        return (emergency, None) if emergency and emergency.content != message.content else (message, answers)

    async def _directly(
        self, config: RunnableConfig, message: Incoming | None, caller: Caller, answers: Any, **kwargs: Any
    ) -> AsyncIterator[Any]:
        async with self.enter(config) as thread:
            assert thread
            run: Any = thread.stream(message, caller, answers, **kwargs)
            async with aclosing(run):
                async for chunk in run:
                    yield chunk


def saver_for(services: Services, checkpointer: BaseCheckpointSaver[Any] | bool | None) -> Any:
    if checkpointer is True:
        return services.store.saver
    return ThreadedSaver(checkpointer) if checkpointer and is_blocking(checkpointer) else checkpointer or None


def _given(input: Any, *, bare_resume: bool) -> tuple[Any, list[str] | None]:
    """The message in a graph's input, and for a resume the interrupts that it names."""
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
        raise ValueError(UNNAMED_ANSWER)
    return input.resume, []


def _unanswered(input: Any) -> Iterator[Any]:
    """The customer's answer and their latest messages, newest first."""
    if isinstance(input, Command):
        yield from (leaf for leaf in leaves(input.resume) if isinstance(leaf, str | BaseMessage))
        input = input.update
    messages = input.get("messages") if isinstance(input, Mapping) else input
    for raw in reversed(last_said(messages if isinstance(messages, list) else [messages])):
        with suppress(ValueError):
            fields = fields_of(tuple(raw) if isinstance(raw, list) else raw)
            yield {"content": fields["content"], "id": fields.get("id")}


def _guidance(reply: Reply, parent: RunnableConfig | None, **kwargs: Any) -> Any:
    said = {"role": "assistant", "type": "ai", "id": reply.turn_id, "content": reply.text}
    return as_output([said], reply.model_dump(mode="json"), parent, **kwargs)


async def _each(chunks: list[Any]) -> AsyncIterator[Any]:
    for chunk in chunks:
        yield chunk
