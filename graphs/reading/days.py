"""Dates and runs of dates, in text whose numbers are already digits."""

import re
from calendar import monthrange
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from .lexicon import HANGUL, WORD_END, Table, either
from .negation import is_ruled_out
from .numerals import ORDINAL
from .stated import CALENDAR, COUNTS_NOTHING, Stated, scan

_WEEKDAYS = Table(CALENDAR["weekdays"] | CALENDAR["weak_weekdays"])
_MONTHS, _DAYS, _WEEKS, _WEEKENDS, _SHIFTS, _YEARS, _WHICH, _LENGTHS, _SPANS = (
    Table(CALENDAR[key])
    for key in ("months", "days", "weeks", "weekends", "month_shifts", "years", "which", "lengths", "spans")
)
_TH = rf"(?:st|nd|rd|th|{ORDINAL})(?![a-z])"
_DAY = r"(?<![\d:.])(?P<day>\d{1,2})"
_MONTH = rf"(?P<name>{_MONTHS.pattern})\.?"
_YEAR = rf"(?:,? (?:(?P<year>(?:19|20)\d\d)(?!\d| ?won| ?원)|(?P<years>{_YEARS.pattern})))?"
_KOREAN_YEAR = rf"(?:(?P<year>\d{{4}}|\d\d) ?년 ?|(?P<years>{_YEARS.pattern}) ?)?"
_KOREAN_DAY = rf"{_DAY} ?일(?! ?(?:{either(CALENDAR['durations'])}|\d회))"
_WEEKDAY = rf"(?P<weekday>{_WEEKDAYS.pattern})"
_WEEK = rf"(?P<week>{_WEEKS.pattern})"
_SHIFT = rf"(?P<shift>{_SHIFTS.pattern})"
_LENGTH = rf"(?:(?<![\d.])(?P<count>\d{{1,3}}) ?(?P<unit>{_LENGTHS.pattern})|(?P<span>{_SPANS.pattern}))"
_NO_UNIT = r"(?!\d|:\d| ?(?:[ap]\.?m\b|o\W?clock|people|mg|won))"
# "The first Monday", "every Tuesday", "a week from tomorrow", "Tuesday next month"
_UNCERTAIN = (
    rf"(?:(?:\d{ORDINAL}|every(?: other)?) |(?:째 ?주?|매주|{_SHIFTS.pattern}) ?){_WEEKDAYS.pattern}"
    rf"|(?:week|day)s? (?:from|on) (?:tomorrow|{_WEEKDAYS.pattern})"
    rf"|{_WEEKDAYS.pattern} (?:after next|(?:of )?{_SHIFTS.pattern})"
)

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
    korean = not found["year"] and re.search(HANGUL, found.string)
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


def _near(found: Match, today: date, past: bool) -> date:
    return today + timedelta(_DAYS.number(found[0]))


def _uncertain(found: Match, today: date, past: bool) -> None:
    return None


