"""What Handrail's own MCP server and its client agree on."""

from collections.abc import Mapping

from pydantic import BaseModel, Field

from ..definition.records import Record
from ..definition.tool import Tool
from ..digest import digest

META = "handrail/call"
"""The key in `_meta` of a request's `Call`, and of the `Result` of a call that was not ok."""


class Call(BaseModel):
    """What a Handrail client adds to a call, so that it ends as it would in process. It grants nothing."""

    assistant: str | None = None
    toolset: str | None = None
    version: str | None = None
    language: str = Field(default="en", pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$")
    timezone: str = Field(default="", pattern=r"^[\w/+-]{0,64}$")
    locale: str = Field(default="", pattern=r"^[\w-]{0,35}$")
    copies: list[str] = Field(default=[], max_length=500)


def copy_of(record: Record) -> str:
    return digest(record.kind, record.model_dump(mode="json", by_alias=True), length=16)


def servable(registry: Mapping[str, Tool]) -> dict[str, Tool]:
    """The public reads, apart from mounted ones and those that take a record which none of them returns."""
    tools = {
        name: tool
        for name, tool in registry.items()
        if not tool.writes and tool.sensitivity == "public" and not tool.origin
    }
    while True:
        kinds = {kind for tool in tools.values() for kind in tool.yields}
        kept = {name: tool for name, tool in tools.items() if tool.selects.keys() <= kinds}
        if len(kept) == len(tools):
            return tools
        tools = kept
