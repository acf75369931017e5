"""Someone else's MCP tools as ordinary tools, built from the definitions in a lock file."""

import inspect
import json
import logging
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from ..definition.outcomes import ERROR_REPLY, Failed, Misread, Refused, Text, Unknown
from ..definition.signature import Context
from ..definition.tool import Hook, Tool
from ..digest import digest
from ..errors import DefinitionError, SetupError
from .arguments import Arguments, read_arguments
from .connection import Connection
from .foreign_schemas import Enforced, Unusable, one_line, problem, standalone
from .mount_terms import Use
from .results import read_result

MAX_DESCRIPTION = 400
MAX_DEFINITION = 100_000

Definition = dict[str, Any]

log = logging.getLogger("handrail")


class Mounted(dict[str, Tool]):
    """The tools that mounted, by the server's names for them."""

    def __init__(self) -> None:
        super().__init__()
        self.declined: dict[str, str] = {}
        """The reason for each tool that did not."""
        self.left_out: dict[str, dict[str, str]] = {}
        """By tool, the reason for each optional argument that is never sent."""

    def __missing__(self, name: str) -> Tool:
        reason = self.declined.get(name, "it was given no Use")
        raise DefinitionError(f"Tool {name!r} is not mounted: {reason}.")


class Server:
    """An MCP server, at a `url` (streamable HTTP) or started by a `command` (stdio).

    `lock` is a JSON file that keeps each tool's definition from the first time that it is mounted. Later
    starts read that file and not the server, and a tool whose definition has since changed is never called.
    A command gets `env` and a few basics such as PATH, and none of this process's secrets.
    """

    def __init__(
        self,
        name: str,
        *,
        lock: str | Path,
        url: str | None = None,
        token: str | None = None,
        headers: Mapping[str, str] | None = None,
        command: Sequence[str] | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        if not re.fullmatch(r"\w[\w .-]{0,39}", name):
            raise DefinitionError(f"Server name {name!r} must be up to 40 letters, digits, spaces or . _ -")
        if (command and (token or headers)) or (url and env):
            raise DefinitionError(f"Server {name!r}: token and headers go with url, and env with command.")
        headers = {**(headers or {}), **({"Authorization": f"Bearer {token}"} if token else {})}
        self.name, self.lock = name, Path(lock)
        self._connection = Connection(name, url=url, headers=headers, command=command, env=env)

    def definitions(self) -> dict[str, Definition]:
        """What the server offers now, by name. It blocks."""
        return self._connection.listing().result().tools

    def mount(self, uses: Mapping[str, Use]) -> Mounted:
        """The named tools. One that cannot be used safely is declined and logged, and the rest load."""
        locked, mounted = self._read_lock(), Mounted()
        listing = self._connection.listing().result() if uses.keys() - locked.keys() else None
        accepted = dict(locked)
        for name, use in uses.items():
            try:
                if listing and name not in locked:
                    if name not in listing.tools:
                        cut = f", and its listing {listing.cut}" if listing.cut else ""
                        raise Unusable(f"the server does not list it{cut}")
                    if name in listing.repeated:
                        raise Unusable("the server lists it twice, with different definitions")
                definition = listing.tools[name] if listing and name not in locked else locked[name]
                tool, left_out = self._tool(name, definition, use)
                if any(tool.name == other.name for other in mounted.values()):
                    raise Unusable(f"another tool is already called {tool.name!r}: give it a name")
            except Unusable as reason:
                mounted.declined[name] = str(reason)
                log.warning("Tool %r of MCP server %r is declined: %s.", name, self.name, reason)
                continue
            mounted[name], accepted[name] = tool, definition
            if left_out:
                mounted.left_out[name] = left_out
        if accepted != locked:
            self._write_lock(accepted)
        return mounted

    def close(self) -> None:
        self._connection.close()

    def _tool(self, theirs: str, definition: Definition, use: Use) -> tuple[Tool, dict[str, str]]:
        if len(json.dumps(definition)) > MAX_DEFINITION:
            raise Unusable(f"its definition is over {MAX_DEFINITION:,} characters")
        name = use.name or re.sub(r"[^a-zA-Z0-9_-]", "_", theirs)[:64] or "_"
        arguments = read_arguments(theirs, definition.get("inputSchema", {}), use)
        promised = _promised(definition.get("outputSchema"))

        async def check(ctx: Context, **values: Any) -> None:
            if error := arguments.whole.error(arguments.wire(values, ctx)):
                raise Misread(f"{name}: {problem(error)}")

        async def call(ctx: Context, **values: Any) -> Any:
            await check(ctx, **values)  # again, since a developer's own check takes its place
            # Listing just before a write also shows that the connection is alive.
            session, listing = await self._connection.reach(use.timeout, fresh=tool.writes)
            if listing.tools.get(theirs) != definition or theirs in listing.repeated:
                log.warning(
                    "Tool %r of MCP server %r has changed or gone, so it is not called. To accept a change, "
                    "delete its entry in %s, restart, and review the new entry.",
                    *(theirs, self.name, self.lock),
                )
                raise Refused("unavailable")
            meta = {"handrail/idempotency-key": ctx.key} if ctx.key else {}
            result = await self._connection.call(session, theirs, arguments.wire(values, ctx), meta)
            if result.is_error:
                # Its text may hold anything, and does not prove that a write had no effect.
                raise (Unknown if tool.writes and not use.atomic else Failed)(ERROR_REPLY)
            return read_result(result, use, tool.adapter, promised)

        pins = {key: None if callable(pin) else to_jsonable_python(pin) for key, pin in use.pin.items()}
        described = use.description or one_line(definition.get("description"), MAX_DESCRIPTION)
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
            dependency=f"mcp:{self.name}",
            texts=_texts(self.name, name, arguments),
            hooks=[Hook("check", taking(check, arguments.params))] if use.effect != "read" else [],
            origin=digest(self.name, theirs, definition, pins, [use.source(key)[1] for key in use.records]),
        )
        return tool, arguments.left_out

    def _read_lock(self) -> dict[str, Definition]:
        try:
            locked = json.loads(self.lock.read_bytes())
            if not isinstance(locked, dict) or not all(isinstance(entry, dict) for entry in locked.values()):
                raise ValueError("it must map each tool's name to its definition")
        except FileNotFoundError:
            return {}
        except (OSError, ValueError) as error:
            raise SetupError(f"{self.lock} cannot be read: {error}. Restore it, or delete it.") from None
        return locked

    def _write_lock(self, definitions: Mapping[str, Definition]) -> None:
        """Whole or not at all, since workers may start together. In ASCII, so that nothing is hidden."""
        try:
            with tempfile.TemporaryDirectory(dir=self.lock.parent) as folder:
                draft = Path(folder, self.lock.name)
                draft.write_text(json.dumps(dict(sorted(definitions.items())), indent=2) + "\n")
                os.replace(draft, self.lock)
        except OSError as error:
            raise SetupError(
                f"{self.lock} cannot be written: {error.strerror}. Mount once elsewhere, and ship it."
            ) from None


