"""Turning a step's proposed arguments into real ones. Every record comes from a tool's earlier result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from .declare import Tool
from .known import Known
from .outcomes import Result
from .params import Param
from .records import Record
from .selectors import Selector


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

    def select(self, record: type[Record], selector: Selector) -> list[Record]:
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
        matches = [found for tier in tiers if (found := selector.filter(tier))]
        if selector.named:
            matches = [found for tier in matches if (found := self.named(selector.named, tier))] or matches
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
        for index, selector in enumerate(selectors(param, proposed)):
            found = (
                pool.latest(param.record) if param.mark == "latest" else pool.select(param.record, selector)
            )
            if not found and (param.required or param.mark != "latest"):
                return Result(outcome="refused", reason="not_found", values={"kind": param.record.kind})
            if len(found) > 1 and not selector.all:
                return Need("choice", name, index, found)
            if len(found) > 1 and not param.many:
                return [pinned(step, param, index, record.id) for record in found]
            chosen += found
        bound[name] = param.dump(chosen if param.many else next(iter(chosen), None))
    return bound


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
    narrowed = selectors(param, step.args.get(param.name) or None)
    narrowed[index] = Selector.of(record_id)
    dumped = [selector.model_dump(exclude_defaults=True) for selector in narrowed]
    return step.model_copy(update={"args": {**step.args, param.name: dumped if param.many else dumped[0]}})


def arguments(tool: Tool, bound: Mapping[str, Any]) -> dict[str, Any]:
    """Bound arguments as Python values. Raises ValueError if they no longer fit the tool."""
    if bound.keys() != tool.params.keys():
        raise ValueError(f"the parameters of {tool.name} have changed")
    return {
        name: None if bound[name] is None and param.default is None else param.parse(bound[name])
        for name, param in tool.params.items()
    }
