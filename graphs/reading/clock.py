"""Times of day, in text whose numbers are already digits."""

import re
from datetime import time
from functools import partial

from .lexicon import CALENDAR, Table, either, patterns
from .scanning import Stated, scan

_PARTS = Table(CALENDAR["parts"])
_FIND = patterns("clock", english_part=either(word for word in CALENDAR["parts"] if word.isascii()))
_FORMS = [form for name, form in vars(_FIND).items() if name.startswith("time/")]
_OPENING_HOUR = 8


def read_parts(text: str) -> list[Stated[str]]:
    return [Stated(_PARTS[found[1]], *found.span()) for found in _FIND.part.finditer(text) if found[1]]


def read_times(text: str) -> list[Stated[time]]:
    parts = {part.value for part in read_parts(text)}
    read = partial(_time, context=parts.pop() if len(parts) == 1 else None)
    return scan(text, [(_FIND.noon, _noon), *((form, read) for form in _FORMS)])


def _noon(found: re.Match[str]) -> time | None:
    return _shifted(12, found["offset"] or "0", back=bool(found["to"]))


def _time(found: re.Match[str], context: str | None) -> time | None:
    said = found.groupdict()
    word = said["before"] or said.get("after")
    hour = _hour(said["hour"], said.get("meridiem"), _PARTS[word] if word else None, context)
    if said.get("to") and said["hour"] == "12" and word and _PARTS[word] == "morning":
        hour = 12  # The morning is that of 11:45, not of the twelve.
    return _shifted(hour, said.get("offset") or said.get("minute") or "0", back=bool(said.get("to")))


def _shifted(hour: int | None, offset: str, *, back: bool) -> time | None:
    minutes = int(CALENDAR["fractions"].get(offset, offset))
    # "Half to three" is no time.
    if hour is None or hour > 23 or minutes > 59 or (back and minutes == 30 and not offset.isdigit()):
        return None
    return time(*divmod(hour * 60 + (-minutes if back else minutes), 60))


def _hour(digits: str, meridiem: str | None, part: str | None, context: str | None) -> int | None:
    """The hour out of 24. `part` is the part of day beside it, `context` one elsewhere in the message."""
    hour = int(digits)
    if hour > 12:
        return None if meridiem == "a" or part == "morning" else hour
    if meridiem:
        return hour % 12 + (12 if meridiem == "p" else 0)
    if part == "morning":
        return None if hour == 12 else hour
    if part == "evening":  # Twelve or one at night belongs to another date.
        return hour + 12 if 3 <= hour < 12 else None
    if part == "afternoon":
        return hour % 12 + 12
    if digits.startswith("0") or (context == "morning" and 5 <= hour < 12):
        return hour
    if context == "evening" and 4 <= hour < 12:
        return hour + 12
    return hour if hour >= _OPENING_HOUR else hour + 12
