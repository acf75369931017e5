"""Write the clinic's records as a FHIR R4 bulk export."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from .... import Database, private_file
from .. import diary, tables
from ..tables import Row
from ..translations import translated
from .convert import SAMPLE_TAG, UNVERIFIED_TAG
from .set_aside import NOPAT, RULES

Json = dict[str, Any]
RECORD_NUMBER = {"coding": [{"system": "http://terminology.hl7.org/CodeSystem/v2-0203", "code": "MR"}]}
_BY_PHONE = {"system": "http://terminology.hl7.org/CodeSystem/v3-ParticipationMode", "code": "PHONE"}
_DAYS = {"unit": "days", "system": "http://unitsofmeasure.org", "code": "d"}


def export(db: Database, folder: Path) -> dict[str, int]:
    """One NDJSON file for each resource type, readable by its owner only. `load` reads them back."""
    tables.migrate(db)
    with db.read() as connection:

        def stored(table: sa.Table) -> Sequence[Row]:
            return connection.execute(table.select().order_by(table.c.id)).all()

        # Children first: whatever they refer to exists by the time that its table is read.
        callbacks, visits, slots = map(stored, (tables.callbacks, tables.appointments, tables.slots))
        orders, staff, patients = map(stored, (tables.prescriptions, tables.practitioners, tables.patients))
    held = {visit.slot_id for visit in visits if visit.status in tables.HOLDING}
    with_diary = {slot.practitioner_id for slot in slots}
    resources = {
        "Patient": (patients, _patient),
        "Practitioner": (staff, _practitioner),
        "PractitionerRole": ([row for row in staff if row.department], _role),
        "MedicationRequest": (orders, _request),
        "Schedule": ([row for row in staff if row.id in with_diary], _schedule),
        "Slot": (slots, lambda row: _slot(row, row.id in held)),
        "Appointment": (visits, _appointment),
        "CommunicationRequest": (callbacks, _callback),
    }
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for kind, (rows, body) in resources.items():
        lines = (json.dumps(_resource(kind, row, body(row)), ensure_ascii=False) + "\n" for row in rows)
        private_file(folder / f"{kind}.ndjson").write_text("".join(lines), encoding="utf-8")
    return {kind: len(rows) for kind, (rows, _) in resources.items()}


def _resource(kind: str, row: Row, body: Json) -> Json:
    updated, tags = getattr(row, "updated", None), [SAMPLE_TAG] * getattr(row, "sample", False)
    tags += [UNVERIFIED_TAG] * (getattr(row, "reported", False) is None)
    if body.get("status") == tables.UNREADABLE:
        body |= {"status": "proposed" if kind == "Appointment" else "unknown", "implicitRules": RULES}
    meta = {"lastUpdated": updated and updated.isoformat(), "tag": tags}
    if body.get("status") == tables.WITHHELD:
        body |= {"status": "booked" if kind == "Appointment" else "unknown"}
        meta |= {"security": [NOPAT]}
    return _pruned({"resourceType": kind, "id": row.id, "meta": meta, **body})


def _pruned(value: Any) -> Any:
    """FHIR has no nulls, and no empty strings, objects or arrays."""
    empty = (None, "", [], {})
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _pruned(item)) not in empty}
    if isinstance(value, list):
        return [kept for item in value if (kept := _pruned(item)) not in empty]
    return value


def _link(kind: str, id: str | None) -> Json:
    return {"reference": f"{kind}/{id}"} if id else {}


def _identifiers(row: Row, **more: Any) -> list[Json]:
    parts = (token.partition("|") for token in row.record_numbers)
    return [{"system": system, "value": value, **more} for system, _, value in parts]


def _patient(row: Row) -> Json:
    links = [("replaced-by", row.replaced_by), *(("replaces", id) for id in row.replaces)]
    return {
        "identifier": _identifiers(row, type=RECORD_NUMBER),
        "active": row.active,
        "name": [{"text": row.name}],
        "telecom": [
            {
                "system": "phone",
                "value": phone["value"],
                "period": {"start": phone.get("start"), "end": phone.get("end")},
            }
            for phone in row.phones or [{"value": row.phone}]
            if phone["value"]
        ],
        "link": [{"other": _link("Patient", id), "type": kind} for kind, id in links if id],
        "deceasedBoolean": row.deceased,
    }


def _practitioner(row: Row) -> Json:
    return {"identifier": _identifiers(row), "name": [translated("text", row.name, row.name_ko)]}


def _role(row: Row) -> Json:
    specialty = translated("text", row.department, row.department_ko)
    return {"practitioner": _link("Practitioner", row.id), "specialty": [specialty]}


def _schedule(row: Row) -> Json:
    return {"actor": [_link("Practitioner", row.id)]}


def _request(row: Row) -> Json:
    drug = translated("text", row.medication, row.medication_ko)
    return {
        "status": row.status,
        "intent": row.intent,
        "doNotPerform": row.do_not_perform or None,
        "category": row.categories,
        "reportedBoolean": row.reported or None,
        "medicationCodeableConcept": drug | {"coding": row.codings},
        "subject": _link("Patient", row.patient_id),
        "priorPrescription": _link("MedicationRequest", row.prior_id),
        "authoredOn": row.authored,
        "requester": translated("display", row.prescriber, row.prescriber_ko),
        "reasonCode": [translated("text", row.reason, row.reason_ko)],
        "performerType": {"text": "Staff"} if row.given_by_staff else None,
        "courseOfTherapyType": {"text": "Short course"} if row.short_course else None,
        "note": [{"text": "See the note in the original record."}] if row.has_note else None,
        "dosageInstruction": row.dosage,
        "dispenseRequest": {
            "numberOfRepeatsAllowed": row.repeats,
            "validityPeriod": {"start": row.valid_from, "end": row.valid_until},
            "expectedSupplyDuration": row.supply_days and {"value": row.supply_days, **_DAYS},
        },
    }


def _times(row: Row) -> Json:
    starts = diary.local(row, UTC)
    return {"start": starts.isoformat(), "end": row.ends.astimezone(starts.tzinfo).isoformat()}


def _slot(row: Row, held: bool) -> Json:
    status = "busy-unavailable" if not row.offered else "busy" if held else "free"
    return {"schedule": _link("Schedule", row.practitioner_id), "status": status, **_times(row)}


def _appointment(row: Row) -> Json:
    actors = [_link("Patient", row.patient_id), _link("Practitioner", row.practitioner_id)]
    people = [{"actor": actor, "status": "accepted"} for actor in actors if actor]
    return {"status": row.status, **_times(row), "slot": [_link("Slot", row.slot_id)], "participant": people}


def _callback(row: Row) -> Json:
    return callback(row.patient_id, row.phone, row.note, row.created)


def callback(patient_id: str, phone: str, note: str | None, created: datetime) -> Json:
    """The body of a CommunicationRequest that asks staff to phone the patient."""
    patient = _link("Patient", patient_id)
    return {
        "status": "active",
        "medium": [{"coding": [_BY_PHONE]}],
        "subject": patient,
        "requester": patient,
        "recipient": [patient],
        "authoredOn": created.isoformat(),
        "payload": [{"contentString": text} for text in (phone, note) if text],
    }
