"""The dates and times that a message asks for, after its limits, refusals and corrections."""

import re
from dataclasses import replace
from datetime import date, time
from functools import lru_cache
from itertools import pairwise
from typing import Literal, TypeVar, cast

from .clock import read_parts, read_times
from .days import read_dates, read_periods
from .lexicon import PARTICLE, either, respelled
from .negation import is_ruled_out
from .numerals import in_digits
from .stated import CALENDAR, Stated, blanked

T = TypeVar("T")
DayPart = Literal["morning", "afternoon", "evening"]

_SPELLINGS = [
    *(word for key in ("weekdays", "months") for word in CALENDAR[key] if len(word) > 5),
    "tomorrow",
    "yesterday",
    "afternoon",
]
_RUN_TOGETHER = re.compile(
    rf"(?<=[a-z])(?:{'|'.join(word for word in _SPELLINGS if word.endswith(('day', 'row')))})"
)
_DAY_LIMITS = (
    re.compile(rf"{either(CALENDAR['limits_before'])} (?:the )?$"),
    re.compile(rf" ?{either(CALENDAR['limits_after'])}"),
)
_TIME_LIMITS = (
    re.compile(
        rf"(?:{either(CALENDAR['limits_before'] + CALENDAR['time_limits_before'])} |between .{{1,9}} and "
        rf"|(?<![\d:§-])\d\d? ?(?:-|~|to|or) ?)$"
    ),
    re.compile(
        rf" ?{either(CALENDAR['limits_after'] + CALENDAR['time_limits_after'])}| or (?:later|earlier)"
    ),
)
_CORRECTION = re.compile(
    rf"{PARTICLE}?(?:[ ,.!-]*{either(CALENDAR['corrections'])}){{1,3}}[ ,.!§-]*(?:(?:on|at|the) ){{0,2}}"
)
_ASIDE_BEFORE = re.compile(rf"{either(CALENDAR['asides_before'])}(?: [a-z']+){{0,3}} $")
_ASIDE_AFTER = re.compile(rf"[가-힣 ]{{0,10}}{either(CALENDAR['asides_after'])}")
_MOVE = re.compile(either(CALENDAR["moves"]))
_FROM_TO = re.compile(r"[ §]*(?:at §+ )?(?:(?:appointment )?to(?: the)?|에서|예약을?|[을를])[ §]*(?:at )?")
_THROUGH = re.compile(r" ?(?:to|through|until|till|-|~|부터|에서) ?(?:the )?")
_BESIDE = re.compile(r",? ?(?:at |on |에 ?)?")
_UNREAD = re.compile(
    rf"{either(CALENDAR['vague'])}|{either(CALENDAR['years'])}"
    rf"|{either(w for w in CALENDAR['months'] if len(w) > 3)}"
    r"|\d:\d|\b(?:at|after|before|until|by) \d\d?(?:[.:]?\d\d)?(?!\d| ?(?:won|원|mg|people))"
    r"|\bthe \d\d?(?:st|nd|rd|th)(?! (?:one|option|choice|time|floor))"
    r"|\bon the \d|\d[-.]\d\d?[-.]\d{4}\b(?<!\d{3}-\d{4})"
    r"|\bin \d+ (?:hour|minute|month|year)|\d (?:hour|minute|month|year)s? (?:ago|from)"
    r"|(?:시간|분|달|개월|년) ?(?:후|뒤|전)"
    r"|(?:오전|오후) ?\d|§한시|§ \d\d?$|§ ?(?:-|~|or|to) ?\d|[일이삼사오육칠팔구]?십[일이삼사오육칠팔구]?일"
    r"|[한두세][두세네] ?시|\bwithin \d+ (?:day|week)|\d ?[일주] ?(?:이내|안에)"
)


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
    prepared, days, _ = _read(text, today, False)
    runs = _values(_periods(prepared, today))
    for first, last in pairwise(days):
        gap = prepared[first.end : last.start]
        joined = _THROUGH.fullmatch(gap) or (
            gap.startswith(" and ") and "between " in prepared[: first.start][-12:]
        )
        if joined and first.value and last.value:
            # In "Friday to Monday" the Monday is the one after that Friday.
            ends = (
                read_dates(prepared[last.start : last.end], first.value, False)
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
    text = _prepared(text)
    parts = _values(_wanted(text, read_parts(text), []))
    return cast(DayPart, parts[0]) if len(parts) == 1 else None


def unread_time(text: str, today: date) -> bool:
    """Whether the text seems to state a date or time that no reader gives, so it must be asked."""
    prepared, days, clock = _read(text, today, False)
    periods = _periods(prepared, today)
    if any(stated.value is None for stated in (*days, *clock, *periods)):
        return True
    rest = blanked(prepared, read_dates(prepared, today, False))
    rest = blanked(rest, read_times(rest))
    rest = blanked(rest, read_periods(rest, today))
    # "Any day but Monday" leaves no value, and dropping it would offer Monday.
    only_refusals = "§" in rest and not (days or clock or periods)
    return only_refusals or bool(_UNREAD.search(rest))


@lru_cache(maxsize=8)
def _prepared(text: str) -> str:
    text = re.sub(r"(?<=\d)t(?=\d\d:)", " ", in_digits(text).replace("§", " "))
    text = _RUN_TOGETHER.sub(r" \g<0>", text)
    return re.sub(
        "[a-z]{6,}",
        lambda word: word[0] if word[0].endswith("days") else respelled(word[0], _SPELLINGS),
        text,
    )


def _read(text: str, today: date, past: bool) -> tuple[str, list[Stated[date]], list[Stated[time]]]:
    text = _prepared(text)
    days = read_dates(text, today, past)
    # "Tonight" is both a date and a part of the day, so only dates with digits are struck out.
    dateless = blanked(text, (day for day in days if re.search(r"\d", text[day.start : day.end])))
    clock = read_times(dateless)
    if not past:
        days = [replace(day, value=None) if _is_aside(text, day, today) else day for day in days]
    return (
        text,
        _limited(text, _wanted(text, days, clock), *_DAY_LIMITS),
        _limited(dateless, _wanted(text, clock, days), *_TIME_LIMITS),
    )


def _is_aside(text: str, day: Stated[date], today: date) -> bool:
    if day.value is None or day.value > today or re.search(r"\d", text[day.start : day.end]):
        return False
    return bool(
        _ASIDE_BEFORE.search(text, max(0, day.start - 40), day.start) or _ASIDE_AFTER.match(text, day.end)
    )


def _periods(text: str, today: date) -> list[Stated[tuple[date, date]]]:
    rest = blanked(text, read_dates(text, today, False))
    return _limited(rest, _wanted(rest, read_periods(rest, today), []), *_DAY_LIMITS)


def _wanted(
    text: str, found: list[Stated[T]], others: list[Stated[date]] | list[Stated[time]]
) -> list[Stated[T]]:
    """Without what the user refuses or replaces. `others` are the times beside dates, or the reverse."""
    between = blanked(text, cast(list[Stated[object]], others))
    moving = len(found) > 1 and _MOVE.search(text)
    # Where a value starts and ends once the date or time beside it is counted in.
    starts = {gap.end(): other.start for other in others if (gap := _BESIDE.match(text, other.end))}
    beside = {other.start: other.end for other in others}
    ends = {one.end: beside.get(gap.end(), one.end) for one in found if (gap := _BESIDE.match(text, one.end))}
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
            _CORRECTION.fullmatch(between, min(end, following.start), following.start)
            or (moving and _FROM_TO.fullmatch(between, stated.end, following.start))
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
