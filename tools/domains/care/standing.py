"""Whether an order is a prescription that the patient should be taking at home now."""

from collections.abc import Callable
from datetime import datetime

from .directions import dosages
from .fhir.resources import DAYS, Coding, Concept, Dosage, Quantity, Repeat, Timing
from .periods import has_passed, is_to_come, last_day
from .tables import UNREADABLE, Row
from .words import says, vocabulary

TAKEN = ("active", "expired", "not-yet-valid")
"""An order's validity period is when it may be dispensed, so its directions hold outside that too."""
UNCLEAR = ("unknown", UNREADABLE)
LATE_START = 30
"""Days by which a course that has a length but no dates may have been begun late."""


def status(order: Row, now: datetime) -> str:
    """The recorded status, unless the rest of the record shows that an active order cannot be filled now."""
    if order.status != "active":
        return order.status
    categories = _categories(order)
    if order.reported or "reported" in categories:
        return "reported"
    if order.intent == "instance-order" or ("inpatient" in categories and "home" not in categories):
        return "inpatient"
    fillable = order.valid_until and not has_passed(order.valid_until, now)
    parts = dosages(order.dosage)
    if parts and all(_has_ended(part, now) for part in parts):
        return "completed"
    if not fillable and _days_past_course(order, now, _duration) > LATE_START:
        return "completed"
    if order.valid_until and not fillable:
        closed_for = (now.date() - last_day(order.valid_until, now.tzinfo)).days
        return "completed" if order.supply_days and closed_for > order.supply_days else "expired"
    return "not-yet-valid" if is_to_come(order.valid_from, now) else "active"


def is_in_doubt(order: Row, now: datetime) -> bool:
    """Whether an active order may be a finished course, one to be given at the clinic, or not ours."""
    categories = _categories(order)
    # FHIR's "outpatient" is given on the premises, but many systems use it for what is taken home.
    for_home = "home" in categories and categories <= {"home", "outpatient"}
    on_premises = not for_home and (bool(categories) or any(map(_is_infused, dosages(order.dosage))))
    # `reported` is unknown for a row from before categories were kept. Nothing else in it can tell.
    unverified = order.reported is None and not order.sample
    return on_premises or unverified or is_unnamed(order) or _days_past_course(order, now, _length) > 0


def is_unnamed(order: Row) -> bool:
    """Whether the record gives the drug only as a code, so that it may be a controlled one."""
    return any(order.medication == Coding.model_validate(coding).bare for coding in order.codings)


def _categories(order: Row) -> set[str]:
    """The kinds of its categories, with "unknown" for any that is not understood."""
    found = set()
    for category in order.categories:
        keys = Concept.model_validate(category).keys
        kinds = {kind for kind, names in vocabulary()["categories"].items() if not keys.isdisjoint(names)}
        found |= kinds or {"unknown"}
    return found


def _is_infused(dosage: Dosage) -> bool:
    ways = (way.label for way in (dosage.route, dosage.method) if way)
    has_rate = any(key.startswith("rate") for dose in dosage.doseAndRate for key in dose.model_extra or ())
    return has_rate or any(says(way, "infused") for way in ways if way)


def _has_ended(dosage: Dosage, now: datetime) -> bool:
    timing = dosage.timing or Timing()
    ends = [timing.repeat.boundsPeriod and timing.repeat.boundsPeriod.end] if timing.repeat else timing.event
    return bool(ends) and all(has_passed(end, now) for end in ends)


def _days_past_course(order: Row, now: datetime, length: Callable[[Dosage, Repeat], float | None]) -> float:
    """How long ago the course would have ended if begun at once. Zero or less if it has no known end."""
    begun, lengths = [order.authored], {}
    for position, part in enumerate(dosages(order.dosage)):
        repeat = (part.timing and part.timing.repeat) or Repeat()
        if (days := length(part, repeat)) is None or (repeat.boundsPeriod and repeat.boundsPeriod.end):
            return 0
        begun.append(repeat.boundsPeriod and repeat.boundsPeriod.start)
        step = -position - 1 if part.sequence is None else part.sequence  # Equal sequences run together.
        lengths[step] = max(days, lengths.get(step, 0))
    starts = [last_day(start, now.tzinfo) for start in begun if start]
    return (now.date() - max(starts)).days - sum(lengths.values()) if starts and lengths else 0


def _duration(_: Dosage, repeat: Repeat) -> float | None:
    """In days."""
    bound = repeat.boundsDuration or (repeat.boundsRange and repeat.boundsRange.high) or Quantity()
    return bound.days


def _length(dosage: Dosage, repeat: Repeat) -> float | None:
    """The duration, or else the days that its number of doses would take if none were missed."""
    if (days := _duration(dosage, repeat)) or dosage.asNeededBoolean or dosage.asNeededCodeableConcept:
        return days
    period = (repeat.periodMax or repeat.period or 1) * DAYS[repeat.periodUnit or "d"]
    return repeat.count and repeat.count * period / (repeat.frequency or 1)
