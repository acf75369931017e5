"""The options that several commands take, and how they all report bad input."""

import logging
import runpy
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Annotated
from zoneinfo import ZoneInfo

from typer import Argument, BadParameter, Option

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings

ASSISTANTS = "care, consult, grocery or path/to/file.py:name."
_OWN = "Your own assistant, if it has not run here or its file has moved."

AssistantName = Annotated[str, Argument(metavar="ASSISTANT", help=ASSISTANTS)]
OwnAssistant = Annotated[str | None, Option(metavar="FILE.py:NAME", help=_OWN)]
OwnEmbedder = Annotated[
    str | None, Option(metavar="FILE.py:NAME", help="The embedder that your Chat is given, if any.")
]
User = Annotated[str | None, Option(metavar="ID", help="Only this user.")]
OnlyAssistant = Annotated[str | None, Option(metavar="NAME", help="Only this assistant.")]
Since = Annotated[str | None, Option(metavar="WHEN", help="An ISO date or time, in the business's zone.")]
Until = Annotated[str | None, Option(metavar="WHEN", help="Likewise. A date includes that whole day.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


def chosen_period(
    since: str | None, until: str | None, zone: ZoneInfo
) -> tuple[datetime | None, datetime | None]:
    from ..audit.selection import period

    try:
        return period(since, until, zone)
    except ValueError as error:
        raise BadParameter(str(error), param_hint="--since or --until") from None


def embedder_named(source: str | None) -> "Embeddings | None":
    from langchain_core.embeddings import Embeddings

    if source is None:
        return None
    file, _, variable = source.rpartition(":")
    if not (file.endswith(".py") and isinstance(found := runpy.run_path(file).get(variable), Embeddings)):
        raise BadParameter("name a LangChain embedder as path/to/file.py:name", param_hint="--embedder")
    return found


@contextmanager
def explained(*, quiet: bool = True) -> Iterator[None]:
    """Report bad input as an error message. A fault that a run injects or replays is no news to log."""
    from ...tools import SetupError

    if quiet:
        logging.getLogger("handrail").setLevel(logging.ERROR)
    try:
        yield
    except (ValueError, OSError) as error:
        raise SetupError(str(error)) from error
