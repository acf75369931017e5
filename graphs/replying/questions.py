"""Wording what a step needs from the user."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from ...prompts.words import vocabulary
from ...tools import Record, Tool
from ...tools.definition.params import options_of
from ...tools.definition.records import records_in, visible_fields
from ...tools.definition.stored import restored
from ...tools.dispatch.binding import Need
from ...tools.dispatch.hooks import Verdict
from ...tools.dispatch.steps import Terms
from ...tools.masking import last_digits
from ..definition.wording import Wording
from ..reading import lemma
from .passed_over import passed_over
from .receipts import cards

MAX_CHOICES = 8


def confirmation(
    words: Wording, tool: Tool, bound: dict[str, Any], verdict: Verdict
) -> tuple[str, list[str]]:
    """The question that confirms a write, and the lines of the cards that come with it."""
    values, name = tool.arguments(bound), f"tools.{tool.name}.confirm"
    shown = cards(words, {(r.kind, r.id): r for r in records_in(values, nested=False)}.values())
    lines = [line for card in shown for line in (card["label"], *card["details"])]
    terms = restored(tool.terms, verdict.preview) if tool.terms and verdict.preview is not None else None
    filled = {"terms": terms, "done": verdict.done, **values}
    question = words.say(name, values=filled)
    if hidden := passed_over(words, name, tool, filled):
        question += f" ({last_digits('; '.join(hidden))})"
    if terms and not words.mentions(name, "terms"):  # they are shown whether or not the text words them
        question += f" ({last_digits(words.show(terms))})"
    return question, lines


def worded_question(
    words: Wording, tool: Tool, need: Need, terms: Sequence[Terms], args: Mapping[str, Any]
) -> tuple[str, list[str], list[Any]]:
    """The question's text, the labels of its choices, and the value that each of them stands for."""
    if len(terms) == 1:
        return terms[0].question, [words.say("questions.yes"), words.say("questions.no")], []
    if terms:
        # Letters, since a number picks one of the choices.
        letters = [chr(ord("A") + at % 26) * (1 + at // 26) for at in range(len(terms))]
        lines = [
            f"{letter}. {_as_item(words, each.question)}" for letter, each in zip(letters, terms, strict=True)
        ]
        labels = [words.say("questions.yes"), words.say("questions.no")]
        labels += [words.say("questions.leave_out", values={"letter": letter}) for letter in letters]
        return "\n".join((*lines, words.say("questions.all", values={"count": len(terms)}))), labels, letters
    path = re.sub(r"\.\d+", "", need.param)
    own, where = f"tools.{tool.name}.ask.{path}", _whose(words, tool, need.param, args)
    if need.kind == "choice":
        shown = need.records[: MAX_CHOICES + (len(need.records) == MAX_CHOICES + 1)]  # never all but one
        text = where + words.say(own, "questions.choice", values={"noun": words.noun(shown[0].kind)})
        if more := len(need.records) - len(shown):
            text += " " + words.say("questions.more", values={"count": more})
        return text, _distinct_labels(words, shown), [record.id for record in shown]
    param, by_type = tool.param_at(path), [] if "." in path else _by_type(words, tool, path)
    assert param
    by_type = ["questions.flag"] if param.base is bool else by_type
    text = where + words.say(own, *by_type, "questions.value", values={"name": words.param(tool.name, path)})
    if not param.options and (written := words.lines(f"tools.{tool.name}.choices.{path}")):
        pairs = [line.partition(" = ") for line in written]
        return text, [pair[0] for pair in pairs], [json.loads(pair[2] or "null") for pair in pairs]
    options = options_of(param.item)
    return text, [words.word(each) for each in options], [[each] if param.many else each for each in options]


def _as_item(words: Wording, question: str) -> str:
    """Without a closing "Shall I go ahead?" that adds no term, since the list ends with its own."""
    found = re.fullmatch(r"(.*[.!\n])\s*([^.!?\n]+\?)", question.strip(), re.S)
    says_nothing = found and {*re.findall(r"\w+", found[2].lower())} <= {
        *vocabulary("answers")["going_ahead"],
        *re.findall(r"\w+", found[1].lower()),
    }
    return found[1].strip() if found and says_nothing and words.is_fixed(found[2].strip()) else question


def _whose(words: Wording, tool: Tool, path: str, args: Mapping[str, Any]) -> str:
    """For a field of one item in a list: which item, by its words so far or else by its place."""
    item, _, _ = path.rpartition(".")
    owner, _, place = item.rpartition(".")
    if not place.isdecimal():
        return ""
    slots = [(at, value) for at, param, value in tool.slots(args) if param.base is str]
    known = " ".join(value for at, value in slots if at.startswith(f"{item}.") and value)
    *first, last = words.param(tool.name, owner).split(" ")
    values = {"name": " ".join((*first, lemma(last))), "number": int(place) + 1, "known": known}
    return words.say("questions.whose", values=values) + " "


def _by_type(words: Wording, tool: Tool, name: str) -> list[str]:
    """The question for this type of value, if the parameter has no wording and no other could be meant."""
    kinds = {p.name: p.mark or getattr(p.base, "__name__", "") for p in tool.params.values()}
    first, *others = (param for param in tool.params.values() if kinds[param.name] == kinds[name])
    worded = f"tools.{tool.name}.params.{name}" in words or f"params.{name}" in words
    alone = first.name == name and not any(param.required for param in others)
    return [f"questions.types.{kinds[name]}"] if alone and not worded else []


def _distinct_labels(words: Wording, records: Sequence[Record]) -> list[str]:
    """A tap sends its label, so two choices that read alike could neither be told apart nor chosen."""
    labels = [words.label(record) for record in records]
    return [
        f"{label} ({record.id if 'id' in visible_fields(type(record)) else number})"
        if labels.count(label) > 1
        else label
        for number, (label, record) in enumerate(zip(labels, records, strict=True), 1)
    ]
