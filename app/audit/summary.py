"""The audit report's figures. They are counted turn by turn, so memory does not grow with the trail."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from ...tools.storage.audit_rows import AXES, DAMAGED, AuditRow
from ...tools.storage.store import Store
from ..assistants import staff_zone
from .figures import Gist, figure, topics
from .selection import EVERYTHING, Selection
from .turn_index import OUTSIDE

TOKENS = ("model_calls", "input_tokens", "cached_tokens", "output_tokens")

_VERSION = ("assistant", *AXES)
_COUNTED = {"route", "plan", "model", "outcome", "ticket", "aside", "emergency"}
_ENDS, _GAVE_UP = ("reply", "ticket"), ("aside", "fault")
_version_of = attrgetter(*_VERSION)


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
    damaged_blocks: int
    """They could not be read, so what they held is in no figure."""
    turns: int
    versions: list[Version]
    days: list[Day]


@dataclass
class _Tally:
    """What has been counted of one version."""

    events: Counter[Gist] = field(default_factory=Counter)
    days: defaultdict[date, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    waits: Counter[int] = field(default_factory=Counter)
    """By hundredths of a second, from which percentiles can be read without holding every reply."""

    def add(self, turn: list[AuditRow], zone: ZoneInfo) -> None:
        """A turn that pauses counts once, on the day of its first reply."""
        self.events.update(Gist.of(row) for row in turn if _is_counted(row))
        if not (ends := [row for row in turn if row.kind in _ENDS or (row.kind, row.name) == _GAVE_UP]):
            return
        day = self.days[ends[0].at.astimezone(zone).date()]
        usages = [row.data.get("usage", {}) for row in ends if row.kind == "reply"]
        day["turns"] += 1
        day["escalated"] += len(usages) < len(ends)
        day["estimated_turns"] += any(usage.get("estimated") for usage in usages)
        for usage in usages:
            self.waits[int(usage.get("seconds", 0) * 100 + 0.5)] += 1
            for name, amount in usage.items():
                day[name] += amount


def report(store: Store, selection: Selection = EVERYTHING, zone: ZoneInfo | None = None) -> Report:
    """Days are those of `zone`, which is the configured one by default."""
    zone, total, damaged = zone or staff_zone(store), 0, 0
    tallies: defaultdict[tuple[str, ...], _Tally] = defaultdict(_Tally)
    for turn in selection.turns(store):
        total += len(turn)
        damaged += sum(row.kind == DAMAGED for row in turn)
        for key, rows in groupby(sorted(turn, key=_version_of), _version_of):
            tallies[key].add([*rows], zone)
    counted = {key: tallies[key] for key in sorted(tallies) if tallies[key].events or tallies[key].days}
    versions = [_version(key, tally) for key, tally in counted.items()]
    days = [
        Day(day=str(day), **_totals([tally.days.get(day, Counter()) for tally in counted.values()]))
        for day in sorted({day for tally in counted.values() for day in tally.days})
    ]
    return Report(
        filters=selection.filters(zone),
        timezone=zone.key,
        rows=total - damaged,
        damaged_blocks=damaged,
        turns=sum(v.turns for v in versions),
        versions=versions,
        days=days,
    )


def _is_counted(row: AuditRow) -> bool:
    return row.kind in _COUNTED or (row.kind == "guard" and row.verdict != "pass")


def _totals(days: Collection[Counter[str]]) -> dict[str, Any]:
    return {name: round(sum(day[name] for day in days), 8) for name in _Totals.model_fields}


def _version(key: tuple[str, ...], counts: _Tally) -> Version:
    days = counts.days.values()
    tally: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for event, times in counts.events.items():
        for topic, name, verdict in topics(event):
            tally[topic][name, verdict] += times

    def ranked(topic: str, *labels: str) -> list[Any]:
        ordered = sorted(tally[topic].items(), key=lambda item: (-item[1], item))
        return [
            dict(zip(labels, pair, strict=True), count=count, figure=figure(topic, *pair))
            for pair, count in ordered
        ]

    totals, routed, misroutes = _totals(days), tally["routed"], ranked("misroutes", "intent", "belonged_to")
    tables = ("guards", "fallbacks", "escalations", "outcomes", "plans")
    counted = {topic: ranked(topic, "name", "verdict") for topic in tables}
    axes: dict[str, str] = dict(zip(_VERSION, key, strict=True))
    fields: dict[str, Any] = totals | counted | axes
    return Version(
        **fields,
        filters=axes if axes["model"] else {"assistant": axes["assistant"], "source": OUTSIDE},
        escalation_rate=_share(totals["escalated"], totals["turns"]),
        misrouted=tally["misroutes"].total(),
        misroute_rate=_share(tally["misroutes"].total(), totals["turns"]),
        cost_per_turn_usd=_share(totals["cost_usd"], totals["turns"]),
        usage={name: round(sum(day[name] for day in days)) for name in TOKENS},
        estimated_turns=sum(day["estimated_turns"] for day in days),
        latency=_latency(counts.waits),
        misroutes=[Misroute(**m, rate=_share(m["count"], routed[m["intent"], ""])) for m in misroutes],
        invented_arguments=ranked("invented", "tool", "guard"),
    )


def _share(part: float, whole: float) -> float:
    return round(part / whole, 8) if whole else 0


def _latency(waits: Counter[int]) -> Latency:
    wanted = {"p50": 50, "p95": 95, "p99": 99, "max": 100}
    total, seen, found = waits.total(), 0, {}
    for hundredths, times in sorted(waits.items()):
        seen += times
        for name, percent in wanted.items():
            if seen * 100 >= total * percent:
                found.setdefault(name, hundredths / 100)
    return Latency(**found)
