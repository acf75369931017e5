"""What Studio's fork, edit and re-run buttons do to a graph, without the server."""

import pytest
from handrail.graphs.llm import ScriptedModel
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from tests.support.desk import SEND, SENT, desk, sending

THREAD = {"configurable": {"thread_id": "t"}}


@pytest.fixture
def graph():
    """A thread in which the kettle has been sent."""
    SENT.clear()
    graph = desk.compile(InMemorySaver(), model=ScriptedModel(*[sending("kettle")] * 20), demo=True)
    graph.invoke({"messages": [SEND]}, THREAD)
    graph.invoke(Command(resume=True), THREAD)
    assert SENT == ["kettle"]
    yield graph
    graph.services.store.close()


def agree(graph, state):
    return graph.invoke(Command(resume="yes"), THREAD) if "__interrupt__" in state else state


@pytest.mark.parametrize("edited", [False, True])
def test_no_checkpoint_run_again_repeats_the_write(graph, edited):
    history = [
        state for state in graph.get_state_history(THREAD) if state.next and state.values.get("messages")
    ]
    assert len(history) >= 6
    for state in history:
        config = graph.update_state(state.config, None, as_node="__copy__") if edited else state.config
        assert agree(graph, graph.invoke(None, config))["reply"]["actions"]
    assert SENT == ["kettle"]


def test_an_edited_message_is_rehearsed_and_the_next_request_is_real(graph):
    first = list(graph.get_state_history(THREAD))[-1].config
    forked = agree(graph, graph.invoke({"messages": [SEND]}, first))
    assert forked["reply"]["actions"][0]["reason"] == "rehearsal" and SENT == ["kettle"]
    agree(graph, graph.invoke({"messages": [SEND]}, THREAD))
    assert SENT == ["kettle", "kettle"]


def test_a_breakpoint_is_not_a_fork(graph):
    graph.invoke({"messages": [SEND]}, THREAD, interrupt_before=["plan"])
    agree(graph, graph.invoke(None, graph.get_state(THREAD).config))
    assert SENT == ["kettle", "kettle"]


def test_a_copied_threads_open_question_cannot_write(graph):
    graph.invoke({"messages": [SEND]}, THREAD)
    saved, copy = (
        graph.checkpointer.get_tuple(THREAD),
        {"configurable": {"thread_id": "copy", "checkpoint_ns": ""}},
    )
    graph.checkpointer.put(copy, saved.checkpoint, saved.metadata, saved.checkpoint["channel_versions"])
    reply = graph.invoke({"messages": ["yes"]}, copy)["reply"]
    assert reply["actions"][0]["reason"] == "rehearsal" and SENT == ["kettle"]
