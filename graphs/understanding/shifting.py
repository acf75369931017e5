"""A day or time that is counted from a record's own: "an hour later", "일주일만 미뤄", "the same time"."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from ..reading.tags import Tag
from ..reading.words import covered
from .binding import Binding
from .message import CUES
from .vocabulary import Slot


def read_shift(binding: Binding, anchor: datetime) -> None:
    """`anchor` is the moment of the one record that the message is about."""
    day, clock = (_first(binding.taking(kind)) for kind in ("date", "time"))
    shifts = list(_shifts(binding))
    if day and len(shifts) == 1 and (clock or not shifts[0][1].seconds):
        [(tag, shift)] = shifts
        binding.values[day.path] = (anchor + shift).date()
        if clock and shift.seconds:
            binding.values[clock.path] = (anchor + shift).time()
        binding.use(tag)
        binding.used += [word.span for word in binding.message.within(tag.marker or tag.span)]
        # A range that was held would otherwise keep its end.
        ends = (
            slot for slot in binding.taking("date", *["time"] * bool(shift.seconds)) if slot.side == "end"
        )
        binding.values |= dict.fromkeys(slot.path for slot in ends if not slot.param.required)


def _shifts(binding: Binding) -> Iterator[tuple[Tag, timedelta]]:
    message = binding.message
    for tag in (tag for tag in binding.tags("length", "date") if tag.value and tag.wanted):
        if tag.kind == "length" and tag.relation == "shift":
            yield (
                tag,
                tag.value * (-1 if covered(tag.marker or tag.span, message.find(CUES["backwards"])) else 1),
            )
        elif tag.kind == "date" and covered((tag.end - 1, tag.end), message.find(CUES["counted"])):
            # With no record at hand, "two days later" was counted from today.
            is_own = not covered(tag.span, message.find(CUES["from_now"])) and len(binding.tags("date")) == 1
            yield from [(tag, tag.value - binding.today)] * is_own


def read_unchanged(binding: Binding) -> None:
    """ "The same time" says nothing new where a time is held."""
    for kind in ("date", "time"):
        if any(binding.held.get(slot.path) for slot in binding.taking(kind)):
            binding.used += binding.message.find(CUES[f"same_{kind}"])


def read_same(binding: Binding, anchor: datetime) -> None:
    # With a change of something else, the day that picked the record is the day that is wanted.
    days = [tag for tag in binding.message.values if tag.kind in ("date", "period", "vague")]
    changed = [slot for slot in binding.slots if slot.path in binding.values and "text" in slot.kinds]
    day = _first(binding.taking("date"))
    if day and changed and [(tag.value, tag.wanted) for tag in days] == [(anchor.date(), True)]:
        binding.values[day.path] = anchor.date()
    for kind, value in (("date", anchor.date()), ("time", anchor.time())):
        slot, spans = _first(binding.taking(kind)), binding.message.find(CUES[f"same_{kind}"])
        if slot and spans:
            binding.values[slot.path], binding.used = value, [*binding.used, *spans]


def _first(slots: Sequence[Slot]) -> Slot | None:
    """Only where there is one such value, or one range, and the message has not given it."""
    starts = [slot for slot in slots if slot.side != "end" and not slot.negative]
    return starts[0] if len(starts) == 1 else None
