"""Answers that say more than a yes, or less."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ...tools import Selector, Tool
from ...tools.definition.records import visible_fields
from ...tools.dispatch.steps import Step
from ..reading import pick, yes_or_no
from ..reading.answers import is_more_than_ok, opens_firmly, undoes
from ..reading.words import EVERYDAY, Span, covered
from .actions import aliases_of
from .following import clauses
from .message import CORRECTING, CUES, LOGIC, Message, clause
from .reader import Reader
from .vocabulary import content, cues_for


def agrees(reader: Reader, intent: str, tool: Tool, step: Step, question: str) -> bool:
    """Whether the message is a plain yes, once the write's own name and values are taken out of it."""
    vocabulary = reader.vocabulary
    found = "" if reader.message.is_glossed else _before_question(reader, tool)
    if found:  # "OK" before a question may only acknowledge
        return is_more_than_ok(found) and (
            yes_or_no(found, question) or agrees(replace(reader, text=found), intent, tool, step, question)
        )
    message, reading = reader.message, reader.read(intent, [tool])
    given, bound = (
        {path: value for path, _, value in tool.slots(args)} for args in (step.args, step.bound or {})
    )
    same = all(_is_same(value, given.get(path), bound.get(path)) for path, value in reading.stated.items())
    if (
        not same
        or reading.unclear
        or reading.further
        or message.weighty
        or not all(tag.wanted and tag.relation in ("", "from", "to") for tag in message.values)
    ):
        return False
    names = [
        *vocabulary.verbs(tool),
        *(noun for kind in tool.selects.values() for noun in vocabulary.nouns(kind).phrases),
        *vocabulary.actions(tool.name),
    ]
    # "Saturday works" is no reason to cancel Saturday.
    is_named = message.find(cues_for(vocabulary.verbs(tool) | vocabulary.actions(tool.name)))
    if undoes(f"{tool.name.replace('_', ' ')} {question}") and not (
        is_named or opens_firmly(reader.text, message.language)
    ):
        return False
    own = [*message.find(cues_for(frozenset(names))), *(reading.used if reading.stated else ())]
    own += _approved_labels(reader, tool)
    if any(word.text in LOGIC for span in own for word in message.within(span)):
        return False
    text = message.typed if message.is_glossed else message.text
    own = [word.typed for span in own for word in message.within(span)] if message.is_glossed else own
    rest = "".join(" " if covered((at, at + 1), own) else letter for at, letter in enumerate(text))
    return bool(own) and yes_or_no(rest, question, message.language) is True


def _approved_labels(reader: Reader, tool: Tool) -> list[Span]:
    """The parameters' names in "that is the right date" and "that time works", but not "I need time"."""
    message = reader.message
    labels = frozenset(content(slot.name for slot in reader.vocabulary.slots(tool, {})))
    return [
        span
        for span in message.find(cues_for(labels))
        if any(word.text in ("that", "this", "those", "these", "it") for word in clause(message.before(span)))
        and not message.find(CUES["wanting"])
    ]


def choice_beside(reader: Reader, labels: Sequence[str]) -> tuple[int | None, list[str]]:
    """The choice that the first clause makes, and the other clauses, if those only tell of the customer."""
    message = reader.message
    first, *rest = clauses(message) or [(0, 0)]
    intents = [name for name in reader.vocabulary.intents if aliases_of(reader, name)]
    stated = [tag.span for tag in message.values if tag.kind != "ordinal"]
    turning = [word.span for word in message.words if word.text in (*CORRECTING, *EVERYDAY["denials"], "?")]
    if not rest or intents or covered((first[1], len(message.text)), [*stated, *turning]):
        return None, []
    index = pick(message.quote(first), labels, message.language)
    return index, [message.quote(span) for span in rest if index is not None]


def is_stalling(message: Message) -> bool:
    """Whether the message only asks for a moment."""
    spans = message.find(CUES["stalling"])
    return (
        bool(spans)
        and not message.leftover(spans)
        and all(covered(tag.span, spans) for tag in message.values)
    )


def _is_same(stated: object, given: object, bound: object) -> bool:
    if isinstance(bound, dict) and isinstance(stated, dict):
        return Selector.model_validate(stated).record_id == bound.get("id")
    return stated is not None and stated in (given, bound)


def _before_question(reader: Reader, tool: Tool) -> str:
    """The words before a closing question about the write's result, if it asks for no change."""
    message, vocabulary = reader.message, reader.vocabulary
    opening = next(
        (
            span
            for span in sorted((*message.find(CUES["questions"]), *message.find(CUES["enquiring"])))
            if span[0] and _opens_question(message, span)
        ),
        None,
    )
    if opening is None:
        return ""
    start = min(
        [
            opening[0],
            *(
                w.start
                for w in takewhile(lambda w: w.text in EVERYDAY["before_question"], message.before(opening))
            ),
        ]
    )
    rest = [word for word in message.words if word.start >= start]
    own = [span for slot in vocabulary.slots(tool, {}) for span in message.find(cues_for(slot.cues))]
    fields = (
        (name, vocabulary.field(kind, name))
        for kind in tool.yields.values()
        for name in visible_fields(kind)
        if name not in tool.params
    )
    asked = [
        span
        for name, cues in fields
        for span in message.find(cues)
        if span[0] >= start and (not covered(span, own) or message.text[slice(*span)] == name)
    ]
    allowed = [*message.find(CUES["plain_phrases"]), *message.find(CUES["asking"])]
    turns = any(
        (word.text in LOGIC or word.lemma in CORRECTING) and not covered(word.span, allowed) for word in rest
    )
    requests = any(
        span[0] >= start and not covered(message.after(span)[0].span, message.find(CUES["enquiring"]))
        for span in message.find(CUES["requesting"])
        if message.after(span)
    )
    about_it = message.within(opening)[0].text in ("is", "does", "do", "are")  # "does it have four stars?"
    states = any(
        tag.start >= start and tag.kind != "part" and not (about_it and tag.kind == "number")
        for tag in message.values
    )
    return message.text[:start] if asked and not (turns or requests or states) else ""


def _opens_question(message: Message, span: Span) -> bool:
    before, after = message.before(span)[:1], message.after(span)
    parted = (
        not before
        or before[0].is_mark
        or before[0].text in EVERYDAY["before_question"]
        or yes_or_no(message.text[: span[0]])
    )
    inverted = bool(after) and (
        span in message.find(CUES["enquiring"])
        or after[-1].text == "?"
        or after[0].text in EVERYDAY["subjects"]
        or message.text[slice(*span)].startswith(("wh", "how"))
    )
    return bool(parted and inverted and not re.match(r"what i\b|do (it|that|so)\b", message.text[span[0] :]))
