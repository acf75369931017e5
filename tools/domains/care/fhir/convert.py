"""Turn checked FHIR resources into rows of the clinic's tables."""

import hashlib
import re
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from .. import tables
from ..words import cue
from . import resources as fhir
from .index import Index, located, target

Row = dict[str, Any]
SAMPLE_TAG = {"system": "urn:handrail:care", "code": "sample", "display": "Fictional sample clinic"}


def convert(index: Index, staff: dict[str, Row]) -> dict[sa.Table, list[Row]]:
    """Rows by table, parents first. `staff` holds the stored practitioners by id, and gains the import's."""
    for person, _ in index.each(fhir.Practitioner):
        known = {key: staff.get(person.id, {}).get(key) for key in ("department", "department_ko")}
        numbers = [identifier.token for identifier in person.identifier]
        staff[person.id] = {**_base(person), **_name(person.name), **known, "record_numbers": numbers}
    for role, where in index.each(fhir.PractitionerRole):
        with located(where):
            if role.specialty and (id := index.find(fhir.Practitioner, role.practitioner)):
                staff[id] |= _labelled("department", role.specialty)
    rows: dict[sa.Table, list[Row]] = {tables.patients: [], tables.practitioners: []}
    for table, kind, make in (
        (tables.patients, fhir.Patient, _patient),
        (tables.prescriptions, fhir.MedicationRequest, _prescription),
        (tables.slots, fhir.Slot, _slot),
        (tables.appointments, fhir.Appointment, _appointment),
    ):
        rows[table] = []
        for resource, where in index.each(kind):
            with located(where):
                rows[table] += make(resource, index, staff)  # pyright: ignore[reportArgumentType]
    # A slot that is busy because of an appointment is on offer again once that appointment is cancelled.
    held = {row["slot_id"] for row in rows[tables.appointments] if row["status"] == "booked"}
    busy = {slot.id for slot, _ in index.each(fhir.Slot) if slot.status == "busy"} & held
    for row in rows[tables.slots]:
        row["offered"] &= row.pop("free") or row["id"] in busy
    rows[tables.practitioners] = list(staff.values())
    return rows


def _base(resource: fhir.Resource) -> Row:
    meta = resource.meta or fhir.Meta()
    sample = any((tag.system, tag.code) == (SAMPLE_TAG["system"], SAMPLE_TAG["code"]) for tag in meta.tag)
    return {"id": resource.id, "sample": sample, "updated": meta.lastUpdated}


def _name(names: list[fhir.Name]) -> Row:
    current = sorted(names, key=lambda name: (name.use in ("old", "maiden"), name.use != "official"))
    first = current[0] if current else None
    return {"name": first and first.label, "name_ko": first and first.korean("text")}


def _labelled(column: str, concepts: list[fhir.Concept]) -> Row:
    first = concepts[0] if concepts else fhir.Concept()
    return {column: first.label, f"{column}_ko": first.korean("text")}


def _patient(patient: fhir.Patient, index: Index, staff: dict[str, Row]) -> list[Row]:
    phones = [
        contact
        for contact in patient.telecom
        if contact.system in ("phone", "sms") and contact.value and contact.use != "old"
        if not (contact.period and contact.period.end)
    ]
    phones.sort(key=lambda contact: contact.use != "mobile")
    # Record numbers let a later import find the patient. National and passport numbers are not kept.
    numbers = [i.token for i in patient.identifier if i.type and any(c.code == "MR" for c in i.type.coding)]
    row = {
        "name": _name(patient.name)["name"],
        "phone": phones[0].value if phones else None,
        "active": patient.active,
        "deceased": patient.deceasedBoolean or patient.deceasedDateTime is not None,
        "record_numbers": numbers,
    }
    return [_base(patient) | row]


def _prescription(request: fhir.MedicationRequest, index: Index, staff: dict[str, Row]) -> list[Row]:
    patient_id = index.find(fhir.Patient, request.subject)
    if patient_id is None:
        raise _missing("MedicationRequest.subject", "Patient")
    drug, ingredients = _medication(request, index)
    requester = request.requester or fhir.Reference()
    doctor = staff.get(_practitioner(requester, index) or "", {})
    reason = cue("snomed_tag").sub("", _reason(request)).strip()
    validity = request.dispenseRequest and request.dispenseRequest.validityPeriod
    codings = [*drug.coding]
    for item in ingredients:
        codings += [*item.coding, *([fhir.Coding(display=item.text)] if item.text else [])]
    row = {
        "patient_id": patient_id,
        **_labelled("medication", [drug]),
        "codings": [coding.model_dump(exclude_defaults=True) for coding in codings],
        "reason": reason or None,
        "reason_ko": _labelled("reason", request.reasonCode)["reason_ko"],
        "prescriber": requester.display or doctor.get("name"),
        "prescriber_ko": requester.korean("display") or doctor.get("name_ko"),
        "status": request.status,
        "intent": request.intent,
        "do_not_perform": request.doNotPerform,
        "categories": [category.model_dump(exclude_defaults=True) for category in request.category],
        "reported": request.reportedBoolean or request.reportedReference is not None,
        "authored": request.authoredOn,
        "valid_until": validity.end if validity else None,
        "dosage": [dosage.model_dump(exclude_unset=True) for dosage in request.dosageInstruction],
    }
    return [_base(request) | row]


