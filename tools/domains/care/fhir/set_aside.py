"""What stands in for a record that cannot be read, so that its patient is told of it but cannot use it."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError

from .. import resources as fhir
from .. import tables
from .index import Index, Unusable, literal, target

T = TypeVar("T")
RULES = "urn:handrail:care:set-aside"
"""An export gives such a record these implicitRules, so that an import sets it aside again."""
NOPAT = {"system": "http://terminology.hl7.org/CodeSystem/v3-ActCode", "code": "NOPAT"}
_UNDATED = datetime(9000, 1, 1, tzinfo=UTC)
_VOID = ("entered-in-error", "draft")
_OVER = {
    "MedicationRequest": (*_VOID, "stopped", "completed", "cancelled"),
    "Appointment": ("entered-in-error", "cancelled", "fulfilled", "noshow"),
}


class Placeholder(dict[str, Any]):
    """A row for such a record. If one is stored already, it only takes that one out of use."""

    @property
    def change(self) -> dict[str, Any]:
        return {name: self[name] for name in ("status", "active", "offered") if name in self} | {
            name: self[name] for name in ("updated", "prior_id") if self.get(name)
        }


def is_withheld(meta: object) -> bool:
    """Whether a record is labelled as not for its patient's eyes, however malformed the label is."""
    return NOPAT["code"] in str(meta.get("security") if isinstance(meta, dict) else meta).upper()


def placeholders(record: Unusable, index: Index) -> list[tuple[sa.Table, Placeholder]]:
    """Raises ValueError if the record might matter to a patient, and there is no telling to whom."""
    raw = record.raw
    meta = _part(fhir.Meta, raw.get("meta")) or fhir.Meta()
    base = {"id": record.id, "sample": False, "updated": meta.lastUpdated}
    if record.kind == "Patient":
        return [_closed(base)]
    if record.kind == "Slot":
        return [(tables.slots, Placeholder(base, offered=False))]
    if record.kind not in _OVER:
        return []
    status = raw["status"] if raw.get("status") in _OVER[record.kind] else tables.UNREADABLE
    if is_withheld(raw.get("meta")):
        status = tables.WITHHELD if record.kind == "MedicationRequest" else "entered-in-error"
    table = tables.appointments if record.kind == "Appointment" else tables.prescriptions
    named = [reference for one in owners(raw) if (reference := _part(fhir.Reference, one))]
    known = [index.find(fhir.Patient, owner) for owner in named]
    absent = [literal("Patient", owner) for owner, id in zip(named, known, strict=True) if id is None]
    ids = sorted({id for id in (*known, *absent) if id})
    if not ids:
        if status == tables.UNREADABLE and not (
            named and all(target(o) not in ("Patient", "") for o in named)
        ):
            raise ValueError(f"{record.problem} It cannot be set aside, because its patient is not known.")
        return [(table, Placeholder(base, status=status))]
    row = base | {"status": status} | (_visit(raw) if table is tables.appointments else _order(raw, index))
    rows = [_closed({"id": id, "sample": False, "updated": None}) for id in absent if id]
    for id in ids:
        rows.append((table, Placeholder(row, id=tables.own_id(record.id, id, ids), patient_id=id)))
    return rows


def owners(raw: dict[str, Any]) -> list[dict[str, Any]]:
    """Whom a request or an appointment names, however broken the rest of it is."""
    participants = raw["participant"] if isinstance(raw.get("participant"), list) else []
    named = [raw.get("subject"), *(one.get("actor") for one in participants if isinstance(one, dict))]
    references = ({"reference": one} if isinstance(one, str) else one for one in named)
    return [one for one in references if isinstance(one, dict)]


def _closed(base: dict[str, Any]) -> tuple[sa.Table, Placeholder]:
    lists = {name: [] for name in ("record_numbers", "replaces", "phones")}
    return tables.patients, Placeholder(_blank(tables.patients) | base | lists, active=False, deceased=False)


def _order(raw: dict[str, Any], index: Index) -> dict[str, Any]:
    link = _part(fhir.Reference, raw.get("medicationReference")) or fhir.Reference()
    named = raw.get("medicationCodeableConcept") or _medication(raw, link, index).get("code")
    drug = _part(fhir.Concept, named) or fhir.Concept()
    prior = _part(fhir.Reference, raw.get("priorPrescription"))
    return _blank(tables.prescriptions) | {
        "medication": drug.label or link.display or "",
        "medication_ko": drug.korean("text"),
        "intent": raw["intent"] if raw.get("intent") in ("proposal", "plan", "option") else "order",
        "do_not_perform": raw.get("doNotPerform") is True,
        "prior_id": index.find(fhir.MedicationRequest, prior) or literal("MedicationRequest", prior),
        "authored": _part(fhir.DateTime, raw.get("authoredOn")),
        **{name: [] for name in ("codings", "dosage", "categories")},
    }


def _medication(raw: dict[str, Any], link: fhir.Reference, index: Index) -> dict[str, Any]:
    """What the order refers to, usable or not, since the patient will ask for the order by that name."""
    for item in _part(list[dict[str, Any]], raw.get("contained")) or []:
        if link.reference == f"#{item.get('id')}":
            return item
    with suppress(ValueError):
        return index.written(fhir.Medication, link)
    return {}


def _visit(raw: dict[str, Any]) -> dict[str, Any]:
    # Its time is never shown. It only says for how long the patient should hear of the record.
    starts = _part(fhir.Instant, raw.get("start")) or _UNDATED
    return _blank(tables.appointments) | {"starts": starts, "ends": starts, "changed_here": False}


def _blank(table: sa.Table) -> dict[str, Any]:
    return {column.name: None for column in table.c if column.nullable and column.name != "updated"}


def _part(kind: type[T] | Any, value: Any) -> T | None:
    with suppress(ValidationError):
        return None if value is None else TypeAdapter(kind).validate_python(value)
    return None
