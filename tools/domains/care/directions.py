"""A FHIR dosage as fields to quote. Nothing is inferred, and what cannot be shown is flagged."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from .doses import amount, amounts, kind, measure, number, one_dose
from .resources import Concept, Dosage, Period, Repeat, Timing
from .schedules import contradicts_itself, doses_a_day
from .words import cue
from .written import contradicts, disagree, parts_named

# Members that say nothing about how to take the medicine.
_SILENT = ("id", "extension")


class Quote(BaseModel):
    text: str
    korean: str | None = None


class Direction(BaseModel):
    order: Literal["after", "alongside"] | None = None
    """How it stands to the part before it, if the record says."""
    quotes: list[Quote] = []
    dose: str | None = ""
    """None if the record gives amounts that disagree, or words that contradict its fields."""
    times: str = ""
    period: str = ""
    period_unit: str = ""
    days: list[str] = []
    """The only weekdays on which `times` and `period` hold."""
    when: list[str] = []
    unclear_timing: bool = False
    """The record's schedule contradicts itself, so none of it is given."""
    course: str = ""
    starts: str = ""
    ends: str = ""
    over: bool = False
    as_needed: bool = False
    needed_for: str = ""
    route: str = ""
    maximum: str = ""
    incomplete: bool = False
    """The record says more than these fields can hold."""


def dosages(stored: Sequence[dict[str, Any]]) -> list[Dosage]:
    """In order. Entries that differ in nothing but the amount are one dosage, stated several ways."""
    merged: dict[str, Dosage] = {}
    for dosage in sorted(map(_read, stored), key=lambda dosage: dosage.sequence or 0):
        first = merged.setdefault(dosage.model_dump_json(exclude={"doseAndRate", *_SILENT}), dosage)
        first.doseAndRate += dosage.doseAndRate if first is not dosage else []
    return list(merged.values())


def directions(
    stored: Sequence[dict[str, Any]], medication: str = "", noted: bool = False
) -> list[Direction]:
    """`noted` says that the order has a note, which is written for staff and so is not shown."""
    given = dosages(stored)
    read = ((dosage.sequence, _direction(dosage, medication)) for dosage in given)
    parts = [(sequence, part) for sequence, part in read if part != Direction()]
    for (before, _), (sequence, part) in pairwise(parts):
        if before is not None and sequence is not None:
            part.order = "alongside" if sequence == before else "after"
    shown = [part for _, part in parts]
    if shown and any(_may_restate(*pair, medication) for pair in combinations(given, 2)):
        shown[0].dose = None
    if noted:
        shown = shown or [Direction()]
        shown[-1].incomplete = True
    return shown


def _may_restate(one: Dosage, other: Dosage, medication: str) -> bool:
    """Whether two parts give the same amount at the same times, which would read as a double dose."""
    ours, theirs = (parts_named(f"{d.text} {d.patientInstruction}") for d in (one, other))
    first, second = (amounts(d.doseAndRate, medication) for d in (one, other))
    is_as_much = any(first[unit] == second[unit] for unit in first.keys() & second.keys())
    is_same_step = (one.sequence, one.as_needed) == (other.sequence, other.as_needed)
    timings = [d.timing for d in (one, other) if d.timing]
    is_together = bool(timings) and _schedule(timings[0]) == _schedule(timings[-1])
    return is_as_much and is_same_step and is_together and (ours == theirs or not (ours and theirs))


def _schedule(timing: Timing) -> tuple[Any, ...]:
    """However it is written: once a day is every 24 hours."""
    repeat, rates = (
        timing.repeat or Repeat(),
        [round(rate, 6) for span in doses_a_day(timing)[:1] for rate in span],
    )
    return rates, repeat.when, repeat.timeOfDay, repeat.dayOfWeek, repeat.boundsPeriod, repeat.boundsDuration


def _read(stored: dict[str, Any]) -> Dosage:
    try:
        return Dosage.model_validate(stored)
    except ValidationError:  # An earlier import checked less. What cannot be read is flagged as not shown.
        return Dosage.model_validate({"text": stored.get("text", ""), "unread": True})


