"""A step's condition: which fields it may test, and deciding it. Code does that, never the model."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from ...tools import Tool
from ...tools.definition.annotations import all_parts, field_types, is_a
from ...tools.definition.outcomes import Result
from ...tools.definition.records import field_values, is_private, visible_fields
from ...tools.definition.selectors import has_one_order
from ...tools.definition.stored import moment_in
from ...tools.dispatch.premises import calls_of, is_met, premises_on
from ...tools.dispatch.seen_records import Source
from ...tools.dispatch.steps import OnlyIf, Step
from ..definition.edition import Edition
from ..state import Turn

ONLY_IF = "only-if"
"""Stands in a plan where a tool's name would."""


def testable(tool: Tool) -> dict[str, Any]:
    """The fields of its terms, or else of its result, that a model may read, each with its type."""
    models = (
        [tool.terms] if tool.terms else [part for part in all_parts(tool.returns) if is_a(part, BaseModel)]
    )
    fields = {name: field_types(model)[name] for model in models for name in visible_fields(model)}
    hidden = _private_names(tool.terms or tool.returns)
    shown = {name: hint for name, hint in fields.items() if name not in hidden and has_one_order(hint)}
    return {} if tool.sensitivity == "private" else shown


def _private_names(annotation: Any) -> set[str]:
    """A field is found by its name at any depth, so it must be private at none, nor inside what is."""
    hints = [
        ("", annotation),
        *(pair for part in all_parts(annotation) for pair in field_types(part).items()),
    ]
    private = [(name, hint) for name, hint in hints if is_private(hint)]
    inner = (name for _, hint in private for part in all_parts(hint) for name in field_types(part))
    return {*(name for name, _ in private), *inner}


def decide(turn: Turn, edition: Edition) -> None:
    """Test every condition that can be tested now, and skip what waits on one that does not hold.

    Conditions stay on their steps, so that terms which change are tested again.
    """
    verdicts = [
        (step, _verdict(step.only_if, step, turn, edition)) for step in turn.task.pending if step.only_if
    ]
    for waiting in list(turn.waiting):
        if isinstance(verdict := _verdict(waiting.only_if, None, turn, edition), Result):
            turn.waiting.remove(waiting)
            values = {**verdict.values, "tool": edition.words.intent(waiting.intent)}
            turn.remark(edition.words.say("reasons.condition", values=values))
    for step, verdict in verdicts:
        step.cleared = verdict is True
        if isinstance(verdict, Result):
            step.finish(verdict)
        elif verdict:
            step.tested_on = [
                source
                for tool in dict.fromkeys(each.of for each in step.only_if if not edition.writes(each.of))
                for source in [call.source for call in calls_of(tool, turn.steps)] or _carried(step, tool)
            ]


def unmet(only_if: OnlyIf, edition: Edition, actual: str = "") -> Result:
    field = edition.words.param(only_if.of, only_if.field)
    values = {"field": field, "op": only_if.op, "value": only_if.value, "actual": actual}
    return Result(outcome="refused", reason="condition", values=values)


def _verdict(conditions: Sequence[OnlyIf], step: Step | None, turn: Turn, edition: Edition) -> Result | bool:
    """True if they all hold, False if that is not known yet, or else the refusal."""
    known = True
    for only_if in conditions:
        found = _against(only_if, conditions, step, turn, edition)
        if isinstance(found, bool):
            known &= found
            continue
        with suppress(ArithmeticError):
            found = sorted(found, key=lambda v: abs(Decimal(str(v)) - Decimal(only_if.value)))[:1]
        return unmet(only_if, edition, ", ".join(dict.fromkeys(_worded(v, edition) for v in found[:5])))
    return known


def _against(
    only_if: OnlyIf, conditions: Sequence[OnlyIf], step: Step | None, turn: Turn, edition: Edition
) -> list[Any] | bool:
    """The values that fail one condition. Or else True if it holds, and False if they are still to come."""
    tool, on_clock = edition.tools.get(only_if.of), edition.words.on_clock
    calls = calls_of(only_if.of, turn.steps)
    coming = any(call.result is None for call in calls)
    is_absent = not any(each.tool == only_if.of and each.purpose != "refresh" for each in turn.steps)
    # Then it held in the turn that this step was carried over from.
    is_carried = bool(step and is_absent and (step.cleared or _carried(step, only_if.of)))
    if tool and tool.terms:
        if not (terms := _terms(only_if, step, calls)):
            return False if coming else is_carried or []
        return next((values for values in terms if not is_met(values, only_if.condition, on_clock)), True)
    own = edition.tools.get(step.tool) if step and step.bound is None else None
    if coming or (tool and own and own.writes and own.selects.keys() & tool.yields.keys()):
        return False
    premises = premises_on(only_if, conditions, step, calls, edition.tools)
    for premise, data in premises:
        if not premise.holds_of(data, on_clock):
            return premise.values_in(data, on_clock)
    return bool(premises) or is_carried or []


def _terms(only_if: OnlyIf, step: Step | None, calls: Sequence[Step]) -> list[list[Any]]:
    """The values that must meet a condition on terms: their total, or else those of each write in turn.

    A write's own condition is about the writes that share it, and if nothing can be added, about it alone.
    """
    is_own = step is not None and step.tool == only_if.of
    calls = [call for call in calls if call.result is None or call.result.outcome == "ok"]
    calls = [call for call in calls if not is_own or not call.only_if or only_if in call.only_if]
    each = [(call, values) for call in calls if (values := list(field_values(call.preview, only_if.field)))]
    with suppress(ArithmeticError):
        return [[str(sum(Decimal(str(value)) for _, values in each for value in values))]] if each else []
    return [values for call, values in each if call is step or not is_own]


def _carried(step: Step, tool: str) -> list[Source]:
    return [source for source in step.tested_on if source.tool == tool]


def _worded(value: Any, edition: Edition) -> str:
    return edition.words.show(moment) if (moment := moment_in(value)) else edition.words.word(value)
