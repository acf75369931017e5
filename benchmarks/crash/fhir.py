"""The clinic's FHIR server in a trial: what is put on it, and what it shows to have happened."""

import itertools
from datetime import timedelta

from handrail.tools.domains.care.live.writing import KEY, identifiers

from tests.support import care
from tests.support.fhir.proxy import Proxy
from tests.support.node import NodeServer

from .trial import Trial

DRUGS = ("Metformin 500 mg tablet", "Amlodipine 5 mg tablet", "Zolpidem 5 mg tablet")


class FhirClinic(Proxy):
    def __init__(self, medplum: NodeServer, *, transactions: bool) -> None:
        super().__init__(medplum, bundles=["batch", *["transaction"] * transactions])
        start, _ = care.hour(2, 9)
        self._times = ([start + timedelta(minutes=5 * m) for m in (n, n + 1)] for n in itertools.count())
        self.put(*care.schedule(), *(care.slot(f"spare-{n}", *next(self._times)) for n in range(8)))

    def add_patient(self, trial: Trial) -> None:
        """With a new slot for the one that they may take, and an appointment if they are to change one."""
        who, times = trial.patient, next(self._times)
        orders = (care.request(f"{who}-{n}", drug, who) for n, drug in enumerate(DRUGS))
        self.put(care.patient(who), *orders, care.slot(f"{who}-new", *next(self._times)))
        if trial.talk in ("move", "cancel"):
            self.put(care.slot(who, *times, "busy"), care.appointment(who, *times, who, slot=who))
        self.requests.clear()

    def effects(self, patient: str) -> int:
        """How often an appointment of theirs was written, by the server's own history."""
        visits = self.all("Appointment", patient=f"Patient/{patient}")
        return sum(self.versions("Appointment", one["id"]) - (one["id"] == patient) for one in visits)

    def wrong_slots(self, patient: str, keys: set[str]) -> int:
        """Of the slots that they touched, those busy with no appointment, free with one, or booked twice."""
        visits = self.all("Appointment", patient=f"Patient/{patient}")
        touched = {f"Slot/{patient}", *(link["reference"] for one in visits for link in one["slot"])}
        return sum(
            len(self.all("Appointment", slot=f"Slot/{slot['id']}", status="booked"))
            != (slot["status"] == "busy")
            for slot in self.all("Slot")
            if f"Slot/{slot['id']}" in touched or keys.intersection(identifiers(slot, KEY))
        )
