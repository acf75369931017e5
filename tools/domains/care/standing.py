"""Whether an order is a prescription that the patient should be taking at home now."""

from calendar import monthrange
from collections.abc import Callable
from datetime import date, datetime, tzinfo

from .directions import dosages
from .fhir.resources import Concept, Dosage, Quantity, Repeat, Timing
from .tables import Row
from .words import says, vocabulary

_DAYS = {"s": 1 / 86400, "min": 1 / 1440, "h": 1 / 24, "d": 1, "wk": 7, "mo": 31, "a": 366}
LATE_START = 30
"""Days by which a course that has a length but no dates may have been begun late."""


def status(order: Row, now: datetime) -> str:
    """The recorded status, unless the rest of the record shows that an active order is not for taking now."""
    if order.status != "active":
        return order.status
    categories = _categories(order)
    if order.reported or "patientspecified" in categories:
        return "reported"
    if order.intent == "instance-order" or ("inpatient" in categories and not _for_home(categories)):
        return "inpatient"
    fillable = order.valid_until and not _has_passed(order.valid_until, now)
    parts = dosages(order.dosage)
    if parts and all(_has_ended(part, now) for part in parts):
        return "completed"
    if not fillable and _days_past_course(order, now, _duration) > LATE_START:
        return "completed"
    return "expired" if order.valid_until and not fillable else "active"


def is_in_doubt(order: Row, now: datetime) -> bool:
    """Whether an active order may be a finished course, or one to be given at the clinic."""
    categories = _categories(order)
    # FHIR's "outpatient" is given on the premises, but many systems use it for what is taken home.
    on_premises = "inpatient" in categories or ("outpatient" in categories and not _for_home(categories))
    if order.reported is None:  # Its categories are unknown, and an injection is likely to be the ward's.
        on_premises = says(f"{order.medication} {order.dosage}", "injected")
    return on_premises or _days_past_course(order, now, _length) > 0


def day(written: str | None, zone: tzinfo | None) -> date | None:
    """The day of a FHIR dateTime. An offset gives the prescriber's day; UTC is read in `zone`."""
    if written is None or len(written) < len("YYYY-MM-DD"):
        return None
    moment = datetime.fromisoformat(written)
    return (moment.astimezone(zone) if moment.tzinfo and not moment.utcoffset() else moment).date()


def _categories(order: Row) -> set[str]:
    return {key for category in order.categories for key in Concept.model_validate(category).keys}


def _for_home(categories: set[str]) -> bool:
    return not categories.isdisjoint(("community", "discharge"))


def _last_day(written: str, zone: tzinfo | None) -> date:
    year, month = map(int, f"{written}-12".split("-")[:2])
    return day(written, zone) or date(year, month, monthrange(year, month)[1])


def _has_passed(end: str, now: datetime) -> bool:
    return datetime.fromisoformat(end) < now if "T" in end else _last_day(end, now.tzinfo) < now.date()


def _has_ended(dosage: Dosage, now: datetime) -> bool:
    timing = dosage.timing or Timing()
    ends = [timing.repeat.boundsPeriod and timing.repeat.boundsPeriod.end] if timing.repeat else timing.event
    return bool(ends) and all(end and _has_passed(end, now) for end in ends)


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
    starts = [_last_day(start, now.tzinfo) for start in begun if start]
    return (now.date() - max(starts)).days - sum(lengths.values()) if starts and lengths else 0


def _duration(_: Dosage, repeat: Repeat) -> float | None:
    """In days."""
    bound = repeat.boundsDuration or (repeat.boundsRange and repeat.boundsRange.high) or Quantity()
    spelled = vocabulary()["time_units"].get(bound.unit.lower().removesuffix("s"), bound.unit)
    return (bound.value or 0) * _DAYS.get(bound.code, _DAYS.get(spelled, 0)) or None


def _length(dosage: Dosage, repeat: Repeat) -> float | None:
    """The duration, or else the days that its number of doses would take if none were missed."""
    if (days := _duration(dosage, repeat)) or dosage.asNeededBoolean or dosage.asNeededCodeableConcept:
        return days
    period = (repeat.periodMax or repeat.period or 1) * _DAYS[repeat.periodUnit or "d"]
    return repeat.count and repeat.count * period / (repeat.frequency or 1)
