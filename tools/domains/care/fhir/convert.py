"""Turn checked FHIR resources into rows of the clinic's tables."""

import hashlib
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from .. import resources as fhir
from .. import tables
from ..courses import dated, days_supplied
from ..dosages import repeat_of
from ..doses import is_clear
from ..words import cue, vocabulary
from .encounters import categories, deciding_encounter
from .index import Index, literal, target
from .set_aside import is_withheld, placeholders

Row = dict[str, Any]
SAMPLE_TAG = {"system": "urn:handrail:care", "code": "sample", "display": "Fictional sample clinic"}
UNVERIFIED_TAG = {
    "system": "urn:handrail:care",
    "code": "unverified",
    "display": "Category and source unknown",
}
SUBSETTED_TAG = {"system": "http://terminology.hl7.org/CodeSystem/v3-ObservationValue", "code": "SUBSETTED"}
"""A server's mark on a resource from which it has left members out, as it may have the category."""

RECORD_NUMBERS = {"MR", "MRT", "PI", "PT"}
"""The types of identifier, in HL7 table 0203, that a clinic gives its own patients."""

_EFFECTIVE = ".effectiveDosePeriod"
_CLERICAL = {
    "resourceType", "language", "text", "priority", "recorder", "basedOn", "groupIdentifier", "insurance",
    "substitution", "eventHistory", "supportingInformation", "instantiatesCanonical", "instantiatesUri",
    "_authoredOn", "id", "initialFill", "dispenseInterval", "performer", "extension",
}  # fmt: skip
"""Members of an order, or of its `dispenseRequest`, that bear on neither its dose nor its standing."""
_REMARKS = {"detectedIssue"}


def convert(index: Index, staff: dict[str, Row]) -> dict[sa.Table, list[Row]]:
    """Rows by table, parents first. `staff` holds the stored practitioners by id, and gains the import's."""
    for person, _ in index.each(fhir.Practitioner):
        known = {key: staff.get(person.id, {}).get(key) for key in ("department", "department_ko")}
        numbers = [identifier.token for identifier in person.identifier]
        staff[person.id] = {**_base(person), **_name(person.name), **known, "record_numbers": numbers}
    for role, found in index.each(fhir.PractitionerRole):
        with index.setting_aside(found):
            id = index.find(fhir.Practitioner, role.practitioner)
            if role.active and role.specialty and id in staff:
                staff[id] |= _labelled("department", role.specialty)
    rows: dict[sa.Table, list[Row]] = {tables.patients: [], tables.practitioners: []}
    for table, kind, make in (
        (tables.patients, fhir.Patient, _patient),
        (tables.prescriptions, fhir.MedicationRequest, _prescription),
        (tables.slots, fhir.Slot, _slot),
        (tables.appointments, fhir.Appointment, _appointment),
    ):
        rows[table] = []
        for resource, found in index.each(kind):
            with index.setting_aside(found):
                rows[table] += make(resource, index, staff)  # pyright: ignore[reportArgumentType]
    # A slot that is busy because of an appointment is on offer again once that appointment is cancelled.
    held = {row["slot_id"] for row in rows[tables.appointments] if row["status"] in tables.HOLDING}
    busy = {slot.id for slot, _ in index.each(fhir.Slot) if slot.status == "busy"} & held
    for row in rows[tables.slots]:
        row["offered"] &= row.pop("free") or row["id"] in busy
    rows[tables.practitioners] = list(staff.values())
    marked = (pair for record in index.unusable.values() for pair in placeholders(record, index))
    for table, row in {(table, row["id"]): (table, row) for table, row in marked}.values():
        rows[table].append(row)
    return rows


def _base(resource: fhir.Resource) -> Row:
    updated = resource.meta and resource.meta.lastUpdated
    return {"id": resource.id, "sample": _is_tagged(resource, SAMPLE_TAG), "updated": updated}


def _is_tagged(resource: fhir.Resource, wanted: dict[str, str]) -> bool:
    tags = resource.meta.tag if resource.meta else []
    return any((tag.system, tag.code) == (wanted["system"], wanted["code"]) for tag in tags)


