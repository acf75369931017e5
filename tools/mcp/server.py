"""An assistant's public reads as an MCP server. Every call goes through the dispatcher."""

import json
import uuid
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Annotated, Any

import sqlalchemy as sa
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.auth.provider import AccessToken
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from ..definition.outcomes import Result
from ..definition.params import Param
from ..definition.records import records_in
from ..definition.signature import Context
from ..definition.tool import Tool
from ..dispatch.backend import ATTEMPTS, Backend
from ..dispatch.binding import Need, Pool
from ..dispatch.dispatcher import Dispatcher, admit
from ..dispatch.results import as_told
from ..dispatch.steps import Step
from ..faults import log_fault
from ..storage.audit import Stamp, Trail
from ..storage.store import Store
from . import issued
from .protocol import META, Call, servable

MAX_IDS = 200

Request = ServerRequestContext[Any, Any]


@dataclass(frozen=True)
class Offering:
    assistant: str
    toolsets: Mapping[str, Mapping[str, Tool]]
    """Tools by version and name. The first version is the one that is listed."""
    store: Store
    backend: Backend
    now: Callable[[str], datetime]
    """The time for a caller in a zone."""
    explain: Callable[[Tool | None, Step, str], str]
    """How a step that was not ok reads in a language."""


def build_server(offering: Offering, identify: Callable[[Request], Awaitable[AccessToken | None]]) -> Server:
    """`identify` is asked on every request, so an expired token stops working on any transport."""
    offering.store.db.migrate("mcp", issued.MIGRATIONS)
    toolsets = {version: servable(tools) for version, tools in offering.toolsets.items()}
    first = next(iter(toolsets))

    async def caller(request: Request) -> AccessToken:
        if (token := await identify(request)) is None:
            raise MCPError(types.INVALID_REQUEST, "The token is missing, expired or not valid here.")
        return token

    async def list_tools(request: Request, params: Any) -> types.ListToolsResult:
        scopes = frozenset((await caller(request)).scopes)
        return types.ListToolsResult(
            tools=[_listed(t) for t in toolsets[first].values() if t.scopes <= scopes]
        )

    async def call_tool(request: Request, params: types.CallToolRequestParams) -> types.CallToolResult:
        token = await caller(request)
        try:
            call = Call.model_validate(dict(request.meta or {}).get(META, {}))
        except ValidationError:
            raise MCPError(types.INVALID_PARAMS, f"_meta holds a {META} that is not valid.") from None
        subset = toolsets.get(call.toolset or first, {})
        step = Step(tool=params.name, args=params.arguments or {})
        try:
            step.finish(await _run(offering, subset, step, call, token))
        except Exception as error:  # the SDK would log its text
            log_fault("an MCP call", error)
            step.finish(Result(outcome="failed"))
        return _answer(offering, subset.get(step.tool), step, call.language)

    return Server(f"handrail-{offering.assistant}", on_list_tools=list_tools, on_call_tool=call_tool)


async def _run(
    offering: Offering, subset: Mapping[str, Tool], step: Step, call: Call, token: AccessToken
) -> Result:
    store, trail, scopes = offering.store, Trail(turn_id=uuid.uuid4().hex), frozenset(token.scopes)
    # No chat's thread can have a space in its id.
    stamp = Stamp(f"mcp {offering.assistant}", token.subject or token.client_id, offering.assistant, {})
    owner = issued.owner(store.audit, stamp.assistant, stamp.user_id)
    tool = admit(step.tool, subset, scopes, trail)
    if tool is None:
        result = Result(outcome="refused", reason="not_allowed")
    elif call.version not in (None, tool.version) or call.assistant not in (None, stamp.assistant):
        trail.note("guard", "version", "refused", tool=tool.name)
        result = Result(outcome="refused", reason="other_version")
    elif isinstance(bound := await store.read(_bind, tool, step.args, owner, call), Result):
        trail.note("guard", "ids" if bound.reason == "not_found" else "schema", "refused", tool=tool.name)
        result = bound
    else:
        step.bind(bound)
        now, place = offering.now(call.timezone), call.model_dump(include={"timezone", "locale"})
        ctx = Context(stamp.user_id, scopes, stamp.thread_id, trail.turn_id, now, call.language, **place)
        dispatcher = Dispatcher(
            store, offering.backend, subset, ctx, stamp, trail, ATTEMPTS * tool.timeout, subset
        )
        result = await _dispatch(dispatcher, step)

    def keep(connection: sa.Connection) -> None:
        if tool and result.data is not None:
            taken = {kind for other in subset.values() for kind in other.selects}
            records = records_in(tool.result(result.data))
            issued.remember(connection, owner, (record for record in records if record.kind in taken))
        store.audit.append(connection, stamp, trail)

    # The arguments are some customer's words, and erasing that customer would not find them here.
    trail.events = [event.model_copy(update={"private": None}) for event in trail.events]
    await store.write(keep, retry=True)
    return as_told(result)


