"""Every use of a name that LangGraph does not publish. A test fails when one of them moves."""

from collections.abc import Callable, Mapping
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import set_config_context
from langgraph.graph.message import push_message
from langgraph.utils.config import ensure_config

_PARENTS_PLACE = (
    "checkpoint_id",
    "checkpoint_map",
    "__pregel_resuming",
    "__pregel_resume_map",
    "__pregel_replay_state",
    "__pregel_scratchpad",
)


def inherited(*configs: RunnableConfig | None) -> RunnableConfig:
    """The config that a run with these gets, with what it inherits from a parent graph."""
    return ensure_config(*configs)


def is_nested(configured: Mapping[str, Any]) -> bool:
    return "__pregel_task_id" in configured


def parents_context(configured: Mapping[str, Any]) -> Any:
    return getattr(configured.get("__pregel_runtime"), "context", None)


def parents_checkpointer(configured: Mapping[str, Any]) -> Any:
    return configured.get("__pregel_checkpointer")


def parents_answers(configured: Mapping[str, Any]) -> dict[str, Any]:
    """What a parent graph was resumed with, by interrupt. A resume that names none is under ""."""
    if named := configured.get("__pregel_resume_map"):
        return named
    bare = configured["__pregel_scratchpad"].get_null_resume(False)
    return {} if bare is None else {"": bare}


def parent_went_back(configured: Mapping[str, Any], checkpoint_id: str) -> bool:
    """Whether the parent runs again from a point before this checkpoint. Their ids rise with time."""
    replay = configured.get("__pregel_replay_state")
    return replay is not None and replay.checkpoint_id < checkpoint_id


def apart(configured: Mapping[str, Any], saver: Any, namespace: str) -> dict[str, Any]:
    """For a subgraph that streams to its parent and interrupts it, but decides for itself where it stands."""
    kept = {key: value for key, value in configured.items() if key not in _PARENTS_PLACE}
    return kept | {"__pregel_checkpointer": saver, "checkpoint_ns": namespace}


def stream_message(message: BaseMessage, config: RunnableConfig) -> None:
    """Put a message in each `messages` stream that sees this node and has not had it."""
    handlers = getattr(config.get("callbacks"), "handlers", ())
    if streams := [each for each in handlers if hasattr(each, "seen") and message.id not in each.seen]:
        with set_config_context({**config, "callbacks": streams}) as context:
            context.run(push_message, message, state_key=None)


def replacing(messages: list[Any]) -> dict[str, Any]:
    """`Overwrite`, in the form that any checkpointer can store."""
    return {"__overwrite__": messages}


def at_latest(configured: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in configured.items() if key not in ("checkpoint_id", "checkpoint_map")}


def arguments_of(graph: Any) -> dict[str, Any]:
    """What makes a copy of a compiled graph, as `Pregel.copy` has it."""
    return {name: value for name, value in vars(graph).items() if name != "__orig_class__"}


def next_node(values: Mapping[str, Any]) -> str:
    """Which node a raw checkpoint runs next: `start` if it only holds the input, and `end` if none."""
    if "__start__" in values:
        return "start"
    return next((key.removeprefix("branch:to:") for key in values if key.startswith("branch:to:")), "end")


def newest_messages(values: Mapping[str, Any]) -> list[Any]:
    """A raw checkpoint's messages, which are the input's until the first node has run."""
    messages = (values.get("__start__") or values).get("messages", [])
    return messages["__overwrite__"] if isinstance(messages, dict) else messages


def wrap_nodes(graph: Any, wrap: Callable[[Any], Any]) -> None:
    """Put a decorator around the async function of each node of a compiled graph."""
    for name in graph.builder.nodes:
        runnable = graph.nodes[name].bound
        runnable.afunc = wrap(runnable.afunc)
