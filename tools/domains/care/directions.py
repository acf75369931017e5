"""A FHIR dosage as fields to quote. Nothing is inferred, and what cannot be shown is flagged."""

from typing import Any

from pydantic import BaseModel

from .fhir.resources import Concept, Dosage, Quantity, Repeat

# Members that say nothing about how to take the medicine.
_SILENT = ("id", "extension", "type")


class Quote(BaseModel):
    text: str
    korean: str | None = None


class Direction(BaseModel):
    quotes: list[Quote] = []
    dose: str = ""
    times: str = ""
    period: str = ""
    period_unit: str = ""
    when: list[str] = []
    course: str = ""
    as_needed: bool = False
    needed_for: str = ""
    route: str = ""
    maximum: str = ""
    incomplete: bool = False
    """The record says more than these fields can hold."""


def direction(stored: dict[str, Any]) -> Direction:
    dosage = Dosage.model_validate(stored)
    timing, limit = dosage.timing, dosage.maxDosePerPeriod
    repeat = (timing and timing.repeat) or Repeat()
    concepts = [*dosage.additionalInstruction, *([timing.code] if timing and timing.code else [])]
    written = [(getattr(dosage, field), dosage.korean(field)) for field in ("text", "patientInstruction")]
    written += [(concept.label, concept.korean("text")) for concept in concepts]
    # SNOMED ends a name with its category, which is no part of the instruction.
    quotes = {text.removesuffix(" (qualifier value)"): korean for text, korean in reversed(written) if text}
    doses = [
        _span(_amount(dose.doseRange.low), _amount(dose.doseRange.high))
        if dose.doseRange
        else _amount(dose.doseQuantity)
        for dose in dosage.doseAndRate
    ]
    scheduled = bool(repeat.period and repeat.periodUnit)
    parts = (dosage, timing, repeat, *dosage.doseAndRate)
    unshown = [
        key
        for part in parts
        if part
        for key in part.model_extra or ()
        if key not in _SILENT and key[0] != "_"
    ]
    return Direction(
        quotes=[Quote(text=text, korean=korean) for text, korean in reversed(quotes.items())],
        dose=" / ".join(filter(None, doses)),
        times=_span(_number(repeat.frequency or 1), _number(repeat.frequencyMax)) if scheduled else "",
        period=_span(_number(repeat.period), _number(repeat.periodMax)) if scheduled else "",
        period_unit=repeat.periodUnit or "",
        when=[*repeat.dayOfWeek, *repeat.when, *(at[:5] for at in repeat.timeOfDay)],
        course=_amount(repeat.boundsDuration),
        as_needed=dosage.asNeededBoolean or dosage.asNeededCodeableConcept is not None,
        needed_for=_labels(dosage.asNeededCodeableConcept),
        route=_labels(dosage.route, dosage.site, dosage.method),
        maximum=f"{_amount(limit.numerator)} / {_amount(limit.denominator)}" if limit else "",
        incomplete=bool(
            unshown or (repeat.frequency and not scheduled) or not all(c.label for c in concepts)
        ),
    )


def _labels(*concepts: Concept | None) -> str:
    return ", ".join(concept.label for concept in concepts if concept and concept.label)


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.10f}".rstrip("0").removesuffix(".")


def _amount(quantity: Quantity | None) -> str:
    if quantity is None or quantity.value is None:
        return ""
    return f"{quantity.comparator}{_number(quantity.value)} {quantity.unit or quantity.code}".strip()


def _span(low: str, high: str) -> str:
    return f"{low}–{high}" if low and high and low != high else low or (high and f"≤ {high}")
