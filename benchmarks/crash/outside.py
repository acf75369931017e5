"""The world outside the workers, on loopback: a model, and a receiver that counts what it sends."""

import json
import threading
from collections import Counter, defaultdict
from typing import Any

from tests.support.loopback import HANG_UP, Loopback, Received
from tests.support.providers import OpenAIServer, fill

MODEL = OpenAIServer.model
STALL_SECONDS = 60


def plan_for(body: dict[str, Any]) -> dict[str, Any]:
    """The plan that a good model would make, told from the tools on offer and the latest request."""
    schema, said = OpenAIServer.schema(body), json.dumps(body["messages"][-1]).lower()
    if "resend_prescription" in json.dumps(schema):
        medicine = max(("metformin", "zolpidem"), key=lambda name: said.rfind(f"my {name}"))
        medicines = [medicine, *["amlodipine"] * ("my amlodipine" in said)]
        steps = [{"tool": "resend_prescription", "prescription": each} for each in medicines]
    elif "book_appointment" in json.dumps(schema):
        steps = [{"tool": "find_slots"}, {"tool": "book_appointment", "slot": None}]
    elif "move_appointment" in json.dumps(schema):
        steps = [
            {"tool": "find_new_times", "appointment": None},
            {"tool": "move_appointment", "new_time": None},
        ]
    elif "cancel_appointment" in json.dumps(schema):
        steps = [{"tool": "cancel_appointment", "appointment": None}]
    else:
        steps = [{"tool": "list_prescriptions"}]
    return fill(schema, {"steps": steps, "then": "answer"})


class Receiver(Loopback):
    """With `keys` it acts once for each Idempotency-Key. Without, it acts on every request."""

    def __init__(self, *, keys: bool) -> None:
        super().__init__(self._respond)
        self.url = f"{self.url}/notify"
        self.sent: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        """For each patient, how many messages went out for each prescription on each channel."""
        self.stalls: list[bool] = []
        """One for each coming request that gets no answer: whether it is acted on all the same."""
        self._keys, self._seen, self._lock = keys, set(), threading.Lock()

    def take(self, key: str, body: dict[str, str]) -> bool:
        """Deal with a request, and say whether to answer it."""
        with self._lock:
            stalled = bool(self.stalls)
            if (not stalled or self.stalls.pop()) and not (self._keys and key in self._seen):
                self._seen.add(key)
                self.sent[body["patient_id"]][body["prescription_id"], body["channel"]] += 1
        return not stalled

    def _respond(self, request: Received) -> object:
        if self.take(request.headers["Idempotency-Key"], request.json()):
            return b""
        self.closed.wait(STALL_SECONDS)
        return HANG_UP


def add_patient(store: Any, patient: str) -> None:
    """A patient of their own for each conversation, with copies of the sample patient's prescriptions."""
    from handrail.tools.domains.care.tables import patients, prescriptions

    with store.db.write() as db:
        sample = db.execute(patients.select().where(patients.c.id == "demo")).one()
        db.execute(patients.insert(), {**sample._asdict(), "id": patient})
        rows = db.execute(prescriptions.select().where(prescriptions.c.patient_id == "demo"))
        copies = [{**row._asdict(), "id": f"{patient}-{row.id}", "patient_id": patient} for row in rows]
        db.execute(prescriptions.insert(), copies)
