"""Whether a course may be over. Any sign of an end counts, and one that cannot be dated may have passed."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from .dosages import dosages, repeat_of
from .doses import amounts, kind, measure
from .periods import day, has_passed, last_day
from .resources import DAYS, Dosage, Period, Quantity, Repeat, Timing
from .schedules import abbreviated, contradicts_itself, doses_a_day
from .tables import Row
from .words import cue, in_figures, says, vocabulary

LATE_START = 30
"""Days by which a course that has a length but no dates may have been begun late."""
SHORT_COURSE, COUNTED_SUPPLY = 30, 366
"""Days for which a short course, and a limited supply, are taken to last when the order does not say."""


def is_over(order: Row, now: datetime) -> bool:
    """Whether the dosages' own dates or durations leave no doubt of it."""
    parts = dosages(order.dosage)
    if parts and all(_has_ended(part, now) for part in parts):
        return True
    lengths = [None if _ends(part) else _duration(repeat_of(part)) for part in parts]
    if not parts or None in lengths or _is_fillable(order, now):
        return False
    starts = [last_day(start, now.tzinfo) for start in _starts(order, parts)]
    return bool(starts) and (now.date() - max(starts)).days - _total(parts, lengths) > LATE_START


def may_be_over(order: Row, now: datetime) -> bool:
    """Whether anything in the order limits it, and nothing shows that the limit is still to come."""
    parts = dosages(order.dosage)
    if any(_ends(part) and not _has_ended(part, now) for part in parts):
        return False
    if _has_run_out(order, parts, now):
        return True
    limited = [part for part in parts if _ends(part) or length(part) is not None]
    if not limited or any(_goes_on(part, limited) for part in parts if part not in limited):
        return False
    counted = [part for part in limited if not _ends(part)]
    days = _total(counted, [length(part) for part in counted])
    # A step that has only a length follows on from those whose dates have passed.
    begun = [*_starts(order, counted), *(end for part in limited for end in _ends(part))]
    if counted and all(part.sequence is not None for part in limited):
        return _is_past(begun, days, now)
    return len(counted) < len(limited) or _is_past(begun, days, now)


def days_supplied(quantity: Quantity | None, parts: Sequence[Dosage], medication: str) -> float | None:
    """The longest that a quantity can last, if it is taken on one regular schedule."""
    if quantity is None or len(parts) != 1 or parts[0].as_needed:
        return None
    supplied, unit = measure(quantity)
    dose = amounts(parts[0].doseAndRate, medication).get(kind(unit))
    timing = parts[0].timing or Timing()
    rates = [] if contradicts_itself(timing) else doses_a_day(timing)
    daily = dose[0] * rates[0][0] if dose and rates else 0
    return supplied / daily if supplied > 0 and daily > 0 else None


def dated(parts: Sequence[Dosage], period: Period) -> list[Dosage]:
    """The dosages, with the order's end given to each that has none, and its start to the first step."""
    copies = [part.model_copy(deep=True) for part in parts] or [Dosage()]
    first = min(part.sequence or 0 for part in copies)
    for part in copies:
        repeat = repeat_of(part)
        own = repeat.boundsPeriod or Period()
        start = period.start if (part.sequence or 0) == first and not own.start else None
        dates = {name: at for name, at in (("start", start), ("end", period.end)) if at}
        if dates and not (_ends(part) or repeat.boundsDuration or repeat.boundsRange):
            repeat.boundsPeriod = own.model_copy(update=dates)
            part.timing = (part.timing or Timing()).model_copy(update={"repeat": repeat})
    return copies


def _has_run_out(order: Row, parts: Sequence[Dosage], now: datetime) -> bool:
    """`expectedSupplyDuration` is for one dispense, and the repeats come on top of the first."""
    supply = order.supply_days and order.supply_days * (1 + (order.repeats or 0))
    if order.short_course:
        supply = supply or _total(parts, [length(part) for part in parts]) or SHORT_COURSE
    elif _is_fillable(order, now):
        return False
    elif order.repeats is not None:
        supply = supply or COUNTED_SUPPLY
    return bool(supply) and _is_past([*_starts(order, parts), order.valid_from], supply, now)