def _promised(schema: Any) -> Enforced | None:
    try:
        return Enforced(standalone(schema, schema)) if isinstance(schema, dict) else None
    except Unusable:
        return Enforced({})  # recursive, say: a structured result is still due, and `returns` checks it


def taking(function: Callable[..., Any], params: Iterable[str]) -> Callable[..., Any]:
    """The dispatcher passes a function what its signature names."""
    named = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in ("ctx", *params)]
    function.__signature__ = inspect.Signature(named)  # pyright: ignore[reportFunctionMemberAccess]
    return function


def _texts(server: str, tool: str, arguments: Arguments) -> dict[str, Text]:
    """Templates that hand over to the prompts' `mounted` texts. Only names that we made safe go into them."""
    use, texts = arguments.use, {}

    def titled(key: str, name: str) -> str:
        return f"'tools.{tool}.{key}' | text(default='{name.replace('_', ' ')}')"

    if use.effect != "read":
        # A record is shown by its label, and by the field that is sent.
        ids = {n: use.source(theirs)[1] for n, theirs in arguments.names.items() if theirs in use.records}
        shown = ", ".join(f"({titled(f'params.{n}', n)}, {n}, '{ids.get(n, '')}')" for n in arguments.params)
        texts["confirm"] = (
            f"{{{{ 'mounted.confirm' | text(tool={titled('title', tool)}, arguments=[{shown}]) }}}}"
        )
        texts["receipt"] = f"{{{{ 'mounted.receipt' | text(tool=tool, server='{server}', result=result) }}}}"
    elif use.returns is None:
        texts["receipt"] = f"{{{{ 'mounted.said' | text(server='{server}', result=result) }}}}"
    return texts | {key: text for key, text in (("confirm", use.confirm), ("receipt", use.receipt)) if text}
