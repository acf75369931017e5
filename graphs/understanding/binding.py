"""Giving each value in a message to the parameter that it is for, by its type and by the words near it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from ..reading.tags import Tag
from ..reading.words import Span, covered
from .evidence import for_slot
from .message import CUES, Message
from .vocabulary import Slot

ASKED, OPEN, REQUIRED = 1.4, 0.5, 0.1
"""What it counts for that a slot is the one asked about, has no value yet, and must have one."""
CLEAR_LEAD = 0.45
NEVER = float("-inf")


@dataclass
class Binding:
    """One message as it is being read into some slots. `held` has their values so far, as JSON."""

    message: Message
    slots: Sequence[Slot]
    today: date
    held: Mapping[str, Any] = field(default_factory=dict)
    asked: str = ""
    known: Collection[str] = ()
    currency: str = ""

    values: dict[str, Any] = field(default_factory=dict)
    """By path. None takes back a value that was held."""
    unclear: list[str] = field(default_factory=list)
    """The slots that the message speaks of in a way that cannot be read, and so must be asked for."""
    used: list[Span] = field(default_factory=list)
    places: dict[str, Span] = field(default_factory=dict)
    """By path, the words that give each value."""
    doubtful: bool = False
    """One of the values is only the likeliest reading."""

    def use(self, tag: Tag) -> None:
        self.used += [tag.span, *([tag.marker] if tag.marker else ())]
        if not tag.wanted:
            ruling = (*self.message.find(CUES["exceptions"]), *self.message.find(CUES["exception_endings"]))
            self.used += [
                span for span in ruling if -12 <= span[1] - tag.start <= 0 or 0 <= span[0] - tag.end <= 6
            ]

    def tags(self, *kinds: str) -> list[Tag]:
        return [
            t
            for t in self.message.values
            if t.kind in kinds and t.relation != "aside" and not covered((t.end - 1, t.end), self.used)
        ]

    def taking(self, *kinds: str) -> list[Slot]:
        return [
            slot for slot in self.slots if not slot.kinds.isdisjoint(kinds) and slot.path not in self.values
        ]

    def assign(
        self,
        tags: Sequence[Tag],
        slots: Sequence[Slot],
        fit: Callable[[Tag, Slot], float] = lambda tag, slot: 0,
        value: Callable[[Tag, Slot], Any] = lambda tag, slot: tag.value,
    ) -> dict[str, Tag]:
        """Pair tags with slots, the plainest pair first.

        Of equal pairs, the first tag takes the first slot.
        """
        scores: dict[tuple[int, int], float] = {}
        for row, tag in enumerate(tags):
            able = [
                (n, slot, base)
                for n, slot in enumerate(slots)
                if slot.negative != tag.wanted and (base := fit(tag, slot)) > NEVER
            ]
            peers = [other.span for other in tags if other.span != tag.span]
            for column, slot, base in able:
                rivals = [other for _, other, _ in able if other is not slot]
                evidence = for_slot(self.message, tag, slot, rivals, peers) if rivals or peers else 0
                prior = (
                    ASKED * (slot.path == self.asked)
                    + OPEN * (self.held.get(slot.path) is None)
                    + REQUIRED * slot.param.required
                )
                scores[row, column] = base + evidence + prior
        paired: dict[str, Tag] = {}
        while scores:
            (row, column), best = max(
                scores.items(), key=lambda item: (round(item[1], 2), -item[0][0], -item[0][1])
            )
            tag, slot = tags[row], slots[column]
            others = [score for (r, c), score in scores.items() if r == row and c != column]
            self.doubtful |= len(tags) == 1 and any(best - score < CLEAR_LEAD for score in others)
            read = value(tag, slot)
            if read is None:
                self.unclear.append(slot.path)
            elif slot.param.many:
                listed = self.values.setdefault(slot.path, [])
                listed += [read] * (read not in listed or tag.kind == "number")
            else:
                self.values[slot.path] = read
            # "Tuesday or Wednesday" for one day is a question, but the same value twice is not.
            same = [
                r
                for r, c in scores
                if c == column and tags[r].value == tag.value and len(slots) == 1 and not slot.param.many
            ]
            for each in (row, *same) if read is not None else ():
                self.use(tags[each])
            paired[slot.path], self.places[slot.path] = tag, tag.span
            scores = {
                (r, c): s
                for (r, c), s in scores.items()
                if tags[r].span != tag.span and r not in same and (c != column or slot.param.many)
            }
        for path, tag in paired.items():
            spare = (
                t
                for t in tags
                if t.wanted and t.kind == tag.kind and t.kind != "text" and not covered(t.span, self.used)
            )
            if path in self.values and any(self._is_alternative(tag, other) for other in spare):
                del self.values[path]
                self.unclear.append(path)
                self.used = [span for span in self.used if span != tag.span]
        return paired

    def _is_alternative(self, tag: Tag, other: Tag) -> bool:
        gap = self.message.text[min(tag.end, other.end) : max(tag.start, other.start)]
        return len(gap.split()) <= 3

    def date_of(self, slot: Slot) -> date | None:
        with suppress(ValueError):
            return date.fromisoformat(str(self.values.get(slot.path, self.held.get(slot.path)))[:10])
        return None
