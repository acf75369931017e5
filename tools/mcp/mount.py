"""Someone else's MCP tools as ordinary tools, built from the definitions in a lock file."""

import json
import logging
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from ..definition.outcomes import Refused, purpose_of
from ..definition.signature import Context
from ..errors import DefinitionError, SetupError
from ..mounting.foreign import Foreign
from ..mounting.foreign_schemas import Enforced, Unusable, standalone
from ..mounting.mount import Mounted, mount, source_name
from ..mounting.results import error_reply
from ..mounting.use import Use
from .connection import Connection
from .results import read_result

Definition = dict[str, Any]

log = logging.getLogger("handrail")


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
        if (command and (token or headers)) or (url and env):
            raise DefinitionError(f"Server {name!r}: token and headers go with url, and env with command.")
        headers = {**(headers or {}), **({"Authorization": f"Bearer {token}"} if token else {})}
        self.name, self.lock = source_name(name), Path(lock)
        self._connection = Connection(name, url=url, headers=headers, command=command, env=env)

    def definitions(self) -> dict[str, Definition]:
        """What the server offers now, by name. It blocks."""
        return self._connection.listing().result().tools

    def mount(self, uses: Mapping[str, Use]) -> Mounted:
        """The named tools. One that cannot be used safely is declined and logged, and the rest load."""
        locked = self._read_lock()
        listing = self._connection.listing().result() if uses.keys() - locked.keys() else None
        known = (listing.tools if listing else {}) | locked

        def find(name: str, use: Use) -> Foreign:
            if name not in known:
                cut = f", and its listing {listing.cut}" if listing and listing.cut else ""
                raise Unusable(f"the server does not list it{cut}")
            if listing and name in listing.repeated and name not in locked:
                raise Unusable("the server lists it twice, with different definitions")
            return self._foreign(name, known[name], use)

        mounted = mount("mcp", self.name, uses, find)
        if mounted.keys() - locked.keys():
            self._write_lock(locked | {name: known[name] for name in mounted})
        return mounted

    def close(self) -> None:
        self._connection.close()

    def _foreign(self, name: str, definition: Definition, use: Use) -> Foreign:
        promised = _promised(definition.get("outputSchema"))

        async def send(arguments: dict[str, Any], ctx: Context) -> Any:
            # Listing just before a write also shows that the connection is alive.
            session, listing = await self._connection.reach(use.timeout, fresh=use.writes)
            if listing.tools.get(name) != definition or name in listing.repeated:
                log.warning(
                    "Tool %r of MCP server %r has changed or gone, so it is not called. To accept a change, "
                    "delete its entry in %s, restart, and review the new entry.",
                    *(name, self.name, self.lock),
                )
                raise Refused("unavailable")
            meta = {"handrail/idempotency-key": ctx.key} if ctx.key else {}
            result = await self._connection.call(session, name, to_jsonable_python(arguments), meta)
            if result.is_error:
                raise error_reply(use)
            return read_result(result, use, promised, purpose_of(name, arguments))

        return Foreign(name, definition, send, typed_ids=True)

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