async def _dispatch(dispatcher: Dispatcher, step: Step) -> Result:
    """There is nobody to ask, so a parameter that the tool's check wants is a refusal that names it."""
    ending = await dispatcher.dispatch(step, Pool())
    if isinstance(ending, Need):
        return _invalid(f"{ending.param}: needed for this call")
    assert isinstance(ending, Result)
    if ending.reason == "not_found" and not ending.attempts and "param" in ending.values:
        return _invalid(f"{ending.values['param']}: needed for this call")
    return ending


def _bind(connection: sa.Connection, tool: Tool, given: dict[str, Any], owner: str, call: Call) -> Any:
    """The arguments with records in the place of ids, or the Result that refuses them."""
    try:
        model = _arguments(tool)
        values = model.model_validate_json(json.dumps(given), strict=True)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)[:5]
        return _invalid("; ".join(f"{'.'.join(map(str, e['loc']))[:80]}: {e['msg']}" for e in errors))
    bound = {}
    for (name, param), (_, value) in zip(tool.params.items(), values, strict=True):
        if param.record is None or value is None:
            bound[name] = param.dump(param.default if value is None and param.record else value)
            continue
        kind = param.record.kind
        found = [issued.recall(connection, owner, kind, id, call.copies) for id in param.each(value)]
        if None in found:
            return Result(outcome="refused", reason="not_found", values={"kind": kind})
        bound[name] = found if param.many else found[0]
    return bound


def _invalid(problem: str) -> Result:
    return Result(outcome="refused", reason="bad_arguments", values={"problem": problem})


@cache
def _arguments(tool: Tool) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for place, (name, param) in enumerate(tool.params.items()):
        annotation, default = param.annotation, ... if param.required else param.default
        if param.record:
            annotation, default = (_ids(param), ...) if param.required else (_ids(param) | None, None)
        # A tool may have a parameter called `json` or `copy`, which a model's field cannot be.
        fields[f"field_{place}"] = (annotation, Field(default, alias=name))
    return create_model(tool.name, __config__=ConfigDict(extra="forbid"), **fields)


def _ids(param: Param) -> Any:
    assert param.record
    about = f"The id of a record that this server has returned to you, of the kind {param.record.kind}."
    one = Annotated[str, Field(description=about, max_length=200)]
    return Annotated[list[one], Field(max_length=MAX_IDS)] if param.many else one


@cache
def _listed(tool: Tool) -> types.Tool:
    result = create_model(f"{tool.name}_result", result=(tool.returns, ...))
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=_arguments(tool).model_json_schema(),
        output_schema=result.model_json_schema(mode="serialization"),
        annotations=types.ToolAnnotations(read_only_hint=True),
    )


def _answer(offering: Offering, tool: Tool | None, step: Step, language: str) -> types.CallToolResult:
    assert step.result
    result = step.result.model_copy(update={"data": offering.backend.opened(step.result.data)})
    if result.outcome == "ok":
        text = types.TextContent(text=json.dumps({"result": result.data}, ensure_ascii=False))
        return types.CallToolResult(content=[text], structured_content={"result": result.data})
    text = types.TextContent(text=offering.explain(tool, step, language))
    ending = result.model_dump(mode="json", exclude={"seconds", "attempts"})
    return types.CallToolResult(content=[text], is_error=True, _meta={META: ending})
