"""A supervisor that hands a member to the library's desk and takes them back.

Try it with: python -m examples.supervisor
"""

import uuid
from dataclasses import dataclass
from typing import Any, Literal

from handrail import Caller
from langchain_core.messages import AIMessage
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from examples.library import library


@dataclass
class Member:
    """The supervisor's own context, from the library's sign-in."""

    card: str


class State(MessagesState):
    reply: dict[str, Any] | None
    """The desk's last reply, whole. A parent that wants only the messages leaves this key out."""


def supervisor(state: State) -> Command[Literal["desk", "events"]]:
    """A model would choose here. The desk reads the member's newest message, whatever is added after it."""
    if "event" in state["messages"][-1].text.lower():
        return Command(goto="events")
    return Command(goto="desk")


def events(state: State) -> dict[str, Any]:
    return {"messages": [AIMessage("Our next event is Thursday's poetry evening.")]}


def take_back(state: State) -> dict[str, Any]:
    """What was done is in the reply's `actions`, so the supervisor need not read it out of the text."""
    done = any(action["outcome"] == "ok" for action in (state["reply"] or {}).get("actions", ()))
    return {"messages": [AIMessage("Enjoy the book! Ask me about our events, too.")] if done else []}


def build(saver: BaseCheckpointSaver[Any]) -> CompiledStateGraph[Any, Any, Any, Any]:
    desk = library.compile(None, caller=lambda member: Caller(member.card, library.scopes))
    graph = StateGraph(State, Member).add_node(supervisor).add_node(events).add_node(take_back)
    graph.add_node("desk", desk).add_edge(START, "supervisor").add_edge("desk", "take_back")
    return graph.compile(saver)


def main() -> None:
    graph, member = build(InMemorySaver()), Member("demo")
    thread: Any = {"configurable": {"thread_id": uuid.uuid4().hex}}
    while text := input("> "):
        asked = graph.get_state(thread).interrupts
        given = Command(resume={asked[0].id: text}) if asked else {"messages": [text]}
        for message, _ in graph.stream(given, thread, context=member, stream_mode="messages"):
            print(message.text)


if __name__ == "__main__":
    main()
