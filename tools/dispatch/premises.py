"""What a write was asked for on: its conditions, and the filters that chose its records.

The confirmation need not show either, so each is tested again when the write is about to run.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from ..definition.outcomes import Result
from ..definition.records import field_values
from ..definition.selectors import COMPARISONS, Condition, meets
from ..definition.tool import Tool
from .seen_records import Source
from .steps import Step

_TESTS = {*COMPARISONS, "ne", "contains"}


class Premise(BaseModel):
    condition: Condition
    about: str | Source
    """One of the write's own parameters, or the read whose result it tests."""


def premises_of(step: Step, earlier: Sequence[Step], tools: Mapping[str, Tool]) -> list[Premise]:
    tool = tools[step.tool]
    found = [Premise(condition=condition, about=name) for name, condition in filters_of(tool, step)]
    # An earlier write of the same request may be meant to change what a read returned.
    has_written = any(each.tool in tools and tools[each.tool].writes for each in earlier)
    for only_if in step.only_if:
        if (read := tools.get(only_if.of)) is None or read.writes:
            continue
        condition = Condition(**only_if.model_dump(exclude={"of"}))
        if tool.selects.keys() & read.yields.keys() and list(field_values(step.bound, condition.field)):
            found += [Premise(condition=condition, about=name) for name in tool.params]
        elif not has_written:
            met = (
                s for s in earlier if s.tool == read.name and s.result and _is_met(s.result.data, condition)
            )
            sources = [Source(tool=s.tool, args=s.bound or {}, said=s.said) for s in met]
            found += [Premise(condition=condition, about=source) for source in sources[-1:]]
    return found


async def still_hold(
    premises: Sequence[Premise],
    before: Mapping[str, Any],
    after: Mapping[str, Any],
    read: Callable[[Source], Awaitable[Result]],
) -> bool:
    for premise in premises:
        condition, about = premise.condition, premise.about
        if isinstance(about, Source):
            if not _is_met((await read(about)).data, condition):
                return False
            continue
        old, new = (held if isinstance(held := args[about], list) else [held] for args in (before, after))
        if any(_is_met(a, condition) and not _is_met(b, condition) for a, b in zip(old, new, strict=False)):
            return False
    return True


def filters_of(tool: Tool, step: Step) -> list[tuple[str, Condition]]:
    """Those that choose a write's records, by parameter. Keep them before a record is pinned by its id."""
    found = list(step.filters)
    for path, param, held in tool.slots(step.args) if tool.writes else ():
        tests = (
            (test for each in param.each(held) for test in each.get("where", ()))
            if param.record and held
            else ()
        )
        found += [
            (path.partition(".")[0], Condition(**t))
            for t in tests
            if t["op"] in _TESTS and t["field"] != "id"
        ]
    return [each for at, each in enumerate(found) if each not in found[:at]]


def _is_met(data: Any, condition: Condition) -> bool:
    return meets(list(field_values(data, condition.field)), condition)
