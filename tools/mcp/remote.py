"""Running an assistant's own public reads on a `handrail mcp` server, in the place of this process."""

import logging
import os
import shlex
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import SecretStr

from ..definition.outcomes import Failed, Partial, Refused, Result
from ..definition.records import records_in
from ..definition.signature import Context
from ..definition.tool import Tool
from ..dispatch.backend import Backend
from ..dispatch.results import ResultUse
from ..errors import SetupError
from ..mounting.mount import taking
from ..storage.store import Store
from .connection import Connection, Unreachable
from .protocol import META, Call, copy_of, servable

ENDINGS = {"refused": Refused, "partial": Partial}

log = logging.getLogger("handrail")


def connect(url: str | None, command: str | None, secret: SecretStr | None) -> Connection:
    if url and command:
        raise SetupError("Set HANDRAIL_MCP_URL or HANDRAIL_MCP_COMMAND, not both.")
    if secret is None:
        raise SetupError("An MCP server needs HANDRAIL_MCP_TOKEN. `handrail token --user NAME` prints one.")
    token = secret.get_secret_value().strip()
    if url:
        return Connection("HANDRAIL_MCP_URL", url=url, headers={"Authorization": f"Bearer {token}"})
    try:
        words = shlex.split(command or "", posix=os.name != "nt")
    except ValueError as error:
        raise SetupError(f"HANDRAIL_MCP_COMMAND is wrong: {error}.") from None
    # It is our own server, so it needs our settings.
    return Connection("HANDRAIL_MCP_COMMAND", command=words, env={**os.environ, "HANDRAIL_MCP_TOKEN": token})


class RemoteBackend(Backend):
    """Only a tool's function moves. Its checks, texts and tap answers stay here, so replies are the same."""

    def __init__(
        self,
        store: Store,
        use: ResultUse,
        connection: Connection,
        assistant: str,
        toolsets: Mapping[str, Mapping[str, Tool]],
    ) -> None:
        super().__init__(store, use)
        self.connection = connection
        self._remote: dict[Tool, Tool] = {}
        for toolset, tools in toolsets.items():
            for tool in servable(tools).values():
                about = Call(assistant=assistant, toolset=toolset, version=tool.version)
                self._remote.setdefault(tool, _remote(tool, connection, about))

    def prepare(self) -> None:
        # It is logged. The other tools still work, and each call tries the server again.
        with suppress(Unreachable):
            self.connection.listing().result()

    def close(self) -> None:
        self.connection.close()

    async def call(
        self, tool: Tool, bound: dict[str, Any], ctx: Context, seconds: float, *, in_doubt: bool = False
    ) -> Result:
        return await super().call(self._remote.get(tool, tool), bound, ctx, seconds, in_doubt=in_doubt)


def _remote(tool: Tool, connection: Connection, about: Call) -> Tool:
    async def call(ctx: Context, **values: Any) -> Any:
        arguments = {}
        for name, param in tool.params.items():
            if param.record is None or (value := values[name]) is None:
                arguments[name] = param.dump(values[name])
            else:
                arguments[name] = [record.id for record in value] if param.many else value.id
        copies = [copy_of(record) for record in records_in(values, nested=False)]
        caller = {"language": ctx.language, "timezone": ctx.timezone, "locale": ctx.locale}
        meta = {META: {**about.model_dump(), **caller, "copies": copies}}
        session, _ = await connection.reach(tool.timeout)
        answer = await connection.call(session, tool.name, arguments, meta)
        if not answer.is_error:
            return answer.structured_content["result"]
        ending = Result.model_validate((answer.meta or {}).get(META))
        # The user passed these guards here, so the fault is in the set-up and is not theirs.
        if ending.reason in ("not_allowed", "other_version", "bad_arguments"):
            log.warning(
                "The MCP server refused %s (%s). It must run the same version of %s, and the token needs %s.",
                *(tool.name, ending.reason, about.assistant, sorted(tool.scopes)),
            )
            raise Failed("unavailable")
        error = ENDINGS.get(ending.outcome, Failed)(result=ending.data)
        error.ending = ending
        raise error

    return replace(tool, function=taking(call, tool.params), dependency="mcp")
