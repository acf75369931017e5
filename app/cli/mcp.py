"""`handrail mcp`."""

from typing import Annotated

import typer

from .chat import AssistantName


def serve(
    assistant: AssistantName,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Serve streamable HTTP on 127.0.0.1. 0 picks a free port."),
    ] = None,
) -> None:
    """Serve an assistant's public read tools over MCP: on stdio, or with --port over HTTP.

    Callers need a token from `handrail token`: on stdio in HANDRAIL_MCP_TOKEN, over HTTP as a bearer token.
    """
    from ..server.mcp import serve

    serve(assistant, port)
