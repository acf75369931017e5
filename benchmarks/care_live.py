"""Hold conversations with a FHIR server that has a bulk export loaded, and judge them by what it then holds.

Every living patient resends, books, moves and cancels in both languages, twenty race for one slot, and the
requests of each message and each turn are counted. The server is the tests' own, on loopback.
No model plans these turns.
"""

import argparse
import json
import os
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import Any

from handrail.app import Chat
from handrail.graphs import Reply, Settings
from handrail.graphs.assistants.care import assistant

from tests.support import care
from tests.support.fhir.proxy import Proxy
from tests.support.node import NodeServer
from tests.support.receiver import receiver
from tests.support.talk import Talk

from .care_records import LANGUAGES, converse, drug, owner, resources

Json = dict[str, Any]
RIVALS, MOST_REQUESTS = 20, 4
DIARY = {
    "en": (
        "I'd like to book an appointment",
        "Please move my appointment",
        "Cancel my appointment",
        "My appointments?",
    ),
    "ko": ("진료 예약해 주세요", "예약 변경해 주세요", "예약 취소해 주세요", "다음 예약이 언제예요?"),
}


class Counted:
    """A chat that notes how many requests each message takes, paging aside, and how long."""

    def __init__(self, chat: Chat, server: Proxy) -> None:
        self._chat, self._server = chat, server
        self.requests: list[int] = []
        self.turns = Counter[str]()
        self.seconds: list[float] = []
        self.said: list[str] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._chat, name)

    def send(self, *args: Any, **options: Any) -> Reply:
        self._server.requests.clear()
        started = time.perf_counter()
        reply = self._chat.send(*args, **options)
        self.seconds.append(time.perf_counter() - started)
        self.requests.append(sum(not request.is_page for request in self._server.requests))
        self.turns[reply.turn_id] += self.requests[-1]
        self.said.append(f"{args[0]} -> {reply.text}")
        return reply


def diaries(doctors: list[Json]) -> Iterator[Json]:
    """The export has no slots, so three of its doctors get a fortnight of mornings."""
    for doctor in doctors[:3]:
        id = doctor["id"]
        yield {"resourceType": "Schedule", "id": id, "actor": [{"reference": f"Practitioner/{id}"}]}
        for day in range(1, 15):
            yield from (care.slot(f"{id}-{day}-{at}", *care.hour(day, at), of=id) for at in (9, 10, 11))


def booked(server: Proxy, user: str) -> list[str]:
    visits = server.all("Appointment", patient=f"Patient/{user}", status="booked")
    return [one["slot"][0]["reference"].removeprefix("Slot/") for one in visits]


def visit(chat: Any, server: Proxy, user: str, language: str) -> Iterator[tuple[str, bool]]:
    (book, move, cancel, ask), yes, talk = DIARY[language], LANGUAGES[language][2], Talk(chat, user)

    def holds(*messages: str) -> list[str] | None:
        """The patient's slots, if the reply says that it was done and just those are busy."""
        reply = [talk(message) for message in messages][-1]
        busy = [slot["id"] for slot in server.all("Slot", status="busy")]
        done = [action.outcome for action in reply.actions] == ["ok"] and reply.language == language
        return busy if done and busy == booked(server, user) else None

    first = holds(book, "1", yes)
    yield "booked", bool(first)
    moved = holds(move, "2", yes)
    yield "moved", bool(moved) and moved != first
    for one in server.all("Appointment", patient=f"Patient/{user}", status="booked"):
        start, end = care.hour(20, 15)
        server.change("Appointment", one["id"], start=start.isoformat(), end=end.isoformat())
        yield "change_seen", [card["starts"] for card in talk(ask).cards] == [start.isoformat()]
    yield "cancelled", holds(cancel, yes) == []


def resend(chat: Any, got: list[Any], request: Json, language: str) -> bool:
    _, by_name, yes = LANGUAGES[language]
    got.clear()
    converse(chat, request, by_name.format(drug(request)), yes)
    return [(post.body["patient_id"], post.body["prescription_id"]) for post in got] == [
        (owner(request), request["id"])
    ] * 2