def _is_withheld(resource: fhir.Resource) -> bool:
    return resource.meta is not None and is_withheld(resource.meta.model_dump())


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
    ]
    phones.sort(key=lambda contact: (contact.rank is None, contact.rank, contact.use != "mobile"))
    periods = [contact.period or fhir.Period() for contact in phones]
    timed = [{"value": c.value, "start": p.start, "end": p.end} for c, p in zip(phones, periods, strict=True)]
    if len(survivors := _linked(patient, "replaced-by", index)) > 1:
        raise ValueError("it is replaced by more than one Patient.")
    # Record numbers let a later import find the patient. National and passport numbers are not kept.
    typed = ((one.token, {c.code for c in one.type.coding}) for one in patient.identifier if one.type)
    numbers = [token for token, codes in typed if codes & RECORD_NUMBERS]
    row = {
        "name": _name(patient.name)["name"],
        "phone": phones[0].value if phones else None,
        "phones": timed if any(period.start or period.end for period in periods) else [],
        "active": patient.active,
        # A date of death may be withheld, leaving only an extension that says so.
        "deceased": patient.deceasedBoolean
        or not patient.model_fields_set.isdisjoint(("deceasedDateTime", "_deceasedDateTime")),
        "replaced_by": next(iter(survivors), None),
        "replaces": _linked(patient, "replaces", index),
        "record_numbers": numbers,
    }
    return [_base(patient) | row]


def _linked(patient: fhir.Patient, kind: str, index: Index) -> list[str]:
    others = [link.other for link in patient.link if link.type == kind]
    ids = [index.find(fhir.Patient, other) or literal("Patient", other) for other in others]
    if kind == "replaced-by" and None in ids:
        raise _missing("Patient.link", "Patient")
    return sorted({id for id in ids if id} - {patient.id})


def _prescription(request: fhir.MedicationRequest, index: Index, staff: dict[str, Row]) -> list[Row]:
    patient_id = index.find(fhir.Patient, request.subject)
    if patient_id is None:
        raise _missing("MedicationRequest.subject", "Patient")
    drug, ingredients = _medication(request, index)
    requester = request.requester or fhir.Reference()
    doctor = staff.get(_practitioner(requester, index) or "", {})
    reason = cue("snomed_tag").sub("", _reason(request)).strip()
    dispensing = request.dispenseRequest or fhir.Dispensing()
    validity = dispensing.validityPeriod or fhir.Period()
    reported = request.reportedBoolean or request.reportedReference is not None
    unverified = _is_tagged(request, UNVERIFIED_TAG) or _is_tagged(request, SUBSETTED_TAG)
    prior, course = request.priorPrescription, request.courseOfTherapyType
    counted = dispensing.numberOfRepeatsAllowed is not None or dispensing.quantity is not None
    effective = next((e.valuePeriod for e in request.extension if e.url.endswith(_EFFECTIVE)), None)
    parts = dated(request.dosageInstruction, effective) if effective else request.dosageInstruction
    is_start_lost = effective and effective.start and not any(repeat_of(p).boundsPeriod for p in parts)
    status = "unknown" if request.status == "active" and not _is_understood(request) else request.status
    stated = dispensing.expectedSupplyDuration and dispensing.expectedSupplyDuration.days
    withheld = _is_withheld(request) and request.status not in ("draft", "entered-in-error")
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
        "status": tables.WITHHELD if withheld else status,
        "intent": request.intent,
        "do_not_perform": request.doNotPerform,
        "categories": categories(request, index),
        "encounter_id": deciding_encounter(request, index),
        "reported": None if unverified and not reported else reported,
        "prior_id": index.find(fhir.MedicationRequest, prior) or literal("MedicationRequest", prior),
        "authored": request.authoredOn,
        "valid_from": validity.start,
        "valid_until": validity.end,
        "supply_days": stated or days_supplied(dispensing.quantity, parts, drug.label or ""),
        "repeats": dispensing.numberOfRepeatsAllowed or (0 if counted else None),
        "short_course": bool(course and course.keys.isdisjoint(vocabulary()["long_term"])),
        "given_by_staff": _is_given_by_staff(request),
        "has_note": bool(is_start_lost) or _has_remarks(request),
        "dosage": [dosage.model_dump(exclude_unset=True) for dosage in parts],
    }
    return [_base(request) | row]


def _unread(request: fhir.MedicationRequest) -> set[str]:
    """The names of its members that nothing reads. The extensions of a value that is given do not count."""
    return {
        name
        for element in (request, request.dispenseRequest or fhir.Dispensing())
        for name, value in (element.model_extra or {}).items()
        if value not in (None, []) and name.removeprefix("_") not in element.model_fields_set - {name}
    }


