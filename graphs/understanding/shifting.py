"""A day or time that is counted from a record's own: "an hour later", "일주일만 미뤄", "the same time"."""

from collections.abc import Sequence
from datetime import datetime

from ..reading.words import covered
from .binding import Binding
from .message import CUES
from .vocabulary import Slot


def read_shift(binding: Binding, anchor: datetime) -> None:
    """`anchor` is the moment of the one record that the message is about."""
    message = binding.message
    day, clock = (_first(binding.taking(kind)) for kind in ("date", "time"))
    shifts = [tag for tag in binding.tags("length") if tag.relation == "shift" and tag.value and tag.wanted]
    if day and len(shifts) == 1 and (clock or not shifts[0].value.seconds):
        [tag] = shifts
        back = covered(tag.marker or tag.span, message.find(CUES["backwards"]))
        moved = anchor - tag.value if back else anchor + tag.value
        binding.values |= {day.path: moved.date()} | (
            {clock.path: moved.time()} if clock and tag.value.seconds else {}
        )
        binding.use(tag)
        binding.used += [word.span for word in message.within(tag.marker or tag.span)]
    for slot, cue, value in ((day, "same_day", anchor.date()), (clock, "same_time", anchor.time())):
        if slot and slot.path not in binding.values and (spans := message.find(CUES[cue])):
            binding.values[slot.path], binding.used = value, [*binding.used, *spans]


def _first(slots: Sequence[Slot]) -> Slot | None:
    """Only where there is one such value, or one range, and the message has not given it."""
    starts = [slot for slot in slots if slot.side != "end" and not slot.negative]
    return starts[0] if len(starts) == 1 else None
