"""Evaluation results in the terminal."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from ..replay.show import plain
from .export import Export
from .report import Graded, Report

_STYLES = {"passed": "green", "failed": "red", "skipped": "dim"}


def show_graded(console: Console, graded: Graded) -> None:
    runs = len(graded.runs)
    detail = " (needs a model)" if not runs else f" ({graded.passes}/{runs})" if runs > 1 else ""
    name = plain(f"{graded.assistant}: {graded.name}{detail}")
    console.print(plain(f"{graded.result:<7}", _STYLES[graded.result]), name)
    if failed := next((run for run in graded.runs if run.problems), None):
        for role, text in failed.transcript:
            console.print(plain(f"        {'>' if role == 'user' else ' '} {' '.join(text.split())}", "dim"))
        for problem in failed.problems:
            console.print(plain(f"        {problem}", "red"))
        if failed.home:
            console.print(plain(f"        HANDRAIL_HOME={failed.home} handrail replay {failed.thread_id}"))


def show_reports(console: Console, reports: Sequence[Report]) -> None:
    table = Table("", *(Column(plain(title(report.versions))) for report in reports), box=box.SIMPLE_HEAD)
    columns = [_figures(report) for report in reports]
    for name in dict.fromkeys(name for column in columns for name in column):
        table.add_row(name, *(column.get(name, "-") for column in columns))
    console.print(table, soft_wrap=False)
    for change in changed(reports):
        console.print(plain("{name}: {first} → {second}".format_map(change), _STYLES[change["second"]]))


def changed(reports: Sequence[Report]) -> list[dict[str, str]]:
    """The scenarios that end differently in the first report and the last."""
    pairs = zip(reports[0].scenarios, reports[-1].scenarios, strict=True)
    return [
        {"name": f"{one.assistant}: {one.name}", "first": one.result, "second": other.result}
        for one, other in pairs
        if one.result != other.result
    ]


def title(versions: Mapping[str, str]) -> str:
    return ", ".join(f"{axis} {name}" for axis, name in versions.items())


def show_export(console: Console, export: Export, file: Path | None) -> None:
    """With no `file`, the scenario itself is shown too."""
    if file is None:
        console.print(plain(export.yaml))
    for number, message in enumerate(export.messages, 1):
        given = f"  (the file gives its {message.given})" if message.given else ""
        console.print(plain(f"{number}. > {message.exported}", "cyan") + plain(given, "dim"))
    for text in export.left_out:
        console.print(plain(f"Not in the scenario, since the assistant did not answer it: {text}", "yellow"))
    if export.replaced:
        console.print(plain(f"Replaced in the messages: {', '.join(export.replaced)}."))
    console.print(
        "Read it before sharing it. --replace TEXT takes out more, and --keep WORD leaves a word in."
    )
    if file:
        console.print(plain(f"Wrote {file}."))
    for problem in ["It does not pass as it stands:", *export.problems] if export.problems else ():
        console.print(plain(problem, "red"))
    if not export.problems:
        console.print(plain(f"It passes: handrail eval scenarios {file}" if file else "It passes.", "green"))


def show_routing(console: Console, scores: Mapping[str, Any]) -> None:
    console.print(
        f"{scores['in_scope_cases']:,} cases in scope, {scores['out_of_scope_cases']:,} out of scope"
    )
    for name in ("accuracy", "coverage", "precision", "out_of_scope_accepted"):
        console.print(f"{name:<23}{'no cases' if scores[name] is None else format(scores[name], '.1%')}")
    if scores["confusions"]:
        table = Table("Expected", "Got", "Cases", "Decided alone", "Example", box=box.SIMPLE_HEAD)
        for row in scores["confusions"]:
            table.add_row(*(plain("out of scope" if cell is None else str(cell)) for cell in row.values()))
        console.print(table)


def _figures(report: Report) -> dict[str, str]:
    usage = report.usage
    return {
        "passed / failed / skipped": f"{report.passed} / {report.failed} / {report.skipped}",
        **{f"pass^{k}": f"{share:.1%}" for k, share in report.pass_k.items() if k in (1, report.repeat)},
        "replies": f"{report.replies:,}",
        "model calls": f"{usage.model_calls:,}",
        "tool calls": f"{usage.tool_calls:,}",
        "input tokens (cached)": f"{usage.input_tokens:,} ({usage.cached_tokens:,})",
        "output tokens": f"{usage.output_tokens:,}",
        "cost": f"${usage.cost_usd:.4f}{' (estimated)' if usage.estimated else ''}",
        **{f"latency {name}": f"{seconds * 1000:,.0f} ms" for name, seconds in report.latency.items()},
    }