def _is_understood(request: fhir.MedicationRequest) -> bool:
    is_named_twice = request.medicationCodeableConcept and request.medicationReference
    return _unread(request) <= _CLERICAL | _REMARKS and not is_named_twice


def _has_remarks(request: fhir.MedicationRequest) -> bool:
    """Whether it says something for staff, or limits its supply in a way that cannot be read."""
    dispensing = request.dispenseRequest or fhir.Dispensing()
    supply, quantity = dispensing.expectedSupplyDuration, dispensing.quantity
    return bool(
        request.note
        or request.statusReason
        or _unread(request) & _REMARKS
        or any(each.url.endswith(_EFFECTIVE) and not each.valuePeriod for each in request.extension)
        or (supply and not (supply.days and is_clear(supply)))
        or (quantity and not is_clear(quantity))
    )


def _is_given_by_staff(request: fhir.MedicationRequest) -> bool:
    """A `performer` is who gives the medicine, and is taken for staff unless shown to be at home."""
    if request.performer:
        return target(request.performer) not in ("Patient", "RelatedPerson")
    return bool(request.performerType and request.performerType.keys.isdisjoint(vocabulary()["at_home"]))


def _reason(request: fhir.MedicationRequest) -> str:
    given = [*(one.label for one in request.reasonCode), *(one.display for one in request.reasonReference)]
    return next(filter(None, given), "")


def _ingredient(item: fhir.Ingredient, request: fhir.MedicationRequest, index: Index) -> list[fhir.Concept]:
    """What names it: its own code, or else that of the Substance or Medication which it refers to."""
    if item.itemCodeableConcept or not (link := item.itemReference):
        return [item.itemCodeableConcept] if item.itemCodeableConcept else []
    codes = [each.get("code") for each in request.contained if f"#{each.get('id')}" == link.reference]
    other = index.get(fhir.Medication, link)
    named = [
        *(fhir.Concept.model_validate(code) for code in codes if code),
        *filter(None, [other and other.code]),
    ]
    return named or ([fhir.Concept(text=link.display)] if link.display else [])


def _medication(request: fhir.MedicationRequest, index: Index) -> tuple[fhir.Concept, list[fhir.Concept]]:
    """The drug and its ingredients, wherever the request keeps them."""
    drug, ingredients = request.medicationCodeableConcept, []
    if drug is None and (link := request.medicationReference):
        inside = [item for item in request.contained if f"#{item.get('id')}" == link.reference]
        found = fhir.Medication.model_validate(inside[0]) if inside else index.require(fhir.Medication, link)
        if found is None and not link.display:
            raise _missing("MedicationRequest.medicationReference", "Medication")
        if found and found.status != "active":
            raise ValueError(f"its Medication is {found.status}.")
        if found:
            drug = found.code
            ingredients = [each for item in found.ingredient for each in _ingredient(item, request, index)]
        if drug is None or not drug.label:
            name = link.display or " / ".join(item.label or "" for item in ingredients).strip(" /")
            drug = fhir.Concept(text=name, coding=drug.coding if drug else [])
    if drug and not drug.label:
        drug = fhir.Concept(text=next((c.bare for c in drug.coding if c.code), ""), coding=drug.coding)
    if drug is None or not drug.label:
        raise ValueError(
            "the MedicationRequest does not name its medication. Give medicationCodeableConcept a text or a "
            "display, or give a medicationReference, as FHIR R4 does."
        )
    return drug, ingredients


def host(schedule: fhir.Schedule, index: Index, staff: dict[str, Row]) -> str:
    """The id in `staff` of whom the schedule books."""
    owner = _host(schedule.actor, index, staff) or _stand_in(schedule.actor[0], staff)
    if not staff[owner]["department"]:
        staff[owner] |= _labelled("department", schedule.specialty or schedule.serviceType)
    return owner


def is_personal(schedule: fhir.Schedule) -> bool:
    """Whether it is kept for one patient, as for their dialysis, so that nobody may book it."""
    return any(target(actor) in ("Patient", "RelatedPerson") for actor in schedule.actor)


