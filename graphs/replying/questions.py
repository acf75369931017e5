"""Wording what a step needs from the user."""

import json
from collections.abc import Sequence
from typing import Any

from ...tools import Record, Tool
from ...tools.definition.params import options_of
from ...tools.definition.records import records_in, visible_fields
from ...tools.dispatch.binding import Need
from ..definition.wording import Wording
from ..state import Question
from .receipts import cards

MAX_CHOICES = 8


def confirmation(words: Wording, tool: Tool, bound: dict[str, Any]) -> tuple[str, list[str]]:
    """The question that confirms a write, and the lines of the cards that come with it."""
    values = tool.arguments(bound)
    shown = cards(words, {(r.kind, r.id): r for r in records_in(values, nested=False)}.values())
    lines = [line for card in shown for line in (card["label"], *card["details"])]
    return words.say(f"tools.{tool.name}.confirm", values=values), lines


def question_for(words: Wording, tool: Tool, need: Need, question_id: str, now: str) -> Question:
    own, answers = f"tools.{tool.name}.ask.{need.param}", list[Any]()
    if need.terms:
        text, labels = need.terms.question, [words.say("questions.yes"), words.say("questions.no")]
    elif need.kind == "choice":
        shown = need.records[:MAX_CHOICES]
        text = words.say(own, "questions.choice", values={"noun": words.noun(shown[0].kind)})
        if more := len(need.records) - len(shown):
            text += " " + words.say("questions.more", values={"count": more})
        labels, answers = _distinct_labels(words, shown), [record.id for record in shown]
    else:
        name = words.param(tool.name, need.param)
        text = words.say(own, *_by_type(words, tool, need.param), "questions.value", values={"name": name})
        param = tool.params[need.param]
        labels = [words.word(option) for option in options_of(param.item)]
        answers = [[option] if param.many else option for option in options_of(param.item)]
        if not param.options and (written := words.lines(f"tools.{tool.name}.choices.{need.param}")):
            pairs = [line.partition(" = ") for line in written]
            labels, answers = [pair[0] for pair in pairs], [json.loads(pair[2] or "null") for pair in pairs]
    return Question(
        id=question_id,
        kind=need.kind,
        param=need.param,
        index=need.index,
        terms=need.terms,
        text=text,
        labels=labels,
        values=answers,
        asked_at=now,
    )


def _by_type(words: Wording, tool: Tool, name: str) -> list[str]:
    """The question for this type of value, if the parameter has no wording and is the only one of it."""
    kinds = {p.name: p.mark or getattr(p.base, "__name__", "") for p in tool.params.values()}
    worded = f"tools.{tool.name}.params.{name}" in words or f"params.{name}" in words
    return [] if worded or [*kinds.values()].count(kinds[name]) > 1 else [f"questions.types.{kinds[name]}"]


def _distinct_labels(words: Wording, records: Sequence[Record]) -> list[str]:
    """A tap sends its label, so two choices that read alike could neither be told apart nor chosen."""
    labels = [words.label(record) for record in records]
    return [
        f"{label} ({record.id if 'id' in visible_fields(type(record)) else number})"
        if labels.count(label) > 1
        else label
        for number, (label, record) in enumerate(zip(labels, records, strict=True), 1)
    ]
