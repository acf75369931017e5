"""Dates and runs of dates, in text whose numbers are already digits."""

import re
from calendar import monthrange
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from ...prompts.words import is_hangul
from .lexicon import CALENDAR, Table, patterns
from .negation import is_ruled_out
from .relative import with_relatives
from .scanning import Stated, scan

_WEEKDAYS = Table(CALENDAR["weekdays"] | CALENDAR["weak_weekdays"])
_MONTHS, _DAYS, _WEEKS, _WEEKENDS, _SHIFTS, _YEARS, _WHICH, _LENGTHS, _SPANS = (
    Table(CALENDAR[key])
    for key in ("months", "days", "weeks", "weekends", "month_shifts", "years", "which", "lengths", "spans")
)
_THIRDS = Table(CALENDAR["thirds"])
_FIND = patterns("days")

Match = re.Match[str]


def _calendar_date(found: Match, today: date, past: bool) -> date | None:
    said = found.groupdict()
    day = int(said["day"])
    month = _MONTHS.number(said["name"]) if said.get("name") else int(said.get("month") or 0)
    if said.get("year"):
        return date(int(said["year"]) + (2000 if len(said["year"]) == 2 else 0), month, day)
    if said.get("years"):
        return date(today.year + _YEARS.number(said["years"]), month, day)
    if said.get("shift"):
        return _month_start(today, _SHIFTS.number(said["shift"])).replace(day=day)
    step = -1 if past else 1
    if said.get("name") or said.get("month"):
        return _nearest(((today.year + step * n, month) for n in range(2)), day, today, past)
    starts = (_month_start(today, step * n) for n in range(3))
    return _nearest(((start.year, start.month) for start in starts), day, today, past)


def _slashed(found: Match, today: date, past: bool) -> date | None:
    """Korean always puts the month first. English does not, so 01/02 stays unread."""
    month, day = int(found["month"]), int(found["day"])
    korean = not found["year"] and any(map(is_hangul, found.string))
    if not korean and month != day and max(month, day) <= 12:
        return None
    if month <= 12:
        return _calendar_date(found, today, past)
    if found["year"]:
        return date(int(found["year"]), day, month) if len(found["year"]) == 4 else None
    return _nearest(((today.year + (-n if past else n), day) for n in range(2)), month, today, past)


def _weekday(found: Match, today: date, past: bool) -> date:
    said = found.groupdict()
    ahead = _WEEKDAYS.number(said.get("weekday") or f"({said['initial']})") - today.weekday()
    which = _WHICH[said["which"]] if said.get("which") else None
    if said.get("week"):
        ahead += 7 * _WEEKS.number(said["week"])
    elif which == "next":
        ahead += 7
    elif which == "this":
        ahead = -(-ahead % 7) if past else ahead % 7
    elif which == "last" or (past and not which):
        ahead = -(-ahead % 7 or 7)
    else:  # Whoever means today says "today".
        ahead = ahead % 7 or 7
    return today + timedelta(ahead)


def _counted(found: Match, today: date, past: bool) -> date:
    days = (
        _SPANS.number(found["span"])
        if found["span"]
        else int(found["count"]) * _LENGTHS.number(found["unit"])
    )
    return today + timedelta(-days if found.groupdict().get("back") else days)


_READERS = {
    "date": _calendar_date,
    "slashed": _slashed,
    "weekday": _weekday,
    "counted": _counted,
    "near": lambda found, today, past: today + timedelta(_DAYS.number(found[0])),
    "uncertain": lambda found, today, past: None,
}
_FORMS = [(form, _READERS[name.partition("/")[0]]) for name, form in vars(_FIND).items() if "/" in name]
_SCOPES = [(_FIND.bare_weekday, _FIND.shared_week), (_FIND.bare_day, _FIND.shared_month)]


