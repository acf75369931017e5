"""Showing the report: the same tables in the terminal and on a page that needs no script or network."""

from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import jinja2
from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from .summary import Day, Report, Version

EMPTY = "No audited turns match."


@dataclass(frozen=True)
class Table:
    """Two labels and a count in each row."""

    title: str
    headings: tuple[str, str]
    rows: list[tuple[str, str, int]]


def title(version: Version) -> str:
    if not version.model:  # a turn that was given up has no version
        return f"{version.assistant}: outside the graph"
    return f"{version.assistant}: model {version.model}, prompts {version.prompts}, tools {version.tools}"


def headline(version: Version) -> dict[str, str]:
    about, latency = "~" if version.estimated_turns else "", version.latency
    return {
        "Turns": f"{version.turns:,}",
        "Escalated": f"{version.escalation_rate:.1%}",
        "Misrouted": f"{version.misroute_rate:.1%}",
        "Cost": f"{about}${version.cost_usd:,.{2 if version.cost_usd >= 1 else 4}f}",
        "Per turn": f"{about}${version.cost_per_turn_usd:.4f}",
        "Median": f"{latency.p50:.2f} s",
        "p95": f"{latency.p95:.2f} s",
    }


def tables(version: Version) -> list[Table]:
    def counted(items: list[Any]) -> list[tuple[str, str, int]]:
        return [(item.name, item.verdict, item.count) for item in items]

    misroutes = [(m.intent, f"{m.belonged_to} ({m.rate:.1%})", m.count) for m in version.misroutes]
    invented = [(i.tool, i.guard, i.count) for i in version.invented_arguments]
    return [
        Table("Misrouted intents", ("Routed to", "Belonged to"), misroutes),
        Table("Invented arguments", ("Tool", "Stopped by"), invented),
        Table("Guards that fired", ("Guard", "Verdict"), counted(version.guards)),
        Table("Fallbacks", ("Fallback", "For"), counted(version.fallbacks)),
        Table("Escalations", ("Reason", "Queue"), counted(version.escalations)),
        Table("Tool outcomes", ("Tool", "Outcome"), counted(version.outcomes)),
    ]


def show(report: Report, console: Console) -> None:
    console.print(_scope(report) if report.versions else EMPTY, highlight=False)
    for version in report.versions:
        console.print()
        console.print(_plain(title(version)), style="bold")
        figures = headline(version)
        grid = RichTable(*figures, box=box.SIMPLE_HEAD, show_edge=False)
        grid.add_row(*figures.values())
        console.print(grid)
        for table in tables(version):
            console.print(f"\n{table.title}{'' if table.rows else ': none'}", style="italic")
            if table.rows:
                grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False)
                for heading in table.headings:
                    grid.add_column(heading, overflow="fold")
                grid.add_column("Times", justify="right")
                for first, second, count in table.rows:
                    grid.add_row(_plain(first), _plain(second), f"{count:,}")
                console.print(grid)


def page(report: Report) -> str:
    source = Path(__file__).with_name("report.html").read_text("utf-8")
    template = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(source)
    return template.render(
        report=report,
        scope=_scope(report) if report.versions else EMPTY,
        days=_every_day(report.days),
        title=title,
        headline=headline,
        tables=tables,
    )


def _scope(report: Report) -> str:
    span = f", {report.days[0].day} to {report.days[-1].day} (UTC)" if report.days else ""
    return f"Turns: {report.turns:,}, from {report.rows:,} audit rows{span}."


def _every_day(days: list[Day]) -> list[Day]:
    """With the quiet days filled in, so that the charts' time axis is true."""
    if not days:
        return []
    first, last = (date.fromisoformat(day.day) for day in (days[0], days[-1]))
    known = {day.day: day for day in days}
    names = (str(first + timedelta(days=n)) for n in range((last - first).days + 1))
    return [known.get(name) or Day(day=name) for name in names]


def _plain(text: str) -> Text:
    """Neither Rich's markup nor a terminal's escape codes."""
    return Text("".join(c if c.isprintable() else "\ufffd" for c in text))
