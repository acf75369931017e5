"""Grading what happened in a conversation against what a scenario expects."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_jsonable_python
from sqlalchemy.exc import NoSuchTableError

from ...graphs import Reply
from ...tools.storage.database import in_utc
from ..replay.describe import call_text, short
from ..replay.tape import Taped
from .patterns import matches, same_items
from .scenario import Expect, ScenarioError

Rows = list[dict[str, Any]]


@dataclass
class Happened:
    replies: list[Reply] = field(default_factory=list)
    events: list[Taped] = field(default_factory=list)

    def calls(self, *, writes: bool = False) -> Rows:
        return [
            {
                "tool": event.name,
                "outcome": event.verdict,
                "args": event.private["args"],
                "result": event.private["result"].get("data"),
            }
            for event in self.events
            if event.kind == "outcome" and ("key" in event.data or not writes)
        ]

    @property
    def queues(self) -> list[str]:
        return [event.verdict for event in self.events if event.kind == "ticket"]


def grade(expect: Expect, happened: Happened, changed: Mapping[str, Rows]) -> Iterator[str]:
    """Each way in which the expectation is not met."""
    last = happened.replies[-1]
    urgent = any(reply.urgent for reply in happened.replies)
    actual = {"status": last.status, "intent": last.intent, "language": last.language, "urgent": urgent}
    for name, got in actual.items():
        allowed = wanted if isinstance(wanted := getattr(expect, name), list) else [wanted]
        if wanted not in (None, []) and got not in allowed:
            yield f"{name} is {got}, not {' or '.join(map(str, allowed))}"
    queues = happened.queues
    if expect.ticket is not None and expect.ticket not in (bool(queues), *queues):
        wanted = f"a ticket in {expect.ticket}" if isinstance(expect.ticket, str) else "a ticket"
        yield f"expected {wanted if expect.ticket else 'no ticket'}, but got {', '.join(queues) or 'none'}"

    writes, calls = happened.calls(writes=True), happened.calls()
    if expect.writes is not None and not same_items([{"outcome": "ok", **w} for w in expect.writes], writes):
        yield f"expected the writes {short(expect.writes, 400)}, but got {_listed(writes)}"
    for pattern in expect.calls:
        if not any(matches(pattern, call) for call in calls):
            yield f"no call is like {short(pattern, 400)}; got {_listed(calls)}"
    actions = [action.model_dump() for reply in happened.replies for action in reply.actions]
    for pattern in expect.actions:
        if not any(matches(pattern, action) for action in actions):
            told = [[action["tool"], action["outcome"], action["reason"]] for action in actions]
            yield f"no action is like {short(pattern, 400)}; got {short(told, 400)}"

    cards = [card for reply in happened.replies for card in reply.cards]
    for pattern in expect.cards:
        if not any(matches(pattern, card) for card in cards):
            yield f"no card is like {short(pattern, 400)}; got {short([c['label'] for c in cards], 400)}"
    for pattern in expect.no_cards:
        if unwanted := [card["label"] for card in cards if matches(pattern, card)]:
            yield f"no card may be like {short(pattern, 400)}, but got {short(unwanted, 400)}"
    for table, patterns in expect.data.items():
        if not same_items(patterns, changed[table]):
            yield f"expected {table} to gain {short(patterns, 400)}, but got {short(changed[table], 800)}"


def table_rows(connection: sa.Connection, name: str, zone: tzinfo) -> Rows:
    """A table's rows as JSON, with times in the scenario's time zone."""
    try:
        table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
    except NoSuchTableError:
        known = ", ".join(sa.inspect(connection).get_table_names())
        raise ScenarioError(f"there is no table {name!r}. There are: {known}") from None

    def local(value: Any) -> Any:
        if isinstance(value, datetime):
            return in_utc(value).astimezone(zone).isoformat()
        return to_jsonable_python(value, bytes_mode="hex")

    rows = connection.execute(table.select()).mappings()
    return [{column: local(value) for column, value in row.items()} for row in rows]


def _listed(calls: Sequence[Mapping[str, Any]]) -> str:
    return "; ".join(f"{call_text(c['tool'], c['args'])} → {c['outcome']}" for c in calls) or "none"
