"""What the results of a search give to a write that takes plain values, such as a hotel's name."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_jsonable_python

from ...tools import Record
from ...tools.definition.records import visible_fields
from ..reading.words import EVERYDAY, Span, Word, covered, is_ordinary, split
from .binding import Binding
from .evidence import OWN_WORD, leads_to_text
from .message import Message
from .names import name_tags
from .pointing import Pointing
from .vocabulary import Slot


@dataclass(frozen=True)
class Results:
    records: Sequence[Record]
    slots: Sequence[Slot]
    """The write's slots that have the name of one of the records' fields."""

    @classmethod
    def of(cls, records: Sequence[Record], slots: Sequence[Slot]) -> "Results":
        fields = visible_fields(type(records[0])) if records else ()
        return cls(records, [slot for slot in slots if slot.path in fields])

    def _names(self, slot: Slot) -> list[str]:
        values = (getattr(record, slot.path) for record in self.records)
        is_text = "text" in slot.kinds and not (slot.param.many or slot.negative)
        return list(dict.fromkeys(value for value in values if is_text and isinstance(value, str)))

    def read_names(self, binding: Binding) -> None:
        """Take each value that the message spells out whole, whatever else its words may look like."""
        message = binding.message
        found = [
            (span, slot, name)
            for slot in self.slots
            for name in self._names(slot)
            for span in _spelt(message, name, is_asked=slot.path == binding.asked)
        ]
        outer = [each for each in found if not any(_is_inside(each[0], other[0]) for other in found)]
        for span, slot, name in outer:
            alone = all(other == name for _, own, other in outer if own is slot)
            if alone and not covered(span, binding.used) and message.tag("text", name, span).wanted:
                binding.values[slot.path], binding.places[slot.path] = name, span
                binding.used.append(span)

    def read_choice(self, binding: Binding, pointing: Pointing) -> None:
        """Where the message picks one of the results, take the values that set it apart."""
        message, kind = binding.message, type(self.records[0])
        differing = [slot for slot in self.slots if _shared(self.records, slot.path) is None]
        texts = [slot.path for slot in differing if "text" in slot.kinds]
        if not differing or any(path in binding.values for path in texts):
            return
        pointed = replace(
            pointing,
            known={*binding.known, *pointing.vocabulary.field_words(kind)},
            taken=[*binding.used, *(t.span for t in message.values if t.kind not in ("ordinal", "number"))],
            only_fields=texts,
        ).at(kind, self.records)
        if len(pointed.groups) != 1 or not pointed.groups[0] or pointed.every:
            return
        picked = {
            slot.path: value
            for slot in differing
            if fits(slot, value := _shared(pointed.groups[0], slot.path))
            and (slot.path in texts or not pointed.used or not texts)
        }
        # "Dr. Ann Park" is not the Dr. Ann Lee who is on screen.
        theirs = {word.text for path in texts for word in _words(str(picked.get(path, "")))}
        runs = (
            tag for tag in name_tags(message, binding.used, binding.known) if covered(tag.span, pointed.used)
        )
        others = (
            w for run in runs for w in _telling(message.within(run.span), binding) if w.text not in theirs
        )
        if picked and all(covered(word.span, pointed.used) for word in others):
            binding.values |= picked
            binding.used += pointed.used
            for tag in pointed.tags:
                binding.use(tag)

    def settle(self, binding: Binding) -> None:
        """A name that no result has is taken only if the customer was asked for it, or plainly gives it."""
        for slot in self.slots:
            names, typed = self._names(slot), binding.values.get(slot.path)
            if not names or typed is None or typed in names or not (span := binding.places.get(slot.path)):
                continue
            said = {word.text for word in _telling(binding.message.within(span), binding)}
            meant = [name for name in names if said and said <= {word.text for word in _words(name)}]
            if len(meant) == 1:
                binding.values[slot.path] = meant[0]
            elif meant or not self._is_plainly_given(binding, slot, span):
                del binding.values[slot.path]
                binding.unclear += [slot.path] * bool(meant)
                binding.used = [used for used in binding.used if meant or not covered(used, [span])]

    def _is_plainly_given(self, binding: Binding, slot: Slot, span: Span) -> bool:
        message, typed = binding.message, [word.text for word in _words(binding.values[slot.path])]
        values = (value for record in self.records for _, value in record if isinstance(value, str))
        if any(typed == [word.text for word in _words(value)] for value in values):
            return False  # it is a result's town or speciality
        lead, words = leads_to_text(message, message.tag("text", "", span), slot), message.within(span)
        return (
            slot.path == binding.asked
            or words[0].text in EVERYDAY["titles"]
            or (len(typed) > 1 and words[-1].capital)
            or (lead > 0 and words[0].capital and not (is_ordinary(words[0].text) and lead < OWN_WORD))
        )

    def shared(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The values that all the results have in common, of those that fit what has been given."""
        # A count on a result says how many there are, and not how many are wanted.
        slots = [slot for slot in self.slots if "number" not in slot.kinds or "amount" in slot.kinds]
        subject = next((s.path for s in slots if "text" in s.kinds and s.sort in ("name", "title")), "")
        records = self.records
        for slot in (slot for slot in self.slots if given.get(slot.path) is not None):
            fitting = [record for record in records if _shared([record], slot.path) == given[slot.path]]
            records = fitting if fitting or slot.path == subject else records
        return {slot.path: value for slot in slots if fits(slot, value := _shared(records, slot.path))}


def fits(slot: Slot, value: Any) -> bool:
    with suppress(ValueError):
        return value is not None and slot.param.parse(value) is not None
    return False


def _shared(records: Sequence[Record], name: str) -> Any:
    values = [to_jsonable_python(getattr(record, name)) for record in records]
    return values[0] if values and all(value == values[0] for value in values) else None


def _words(name: str) -> list[Word]:
    return [word for word in split(name)[1] if not word.is_mark]


def _telling(words: Sequence[Word], binding: Binding) -> Iterator[Word]:
    return (w for w in words if not (w.is_plain or w.text in EVERYDAY["titles"] or w.lemma in binding.known))


def _spelt(message: Message, name: str, *, is_asked: bool) -> Iterator[Span]:
    own, words = [word.text for word in _words(name)], [word for word in message.words if not word.is_mark]
    everyday = all(is_ordinary(text) or text.isdigit() for text in own)
    for at in range(len(words) if own else 0):
        run = words[at : at + len(own)]
        marked = any(word.capital and not word.opens for word in run) or (is_asked and len(run) == len(words))
        if [word.text for word in run] == own and (marked or not everyday):
            yield run[0].start, run[-1].end


def _is_inside(span: Span, other: Span) -> bool:
    return span != other and other[0] <= span[0] and span[1] <= other[1]
