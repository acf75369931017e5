"""A day that is counted from another: "the day before the 9th", "그 다음 날"."""

import re
from datetime import date, timedelta

from .lexicon import CALENDAR, Table, patterns
from .scanning import Stated

_FIND = patterns("relative")
_LENGTHS, _SPANS = Table(CALENDAR["lengths"]), Table(CALENDAR["spans"])
_REACH = 30


def with_relatives(text: str, days: list[Stated[date]], anchor: date | None) -> list[Stated[date]]:
    """The `days`, with those that are counted from one of them or else from the `anchor`.

    With nothing to count from, such a day has no value.
    """
    found = list[Stated[date]]()
    for day in days:
        if found and day.start < found[-1].end:  # "이틀 전" was counted from today
            continue
        step = _FIND.leading.search(text, max(0, day.start - _REACH), day.start)
        if step := step or _FIND.trailing.match(text, day.end):
            day = Stated(_moved(day.value, step), min(day.start, step.start()), max(day.end, step.end()))
            found = [each for each in found if each.end <= day.start]
        found.append(day)
    for step in _FIND.alone.finditer(text):
        apart = [day for day in found if day.end <= step.start() or step.end() <= day.start]
        if all(step.start() < day.start and day.end <= step.end() for day in found if day not in apart):
            earlier = [day.value for day in apart if day.end <= step.start()]
            found = [*apart, Stated(_moved(earlier[-1] if earlier else anchor, step), *step.span())]
            found.sort(key=lambda day: day.start)
    return found


def _moved(day: date | None, step: re.Match[str]) -> date | None:
    length = _FIND.length.search(step[0])
    if length and length["span"]:
        days = _SPANS.number(length["span"])
    else:
        days = int(length["count"] or 1) * _LENGTHS.number(length["unit"]) if length else 1
    ordinal = day.toordinal() + (-days if _FIND.back.search(step[0]) else days) if day else 0
    return date.min + timedelta(ordinal - 1) if 0 < ordinal <= date.max.toordinal() else None
