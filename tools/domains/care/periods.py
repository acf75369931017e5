"""FHIR dateTimes, which may be a bare year, month or day, set against the present."""

from calendar import monthrange
from datetime import date, datetime, tzinfo


def day(written: str | None, zone: tzinfo | None) -> date | None:
    """The day of a FHIR dateTime. An offset gives the prescriber's day; UTC is read in `zone`."""
    if written is None or len(written) < len("YYYY-MM-DD"):
        return None
    moment = datetime.fromisoformat(written)
    return (moment.astimezone(zone) if moment.tzinfo and not moment.utcoffset() else moment).date()


def last_day(written: str, zone: tzinfo | None) -> date:
    year, month = map(int, f"{written}-12".split("-")[:2])
    return day(written, zone) or date(year, month, monthrange(year, month)[1])


def has_passed(end: str | None, now: datetime) -> bool:
    if end is None:
        return False
    return datetime.fromisoformat(end) < now if "T" in end else last_day(end, now.tzinfo) < now.date()


def is_before(one: str | None, other: str | None) -> bool:
    """Whether both are given, and exactly enough to show it."""
    if not (one and other):
        return False
    if "T" in one and "T" in other:
        return datetime.fromisoformat(one) < datetime.fromisoformat(other)
    shared = min(len(one), len(other))
    return one[:shared] < other[:shared]


def is_to_come(start: str | None, now: datetime) -> bool:
    if start is None:
        return False
    return datetime.fromisoformat(start) > now if "T" in start else start > now.date().isoformat()
