"""`handrail replay` and `handrail fork`."""

import gc
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ..replay import Fault

OwnAssistant = Annotated[
    str | None,
    typer.Option(
        metavar="FILE.py:NAME", help="Your own assistant, if it has not run here or its file has moved."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def replay(
    thread: Annotated[
        str | None, typer.Argument(help="A thread's or a fork's id. Without it, recent threads are listed.")
    ] = None,
    assistant: OwnAssistant = None,
    as_json: AsJson = False,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the checkpoints.")] = False,
    export: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Write the thread as a scenario, such as lost.scenario.yaml."),
    ] = None,
    replace: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="With --export: more personal text to replace.")
    ] = None,
) -> None:
    """Show a thread's checkpoints and re-run it on its recordings. Exits 1 if anything differs."""
    gc.set_threshold(50_000)  # nearly all that a long replay builds stays alive, so collecting often is waste
    from rich.console import Console

    from ..replay import rerun, show, threads
    from ..replay.forks import find_fork
    from ..replay.sandbox import PREFIX

    if (replace and not export) or (export and not thread):
        raise typer.BadParameter("--replace goes with --export, and --export with a THREAD")
    console = Console(highlight=False, soft_wrap=True)
    with explained(), threads.opened(None) as store:
        if thread is None:
            with store.db.read() as connection:
                listed = threads.recent(connection)
            lines = [f"{t.id}  {t.updated_at:%Y-%m-%d %H:%M} UTC  {t.assistant}  {t.title}" for t in listed]
            shown = show.plain("\n".join(lines) or "There are no threads yet.").plain
            print(json.dumps([t.model_dump(mode="json") for t in listed]) if as_json else shown)
        elif export:
            from ..evaluation.export import export_file

            report = export_file(thread, export, assistant, store=store, replace=replace or ())
            print(report.model_dump_json() if as_json else report.advice(export))
            raise typer.Exit(bool(report.problems))
        elif thread.startswith(PREFIX):
            with store.db.read() as connection:
                kept = find_fork(connection, thread)
            print(kept.model_dump_json()) if as_json else show.show_fork(console, kept)
        else:
            result = rerun.replay(thread, assistant, store=store)
            print(result.model_dump_json()) if as_json else show.show_replay(console, result, brief=brief)
            raise typer.Exit(not result.identical)


def fork(
    thread: Annotated[str, typer.Argument(help="The live thread's id.")],
    at: Annotated[str | None, typer.Option(help="A checkpoint's number or id, as replay shows it.")] = None,
    say: Annotated[
        list[str] | None, typer.Option(help="Send this instead. Repeat it for more messages.")
    ] = None,
    answer: Annotated[str | None, typer.Option(help="Give a confirmation this answer instead.")] = None,
    model: Annotated[str | None, typer.Option(help="Call this model live, or none.")] = None,
    prompts: Annotated[str | None, typer.Option(help="Use this prompt version.")] = None,
    tools: Annotated[str | None, typer.Option(help="Use this tool-set version.")] = None,
    fault: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TARGET=KIND",
            help="Make a tool, or model, end in timeout, refusal, failure or partial[:JSON fields].",
        ),
    ] = None,
    assistant: OwnAssistant = None,
    as_json: AsJson = False,
) -> None:
    """Run a thread differently in a sandbox, and show both runs. Writes are always simulated."""
    from rich.console import Console

    from ..replay import forks, show

    changes = {"at": at, "say": say or [], "answer": answer, "prompts": prompts, "tools": tools}
    faults = [_fault(text) for text in fault or ()]
    with explained():
        result = forks.fork(thread, assistant, model=model, faults=faults, **changes)
    print(result.model_dump_json()) if as_json else show.show_fork(Console(soft_wrap=True), result)


@contextmanager
def explained() -> Iterator[None]:
    """Report bad input as an error message. A fault that a run injects or replays is no news to log."""
    from ...tools import SetupError

    logging.getLogger("handrail").setLevel(logging.ERROR)
    try:
        yield
    except (ValueError, OSError) as error:
        raise SetupError(str(error)) from error


def _fault(text: str) -> "Fault":
    from ..replay import Fault

    target, _, rest = text.partition("=")
    kind, _, fields = rest.partition(":")
    try:
        return Fault.model_validate({"target": target, "kind": kind, "result": json.loads(fields or "{}")})
    except ValueError:
        raise typer.BadParameter(
            'write TOOL=timeout, refusal, failure, partial or partial:{"field": "value"}',
            param_hint="--fault",
        ) from None
