"""Whether a dosage's words contradict its fields.

A text may describe every step of a course, so it agrees if any of its statements of one kind does.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product
from math import isclose

from .dosages import repeat_of
from .doses import Span, amounts, can_be_counted_out, equivalents, kind, measure, without_concentrations
from .resources import DAYS, Dosage, Quantity, Timing
from .schedules import doses_a_day, parts_of_day
from .words import cue, in_figures, says, vocabulary

_SLACK = 1.11
"""A dose may be rounded, and a month may be four weeks."""
_DRUG = {"mg", "unit"}
"""The units that measure the drug itself, and not what holds it."""


def contradicts(text: str, dosage: Dosage, medication: str) -> bool:
    text, timing, repeat = _plain(text), dosage.timing or Timing(), repeat_of(dosage)
    given, rates, written = amounts(dosage.doseAndRate, medication), doses_a_day(timing), _amounts(text)
    parts = parts_named(text)
    if parts and parts_of_day(repeat) and parts.isdisjoint(parts_of_day(repeat)):
        return True
    days = {day for day, pattern in vocabulary()["written"]["weekdays"].items() if re.search(pattern, text)}
    if (days and repeat.dayOfWeek and days.isdisjoint(repeat.dayOfWeek)) or _misfits(written, medication):
        return True
    length = repeat.boundsDuration and repeat.boundsDuration.days
    lengths = [_scaled(_span(found), _days(found)) for found in _find("length", text)]
    if length and not says(text, "steps") and _differ(lengths, [(length, length)]):
        return True
    if not rates and timing.code:  # The code may say how often in words alone.
        rates = list(_rates(_plain(timing.code.label or ""), len(parts)))
    if rates and _is_daily_total(text, written, given, rates[0]):
        return False
    # "Once a day" fits a dose that is for Mondays only if the text limits the days too.
    if _differ(list(_rates(text, len(parts))), rates if says(text, "weekday") else rates[:1]):
        return True
    readings = _readings(text, medication)
    return any(_differ(spans, [given[unit]]) for unit, spans in readings.items() if unit in given)


def disagree(one: str, other: str, medication: str) -> bool:
    """Whether two wordings of one dosage differ in how often, how much or at what time of day."""
    one, other = _plain(one), _plain(other)
    parts = [parts_named(text) for text in (one, other)]
    if all(parts) and parts[0].isdisjoint(parts[1]):
        return True
    rates = [list(_rates(text, len(parts_named(text)))) for text in (one, other)]
    ours, theirs = _readings(one, medication), _readings(other, medication)
    for unit, spans in list(theirs.items()):
        for into, scale in equivalents(medication).get(unit, {}).items():
            theirs.setdefault(into, [_scaled(span, scale) for span in spans])
    for text, total, each, often in ((one, ours, theirs, rates[1]), (other, theirs, ours, rates[0])):
        if often and _is_daily_total(text, total, {unit: spans[0] for unit, spans in each.items()}, often[0]):
            return False
    return _differ(*rates) or any(_differ(ours[unit], theirs[unit]) for unit in ours.keys() & theirs.keys())


def gives_unit(text: str, dosage: Dosage) -> bool:
    """Whether the words say what a dose that is a bare number is a number of."""
    bare = amounts(dosage.doseAndRate, "")["tablet"]
    return any(not _differ(spans, [bare]) for spans in _amounts(_plain(text)).values())


def speaks_of_a_dose(text: str) -> bool:
    """Whether it has any sign of how much or when, other than in a limit or a warning."""
    text = _plain(text)
    signs = ("pill", "steps", "weekday", "rate", "morning", "midday", "evening")
    return bool(re.search(r"\d", text)) or any(says(text, sign) for sign in signs) or any(_rates(text, 0))


def parts_covered(text: str) -> set[int]:
    """The parts of the day that it names, if they account for all of its doses."""
    text = _plain(text)
    parts = parts_named(text)
    is_all = all(most <= len(parts) for _, most in _rates(text, len(parts)))
    return parts if is_all and not says(text, "clock") else set()


def _readings(text: str, medication: str) -> dict[str, list[Span]]:
    """Each amount that the words may mean."""
    written = _amounts(text)
    # "One spray in each nostril" may be recorded as one or as two.
    if any(_find("both_sides", text)):
        written = {unit: [*spans, *(_scaled(s, 2) for s in spans)] for unit, spans in written.items()}
    # Beside a count of pills or puffs, a mass may be that of each.
    for drug, piece in product(written.keys() & _DRUG, written.keys() - _DRUG - {"ml"}):
        each = equivalents(medication).get(piece, {}).get(drug)
        masses = [(a, b) for a, b in written[drug] if each is None or isclose(each, a)]
        written[drug] += [(a * low, b * high) for a, b in masses for low, high in written[piece]]
    return written


def _misfits(written: dict[str, list[Span]], medication: str) -> bool:
    """Whether the amounts in the words cannot be those of a medicine of this strength."""
    for drug, piece in product(written, repeat=2):
        each = equivalents(medication).get(piece, {}).get(drug) if drug in _DRUG else None
        # The mass may be that of one piece or of them all.
        wholes = [(1, 1), *written[piece]]
        if each and _differ(written[drug], [_scaled(span, each) for span in wholes]):
            return True
    return not all(
        any(can_be_counted_out(span, unit, medication) for span in spans) for unit, spans in written.items()
    )


def parts_named(text: str) -> set[int]:
    return {at for at, name in enumerate(("morning", "midday", "evening")) if says(text, name)}


def _plain(text: str) -> str:
    """In figures, and without the limits and warnings, which do not say what to take."""
    text = unicodedata.normalize("NFKC", re.sub("(?=[¼½¾])", " ", text)).lower().replace("⁄", "/")
    text = in_figures(re.sub(r"(?<=\d),(?=\d{3})", "", text))
    for pattern, plain in vocabulary()["written"]["spellings"].items():
        text = re.sub(pattern, plain, text)
    fraction = r"(?<![\d.])(?:(\d) +)?([123])/([234])(?!\d)"
    text = re.sub(fraction, lambda m: str(int(m[1] or 0) + int(m[2]) / int(m[3])), text)
    return cue("not_the_dose").sub(" ", without_concentrations(text))


def _find(name: str, text: str) -> Iterator[re.Match[str]]:
    units = "|".join(vocabulary()["time_units"])
    for pattern in vocabulary()["written"][name]:
        pattern = pattern.replace(
            "<N>", r"(?<![\d./])(?P<low>\d*\.?\d+)(?: ?(?:[-–~]|to|or) ?(?P<high>\d*\.?\d+))?"
        )
        yield from re.finditer(pattern.replace("<PERIOD>", f"(?P<period>{units})"), text)


def _amounts(text: str) -> dict[str, list[Span]]:
    by_unit: dict[str, list[Span]] = {}
    for found in _find("amount", text):
        scale, unit = measure(Quantity(value=1, unit=found.groupdict().get("unit") or "tablet"))
        by_unit.setdefault(kind(unit), []).append(_scaled(_span(found), scale))
    return by_unit


def _rates(text: str, parts: int) -> Iterator[Span]:
    """In doses a day."""
    counted = [_scaled(_span(found), 1 / _days(found, "each")) for found in _find("times", text)]
    gaps = [_scaled(_span(found), _days(found)) for found in _find("interval", text)]
    yield from counted
    yield from ((1 / longest, 1 / shortest) for shortest, longest in gaps if shortest and longest)
    if says(text, "on_weekdays"):
        yield 1 / 7, 6 / 7
    # With no count, "daily" is once for each time of day that is named.
    if not (counted or gaps) or says(text, "steps"):
        most = max(1, parts, len(cue("clock").findall(text))) + 3 * says(text, "meals")
        yield from (_scaled((1, most), 1 / _days(found)) for found in _find("period", text))


def _is_daily_total(text: str, written: dict[str, list[Span]], given: dict[str, Span], rate: Span) -> bool:
    """As "two tablets a day" is of one tablet twice a day."""
    daily = any(_days(found) == 1 for found in _find("period", text)) and rate[0] > 1
    counted = any(_find("times", text)) and not says(text, "divided")
    totals = {unit: (low * rate[0], high * rate[1]) for unit, (low, high) in given.items() if unit in written}
    return daily and not counted and any(not _differ(written[unit], [totals[unit]]) for unit in totals)


def _span(found: re.Match[str]) -> Span:
    return float(found["low"]), float(found["high"] or found["low"])


def _days(found: re.Match[str], count: str = "") -> float:
    return DAYS[vocabulary()["time_units"][found["period"]]] * (int(found.groupdict().get(count) or 1) or 1)


def _scaled(span: Span, by: float) -> Span:
    return span[0] * by, span[1] * by


def _differ(written: list[Span], given: list[Span]) -> bool:
    """Whether both say something, and nothing that one says fits the other."""
    fits = (a <= high * _SLACK and low <= b * _SLACK for a, b in written for low, high in given)
    return bool(written and given) and not any(fits)
