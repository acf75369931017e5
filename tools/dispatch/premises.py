"""What a write was asked for on: its conditions, and the filters that chose its records.

The confirmation need not show either, so each is tested again when the write is about to run.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from ..definition.records import field_values
from ..definition.selectors import COMPARISONS, Condition, meets
from ..definition.tool import Tool
from .seen_records import Source
from .steps import Step

OnClock = Callable[[datetime], datetime]
_TESTS = {*COMPARISONS, "ne", "contains"}


class Premise(BaseModel):
    condition: Condition
    about: str | Source
    """One of the write's own parameters, or the read whose result it tests."""

    def holds_of(self, data: Any, on_clock: OnClock) -> bool:
        """A record may lack what a filter rules out, but a read that has no such value proves nothing."""
        values = list(field_values(data, self.condition.field))
        return bool(values or isinstance(self.about, str)) and is_met(values, self.condition, on_clock)


def is_met(values: Sequence[Any], condition: Condition, on_clock: OnClock) -> bool:
    """Whether one of the JSON values meets it, or for `ne` whether none is equal."""
    return meets([to_jsonable_python(as_shown(value, on_clock)) for value in values], condition)


def as_shown(value: Any, on_clock: OnClock) -> Any:
    """A stored moment, on the clock that the customer's words are on."""
    with suppress(ValueError):
        if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\dT", value):
            return on_clock(datetime.fromisoformat(value))
    return value


def own_values(write: Tool, bound: Mapping[str, Any], read: Tool, field: str) -> list[Any]:
    """Where a write takes what `read` lists, a condition is about the records taken, and not about any."""
    taken = [held for _, p, held in write.slots(bound) if p.record and p.record.kind in read.yields]
    return list(field_values(taken, field))


def premises_of(
    step: Step, earlier: Sequence[Step], tools: Mapping[str, Tool], on_clock: OnClock
) -> list[Premise]:
    tool = tools[step.tool]
    found = [Premise(condition=condition, about=name) for name, condition in filters_of(tool, step)]
    for only_if in step.only_if:
        if (read := tools.get(only_if.of)) is None or read.writes:
            continue
        condition = only_if.condition
        if own_values(tool, step.bound or {}, read, condition.field):
            found += [Premise(condition=condition, about=name) for name in tool.params]
        # A write that has run on the same condition may be meant to change what the read returned.
        elif not any(only_if in s.only_if and _has_written(s, tools) for s in earlier):
            tested = [
                (
                    Premise(condition=condition, about=Source(tool=s.tool, args=s.bound or {}, said=s.said)),
                    s.result,
                )
                for s in earlier
                if s.tool == read.name and s.result
            ]
            found += [premise for premise, result in tested if premise.holds_of(result.data, on_clock)][-1:]
    return found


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
