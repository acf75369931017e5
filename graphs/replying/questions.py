"""Wording what a step needs from the user."""

import json
from collections.abc import Sequence

from ...tools import Record, Tool
from ...tools.definition.records import visible_fields
from ...tools.digest import digest
from ...tools.dispatch.binding import Need, arguments
from ..runtime.run import Run
from ..state import Question

MAX_CHOICES = 8


def question_for(run: Run, index: int, need: Need) -> Question:
    turn, words = run.turn, run.words
    step = turn.steps[index]
    tool = run.registry[step.tool]
    own = f"tools.{tool.name}.ask.{need.param}"
    if need.kind == "confirmation":
        values = arguments(tool, step.bound or {})
        text = words.say(f"tools.{tool.name}.confirm", values=values)
        labels, answers = [words.say("questions.yes"), words.say("questions.no")], []
        if need.changed:
            turn.notes.append(words.say(f"tools.{tool.name}.revised", "notes.changed", values=values))
    elif need.kind == "choice":
        shown = need.records[:MAX_CHOICES]
        text = words.say(own, "questions.choice", values={"noun": words.noun(shown[0].kind)})
        if more := len(need.records) - len(shown):
            text += " " + words.say("questions.more", values={"count": more})
        labels, answers = _distinct_labels(run, shown), [record.id for record in shown]
    else:
        name = words.param(tool.name, need.param)
        text = words.say(own, *_by_type(run, tool, need.param), "questions.value", values={"name": name})
        answers = list(tool.params[need.param].options)
        labels = [words.word(option) for option in answers]
        for line in () if answers else words.lines(f"tools.{tool.name}.choices.{need.param}"):
            label, _, value = line.partition(" = ")
            labels.append(label)
            answers.append(json.loads(value or "null"))
    turn.asked += 1
    return Question(
        id=digest(turn.trail.turn_id, turn.asked, need.digest, length=20),
        kind=need.kind,
        step=index,
        param=need.param,
        index=need.index,
        digest=need.digest,
        text=text,
        labels=labels,
        values=answers,
        asked_at=turn.now,
    )


def _by_type(run: Run, tool: Tool, name: str) -> list[str]:
    """The question for this type of value, if the parameter has no wording and is the only one of it."""
    kinds = {p.name: p.mark or getattr(p.base, "__name__", "") for p in tool.params.values()}
    worded = f"tools.{tool.name}.params.{name}" in run.words or f"params.{name}" in run.words
    return [] if worded or [*kinds.values()].count(kinds[name]) > 1 else [f"questions.types.{kinds[name]}"]


def _distinct_labels(run: Run, records: Sequence[Record]) -> list[str]:
    """A tap sends its label, so two choices that read alike could neither be told apart nor chosen."""
    labels = [run.words.label(record) for record in records]
    return [
        f"{label} ({record.id if 'id' in visible_fields(type(record)) else number})"
        if labels.count(label) > 1
        else label
        for number, (label, record) in enumerate(zip(labels, records, strict=True), 1)
    ]
