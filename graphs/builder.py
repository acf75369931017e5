"""The one graph that every assistant runs."""

from collections.abc import Awaitable, Callable
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from ..tools.storage.audit import Trail
from ..tools.telemetry import observe
from .nodes import ask_user, classify_intent, escalate, execute, plan, respond, select_tools, verify
from .runtime.entry import REHEARSAL, GuardedGraph, identify, saver_for
from .runtime.run import Run, ThreadNotFound
from .runtime.services import Services
from .state import Caller, Input, Memory, Output, State, Turn

Node = Callable[[Run], Awaitable[str]]

FLOW: dict[Node, tuple[str, ...]] = {
    classify_intent: ("select_tools", "ask_user", "escalate", "respond"),
    select_tools: ("plan",),
    plan: ("execute", "select_tools", "verify", "escalate"),
    execute: ("execute", "ask_user", "verify"),
    ask_user: ("execute", "classify_intent"),
    verify: ("respond", "plan", "select_tools", "escalate"),
    escalate: ("respond", "execute"),
    respond: (END,),
}


def build_graph(services: Services, checkpointer: BaseCheckpointSaver[Any] | bool | None) -> GuardedGraph:
    graph = StateGraph(State, Caller, input_schema=Input, output_schema=Output)
    graph.add_edge(START, "classify_intent")
    for node, destinations in FLOW.items():
        graph.add_node(node.__name__, _with_run(node, services), destinations=destinations)
    return GuardedGraph.around(
        graph.compile(saver_for(services, checkpointer), name=services.assistant.name), services
    )


def _with_run(node: Node, services: Services) -> Callable[..., Any]:
    """Parse the state for `node`, and write back as plain JSON whatever it changed."""

    async def step(state: State, config: RunnableConfig, runtime: Runtime[Caller]) -> Command[Any]:
        configured = config.get("configurable", {})
        run = Run(
            services=services,
            caller=identify(runtime.context, services),
            thread_id=str(configured.get("thread_id", "")),
            turn=Turn.model_validate(state.get("turn") or {"trail": Trail(turn_id="")}),
            memory=Memory.model_validate(state.get("memory") or {}),
            messages=state["messages"],
            reply=state.get("reply"),
        )
        run.rehearsal = configured.get(REHEARSAL, False) or run.turn.rehearsal
        if run.memory.owner not in ("", run.caller.user_id):
            raise ThreadNotFound
        with observe("node", node.__name__, assistant=services.assistant.name) as work:
            destination = await node(run)
            work.attributes["turn_id"] = run.trail.turn_id
        run.turn.rehearsal |= configured.get(REHEARSAL, False)
        run.turn.path = [*run.turn.path[-59:], destination]
        values = {
            "turn": run.turn.model_dump(mode="json", exclude_defaults=True),
            "memory": run.memory.model_dump(mode="json", exclude_defaults=True),
            "reply": run.reply,
        }
        update = {name: value for name, value in values.items() if value != state.get(name)}
        return Command(goto=destination, update=update | ({"messages": run.said} if run.said else {}))

    return step
