"""A question about a field of the records under discussion, such as "what is their phone number?"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...tools import Record, Selector
from ...tools.definition.records import visible_fields
from ..reading.words import EVERYDAY, Span, covered
from .message import CUES, LOGIC
from .pointing import Pointing
from .reader import Reader


@dataclass(frozen=True)
class FieldQuestion:
    records: Sequence[Record]
    fields: Sequence[str]
    name: str
    """The field that tells the records apart."""
    whole: bool
    """The message holds no other word. Without that, it at least speaks of "it" or "them"."""


def field_question(reader: Reader) -> FieldQuestion | None:
    """What the message asks of the records that the last tool returned."""
    message, vocabulary, waiting = reader.message, reader.vocabulary, {step.tool for step in reader.pending}
    last = next((reader.tools.get(name) for name in reversed(list(reader.last)) if name not in waiting), None)
    if last is None or any(word.text in EVERYDAY["indefinite"] for word in message.words):
        return None
    if any(
        not isinstance(value, bool)
        for value in reader.read("", [last]).stated.values()
        if not isinstance(value, dict)
    ):
        return None  # it asks for another search
    for kind in last.yields.values():
        shown = reader.seen.newest_listing(kind)
        naming, known = _naming(shown), vocabulary.field_words(kind)
        found = _fields(reader, kind, naming)
        cued = [span for spans in found.values() for span in spans]
        if not (shown and cued and (any(map(message.in_question, cued)) or message.find(CUES["enquiring"]))):
            continue
        pointed = Pointing(
            message,
            vocabulary,
            reader.label,
            reader.today,
            known,
            [tag.span for tag in message.values if tag.kind != "ordinal"],
            shown,
            only_fields=naming,
        ).at(kind, shown)
        everyday = (
            span
            for cues in (vocabulary.nouns(kind), CUES["questions"], CUES["asking"], CUES["enquiring"])
            for span in message.find(cues)
        )
        used = [*pointed.used, *(tag.span for tag in pointed.tags), *cued, *everyday]
        left = message.leftover(used, known)
        vague = any(word.text in LOGIC or word.capital or word.lemma in EVERYDAY["commands"] for word in left)
        picked = [*pointed.used, *(tag.span for tag in pointed.tags)]
        stated = (tag for tag in message.values if not message.is_pronoun(tag.span))
        if not all(covered(tag.span, used if tag.kind == "vague" else picked) for tag in stated) or (
            left and (vague or not message.find(CUES["about_it"]))
        ):
            continue
        chosen = [
            record for record in shown for step in reader.pending if _is_chosen(record, step.args, naming)
        ]
        records = [record for group in pointed.groups for record in group] or chosen or shown
        # "What about pets?" may as well ask for a search by that field.
        narrows = not found.keys().isdisjoint(last.params) and not (
            pointed.groups or message.find(CUES["about_it"])
        )
        return FieldQuestion(records, list(found), next(iter(naming), ""), not (left or narrows))
    return None


def _fields(reader: Reader, kind: type[Record], naming: Sequence[str]) -> dict[str, list[Span]]:
    """The fields that the message has words for. Its words for one may be part of its words for another."""
    names = (name for name in visible_fields(kind) if name != "id")
    found = {
        name: spans for name in names if (spans := reader.message.find(reader.vocabulary.field(kind, name)))
    }
    found = {
        name: spans
        for name, spans in found.items()
        if not any(set(spans) < set(other) for other in found.values())
    }
    # "The dentist's number" does not ask for the dentist's name.
    return {name: spans for name, spans in found.items() if name not in naming}


def _is_chosen(record: Record, args: Mapping[str, Any], naming: Sequence[str]) -> bool:
    by_id = Selector.of(record.id).model_dump(exclude_defaults=True) in args.values()
    return by_id or any(args.get(name) == getattr(record, name) for name in naming)


def _naming(records: Sequence[Record]) -> list[str]:
    """The field that holds their names."""
    names = visible_fields(type(records[0])) if records else ()
    return [name for name in names if name.rpartition("_")[2] in ("name", "title")][:1]
