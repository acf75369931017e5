"""Whether the members of a FHIR Timing agree on how often a dose is taken."""

from math import isclose

from .resources import DAYS, Concept, Repeat, Timing

# FHIR's TimingAbbreviation, as doses a day.
_ABBREVIATIONS = {
    "BID": 2, "TID": 3, "QID": 4, "AM": 1, "PM": 1, "QD": 1, "BED": 1, "QOD": 1 / 2, "WK": 1 / 7,
    "MO": 1 / DAYS["mo"], **{f"Q{hours}H": 24 / hours for hours in (1, 2, 3, 4, 6, 8, 12)},
}  # fmt: skip
# The codes of `when` that come once a day. Two from one group may be the same moment.
_PARTS_OF_DAY = (
    {"MORN", "WAKE", "PHS", "CM", "ACM", "PCM"},
    {"NOON", "AFT", "CD", "ACD", "PCD"},
    {"EVE", "NIGHT", "HS", "CV", "ACV", "PCV"},
)


def abbreviated(code: Concept) -> float | None:
    """The doses a day that a code such as BID stands for."""
    names = (name.upper() for name in (*(coding.code for coding in code.coding), code.text))
    return next((_ABBREVIATIONS[name] for name in names if name in _ABBREVIATIONS), None)


def times_of_day(repeat: Repeat) -> tuple[int, int]:
    """The fewest and the most doses a day that its times name. "With meals" names none."""
    codes = [code.partition(".")[0] for code in set(repeat.when)]
    groups = [sum(code in group for code in codes) for group in _PARTS_OF_DAY]
    clock = len(set(repeat.timeOfDay))
    return (clock, clock) if clock else (sum(map(bool, groups)), sum(groups))


def contradicts_itself(timing: Timing) -> bool:
    repeat = timing.repeat or Repeat()
    spans = ((repeat.frequency, repeat.frequencyMax), (repeat.period, repeat.periodMax))
    if any(low is not None and (low <= 0 or low > (low if high is None else high)) for low, high in spans):
        return True
    dates = repeat.boundsPeriod
    if dates and dates.start and dates.end and dates.start[:10][: len(dates.end)] > dates.end[:10]:
        return True
    coded = abbreviated(timing.code) if timing.code else None
    if not (repeat.period and repeat.periodUnit):
        return bool(coded) and not _fits(repeat, coded, coded, 1 / coded if coded < 1 else 1)
    days = repeat.period * DAYS[repeat.periodUnit]
    if repeat.frequency is None and days >= 1:  # The times and weekdays then say how often.
        return bool(repeat.dayOfWeek) and days > 1 and not _is_weeks(repeat, days)
    least, most = _rate(repeat, days)
    return bool(coded and not _overlap(coded, coded, least, most)) or not _fits(repeat, least, most, days)


def doses_a_day(timing: Timing) -> list[tuple[float, float]]:
    """The least and most on average, if it says. If it names weekdays, those of such a day follow."""
    repeat = timing.repeat or Repeat()
    fewest, named = times_of_day(repeat)
    days = repeat.period * DAYS[repeat.periodUnit] if repeat.period and repeat.periodUnit else 0
    by_times = (fewest or 1, named or (4 if repeat.when else 1))
    if days and (repeat.frequency or days < 1):
        rate = _rate(repeat, days)
    elif coded := timing.code and abbreviated(timing.code):
        rate, days = (coded, coded), 1 / coded
    elif days or fewest > 1 or repeat.dayOfWeek:
        share = (len(set(repeat.dayOfWeek)) or 1) / days if days > 1 else 1
        rate = (by_times[0] * share, by_times[1] * share)
    else:
        return []
    if not repeat.dayOfWeek:
        return [rate]
    share = len(set(repeat.dayOfWeek)) / 7
    return [rate, by_times] if days > 1 else [(rate[0] * share, rate[1] * share), rate]


def parts_of_day(repeat: Repeat) -> set[int]:
    """Which of the morning, the middle of the day and the evening its `when` names, counted from 0."""
    codes = {code.partition(".")[0] for code in repeat.when}
    return {at for at, group in enumerate(_PARTS_OF_DAY) if codes & group}


def _rate(repeat: Repeat, days: float) -> tuple[float, float]:
    longest = repeat.periodMax * DAYS[repeat.periodUnit or "d"] if repeat.periodMax else days
    return (repeat.frequency or 1) / longest, (repeat.frequencyMax or repeat.frequency or 1) / days


def _fits(repeat: Repeat, least: float, most: float, days: float) -> bool:
    """Whether the times and weekdays allow a rate of doses a day, which is given for a period of `days`."""
    fewest, named = times_of_day(repeat)
    if days <= 1:  # Weekdays only say on which days the rate holds.
        return not named or _overlap(fewest, named, least, most)
    if not repeat.dayOfWeek:
        return fewest <= most * days + 1e-9
    if repeat.periodUnit in ("mo", "a"):
        return True
    weekdays = len(set(repeat.dayOfWeek))
    doses = (weekdays * (fewest or 1), weekdays * (named or 1))
    return _is_weeks(repeat, days) and _overlap(*doses, least * days, most * days)


def _is_weeks(repeat: Repeat, days: float) -> bool:
    return repeat.periodUnit in ("mo", "a") or isclose(days / 7, round(days / 7))


def _overlap(low: float, high: float, other_low: float, other_high: float) -> bool:
    return low <= other_high + 1e-9 and other_low <= high + 1e-9
