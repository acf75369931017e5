"""The options that several commands take, and how they all report bad input."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Argument, Option

ASSISTANTS = "care, consult, grocery or path/to/file.py:name."
_OWN = "Your own assistant, if it has not run here or its file has moved."

AssistantName = Annotated[str, Argument(metavar="ASSISTANT", help=ASSISTANTS)]
OwnAssistant = Annotated[str | None, Option(metavar="FILE.py:NAME", help=_OWN)]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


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
