"""A step's condition: which fields it may test, and deciding it. Code does that, never the model."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from ...tools import Tool
from ...tools.definition.annotations import all_parts, bare, field_types, is_a
from ...tools.definition.outcomes import Result
from ...tools.definition.records import field_values, is_private, visible_fields
from ...tools.definition.selectors import has_one_order
from ...tools.dispatch.premises import as_shown, is_met, own_values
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


def has_figure(annotation: Any) -> bool:
    return bare(annotation) in (int, float, Decimal)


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


def unmet(only_if: OnlyIf, edition: Edition, actual: str = "") -> Result:
    field = edition.words.param(only_if.of, only_if.field)
    values = {"field": field, "op": only_if.op, "value": only_if.value, "actual": actual}
    return Result(outcome="refused", reason="condition", values=values)


def _verdict(conditions: Sequence[OnlyIf], step: Step | None, turn: Turn, edition: Edition) -> Result | bool:
    """True if they all hold, False if that is not known yet, or else the refusal."""
    known = True
    for only_if in conditions:
        sources = [each for each in turn.steps if each.tool == only_if.of and each.purpose != "refresh"]
        if step and step.cleared and not sources:
            continue  # it held in the turn that this step was carried over from
        if (values := _tested(only_if, conditions, step, sources, edition)) is None:
            known = False
            continue
        if not (values and is_met(values, only_if.condition, edition.words.on_clock)):
            values = [as_shown(value, edition.words.on_clock) for value in values]
            with suppress(ArithmeticError):
                values = sorted(values, key=lambda v: abs(Decimal(str(v)) - Decimal(only_if.value)))[:1]
            return unmet(only_if, edition, ", ".join(dict.fromkeys(_worded(v, edition) for v in values[:5])))
    return known


def _narrowed(
    only_if: OnlyIf, conditions: Sequence[OnlyIf], sources: Sequence[Step], edition: Edition
) -> list[Any]:
    """The values of a call that fails it, if one does, in the items that meet the conditions before it.

    A plan cannot say which of a tool's calls it means, and "nonstop and under 300" is said of one flight.
    """
    before = [each for each in conditions[: conditions.index(only_if)] if each.of == only_if.of]

    def meets(item: Any, test: OnlyIf) -> bool:
        return is_met(list(field_values(item, test.field)), test.condition, edition.words.on_clock)

    values: list[Any] = []
    for result in (each.result for each in sources if each.result):
        items = _holders(result.data, {test.field for test in (*before, only_if)})
        fitting = [item for item in items if all(meets(item, test) for test in before)]
        values = list(field_values(fitting, only_if.field))
        if not (values and meets(fitting, only_if)):
            break
    return values


def _holders(data: Any, fields: set[str]) -> list[Any]:
    """The smallest objects that have all of these fields, at any depth."""
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    is_own = isinstance(data, dict) and not fields.isdisjoint(data)
    inner = [] if is_own else [each for part in parts for each in _holders(part, fields)]
    return inner or [data] * (
        isinstance(data, dict) and all(list(field_values(data, name)) for name in fields)
    )


def _worded(value: Any, edition: Edition) -> str:
    return edition.words.show(value) if isinstance(value, datetime) else edition.words.word(value)


def _tested(
    only_if: OnlyIf,
    conditions: Sequence[OnlyIf],
    step: Step | None,
    sources: Sequence[Step],
    edition: Edition,
) -> list[Any] | None:
    """The values of which one must meet the condition, or None if they are still to come."""
    tool = edition.tools.get(only_if.of)
    live = [each for each in sources if each.result is None or each.result.outcome == "ok"]
    coming = any(each.result is None for each in live)
    if tool and tool.terms:  # the terms of several writes are added up
        values = list(field_values([each.preview for each in live], only_if.field))
        with suppress(ArithmeticError):
            values = values and [str(sum(Decimal(str(value)) for value in values))]
        return values or (None if coming else [])
    if coming:
        return None
    own = edition.tools.get(step.tool) if step else None
    if tool and step and own and own.writes and own.selects.keys() & tool.yields.keys():
        if step.bound is None:
            return None
        if values := own_values(own, step.bound, tool, only_if.field):
            return values
    return _narrowed(only_if, conditions, live, edition)
