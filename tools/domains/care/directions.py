"""A FHIR dosage as fields to quote. Nothing is inferred, and what cannot be shown whole has no dose."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Any, Literal

from pydantic import BaseModel

from .dosages import dosages, has_frequency, is_understood, repeat_of, route_name
from .doses import amount, amounts, is_bare, kind, measure, number, one_dose
from .parts import are_apart, clock_parts, is_one_dose
from .resources import Concept, Dosage, Period, Timing
from .schedules import abbreviated, contradicts_itself, doses_a_day, parts_of_day
from .words import cue
from .written import contradicts, disagree, gives_unit


class Quote(BaseModel):
    text: str
    korean: str | None = None


class Direction(BaseModel):
    numbered: bool = False
    """It is one of several doses. A dose and the remarks on it are shown as one."""
    order: Literal["after", "alongside"] | None = None
    """How it stands to the part before it, if the record says."""
    quotes: list[Quote] = []
    dose: str | None = ""
    """None if the record gives anything that disagrees, is not understood or may be a dose stated twice."""
    times: str = ""
    period: str = ""
    period_unit: str = ""
    days: list[str] = []
    """The only weekdays on which `times` and `period` hold."""
    when: list[str] = []
    dates: list[str] = []
    count: int | None = None
    course: str = ""
    starts: str = ""
    ends: str = ""
    over: bool = False
    as_needed: bool = False
    needed_for: str = ""
    route: str = ""
    maximum: str = ""
    incomplete: bool = False
    """The order has a note, which is not shown."""


def directions(
    stored: Sequence[dict[str, Any]], medication: str = "", noted: bool = False
) -> list[Direction]:
    """`noted` says that the order has a note, which is written for staff and so is not shown."""
    read = ((dosage, _direction(dosage, medication)) for dosage in dosages(stored))
    parts = [(dosage, part) for dosage, part in read if part != Direction()]
    given, shown = [dosage for dosage, _ in parts], [part for _, part in parts]
    if not is_one_dose(given):
        is_safe = are_apart(given)
        for part in shown:
            part.numbered, part.dose = True, part.dose if is_safe else None
        for (before, _), (dosage, part) in pairwise(parts):
            if before.sequence is not None and dosage.sequence is not None:
                part.order = "alongside" if dosage.sequence == before.sequence else "after"
    if noted:
        shown = shown or [Direction()]
        shown[-1].incomplete = True
    return shown


def _direction(dosage: Dosage, medication: str) -> Direction:
    timing, repeat, limit = dosage.timing or Timing(), repeat_of(dosage), dosage.maxDosePerPeriod
    concepts = [*dosage.additionalInstruction, *([timing.code] if timing.code else [])]
    written = [(getattr(dosage, field), dosage.korean(field)) for field in ("text", "patientInstruction")]
    written += [(concept.label, concept.korean("text")) for concept in concepts]
    texts = [text for pair in written for text in pair if text]
    if not is_understood(dosage) or _is_disputed(dosage, texts, medication):
        return Direction(dose=None)
    quotes = {cue("snomed_tag").sub("", text).strip(): korean for text, korean in reversed(written) if text}
    when = [*_abbreviations(timing.code), *repeat.when, *(at[:5] for at in repeat.timeOfDay)]
    scheduled, dates = has_frequency(repeat), repeat.boundsPeriod or Period()
    route = (dosage.route and route_name(dosage.route), *(c.label for c in (dosage.site, dosage.method) if c))
    return Direction(
        quotes=[Quote(text=text, korean=korean) for text, korean in reversed(quotes.items())],
        dose=one_dose(dosage.doseAndRate, medication),
        times=_span(repeat.frequency or 1, repeat.frequencyMax) if scheduled else "",
        period=_span(repeat.period, repeat.periodMax) if scheduled else "",
        period_unit=repeat.periodUnit or "",
        days=repeat.dayOfWeek if scheduled else [],
        when=when if scheduled else [*repeat.dayOfWeek, *when],
        dates=timing.event,
        count=repeat.count,
        course=amount(repeat.boundsDuration or repeat.boundsRange),
        starts=_day(dates.start or ""),
        ends=_day(dates.end or ""),
        as_needed=dosage.as_needed,
        needed_for=(dosage.asNeededCodeableConcept or Concept()).label or "",
        route=", ".join(filter(None, route)),
        maximum=f"{amount(limit.numerator)} / {amount(limit.denominator)}" if limit else "",
    )


def _is_disputed(dosage: Dosage, texts: Sequence[str], medication: str) -> bool:
    timing, repeat = dosage.timing or Timing(), repeat_of(dosage)
    named, by_clock = parts_of_day(repeat), clock_parts(repeat.timeOfDay)
    return (
        contradicts_itself(timing)
        or bool(named and by_clock and named != by_clock)
        or any(contradicts(text, dosage, medication) for text in texts)
        or any(disagree(*pair, medication) for pair in combinations(texts, 2))
        or _exceeds_maximum(dosage, timing, medication)
        or (is_bare(dosage.doseAndRate, medication) and not any(gives_unit(text, dosage) for text in texts))
    )


def _exceeds_maximum(dosage: Dosage, timing: Timing, medication: str) -> bool:
    """Whether even the least that it directs is too much. Of a dose that is as needed, that is one."""
    limit = dosage.maxDosePerPeriod
    if not (limit and limit.numerator and limit.numerator.value and limit.denominator):
        return False
    days, doses = limit.denominator.days, 1
    if days and not dosage.as_needed and (rates := doses_a_day(timing)):
        days *= 28 / 31 if days >= 31 else 1  # A month may be four weeks.
        doses = max(1, int(rates[-1 if days <= 1 else 0][0] * days + 1e-9))
        doses = min(doses, (timing.repeat and timing.repeat.count) or doses)
    most, unit = measure(limit.numerator)
    each = ({"dose": (1, 1)} | amounts(dosage.doseAndRate, medication)).get(kind(unit))
    return each is not None and each[0] * doses > most * (1 + 1e-9)


def _abbreviations(code: Concept | None) -> list[str]:
    """The likes of BID, where the record does not put them into words."""
    codings = code.coding if code and not code.label else []
    return [each.code.upper() for each in codings if abbreviated(Concept(coding=[each]))][:1]


def _day(written: str) -> str:
    """A time in UTC is kept whole, since its date may not be the patient's."""
    return written if written.endswith(("Z", "+00:00")) else written.partition("T")[0]


def _span(*ends: float | None) -> str:
    return "–".join(dict.fromkeys(number(end) for end in ends if end))
