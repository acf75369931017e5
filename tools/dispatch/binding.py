"""Turning a step's proposed arguments into real ones. Every record comes from a tool's earlier result."""

import logging
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import ValidationError

from ..definition.outcomes import Misread, Result
from ..definition.params import Param, with_value
from ..definition.records import Record, leaves
from ..definition.round_trip import ADVICE, argument, is_steady
from ..definition.selectors import Selector
from ..definition.tool import Tool
from ..masking import PLACEHOLDER
from .hooks import unpaired
from .premises import filters_of
from .rereading import listings_of
from .seen_records import SeenRecords, Source
from .steps import Step, Terms

log = logging.getLogger(__name__)

Objection = Callable[[Tool, str, Mapping[str, Any], int, Record], Awaitable[Result | None]]
"""Why a record may not stand at a place in a parameter, given the arguments that are bound so far."""


@dataclass(frozen=True)
class Need:
    """The step cannot go on without the user."""

    kind: Literal["value", "choice", "confirmation"]
    param: str = ""
    index: int = 0
    records: Sequence[Record] = ()
    terms: Terms | None = None
    again: bool = False
    """It was answered before, but the terms have changed, or the value was masked."""


@dataclass(frozen=True)
class Pool:
    """The records that one step may choose from."""

    seen: SeenRecords = field(default_factory=SeenRecords)
    listed: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """By kind, the handles that this plan's own reads returned, even if they returned none."""
    catalogue: Sequence[Record] = ()
    named: Callable[[str, Sequence[Record]], Sequence[Record]] = lambda _, records: records
    spare_calls: int = 0
    """How many more reads the budget has room for."""
    meant: Callable[[str, Sequence[Record]], Sequence[Record]] = lambda *_: ()
    """The records that some words describe, going only by the fields that a model may read."""
    as_shown: Callable[[Record], Record] = lambda record: record
    """A record with its times on the clock that the customer sees them on."""

    def matching(self, selector: Selector, records: Sequence[Record]) -> list[Record]:
        ids = {record.id for record in selector.filter([self.as_shown(record) for record in records])}
        return [record for record in records if record.id in ids]

    def everything(self, record: type[Record]) -> list[Record]:
        loaded = [item for _, item in self.seen.load({record.kind: record})]
        listed = [item for item in self.catalogue if item.kind == record.kind]
        return list({item.id: item for item in (*listed, *loaded, *listed)}.values())

    def select(self, record: type[Record], selector: Selector, barred: Collection[str] = ()) -> list[Record]:
        if selector.record_id is not None or selector.among is not None:
            tiers = [self.everything(record)]
        elif record.kind in self.listed:
            by_handle = {entry.n: item for entry, item in self.seen.load({record.kind: record})}
            tiers = [[by_handle[n] for n in self.listed[record.kind] if n in by_handle]]
        else:
            tiers = [self.seen.newest_listing(record), self.everything(record)]
        allowed = [[item for item in tier if item.id not in barred] for tier in tiers]
        matches = [found for tier in allowed if (found := self.matching(selector, tier))]
        if selector.words and not matches:  # they may be the customer's own, such as "yesterday's"
            rest = selector.model_copy(update={"words": ""})
            matches = [
                found for tier in allowed if (found := self.meant(selector.words, self.matching(rest, tier)))
            ]
        if selector.named:
            named = [found for tier in matches if (found := self.named(selector.named, tier))]
            # Someone who names a barred record is not handed another in its place.
            others = ([item for item in self.matching(selector, tier) if item.id in barred] for tier in tiers)
            if named or any(tier and self.named(selector.named, tier) for tier in others):
                matches = named
        best = list(matches[0]) if matches else []
        return [item for item in best if item.current] or best

    def latest(self, record: type[Record]) -> list[Record]:
        return [item for _, item in self.seen.load({record.kind: record})[-1:]]

    def rereads(self, records: Iterable[Record], reads: Mapping[str, Tool]) -> list[Step]:
        """The steps that read again those of `records` that are only remembered, as far as `reads` can."""
        sources: list[Source] = []
        for entry in self.seen.remembered(record for record in records if record not in self.catalogue):
            if entry.source is None or entry.source.first.tool not in reads:
                if not (listings := listings_of(entry.kind, reads)):
                    continue
                entry.source, entry.written = listings[0], False
            first = entry.source.first
            sources += [first] * (not any(map(first.is_like, sources)))
        steps = [Step(tool=each.tool, said=each.said, purpose="refresh").bind(each.args) for each in sources]
        return steps if len(steps) <= self.spare_calls else []


