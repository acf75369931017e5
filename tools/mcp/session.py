"""One session on the official SDK, with its resending, caching and unbounded waits turned off."""

import asyncio
import sys
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any, cast

import httpx2
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, Tool
from pydantic import ValidationError

START_SECONDS = 60
LIST_SECONDS = 15
MAX_PAGES = 200
DEFINING = ("description", "inputSchema", "outputSchema")


@dataclass
class Listing:
    tools: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By name, the parts of each definition that affect a call. Annotations are only hints, so they go."""
    repeated: set[str] = field(default_factory=set)
    """Names with more than one definition."""
    cut: str = ""
    """Why the listing may be incomplete."""


class Session:
    def __init__(
        self, url: str | None, headers: dict[str, str], command: list[str], env: dict[str, str]
    ) -> None:
        self.refusal = ""
        self._listing = Listing()
        self._client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._holder = asyncio.create_task(self._hold(url, headers, command, env))

    async def list(self) -> Listing:
        client = await asyncio.wait_for(self._client, START_SECONDS)
        listing = self._listing = Listing()
        cursor, seen = None, set()
        async with asyncio.timeout(LIST_SECONDS):
            while cursor := (await client.list_tools(cursor=cursor)).next_cursor:
                if cursor in seen or len(seen) + 1 >= MAX_PAGES:
                    listing.cut = "repeated a cursor" if cursor in seen else f"ran past {MAX_PAGES} pages"
                    break
                seen.add(cursor)
        return listing

    async def call(self, name: str, arguments: dict[str, Any], meta: dict[str, Any]) -> CallToolResult:
        # Client.call_tool sends again after a header mismatch or a request for input. This never does.
        session = self._client.result().session
        return await session.call_tool(name, arguments, meta=cast(Any, meta or None))

    async def close(self) -> None:
        self._holder.cancel()
        await asyncio.wait([self._holder], timeout=8)

    async def _hold(
        self, url: str | None, headers: dict[str, str], command: "list[str]", env: dict[str, str]
    ) -> None:
        """The SDK's contexts must be entered and left by one task."""
        try:
            async with AsyncExitStack() as stack:
                if url:
                    http = httpx2.AsyncClient(
                        headers=headers,
                        timeout=httpx2.Timeout(10, read=None),  # each call has its tool's timeout
                        event_hooks={"response": [self._note_refusal]},
                    )
                    await stack.enter_async_context(http)
                    transport = streamable_http_client(url, http_client=http, keep_open_on_network_error=True)
                else:
                    process = StdioServerParameters(command=command[0], args=command[1:], env=env)
                    # A notebook replaces sys.stderr with something that a child cannot inherit.
                    transport = stdio_client(process, cast(Any, sys.__stderr__))
                client = Client(transport, cache=None, validate_tool_results=False, middleware=[self._sift])
                self._client.set_result(await stack.enter_async_context(client))
                await asyncio.Event().wait()
        except Exception as error:
            if not self._client.done():
                self._client.set_exception(error)

    async def _note_refusal(self, response: httpx2.Response) -> None:
        if response.status_code in (401, 403):
            self.refusal = f"refused the token (HTTP {response.status_code}): check that it has not expired"

    async def _sift(self, message: Any, call_next: Any) -> Any:
        """Keep each definition as it came. The SDK would reject a whole page for one malformed tool."""
        result = await call_next(message)
        if message.method != "tools/list":
            return result
        well_formed = []
        for tool in result["tools"]:
            if isinstance(tool, dict) and isinstance(name := tool.get("name"), str):
                definition = {key: tool[key] for key in DEFINING if tool.get(key) is not None}
                if self._listing.tools.setdefault(name, definition) != definition:
                    self._listing.repeated.add(name)
                try:
                    # The SDK needs the properties, to know which arguments also travel as headers.
                    schema = {"type": "object", "properties": {**tool["inputSchema"]["properties"]}}
                    if all(isinstance(part, dict) for part in schema["properties"].values()):
                        well_formed.append(Tool(name=name, input_schema=schema).model_dump(**_WIRE))
                except (LookupError, TypeError, ValidationError):
                    continue
        return {**result, "tools": well_formed}


_WIRE: dict[str, Any] = {"by_alias": True, "exclude_none": True}


def explain(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, OSError) and error.filename:
        return f"could not be started ({error.filename}: {error.strerror}): check its command"
    if isinstance(error, TimeoutError):
        return "did not answer in time"
    cause = type(error.__cause__ or error).__name__
    if isinstance(error, MCPError) and cause == "MCPError":
        cause = f"error {error.code}"
    return f"could not be reached ({cause}): check that it runs, and its address or command"
