"""One patient's resources on the server, as the rows that an import would have made of them."""

import logging
import re
import threading
import time
from collections.abc import Callable, Collection, Hashable, Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa
from cachetools import TTLCache

from .. import chart, tables
from .. import resources as fhir
from ..clinic import NEARBY, TOOL_SECONDS
from ..fhir.bases import on_server
from ..fhir.convert import convert, host, is_personal
from ..fhir.files import Found
from ..fhir.index import Index, literal
from ..fhir.set_aside import owners
from ..orders import real_orders
from ..tables import Row, Unstored
from .answers import Answers
from .server import Json, Query, Unavailable

T = TypeVar("T")
IDS_PER_QUERY = 40
FEW_SCHEDULES = 20
"""Up to this many, reading every schedule's next free slots costs less than a request for just one's."""
_DAY = timedelta(days=1)
_SCHEDULES = Query("Schedule", optional=True)
_STAFF = ("name", "name_ko", "department", "department_ko")

log = logging.getLogger("handrail")
# For a server that takes one query at a time, where asking who works there would double every turn.
_directories: TTLCache[Hashable, list[Json]] = TTLCache(1, ttl=60)
_lock = threading.Lock()


class Reading:
    def __init__(self, answers: Answers, user_id: str, now: datetime, *, writing: bool = False) -> None:
        self.answers, self.server, self._user_id, self._now = answers, answers.server, user_id, now
        self.until = time.monotonic() + TOOL_SECONDS - 0.5
        self.can, self._writing = self.server.capabilities(self.until), writing

    def ask(self, *queries: Query) -> list[Json]:
        return self.answers.ask(list(queries), self.until)

    def expect_diary(self, *more: Query) -> None:
        queries = [*self._about(self._user_id), self.visits_of(self._user_id), _SCHEDULES, *more]
        self._expect(queries, "visits", "staff")

    def expect_slots(self) -> None:
        """Have the next free slots come with the diary, before it is known whose are wanted."""
        if self.server.schedules <= FEW_SCHEDULES:
            self.expect_diary(self._soon)

    def patient(self) -> Row | None:
        def related(id: str) -> list[Row]:
            found = self._own("patient", id, self._about(id))
            rows = self._rows(only("Patient", found))[tables.patients]
            return [Unstored(**row) for row in rows if id in (row["id"], row["replaced_by"])]

        self._expect(self._about(self._user_id))
        return self._once("patient", lambda: chart.merged(self._user_id, related))

    def prescriptions(self) -> list[Row]:
        def read() -> list[Row]:
            user = self._user_id
            self._expect([*self._about(user), self._orders_of(user)], "orders")
            found = self._filed("orders", self._orders_of)
            orders = self._theirs(only("MedicationRequest", found))
            drugs = only("Medication", found)
            links = [link for order in orders if isinstance(link := order.get("medicationReference"), dict)]
            named = self.named("Medication", links)
            missing = _by("Medication", "_id", named - {drug["id"] for drug in drugs}, optional=False)
            missing += _by(
                "Medication", "identifier", _escaped(_number(link, "Medication") for link in links)
            )
            drugs += only("Medication", self.answers.follow_up("orders", missing, self.until))
            requesters = (order.get("requester") for order in orders)
            unnamed = [who for who in requesters if isinstance(who, dict) and "display" not in who]
            related = [*drugs, *self._encounters(orders, found), *self._people("orders", unnamed)]
            rows = self._rows([*orders, *related])[tables.prescriptions]
            return real_orders(Unstored(**row) for row in rows)

        return self._once("prescriptions", read)

    def appointments(self, *also: Json) -> list[Json]:
        """The patient's, in any status, since yesterday. `also` are further ones that may be theirs."""
        self.expect_diary()
        found = {
            one["id"]: one for one in only("Appointment", [*self._filed("visits", self.visits_of), *also])
        }
        return self._theirs(list(found.values()))

    def visits(self) -> list[Row]:
        def read() -> list[Row]:
            found, directory = self.appointments(), self.directory()
            known = {f"{one['resourceType']}/{one['id']}" for one in directory}
            actors = [actor for one in found for actor in owners(one) if actor.get("reference") not in known]
            people = self._people("visits", actors)
            return self.as_visits(found, [*directory, *people], self.ids())

        return self._once("visits", read)

    def as_visits(self, found: list[Json], directory: list[Json], ids: Collection[str]) -> list[Row]:
        """Rows for these appointments, with no request. Each has its resource as `source`."""
        staff: dict[str, Json] = {}
        rows = self._rows([*found, *directory], staff)[tables.appointments]
        sources = {name: one for one in found for name in (one["id"], *(f"{one['id']}.{id}" for id in ids))}
        theirs = [_staffed(row, staff, sources[row["id"]]) for row in rows if row.get("patient_id") in ids]
        return sorted(theirs, key=lambda row: row.starts)

    def directory(self) -> list[Json]:
        """Every schedule, and whose each is."""
        if not (self._writing or self.server.bundle_for_reads(self.until)):
            with _lock:
                if kept := _directories.get(self.server):
                    return kept
        schedules = only("Schedule", self.ask(_SCHEDULES))
        self.server.schedules = len(schedules)
        actors = [
            actor
            for schedule in schedules
            if isinstance(schedule.get("actor"), list)
            for actor in schedule["actor"]
        ]
        found = [*schedules, *self._people("staff", actors, shared=True)]
        with _lock:
            _directories[self.server] = found
        return found

    def hosts(self) -> dict[str, Row]:
        """By the id of each schedule that is in use, whom it books."""

        def read() -> dict[str, Row]:
            index, staff = self._index(self.directory()), dict[str, Json]()
            convert(index, staff)
            active = (one for one, _ in index.each(fhir.Schedule) if one.active and not is_personal(one))
            return {one.id: Unstored(**staff[host(one, index, staff)]) for one in active}

        return self._once("hosts", read)

    def free_slots(self, people: Collection[str], start: datetime, end: datetime) -> list[Row]:
        wanted = [id for id, person in self.hosts().items() if person.id in people]
        is_at_hand = self._soon in self.answers and end <= self._now + NEARBY
        query = self._soon if is_at_hand else _free(start, end, wanted)
        slots = self.as_slots(self.ask(query)) if wanted else []
        free = (slot for slot in slots if slot.offered and slot.practitioner_id in people)
        return sorted((slot for slot in free if start < slot.starts < end), key=lambda s: (s.starts, s.id))

    def as_slots(self, found: list[Json]) -> list[Row]:
        staff, sources = dict[str, Json](), {one["id"]: one for one in only("Slot", found)}
        rows = self._rows([*sources.values(), *self.directory()], staff)[tables.slots]
        return [_staffed(row, staff, sources[row["id"]]) for row in rows if "starts" in row]

    def about_slot(self, slot_id: str) -> list[Query]:
        """The slot, and the appointments that name it."""
        holders = Query("Appointment", (("slot", f"Slot/{slot_id}"),), optional=True, brief=True)
        return [Query("Slot", id=slot_id), *[holders] * self.can.searches("Appointment", "slot")]

    def holders(self, slot_id: str, found: list[Json]) -> set[str]:
        """The ids of the appointments that take up the slot. Nothing else is read of other patients'."""
        held = (one for one in only("Appointment", found) if one.get("status") in tables.HOLDING)
        return {one["id"] for one in held if slot_id in self.slots_of(one)}

    def holding(self, found: list[Json]) -> list[Row]:
        """Just the times of those of these appointments, whoever's they are, that take up their time."""
        held = [one for one in found if one.get("status") in tables.HOLDING]
        timed = self._index(held).each(fhir.Appointment)
        return [
            Unstored(starts=one.start, ends=one.end, source=at.resource) for one, at in timed if one.start
        ]

    def actors(self, slot: Json) -> list[Json]:
        """Whom or what the slot's schedule is for."""
        wanted = self.named("Schedule", [slot["schedule"]])
        return [
            who for one in only("Schedule", self.directory()) if one["id"] in wanted for who in one["actor"]
        ]

    def slots_of(self, appointment: Json) -> set[str]:
        return self.named("Slot", slots if isinstance(slots := appointment.get("slot"), list) else [])

    def ids(self) -> list[str]:
        return found.ids if (found := self.patient()) else []

    def is_theirs(self, reference: Json) -> bool:
        return not self._meant([reference]).isdisjoint(self.ids())

    def visits_of(self, id: str) -> Query:
        return Query(
            "Appointment", (("patient", f"Patient/{id}"), ("date", f"ge{(self._now - _DAY).date()}"))
        )

    @property
    def _soon(self) -> Query:
        return _free(self._now, self._now + NEARBY)

    def trials(self) -> list[Query]:
        """One of each search that a conversation cannot do without."""
        user = self._user_id
        return [
            self._orders_of(user),
            self.visits_of(user),
            _SCHEDULES,
            self._soon,
            Query("Patient", id=user),
        ]

    def _orders_of(self, id: str) -> Query:
        wanted = ["medication", *["encounter"] * (self.can.gives_encounters == "included")]
        included = (name for name in wanted if self.can.includes("MedicationRequest", name))
        includes = (("_include", f"MedicationRequest:{name}") for name in included)
        return Query("MedicationRequest", (("patient", f"Patient/{id}"), *includes))

    def _encounters(self, orders: list[Json], found: list[Json]) -> list[Json]:
        """Those that decide an order. One that is not had may be a stay, so its order needs approval."""
        if self.can.gives_encounters != "bundled":
            return only("Encounter", found)
        undecided = (one for one in orders if one.get("status") == "active" and not one.get("category"))
        links = [link for order in undecided if isinstance(link := order.get("encounter"), dict)]
        wanted = _by("Encounter", "_id", self.named("Encounter", links))
        wanted += _by("Encounter", "identifier", _escaped(_number(link, "Encounter") for link in links))
        return only("Encounter", self.answers.follow_up("orders", wanted, self.until))

    def _about(self, id: str) -> list[Query]:
        linked = Query("Patient", (("link", f"Patient/{id}"),), optional=True, brief=True)
        return [Query("Patient", id=id), *[linked] * self.can.searches("Patient", "link")] * _is_id(id)

    def _expect(self, queries: list[Query], *topics: str) -> None:
        if _is_id(self._user_id):  # Anything else could change the meaning of an address.
            self.answers.expect(queries, ["patient", *topics], self.until)

    def _own(self, topic: str, id: str, queries: list[Query]) -> list[Json]:
        return (
            self.ask(*queries) if id == self._user_id else self.answers.follow_up(topic, queries, self.until)
        )

    def _filed(self, topic: str, query: Callable[[str], Query]) -> list[Json]:
        found = [one for id in self.ids() for one in self._own(topic, id, [query(id)])]
        kind = query(self._user_id).kind
        # A search by reference misses what names the patient by an identifier alone. That costs a request.
        may_be_logical = self.server.has_logical or self.can.allows_logical(kind)
        if may_be_logical or (topic == "orders" and not only(kind, found)):
            found += self._by_number(topic, query(self._user_id))
        return found

    def _by_number(self, topic: str, literally: Query) -> list[Json]:
        """Only record numbers are searched for, since a server logs its addresses."""
        patient = self.patient()
        if not (tokens := ",".join(sorted(_escaped(patient.record_numbers if patient else ())))):
            return []
        query = literally._replace(parameters=(("patient:identifier", tokens), *literally.parameters[1:]))
        # The first page shows whether the server has ignored that, and would give everyone's.
        found = self.answers.follow_up(topic, [query._replace(optional=True, brief=True)], self.until)
        own, ids = only(query.kind, found), set(self.ids())
        if own and all(self._patients(one) & ids for one in own):
            self.server.has_logical = True
            return self.answers.follow_up(topic, [query], self.until)
        return found

    def _numbers(self) -> set[str]:
        """Every identifier on the patient's own records, merged ones included."""
        charts = (self.answers.seen("Patient", id) or {} for id in self.ids())
        given = (one for chart in charts if isinstance(ones := chart.get("identifier"), list) for one in ones)
        return {_patient_number({"identifier": one}) for one in given} - {""}

    def _theirs(self, found: list[Json]) -> list[Json]:
        """A server may ignore a search parameter, so each resource must name the patient itself."""
        ids = set(self.ids())
        for one in (one for one in found if not self._patients(one)):
            if any(map(_patient_number, owners(one))):
                problem = "names a patient by an identifier that is not this patient's"
                log.warning("%s/%s %s, and is left out.", one["resourceType"], one.get("id"), problem)
        return [one for one in found if self._patients(one) & ids]

    def _patients(self, resource: Json) -> set[str]:
        return self._meant(owners(resource))

    def _meant(self, references: list[Json]) -> set[str]:
        """The patients whom these name: anyone by an id, and this one by an identifier too."""
        ids, numbers = self.named("Patient", references), {*filter(None, map(_patient_number, references))}
        patient = self.patient() if numbers else None
        return ids | {patient.id} if patient and numbers & self._numbers() else ids

    def _people(self, topic: str, actors: list[Json], *, shared: bool = False) -> list[Json]:
        def ask(queries: list[Query]) -> list[Json]:
            return self.answers.follow_up(topic, queries, self.until, shared=shared)

        ids = self.named("Practitioner", actors)
        found = ask(
            _by("Practitioner", "_id", ids)
            + _by("PractitionerRole", "practitioner", {f"Practitioner/{id}" for id in ids})
            + _by("PractitionerRole", "_id", self.named("PractitionerRole", actors))
        )
        roles = only("PractitionerRole", found)
        behind = self.named("Practitioner", (role.get("practitioner") for role in roles))
        return [*roles, *only("Practitioner", found + ask(_by("Practitioner", "_id", behind - ids)))]

    def named(self, kind: str, references: Iterable[Any]) -> set[str]:
        given = [one for one in references if isinstance(one, dict)]
        written = (one.get("reference") for one in on_server(given, self.server.base))
        ids = (literal(kind, fhir.Reference(reference=one)) for one in written if isinstance(one, str))
        return {id for id in ids if id and _is_id(id)}

    def _index(self, found: list[Json]) -> Index:
        index = Index()
        # Pages can overlap while the data changes, and the later copy is the newer.
        for one in {(one["resourceType"], one["id"]): one for one in found}.values():
            index.add(Found(on_server(one, self.server.base), "the FHIR server"))
            for id in self._patients(one):
                index.know("Patient", id, [])
            for who in filter(_patient_number, owners(one)):
                for id in self._meant([who]):
                    index.know("Patient", id, [_patient_number(who)])
        return index

    def _rows(self, found: list[Json], staff: dict[str, Json] | None = None) -> dict[sa.Table, list[Json]]:
        try:
            index = self._index(found)
            rows = convert(index, staff := {} if staff is None else staff)
        except ValueError:
            raise Unavailable("it gave a resource with no usable id.") from None
        for schedule, _ in index.each(fhir.Schedule):  # It may be all that gives a doctor's department.
            host(schedule, index, staff)
        for kind, id in index.unusable:
            log.warning("%s/%s on the FHIR server cannot be read, and is set aside.", kind, id)
        return rows

    def _once(self, name: str, read: Callable[[], T]) -> T:
        rows = self.answers.rows
        return rows[name] if name in rows else rows.setdefault(name, read())