def _reason(request: fhir.MedicationRequest) -> str:
    given = [*(one.label for one in request.reasonCode), *(one.display for one in request.reasonReference)]
    return next(filter(None, given), "")


def _medication(request: fhir.MedicationRequest, index: Index) -> tuple[fhir.Concept, list[fhir.Concept]]:
    """The drug and its ingredients, wherever the request keeps them."""
    drug, ingredients = request.medicationCodeableConcept, []
    if drug is None and (link := request.medicationReference):
        inside = [item for item in request.contained if f"#{item.get('id')}" == link.reference]
        found = fhir.Medication.model_validate(inside[0]) if inside else index.get(fhir.Medication, link)
        if found is None and not link.display:
            raise _missing("MedicationRequest.medicationReference", "Medication")
        if found:
            drug = found.code
            ingredients = [item.itemCodeableConcept for item in found.ingredient if item.itemCodeableConcept]
        if drug is None or not drug.label:
            name = link.display or " / ".join(item.label or "" for item in ingredients).strip(" /")
            drug = fhir.Concept(text=name, coding=drug.coding if drug else [])
    if drug is None or not drug.label:
        raise ValueError(
            "the MedicationRequest does not name its medication. Give medicationCodeableConcept a text or a "
            "display, or give a medicationReference, as FHIR R4 does."
        )
    return drug, ingredients


def _slot(slot: fhir.Slot, index: Index, staff: dict[str, Row]) -> list[Row]:
    schedule = index.get(fhir.Schedule, slot.schedule)
    if schedule is None:
        raise _missing("Slot.schedule", "Schedule")
    if slot.start is None:
        raise ValueError("the Slot has no start and end.")
    owner = _host(schedule.actor, index, staff) or _stand_in(schedule.actor[0], staff)
    if not staff[owner]["department"]:
        staff[owner] |= _labelled("department", schedule.specialty or schedule.serviceType)
    row = {"practitioner_id": owner, "offered": schedule.active, "free": slot.status == "free"}
    return [_base(slot) | _times(slot) | row]


def _appointment(visit: fhir.Appointment, index: Index, staff: dict[str, Row]) -> list[Row]:
    actors = [participant.actor for participant in visit.participant if participant.actor]
    found = [(actor, index.find(fhir.Patient, actor)) for actor in actors]
    if any(id is None and target(actor) == "Patient" for actor, id in found):
        raise _missing("Appointment.participant", "Patient")
    if visit.start is None:
        if visit.status in ("proposed", "waitlist", "pending", "cancelled", "entered-in-error"):
            return [{"id": visit.id, "status": visit.status, "slot_id": None}]
        raise ValueError(f"the Appointment is {visit.status} but has no start and end.")
    row = {
        "practitioner_id": _host(actors, index, staff),
        "slot_id": index.find(fhir.Slot, visit.slot[0]) if visit.slot else None,
        **_times(visit),
        "status": visit.status,
        "changed_here": False,
    }
    # A group visit becomes one appointment for each of its patients.
    ids = sorted({id for _, id in found if id})
    return [
        _base(visit) | row | {"patient_id": id, "id": f"{visit.id}.{id}" if ids[1:] else visit.id}
        for id in ids
    ]


def _times(timed: fhir.Timed) -> Row:
    # Servers write UTC wherever they are, so it says nothing of the clinic's zone.
    offset = timed.start and timed.start.utcoffset()
    minutes = offset // timedelta(minutes=1) if offset else None
    return {"starts": timed.start, "ends": timed.end, "utc_offset": minutes}


def _practitioner(reference: fhir.Reference, index: Index) -> str | None:
    role = index.get(fhir.PractitionerRole, reference)
    return index.find(fhir.Practitioner, role.practitioner if role else reference)


def _host(actors: list[fhir.Reference], index: Index, staff: dict[str, Row]) -> str | None:
    if known := next(filter(None, (_practitioner(actor, index) for actor in actors)), None):
        return known
    named = [actor for actor in actors if target(actor).startswith("Practitioner")]
    return _stand_in(named[0], staff) if named else None


def _stand_in(actor: fhir.Reference, staff: dict[str, Row]) -> str:
    """A diary for a room, a service or a practitioner that the files name but do not hold."""
    key = actor.reference or actor.model_dump_json()
    plain = re.fullmatch(r"Practitioner/([A-Za-z0-9._-]+)", key)
    id = plain[1] if plain else hashlib.sha256(key.encode()).hexdigest()[:24]
    blank = dict.fromkeys(("name_ko", "department", "department_ko", "updated"))
    staff.setdefault(id, {**blank, "id": id, "name": actor.display, "record_numbers": [], "sample": False})
    return id


def _missing(field: str, kind: str) -> ValueError:
    return ValueError(
        f"{field} refers to a {kind} that is not in the files. Import the folder that holds both."
    )
