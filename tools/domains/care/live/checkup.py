"""What `handrail doctor` says of the FHIR server: from its CapabilityStatement and some trial searches."""

import re
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from .answers import Answers
from .capabilities import Capabilities, Support
from .reading import Reading
from .server import Query, Rejected, Server, Unavailable
from .settings import is_private

Findings = Iterator[tuple[Literal["ok", "warn", "FAIL"], str]]
SECONDS = 30
_NOBODY = "handrail-doctor"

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
    "Encounter": "Orders with an Encounter and no category need approval",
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
    if can.gives_encounters == "never" and can.can("Encounter", "search-type"):
        yield "warn", "Orders with an Encounter and no category need approval: no batch or _include gives it."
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
        yield "warn", "The server takes no transaction, so a fault can leave a slot busy for a few minutes."
    if can.callback is None:
        yield "warn", "Callbacks stay in Handrail: the server creates no CommunicationRequest or Task."
    for kind in filter(can.checks_versions, ("Appointment", "Slot")):
        if can.resources.get(kind, Support()).versioning != "versioned-update":
            risk = "If If-Match is ignored, rivals can share a slot."
            yield "warn", f"{kind} is not declared versioned-update. {risk}"
    for kind in filter(None, ("Appointment", can.callback)):
        if can.can(kind, "create") and not can.creates_once(kind):
            yield (
                "warn",
                f"{kind} declares no conditional create, so a write that gets no answer may go to staff.",
            )


def _access(server: Server, can: Capabilities, until: float) -> Findings:
    if not is_private(server.settings.url):
        yield "warn", "Patients' records travel unencrypted. Use https://."
    # No patient has this id, so the searches show what is allowed and read nobody's chart.
    needed = Reading(Answers(server, _NOBODY), _NOBODY, datetime.now(UTC)).trials()
    queries = [*needed, *(Query(kind, (("_id", _NOBODY),)) for kind in _WANTED)]
    tried = [one._replace(optional=False, brief=True) for one in queries if can.can(one.kind)]
    found = server.find(tried, until)
    refused = {query.kind: answer for query, answer in found.items() if isinstance(answer, Rejected)}
    for kind, refusal in refused.items():
        loss = _NEEDED[kind][0] if kind in _NEEDED else _WANTED[kind]
        yield "FAIL" if kind in _NEEDED else "warn", f"{loss}: {kind} was asked for, and {refusal.cause}"
    if server.sign_in:
        yield from _scopes(server.sign_in.granted, can)
    if not refused:
        who = f"Signed in as {server.settings.client_id}" if server.sign_in else "With no sign-in"
        yield "ok", f"{who}, the server answers searches. Writes were not tried."


def _scopes(granted: str, can: Capabilities) -> Findings:
    """SMART 1 says `write` or `*`, and SMART 2 has a letter for each of create and update."""
    needed = {"Appointment": "cu", "Slot": "u"} | ({can.callback: "c"} if can.callback else {})
    for kind, letters in needed.items():
        rights = re.findall(rf"\b(?:system|user)/(?:{kind}|\*)\.([a-z*]+)", granted)
        held = "".join("cu" if one in ("write", "*") else one for one in rights)
        if "/" in granted and not set(letters) <= set(held):
            yield "FAIL", f"{kind} cannot be written: the token's scopes lack system/{kind}.{letters}."