def _direction(dosage: Dosage, medication: str) -> Direction:
    unclear = dosage.timing is not None and contradicts_itself(dosage.timing)
    timing, limit = None if unclear else dosage.timing, dosage.maxDosePerPeriod
    repeat = (timing and timing.repeat) or Repeat()
    concepts = [*dosage.additionalInstruction, *([timing.code] if timing and timing.code else [])]
    written = [(getattr(dosage, field), dosage.korean(field)) for field in ("text", "patientInstruction")]
    written += [(concept.label, concept.korean("text")) for concept in concepts]
    quotes = {cue("snomed_tag").sub("", text).strip(): korean for text, korean in reversed(written) if text}
    when = [*repeat.when, *(at[:5] for at in repeat.timeOfDay)]
    # With no frequency, "morning and evening, every day" is not once a day.
    daily = (repeat.period, repeat.periodUnit) == (1, "d")
    several = when[1:] or (repeat.dayOfWeek[1:] and not daily)
    scheduled = bool(repeat.period and repeat.periodUnit and (repeat.frequency or not several))
    dates = repeat.boundsPeriod or Period()
    parts = (dosage, timing, repeat, *dosage.doseAndRate)
    extra = (key for part in parts if part for key in part.model_extra or ())
    unknown = any(key not in _SILENT and key[0] != "_" for key in extra)
    blank = any(not amount(dose.doseRange or dose.doseQuantity) for dose in dosage.doseAndRate)
    unshown = (
        unknown or blank or repeat.count or (timing and timing.event) or not all(c.label for c in concepts)
    )
    texts = (text for pair in written for text in pair if text)
    disputed = any(contradicts(text, dosage, timing, medication) for text in texts)
    disputed = (
        disputed
        or disagree(dosage.text, dosage.patientInstruction)
        or _exceeds_maximum(dosage, timing, medication)
    )
    return Direction(
        quotes=[Quote(text=text, korean=korean) for text, korean in reversed(quotes.items())],
        dose=None if disputed else one_dose(dosage.doseAndRate, medication),
        times=_span(repeat.frequency or 1, repeat.frequencyMax) if scheduled else "",
        period=_span(repeat.period, repeat.periodMax) if scheduled else "",
        period_unit=repeat.periodUnit or "",
        days=repeat.dayOfWeek if scheduled else [],
        when=when if scheduled else [*repeat.dayOfWeek, *when],
        unclear_timing=unclear,
        course=amount(repeat.boundsDuration or repeat.boundsRange),
        starts=(dates.start or "").partition("T")[0],
        ends=(dates.end or "").partition("T")[0],
        as_needed=dosage.as_needed,
        needed_for=_labels(dosage.asNeededCodeableConcept),
        route=_labels(dosage.route, dosage.site, dosage.method),
        maximum=f"{amount(limit.numerator)} / {amount(limit.denominator)}" if limit else "",
        incomplete=bool(unshown or ((repeat.frequency or repeat.period) and not scheduled)),
    )


def _exceeds_maximum(dosage: Dosage, timing: Timing | None, medication: str) -> bool:
    """Whether even the least that it directs is too much. Of a dose that is as needed, that is one."""
    limit = dosage.maxDosePerPeriod
    if not (limit and limit.numerator and limit.numerator.value and limit.denominator):
        return False
    days, doses = limit.denominator.days, 1
    if days and timing and not dosage.as_needed and (rates := doses_a_day(timing)):
        days *= 28 / 31 if days >= 31 else 1  # A month may be four weeks.
        doses = max(1, int(rates[-1 if days <= 1 else 0][0] * days + 1e-9))
        doses = min(doses, (timing.repeat and timing.repeat.count) or doses)
    most, unit = measure(limit.numerator)
    each = ({"dose": (1, 1)} | amounts(dosage.doseAndRate, medication)).get(kind(unit))
    return each is not None and each[0] * doses > most * (1 + 1e-9)


def _labels(*concepts: Concept | None) -> str:
    return ", ".join(concept.label for concept in concepts if concept and concept.label)


def _span(*ends: float | None) -> str:
    return "–".join(dict.fromkeys(number(end) for end in ends if end))
