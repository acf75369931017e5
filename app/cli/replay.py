"""`handrail replay` and `handrail fork`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Exit, Option

from .find import find
from .shared import AsJson, OwnAssistant, OwnEmbedder, embedder_named, explained


def replay(
    thread: Annotated[
        str | None, Argument(help="A thread's or a fork's id. Without it, recent threads are listed.")
    ] = None,
    assistant: OwnAssistant = None,
    embedder: OwnEmbedder = None,
    as_json: AsJson = False,
    brief: Annotated[bool, Option("--brief", help="Leave out the checkpoints.")] = False,
    export: Annotated[
        Path | None,
        Option(dir_okay=False, help="Write the thread as a scenario, such as lost.scenario.yaml."),
    ] = None,
    preview: Annotated[bool, Option("--preview", help="Show that scenario, and write nothing.")] = False,
    replace: Annotated[
        list[str] | None, Option(metavar="TEXT", help="In the scenario: more personal text to replace.")
    ] = None,
    keep: Annotated[
        list[str] | None, Option(metavar="WORD", help="In the scenario: a word to leave as it is.")
    ] = None,
) -> None:
    """Show a thread's checkpoints and re-run it on its recordings. Exits 1 if anything differs."""
    from rich.console import Console

    from ...graphs.runtime.services import opened
    from ..assistants import locate
    from ..evaluation.export import preview_export, save
    from ..evaluation.show import show_export
    from ..replay import kept_forks, rerun, sandbox, show

    if (replace or keep) and not (export or preview):
        raise BadParameter("--replace and --keep go with --export or --preview")
    if (export or preview) and not thread:
        raise BadParameter("--export and --preview go with a THREAD")
    if thread is None:
        find(as_json=as_json)
        return
    console = Console(highlight=False, soft_wrap=True)
    with explained(), opened() as store:
        given = {"store": store, "embedder": embedder_named(embedder)}
        if export or preview:
            made = preview_export(thread, assistant, replace=replace or (), keep=keep or (), **given)
            if file := None if preview else export:
                save(made, file, assistant or locate(made.assistant, store.db.home))
            print(made.model_dump_json()) if as_json else show_export(console, made, file)
            raise Exit(bool(made.problems))
        if thread.startswith(sandbox.PREFIX):
            with store.db.read() as connection:
                kept = kept_forks.find_fork(connection, thread)
            print(kept.model_dump_json()) if as_json else show.show_fork(console, kept)
        else:
            result = rerun.replay(thread, assistant, **given)
            print(result.model_dump_json()) if as_json else show.show_replay(console, result, brief=brief)
            raise Exit(not result.identical)


def fork(
    thread: Annotated[str, Argument(help="The live thread's id.")],
    at: Annotated[str | None, Option(help="A checkpoint's number or id, as replay shows it.")] = None,
    say: Annotated[list[str] | None, Option(help="Send this instead. Repeat it for more messages.")] = None,
    answer: Annotated[str | None, Option(help="Give a confirmation this answer instead.")] = None,
    model: Annotated[str | None, Option(help="Call this model live, or none.")] = None,
    prompts: Annotated[str | None, Option(help="Use this prompt version.")] = None,
    tools: Annotated[str | None, Option(help="Use this tool-set version.")] = None,
    fault: Annotated[
        list[str] | None,
        Option(
            metavar="TARGET=KIND",
            help="Make a tool, or model, end in timeout, refusal, failure or partial[:JSON fields].",
        ),
    ] = None,
    live_reads: Annotated[bool, Option(help="Run a read that has no recording on today's data.")] = True,
    assistant: OwnAssistant = None,
    embedder: OwnEmbedder = None,
    as_json: AsJson = False,
) -> None:
    """Run a thread differently in a sandbox, and show both runs. Writes are always simulated."""
    from rich.console import Console

    from ..replay import Fault, forks, show

    changes: dict[str, Any] = {
        "at": at,
        "say": say or [],
        "answer": answer,
        "prompts": prompts,
        "tools": tools,
    }
    faults = []
    for text in fault or ():
        target, _, rest = text.partition("=")
        kind, _, fields = rest.partition(":")
        try:
            changed = json.loads(fields or "{}")
            faults.append(Fault.model_validate({"target": target, "kind": kind, "result": changed}))
        except ValueError:
            form = 'TOOL=timeout, refusal, failure, partial or partial:{"field": "value"}'
            raise BadParameter(f"write {form}", param_hint="--fault") from None
    with explained():
        changes |= {"faults": faults, "live_reads": live_reads, "embedder": embedder_named(embedder)}
        result = forks.fork(thread, assistant, model=model, **changes)
    print(result.model_dump_json()) if as_json else show.show_fork(Console(soft_wrap=True), result)
