"""`handrail import` and `handrail export`."""

import codecs
import inspect
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from .shared import AssistantName, explained

if TYPE_CHECKING:
    from ...graphs.runtime.services import Services


def load(
    assistant: AssistantName,
    path: Annotated[Path, Argument(exists=True, help="A file, or a folder of them.")],
    encoding: Annotated[str, Option(help="Korean Excel saves CSV as cp949.")] = "utf-8-sig",
    replace: Annotated[bool, Option("--replace", help="Let a sheet remove most of its table.")] = False,
) -> None:
    """Load an assistant's data. If a file cannot be used, nothing is loaded."""
    from rich.console import Console
    from rich.progress import Progress

    try:
        # A byte-order mark is never data, whichever way UTF-8 is spelled.
        encoding = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    except LookupError:
        raise BadParameter(f"there is no encoding named {encoding!r}", param_hint="--encoding") from None
    console = Console(stderr=True)
    with (
        _opened(assistant) as services,
        Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        data, task = services.assistant.data, bar.add_task("Importing", total=None)
        if data is None or data.load is None:
            raise BadParameter("it has no data to import", param_hint="ASSISTANT")

        def progress(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)

        # A loader that does not take it has no such guard to lift.
        more = {"replace": replace} if "replace" in inspect.signature(data.load).parameters else {}
        counts = data.load(services.store.db, path, encoding=encoding, progress=progress, **more)
    print(f"Imported {_counted(counts)}.")


def export(
    assistant: AssistantName,
    folder: Annotated[Path, Argument(metavar="DIR", file_okay=False, help="Created if it does not exist.")],
) -> None:
    """Write out an assistant's data, in the form that import reads."""
    with _opened(assistant) as services:
        data = services.assistant.data
        if data is None or data.export is None:
            raise BadParameter("it has no data to export", param_hint="ASSISTANT")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        counts = data.export(services.store.db, folder)
    print(f"Wrote {_counted(counts)} to {folder}.")


@contextmanager
def _opened(name: str) -> Iterator["Services"]:
    from ...graphs import Settings
    from ...graphs.runtime.services import Services
    from ..assistants import load_assistant

    services = Services(load_assistant(name), Settings.load(model=None, versions={}, guardrail=None))
    with closing(services.store):
        services.prepare_data()
        with explained(quiet=False):
            yield services


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items()) or "nothing"
