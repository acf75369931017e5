"""The audit report's figures. The database does the counting, so memory does not grow with the trail."""

from collections import Counter, defaultdict
from datetime import datetime
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from pydantic import BaseModel

from ...graphs import Settings
from ...tools.storage.store import Store
from ...tools.storage.tables import audit
from .figures import ABOUT, figure, topics
from .selection import EVERYTHING, Selection
from .turn_index import OUTSIDE

QUARTER_HOUR = 900
TOKENS = ("model_calls", "input_tokens", "cached_tokens", "output_tokens")

_AXES = ("assistant", "model", "prompts", "tools")
_VERSION = audit.c[_AXES]

Rows = list[sa.Row[Any]]


class Figure(BaseModel):
    count: int
    figure: str
    """With its version's `filters`, this finds the conversations that it counts."""


class Misroute(Figure):
    intent: str
    belonged_to: str
    rate: float
    """Of all the requests that were routed to `intent`."""


class Invention(Figure):
    tool: str
    guard: str


class Count(Figure):
    name: str
    verdict: str


class Latency(BaseModel):
    """Seconds in models and tools for one reply, to the nearest hundredth."""

    p50: float = 0
    p95: float = 0
    p99: float = 0
    max: float = 0


class _Totals(BaseModel):
    turns: int = 0
    escalated: int = 0
    cost_usd: float = 0


class Day(_Totals):
    day: str


class Version(_Totals):
    """One assistant under one model, prompt set and tool set."""

    assistant: str
    model: str
    prompts: str
    tools: str
    filters: dict[str, str]
    """Those that find its conversations, beside the report's own."""
    escalation_rate: float
    misrouted: int
    misroute_rate: float
    cost_per_turn_usd: float
    usage: dict[str, int]
    estimated_turns: int
    """Turns whose tokens or cost are an estimate."""
    latency: Latency
    misroutes: list[Misroute]
    invented_arguments: list[Invention]
    guards: list[Count]
    fallbacks: list[Count]
    escalations: list[Count]
    outcomes: list[Count]
    plans: list[Count]
    """By what made them, and the intent or the model."""


class Report(BaseModel):
    filters: dict[str, str]
    timezone: str
    rows: int
    turns: int
    versions: list[Version]
    days: list[Day]


def report(store: Store, selection: Selection = EVERYTHING, zone: ZoneInfo | None = None) -> Report:
    """Days are those of `zone`, which is the configured one by default."""
    where, zone = selection.standing(store), zone or Settings.load().staff_zone
    found: defaultdict[tuple[str, ...], tuple[Rows, Rows, Rows]] = defaultdict(lambda: ([], [], []))
    with store.db.read() as connection:
        total = connection.scalar(sa.select(sa.func.count()).select_from(audit).where(where)) or 0
        for part, query in enumerate((_events(where), _turns(where), _waits(where))):
            for row in connection.execute(query):
                found[tuple(row[:4])][part].append(row)
    versions = [_version(key, *found[key]) for key in sorted(found)]
    timed = sorted((row for _, turns, _ in found.values() for row in turns), key=lambda row: row.quarter)
    daily = groupby(timed, lambda row: datetime.fromtimestamp(row.quarter * QUARTER_HOUR, zone).date())
    days = [Day(day=str(day), **_totals([*rows])) for day, rows in daily]
    return Report(
        filters=selection.filters(zone),
        timezone=zone.key,
        rows=total,
        turns=sum(v.turns for v in versions),
        versions=versions,
        days=days,
    )


def _events(where: sa.ColumnElement[bool]) -> sa.Executable:
    kind = audit.c.kind
    fired = (kind == "guard") & (audit.c.verdict != "pass")
    counted = kind.in_(("route", "plan", "model", "outcome", "ticket", "aside", "emergency")) | fired
    rows = sa.select(*_VERSION, kind, audit.c.name, audit.c.verdict, ABOUT)
    found = rows.where(where, counted).subquery()
    return sa.select(found, sa.func.count().label("times")).group_by(*found.c)


