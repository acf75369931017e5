"""Showing the report: the same tables in the terminal and on a page that needs no script or network."""

from datetime import date, timedelta
from pathlib import Path

import jinja2
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from .summary import Day, Report, Version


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


def tables(version: Version) -> dict[tuple[str, str, str], list[tuple[str, str, int]]]:
    """By its title and two headings, each table's rows of two labels and a count."""
    misroutes = [(m.intent, f"{m.belonged_to} ({m.rate:.1%})", m.count) for m in version.misroutes]
    counted = {
        ("Invented arguments", "Tool", "Stopped by"): version.invented_arguments,
        ("Guards that fired", "Guard", "Verdict"): version.guards,
        ("Fallbacks", "Fallback", "For"): version.fallbacks,
        ("Escalations", "Reason", "Queue"): version.escalations,
        ("Tool outcomes", "Tool", "Outcome"): version.outcomes,
    }
    rest = {names: [tuple(vars(item).values()) for item in items] for names, items in counted.items()}
    return {("Misrouted intents", "Routed to", "Belonged to"): misroutes, **rest}


def show(report: Report, console: Console) -> None:
    console.print(_scope(report), highlight=False)
    for version in report.versions:
        figures = Table(*headline(version), box=box.SIMPLE_HEAD, show_edge=False)
        figures.add_row(*headline(version).values())
        console.print("", _plain(title(version), "bold"), figures, sep="\n")
        for (name, *headings), rows in tables(version).items():
            console.print(f"\n{name}{'' if rows else ': none'}", style="italic")
            labels = (Column(heading, overflow="fold") for heading in headings)
            grid = Table(*labels, Column("Times", justify="right"), box=box.SIMPLE_HEAD, show_edge=False)
            for first, second, count in rows:
                grid.add_row(_plain(first), _plain(second), f"{count:,}")
            if rows:
                console.print(grid)


def page(report: Report) -> str:
    source = Path(__file__).with_name("report.html").read_text("utf-8")
    template = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(source)
    parts = {"title": title, "headline": headline, "tables": tables}
    return template.render(parts, report=report, scope=_scope(report), days=_every_day(report.days))


def _scope(report: Report) -> str:
    if not report.versions:
        return "No audited turns match."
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


def _plain(text: str, style: str = "") -> Text:
    """Neither Rich's markup nor a terminal's escape codes."""
    return Text("".join(c if c.isprintable() else "\ufffd" for c in text), style)
