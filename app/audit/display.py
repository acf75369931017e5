"""Showing the report, in the terminal and on a page that needs no script or network, and a search."""

import shlex
from collections.abc import Mapping
from datetime import date, timedelta, tzinfo
from pathlib import Path

import jinja2
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ...tools.storage.store import Store
from .search import Filters, Found, find
from .summary import Day, Figure, Report, Version

EXAMPLES = 5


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


def tables(version: Version) -> dict[tuple[str, str, str], list[tuple[str, str, Figure]]]:
    """By its title and two headings, each table's rows of two labels and a figure."""
    counted = {
        ("Guards that fired", "Guard", "Verdict"): version.guards,
        ("Fallbacks", "Fallback", "For"): version.fallbacks,
        ("Escalations", "Reason", "Queue"): version.escalations,
        ("Tool outcomes", "Tool", "Outcome"): version.outcomes,
        ("Plans", "Source", "Intent or model"): version.plans,
    }
    return {
        ("Misrouted intents", "Routed to", "Belonged to"): [
            (item.intent, f"{item.belonged_to} ({item.rate:.1%})", item) for item in version.misroutes
        ],
        ("Invented arguments", "Tool", "Stopped by"): [
            (item.tool, item.guard, item) for item in version.invented_arguments
        ],
        **{names: [(item.name, item.verdict, item) for item in items] for names, items in counted.items()},
    }


def command(filters: Mapping[str, str]) -> str:
    return shlex.join(["handrail", "find", *(f"--{name}={value}" for name, value in filters.items())])


def show(report: Report, console: Console) -> None:
    console.print(_plain(_scope(report)), soft_wrap=True)
    for version in report.versions:
        figures = Table(*headline(version), box=box.SIMPLE_HEAD, show_edge=False)
        figures.add_row(*headline(version).values())
        console.print("", _plain(title(version), "bold"), figures, sep="\n")
        finding = f"{command(report.filters | version.filters)} [--figure=FIGURE]"
        console.print(_plain(f"\nIts conversations: {finding}"), soft_wrap=True)
        for (name, *headings), rows in tables(version).items():
            console.print(f"\n{name}{'' if rows else ': none'}", style="italic")
            labels = (Column(heading, overflow="fold") for heading in headings)
            counts = Column("Times", justify="right"), Column("Figure", overflow="fold")
            grid = Table(*labels, *counts, box=box.SIMPLE_HEAD, show_edge=False)
            for first, second, item in rows:
                grid.add_row(_plain(first), _plain(second), f"{item.count:,}", _plain(item.figure, "dim"))
            if rows:
                console.print(grid)


def page(report: Report, store: Store) -> str:
    """Each figure opens to its latest threads, and the command that lists the rest."""

    def behind(version: Version, item: Figure) -> tuple[list[str], str]:
        filters = report.filters | version.filters | {"figure": item.figure}
        found = find(store, Filters.model_validate(filters), limit=EXAMPLES)
        return [each.thread_id for each in found.conversations], command(filters)

    source = Path(__file__).with_name("report.html").read_text("utf-8")
    template = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(source)
    parts = {"title": title, "headline": headline, "tables": tables, "behind": behind, "command": command}
    return template.render(parts, report=report, scope=_scope(report), days=_every_day(report.days))


def show_found(
    found: Found, filters: Filters, known: Mapping[str, list[str]], zone: tzinfo, console: Console
) -> None:
    """`known` says what a filter that found nothing could have been."""
    for each in found.conversations:
        when = f"{each.at.astimezone(zone):%Y-%m-%d %H:%M %Z}"
        console.print(
            _plain(each.thread_id, "bold") + _plain(f"  {when}  {each.assistant}  {each.user_id}", "not bold")
        )
        facets = "; ".join(f"{name} {', '.join(values)}" for name, values in each.facets.items())
        console.print(
            _plain(f"  > {' '.join(each.said.split())}", "cyan"), _plain(f"  {facets}", "dim"), sep="\n"
        )
    if found.before:
        console.print(f"There are more. Add --before {found.before}.", highlight=False)
    if not found.conversations:
        console.print("No conversation matches." if known else "There are no threads yet.")
    for name, value in filters.model_dump(exclude_none=True).items():
        if value not in known.get(name, [value]):
            console.print(_plain(f"No turn has the {name} {value!r}. There are: {', '.join(known[name])}."))


def damage(blocks: int) -> str:
    return f"Damaged blocks that could not be read: {blocks:,}. `handrail audit verify` names their rows."


def _scope(report: Report) -> str:
    only = "".join(f" {name.capitalize()}: {value}." for name, value in report.filters.items())
    only += f" {damage(report.damaged_blocks)}" if report.damaged_blocks else ""
    if not report.versions:
        return f"No audited turns match.{only}"
    span = f", {report.days[0].day} to {report.days[-1].day} ({report.timezone})" if report.days else ""
    return f"Turns: {report.turns:,}, from {report.rows:,} audit rows{span}.{only}"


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
