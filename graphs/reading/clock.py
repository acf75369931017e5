"""Times of day, in text whose numbers are already digits."""

import re
from datetime import time
from functools import partial

from .lexicon import Table, either
from .stated import CALENDAR, COUNTS_NOTHING, Stated, scan

PARTS = Table(CALENDAR["parts"])
_PART = re.compile(rf"{either(CALENDAR['not_parts'])}|({PARTS.pattern})")
_BEFORE = rf"(?:(?P<before>{PARTS.pattern})(?:에는|에| at| around| about)? ?)?"
_HOUR = r"(?<![\d:./])(?P<hour>\d{1,2})"
_MERIDIEM = r" ?(?P<meridiem>[ap])(?:\.m\.?|\.? ?m)(?![a-z])"
_AFTER = rf"(?:{_MERIDIEM})?(?: (?:in the |at |this )?(?P<after>{PARTS.pattern})(?! ?\d))?"
_OCLOCK = r" ?o\W? ?clock"
_MINUTE = r"(?:[:. ](?P<minute>\d\d))?"
_FORMS = [
    re.compile(pattern)
    for pattern in (
        rf"{_BEFORE}{_HOUR} ?시(?!간|리즈|즌)(?: ?(?:(?P<half>반)(?!드시|찬|갑|가[워웠])"
        rf"|(?P<minute>\d{{1,2}})(?: ?분|(?! ?[\d가-힣])))(?P<to> ?전(?![에화]))?)?",
        rf"{_BEFORE}(?:\b(?P<offset>half|quarter|[12]?[05](?= past)|\d\d?(?= min))(?: minutes?"
        rf"| mins?)? (?:past|after|(?P<to>to|till|before))) {_HOUR}(?![\d:])(?:{_OCLOCK})?{_AFTER}",
        rf"{_BEFORE}{_HOUR}:(?P<minute>\d\d)(?::00)?(?![\d:])(?:{_OCLOCK})?{_AFTER}",
        rf"{_BEFORE}{_HOUR}(?:[:. ]?(?P<minute>[0-5]\d))?(?:{_OCLOCK}|(?= ?[ap]\.? ?m(?![a-z])"
        rf"| (?:in the|this) {PARTS.pattern}| at night| tonight)){_AFTER}",
        rf"(?:(?P<before>{either(word for word in CALENDAR['parts'] if word.isascii())})(?: at| around"
        rf"| about)? |(?:\bat|\baround|@) ?){_HOUR}{_MINUTE}(?:ish)?{COUNTS_NOTHING}",
    )
]
_NOON = re.compile(rf"(?:\b(quarter to|quarter past|half past) |12 ?)?{either(CALENDAR['noon'])}")
_AROUND_NOON = {
    None: time(12),
    "quarter to": time(11, 45),
    "quarter past": time(12, 15),
    "half past": time(12, 30),
}
_OPENING_HOUR = 8


def read_parts(text: str) -> list[Stated[str]]:
    return [Stated(PARTS[found[1]], *found.span()) for found in _PART.finditer(text) if found[1]]


def read_times(text: str) -> list[Stated[time]]:
    parts = {part.value for part in read_parts(text)}
    read = partial(_time, context=parts.pop() if len(parts) == 1 else None)
    return scan(text, [(_NOON, lambda found: _AROUND_NOON[found[1]]), *((form, read) for form in _FORMS)])


def _time(found: re.Match[str], context: str | None) -> time | None:
    said = found.groupdict()
    word = said["before"] or said.get("after")
    hour = _hour(said["hour"], said.get("meridiem"), PARTS[word] if word else None, context)
    if said.get("to") and said["hour"] == "12" and word and PARTS[word] == "morning":
        hour = 12  # The morning is that of 11:45, not of the twelve.
    offset = said.get("offset") or said.get("minute") or ("half" if said.get("half") else "0")
    minutes = {"half": 30, "quarter": 15}.get(offset) or int(offset)
    if hour is None or hour > 23 or minutes > 59 or (said.get("to") and offset == "half"):
        return None
    return time(*divmod(hour * 60 + (-minutes if said.get("to") else minutes), 60))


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
