"""Small FHIR resources."""

import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo


def patient(id="p1", **more):
    return {"resourceType": "Patient", "id": id, "name": [{"family": "이", "given": ["하늘"]}], **more}


def request(id="m1", drug="Losartan 50 MG Oral Tablet", owner="p1", **more):
    return {
        "resourceType": "MedicationRequest",
        "id": id,
        "status": "active",
        "intent": "order",
        "subject": {"reference": f"Patient/{owner}"},
        "authoredOn": "2026-11-03T10:00:00+09:00",
        **({"medicationCodeableConcept": {"text": drug}} if drug else {}),
        **more,
    }


def encounter(code, id="e1", owner="p1"):
    subject = {"reference": f"Patient/{owner}"}
    return {"resourceType": "Encounter", "id": id, "class": {"code": code}, "subject": subject}


def schedule(id="s1", doctor="d1", name="Dr. Ada Lim"):
    return [
        {"resourceType": "Practitioner", "id": doctor, "name": [{"text": name}]},
        {
            "resourceType": "Schedule",
            "id": id,
            "actor": [{"reference": f"Practitioner/{doctor}"}],
            "specialty": [{"text": "Cardiology"}],
        },
    ]


def slot(id, start, end, status="free", of="s1"):
    times = {"start": start.isoformat(), "end": end.isoformat()}
    return {
        "resourceType": "Slot",
        "id": id,
        "schedule": {"reference": f"Schedule/{of}"},
        "status": status,
        **times,
    }


def appointment(id, start, end, owner="p1", slot=None, answers=("accepted", "accepted"), **more):
    actors = zip((f"Patient/{owner}", "Practitioner/d1"), answers, strict=True)
    return {
        "resourceType": "Appointment",
        "id": id,
        "status": "booked",
        "start": start.isoformat(),
        "end": end.isoformat(),
        "participant": [{"actor": {"reference": who}, "status": answer} for who, answer in actors],
        **({"slot": [{"reference": f"Slot/{slot}"}]} if slot else {}),
        **more,
    }


def hour(days, at):
    """The start and end of half an hour, some days from now."""
    start = datetime.now(ZoneInfo("Asia/Seoul")).replace(hour=at, minute=0, second=0, microsecond=0)
    return start + timedelta(days=days), start + timedelta(days=days, minutes=30)


def ndjson(path, *resources, encoding="utf-8"):
    path.write_text(
        "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in resources), encoding=encoding
    )
    return path
