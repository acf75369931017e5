"""The reader's plan for a message that it cannot wholly account for, written as a model would write it."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from ...tools import Record, Selector
from ...tools.definition.params import Param
from ...tools.dispatch.steps import Step
from ..definition.plans import Proposal, StepDict
from .check import Checker
from .history import compact, is_private
from .notation import WITH


def first_guess(proposal: Proposal | None, checker: Checker) -> list[StepDict]:
    """The model keeps it, changes it or plans afresh. No write is guessed with words left unread."""
    if proposal is None or proposal.preliminary or proposal.then != "answer":
        return []
    edition, task, steps = checker.edition, checker.turn.task, list[StepDict]()
    for step in to_jsonable_python(proposal.steps):
        tool = edition.tools.get(step["tool"])
        if tool is None or (tool.writes and proposal.unread) or is_private(Step(tool=tool.name), edition):
            return []
        entries = [
            (path, _written(item, param, checker.catalogue))
            for path, param, value in tool.slots(step)
            if param.mark != "latest" and value not in (None, param.default)
            for item in param.each(value)
        ]
        if any(words is None for _, words in entries) or checker.private_paths(tool, step):
            return []
        steps.append({"tool": tool.name, WITH: [f"{path}={words}" for path, words in entries if words]})
    plain = steps and task.route.sure and not edition.assistant.by_name[task.intent].prose
    useful = plain or any(step[WITH] for step in steps)
    return steps if useful else []


def _written(value: Any, param: Param, catalogue: Sequence[Record]) -> str | None:
    """None if entries cannot say it. Only a catalogue's record is named, since the model has seen those."""
    if param.record is None:
        return re.sub(r"(?<=\d\d:\d\d):00$", "", value) if isinstance(value, str) else compact(value)
    if not isinstance(value, dict):  # a declared plan may describe a record in words
        return None
    selector, refs = Selector.model_validate(value), [(record.kind, record.id) for record in catalogue]
    if (key := (param.record.kind, selector.record_id or "")) in refs:
        return f"c{refs.index(key) + 1}"
    return "" if selector == Selector() else None