async def bind(
    tool: Tool, step: Step, pool: Pool, objection: Objection
) -> dict[str, Any] | Need | Result | list[Step]:
    """The arguments as JSON; or a question, a "not found", or the steps that `all` fans out to."""
    bound: dict[str, Any] = {}
    for name, param, proposed in tool.slots(step.args):
        needed = param.required or name in step.unclear
        if param.record is None or (proposed is None and not needed and param.mark != "latest"):
            masked = any(isinstance(leaf, str) and PLACEHOLDER.search(leaf) for leaf in leaves(proposed))
            if masked or (proposed is None and needed):
                return Need("value", name, again=masked)
            if proposed is not None or "." not in name:  # a model fills in the defaults of its own fields
                value = param.default if proposed is None else param.parse(proposed)
                bound = with_value(bound, name, param.dump(value))
            continue
        chosen: list[Record] = []
        wanted, other = selectors(param, proposed), tool.paired_with(name)
        if other:
            partners = len(bound[other] or ())
            if proposed and len(wanted) > partners:
                return unpaired(name, other)
            wanted = _padded(wanted, partners)[:partners]
        for index, selector in enumerate(wanted):
            judged = pool.everything(param.record) if tool.hooks_of("rule", name) else []
            judged = judged if selector.record_id is None else selector.filter(judged)
            barred = {r.id: stop for r in judged if (stop := await objection(tool, name, bound, index, r))}
            latest = param.mark == "latest"
            found = pool.latest(param.record) if latest else pool.select(param.record, selector, barred)
            if not found and (param.required or not latest):
                return _nothing(param.record, [barred.get(r.id) for r in pool.select(param.record, selector)])
            if not other:  # "a kettle and a kettle" means two, where there are two
                found = [record for record in found if record not in chosen] or found
            if (len(found) > 1 and (other or not selector.all)) or (name in step.unclear and not proposed):
                return Need("choice", name, index, found)
            if len(found) > 1 and not param.many:
                return [pinned(tool, step, name, index, record.id) for record in found]
            chosen += found
        bound = with_value(bound, name, argument(param, chosen if param.many else next(iter(chosen), None)))
    try:
        nested = (
            param for param in tool.params.values() if param.fields and bound.get(param.name, {}) is not None
        )
        bound |= {p.name: argument(p, p.parse(bound.get(p.name, [{}] if p.many else {}))) for p in nested}
        plain = (p for p in tool.params.values() if not p.record and bound.get(p.name) is not None)
        if unsteady := [p.name for p in plain if not is_steady(p, bound[p.name])]:
            log.error(
                "%s was not called, since %s changes on each reading. %s.", tool.name, unsteady[0], ADVICE
            )
            return Result(outcome="failed")
        return bound
    except ValidationError as invalid:  # its fields are each right, but do not go together
        return Misread(invalid.errors()[0]["msg"]).ending


def matched(tool: Tool, step: Step, pool: Pool) -> list[Record]:
    """Every record that the step's selectors match, whatever the tool's rules say of it."""
    return [
        record
        for _, param, proposed in tool.slots(step.args)
        if param.record and param.mark != "latest" and (param.required or proposed is not None)
        for selector in selectors(param, proposed)
        for record in pool.select(param.record, selector)
    ]


def missing(param: Param, pool: Pool) -> Need | Result:
    """The question for a parameter that a tool's check has asked for."""
    if param.record is None:
        return Need("value", param.name)
    if found := pool.select(param.record, Selector()):
        return Need("choice", param.name, 0, found)
    values = {"kind": param.record.kind, "param": param.name}
    return Result(outcome="refused", reason="not_found", values=values)


def selectors(param: Param, proposed: Any) -> list[Selector]:
    items = proposed if param.many and proposed is not None else [proposed]
    return [Selector.model_validate(item or {}) for item in items]


def pinned(tool: Tool, step: Step, path: str, index: int, record_id: str) -> Step:
    """`step` with one of its selectors narrowed to a single record."""
    param, proposed = next((param, value) for at, param, value in tool.slots(step.args) if at == path)
    narrowed = _padded(selectors(param, proposed or None), index + 1)
    narrowed[index] = Selector.of(record_id)
    dumped = [selector.model_dump(exclude_defaults=True) for selector in narrowed]
    args = with_value(step.args, path, dumped if param.many else dumped[0])
    return step.model_copy(update={"args": args, "filters": filters_of(tool, step)})


def _nothing(record: type[Record], objections: Sequence[Result | None]) -> Result:
    """Why a selector found nothing: the rule that all its matches break, if there is one."""
    stops = [stop for stop in objections if stop]
    if stops and all((stop.reason, stop.words) == (stops[0].reason, stops[0].words) for stop in stops):
        return stops[0]
    return Result(outcome="refused", reason="not_found", values={"kind": record.kind})


def _padded(given: list[Selector], length: int) -> list[Selector]:
    return given + [Selector()] * (length - len(given))
