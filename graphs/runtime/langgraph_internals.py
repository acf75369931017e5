"""Every use of a name that LangGraph does not publish. A test fails when one of them moves."""

from collections.abc import Mapping
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.utils.config import ensure_config


def configured(*configs: RunnableConfig | None) -> dict[str, Any]:
    """The `configurable` that a run with these configs gets, with what it inherits from a parent graph."""
    return ensure_config(*configs).get("configurable", {})


def parents_context(configured: Mapping[str, Any]) -> Any:
    return getattr(configured.get("__pregel_runtime"), "context", None)


def parents_checkpointer(configured: Mapping[str, Any]) -> Any:
    return configured.get("__pregel_checkpointer")


def parents_answer(configured: Mapping[str, Any]) -> Any:
    """What a parent graph was resumed with. A subgraph gets that through its interrupt, not as its input."""
    return next(iter((configured.get("__pregel_resume_map") or {}).values()), None)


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
    return (values.get("__start__") or values).get("messages", [])