def race(chat: Chat, server: Proxy) -> Json:
    server.put(*(care.patient(f"rival-{n}") for n in range(RIVALS)))
    talks = [Talk(chat, f"rival-{n}") for n in range(RIVALS)]
    questions = {[talk(message) for message in (DIARY["en"][0], "1")][-1].text for talk in talks}
    with ThreadPoolExecutor(RIVALS) as pool:
        actions = [action for reply in pool.map(lambda talk: talk("yes"), talks) for action in reply.actions]
    return {
        "slots_asked_for": len(questions),
        "told": dict(Counter(action.reason or action.outcome for action in actions)),
        "bookings": len(server.all("Appointment", status="booked")),
    }


def measure(folder: Path, bundles: list[str]) -> Json:
    kinds = ("Patient", "MedicationRequest", "Practitioner", "PractitionerRole")
    patients, orders, doctors, roles = (resources(folder, kind) for kind in kinds)
    living = [p["id"] for p in patients if not (p.get("deceasedDateTime") or p.get("deceasedBoolean"))]
    active = list({(owner(r), drug(r)): r for r in orders if r["status"] == "active"}.values())
    longest, length = Counter(map(owner, orders)).most_common(1)[0]
    with (
        NodeServer("fhir") as medplum,
        Proxy(medplum, bundles=bundles) as server,
        tempfile.TemporaryDirectory() as home,
        receiver() as gateway,
    ):
        server.put(*patients, *orders, *doctors, *roles, *diaries(doctors))
        os.environ.update(HANDRAIL_FHIR_URL=server.url, HANDRAIL_NOTIFY_URL=gateway.url)
        settings = Settings.load(home=Path(home), database_url=None, model=None, versions={})
        with Chat(assistant, settings=settings) as chat:
            chat.services.prepare()
            counted, heavy = Counted(chat, server), Counted(chat, server)
            tried, passed, misses = Counter[str](), Counter[str](), []

            def note(name: str, is_right: bool, by: Counted = counted) -> None:
                tried[name] += 1
                passed[name] += is_right
                misses.extend([] if is_right else [{name: by.said[-3:]}])

            for language, request in product(LANGUAGES, active):
                if owner(request) in living:
                    note("resent", resend(counted, gateway.posts, request, language))
            for language, user in product(LANGUAGES, living):
                for result in visit(counted, server, user, language):
                    note(*result)
            server.put(care.patient(longest))  # A closed record is refused, so this one is brought to life.
            for language, request in product(LANGUAGES, active):
                if owner(request) == longest:
                    note("longest_chart", resend(heavy, gateway.posts, request, language), heavy)
            return {
                "living_patients": len(living),
                "with_an_active_prescription": len({owner(r) for r in active} & set(living)),
                **{name: f"{passed[name]} of {tried[name]}" for name in tried},
                "misses": misses,
                "messages_by_requests": dict(sorted(Counter(counted.requests + heavy.requests).items())),
                "turns_by_requests": dict(sorted(Counter((counted.turns | heavy.turns).values()).items())),
                "longest": {
                    "prescriptions": length,
                    "most_requests_a_turn": max(heavy.turns.values(), default=0),
                    "best_seconds": round(min(heavy.seconds, default=0), 2),
                },
                "race": race(chat, server),
            }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a FHIR bulk export, such as Synthea's")
    parser.add_argument("--without-transactions", action="store_true", help="write in the safe order")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if not resources(args.path, "MedicationRequest"):
        parser.error(f"{args.path} holds no MedicationRequest NDJSON file")
    results = measure(args.path, ["batch", *["transaction"] * (not args.without_transactions)])
    print(json.dumps(results) if args.json else "\n".join(f"{k}: {v}" for k, v in results.items()))
    is_fair = results["race"]["bookings"] == 1 and results["race"]["told"] == {
        "ok": 1,
        "slot_taken": RIVALS - 1,
    }
    most = max(results["messages_by_requests" if args.without_transactions else "turns_by_requests"])
    raise SystemExit(bool(results["misses"]) or most > MOST_REQUESTS or not is_fair)


if __name__ == "__main__":
    main()