def only(kind: str, found: Iterable[Json]) -> list[Json]:
    return [one for one in found if one.get("resourceType") == kind]


def _number(reference: Json, kind: str) -> str:
    """SYSTEM|VALUE, if that is all that a reference says of a record. A value alone could be any one's."""
    number = reference.get("identifier")
    is_kind = str(reference.get("type", kind)).rpartition("/")[2] == kind
    if reference.get("reference") or not is_kind or not isinstance(number, dict):
        return ""
    return f"{number['system']}|{number['value']}" if number.get("system") and number.get("value") else ""


_patient_number = partial(_number, kind="Patient")


def _escaped(tokens: Iterable[str]) -> set[str]:
    """As a search takes them, if they have a system."""
    return {re.sub(r"([\\,$])", r"\\\1", token) for token in tokens if token.partition("|")[0]}


def _is_id(id: str) -> bool:
    return bool(re.fullmatch(fhir.ID, id) and id.strip("."))


def _by(kind: str, parameter: str, values: set[str], *, optional: bool = True) -> list[Query]:
    listed = sorted(values)
    groups = (listed[at : at + IDS_PER_QUERY] for at in range(0, len(listed), IDS_PER_QUERY))
    return [Query(kind, ((parameter, ",".join(group)),), optional=optional) for group in groups]


def _free(start: datetime, end: datetime, schedules: Collection[str] = ()) -> Query:
    # Whole days, and one more on each side, since servers read a bare date in a zone of their own.
    days = (("start", f"ge{(start - _DAY).date()}"), ("start", f"le{(end + _DAY).date()}"))
    whose = ("schedule", ",".join(f"Schedule/{id}" for id in sorted(schedules)))
    return Query("Slot", (("status", "free"), *days, *[whose] * (0 < len(schedules) <= IDS_PER_QUERY)))


def _staffed(row: Json, staff: dict[str, Json], source: Json) -> Row:
    person = staff.get(row["practitioner_id"], {})
    return Unstored(**row, **{name: person.get(name) for name in _STAFF}, source=source)
