"""`handrail find`."""

import sys
from typing import Annotated

from typer import Option

from .shared import AsJson, OnlyAssistant, Since, Until, User, chosen_period


def _facet(text: str) -> object:
    return Option(metavar="NAME", help=text)


def find(
    user: User = None,
    ticket: Annotated[
        int | None, Option(min=1, max=2**31 - 1, help="Has the ticket with this number.")
    ] = None,
    since: Since = None,
    until: Until = None,
    assistant: OnlyAssistant = None,
    intent: Annotated[str | None, _facet("Routed to this intent.")] = None,
    outcome: Annotated[str | None, _facet("A reply's status, a call's outcome, awaiting or urgent.")] = None,
    guard: Annotated[str | None, _facet("This guard fired.")] = None,
    tool: Annotated[str | None, _facet("This tool was called or refused.")] = None,
    source: Annotated[str | None, _facet("What made the plan, such as model, declared or tap.")] = None,
    version: Annotated[str | None, _facet("This model, prompt set or tool set.")] = None,
    model: Annotated[str | None, _facet("This model.")] = None,
    prompts: Annotated[str | None, _facet("This prompt set.")] = None,
    tools: Annotated[str | None, _facet("This tool set.")] = None,
    figure: Annotated[str | None, _facet("A figure of the report, such as guards/ids/refused.")] = None,
    limit: Annotated[int, Option(min=1, max=200, help="How many to list.")] = 20,
    before: Annotated[int | None, Option(min=1, max=2**63 - 1, help="From the previous page.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the conversations that have a turn of which every filter holds, latest first."""
    from rich.console import Console

    from ...graphs.runtime.services import opened
    from ..assistants import staff_zone
    from ..audit import Filters, search, turn_index
    from ..audit.display import show_found

    happened = {"intent": intent, "outcome": outcome, "guard": guard, "tool": tool, "source": source}
    versions = {"version": version, "model": model, "prompts": prompts, "tools": tools}
    with opened() as store:
        zone = staff_zone(store)
        start, end = chosen_period(since, until, zone)
        filters = Filters(
            user=user,
            ticket=ticket,
            since=start,
            until=end,
            assistant=assistant,
            figure=figure,
            **happened,
            **versions,
        )
        if (waiting := turn_index.behind(store)) > 10 * turn_index.BATCH:
            print(f"Indexing {waiting:,} audit rows first. That is done once.", file=sys.stderr)
        found = search.find(store, filters, limit=limit, before=before)
        if as_json:
            print(found.model_dump_json())
        else:
            known = {} if found.conversations else search.known_values(store)
            show_found(found, filters, known, zone, Console(soft_wrap=True))