def _goes_on(part: Dosage, limited: Sequence[Dosage]) -> bool:
    """Whether a part with no end is a dose that follows the others, and not a note on them."""
    repeat = repeat_of(part)
    follows = all(o.sequence is not None and o.sequence < (part.sequence or 0) for o in limited)
    return bool(part.doseAndRate or repeat.frequency) and (follows or repeat.boundsPeriod is not None)


def _is_past(starts: Sequence[str | None], days: float, now: datetime) -> bool:
    known: list[date] = [found for start in starts if (found := day(start, now.tzinfo))]
    return not known or (now.date() - max(known)).days > days


def _is_fillable(order: Row, now: datetime) -> bool:
    return bool(order.valid_until) and not has_passed(order.valid_until, now)


def _starts(order: Row, parts: Sequence[Dosage]) -> list[str]:
    bounds = (repeat_of(part).boundsPeriod for part in parts)
    return [start for start in (order.authored, *(each.start for each in bounds if each)) if start]


def _ends(part: Dosage) -> list[str]:
    timing = part.timing or Timing()
    if timing.repeat is None:
        return timing.event
    return [end] if (end := timing.repeat.boundsPeriod and timing.repeat.boundsPeriod.end) else []


def _has_ended(part: Dosage, now: datetime) -> bool:
    return bool(_ends(part)) and all(has_passed(end, now) for end in _ends(part))


def _total(parts: Sequence[Dosage], lengths: Sequence[float | None]) -> float:
    """Steps follow one another, but those with equal sequences run together."""
    steps: dict[int, float] = {}
    for position, (part, days) in enumerate(zip(parts, lengths, strict=True)):
        step = -position - 1 if part.sequence is None else part.sequence
        steps[step] = max(days or 0, steps.get(step, 0))
    return sum(steps.values())


def _duration(repeat: Repeat) -> float | None:
    return (repeat.boundsDuration or (repeat.boundsRange and repeat.boundsRange.high) or Quantity()).days


def length(part: Dosage) -> float | None:
    """In days. It is zero for an end that cannot be dated, and None if nothing speaks of an end."""
    timing, repeat = part.timing or Timing(), repeat_of(part)
    if repeat.boundsDuration or repeat.boundsRange:
        return _duration(repeat) or 0
    if repeat.count and not part.as_needed:
        period = (repeat.periodMax or repeat.period or 1) * DAYS[repeat.periodUnit or "d"]
        return repeat.count * period / (repeat.frequency or 1)
    if (written := _written_length(part)) is not None:
        return written
    named = timing.code and (abbreviated(timing.code) or says(timing.code.label or "", "rate"))
    recurs = repeat.period or repeat.when or repeat.timeOfDay or repeat.dayOfWeek or named or part.as_needed
    return 0 if (timing.code or timing.event or repeat.frequency) and not recurs else None


def _written_length(part: Dosage) -> float | None:
    """What is left of the words once amounts and rates are taken out may be an end, if it has a figure."""
    concepts = [*part.additionalInstruction, part.timing and part.timing.code]
    texts = (part.text, part.patientInstruction, *(concept.label for concept in concepts if concept))
    text = in_figures(cue("one_period").sub("for 1", ". ".join(filter(None, texts)).lower()))
    text = cue("dose").sub(" ", cue("rate").sub(" ", cue("counted_rate").sub(" ", text)))
    units = vocabulary()["time_units"]
    pattern = re.compile(rf"(\d+(?:\.\d+)?)(?: more)?[ -]?({'|'.join(units)})")
    if lengths := [float(figure) * DAYS[units[unit]] for figure, unit in pattern.findall(text)]:
        return min(lengths)
    return 0 if re.search(r"\d", text) or says(text, "an_end") else None
