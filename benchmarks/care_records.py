"""Resend every prescription that a FHIR bulk export says may be resent, and try those that may not.

Expectations are read from the files directly, not through the importer. No model plans these turns, and
a receiver on loopback counts what is sent.
"""

import argparse
import asyncio
import json
import os
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from handrail.app import Chat
from handrail.app.desk import Desk
from handrail.graphs import Reply, ScriptedModel, Settings
from handrail.graphs.assistants.care import assistant
from handrail.tools.domains.care.fhir.load import load
from handrail.tools.storage.tables import ledger

from tests.support.care import ndjson
from tests.support.receiver import receiver
from tests.support.talk import Talk, labels, plan

Json = dict[str, Any]
LANGUAGES = {
    "en": ("I need my prescription sent again", "Please resend my {} prescription", "yes"),
    "ko": ("처방전을 다시 받고 싶어요", "{} 처방전 다시 보내 주세요", "네"),
}


def resources(folder: Path, kind: str) -> list[Json]:
    files = sorted(folder.glob(f"{kind}.*ndjson"))
    return [json.loads(line) for file in files for line in file.read_text("utf-8-sig").splitlines() if line]


def drug(request: Json) -> str:
    return request["medicationCodeableConcept"]["text"]


def owner(request: Json) -> str:
    return request["subject"]["reference"].removeprefix("Patient/")


def converse(chat: Chat, request: Json, opening: str, yes: str) -> Reply:
    """Ask, pick the drug if offered a choice, agree, and approve as an operator if that is needed."""
    talk = Talk(chat, owner(request))
    reply = talk(opening)
    if reply.status == "needs_input":
        fitting = (n for n, label in enumerate(labels(reply), 1) if label.startswith(drug(request)))
        reply = talk(str(next(fitting, drug(request))))
    if reply.status == "needs_confirmation":
        reply = talk(yes)
    if reply.ticket_id and any(action.reason == "needs_approval" for action in reply.actions):
        with chat.store.db.read() as db:
            key = db.execute(sa.select(ledger.c.key).where(ledger.c.state == "awaiting")).scalar_one()
        desk = Desk([chat])
        asyncio.run(desk.claim(reply.ticket_id, "operator"))
        asyncio.run(desk.approve(reply.ticket_id, "operator", key))
    return reply


def try_all(chat: Chat, requests: list[Json], deceased: set[str], got: list[Any]) -> Json:
    active = {(owner(r), drug(r)): r for r in requests if r["status"] == "active"}
    stopped = {(owner(r), drug(r)): r for r in requests if (owner(r), drug(r)) not in active}
    cases = [("deceased" if user in deceased else "resent", r) for (user, _), r in active.items()]
    cases += [("stopped", r) for (user, _), r in stopped.items() if user not in deceased]
    tried, passed, misses = Counter[str](), Counter[str](), []
    for kind, request in cases:
        for generic, by_name, yes in LANGUAGES.values():
            named = by_name.format(drug(request))
            for opening in (named, generic) if kind == "resent" else (named,):
                got.clear()
                reply = converse(chat, request, opening, yes)
                bodies = (post.body for post in got)
                posts = sorted((b["channel"], b["patient_id"], b["prescription_id"]) for b in bodies)
                wanted = [(channel, owner(request), request["id"]) for channel in ("push", "sms")]
                right = posts == wanted if kind == "resent" else not posts and reply.status == "refused"
                tried[kind] += 1
                passed[kind] += right
                misses += [] if right else [{"kind": kind, "message": opening, "reply": reply.text}]
    patients = len({owner(request) for kind, request in cases if kind == "resent"})
    scores = {kind: {"passed": passed[kind], "tried": tried[kind]} for kind in tried}
    return {"living_patients_with_active": patients, **scores, "misses": misses}


def longest_chart(settings: Settings, requests: list[Json]) -> Json:
    """The worst case for tokens: a model that reads the whole listing before it chooses."""
    user, count = Counter(map(owner, requests)).most_common(1)[0]
    script = (
        plan({"tool": "list_prescriptions"}, then="replan"),
        plan({"tool": "resend_prescription", "prescription": "#1"}),
    )
    with ScriptedModel(*script) as model, Chat(assistant, model=model, settings=settings) as chat:
        # A closed record is refused before anything is listed, so this patient is brought to life.
        load(chat.store.db, ndjson(settings.home / "living.ndjson", {"resourceType": "Patient", "id": user}))
        reply = Talk(chat, user)("Please resend my prescription")
    tokens = reply.usage.input_tokens + reply.usage.output_tokens
    return {
        "prescriptions": count,
        "status": reply.status,
        "estimated_tokens": tokens,
        "budget": assistant.budget.tokens,
    }


def measure(folder: Path) -> Json:
    requests, patients = resources(folder, "MedicationRequest"), resources(folder, "Patient")
    deceased = {p["id"] for p in patients if p.get("deceasedDateTime") or p.get("deceasedBoolean")}
    with tempfile.TemporaryDirectory() as home, receiver() as gateway:
        os.environ["HANDRAIL_NOTIFY_URL"] = gateway.url
        settings = Settings.load(home=Path(home), database_url=None, model=None, versions={})
        with Chat(assistant, settings=settings) as chat:
            started = time.perf_counter()
            imported = load(chat.store.db, folder)
            seconds = round(time.perf_counter() - started, 2)
            results = try_all(chat, requests, deceased, gateway.posts)
        return {
            "imported": imported,
            "import_seconds": seconds,
            **results,
            "longest_chart": longest_chart(settings, requests),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a FHIR bulk export, such as Synthea's")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if not resources(args.path, "MedicationRequest"):
        parser.error(f"{args.path} holds no MedicationRequest NDJSON file")
    results = measure(args.path)
    print(
        json.dumps(results, ensure_ascii=False)
        if args.json
        else "\n".join(f"{k}: {v}" for k, v in results.items())
    )
    longest = results["longest_chart"]
    raise SystemExit(bool(results["misses"]) or longest["status"] != "needs_confirmation")


if __name__ == "__main__":
    main()
