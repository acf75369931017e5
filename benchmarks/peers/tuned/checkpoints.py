"""The tuned peer's checkpoints: every step is kept, in as few bytes as LangGraph's SQLite saver allows."""

import sqlite3
from collections.abc import Sequence
from typing import Annotated, Any

import zstandard
from langchain.agents import AgentState
from langchain_core.messages import AnyMessage
from langgraph.channels import DeltaChannel
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

COMPRESS_FROM = 200


def _appended(messages: list[AnyMessage], writes: Sequence[list[AnyMessage]]) -> list[AnyMessage]:
    return [*messages, *(message for write in writes for message in write)]


class State(AgentState[Any]):
    """A checkpoint holds only the messages that its step added."""

    messages: Annotated[list[AnyMessage], DeltaChannel(_appended, snapshot_frequency=20)]  # pyright: ignore


class _Compressing(JsonPlusSerializer):
    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        kind, data = super().dumps_typed(obj)
        return (kind, data) if len(data) < COMPRESS_FROM else (f"{kind}+z", zstandard.compress(data, 1))

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        kind, compressed, _ = data[0].partition("+")
        return super().loads_typed((kind, zstandard.decompress(data[1]) if compressed else data[1]))


class SmallSaver(SqliteSaver):
    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection, serde=_Compressing())

    def get_next_version(self, current: Any, channel: None) -> Any:
        """The stock versions end in random digits, which would not compress."""
        return (current or 0) + 1
