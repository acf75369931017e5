"""The amount of one dose. FHIR's `doseAndRate` restates that amount, so its entries are never added up."""

import re
import unicodedata
from collections.abc import Sequence
from math import inf, isclose

from .resources import DAYS, Dose, Quantity, Range
from .words import vocabulary

Span = tuple[float, float]
"""The least and the most."""

_MILLIGRAMS = {"g": 1000, "mg": 1, "mcg": 0.001, "ug": 0.001, "µg": 0.001, "μg": 0.001}
_MILLILITRES = {"ml": 1, "cc": 1, "tsp": 5, "tbsp": 15}
_PIECES = ("tablet", "puff", "patch", "suppository", "sachet")
"""What a strength is for when the name does not say."""
_STRENGTH = re.compile(
    rf"(\d*\.?\d+) ?({'|'.join(_MILLIGRAMS)}|(?:milli|micro)?grams?|%|units?|unt|iu|u|meq|mmol)(?![a-z])"
    r"(?: ?(?:/|per |in (?=\d)) ?(\d*\.?\d+)? ?([a-z]+))?"
)
_OPAQUE = re.compile(r"[a-z]?\d{3,}")
"""A code from a system such as SNOMED CT, which does not spell its unit."""
_MEASURES = ("mg", "ml", "unit", "meq", "mmol", *DAYS)
_PIECES_A_DOSE, _MILLILITRES_A_DOSE = (0.1, 40), (0.002, 250)
_ROUNDING = 0.1
"""How far a prescriber may have rounded a calculated dose."""


def one_dose(entries: Sequence[Dose], medication: str = "") -> str | None:
    """The dose, once in each unit, or None if the entries disagree with each other or with the strength."""
    by_unit: dict[str, Dose] = {}
    if any(not high for _, high in _given(entries).values()):
        return None
    for dose in sorted(filter(_ends, entries), key=lambda dose: "ordered" not in _types(dose)):
        first = by_unit.setdefault(_unit(dose), dose)
        rounded = "ordered" in _types(first) and "calculated" in _types(dose)
        if not _agree(first, dose, _ROUNDING if rounded else 1e-9):
            return None
    for unit, dose in by_unit.items():
        for other, scale in equivalents(medication).get(kind(unit), {}).items():
            if unit and other in by_unit and not _agree(dose, by_unit[other], _ROUNDING, scale):
                return None
    if not all(can_be_counted_out(span, unit, medication) for unit, span in _given(entries).items()):
        return None
    # A number with no unit matters only where nothing plainer was worked out.
    absolute = {unit: dose for unit, dose in by_unit.items() if "/" not in unit}
    plain = {unit: dose for unit, dose in absolute.items() if unit} or absolute
    if by_unit and not plain:  # So much for each kilogram, or for each day, is not what to take at one time.
        return None
    counted = [dose for unit, dose in plain.items() if unit != "mg"]
    # Only their types could say that "2 tablet" and "5 mL" are the same dose.
    if len({frozenset(_types(dose)) for dose in counted}) < len(counted):
        return None
    shown = [amount(dose.doseRange or dose.doseQuantity) for dose in (*counted, plain.get("mg")) if dose]
    return f"{shown[0]} ({', '.join(shown[1:])})" if shown[1:] else "".join(shown)


def can_be_counted_out(dose: Span, unit: str, medication: str) -> bool:
    """A dose that comes to a bottle of the medicine, or to a crumb of it, has the wrong unit."""
    if unit in _PIECES:
        return dose[0] <= _PIECES_A_DOSE[1] and dose[1] >= _PIECES_A_DOSE[0]
    # A dose in grams of what is named by a percentage is a weight of cream or gel, not of the drug.
    if "%" in medication and unit == "mg" and 250 <= dose[0] <= 30_000:
        return True
    is_mixture, fits = not equivalents(medication), []
    for held, drug, form in _strengths(medication):
        least, most = _MILLILITRES_A_DOSE if form == "ml" else _PIECES_A_DOSE
        if drug == unit:  # The dose of a mixture may be that of its least ingredient.
            fits.append(dose[0] / held <= most and (is_mixture or dose[1] / held >= least * (1 - 1e-9)))
    return any(fits) or not fits


def is_bare(entries: Sequence[Dose], medication: str) -> bool:
    """Whether it is a number that may as well be milligrams as pills: more than one, or of a liquid."""
    units = {_unit(dose) for dose in entries if _ends(dose)}
    if "" not in units or any(unit and "/" not in unit for unit in units):
        return False
    return _given(entries)["tablet"][1] > 1 or any(form == "ml" for *_, form in _strengths(medication))


