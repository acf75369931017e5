"""The amount of one dose. FHIR's `doseAndRate` restates that amount, so its entries are never added up."""

import re
from collections.abc import Sequence
from math import inf, isclose

from .fhir.resources import Dose, Quantity, Range
from .words import vocabulary

Span = tuple[float, float]
"""The least and the most."""

_MILLIGRAMS = {"g": 1000, "mg": 1, "mcg": 0.001, "ug": 0.001, "µg": 0.001, "μg": 0.001}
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
    pills, mass = by_unit.get("tablet") or by_unit.get("capsule"), by_unit.get("mg")
    if pills and mass and (each := strength(medication)) and not _agree(pills, mass, _ROUNDING, each):
        return None
    # A dose for each kilogram, or a number with no unit, matters only where nothing plainer was worked out.
    plain = {unit: dose for unit, dose in by_unit.items() if unit and "/" not in unit} or by_unit
    counted = [dose for unit, dose in plain.items() if unit != "mg"]
    # Only their types could say that "2 tablet" and "5 mL" are the same dose.
    if len({frozenset(_types(dose)) for dose in counted}) < len(counted):
        return None
    shown = [amount(dose.doseRange or dose.doseQuantity) for dose in (*counted, plain.get("mg")) if dose]
    return f"{shown[0]} ({', '.join(shown[1:])})" if shown[1:] else "".join(shown)


def amounts(entries: Sequence[Dose], medication: str) -> dict[str, Span]:
    """The dose in each unit that it can be put in. Any pill, or a bare number of them, is a "tablet"."""
    found: dict[str, Span] = {}
    for dose in filter(_ends, entries):
        values, limits = [measure(end)[0] for end in _ends(dose)], dose.doseRange
        sign = dose.doseQuantity.comparator if dose.doseQuantity else ""
        low = 0 if "<" in sign or (limits and not limits.low) else values[0]
        high = inf if ">" in sign or (limits and not limits.high) else values[-1]
        found.setdefault("tablet" if _unit(dose) in ("capsule", "") else _unit(dose), (low, high))
    if each := strength(medication):
        for unit, other, scale in (("tablet", "mg", each), ("mg", "tablet", 1 / each)):
            if unit in found:
                found.setdefault(other, (found[unit][0] * scale, found[unit][1] * scale))
    return found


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


def strength(medication: str) -> float | None:
    """The milligrams in one pill, if its name gives one strength, and so is no mixture or concentration."""
    name = re.sub(r"(?<=\d),(?=\d{3})", "", medication.lower())
    found = re.findall(rf"(\d*\.?\d+) ?({'|'.join(_MILLIGRAMS)})(?![a-z])", name)
    if len(found) != 1 or re.search(r"[/+]|\d[-,] ?\d", name):
        return None
    return float(found[0][0]) * _MILLIGRAMS[found[0][1]]


def _types(dose: Dose) -> set[str]:
    return dose.type.keys if dose.type else set()


def _ends(dose: Dose) -> list[Quantity]:
    """The least and the most that it allows."""
    ends = (dose.doseRange.low, dose.doseRange.high) if dose.doseRange else (dose.doseQuantity,) * 2
    return [end for end in ends if end and end.value is not None]


def measure(quantity: Quantity) -> tuple[float, str]:
    """The value and unit in one spelling, with any mass in milligrams."""
    value = quantity.value or 0
    unit = (quantity.unit or quantity.code).lower().removesuffix("(s)").removesuffix("s")
    unit = vocabulary()["dose_units"].get(unit, unit)
    scale = _MILLIGRAMS.get(quantity.code) or _MILLIGRAMS.get(unit)
    return (value * scale, "mg") if scale else (value, unit)


def _unit(dose: Dose) -> str:
    return measure(_ends(dose)[0])[1]


def _agree(one: Dose, other: Dose, tolerance: float, scale: float = 1) -> bool:
    ours, theirs = ([measure(end)[0] for end in _ends(dose)] for dose in (one, other))
    return len(ours) == len(theirs) and all(
        isclose(a * scale, b, rel_tol=tolerance) for a, b in zip(ours, theirs, strict=True)
    )
