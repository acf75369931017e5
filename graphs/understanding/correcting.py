"""A value that is said in short, and takes the rest from the one that it corrects: "Wednesday", "just 1"."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time, timedelta
from decimal import Decimal

from ..reading.lexicon import CALENDAR
from ..reading.tags import Tag
from .binding import Binding
from .governing import Items
from .items import Part
from .vocabulary import Slot

_WEEKDAYS = {*CALENDAR["weekdays"], *CALENDAR["weak_weekdays"]}
_NEAR_HOURS, _TEN = 2, 10


def in_held_week(binding: Binding, slot: Slot, tags: Sequence[Tag]) -> list[Tag]:
    """One bare weekday stays in the week of the day that the slot holds, unless that has gone by."""
    held, wanted = binding.date_of(slot), [tag for tag in tags if tag.wanted]
    if held is None or len(wanted) != 1 or binding.tags("period", "vague"):
        return [*tags]
    [tag] = wanted
    if not tag.value or binding.message.text[slice(*tag.span)].removeprefix("on ") not in _WEEKDAYS:
        return [*tags]
    day = held + timedelta(tag.value.weekday() - held.weekday())
    return [replace(tag, value=max(day, tag.value)) if each is tag else each for each in tags]


def held_time(binding: Binding, slots: Sequence[Slot]) -> time | None:
    """The time of day that the first of these slots holds."""
    for slot in slots[:1]:
        text = str(binding.held.get(slot.path))
        with suppress(ValueError):
            return datetime.fromisoformat(text).time() if "moment" in slot.kinds else time.fromisoformat(text)
    return None


def near_held(hour: time | None, held: time | None) -> time | None:
    """After 7 in the evening, "8" is in the evening too."""
    if hour is None or held is None:
        return hour
    other = hour.replace(hour=(hour.hour + 12) % 24)
    return other if abs(other.hour - held.hour) <= _NEAR_HOURS else hour


def is_near(number: Decimal | int, held: float | None) -> bool:
    """Whether a bare number is of a size to correct the one that is held."""
    return bool(held and held / _TEN < number < held * _TEN)


def lone_number(items: Items) -> Part | None:
    """The number of a message that names nothing for it to count, and neither adds nor takes away."""
    numbers = [part for part in items.parts if part.is_a("number") and part.names["number"].wanted]
    if len(numbers) != 1 or items.things or items.unread or items.signals & {"add", "also", "remove"}:
        return None
    [number] = numbers
    is_for = any(word.text == "for" for word in items.message.before(number.span)[:2])
    return None if is_for or number.unit in ("people", "times") else number


def corrected_amount(items: Items, held: float, counter: str) -> Part | None:
    """The lone number that corrects an amount. With no counter of its own it takes that one's."""
    number = lone_number(items)
    is_small = number and number.number <= _TEN and held <= _TEN
    if number is None or not (number.text or is_small or is_near(number.number, held)):
        return None
    number.text, number.role = number.text or counter, "heads"
    return number
