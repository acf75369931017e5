"""Making ordinary tools of foreign ones, whatever their source."""

import inspect
import json
import logging
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pydantic_core import to_jsonable_python

from ..definition.outcomes import Misread, Text
from ..definition.records import Record, record_types
from ..definition.signature import Context
from ..definition.tool import Hook, Tool
from ..digest import digest
from ..errors import DefinitionError
from .arguments import ArgumentReader
from .foreign import Foreign
from .foreign_schemas import Unusable, one_line, problem
from .use import Use
from .wire import Arguments

MAX_DESCRIPTION = 400
MAX_DEFINITION = 100_000

log = logging.getLogger("handrail")


class Mounted(dict[str, Tool]):
    """The tools that mounted, by the names under which they were asked for."""

    def __init__(self) -> None:
        super().__init__()
        self.declined: dict[str, str] = {}
        """The reason for each tool that did not."""
        self.left_out: dict[str, dict[str, str]] = {}
        """By tool, the reason for each optional argument that is never sent."""

    def __missing__(self, name: str) -> Tool:
        reason = self.declined.get(name, "it was given no Use")
        raise DefinitionError(f"Tool {name!r} is not mounted: {reason}.")


def source_name(name: str) -> str:
    """It goes into templates, so it must be plain."""
    if not (isinstance(name, str) and re.fullmatch(r"\w[\w .-]{0,39}", name)):
        raise DefinitionError(
            f"The first argument is a name of up to 40 letters, digits, spaces or . _ - and not {name!r:.80}."
        )
    return name


def mount(kind: str, source: str, uses: Mapping[str, Use], find: Callable[[str, Use], Foreign]) -> Mounted:
    """The tools that `find` gives for `uses`. One for which it raises Unusable is declined and logged."""
    mounted, names = Mounted(), set[str]()
    if strays := [name for name, use in uses.items() if not isinstance(use, Use)]:
        raise DefinitionError(f"{strays[0]!r} needs a Use(scopes=[...], effect=..., sensitivity=...).")
    returned = {record for use in uses.values() for record in record_types(use.returns)}
    for name, use in uses.items():
        if kind != "openapi" and (use.next_page or use.refusals):
            raise DefinitionError(f"{name!r} has next_page or refusals, which only go with OpenAPI.")
        try:
            tool, left_out = _tool(kind, source, find(name, use), use, returned)
            if tool.name in names:
                raise Unusable(f"another tool is already called {tool.name!r}: give it a name")
        except Unusable as reason:
            mounted.declined[name] = str(reason)
            log.warning("Tool %r of %r is declined: %s.", name, source, reason)
            continue
        mounted[name] = tool
        names.add(tool.name)
        if left_out:
            mounted.left_out[name] = left_out
    return mounted


def taking(function: Callable[..., Any], params: Iterable[str]) -> Callable[..., Any]:
    """The dispatcher passes a function what its signature names."""
    named = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in ("ctx", *params)]
    function.__signature__ = inspect.Signature(named)  # pyright: ignore[reportFunctionMemberAccess]
    return function


def _tool(
    kind: str, source: str, foreign: Foreign, use: Use, returned: set[type[Record]]
) -> tuple[Tool, dict[str, str]]:
    if len(json.dumps(foreign.definition)) > MAX_DEFINITION:
        raise Unusable(f"its definition is over {MAX_DEFINITION:,} characters")
    name = use.name or re.sub(r"[^a-zA-Z0-9_-]", "_", foreign.name)[:64] or "_"
    reader = ArgumentReader(foreign, use, returned)
    arguments, whole = reader.read()

    def checked(values: Mapping[str, Any], ctx: Context) -> dict[str, Any]:
        sent = arguments.wire(values, ctx)
        if wrong := problem(error) if (error := whole.error(sent)) else foreign.problem(sent):
            raise Misread(f"{name}: {wrong}")
        return sent

    async def check(ctx: Context, **values: Any) -> None:
        checked(values, ctx)

    async def call(ctx: Context, **values: Any) -> Any:
        return await foreign.send(checked(values, ctx), ctx)

    # A pin that is no JSON, such as a function, would differ from one process to the next.
    pins = to_jsonable_python(dict(use.pin), fallback=lambda pin: None)
    described = use.description or one_line(foreign.definition.get("description"), MAX_DESCRIPTION)
    tool = Tool(
        name=name,
        description=described or name.replace("_", " "),
        function=taking(call, arguments.params),
        params=arguments.params,
        returns=str | None if use.returns is None else use.returns,
        scopes=frozenset(use.scopes),
        effect=use.effect,
        sensitivity=use.sensitivity,
        timeout=use.timeout,
        on_failure=use.on_failure,
        dependency=f"{kind}:{source}",
        texts=_texts(source, name, use, arguments),
        hooks=[Hook("check", taking(check, arguments.params))] if use.writes else [],
        origin=digest(
            source, foreign.name, foreign.definition, pins, [use.source(key)[1] for key in use.records]
        ),
    )
    return tool, reader.left_out


def _texts(source: str, tool: str, use: Use, arguments: Arguments) -> dict[str, Text]:
    """Templates that hand over to the prompts' `mounted` texts. Only names that we made safe go into them."""
    texts = {}

    def titled(key: str, name: str) -> str:
        return f"'tools.{tool}.{key}' | text(default='{name.replace('_', ' ')}')"

    if use.writes:
        # A record is shown by its label, and by the field that is sent.
        ids = {name: each.sent for name, each in arguments.given.items() if each.param.record}
        titles = {name: re.sub(r"(?<=\w)(_id|Id)(?=s?$)", "", name) for name in ids}
        shown = ", ".join(
            f"({titled(f'params.{name}', titles.get(name, name))}, {name}, '{ids.get(name, '')}')"
            for name in arguments.given
        )
        texts["confirm"] = (
            f"{{{{ 'mounted.confirm' | text(tool={titled('title', tool)}, arguments=[{shown}]) }}}}"
        )
        given = f"tool=tool, server='{source}', result=result, queued=is_queued is defined"
        texts["receipt"] = f"{{{{ 'mounted.receipt' | text({given}) }}}}"
    elif use.returns is None:
        texts["receipt"] = f"{{{{ 'mounted.said' | text(server='{source}', result=result) }}}}"
    return texts | {key: text for key, text in (("confirm", use.confirm), ("receipt", use.receipt)) if text}
