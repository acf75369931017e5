"""Choosing which free slots to offer."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ... import HandOver, Refused
from . import diary, staff
from .clinic import NEARBY, Clinic
from .tables import HOLDING, Row

SHOWN = 8
DAYS_SHOWN = 4
HORIZON = dt.timedelta(days=366)


@dataclass(frozen=True)
class Wish:
    """A day or a run of days, a time or a run of times, and a doctor. None means any."""

    day: dt.date | None
    last_day: dt.date | None
    time: dt.time | None
    last_time: dt.time | None
    doctor: str | None
    not_doctor: str | None = None

    def fits(self, starts: dt.datetime) -> bool:
        """A day and a time are on the clinic's clock, unless the time has a zone of its own."""
        starts = starts.astimezone((self.time and self.time.tzinfo) or starts.tzinfo)
        day, time = starts.date(), starts.time()
        first, last = (at and at.replace(tzinfo=None) for at in (self.time, self.last_time))
        on_day = (self.day or day) <= day <= (self.last_day or self.day or day)
        return on_day and (first or time) <= time <= (last or first or time)


def search(clinic: Clinic, now: dt.datetime, wish: Wish, moving: Row | None = None) -> tuple[list[Row], bool]:
    """Slots to offer, and whether they meet the wish. If none does, they are the nearest that exist."""
    people = _people(clinic.staff(moving), wish, moving)
    others = (visit for visit in clinic.upcoming() if not moving or visit.id != moving.id)
    taken = [visit for visit in others if visit.status in HOLDING]

    def local(slot: Row) -> dt.datetime:
        return diary.local(slot, now.tzinfo)

    def free(start: dt.datetime, end: dt.datetime) -> list[Row]:
        slots = clinic.free_slots(people, max(start, now), end, moving)
        return [slot for slot in slots if not any(diary.overlap(visit, slot) for visit in taken)]

    day = min(max(wish.day or now.date(), now.date()), now.date() + HORIZON)
    aim = dt.datetime.combine(day, wish.time or dt.time(12), now.tzinfo)
    # Most wishes are met within days, so the whole diary is read only when they are not.
    slots: list[Row] = []
    is_soon = (wish.last_day or day) < (now + NEARBY).date() - dt.timedelta(days=1)
    first = (now, now + NEARBY) if is_soon else (aim - NEARBY, aim + NEARBY)
    for start, end in (first, (now, now + HORIZON)):
        slots = free(start, end)
        if met := [s for s in slots if wish.fits(local(s))]:
            return _spread([list(group) for _, group in groupby(met, lambda s: local(s).date())]), True
    # Only now, because a day that is over here may still have slots in the clinic's zone.
    if (wish.last_day or wish.day or now.date()) < now.date():
        raise Refused("day_passed")
    if not slots:
        raise HandOver("no_slots", queue="reception")
    aim = dt.datetime.combine(day, aim.time(), (wish.time and wish.time.tzinfo) or local(slots[0]).tzinfo)
    distinct = {slot.starts: slot for slot in reversed(slots)}.values()
    nearest = sorted(distinct, key=lambda slot: abs(slot.starts - aim))[: SHOWN // 2]
    return sorted(nearest, key=lambda slot: slot.starts), False


def _people(everyone: Sequence[Row], wish: Wish, moving: Row | None) -> set[str]:
    if wish.not_doctor:
        everyone = [person for person in everyone if not staff.is_meant(wish.not_doctor, person)]
    if wish.doctor:
        if meant := {person.id for person in everyone if staff.is_meant(wish.doctor, person)}:
            return meant
        names = ("name", "name_ko", "department", "department_ko")
        listed = [{name: getattr(person, name) for name in names} for person in everyone[:12]]
        raise Refused("no_such_doctor", staff=listed)
    ids = {person.id for person in everyone}
    if moving is None or (wish.not_doctor and moving.practitioner_id not in ids):
        return ids
    return ids & {moving.practitioner_id} if moving.practitioner_id else ids


def _spread(days: Sequence[Sequence[Row]]) -> list[Row]:
    """The earliest slot, and others spaced across the first days, so that the choices differ."""
    if sum(map(len, days)) <= SHOWN:
        return [slot for slots in days for slot in slots]
    days, chosen = days[:DAYS_SHOWN], []
    each = SHOWN // len(days)
    for slots in days:
        if len(slots) > each:
            times = list({slot.starts: slot for slot in reversed(slots)}.values())[::-1]
            places = sorted({n * len(times) // each for n in range(each)})
            places[-1] = places[-1] if len(days) > 1 else len(times) - 1  # so that the latest is on offer
            slots = [times[at] for at in places]
        chosen += slots
    return chosen
