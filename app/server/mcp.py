"""`handrail mcp`: an assistant's public reads on stdio or HTTP, behind the service's own tokens."""

import asyncio
import sys
from contextlib import closing, suppress

import uvicorn
from fastapi import HTTPException
from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
from mcp.server.stdio import stdio_server
from pydantic import AnyHttpUrl

from ...graphs.definition.assistant import FIRST_VERSION
from ...graphs.replying.receipts import receipt
from ...graphs.runtime.services import Services
from ...tools import SetupError
from ...tools.mcp.protocol import servable
from ...tools.mcp.server import Offering, Request, build_server
from ..assistants import load_assistant
from .identity import Verifier
from .launch import bind
from .settings import ServerSettings

HOST = "127.0.0.1"
HOW = "`handrail token --user NAME` prints one"


class _Tokens:
    """The service's verifier, in the form that the SDK takes."""

    def __init__(self, settings: ServerSettings) -> None:
        self.verifier = Verifier(settings)

    async def verify_token(self, token: str) -> AccessToken | None:
        try:
            who = await self.verifier.verify(token)
        except HTTPException:
            return None
        return AccessToken(token=token, client_id=who.user_id, scopes=who.scopes, expires_at=who.expires)


def serve(name: str, port: int | None) -> None:
    # The server runs its tools itself, even when it inherits a client's settings.
    settings = ServerSettings.load(model=None, versions={}, guardrail=None, mcp_url=None, mcp_command=None)
    assistant = load_assistant(name)
    if not servable(assistant.registry[FIRST_VERSION]):
        raise SetupError(f"{assistant.name} has no public read tools, and no other kind is served over MCP.")
    services = Services(assistant, settings)
    with closing(services.store), suppress(KeyboardInterrupt):
        services.prepare_data()
        offering = Offering(
            assistant.name,
            assistant.registry,
            services.store,
            services.backend,
            services.now_for,
            lambda tool, step, language: receipt(services.words(language), tool, step),
        )
        if port is None:
            asyncio.run(_on_stdio(offering, settings))
        else:
            _on_http(offering, settings, port)


async def _on_stdio(offering: Offering, settings: ServerSettings) -> None:
    if settings.mcp_token is None:
        raise SetupError(f"On stdio the caller's token goes in HANDRAIL_MCP_TOKEN: {HOW}. Or use --port.")
    tokens, token = _Tokens(settings), settings.mcp_token.get_secret_value()
    try:
        await tokens.verifier.verify(token)
    except HTTPException as error:
        raise SetupError(f"HANDRAIL_MCP_TOKEN was refused. {error.detail} {HOW}.") from None
    server = build_server(offering, lambda request: tokens.verify_token(token))
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def _on_http(offering: Offering, settings: ServerSettings, port: int) -> None:
    async def identify(request: Request) -> AccessToken | None:
        return request.request and request.request.user.access_token

    with bind(HOST, port, "--port") as listener:
        url = f"http://{HOST}:{listener.getsockname()[1]}/mcp"
        app = build_server(offering, identify).streamable_http_app(
            host=HOST,
            stateless_http=True,
            json_response=True,
            # The SDK checks tokens only when given both. With no resource URL, the issuer's is never used.
            auth=AuthSettings(issuer_url=AnyHttpUrl(url), resource_server_url=None),
            token_verifier=_Tokens(settings),
        )
        print(f"Serving {offering.assistant} at {url} to callers with a token: {HOW}.", file=sys.stderr)
        config = uvicorn.Config(app, log_level="warning", server_header=False, timeout_graceful_shutdown=5)
        uvicorn.Server(config).run([listener])
