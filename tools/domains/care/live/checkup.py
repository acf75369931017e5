"""What `handrail doctor` says of the FHIR server: from its CapabilityStatement and some trial searches."""

import time
from collections.abc import Iterator
from typing import Literal

from .capabilities import READ, STAFF, Capabilities, Support
from .server import Query, Rejected, Server, Unavailable
from .settings import is_private

Findings = Iterator[tuple[Literal["ok", "warn", "FAIL"], str]]
SECONDS = 30

# What stops working without each kind of resource, and the search parameters that are sent for it.
_NEEDED = {
    "Patient": ("Nothing will work", ()),
    "MedicationRequest": ("Prescriptions cannot be shown or resent", ("patient",)),
    "Appointment": ("Appointments cannot be shown or changed", ("patient", "date", "identifier")),
    "Slot": ("No times can be offered", ("status", "start", "schedule")),
    "Schedule": ("No times can be offered", ()),
}
_WANTED = {
    "Medication": "Prescriptions that only refer to a Medication cannot be read",
    "Practitioner": "Doctors are named only where a reference names them",
    "PractitionerRole": "Departments come from schedules only",
}


def checkup() -> Findings:
    if (server := Server.configured()) is None:
        return
    until = time.monotonic() + SECONDS
    try:
        can = server.capabilities(until, afresh=True)
        if not can.fhirVersion:
            yield "warn", f"{server.base}metadata is no CapabilityStatement, so what works is not known."
        elif not can.fhirVersion.startswith("4.0"):
            yield "FAIL", f"{server.base} speaks FHIR {can.fhirVersion}, and only R4 (4.0) is read rightly."
        else:
            yield "ok", f"{server.base} speaks FHIR {can.fhirVersion}."
        yield from _reads(can)
        yield from _writes(can)
        yield from _access(server, can, until)
    except Unavailable as fault:
        yield "FAIL", f"{server.base} is unavailable: {fault.cause}"


def _reads(can: Capabilities) -> Findings:
    for kind, (loss, parameters) in _NEEDED.items():
        interactions = {"Patient": ["read"], "Slot": ["read", "search-type"]}.get(kind, ["search-type"])
        if not can.can(kind, *interactions):
            yield "FAIL", f"{loss}: the server lacks {' or '.join(interactions)} for {kind}."
        elif unlisted := [name for name in parameters if not can.searches(kind, name)]:
            yield (
                "warn",
                f"{kind} has no search by {', '.join(unlisted)}, so its searches will be slow or fail.",
            )
    for kind, loss in _WANTED.items():
        if not can.can(kind, "search-type"):
            yield "warn", f"{loss}: the server cannot search {kind}."
    if not can.searches("Patient", "link"):
        yield (
            "warn",
            "A merged record is found only if its successor names it: Patient has no search by link.",
        )
    if not can.takes("batch") and not can.takes("transaction"):
        yield "warn", "Turns will take more than four requests: the server takes no batch."


def _writes(can: Capabilities) -> Findings:
    if not can.books:
        yield (
            "FAIL",
            "Booking goes to reception: it needs create for Appointment, and versioned update for Slot.",
        )
    if not can.checks_versions("Appointment"):
        yield "FAIL", "Moving and cancelling go to reception: they need versioned update for Appointment."
    if not can.takes("transaction"):
        yield "warn", "The server takes no transaction, so a fault can leave a slot busy with no appointment."
    if can.callback is None:
        yield "warn", "Callbacks stay in Handrail: the server creates no CommunicationRequest or Task."
    listed = {
        kind: can.resources.get(kind, Support()) for kind in ("Appointment", "Slot", can.callback or "")
    }
    for kind, support in listed.items():
        if (
            can.checks_versions(kind)
            and kind != can.callback
            and kind
            and support.versioning != "versioned-update"
        ):
            yield (
                "warn",
                f"{kind} is not declared versioned-update. If If-Match is ignored, rivals can share a slot.",
            )
        if kind not in ("Slot", "") and can.can(kind, "create") and not support.conditionalCreate:
            yield (
                "warn",
                f"{kind} has no conditional create, so a write that is slow could be doubled.",
            )


def _access(server: Server, can: Capabilities, until: float) -> Findings:
    if not is_private(server.settings.url):
        yield "warn", "Patients' records travel unencrypted. Use https://."
    # No record has this id, so the searches show what is allowed and read nobody's chart.
    kinds = [kind for kind in (*READ, *STAFF) if can.can(kind, "search-type")]
    found = server.find([Query(kind, (("_id", "handrail-doctor"),), brief=True) for kind in kinds], until)
    refused = {query.kind: answer for query, answer in found.items() if isinstance(answer, Rejected)}
    for kind, refusal in refused.items():
        is_barred = refusal.status == 403 and kind in _NEEDED
        yield "FAIL" if is_barred else "warn", f"A search for {kind} was refused: {refusal.cause}"
    if not refused:
        who = f"Signed in as {server.settings.client_id}" if server.sign_in else "With no sign-in"
        yield "ok", f"{who}, the server answers searches. Writes were not tried."