def read_dates(text: str, today: date, past: bool, anchor: date | None = None) -> list[Stated[date]]:
    """`anchor` is the day under discussion, from which "the day after" counts."""
    forms = [(pattern, partial(read, today=today, past=past)) for pattern, read in _FORMS]
    merged: list[Stated[date]] = []
    for stated in scan(text, forms):
        if (whole := _with_scope(text, stated)) and (again := scan(whole, forms)):
            stated = Stated(again[0].value, stated.start, stated.end)
        if merged and (both := _with_weekday(text, merged[-1], stated)):
            merged[-1] = both
        else:
            merged.append(stated)
    return with_relatives(text, merged, anchor)


def read_periods(text: str, today: date) -> list[Stated[tuple[date, date]]]:
    """Weeks, weekends and months, in text from which single dates have been struck out."""
    return scan(text, [(_FIND.period, partial(_period, today=today))])


def _with_scope(text: str, stated: Stated[date]) -> str | None:
    """A bare weekday or day with the week or month that it shares, as in "May 3rd or 4th"."""
    words = text[stated.start : stated.end]
    for bare, scope in _SCOPES:
        if bare.fullmatch(words):
            earlier = list(scope.finditer(text, max(0, stated.start - 40), stated.start))
            if earlier and not is_ruled_out(text, *earlier[-1].span()):
                return f"{earlier[-1][0]} {words}"
            if later := _FIND.next_in_list.match(text, stated.end):
                shared = scope.match(text, later.end())
                return f"{shared[0]} {words}" if shared else None
    return None


def _with_weekday(text: str, first: Stated[date], second: Stated[date]) -> Stated[date] | None:
    """A weekday beside a date ("Tuesday, March 5") makes one date, an uncertain one if the two disagree."""
    if not _FIND.beside_weekday.fullmatch(text[first.end : second.start]):
        return None
    weekdays = [_FIND.bare_weekday.fullmatch(text[one.start : one.end]) for one in (first, second)]
    if all(weekdays):
        return None
    if not any(weekdays):
        return Stated(first.value, first.start, second.end) if first.value == second.value else None
    weekday, day = (first.value, second.value) if weekdays[0] else (second.value, first.value)
    agree = weekday and day and weekday.weekday() == day.weekday()
    return Stated(day if agree else None, first.start, second.end)


def _period(found: Match, today: date) -> tuple[date, date]:
    start, end = _whole_period(found, today)
    if not (said := found["third"] or found["third_after"]):
        return start, end
    third, length = _THIRDS.number(said), round((end - start).days / 3)
    if third == 2:  # the end of a month is its last week
        return max(start + timedelta(2 * length), end - timedelta(6)), end
    return start + timedelta(third * length), start + timedelta((third + 1) * length - 1)


def _whole_period(found: Match, today: date) -> tuple[date, date]:
    monday = today - timedelta(today.weekday())
    if found["weekend"]:
        weeks = _WEEKS.number(found["week"]) if found["week"] else _WEEKENDS.number(found["weekend"])
        return monday + timedelta(7 * weeks + 5), monday + timedelta(7 * weeks + 6)
    if found["whole"]:
        start = monday + timedelta(weeks=_WEEKS.number(found["whole"]))
        return start, start + timedelta(6)
    if found["shift"] or found["own"]:
        start = _month_start(today, _SHIFTS.number(found["shift"]) if found["shift"] else 0)
    else:
        month = _MONTHS.number(found["name"]) if found["name"] else int(found["month"])
        start = date(today.year + (month < today.month), month, 1)
    return start, start.replace(day=monthrange(start.year, start.month)[1])


def _month_start(today: date, shift: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + shift, 12)
    return date(year, month + 1, 1)


def _nearest(months: Iterable[tuple[int, int]], day: int, today: date, past: bool) -> date | None:
    for year, month in months:
        with suppress(ValueError):
            candidate = date(year, month, day)
            if candidate <= today if past else candidate >= today:
                return candidate
    return None
