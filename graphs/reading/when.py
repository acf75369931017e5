"""The dates and times that a message asks for, after its limits, refusals and corrections."""

import re
from dataclasses import replace
from datetime import date, time
from functools import lru_cache, partial
from itertools import pairwise
from typing import Literal, TypeVar, cast

from .clock import read_parts, read_times
from .days import read_dates, read_periods
from .lexicon import CALENDAR, either, patterns, respelled
from .negation import is_ruled_out
from .numerals import in_digits
from .scanning import Stated, blanked

T = TypeVar("T")
DayPart = Literal["morning", "afternoon", "evening"]

_SPELLINGS = [word for key in ("weekdays", "months", "respelled") for word in CALENDAR[key] if len(word) > 5]
_FIND = patterns(
    "when",
    day_name="|".join(word for word in _SPELLINGS if word in CALENDAR["weekdays"] | CALENDAR["days"]),
    long_month=either(word for word in CALENDAR["months"] if len(word) > 3),
)
_DAY_LIMITS = _FIND.before_day_limit, _FIND.after_day_limit
_TIME_LIMITS = _FIND.before_time_limit, _FIND.after_time_limit


def dates(text: str, today: date, *, past: bool = False) -> list[date]:
    """The dates asked for, in order. A bare weekday or day is the next one, or with `past` the latest.

    Weeks start on Monday, and "next Tuesday" is the Tuesday of next week.
    """
    return _values(_read(text, today, past)[1])


def times(text: str) -> list[time]:
    """The times asked for, in order. A bare hour is read between 8:00 and 19:59; "after 3" is no time."""
    # Dates are read only so that their numbers are not taken for hours, so any day serves as today.
    return _values(_read(text, date(2000, 1, 1), False)[2])


def date_range(text: str, today: date) -> tuple[date, date] | None:
    """The first and last day of the one run of days asked for: "next week", "이번 주말", "Monday to Friday".

    A run that is under way starts today.
    """
    text, days, _ = _read(text, today, False)
    runs = _values(_periods(text, today))
    for first, last in pairwise(days):
        gap = text[first.end : last.start]
        joined = _FIND.through.fullmatch(gap) or (
            gap.startswith(" and ") and "between " in text[: first.start][-12:]
        )
        if joined and first.value and last.value:
            # In "Friday to Monday" the Monday is the one after that Friday.
            ends = (
                read_dates(text[last.start : last.end], first.value, False)
                if last.value < first.value
                else [last]
            )
            runs += [(first.value, end.value) for end in ends if end.value and end.value >= first.value]
    if len(runs) != 1:
        return None
    start, end = runs[0]
    return (today if start < today <= end else start), end


def day_part(text: str) -> DayPart | None:
    """The one part of the day asked for."""
    text = prepared(text)
    parts = _values(wanted(text, read_parts(text), []))
    return cast(DayPart, parts[0]) if len(parts) == 1 else None


def unread_time(text: str, today: date) -> bool:
    """Whether the text seems to state a date or time that no reader gives, so it must be asked."""
    text, days, clock = _read(text, today, False)
    periods = _periods(text, today)
    if any(stated.value is None for stated in (*days, *clock, *periods)):
        return True
    rest = blanked(text, read_dates(text, today, False))
    rest = blanked(rest, read_times(rest))
    rest = blanked(rest, read_periods(rest, today))
    # "Any day but Monday" leaves no value, and dropping it would offer Monday.
    only_refusals = "§" in rest and not (days or clock or periods)
    return only_refusals or bool(unread_signs(rest))


def unread_signs(text: str) -> list[tuple[int, int]]:
    """Where a prepared text, with its dates and times struck out, still seems to speak of one."""
    return [found.span() for found in _FIND.unread.finditer(text)]


