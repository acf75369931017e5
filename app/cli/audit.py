"""`handrail audit` and `handrail erase`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

from typer import BadParameter, Exit, Option, Typer

from .shared import AsJson, OnlyAssistant, Since, Until, User, chosen_period

if TYPE_CHECKING:
    from ...tools.storage.store import Store
    from ..audit import Selection
    from ..erasure import Erased

cli = Typer(help="Export, verify or report on the audit trail.", no_args_is_help=True, rich_markup_mode=None)

Thread = Annotated[str | None, Option(metavar="ID", help="Only this thread.")]


@cli.command()
def export(
    thread: Thread = None,
    user: User = None,
    assistant: OnlyAssistant = None,
    since: Since = None,
    until: Until = None,
    text: Annotated[
        bool, Option("--with-text", help="Include messages, arguments and results, which are personal.")
    ] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", dir_okay=False, help="A file, instead of standard output.")
    ] = None,
) -> None:
    """Write audit rows as JSON Lines, oldest first."""
    from ...graphs.runtime.services import opened
    from ...tools.storage.audit_rows import DAMAGED
    from .. import audit as trail
    from ..audit.display import damage

    with opened() as store:
        selection, count, damaged = _selection(store, thread, user, assistant, since, until), 0, 0
        with _written(output) as out:
            for row in trail.export(store, selection, text=text):
                out.write(json.dumps(row, ensure_ascii=False) + "\n")
                count += 1
                damaged += row["kind"] == DAMAGED
    if output or not count:
        print(f"Wrote {count:,} rows to {output}." if output else "No audit rows match.", file=sys.stderr)
    if damaged:
        print(damage(damaged), file=sys.stderr)
        raise Exit(1)


@cli.command()
def report(
    thread: Thread = None,
    user: User = None,
    assistant: OnlyAssistant = None,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
    html: Annotated[Path | None, Option(dir_okay=False, help="Write a page with charts here.")] = None,
) -> None:
    """Misroutes, invented arguments, guards, fallbacks, escalations, cost and latency, by version."""
    from rich.console import Console

    from ...graphs.runtime.services import opened
    from .. import audit as trail
    from ..audit.display import page, show

    with opened() as store:
        found = trail.report(store, _selection(store, thread, user, assistant, since, until))
        if html:
            with _written(html) as out:
                out.write(page(found, store))
            print(f"Wrote {html}.", file=sys.stderr)
    if as_json:
        print(found.model_dump_json())
    elif not html:
        show(found, Console())


@cli.command()
def verify(
    anchor: Annotated[
        str | None, Option(help="From an earlier check. Fails if the trail was rolled back past it.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check that no row was edited, removed or moved. Exits 1 if one was."""
    from ...graphs.runtime.services import opened
    from .. import audit as trail

    with opened() as store:
        found = trail.verify(store, anchor)
    if as_json:
        print(found.model_dump_json())
    elif not found.ok:
        print(f"The audit trail does not verify. Problems: {found.problem_count:,}.")
        for problem in found.problems:
            print(f"  {problem.detail}")
    elif not found.rows:
        print("The audit trail is empty. If it should not be, check HANDRAIL_HOME and HANDRAIL_DATABASE_URL.")
    else:
        print(f"The audit trail verifies: {found.rows:,} rows, {found.erased:,} with their text erased.")
        print(f"Anchor: {found.anchor}")
        print("This cannot detect a rollback of the whole database, unless you keep the anchor elsewhere and")
        print("pass it to --anchor. Nor can it detect a rewrite by someone who has the secret key.")
    raise Exit(0 if found.ok else 1)


def erase(
    user: Annotated[str | None, Option(metavar="ID", help="Every thread of this user.")] = None,
    thread: Annotated[str | None, Option(metavar="ID", help="This thread.")] = None,
    expired: Annotated[
        bool, Option("--expired", help="Threads idle for longer than HANDRAIL_RETENTION_DAYS.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Erase conversations for good. Bookings and orders stay, without the customer's own words."""
    import asyncio
    from dataclasses import asdict

    from ...graphs import Settings
    from ...graphs.runtime.services import opened
    from ..erasure import apply_retention, erase_thread, erase_user, raw_storage

    if [bool(user), bool(thread), expired].count(True) != 1 or "" in (user, thread):
        raise BadParameter("give exactly one of --user ID, --thread ID and --expired")
    days = Settings.load().retention_days
    if expired and days is None:
        raise BadParameter("set HANDRAIL_RETENTION_DAYS first", param_hint="--expired")
    with opened() as store:
        if user:
            erased = asyncio.run(erase_user(store, user))
        elif thread:
            erased = asyncio.run(erase_thread(store, thread))
        else:
            erased = asyncio.run(apply_retention(store, days))
        # Even with nothing new to erase, this finishes what an earlier erasure had to leave.
        if not (erased.wiped and (erased.threads or erased.records)):
            erased.wiped = raw_storage.wipe(store.db)
    print(json.dumps(asdict(erased)) if as_json else "\n".join(_account(erased)))
    raise Exit(0 if erased.wiped else 1)


def _account(erased: "Erased") -> Iterator[str]:
    if erased.threads or erased.audit_texts:
        yield (
            f"Erased threads: {erased.threads:,}, with their checkpoints, {erased.messages:,} messages "
            f"and the text of {erased.audit_texts:,} audit rows."
        )
    elif not erased.records:
        yield "There was nothing to erase."
    if erased.records:
        yield f"Records that held the customer's own words, and no longer do: {erased.records:,}."
    for number in erased.open_tickets:
        yield f"Ticket {number} stays open with the user's id but no text. Close it, then erase again."
    for write in erased.unknown_writes:
        yield f"The outcome of {write['tool']} (key {write['key']}) is unknown, and still needs settling."
    for write in erased.cancelled_writes:
        yield f"{write['tool']} (key {write['key']}) was waiting for approval, and is cancelled."
    for name in erased.held_threads:
        yield f"Thread {name} is kept, because it has a live ticket or an unsettled write."
    if not erased.wiped:
        yield "The database was too busy to clear the deleted bytes from its files. Run this again."
    yield "The business facts in charts, bookings, orders and sent notifications were not touched."


def _selection(
    store: "Store",
    thread: str | None,
    user: str | None,
    assistant: str | None,
    since: str | None,
    until: str | None,
) -> "Selection":
    from ..assistants import staff_zone
    from ..audit import Selection

    return Selection(thread, user, assistant, *chosen_period(since, until, staff_zone(store)))


@contextmanager
def _written(path: Path | None) -> Iterator[TextIO]:
    from ...tools import SetupError, private_file

    if path is None:
        yield sys.stdout
        return
    try:
        with private_file(path).open("w", encoding="utf-8") as file:
            yield file
    except OSError as error:
        raise SetupError(f"{path} could not be written: {error.strerror}.") from error
