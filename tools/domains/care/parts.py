"""Whether several dosages can be read side by side. Unless shown to be apart, two may be one dose twice."""

from collections.abc import Sequence
from itertools import combinations

from .courses import length
from .dosages import repeat_of
from .periods import is_before
from .resources import Dosage, Period, Timing
from .schedules import doses_a_day, parts_of_day
from .written import parts_covered, speaks_of_a_dose

_MIDDAY, _EVENING = "11", "17"
"""The hours at which they begin."""


def is_one_dose(parts: Sequence[Dosage]) -> bool:
    """Whether all but one of them are remarks, such as "Take with food"."""
    return len(parts) < 2 or sum(not _is_remark(part) for part in parts) == 1


def are_apart(parts: Sequence[Dosage]) -> bool:
    """Whether no two can fall due together. They are in order of sequence."""
    return all(_follows(*pair) or _are_at_other_times(*pair) for pair in combinations(parts, 2))


def clock_parts(times: Sequence[str]) -> set[int]:
    return {(at >= _MIDDAY) + (at >= _EVENING) for at in times}


def _is_remark(part: Dosage) -> bool:
    timing, repeat = part.timing or Timing(), repeat_of(part)
    is_timed = (
        timing.code
        or timing.event
        or repeat.model_dump(exclude_defaults=True).keys() - {"when", "boundsPeriod"}
    )
    return not (
        part.doseAndRate
        or part.as_needed
        or is_timed
        or parts_of_day(repeat)
        or speaks_of_a_dose(_words(part))
    )


def _follows(first: Dosage, second: Dosage) -> bool:
    """Some systems number every entry, so a later sequence is a later step only if the earlier one ends."""
    if first.sequence is None or second.sequence is None or first.sequence == second.sequence:
        return False
    end, later = _dates(first).end, _dates(second)
    if later.start and is_before(later.start, end):
        return False
    return bool(length(first)) or bool(end and (later.end is None or is_before(end, later.end)))


def _are_at_other_times(one: Dosage, other: Dosage) -> bool:
    if is_before(_dates(one).end, _dates(other).start) or is_before(_dates(other).end, _dates(one).start):
        return True
    return any(
        ours and theirs and ours.isdisjoint(theirs)
        for ours, theirs in zip(_times(one), _times(other), strict=True)
    )


def _times(part: Dosage) -> tuple[set[str], set[str], set[int]]:
    """The weekdays, clock times and parts of the day to which it keeps. Each is empty if not known."""
    repeat = repeat_of(part)
    named = clock_parts(repeat.timeOfDay) or parts_of_day(repeat) or parts_covered(_words(part))
    rates = doses_a_day(part.timing or Timing())
    is_all = bool(repeat.timeOfDay) or not rates or rates[-1][1] <= len(named)
    return set(repeat.dayOfWeek), {at[:5] for at in repeat.timeOfDay}, named if is_all else set()


def _dates(part: Dosage) -> Period:
    repeat, events = (
        repeat_of(part),
        sorted(part.timing.event if part.timing and not part.timing.repeat else []),
    )
    return Period(start=events[0], end=events[-1]) if events else repeat.boundsPeriod or Period()


def _words(part: Dosage) -> str:
    labels = (concept.label for concept in part.additionalInstruction)
    return ". ".join(filter(None, (part.text, part.patientInstruction, *labels)))
