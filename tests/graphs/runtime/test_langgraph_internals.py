"""LangGraph does not publish these names, so this is where a new version that moves one shows."""

from handrail.graphs.runtime import langgraph_internals as internals
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command


def test_the_names_that_we_rely_on_are_still_there():
    saver, found = InMemorySaver(), {}

    def only(state):
        found.update(internals.inherited(None)["configurable"])

    builder = StateGraph(MessagesState, dict).add_node(only).add_edge(START, "only")
    graph, config = builder.compile(saver), {"configurable": {"thread_id": "t"}}
    graph.invoke({"messages": ["hi"]}, config, context={"who": "ana"})

    assert (internals.parents_context(found), internals.parents_checkpointer(found)) == (
        {"who": "ana"},
        saver,
    )
    assert found.keys() - internals.at_latest(found).keys() == {"checkpoint_id", "checkpoint_map"}
    values = [saved.checkpoint["channel_values"] for saved in saver.list(config)][::-1]
    assert [internals.next_node(each) for each in values] == ["start", "only", "end"]
    assert [len(internals.newest_messages(each)) for each in values] == [1, 1, 1]
    graph.invoke({"messages": ["hi"]}, config, interrupt_before=["only"])
    graph.invoke(Command(resume={"0" * 32: "yes"}), config)
    assert internals.parents_answers(found) == {"0" * 32: "yes"}
    assert internals.is_nested(found) and not internals.parent_went_back(found, "z")
    assert len(found.keys() - internals.apart(found, saver, "ours").keys()) == 6
    assert callable(graph._own_checkpoint_config)
    assert type(graph)(**internals.arguments_of(graph)).nodes.keys() == graph.nodes.keys()
