"""`handrail serve` and `handrail token`."""

import os
from datetime import timedelta
from enum import StrEnum
from typing import Annotated

import typer


class Role(StrEnum):
    customer = "customer"
    operator = "operator"
    tester = "tester"


def serve(
    assistants: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ASSISTANT]...",
            help="care, consult, grocery or path/to/file.py:name. Default: HANDRAIL_ASSISTANTS.",
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes to run.")] = 1,
) -> None:
    """Serve the HTTP API, the web chat and the operator's desk."""
    from ..server.launch import launch

    if assistants:
        os.environ["HANDRAIL_ASSISTANTS"] = ",".join(assistants)  # each worker reads its own settings
    launch(host, port, workers)


def token(
    user: Annotated[str, typer.Option(help="Whom it is for, such as a patient's FHIR id.")],
    role: Annotated[list[Role] | None, typer.Option(help="Repeat for several. Default: customer.")] = None,
    scope: Annotated[
        list[str] | None, typer.Option(help="Repeat for several. Default: all that the assistants need.")
    ] = None,
    assistant: Annotated[
        list[str] | None, typer.Option(help="Whose scopes to grant. Default: HANDRAIL_ASSISTANTS.")
    ] = None,
    hours: Annotated[float, typer.Option(min=0, max=24 * 366, help="How long it lasts.")] = 12,
) -> None:
    """Print a bearer token for the service."""
    from ..assistants import load_assistant
    from ..server.identity import is_user_id, issue
    from ..server.settings import ServerSettings

    if not is_user_id(user):
        raise typer.BadParameter("use 1 to 255 printable characters", param_hint="--user")
    settings, roles = ServerSettings.load(), role or [Role.customer]
    if scope is None and roles != [Role.operator]:
        scope = [found for name in assistant or settings.assistants for found in load_assistant(name).scopes]
    print(issue(settings, user, roles, scope or [], timedelta(hours=hours)))
