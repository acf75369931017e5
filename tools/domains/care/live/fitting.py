"""Whether a slot that the server calls free can really take an appointment."""

from datetime import timedelta

from .. import diary
from ..fhir.set_aside import owners
from ..tables import Row
from .reading import Reading, only
from .server import Json, Query

_STAFF = ("Practitioner", "PractitionerRole")


def suits(reading: Reading, slot: Row, visit: Row) -> bool:
    """A move changes the time, and nothing that the patient is not shown: length, service or site."""
    sites = [reading.named("Location", who) for who in (reading.actors(slot.source), owners(visit.source))]
    services = [_services(row.source) for row in (slot, visit)]
    kept = [services, *[sites] * (slot.practitioner_id == visit.practitioner_id)]
    is_long_enough = slot.ends - slot.starts >= visit.ends - visit.starts
    return is_long_enough and not any(new and old and new.isdisjoint(old) for new, old in kept)


def doctors_visits(reading: Reading, slot: Row) -> list[Json]:
    """Those that overlap the slot. A booking in one of a doctor's schedules leaves the others' slots free."""
    own = {id for id, person in reading.hosts().items() if person.id == slot.practitioner_id}
    actors = [
        who for one in only("Schedule", reading.directory()) if one["id"] in own for who in one["actor"]
    ]
    if len(own) < 2 or not (doctor := _staff(reading, actors)):
        return []
    day = timedelta(days=1)
    days = (("date", f"ge{(slot.starts - day).date()}"), ("date", f"le{(slot.ends + day).date()}"))
    query = Query("Appointment", (("actor", ",".join(sorted(doctor))), *days), optional=True)
    found = only("Appointment", reading.answers.follow_up("visits", [query], reading.until))
    theirs = [one for one in found if _staff(reading, owners(one)) & doctor]
    return [row.source for row in reading.holding(theirs) if diary.overlap(row, slot)]


def _staff(reading: Reading, actors: list[Json]) -> set[str]:
    return {f"{kind}/{id}" for kind in _STAFF for id in reading.named(kind, actors)}


def _services(resource: Json) -> set[str]:
    concepts = [one for one in resource.get("serviceType", []) if isinstance(one, dict)]
    codings = [coding for one in concepts for coding in one.get("coding", [])]
    names = [
        *(one.get("text") for one in concepts),
        *(c.get(k) for c in codings for k in ("code", "display")),
    ]
    return {name.casefold() for name in names if name}
