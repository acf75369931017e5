"""A step's condition: which fields it may test, and deciding it. Code does that, never the model."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from ...tools import Tool
from ...tools.definition.annotations import all_parts, bare, field_types, is_a
from ...tools.definition.outcomes import Result
from ...tools.definition.records import leaves, visible_fields
from ...tools.definition.selectors import compare
from ...tools.dispatch.steps import OnlyIf, Step
from ..definition.edition import Edition
from ..replying.receipts import receipt
from ..state import Turn

ONLY_IF = "only-if"
"""Stands in a plan where a tool's name would."""
OPS = ("lt", "lte", "gt", "gte", "eq", "ne")


def testable(tool: Tool) -> dict[str, Any]:
    """The fields of its terms, or else of its result, that a model may read, each with its type."""
    models = (
        [tool.terms] if tool.terms else [part for part in all_parts(tool.returns) if is_a(part, BaseModel)]
    )
    fields = {name: field_types(model)[name] for model in models for name in visible_fields(model)}
    return {} if tool.sensitivity == "private" else fields


def has_figure(annotation: Any) -> bool:
    return bare(annotation) in (int, float, Decimal)


def decide(turn: Turn, edition: Edition, previews: Mapping[str, list[Any]] | None = None) -> None:
    """Clear each condition that holds, and skip what waits on one that does not.

    A condition is decided once no step of the tool that it tests is still to run, or from the `previews` of
    writes that are about to be confirmed.
    """
    task, previews = turn.task, previews or {}
    coming = {step.tool for step in task.pending} - previews.keys()
    for step in task.pending:
        if step.only_if and step.only_if.of not in coming:
            settle(step, _unmet(step.only_if, turn.steps, previews, edition))
    for waiting in list(turn.waiting):
        if (only_if := waiting.only_if) and only_if.of not in coming:
            waiting.only_if = None
            if unmet := _unmet(only_if, turn.steps, previews, edition):
                turn.waiting.remove(waiting)
                turn.remark(
                    receipt(
                        edition.words, None, Step(tool=edition.words.intent(waiting.intent)).finish(unmet)
                    )
                )


def settle(step: Step, unmet: Result | None) -> None:
    step.only_if = None
    if unmet:
        step.finish(unmet)


def undecidable(only_if: OnlyIf, edition: Edition) -> Result:
    field = edition.words.param(only_if.of, only_if.field)
    values = {"field": field, "op": only_if.op, "value": only_if.value, "actual": ""}
    return Result(outcome="refused", reason="condition", values=values)


def _unmet(
    only_if: OnlyIf, steps: Sequence[Step], previews: Mapping[str, list[Any]], edition: Edition
) -> Result | None:
    """The terms of several writes are added up. Of a result, one record that meets it is enough."""
    results = [s.result.data for s in steps if s.tool == only_if.of and s.result and s.result.outcome == "ok"]
    values = list(_values(previews.get(only_if.of, results), only_if.field))
    if only_if.of in previews and values:
        with suppress(ArithmeticError):
            values = [str(sum(Decimal(str(value)) for value in values))]
    negated = only_if.op == "ne"
    if any(compare(value, "eq" if negated else only_if.op, only_if.value) != negated for value in values):
        return None
    unmet = undecidable(only_if, edition)
    unmet.values["actual"] = ", ".join(dict.fromkeys(edition.words.word(value) for value in values[:5]))
    return unmet


def _values(data: Any, field: str) -> Iterator[Any]:
    if isinstance(data, dict) and field in data:
        yield from leaves(data[field])
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _values(item, field)
