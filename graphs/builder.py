"""The one graph that every assistant runs. A node changes the turn; the edge after it reads where to go."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, get_args, get_type_hints

from langchain_core.embeddings import Embeddings
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from ..tools.telemetry import observe
from .built_in import documents, past_writes
from .definition.assistant import Declaration, Intent
from .llm import AnyModel
from .nodes import ask_user, classify_intent, escalate, execute, plan, respond, select_tools, verify
from .runtime import stored_state
from .runtime.entry import PARENT, REHEARSAL, identify, thread_of
from .runtime.guarded_graph import CallerOf, GuardedGraph, saver_for
from .runtime.output import show
from .runtime.run import Run
from .runtime.services import Services
from .settings import Settings
from .state import Caller, Input, MovedOn, Output, Replan, Reroute, State, Turn


async def at_start(state: State) -> Literal["classify_intent", "ask_user"]:
    """LangGraph would send a plain function to another thread."""
    return "ask_user" if stored_state.upgraded(state)["turn"].get("question") else "classify_intent"


def after_classify_intent(turn: Turn) -> Literal["escalate", "select_tools", "respond"]:
    if turn.needs_ticket:
        return "escalate"
    return "select_tools" if isinstance(turn.task.ending, Reroute) else "respond"


def after_select_tools(turn: Turn) -> Literal["execute", "plan"]:
    return "execute" if turn.task.pending else "plan"


def after_plan(turn: Turn) -> Literal["escalate", "select_tools", "execute", "verify"]:
    if turn.needs_ticket:
        return "escalate"
    if isinstance(turn.task.ending, Reroute):
        return "select_tools"
    return "execute" if turn.task.pending else "verify"


def after_execute(turn: Turn) -> Literal["ask_user", "execute", "verify"]:
    if turn.question:
        return "ask_user"
    return "execute" if turn.task.pending and not turn.needs_ticket else "verify"


def after_ask_user(turn: Turn) -> Literal["classify_intent", "execute"]:
    return "classify_intent" if isinstance(turn.task.ending, MovedOn) else "execute"


def after_verify(turn: Turn) -> Literal["escalate", "plan", "select_tools", "respond"]:
    if turn.needs_ticket:
        return "escalate"
    if isinstance(turn.task.ending, Replan):
        return "plan"
    return "select_tools" if isinstance(turn.task.ending, Reroute) else "respond"


def after_escalate(turn: Turn) -> Literal["execute", "respond"]:
    return "execute" if turn.task.pending else "respond"


def after_respond(_: Turn) -> Literal["__end__"]:
    return "__end__"


Node = Callable[[Run], Awaitable[None]]
Edge = Callable[[Turn], str]

FLOW: dict[Node, Edge] = {
    classify_intent: after_classify_intent,
    select_tools: after_select_tools,
    plan: after_plan,
    execute: after_execute,
    ask_user: after_ask_user,
    verify: after_verify,
    escalate: after_escalate,
    respond: after_respond,
}


class Assistant(Declaration):
    """An assistant's intents, tools, wording and data. `Chat` runs it, or it compiles to a graph."""

    @cached_property
    def built_in(self) -> Sequence[Intent]:
        return [*past_writes.intents(self), *([documents.intent(self.library)] if self.library else [])]

    def compile(
        self,
        checkpointer: BaseCheckpointSaver[Any] | bool | None = True,
        *,
        model: AnyModel | None = None,
        settings: Settings | None = None,
        clock: Callable[[], datetime] | None = None,
        embedder: Embeddings | None = None,
        caller: CallerOf | None = None,
        demo: bool = False,
    ) -> GuardedGraph:
        """The LangGraph graph. It checkpoints in Handrail's own store unless given another saver, or None.

        `caller` makes a Caller of a context of your own, such as a parent graph's.
        With `demo`, as for Studio, a run that names no user is the demo user with every scope.
        """
        services = Services(self, settings, model=model, clock=clock, embedder=embedder, demo=demo)
        return build_graph(services, checkpointer, caller)


def build_graph(
    services: Services, checkpointer: BaseCheckpointSaver[Any] | bool | None, caller: CallerOf | None = None
) -> GuardedGraph:
    graph = StateGraph(State, Caller, input_schema=Input, output_schema=Output)
    graph.add_conditional_edges(START, at_start)
    for node, edge in FLOW.items():
        destinations = get_args(get_type_hints(edge)["return"])
        graph.add_node(node.__name__, _on_stored_state(node, edge, services), destinations=destinations)
    compiled = graph.compile(saver_for(services, checkpointer), name=services.assistant.name)
    return GuardedGraph.around(compiled, services, caller)


def _on_stored_state(node: Node, edge: Edge, services: Services) -> Callable[..., Any]:
    """Parse the state for `node`, and write back as plain JSON whatever it changed."""

    async def step(state: State, config: RunnableConfig, runtime: Runtime[Caller]) -> Command[Any]:
        configured, (turn, memory) = config.get("configurable", {}), stored_state.load(state)
        caller, on_fork = identify(runtime.context, services), configured.get(REHEARSAL, False)
        turn.rehearsal |= on_fork
        run = Run(
            services,
            caller,
            thread_of(configured),
            turn,
            memory,
            state["messages"][-1],
            state.get("reply"),
        )
        noted = len(turn.trail.events)
        with observe("node", node.__name__, assistant=services.assistant.name) as work:
            await node(run)
            work.attributes["turn_id"] = run.turn.trail.turn_id
            for event in run.turn.trail.events[noted:] if node is plan else ():
                if event.kind in ("plan", "model"):
                    work.attributes["planner"] = event.verdict if event.kind == "plan" else "model"
        for said in (each for each in run.outgoing if each["role"] == "assistant"):
            show(said, run.reply, config, configured.get(PARENT))
        destination = edge(run.turn)
        run.turn.rehearsal |= on_fork
        run.turn.path = [*run.turn.path[-59:], destination]
        values = {**stored_state.dump(run.turn, run.memory), "reply": run.reply}
        update = {name: value for name, value in values.items() if value != state.get(name)}
        return Command(goto=destination, update=update | ({"messages": run.outgoing} if run.outgoing else {}))

    return step