def _slot(slot: fhir.Slot, index: Index, staff: dict[str, Row]) -> list[Row]:
    schedule = index.require(fhir.Schedule, slot.schedule)
    if schedule is None:
        raise _missing("Slot.schedule", "Schedule")
    if slot.start is None:
        raise ValueError("the Slot has no start and end.")
    owner = host(schedule, index, staff)
    doctor = index.get(fhir.Practitioner, fhir.Reference(reference=f"Practitioner/{owner}"))
    is_open = schedule.active and not is_personal(schedule)
    offered = is_open and slot.start != slot.end and (doctor is None or doctor.active)
    row = {"practitioner_id": owner, "offered": offered, "free": slot.status == "free"}
    return [_base(slot) | _times(slot) | row]


def _appointment(visit: fhir.Appointment, index: Index, staff: dict[str, Row]) -> list[Row]:
    actors = [participant.actor for participant in visit.participant if participant.actor]
    found = [(actor, index.find(fhir.Patient, actor)) for actor in actors]
    if any(id is None and target(actor) == "Patient" for actor, id in found):
        raise _missing("Appointment.participant", "Patient")
    ids = sorted({id for _, id in found if id})
    if visit.start is None:
        if visit.status not in ("proposed", "waitlist", "pending", "cancelled", "entered-in-error"):
            raise ValueError(f"the Appointment is {visit.status} but has no start and end.")
        news = {"status": "waitlist" if visit.status in tables.UPCOMING else visit.status, "slot_id": None}
        return [_base(visit) | news | {"id": tables.own_id(visit.id, id, ids)} for id in ids or [""]]
    slot_id = index.find(fhir.Slot, visit.slot[0]) if visit.slot else None
    row = {
        "practitioner_id": _host(actors, index, staff),
        "slot_id": None if ("Slot", slot_id) in index.unusable else slot_id,
        **_times(visit),
        "changed_here": False,
    }
    return [
        _base(visit)
        | row
        | {"id": tables.own_id(visit.id, id, ids), "patient_id": id, "status": _status(visit, id, index)}
        for id in ids
    ]


def _status(visit: fhir.Appointment, patient_id: str, index: Index) -> str:
    """How the appointment stands for this patient, given what each participant has answered."""
    if _is_withheld(visit) and visit.status in tables.UPCOMING:
        return tables.WITHHELD if visit.status in tables.HOLDING else "waitlist"
    if visit.status not in ("booked", "pending", "proposed"):
        return visit.status
    own = [one for one in visit.participant if index.find(fhir.Patient, one.actor) == patient_id]
    if all(one.status == "declined" or one.required == "information-only" for one in own):
        return "cancelled"
    hosts = [one for one in visit.participant if one.actor and _is_staff(one.actor, index)]
    needed = [one.status for one in hosts if one.required == "required"]
    unsettled = "declined" in needed or "tentative" in needed
    return "pending" if unsettled and visit.status == "booked" else visit.status


def _is_staff(actor: fhir.Reference, index: Index) -> bool:
    return target(actor).startswith("Practitioner") or _practitioner(actor, index) is not None


def _times(timed: fhir.Timed) -> Row:
    # Servers write UTC wherever they are, so it says nothing of the clinic's zone.
    offset = timed.start and timed.start.utcoffset()
    minutes = offset // timedelta(minutes=1) if offset else None
    return {"starts": timed.start, "ends": timed.end, "utc_offset": minutes}


def _practitioner(reference: fhir.Reference, index: Index) -> str | None:
    role = index.get(fhir.PractitionerRole, reference)
    return index.find(fhir.Practitioner, role.practitioner if role else reference)


def _host(actors: list[fhir.Reference], index: Index, staff: dict[str, Row]) -> str | None:
    if known := next((id for actor in actors if (id := _practitioner(actor, index)) in staff), None):
        return known
    named = [actor for actor in actors if target(actor).startswith("Practitioner")]
    return _stand_in(named[0], staff) if named else None


def _stand_in(actor: fhir.Reference, staff: dict[str, Row]) -> str:
    """A diary for a room, a service or a practitioner that the files name but do not hold."""
    key = actor.reference or actor.model_dump_json()
    plain = key.startswith("Practitioner/") and literal("Practitioner", actor)
    id = plain or hashlib.sha256(key.encode()).hexdigest()[:24]
    blank = dict.fromkeys(("name_ko", "department", "department_ko", "updated"))
    staff.setdefault(id, {**blank, "id": id, "name": actor.display, "record_numbers": [], "sample": False})
    return id


def _missing(field: str, kind: str) -> ValueError:
    return ValueError(
        f"{field} refers to a {kind} that is not in the files. Import the folder that holds both, "
        "and give an absolute reference only if it matches a fullUrl."
    )
