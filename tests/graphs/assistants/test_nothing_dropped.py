"""With no model, each part of a message is served, passed to the right people, or named as left."""

import pytest
from handrail.app import Chat
from handrail.graphs.assistants.care import assistant as care
from handrail.graphs.assistants.consult import assistant as consult
from handrail.graphs.assistants.grocery import assistant as grocery

from tests.support.talk import Talk, outcomes


@pytest.fixture
def patient():
    with Chat(care) as chat:
        yield Talk(chat)


@pytest.mark.parametrize(
    ("text", "queues"),
    [
        ("How do I take amoxicillin? It gave me a rash", ["nurse"]),
        ("I feel dizzy. What is the dose of my amlodipine?", ["nurse"]),
        ("I have a rash, please call me back", ["nurse"]),
        ("Can I talk to a person? I have a rash", ["nurse"]),
        ("머리가 아파요. 상담원 연결해 주세요", ["nurse"]),
        ("Hello, can I talk to a person?", ["support"]),
        ("Hello, how do I take my pain medicine?", []),
    ],
)
def test_a_symptom_beside_a_request_goes_to_the_nurse(patient, text, queues):
    patient(text)
    assert [ticket.queue for ticket in patient.tickets()] == queues


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("What are the visiting hours? And where can I park?", ["9:00", "garage"]),
        ("When is my appointment? And where can I park?", ["next appointment", "garage"]),
        ("Where can I park? And when is my appointment?", ["next appointment", "garage"]),
        ("제 예약 언제예요? 그리고 주차는 어디에 해요?", ["다음 예약", "주차"]),
    ],
)
def test_a_question_for_the_documents_is_answered_beside_another(patient, text, parts):
    reply = patient(text)
    assert [part for part in parts if part in reply.text] == parts


def test_a_question_for_the_documents_waits_for_a_confirmation(patient):
    assert "Still waiting" in patient("Resend my metformin. Also where can I park?").text
    assert "garage" in patient("yes").text


@pytest.mark.parametrize("text", ["I'll call you back", "We will phone you later", "제가 다시 전화드릴게요"])
def test_a_promise_to_call_us_asks_for_no_callback(patient, text):
    assert patient(text).status != "needs_confirmation"


def test_a_medicine_can_be_added_to_a_resend_that_is_waiting(patient):
    patient("Resend my metformin")
    text = patient("and the amlodipine too").text
    assert "Metformin" in text and "Amlodipine" in text
    assert outcomes(patient("yes")) == [("resend_prescription", "ok")] * 2


@pytest.mark.parametrize(
    ("text", "is_budget"),
    [("I paid 300k", False), ("지난번에 30만원 냈어요", False), ("I meant 300k", True), ("under 300k", True)],
)
def test_a_sum_in_a_story_is_no_budget(text, is_budget):
    with Chat(consult) as chat:
        talk = Talk(chat)
        talk("jaw botox clinics in Gangnam under 500k")
        talk(text)
        assert ("300000" in repr(talk.audit("plan")[-1])) == is_budget


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("curry for 3 for Monday and Tuesday", "“Monday and Tuesday”"),
        ("월요일이랑 화요일에 먹을 카레 3인분", "“월요일이랑 화요일”"),
    ],
)
def test_more_days_than_dishes_are_named_as_left(text, days):
    with Chat(grocery) as chat:
        assert days in Talk(chat)(text).text
