"""Turning a step's proposed arguments into real ones. Every record comes from a tool's earlier result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel

from ..definition.outcomes import Result
from ..definition.params import Param
from ..definition.records import Record
from ..definition.selectors import Selector
from ..definition.tool import Tool
from .rules import objection, paired_with, unpaired
from .seen_records import Known


class Step(BaseModel):
    tool: str
    args: dict[str, Any] = {}
    """As proposed: values, and selectors in the place of records."""
    bound: dict[str, Any] | None = None
    """As they will be passed: what the user confirms."""
    confirmed: str = ""
    """The hash of the tool and arguments to which the user said yes."""
    result: Result | None = None
    found: list[int] = []
    """Handles of the records in the result."""
    intent: str = ""
    said: str = ""
    """What the tool gets as `ctx.said`."""
    round: int = 0
    quiet: bool = False
    """A read that only feeds a later step or round is not shown."""
    told: bool = False
    ticketed: bool = False


@dataclass(frozen=True)
class Need:
    """The step cannot go on without the user."""

    kind: Literal["value", "choice", "confirmation"]
    param: str = ""
    index: int = 0
    records: Sequence[Record] = ()
    digest: str = ""
    changed: bool = False


@dataclass(frozen=True)
class Pool:
    """The records that one step may choose from."""

    known: Known
    fresh: Mapping[str, Sequence[int]]
    """By kind, the handles that this plan's own reads returned, even if they returned none."""
    catalogue: Sequence[Record]
    named: Callable[[str, Sequence[Record]], Sequence[Record]]

    def select(
        self, record: type[Record], selector: Selector, barred: Callable[[Record], object] = lambda _: None
    ) -> list[Record]:
        loaded = self.known.load({record.kind: record})
        listed = [item for item in self.catalogue if item.kind == record.kind]
        everything = list({item.id: item for item in (*listed, *(item for _, item in loaded))}.values())
        if selector.record_id is not None:
            tiers = [everything]
        elif record.kind in self.fresh:
            by_handle = {entry.n: item for entry, item in loaded}
            tiers = [[by_handle[n] for n in self.fresh[record.kind] if n in by_handle]]
        else:
            newest = max((entry.batch for entry, _ in loaded), default=0)
            tiers = [[item for entry, item in loaded if entry.batch == newest], everything]
        allowed = [[item for item in tier if not barred(item)] for tier in tiers]
        matches = [found for tier in allowed if (found := selector.filter(tier))]
        if selector.named:
            named = [found for tier in matches if (found := self.named(selector.named, tier))]
            # Someone who names a barred record is not handed another in its place.
            others = ([item for item in selector.filter(tier) if barred(item)] for tier in tiers)
            if named or any(tier and self.named(selector.named, tier) for tier in others):
                matches = named
        best = list(matches[0]) if matches else []
        return [item for item in best if item.current] or best

    def latest(self, record: type[Record]) -> list[Record]:
        return [item for _, item in self.known.load({record.kind: record})[-1:]]


def bind(tool: Tool, step: Step, pool: Pool) -> dict[str, Any] | Need | Result | list[Step]:
    """The arguments as JSON; or a question, a "not found", or the steps that `all` fans out to."""
    bound: dict[str, Any] = {}
    for name, param in tool.params.items():
        proposed = step.args.get(name)
        if param.record is None or (proposed is None and not param.required and param.mark != "latest"):
            if proposed is None and param.required:
                return Need("value", name)
            bound[name] = param.dump(param.default if proposed is None else param.parse(proposed))
            continue
        chosen: list[Record] = []
        wanted, other = selectors(param, proposed), paired_with(tool, name)
        if other:
            partners = len(bound[other] or ())
            if proposed and len(wanted) > partners:
                return unpaired(name, other)
            wanted = _padded(wanted, partners)[:partners]
        earlier = _parsed(tool, bound) if name in tool.rules else {}
        for index, selector in enumerate(wanted):
            barred = partial(objection, tool, name, earlier, index)
            latest = param.mark == "latest"
            found = pool.latest(param.record) if latest else pool.select(param.record, selector, barred)
            if not found and (param.required or not latest):
                return _nothing(param.record, [barred(item) for item in pool.select(param.record, selector)])
            if not other:  # "a kettle and a kettle" means two, where there are two
                found = [record for record in found if record not in chosen] or found
            if len(found) > 1 and (other or not selector.all):
                return Need("choice", name, index, found)
            if len(found) > 1 and not param.many:
                return [pinned(step, param, index, record.id) for record in found]
            chosen += found
        bound[name] = param.dump(chosen if param.many else next(iter(chosen), None))
    return bound


def _nothing(record: type[Record], objections: Sequence[Result | None]) -> Result:
    """Why a selector found nothing: the rule that all its matches break, if there is one."""
    stops = [stop for stop in objections if stop]
    if stops and all(stop.reason == stops[0].reason for stop in stops):
        return stops[0]
    return Result(outcome="refused", reason="not_found", values={"kind": record.kind})


def _padded(given: list[Selector], length: int) -> list[Selector]:
    return given + [Selector()] * (length - len(given))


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


def pinned(step: Step, param: Param, index: int, record_id: str) -> Step:
    """`step` with one of its selectors narrowed to a single record."""
    narrowed = _padded(selectors(param, step.args.get(param.name) or None), index + 1)
    narrowed[index] = Selector.of(record_id)
    dumped = [selector.model_dump(exclude_defaults=True) for selector in narrowed]
    return step.model_copy(update={"args": {**step.args, param.name: dumped if param.many else dumped[0]}})


def arguments(tool: Tool, bound: Mapping[str, Any]) -> dict[str, Any]:
    """Bound arguments as Python values. Raises ValueError if they no longer fit the tool."""
    if bound.keys() != tool.params.keys():
        raise ValueError(f"the parameters of {tool.name} have changed")
    return _parsed(tool, bound)


def _parsed(tool: Tool, bound: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: None if bound[name] is None and param.default is None else param.parse(bound[name])
        for name, param in tool.params.items()
        if name in bound
    }
