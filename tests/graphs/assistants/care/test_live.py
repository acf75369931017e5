"""Conversations with a clinic whose records are on a FHIR server."""

import pytest
from handrail.app.cli import cli
from handrail.graphs.assistants.care import assistant
from typer.testing import CliRunner

from tests.graphs.assistants.care.test_assistant import sent
from tests.support import care
from tests.support.fhir.proxy import outcome, statement
from tests.support.server import Served
from tests.support.talk import Talk, outcomes

WORDS = {
    "en": (
        "Please resend my prescription",
        "I'd like to book an appointment",
        "Move my appointment",
        "Cancel my appointment",
        "yes",
    ),
    "ko": ("처방전 다시 보내 주세요", "진료 예약해 주세요", "예약 변경해 주세요", "예약 취소해 주세요", "네"),
}


@pytest.fixture
def clinic(server):
    slots = [care.slot(f"at-{at}", *care.hour(3, at)) for at in (9, 10, 11)]
    phone = [{"system": "phone", "value": "010-2222-3333"}]
    server.put(care.patient(telecom=phone), care.request(), *care.schedule(), *slots)
    return server


@pytest.fixture
def talk(clinic, chat):
    return Talk(chat, "p1")


def busy(server):
    return [slot["id"] for slot in server.all("Slot", status="busy")]


@pytest.mark.parametrize(
    ("language", "bundles", "requests"),
    [("en", ["batch", "transaction"], [2, 4, 4, 3]), ("ko", ["batch"], [2, 5, 6, 4])],
)
def test_a_patient_resends_books_moves_and_cancels_in_few_requests_a_turn(
    clinic, request, language, bundles, requests
):
    clinic.statement = statement(bundles)
    talk = request.getfixturevalue("talk")
    resend, book, move, cancel, yes = WORDS[language]

    counts = []

    def say(*messages):
        counts.append(0)
        for message in messages:
            clinic.requests.clear()
            reply = talk(message)
            assert 0 < len(clinic.requests) <= 4, message
            counts[-1] += len(clinic.requests)
        return [ending for _, ending in outcomes(reply)]

    assert say(resend, yes) == ["ok"] and sent(talk.chat) == [("m1", "push"), ("m1", "sms")]
    talk = Talk(talk.chat, "p1")
    assert say(book, "1", yes) == ["ok"] and busy(clinic) == ["at-9"]
    assert say(move, "2", yes) == ["ok"] and busy(clinic) == ["at-11"]
    assert say(cancel, yes) == ["ok"] and busy(clinic) == []
    assert [(one["status"], one["start"]) for one in clinic.all("Appointment")] == [
        ("cancelled", care.hour(3, 11)[0].isoformat())
    ]
    assert counts == requests


@pytest.mark.parametrize(
    ("bundles", "includes", "code", "held"),
    [
        (["batch"], [], "IMP", True),
        (["batch"], [], "AMB", False),
        (["batch"], [], "ward-7", True),
        ([], [], "IMP", True),
        ([], ["*"], "EMER", True),
        ([], ["*"], "AMB", False),
    ],
)
def test_an_order_from_a_stay_needs_approval_and_costs_no_request(
    clinic, request, bundles, includes, code, held
):
    def included(asked, forward):  # The router's own store ignores `_include`.
        status, body, headers = forward()
        if "_include=MedicationRequest:encounter" in asked.url:
            body["entry"].append({"resource": care.encounter(code)})
        return status, body, headers

    clinic.statement, clinic.fault = statement(bundles), included
    for resource in clinic.statement["rest"][0]["resource"]:
        resource["searchInclude"] = includes
    clinic.put(care.request(encounter={"reference": "Encounter/e1"}), care.encounter(code))
    talk = request.getfixturevalue("talk")
    talk("Please resend my prescription")
    clinic.requests.clear()
    assert (talk("yes").actions[0].reason == "needs_approval", sent(talk.chat) == []) == (held, held)
    assert len(clinic.requests) == (1 if bundles else 3)


@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize(("order", "held"), [({}, True), ({"category": [{"text": "community"}]}, False)])
def test_an_order_whose_encounter_the_server_does_not_give_needs_approval(
    clinic, request, declared, order, held
):
    clinic.statement = statement(["batch"])
    rest = clinic.statement["rest"][0]
    rest["resource"] = [one for one in rest["resource"] if declared or one["type"] != "Encounter"]
    clinic.put(care.request(encounter={"reference": "Encounter/withheld"}, **order))
    talk = request.getfixturevalue("talk")
    talk("Please resend my prescription")
    assert (talk("yes").actions[0].reason == "needs_approval", sent(talk.chat) == []) == (held, held)


def test_a_change_on_the_server_shows_in_the_very_next_reply(clinic, talk):
    assert talk("Please resend my prescription").status == "needs_confirmation"
    clinic.change("MedicationRequest", "m1", status="stopped")
    assert talk("yes").status == "refused" and sent(talk.chat) == []
    talk("I'd like to book an appointment")
    clinic.change("Slot", "at-9", status="busy-unavailable")
    assert "no longer free" in talk("1").text
    clinic.put(care.appointment("v1", *care.hour(3, 10)))
    assert "Dr. Ada Lim · Cardiology" in talk("When is my next appointment?").cards[0]["label"]
    clinic.change("Appointment", "v1", status="cancelled")
    assert "no upcoming appointments" in talk("When is my next appointment?").text


def test_a_server_that_is_down_is_not_an_empty_diary(clinic, talk):
    clinic.fault = lambda *_: outcome(503)
    text = talk("When is my next appointment?").text
    assert "unavailable" in text and "SECRET" not in text


def test_a_booking_that_the_clinic_refuses_goes_to_reception(clinic, talk):
    clinic.on(lambda request: request.writes(), lambda *_: outcome(422, "business-rule"))
    talk("I'd like to book an appointment")
    talk("1")
    assert "did not accept this" in talk("yes").text
    assert ([ticket.queue for ticket in talk.tickets()], busy(clinic)) == (["reception"], [])


def test_the_tokens_patient_claim_picks_the_chart(clinic, issuer):
    clinic.put(care.patient("login-9"), care.request("m2", "Digoxin", owner="login-9"))
    with Served([assistant], **issuer.settings, user_claim="patient") as served:
        client = served.client(
            token=issuer.token(sub="login-9", patient="p1", scope=" ".join(assistant.scopes))
        )
        messages = (
            f"/v1/threads/{client.post('/v1/threads', json={'assistant': 'care'}).json()['id']}/messages"
        )
        shown, *_ = (
            client.post(messages, json={"text": text}).json()
            for text in ("Show me my prescriptions", "Please call me back", "yes")
        )
    assert [card["medication"] for card in shown["cards"]] == ["Losartan 50 MG Oral Tablet"]
    assert [one["subject"] for one in clinic.all("CommunicationRequest")] == [{"reference": "Patient/p1"}]


def test_staff_are_told_who_a_patient_on_the_server_is(clinic, chat):
    with chat.store.db.read() as db:
        who, known = assistant.contact(db, "p1"), assistant.data.identifiers(db, "p1")
    assert [who.name, who.phone] == known == ["이하늘", "010-2222-3333"]


def test_doctor_fails_on_a_server_that_cannot_book(clinic):
    clinic.statement = statement(without=["Slot"])
    done = CliRunner().invoke(cli, ["doctor"], env={"HANDRAIL_ASSISTANTS": "care"})
    assert done.exit_code == 1 and "care: Booking goes to reception" in done.stdout
