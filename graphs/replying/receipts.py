"""What the user is told about a step, rendered from its recorded result and nothing else."""

from collections.abc import Iterable
from typing import Any

from ...tools import Record, Tool
from ...tools.definition.records import records_in
from ...tools.dispatch.backend import log_fault
from ...tools.dispatch.binding import Step, arguments
from ..definition.assistant import Card
from ..definition.wording import Wording, fields
from ..state import Action


def receipt(words: Wording, tool: Tool | None, step: Step) -> str:
    result = step.result
    assert result
    plain = {"tool": words.title(step.tool)}
    fallback = f"outcomes.{result.outcome}"
    try:
        if isinstance(result.reason, dict):
            return result.reason.get(words.language) or next(iter(result.reason.values()))
        values = {**step_values(tool, step), **plain, **result.values}
        if result.reason == "not_found":
            values["noun"] = words.noun(result.values.get("kind", ""))
        if tool and not tool.writes and result.outcome == "ok":
            return _read_receipt(words, tool, values)
        own = f"tools.{step.tool}."
        if result.reason and not result.reason.replace(".", "_").isidentifier():
            return result.reason
        reasons = (own + result.reason, f"reasons.{result.reason}") if result.reason else ()
        outcome = own + ("receipt" if result.outcome == "ok" else result.outcome)
        return words.say(*reasons, outcome, fallback, values=values)
    except Exception as error:  # a mistake in a template must not hide what happened
        log_fault(f"the receipt of {step.tool}", error)
        return words.say(fallback, values=plain)


def action_for(words: Wording, tool: Tool | None, step: Step) -> Action:
    result = step.result
    assert result
    reason = result.reason if isinstance(result.reason, str) and result.reason.isidentifier() else ""
    text = receipt(words, tool, step)
    return Action(tool=step.tool, outcome=result.outcome, reason=reason, text=text, result=result.data)


def step_values(tool: Tool | None, step: Step) -> dict[str, Any]:
    """The step's arguments and `result` as Python values, as far as they are known."""
    if tool is None:
        return {"result": None}
    data = step.result and step.result.data
    try:
        args = {} if step.bound is None else arguments(tool, step.bound)
        return {**args, "result": None if data is None else tool.adapter.validate_python(data)}
    except ValueError:  # stored under an earlier version of the tool
        return {"result": None}


def cards(words: Wording, records: Iterable[Record]) -> list[Card]:
    """One card for each record, from its newest copy. Any client can show `label` and `details`."""
    distinct = {(record.kind, record.id): record for record in records if record.card}
    return [
        {
            **record.model_dump(mode="json"),
            "type": record.kind,
            "label": words.label(record),
            "details": words.lines(f"records.{record.kind}.details", fields(record)),
        }
        for record in distinct.values()
    ]


def _read_receipt(words: Wording, tool: Tool, values: dict[str, Any]) -> str:
    result, own = values["result"], f"tools.{tool.name}."
    if result is None or result == []:
        return words.say(own + "empty", "outcomes.empty", values=values)
    if own + "receipt" in words or next(records_in(result), None):
        return words.say(own + "receipt", "outcomes.found", values=values)
    return result if isinstance(result, str) else tool.adapter.dump_json(result).decode()
