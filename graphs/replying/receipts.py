"""What the user is told about a step, rendered from its recorded result and nothing else."""

from collections.abc import Callable, Iterable
from typing import Any

from ...tools import Record, Tool
from ...tools.definition.outcomes import Result
from ...tools.definition.records import beside_records, records_in
from ...tools.definition.zones import without_zones
from ...tools.dispatch.steps import Step
from ...tools.faults import log_fault
from ...tools.masking import last_digits
from ..definition.wording import Wording, fields, in_language
from ..reply import Action, Card

MAX_CARDS = 20


def receipt(
    words: Wording, tool: Tool | None, step: Step, seen_as: Callable[[Any], Any] = lambda value: value
) -> str:
    result = step.result
    assert result
    plain = {"tool": words.title(step.tool)}
    own, general = f"tools.{step.tool}.", f"outcomes.{result.outcome}"
    try:
        values = {**seen_as(step_values(tool, step)), **plain, **result.values}
        if result.reason == "not_found":
            values["noun"] = words.noun(result.values.get("kind", ""))
        if tool and not tool.writes and result.outcome == "ok":
            return _read_receipt(words, tool, values)
        outcome = own + ("receipt" if result.outcome == "ok" else result.outcome)
        if explained := _explanation(words, own, result, values):
            # Whatever the tool says of it, the customer must hear that nobody knows how it ended.
            doubt = result.outcome == "unknown" and own + result.reason not in words
            return f"{explained}\n{words.say(general, values=plain)}" if doubt else explained
        if result.outcome == "refused" and result.reason and outcome not in words:
            return words.say(
                "outcomes.refused_because", values={**plain, "reason": words.word(result.reason)}
            )
        return words.say(outcome, general, values=values)
    except Exception as error:  # a mistake in a template must not hide what happened
        log_fault(f"the receipt of {step.tool}", error)
        return words.say(general, values=plain)


def action_for(words: Wording, tool: Tool | None, step: Step) -> Action:
    result, text = step.result, receipt(words, tool, step)
    assert result
    data = last_digits(without_zones(result.data))
    return Action(tool=step.tool, outcome=result.outcome, reason=result.reason, text=text, result=data)


def subject(words: Wording, tool: Tool | None, step: Step) -> str:
    """What tells this step from another of the same tool: its first record, or else its values."""
    values = {name: value for name, value in step_values(tool, step).items() if name != "result"}
    if record := next(records_in(values), None):
        return words.say(f"records.{record.kind}.brief", values=fields(record), default=words.label(record))
    return last_digits(", ".join(str(words.show(value)) for value in values.values() if value is not None))


def step_values(tool: Tool | None, step: Step) -> dict[str, Any]:
    """The step's arguments and `result` as Python values, as far as they are known."""
    if tool is None:
        return {"result": None}
    data = step.result and step.result.data
    try:
        args = {} if step.bound is None else tool.arguments(step.bound)
        return {**args, "result": tool.result(data)}
    except ValueError:  # stored under an earlier version of the tool
        return {"result": None}


def cards(words: Wording, records: Iterable[Record]) -> list[Card]:
    """One card for each record. Any client can show `label` and `details`."""
    return [
        {
            **last_digits(record.model_dump(mode="json")),
            "type": record.kind,
            "label": words.label(record),
            "details": words.lines(f"records.{record.kind}.details", fields(record)),
        }
        for record in records
        if record.card
    ]


def _explanation(words: Wording, own: str, result: Result, values: dict[str, Any]) -> str:
    """The text that the reason names, or else the tool's own sentence."""
    sentence = in_language(result.words, words.language)
    name = result.reason or sentence
    return name and words.say(own + name, f"reasons.{name}", values=values, default=last_digits(sentence))


def _read_receipt(words: Wording, tool: Tool, values: dict[str, Any]) -> str:
    result, own = values["result"], f"tools.{tool.name}."
    if result is None or result == []:
        return words.say(own + "empty", "outcomes.empty", values=values)
    if own + "receipt" in words:
        return words.say(own + "receipt", values=values)
    if next(records_in(result), None):
        # A mounted tool's other fields are its protocol's, such as a cursor.
        rest = [] if tool.origin else words.entries(beside_records(result))
        return last_digits("\n".join([words.say("outcomes.found", values=values), *rest]))
    shown = last_digits("\n".join(words.entries(result)))
    return shown or words.say(own + "empty", "outcomes.empty", values=values)
