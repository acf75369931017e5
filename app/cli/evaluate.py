"""`handrail eval`."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option, Typer

from .shared import AsJson, OwnAssistant, OwnEmbedder, embedder_named, explained

_PATHS = "YAML files or folders, or care, consult or grocery. Default: those three."

cli = Typer(help="Measure conversations or routing.", no_args_is_help=True, rich_markup_mode=None)


@cli.command()
def scenarios(
    paths: Annotated[list[str] | None, Argument(metavar="[PATH]...", help=_PATHS)] = None,
    model: Annotated[str | None, Option(help="PROVIDER:NAME, or none. Default: HANDRAIL_MODEL.")] = None,
    prompts: Annotated[str | None, Option(help="The prompt version.")] = None,
    tools: Annotated[str | None, Option(help="The tool-set version.")] = None,
    against: Annotated[
        list[str] | None,
        Option(metavar="AXIS=NAME", help="Compare with another model, prompts or tools: prompts=v2."),
    ] = None,
    repeat: Annotated[int, Option("--repeat", "-k", min=1, max=100, help="Runs of each, for pass^k.")] = 1,
    only: Annotated[str, Option(metavar="TEXT", help="Only scenarios with this in their name.")] = "",
    keep: Annotated[
        Path | None, Option(file_okay=False, help="Keep each run's data in this folder, to replay it.")
    ] = None,
    assistant: OwnAssistant = None,
    embedder: OwnEmbedder = None,
    as_json: AsJson = False,
) -> None:
    """Run conversations in throwaway stores and grade their outcomes. Exits 1 if one fails."""
    from rich.console import Console

    from ...graphs import Settings
    from ...tools.storage.audit_rows import AXES
    from ..assistants import BUNDLED
    from ..evaluation import Runner, Variant, evaluate, show
    from ..evaluation.scenario import find_scenarios

    variants = [Variant(model, prompts, tools)]
    if other := {axis: name for axis, _, name in (text.partition("=") for text in against or ())}:
        if not other.keys() <= set(AXES) or not all(other.values()):
            raise BadParameter("write model=NAME, prompts=NAME or tools=NAME", param_hint="--against")
        variants.append(replace(variants[0], **other))
    console, reports = Console(highlight=False, stderr=as_json, soft_wrap=True), []
    usual, told = Settings.load().model, partial(show.show_graded, console)
    with explained(), Runner(assistant, keep=keep, embedder=embedder_named(embedder)) as runner:
        found = [one for path in paths or BUNDLED for one in find_scenarios(path)]
        if not (chosen := [one for one in found if only.casefold() in one.name.casefold()]):
            raise BadParameter("no scenario has that in its name", param_hint="--only")
        for variant in variants:
            if len(variants) > 1:
                console.rule(show.title(variant.names) or "defaults")
            reports.append(
                evaluate(chosen, runner, variant, repeat=repeat, default_model=usual, on_result=told)
            )
            if all(one.error for one in reports[-1].scenarios):
                raise ValueError(f"No scenario could be run. {reports[-1].scenarios[0].error}")
    if as_json:
        first, *second = (report.model_dump(mode="json") for report in reports)
        compared = {"against": second[0], "changed": show.changed(reports)} if second else {}
        print(json.dumps(first | compared, ensure_ascii=False))
    else:
        show.show_reports(console, reports)
    raise Exit(any(report.failed for report in reports))


@cli.command()
def routing(
    examples: Annotated[Path, Option(help="JSON Lines of text and intent (null for out of scope).")],
    cases: Annotated[Path, Option(help="Lines of the same kind, to score on.")],
    as_json: AsJson = False,
) -> None:
    """Train the router on examples, and score it on cases."""
    from rich.console import Console

    from ..evaluation.routing import evaluate_routing
    from ..evaluation.show import show_routing

    with explained():
        scores = evaluate_routing(examples, cases)
    if as_json:
        print(json.dumps(scores, ensure_ascii=False))
    else:
        show_routing(Console(highlight=False), scores)