def _turns(where: sa.ColumnElement[bool]) -> sa.Executable:
    """By version and quarter of an hour, on which every zone's days begin. A turn that pauses counts once."""
    kind, usage = audit.c.kind, audit.c.data
    gave_up = sa.and_(kind == "aside", audit.c.name == "fault")
    began = sa.cast(sa.func.floor(sa.extract("epoch", sa.func.min(audit.c.at))), sa.BigInteger)
    summed = ("cost_usd", *TOKENS)
    each = (
        sa.select(
            *_VERSION,
            (began // QUARTER_HOUR).label("quarter"),
            sa.func.max(sa.case((kind == "reply", 0), else_=1)).label("escalated"),
            sa.func.count(usage["usage", "estimated"].as_string()).label("estimated"),
            *(sa.func.sum(usage["usage", name].as_float()).label(name) for name in summed),
        )
        .where(where, sa.or_(kind.in_(("reply", "ticket")), gave_up))
        .group_by(audit.c.thread_id, audit.c.turn_id, *_VERSION)
        .subquery()
    )
    keys = list(each.c)[:5]
    return sa.select(
        *keys,
        sa.func.count().label("turns"),
        sa.func.count().filter(each.c.escalated > 0).label("escalated"),
        sa.func.count().filter(each.c.estimated > 0).label("estimated"),
        *(sa.func.coalesce(sa.func.sum(each.c[name]), 0).label(name) for name in summed),
    ).group_by(*keys)


def _waits(where: sa.ColumnElement[bool]) -> sa.Executable:
    """A histogram, from which percentiles can be read without holding every reply."""
    seconds = sa.func.coalesce(audit.c.data["usage", "seconds"].as_float(), 0)
    rows = sa.select(*_VERSION, sa.func.round(seconds * 100).label("hundredths"))
    found = rows.where(where, audit.c.kind == "reply").subquery()
    return sa.select(found, sa.func.count().label("times")).group_by(*found.c).order_by(found.c.hundredths)


def _totals(days: Rows) -> dict[str, Any]:
    return {name: round(sum(getattr(day, name) for day in days), 8) for name in _Totals.model_fields}


def _version(key: tuple[str, ...], events: Rows, days: Rows, waits: Rows) -> Version:
    tally: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for event in events:
        for topic, name, verdict in topics(event):
            tally[topic][name, verdict] += event.times

    def ranked(topic: str, *labels: str) -> list[Any]:
        ordered = sorted(tally[topic].items(), key=lambda item: (-item[1], item))
        return [
            dict(zip(labels, pair, strict=True), count=count, figure=figure(topic, *pair))
            for pair, count in ordered
        ]

    totals, routed, misroutes = _totals(days), tally["routed"], ranked("misroutes", "intent", "belonged_to")
    tables = ("guards", "fallbacks", "escalations", "outcomes", "plans")
    counted = {topic: ranked(topic, "name", "verdict") for topic in tables}
    axes: dict[str, str] = dict(zip(_AXES, key, strict=True))
    fields: dict[str, Any] = totals | counted | axes
    return Version(
        **fields,
        filters=axes if axes["model"] else {"assistant": axes["assistant"], "source": OUTSIDE},
        escalation_rate=_share(totals["escalated"], totals["turns"]),
        misrouted=tally["misroutes"].total(),
        misroute_rate=_share(tally["misroutes"].total(), totals["turns"]),
        cost_per_turn_usd=_share(totals["cost_usd"], totals["turns"]),
        usage={name: round(sum(getattr(day, name) for day in days)) for name in TOKENS},
        estimated_turns=sum(day.estimated for day in days),
        latency=_latency(waits),
        misroutes=[Misroute(**m, rate=_share(m["count"], routed[m["intent"], ""])) for m in misroutes],
        invented_arguments=ranked("invented", "tool", "guard"),
    )


def _share(part: float, whole: float) -> float:
    return round(part / whole, 8) if whole else 0


def _latency(waits: Rows) -> Latency:
    wanted = {"p50": 50, "p95": 95, "p99": 99, "max": 100}
    total, seen, found = sum(row.times for row in waits), 0, {}
    for row in waits:
        seen += row.times
        for name, percent in wanted.items():
            if seen * 100 >= total * percent:
                found.setdefault(name, float(row.hundredths) / 100)
    return Latency(**found)