@lru_cache(maxsize=8)
def prepared(text: str) -> str:
    """Folded text with its numbers as digits, and the names of days and months spelt right."""
    text = re.sub(r"(?<=\d)t(?=\d\d:)", " ", in_digits(text).replace("§", " "))
    text = _FIND.run_together.sub(r" \g<0>", text)
    return re.sub(
        "[a-z]{6,}",
        lambda word: word[0] if word[0].endswith("days") else respelled(word[0], _SPELLINGS),
        text,
    )


def _read(text: str, today: date, past: bool) -> tuple[str, list[Stated[date]], list[Stated[time]]]:
    text = prepared(text)
    days = read_dates(text, today, past)
    # "Tonight" is both a date and a part of the day, so only dates with digits are struck out.
    dateless = blanked(text, (day for day in days if re.search(r"\d", text[day.start : day.end])))
    clock = read_times(dateless)
    if not past:
        days = [replace(day, value=None) if is_aside(text, day, today) else day for day in days]
    return (
        text,
        _limited(text, wanted(text, days, clock), *_DAY_LIMITS),
        _limited(dateless, wanted(text, clock, days), *_TIME_LIMITS),
    )


def corrects(between: str) -> bool:
    """Whether what stands between two values takes the first back. It may begin with that one's unit."""
    return bool(_FIND.retraction.fullmatch(between))


def corrects_later(between: str) -> bool:
    """Whether the second value is led up to as a correction, whatever else stands between the two."""
    found = _FIND.late_retraction.search(between)
    return bool(found) and found[0] != "no "  # that may rule it out instead


def is_aside(text: str, day: Stated[date], today: date) -> bool:
    if day.value is None or day.value > today or re.search(r"\d", text[day.start : day.end]):
        return False
    before = _FIND.before_aside.search(text, max(0, day.start - 40), day.start)
    return bool(before or _FIND.after_aside.match(text, day.end))


def _periods(text: str, today: date) -> list[Stated[tuple[date, date]]]:
    rest = blanked(text, read_dates(text, today, False))
    return _limited(rest, wanted(rest, read_periods(rest, today), []), *_DAY_LIMITS)


def wanted(
    text: str, found: list[Stated[T]], others: list[Stated[date]] | list[Stated[time]], *, moves: bool = True
) -> list[Stated[T]]:
    """Without what the user refuses or replaces. `others` are the times beside dates, or the reverse."""
    between = blanked(text, cast(list[Stated[object]], others))
    moving = moves and len(found) > 1 and _FIND.move.search(text)
    # Where a value starts and ends once the date or time beside it is counted in.
    gap_after = partial(_FIND.beside.match, text)
    starts = {gap.end(): other.start for other in others if (gap := gap_after(other.end))}
    beside = {other.start: other.end for other in others}
    ends = {one.end: beside.get(gap.end(), one.end) for one in found if (gap := gap_after(one.end))}
    kept = []
    for stated, following in zip(found, [*found[1:], None], strict=False):
        start, end = stated.start, stated.end
        if is_ruled_out(text, start, end):
            continue
        # "월요일 3시 말고 화요일 4시" refuses Monday too, but "내일 3시 말고 4시" keeps tomorrow.
        if len(found) > 1:
            start, end = starts.get(start, start), ends.get(end, end)
            if is_ruled_out(text, start, end):
                continue
        if following and (
            _FIND.correction.fullmatch(between, min(end, following.start), following.start)
            or (moving and _FIND.from_to.fullmatch(between, stated.end, following.start))
        ):
            continue
        kept.append(stated)
    return kept


def _limited(
    text: str, found: list[Stated[T]], before: re.Pattern[str], after: re.Pattern[str]
) -> list[Stated[T]]:
    """With no value for what is only a limit: "after Friday", "3시 이후"."""
    return [
        replace(stated, value=None)
        if before.search(text, max(0, stated.start - 24), stated.start) or after.match(text, stated.end)
        else stated
        for stated in found
    ]


def _values(found: list[Stated[T]]) -> list[T]:
    return list(dict.fromkeys(stated.value for stated in found if stated.value is not None))
