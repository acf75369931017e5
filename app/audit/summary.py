"""The audit report's figures. The database does the counting, so memory does not grow with the trail."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field

from ...tools.storage.store import Store
from ...tools.storage.tables import audit
from .records import EVERYTHING, Selection

INVENTION_GUARDS = ("ids", "schema", "destination")
ROUTED = ("sure", "unsure", "follow_up", "guess", "next_request", "tap", "rerouted")
TOKENS = ("model_calls", "input_tokens", "cached_tokens", "output_tokens")

_VERSION = (audit.c.assistant, audit.c.model, audit.c.prompts, audit.c.tools)


class Misroute(BaseModel):
    intent: str
    belonged_to: str
    count: int
    rate: float
    """Of all the requests that were routed to `intent`."""


class Invention(BaseModel):
    tool: str
    guard: str
    count: int


class Count(BaseModel):
    name: str
    verdict: str
    count: int


class Latency(BaseModel):
    """Seconds in models and tools for one reply, to the nearest hundredth."""

    p50: float = 0
    p95: float = 0
    p99: float = 0
    max: float = 0


class Day(BaseModel):
    day: str
    turns: int = 0
    escalated: int = 0
    cost_usd: float = 0


class Version(BaseModel):
    """One assistant under one model, prompt set and tool set."""

    assistant: str
    model: str
    prompts: str
    tools: str
    turns: int = 0
    escalated: int = 0
    escalation_rate: float = 0
    misrouted: int = 0
    misroute_rate: float = 0
    cost_usd: float = 0
    cost_per_turn_usd: float = 0
    usage: dict[str, int] = Field(default_factory=lambda: dict.fromkeys(TOKENS, 0))
    estimated_turns: int = 0
    """Turns whose tokens or cost are an estimate."""
    latency: Latency = Latency()
    misroutes: list[Misroute] = []
    invented_arguments: list[Invention] = []
    guards: list[Count] = []
    fallbacks: list[Count] = []
    escalations: list[Count] = []
    outcomes: list[Count] = []


class Report(BaseModel):
    rows: int = 0
    turns: int = 0
    versions: list[Version] = []
    days: list[Day] = []


def report(store: Store, selection: Selection = EVERYTHING) -> Report:
    where = selection.where(store)
    events: defaultdict[tuple[str, ...], list[sa.Row[Any]]] = defaultdict(list)
    turns: defaultdict[tuple[str, ...], list[sa.Row[Any]]] = defaultdict(list)
    waits: defaultdict[tuple[str, ...], list[sa.Row[Any]]] = defaultdict(list)
    with store.db.read() as connection:
        total = connection.scalar(sa.select(sa.func.count()).select_from(audit).where(where)) or 0
        queries = (_events(where), _turns(where, store.db.is_postgres), _waits(where))
        for groups, query in zip((events, turns, waits), queries, strict=True):
            for row in connection.execute(query):
                groups[tuple(row[:4])].append(row)

    versions = [_version(key, events[key], turns[key], waits[key]) for key in sorted({*events, *turns})]
    days: dict[str, Day] = {}
    for row in (row for rows in turns.values() for row in rows):
        day = days.setdefault(row.day, Day(day=row.day))
        day.turns += row.turns
        day.escalated += int(row.escalated)
        day.cost_usd = round(day.cost_usd + row.cost_usd, 8)
    in_order = [days[day] for day in sorted(days)]
    return Report(rows=total, turns=sum(v.turns for v in versions), versions=versions, days=in_order)


def _events(where: sa.ColumnElement[bool]) -> sa.Executable:
    kind, data = audit.c.kind, audit.c.data
    about = sa.case((kind == "route", data["was"].as_string()), (kind == "guard", data["tool"].as_string()))
    counted = sa.or_(
        kind.in_(("route", "model", "outcome", "ticket", "aside")),
        sa.and_(kind == "guard", audit.c.verdict != "pass"),
    )
    rows = sa.select(*_VERSION, kind, audit.c.name, audit.c.verdict, about.label("about"))
    found = rows.where(where, counted).subquery()
    return sa.select(found, sa.func.count().label("times")).group_by(*found.c)


def _turns(where: sa.ColumnElement[bool], is_postgres: bool) -> sa.Executable:
    """By version and UTC day. A turn that pauses has several replies, and still counts once."""
    kind, usage = audit.c.kind, audit.c.data
    gave_up = sa.and_(kind == "aside", audit.c.name == "fault")
    began = sa.func.min(audit.c.at)
    summed = ("cost_usd", *TOKENS)
    each = (
        sa.select(
            *_VERSION,
            sa.cast(sa.func.date(sa.func.timezone("UTC", began) if is_postgres else began), sa.Text).label(
                "day"
            ),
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
        sa.func.sum(each.c.escalated).label("escalated"),
        sa.func.count().filter(each.c.estimated > 0).label("estimated"),
        *(sa.func.coalesce(sa.func.sum(each.c[name]), 0).label(name) for name in summed),
    ).group_by(*keys)


def _waits(where: sa.ColumnElement[bool]) -> sa.Executable:
    """A histogram, from which percentiles can be read without holding every reply."""
    seconds = sa.func.coalesce(audit.c.data["usage", "seconds"].as_float(), 0)
    rows = sa.select(*_VERSION, sa.func.round(seconds * 100).label("hundredths"))
    found = rows.where(where, audit.c.kind == "reply").subquery()
    return sa.select(found, sa.func.count().label("times")).group_by(*found.c).order_by(found.c.hundredths)


def _version(
    key: tuple[str, ...], events: list[sa.Row[Any]], days: list[sa.Row[Any]], waits: list[sa.Row[Any]]
) -> Version:
    found = Version(assistant=key[0], model=key[1], prompts=key[2], tools=key[3], latency=_latency(waits))
    found.turns = sum(day.turns for day in days)
    found.escalated = sum(int(day.escalated) for day in days)
    found.estimated_turns = sum(day.estimated for day in days)
    found.cost_usd = round(sum(day.cost_usd for day in days), 8)
    found.usage = {name: round(sum(getattr(day, name) for day in days)) for name in TOKENS}

    tally: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for event in events:
        for topic, name, verdict in _topics(event):
            tally[topic][name, verdict] += event.times
    for topic in ("guards", "fallbacks", "escalations", "outcomes"):
        setattr(found, topic, [Count(name=a, verdict=b, count=n) for a, b, n in _ranked(tally[topic])])
    found.invented_arguments = [Invention(tool=a, guard=b, count=n) for a, b, n in _ranked(tally["invented"])]
    found.misroutes = [
        Misroute(intent=was, belonged_to=to, count=n, rate=_share(n, tally["routed"][was, ""]))
        for was, to, n in _ranked(tally["misroutes"])
    ]
    found.misrouted = tally["misroutes"].total()
    found.misroute_rate = _share(found.misrouted, found.turns)
    found.escalation_rate = _share(found.escalated, found.turns)
    found.cost_per_turn_usd = _share(found.cost_usd, found.turns)
    return found


def _topics(event: sa.Row[Any]) -> Iterable[tuple[str, str, str]]:
    """Where in the report an event is counted, and under which two labels."""
    name, verdict, about = event.name, event.verdict, event.about or ""
    match event.kind:
        case "route":
            if verdict in ROUTED:
                yield "routed", name, ""
            if verdict == "rerouted":
                yield "misroutes", about, name
            elif verdict == "guess":
                yield "fallbacks", "next_guess", about
        case "guard" if name == "fallback":
            yield "fallbacks", "declared_plan", "outage"
        case "guard":
            yield "guards", name, verdict
            if name in INVENTION_GUARDS and about:
                yield "invented", about, name
        case "model":
            if verdict != "ok":
                yield "fallbacks", f"model_{verdict}", name
            if name != event.model and verdict != "outage":
                yield "fallbacks", "fallback_model", name
        case "outcome":
            yield "outcomes", name, verdict
        case "ticket":
            yield "escalations", name, verdict
        case "aside" if name == "fault":
            yield "escalations", name, verdict or "support"


def _ranked(counts: Mapping[tuple[str, str], int]) -> list[tuple[str, str, int]]:
    return sorted(((*labels, n) for labels, n in counts.items()), key=lambda item: (-item[2], item))


def _share(part: float, whole: float) -> float:
    return round(part / whole, 8) if whole else 0


def _latency(waits: list[sa.Row[Any]]) -> Latency:
    wanted = {"p50": 50, "p95": 95, "p99": 99, "max": 100}
    total, seen, found = sum(row.times for row in waits), 0, {}
    for row in waits:
        seen += row.times
        for name, percent in wanted.items():
            if seen * 100 >= total * percent:
                found.setdefault(name, float(row.hundredths) / 100)
    return Latency(**found)
