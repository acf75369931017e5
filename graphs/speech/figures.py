"""Finds the amounts, dates, times and codes in a sentence, each as the facts that it needs and gives."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import partial
from itertools import product
from typing import NamedTuple

from ..reading.scanning import Stated, scan
from .vocabulary import MONTHS, UNITS, WEEKDAYS, WORDS, patterns_in_any_case

Fact = tuple[object, ...]
"""A kind and a value, such as ("dollar", 50) or ("time", 15, 0)."""
Match = re.Match[str]

CURRENCIES = {word: currency for currency, words in WORDS["currencies"].items() for word in words}
FIND = patterns_in_any_case(
    "figures",
    unit=UNITS,
    currency=CURRENCIES,
    sign=[word for word in CURRENCIES if not word.isalpha() or re.fullmatch("(?!won|yen)[a-z]{3}", word)],
    month_name=MONTHS,
    weekday_name=WEEKDAYS,
    **{name: WORDS[name] for name in ("am", "pm", "oclock", "hours", "at_hour", "minutes", "hour_names")},
    **{name: WORDS[name] for name in ("through", "qualifiers", "shouted")},
)
SMALL_COUNT = 10
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
_DAY_MARKS = ("일", "日", "号", "號")


class Figure(NamedTuple):
    needs: list[set[Fact]]  # In prose, it is supported when the sources give one fact of every set.
    gives: set[Fact]  # In a source, it supports these.


class _Setting(NamedTuple):
    sentence: str
    today: date
    decimal_comma: bool


def figures(sentence: str, today: date, decimal_comma: bool) -> list[Stated[Figure]]:
    """The figures of a sentence whose numbers are in digits. One that cannot be read has no value."""
    setting = _Setting(sentence, today, decimal_comma)
    forms = _FORMS if re.search(r"\d", sentence) else _FORMS_WITHOUT_DIGITS
    return scan(sentence, [(form, partial(read, setting=setting)) for form, read in forms])


def on_day(year: int | None, month: int | None, day: int | None, weekday: int | None = None) -> set[Fact]:
    """What a date supports: itself, with any of its parts left out."""
    return {("date", *parts) for parts in product((year, None), (month, None), (day, None), (weekday, None))}


def _date(found: Match, setting: _Setting) -> Figure:
    said = {name: text for name, text in found.groupdict().items() if text}
    year, month, day, last, either = (
        int(said[name]) if name in said else None for name in ("year", "month", "day", "last", "either")
    )
    year = year + 2000 if year is not None and year < 100 else year
    month = MONTHS[said["name"].casefold()] if "name" in said else month
    before = FIND.weekday_before.search(setting.sentence, max(0, found.start() - 24), found.start())
    beside = before or FIND.weekday_after.match(setting.sentence, found.end())
    weekday = WEEKDAYS[beside["name"].casefold()] if beside and day and not last else None
    # 05/06 is either of two dates, and "May 20-22" is both of two.
    ends = [[(either, day), (day, either)]] if either else [[(month, each)] for each in {day, last or day}]
    gives: set[Fact] = {("number", year)}
    for month, day in (reading for end in ends for reading in end):
        gives |= on_day(year, month, day, weekday)
        coming = setting.today.year + ((month or 0, day or 0) < (setting.today.month, setting.today.day))
        for each in [year] if year else {setting.today.year, coming}:
            gives |= on_day(each, month, day, _weekday(each, month, day) if weekday is None else weekday)
    return Figure([{("date", year, *reading, weekday) for reading in end} for end in ends], gives)


def _weekday(year: int, month: int | None, day: int | None) -> int | None:
    try:
        return date(year, month or 0, day or 0).weekday()
    except ValueError:
        return None


def _time(found: Match, setting: _Setting) -> Figure:
    said = {name: text.casefold() for name, text in found.groupdict().items() if text}
    written = said.get("hour") or WORDS["hour_names"][said["name"]].zfill(2)
    hour = int(written)
    minute = int(said.get("minute") or said.get("dotted") or WORDS["minutes"].get(said.get("fraction"), 0))
    part = said.get("before") or said.get("after")
    if part and hour <= 12:
        hours = [hour % 12 + 12 * (part in WORDS["pm"])]
    elif hour > 12 or written.startswith("0") or "name" in said:
        hours = [hour % 24]
    else:
        hours = [hour, (hour + 12) % 24]
    needs: set[Fact] = {("time", each, minute) for each in hours}
    # A source's "9:15" is in the morning, but its "3:00" may not be.
    gives: set[Fact] = {("time", hours[0], minute)} if hour > 6 and ":" in found[0] else set(needs)
    if "length" in said and not part and not setting.sentence[: found.start()].endswith(("às ", "las ")):
        length = _measured(hour + Decimal(minute) / 60, "h")
        needs, gives = needs | length.needs[0], gives | length.gives
    return Figure([needs], gives)


def _quantity(found: Match, setting: _Setting) -> Figure:
    said = found.groupdict()
    unit = (said.get("unit") or "").casefold().replace("百分之", "%")
    grouped = setting.decimal_comma or unit in CURRENCIES
    scale = _SCALES[(said.get("scale") or "").casefold()]
    values = [_value(text, grouped) * scale for text in (said["value"], said.get("last")) if text]
    if unit:
        ends = [_measured(value, unit) for value in values]
        return Figure([end.needs[0] for end in ends], {fact for end in ends for fact in end.gives})
    (value,) = values
    gives: set[Fact] = {("number", value), ("unitless", value)}
    if said["counts"] is None and said["noun"] is None:
        gives |= {("price", value), ("percent", value * 100 if value < 1 else value)}
    needs: set[Fact] = {("number", value)}
    if not found[0][-1].isdigit():  # "the 20th"
        needs.add(("date", None, None, value, None))
    is_small = value <= SMALL_COUNT and said["value"].isdigit() and len(said["value"]) <= 2
    return Figure([] if is_small else [needs], gives)


def _measured(value: Decimal, unit: str) -> Figure:
    meant: set[Fact] = {(measure, value * size) for measure, size in UNITS.get(unit, ())}
    needs = set(meant)
    for measure, size in UNITS.get(unit, ()):
        if measure in WORDS["currencies"]:
            needs.add(("price", value * size))
        elif measure != "percent":
            needs.add(("unitless", value))
    if unit in _DAY_MARKS:  # 20일 is twenty days, or the 20th.
        needs.add(("date", None, None, value, None))
    if unit not in UNITS or (value > 1900 and ("months", 12) in UNITS[unit]):  # 12号 and 2024년
        needs.add(("number", value))
    return Figure([needs], meant | {("number", value)})


def _value(written: str, dots_group: bool) -> Decimal:
    """The last mark is the decimal point, unless it sets off thousands."""
    *groups, last = re.split("[.,]", re.sub("[ ']", "", written))
    marks = re.findall("[.,]", written)
    if len(marks) == 1:
        is_whole = (
            len(last) == 3 and groups != ["0"] and len(groups[0]) <= 3 and (marks == [","] or dots_group)
        )
    else:
        is_whole = len(set(marks)) < 2
    return Decimal("".join(groups) + ("" if is_whole else ".") + last)


def _code(found: Match, setting: _Setting) -> Figure:
    """A code gives its runs of digits as plain numbers, for "flight 39" and "the card ending in 1486"."""
    code = found[0].casefold()
    whole: Fact = ("code", re.sub("[-_]", "", code))
    numbers = {("number", Decimal(digits)) for run in re.findall(r"\d+", code) for digits in (run, run[-4:])}
    return Figure([{whole}], {whole, *numbers, *(("code", piece) for piece in re.split("[-_]", code))})


def _phone(found: Match, setting: _Setting) -> Figure:
    """It may be said without its country or area code, or by its last digits."""
    digits = re.sub(r"\D", "", found[0])[-30:]
    ends = {digits[start:] for start in range(len(digits) - 3)} | set(re.findall(r"\d+", found[0]))
    gives: set[Fact] = {("number", Decimal(end)) for end in ends}
    return Figure([{("number", Decimal(digits))}], gives | {("price", Decimal(digits))})


_READERS: dict[str, Callable[..., Figure]] = {
    "nothing": lambda found, setting: Figure([], set()),
    "date": _date,
    "phone": _phone,
    "time": _time,
    "quantity": _quantity,
    "code": _code,
    "capitals": _code,
}
_FORMS = [(form, _READERS[name.partition("/")[0]]) for name, form in vars(FIND).items() if "/" in name]
_FORMS_WITHOUT_DIGITS = [(vars(FIND)["time/named"], _time), (vars(FIND)["capitals/any"], _code)]