def is_clear(value: Quantity | Range) -> bool:
    """Whether it is an amount, and the unit that would be shown is the one that its code stands for."""
    if isinstance(value, Range):
        ends = [measure(end) for end in (value.low, value.high) if end]
        return bool(ends) and kind(ends[0][1]) == kind(ends[-1][1]) and ends[0][0] <= ends[-1][0] > 0
    if value.value is None or value.value < 0 or value.comparator not in ("", "<", "<=", ">=", ">"):
        return False
    shown, coded = _terms(value.unit), _terms(value.code)
    if _OPAQUE.fullmatch(coded[0][1]):
        return bool(value.unit)
    if not (value.unit and value.code) or shown == coded:
        return True
    # A count has many names, such as "{dose}" and "caplet", which need not be known.
    units = [unit for _, unit in (*shown, *coded)]
    return not (units[2:] or any(unit in _MEASURES for unit in units) or {*units} <= {*_PIECES, "drop"})


def _terms(unit: str) -> list[tuple[float, str]]:
    """What is on each side of a slash, in one spelling."""
    terms = (_unit_named(term) for term in unit.split("/"))
    return [(scale, kind(vocabulary()["time_units"].get(name, name))) for scale, name in terms]


def amounts(entries: Sequence[Dose], medication: str) -> dict[str, Span]:
    """The dose in each unit that it can be put in. Any pill, or a bare number of them, is a "tablet"."""
    found = _given(entries)
    for unit, (low, high) in list(found.items()):
        for other, scale in equivalents(medication).get(unit, {}).items():
            found.setdefault(other, (low * scale, high * scale))
    return found


def _given(entries: Sequence[Dose]) -> dict[str, Span]:
    found: dict[str, Span] = {}
    for dose in filter(_ends, entries):
        values, limits = [measure(end)[0] for end in _ends(dose)], dose.doseRange
        sign = dose.doseQuantity.comparator if dose.doseQuantity else ""
        low = 0 if "<" in sign or (limits and not limits.low) else values[0]
        high = inf if ">" in sign or (limits and not limits.high) else values[-1]
        found.setdefault(kind(_unit(dose)), (low, high))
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
    return f"{value.comparator}{number(value.value)} {value.unit or _spelled(value.code)}".strip()


def _spelled(code: str) -> str:
    return vocabulary()["dose_units"].get(code.lower(), code)


def number(value: float) -> str:
    return f"{value:.10f}".rstrip("0").removesuffix(".")


def equivalents(medication: str) -> dict[str, dict[str, float]]:
    """What one of each unit comes to in others, if the name gives one strength and so is no mixture."""
    name, found = _plain(medication), _strengths(medication)
    is_restated = all(isclose(each[0], found[0][0]) and each[1:] == found[0][1:] for each in found)
    # "50 mcg (0.05 mg)" is one strength, and "5 mg and 5 mg" are two.
    is_one = len(_STRENGTH.findall(re.sub(r"\(.*?\)", "", name))) <= 1
    if not (found and is_restated and is_one) or re.search(r"[/+]|\d[-,] ?\d", _STRENGTH.sub("0", name)):
        return {}
    held, drug, form = found[0]
    forms = (form,) if form else _PIECES
    return {drug: dict.fromkeys(forms, 1 / held), **{each: {drug: held} for each in forms}}


def differ_in_strength(one: str, other: str) -> bool:
    """Whether two names of one product give strengths that can be compared, and none of those agree."""
    pairs = [(a[0], b[0]) for a in _strengths(one) for b in _strengths(other) if a[1:] == b[1:]]
    return bool(pairs) and not any(isclose(*pair, rel_tol=_ROUNDING) for pair in pairs)


def _strengths(medication: str) -> list[tuple[float, str, str]]:
    """How much there is, in what unit, in one of what form. The form is empty if the name does not say."""
    found = []
    for figure, unit, count, per in _STRENGTH.findall(_plain(medication)):
        if unit == "%":  # A gram in 100 mL.
            unit, count, per = "g", "100", "ml"
        held, drug = measure(Quantity(value=float(figure), unit=unit))
        size, form = measure(Quantity(value=float(count or 1), unit=per))
        if form in ("h", "hour", "day"):  # A patch is named for what it releases.
            size, form = 1, "patch"
        if held and size and form != drug:
            found.append((held / size, drug, "" if form in ("", "dose") else kind(form)))
    return found


def _plain(medication: str) -> str:
    return re.sub(r"(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKC", medication).lower())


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
    scale, unit = _unit_named(quantity.unit or quantity.code)
    return (quantity.value or 0) * scale, unit


def _unit_named(written: str) -> tuple[float, str]:
    unit = unicodedata.normalize("NFKC", written).strip().lower().removesuffix("(s)").removesuffix("s")
    unit = vocabulary()["dose_units"].get(unit, unit)
    if unit in _MILLILITRES:
        return _MILLILITRES[unit], "ml"
    return (_MILLIGRAMS[unit], "mg") if unit in _MILLIGRAMS else (1, unit)


def _unit(dose: Dose) -> str:
    return measure(_ends(dose)[0])[1]


def _agree(one: Dose, other: Dose, tolerance: float, scale: float = 1) -> bool:
    ours, theirs = ([measure(end)[0] for end in _ends(dose)] for dose in (one, other))
    return len(ours) == len(theirs) and all(
        isclose(a * scale, b, rel_tol=tolerance) for a, b in zip(ours, theirs, strict=True)
    )
