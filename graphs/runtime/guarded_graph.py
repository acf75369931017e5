"""The compiled graph as LangGraph's callers know it. Each of its runs goes in by `entry`."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any, Self

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from ...tools.storage.checkpoints import ThreadedSaver
from ..reply import Reply
from ..state import Output
from . import langgraph_internals as internals
from .blocking import iterate
from .emergency import guidance_first
from .entry import DEMO_USER, HeldThread, identify
from .services import Services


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
    async def enter(self, config: RunnableConfig, *, wait: bool = True) -> AsyncIterator[HeldThread | None]:
        """Take the thread's lock. Without `wait`, this gives None if someone else has it."""
        await self.services.start()
        configured = internals.configured(self.config, config)
        async with self.services.store.locks.hold(str(configured["thread_id"]), wait=wait) as held:
            yield HeldThread(self.services, self, config, configured) if held else None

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
        heard = message = None if input is None else await self.services.intake(raw)
        if input is not None and answers is None and (answer := internals.parents_answer(configured)):
            with suppress(ValueError):  # `ask_user` tells the customer what is wrong with it
                heard = await self.services.intake(answer)

        async def ordinary() -> AsyncIterator[Any]:
            async with self.enter(config or {}) as thread:
                assert thread
                run: Any = thread.stream(message, caller, answers, **kwargs)
                async with aclosing(run):
                    async for chunk in run:
                        yield chunk

        async def whole() -> list[Any]:
            return [chunk async for chunk in ordinary()]

        if heard is None or not await self.services.screen(heard.content):
            chunks: Any = ordinary()
        else:
            made = await guidance_first(
                self.services, heard, caller.user_id, str(configured["thread_id"]), whole()
            )
            chunks = _as_output(made, **kwargs) if isinstance(made, Reply) else _each(made)
        async with aclosing(chunks):
            async for chunk in chunks:
                yield chunk


def saver_for(services: Services, checkpointer: BaseCheckpointSaver[Any] | bool | None) -> Any:
    if checkpointer is True:
        return services.store.saver
    # The graph always runs on an event loop, and these two savers have no async half.
    if checkpointer and type(checkpointer).__name__ in ("SqliteSaver", "PostgresSaver"):
        return ThreadedSaver(checkpointer)
    return checkpointer or None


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