_FORMS = [
    (re.compile(pattern), read)
    for pattern, read in (
        (
            r"(?<![\w-])(?P<year>(?:19|20)\d\d)[-./] ?(?P<month>\d\d?)[-./] ?(?P<day>\d\d?)(?!\d|-\d)",
            _calendar_date,
        ),
        (rf"(?<!\d){_KOREAN_YEAR}(?P<month>\d\d?) ?월 ?{_DAY} ?일", _calendar_date),
        (rf"{_SHIFT} ?{_KOREAN_DAY}", _calendar_date),
        (_UNCERTAIN, _uncertain),
        (rf"{_DAY}{_TH} (?:day )?(?:of |in )?{_MONTH}(?! (?:be|work)\b){_YEAR}", _calendar_date),
        (rf"{_MONTH} ?(?:the )?(?P<day>\d\d?)(?:{_TH}|{_NO_UNIT}){_YEAR}", _calendar_date),
        (rf"(?<!at ){_DAY} ?(?:of )?{_MONTH}(?! (?:be|work|i)\b){_YEAR}", _calendar_date),
        (rf"{_DAY}{_TH} (?:day )?(?:of )?{_SHIFT}", _calendar_date),
        (rf"{_SHIFT},? (?:on )?(?:the )?{_DAY}{_TH}", _calendar_date),
        (
            r"(?<![\d/])(?P<month>\d\d?)/(?P<day>\d\d?)(?:/(?P<year>\d{4}|\d\d))?(?![\d/]| ?(?:개|컵|큰술"
            r"|모|쪽|cup|tsp|tbsp|kg|mg|of ))",
            _slashed,
        ),
        (
            rf"{_LENGTH} ?(?:{either(CALENDAR['forward'])}"
            rf"|(?P<back>{either(CALENDAR['backward'])})){WORD_END}",
            _counted,
        ),
        (rf"\bin {_LENGTH}", _counted),
        (rf"{_WEEK}(?:,? on |,? |에 ?)?{_WEEKDAY}", _weekday),
        (rf"{_WEEK} ?(?P<initial>[월화수목금토])(?=$| ?\d| ?오[전후])", _weekday),
        (rf"{_WEEKDAY},? (?:of )?{_WEEK}", _weekday),
        (rf"(?P<which>{_WHICH.pattern}) ?{_WEEKDAY}", _weekday),
        (rf"(?:(?<=on )|(?=(?:sat|sun),? (?:§|at \d|\d))|(?!sat\b|sun\b)){_WEEKDAY}", _weekday),
        (rf"(?!(?<={HANGUL})낼|낼[게까래]|낼 수|(?<=안)내일){_DAYS.pattern}", _near),
        (rf"(?:(?<=the )|(?<=on )|(?<=or )|(?<=§ )|^){_DAY}(?:st|nd|rd|th){COUNTS_NOTHING}", _calendar_date),
        (rf"(?:(?<=on the )|(?<=for the )|(?<=§ the )){_DAY}{ORDINAL}{COUNTS_NOTHING}", _calendar_date),
        (
            rf"(?<!박)(?<!박 )(?<! 지 )(?<![한된진은친난]지 ){_KOREAN_DAY}(?:날|{WORD_END}|(?=오[전후]))",
            _calendar_date,
        ),
    )
]
_PERIOD = re.compile(
    rf"(?:{_WEEK} ?)?(?P<weekend>{_WEEKENDS.pattern})|(?P<whole>{_WEEKS.pattern})(?![문소사])|{_SHIFT}"
    rf"|(?<!\d)(?P<month>\d\d?) ?월|\bin {_MONTH}"
)
_SCOPES = [
    (re.compile(_WEEKDAYS.pattern), re.compile(rf"{_WEEKS.pattern}(?![문소사])")),
    (
        re.compile(rf"\d\d?(?: ?일날?|{_TH})"),
        re.compile(rf"{_SHIFTS.pattern}|(?<!\d)\d\d? ?월|(?!may (?!\d)){_MONTHS.pattern}"),
    ),
]
_SHARED = re.compile(rf" (?:or|and|to) (?:{_WEEKDAYS.pattern}|(?:the )?\d\d?{_TH}) (?:of )?")


def read_dates(text: str, today: date, past: bool) -> list[Stated[date]]:
    forms = [(pattern, partial(read, today=today, past=past)) for pattern, read in _FORMS]
    merged: list[Stated[date]] = []
    for stated in scan(text, forms):
        if (whole := _with_scope(text, stated)) and (again := scan(whole, forms)):
            stated = Stated(again[0].value, stated.start, stated.end)
        if merged and (both := _with_weekday(text, merged[-1], stated)):
            merged[-1] = both
        else:
            merged.append(stated)
    return merged


def read_periods(text: str, today: date) -> list[Stated[tuple[date, date]]]:
    """Weeks, weekends and months, in text from which single dates have been struck out."""
    return scan(text, [(_PERIOD, partial(_period, today=today))])


def _with_scope(text: str, stated: Stated[date]) -> str | None:
    """A bare weekday or day with the week or month that it shares, as in "May 3rd or 4th"."""
    words = text[stated.start : stated.end]
    for bare, scope in _SCOPES:
        if bare.fullmatch(words):
            earlier = list(scope.finditer(text, max(0, stated.start - 40), stated.start))
            if earlier and not is_ruled_out(text, *earlier[-1].span()):
                return f"{earlier[-1][0]} {words}"
            if later := _SHARED.match(text, stated.end):
                shared = scope.match(text, later.end())
                return f"{shared[0]} {words}" if shared else None
    return None


def _with_weekday(text: str, first: Stated[date], second: Stated[date]) -> Stated[date] | None:
    """A weekday beside a date ("Tuesday, March 5") makes one date, an uncertain one if the two disagree."""
    if text[first.end : second.start].strip(", ") not in ("", "the", "("):
        return None
    weekdays = [re.fullmatch(_WEEKDAYS.pattern, text[one.start : one.end]) for one in (first, second)]
    if all(weekdays):
        return None
    if not any(weekdays):
        return Stated(first.value, first.start, second.end) if first.value == second.value else None
    weekday, day = (first.value, second.value) if weekdays[0] else (second.value, first.value)
    agree = weekday and day and weekday.weekday() == day.weekday()
    return Stated(day if agree else None, first.start, second.end)


def _period(found: Match, today: date) -> tuple[date, date]:
    monday = today - timedelta(today.weekday())
    if found["weekend"]:
        weeks = _WEEKS.number(found["week"]) if found["week"] else _WEEKENDS.number(found["weekend"])
        return monday + timedelta(7 * weeks + 5), monday + timedelta(7 * weeks + 6)
    if found["whole"]:
        start = monday + timedelta(weeks=_WEEKS.number(found["whole"]))
        return start, start + timedelta(6)
    if found["shift"]:
        start = _month_start(today, _SHIFTS.number(found["shift"]))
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
