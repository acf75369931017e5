"""A reply in the forms that LangGraph's callers read: a streamed message, and a run's output."""

from collections.abc import Mapping, Sequence
from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from langgraph.graph import START, StateGraph

from ..state import Output
from . import langgraph_internals as internals


def show(said: Mapping[str, Any], reply: Any, *runs: RunnableConfig | None) -> None:
    """Give a reply to whoever streams these runs' messages. LangGraph passes over the state's dicts."""
    message = AIMessage(said["content"], id=said["id"], response_metadata={"reply": reply})
    for config in filter(None, runs):
        internals.stream_message(message, config)


def as_output(messages: Sequence[Any], reply: Any, parent: RunnableConfig | None, **kwargs: Any) -> Any:
    """A reply that no run has just made, streamed in whichever mode the caller has asked for."""

    async def respond(state: Output, config: RunnableConfig) -> dict[str, Any]:
        show(messages[-1], reply, config, parent)
        return {"messages": messages, "reply": reply}

    shown = {name: kwargs[name] for name in ("stream_mode", "subgraphs", "version") if name in kwargs}
    graph = StateGraph(Output).add_node(respond).add_edge(START, "respond").compile(checkpointer=False)
    return graph.astream({"messages": [], "reply": None}, parent, **shown)
