"""The amount of one dose. FHIR's `doseAndRate` restates that amount, so its entries are never added up."""

import re
from collections.abc import Sequence
from math import inf, isclose

from .resources import Dose, Quantity, Range
from .words import says, vocabulary

Span = tuple[float, float]
"""The least and the most."""

_MILLIGRAMS = {"g": 1000, "mg": 1, "mcg": 0.001, "ug": 0.001, "µg": 0.001, "μg": 0.001}
_MILLILITRES = {"ml": 1, "cc": 1, "tsp": 5, "tbsp": 15}
_PIECES = ("tablet", "puff", "patch", "suppository", "sachet")
"""What a strength is for when the name does not say."""
_STRENGTH = re.compile(
    rf"(\d*\.?\d+) ?({'|'.join(_MILLIGRAMS)}|%|units?|unt|iu|u|meq|mmol)(?![a-z])"
    r"(?: ?(?:/|per |in (?=\d)) ?(\d*\.?\d+)? ?([a-z]+))?"
)
_LEAST_PILLS, _MOST_PILLS = 0.1, 40
_ROUNDING = 0.1
"""How far a prescriber may have rounded a calculated dose."""


def one_dose(entries: Sequence[Dose], medication: str = "") -> str | None:
    """The dose, once in each unit, or None if the entries disagree with each other or with the strength."""
    by_unit: dict[str, Dose] = {}
    for dose in sorted(filter(_ends, entries), key=lambda dose: "ordered" not in _types(dose)):
        first = by_unit.setdefault(_unit(dose), dose)
        rounded = "ordered" in _types(first) and "calculated" in _types(dose)
        if not _agree(first, dose, _ROUNDING if rounded else 1e-9):
            return None
    for unit, dose in by_unit.items():
        for other, scale in equivalents(medication).get(kind(unit), {}).items():
            if unit and other in by_unit and not _agree(dose, by_unit[other], _ROUNDING, scale):
                return None
    if not _can_be_counted_out(entries, medication):
        return None
    # A dose for each kilogram, or a number with no unit, matters only where nothing plainer was worked out.
    plain = {unit: dose for unit, dose in by_unit.items() if unit and "/" not in unit} or by_unit
    counted = [dose for unit, dose in plain.items() if unit != "mg"]
    # Only their types could say that "2 tablet" and "5 mL" are the same dose.
    if len({frozenset(_types(dose)) for dose in counted}) < len(counted):
        return None
    shown = [amount(dose.doseRange or dose.doseQuantity) for dose in (*counted, plain.get("mg")) if dose]
    return f"{shown[0]} ({', '.join(shown[1:])})" if shown[1:] else "".join(shown)


def _can_be_counted_out(entries: Sequence[Dose], medication: str) -> bool:
    """A dose that comes to a bottle of pills, or to a crumb of one, has the wrong unit."""
    low, high = amounts(entries, medication).get("tablet", (1, 1)) if says(medication, "pill") else (1, 1)
    return low <= _MOST_PILLS and high >= _LEAST_PILLS


def amounts(entries: Sequence[Dose], medication: str) -> dict[str, Span]:
    """The dose in each unit that it can be put in. Any pill, or a bare number of them, is a "tablet"."""
    found: dict[str, Span] = {}
    for dose in filter(_ends, entries):
        values, limits = [measure(end)[0] for end in _ends(dose)], dose.doseRange
        sign = dose.doseQuantity.comparator if dose.doseQuantity else ""
        low = 0 if "<" in sign or (limits and not limits.low) else values[0]
        high = inf if ">" in sign or (limits and not limits.high) else values[-1]
        found.setdefault(kind(_unit(dose)), (low, high))
    for unit, (low, high) in list(found.items()):
        for other, scale in equivalents(medication).get(unit, {}).items():
            found.setdefault(other, (low * scale, high * scale))
    return found


def kind(unit: str) -> str:
    return "tablet" if unit in ("capsule", "") else unit


def amount(value: Quantity | Range | None) -> str:
    if isinstance(value, Range):
        low, high = amount(value.low), amount(value.high)
        if not (low and high):
            return f"≥ {low}" if low else high and f"≤ {high}"
        figure, _, unit = low.partition(" ")
        return high if low == high else f"{figure if unit == high.partition(' ')[2] else low}–{high}"
    if value is None or value.value is None:
        return ""
    return f"{value.comparator}{number(value.value)} {value.unit or value.code}".strip()


def number(value: float) -> str:
    return f"{value:.10f}".rstrip("0").removesuffix(".")


def equivalents(medication: str) -> dict[str, dict[str, float]]:
    """What one of each unit comes to in others, if the name gives one strength and so is no mixture."""
    name = re.sub(r"(?<=\d),(?=\d{3})", "", medication.lower())
    found = _STRENGTH.findall(name)
    if len(found) != 1 or re.search(r"[/+]|\d[-,] ?\d", _STRENGTH.sub("0", name)):
        return {}
    figure, unit, count, per = found[0]
    if unit == "%":  # A gram in 100 mL.
        unit, count, per = "g", "100", "ml"
    held, drug = measure(Quantity(value=float(figure), unit=unit))
    size, form = measure(Quantity(value=float(count or 1), unit=per))
    if form in ("h", "hr", "hour", "day"):  # A patch is named for what it releases.
        size, form = 1, "patch"
    if not (held and size) or form == drug:
        return {}
    forms = _PIECES if form in ("", "dose") else (kind(form),)
    return {drug: dict.fromkeys(forms, size / held), **{each: {drug: held / size} for each in forms}}


def without_concentrations(text: str) -> str:
    """Without the likes of "250 mg per 5 mL", which describe the medicine and not the dose."""
    forms = ("ml", "drop", *_PIECES)
    return _STRENGTH.sub(lambda m: " " if measure(Quantity(unit=m[4] or ""))[1] in forms else m[0], text)


def _types(dose: Dose) -> set[str]:
    return dose.type.keys if dose.type else set()


def _ends(dose: Dose) -> list[Quantity]:
    """The least and the most that it allows."""
    ends = (dose.doseRange.low, dose.doseRange.high) if dose.doseRange else (dose.doseQuantity,) * 2
    return [end for end in ends if end and end.value is not None]


def measure(quantity: Quantity) -> tuple[float, str]:
    """The value and unit in one spelling, with any mass in milligrams and any volume in millilitres."""
    value = quantity.value or 0
    unit = (quantity.unit or quantity.code).lower().removesuffix("(s)").removesuffix("s")
    unit = vocabulary()["dose_units"].get(unit, unit)
    scale = _MILLIGRAMS.get(quantity.code) or _MILLIGRAMS.get(unit)
    if unit in _MILLILITRES:
        return value * _MILLILITRES[unit], "ml"
    return (value * scale, "mg") if scale else (value, unit)


def _unit(dose: Dose) -> str:
    return measure(_ends(dose)[0])[1]


def _agree(one: Dose, other: Dose, tolerance: float, scale: float = 1) -> bool:
    ours, theirs = ([measure(end)[0] for end in _ends(dose)] for dose in (one, other))
    return len(ours) == len(theirs) and all(
        isclose(a * scale, b, rel_tol=tolerance) for a, b in zip(ours, theirs, strict=True)
    )
