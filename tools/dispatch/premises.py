"""What a step was asked for on: its conditions, and the filters that chose its records.

A condition is decided here before the confirmation, which need not show it, and again when the write is about
to run.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from ..definition.outcomes import Result
from ..definition.records import field_values
from ..definition.selectors import COMPARISONS, Condition, meets
from ..definition.stored import moment_in
from ..definition.tool import Tool
from .seen_records import Source
from .steps import OnlyIf, Step

OnClock = Callable[[datetime], datetime]
_TESTS = {*COMPARISONS, "ne", "contains"}


class Premise(BaseModel):
    condition: Condition
    about: str | Source
    """One of the write's own parameters, or the call whose result it tests."""
    among: list[Condition] = []
    """The earlier conditions on that call: "nonstop and under 300" is said of one flight."""

    def values_in(self, data: Any, on_clock: OnClock) -> list[Any]:
        """The values of which one must meet the condition."""
        if self.among:
            data = [
                item
                for item in _holders(data, {test.field for test in (*self.among, self.condition)})
                if all(is_met(list(field_values(item, test.field)), test, on_clock) for test in self.among)
            ]
        return list(field_values(data, self.condition.field))

    def holds_of(self, data: Any, on_clock: OnClock) -> bool:
        """A record may lack what a filter rules out, but a read that has no such value proves nothing."""
        values = self.values_in(data, on_clock)
        return bool(values or isinstance(self.about, str)) and is_met(values, self.condition, on_clock)


def is_met(values: Sequence[Any], condition: Condition, on_clock: OnClock) -> bool:
    """Whether one of the JSON values meets it, or for `ne` whether none is equal.

    A moment is tested on the clock that the customer's words are on.
    """
    shown = (on_clock(moment) if (moment := moment_in(value)) else value for value in values)
    return meets(map(to_jsonable_python, shown), condition)


def items_of(argument: Any) -> list[Any]:
    return argument if isinstance(argument, list) else [argument]


def data_of(result: Result | None) -> Any:
    """A call that did not go well proves nothing."""
    return result.data if result and result.outcome == "ok" else None


def calls_of(tool: str, steps: Sequence[Step]) -> list[Step]:
    """Those that a condition on the tool is about. A plan cannot say which it means, so it means each."""
    asked = (step for step in steps if step.tool == tool and step.purpose != "refresh")
    # One that was refused before it was made, as for a wrong selector, has been put right or left out.
    return [s for s in asked if not (s.result and s.result.outcome == "refused" and not s.result.attempts)]


def premises_on(
    only_if: OnlyIf,
    conditions: Sequence[OnlyIf],
    step: Step | None,
    calls: Sequence[Step],
    tools: Mapping[str, Tool],
) -> list[tuple[Premise, Any]]:
    """What one of the conditions comes to, each premise with the data that it is about. All must hold.

    Where a write takes what the read lists, the condition is about the records taken, and not about any.
    """
    condition, write, read = only_if.condition, step and tools.get(step.tool), tools.get(only_if.of)
    if step and step.bound and write and write.writes and read:
        names = dict.fromkeys(
            path.partition(".")[0]
            for path, param, held in write.slots(step.bound)
            if param.record and param.record.kind in read.yields and list(field_values(held, only_if.field))
        )
        if names:
            own = ((name, item) for name in names for item in items_of(step.bound[name]))
            return [(Premise(condition=condition, about=name), item) for name, item in own]
    among = [each.condition for each in conditions[: conditions.index(only_if)] if each.of == only_if.of]
    return [
        (Premise(condition=condition, about=call.source, among=among), data_of(call.result)) for call in calls
    ]


def premises_of(step: Step, earlier: Sequence[Step], tools: Mapping[str, Tool]) -> list[Premise]:
    """All that is tested again after a write's yes."""
    found = [Premise(condition=test, about=name) for name, test in filters_of(tools[step.tool], step)]
    for only_if in step.only_if:
        if (read := tools.get(only_if.of)) is None or read.writes:
            continue
        carried = (Step(tool=s.tool, said=s.said).bind(s.args) for s in step.tested_on if s.tool == read.name)
        calls = calls_of(read.name, earlier) or list(carried)
        # A write that has run on the same condition may be meant to change what the read returned.
        is_spent = any(only_if in each.only_if and _has_written(each, tools) for each in earlier)
        for premise, _ in premises_on(only_if, step.only_if, step, [] if is_spent else calls, tools):
            found += [premise] * (premise not in found)
    return found


def _holders(data: Any, fields: set[str]) -> list[Any]:
    """The smallest objects that have all of these fields, at any depth."""
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    is_own = isinstance(data, dict) and not fields.isdisjoint(data)
    inner = [] if is_own else [each for part in parts for each in _holders(part, fields)]
    return inner or [data] * (
        isinstance(data, dict) and all(list(field_values(data, name)) for name in fields)
    )


def _has_written(step: Step, tools: Mapping[str, Tool]) -> bool:
    return bool(
        step.tool in tools and tools[step.tool].writes and step.result and step.result.outcome == "ok"
    )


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
