"""Running the service: `handrail serve`, `mcp`, `token` and `doctor`."""

import os
from datetime import timedelta
from enum import StrEnum
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from .shared import ASSISTANTS, AssistantName

Role = StrEnum("Role", ["customer", "operator", "tester"])


def serve(
    assistants: Annotated[
        list[str] | None,
        Argument(metavar="[ASSISTANT]...", help=f"{ASSISTANTS} Default: HANDRAIL_ASSISTANTS."),
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    workers: Annotated[int, Option(min=1, max=64, help="How many processes to run.")] = 1,
) -> None:
    """Serve the HTTP API, the web chat and the operator's desk."""
    from ..server.launch import launch

    if assistants:
        os.environ["HANDRAIL_ASSISTANTS"] = ",".join(assistants)  # each worker reads its own settings
    launch(host, port, workers)


def mcp(
    assistant: AssistantName,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="Serve streamable HTTP on 127.0.0.1. 0 picks a free port.")
    ] = None,
) -> None:
    """Serve an assistant's public read tools over MCP: on stdio, or with --port over HTTP.

    Callers need a token from `handrail token`: on stdio in HANDRAIL_MCP_TOKEN, over HTTP as a bearer token.
    """
    from ..server.mcp import serve

    serve(assistant, port)


def doctor() -> None:
    """Check the settings and all that they name: database, embedder, models, guardrail, issuer and MCP."""
    from ..checkup import check_all

    failed = False
    for name, verdict, detail in check_all():
        print(f"{verdict:<5} {name:<9} {detail}", flush=True)
        failed |= verdict == "FAIL"
    raise Exit(failed)


def token(
    user: Annotated[str, Option(help="Whom it is for, such as a patient's FHIR id.")],
    role: Annotated[list[Role] | None, Option(help="Repeat for several. Default: customer.")] = None,
    scope: Annotated[
        list[str] | None, Option(help="Repeat for several. Default: all that the assistants need.")
    ] = None,
    assistant: Annotated[
        list[str] | None, Option(help="Whose scopes to grant. Default: HANDRAIL_ASSISTANTS.")
    ] = None,
    hours: Annotated[float, Option(min=0, max=24 * 366, help="How long it lasts.")] = 12,
    name: Annotated[str, Option(help="An operator's name, as colleagues see it.")] = "",
    timezone: Annotated[str, Option(help="A customer's time zone, such as Europe/Madrid.")] = "",
    locale: Annotated[str, Option(help="A customer's locale, such as es-MX.")] = "",
) -> None:
    """Print a bearer token for the service."""
    from ..assistants import load_assistant
    from ..server.identity import is_user_id, issue
    from ..server.settings import ServerSettings

    if not is_user_id(user):
        raise BadParameter("use 1 to 255 printable characters", param_hint="--user")
    settings, roles = ServerSettings.load(), role or [Role.customer]
    if scope is None and roles != [Role.operator]:
        scope = [found for name in assistant or settings.assistants for found in load_assistant(name).scopes]
    print(
        issue(
            settings, user, roles, scope or [], timedelta(hours=hours), name, timezone=timezone, locale=locale
        )
    )
