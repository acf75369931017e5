"""An order's stored dosages, and whether every member of one is understood."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from . import translations
from .doses import is_clear
from .resources import Concept, Dosage, Element, Quantity, Range, Ratio, Repeat
from .schedules import abbreviated, times_of_day
from .words import vocabulary

_WHEN = re.compile(r"(MORN|AFT|EVE)(\.early|\.late)?|NOON|NIGHT|WAKE|P?HS|[AP]?C[MDV]?")
_CLOCK = re.compile(r"([01]\d|2[0-3]):[0-5]\d(:[\d.]+)?")
_DOSE_TYPES = {"ordered", "calculated", "adminamount"}
"""Any other type, such as a day's total or a loading dose, may not be what is taken each time."""


def dosages(stored: Sequence[dict[str, Any]]) -> list[Dosage]:
    """In order. Entries that differ in nothing but the amount are one dosage, stated several ways."""
    merged: dict[str, Dosage] = {}
    for dosage in sorted(map(_read, stored), key=lambda dosage: dosage.sequence or 0):
        first = merged.setdefault(dosage.model_dump_json(exclude={"doseAndRate", "id"}), dosage)
        first.doseAndRate += dosage.doseAndRate if first is not dosage else []
    return list(merged.values())


def repeat_of(dosage: Dosage) -> Repeat:
    return (dosage.timing and dosage.timing.repeat) or Repeat()


def is_understood(dosage: Dosage) -> bool:
    """Whether all that it holds can be put into words. A member that nothing here reads cannot be."""
    code, doses = dosage.timing and dosage.timing.code, dosage.doseAndRate
    named = (*dosage.additionalInstruction, dosage.asNeededCodeableConcept, dosage.site, dosage.method)
    return (
        all(map(_is_plain, _elements(dosage)))
        and all(concept.label for concept in named if concept)
        and (dosage.route is None or bool(route_name(dosage.route)))
        and (code is None or bool(code.label or abbreviated(code)))
        and all((dose.doseQuantity is None) != (dose.doseRange is None) for dose in doses)
        and all(dose.type.keys & _DOSE_TYPES for dose in doses if dose.type)
        and _is_whole(repeat_of(dosage))
    )


def route_name(route: Concept) -> str | None:
    names = (vocabulary()["home_routes"].get(coding.code) for coding in route.coding)
    return route.label or next(filter(None, names), None)


def has_frequency(repeat: Repeat) -> bool:
    """Whether it is so many times in a period. With none given, "morning and evening" is not once a day."""
    daily = (repeat.period, repeat.periodUnit) == (1, "d")
    several = [*repeat.when, *repeat.timeOfDay][1:] or (repeat.dayOfWeek[1:] and not daily)
    return bool(repeat.period and repeat.periodUnit and (repeat.frequency or not several))


def _read(stored: dict[str, Any]) -> Dosage:
    try:
        return Dosage.model_validate(stored)
    except ValidationError:  # An earlier import checked less. The extra member marks it as not understood.
        return Dosage.model_validate({"text": stored.get("text", ""), "unread": True})


def _elements(element: Element) -> Iterator[Element]:
    """Itself and all within it, apart from concepts, which are quoted by their labels."""
    yield element
    for name in type(element).model_fields:
        value = getattr(element, name)
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, Element) and not isinstance(inner, Concept):
                yield from _elements(inner)


def _is_plain(element: Element) -> bool:
    extra = {name: value for name, value in (element.model_extra or {}).items() if value not in (None, [])}
    if not all(name in ("id", "system") or _is_translation(name, value) for name, value in extra.items()):
        return False
    if isinstance(element, Ratio):
        ends = (element.numerator, element.denominator)
        return all(end and end.value for end in ends) and _has_unit(element.denominator)
    return is_clear(element) if isinstance(element, Quantity | Range) else True


def _is_translation(name: str, value: Any) -> bool:
    is_of_text = name in ("_text", "_patientInstruction") and isinstance(value, dict)
    return is_of_text and all(each.get("url") == translations.URL for each in value.get("extension", []))


def _has_unit(quantity: Quantity | None) -> bool:
    return bool(quantity and (quantity.unit or quantity.code))


def _is_whole(repeat: Repeat) -> bool:
    """Whether its codes are known, and no figure is lost for want of the members that go with it."""
    span = repeat.boundsRange
    length = repeat.boundsDuration or (span and (span.high or span.low))
    if (length and not _has_unit(length)) or (repeat.count is not None and repeat.count < 1):
        return False
    if not (all(map(_WHEN.fullmatch, repeat.when)) and all(map(_CLOCK.fullmatch, repeat.timeOfDay))):
        return False
    if not set(repeat.dayOfWeek) <= vocabulary()["written"]["weekdays"].keys():
        return False
    if has_frequency(repeat):
        return True
    # Its times, weekdays or count must then say all that the figures do.
    implied = [(None, None), (1, "d"), *[(1, "wk")] * bool(repeat.dayOfWeek)]
    is_counted = repeat.frequency in (None, times_of_day(repeat)[1] or repeat.count)
    has_span = repeat.frequencyMax or repeat.periodMax
    return (repeat.period, repeat.periodUnit) in implied and is_counted and not has_span
