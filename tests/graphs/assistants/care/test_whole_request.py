"""A request is read with what came before it, and no part of it is dropped without a word."""

import pytest
from handrail.app import Chat
from handrail.graphs import ScriptedModel
from handrail.graphs.assistants.care import assistant

from tests.graphs.assistants.care.test_assistant import sent
from tests.graphs.assistants.care.test_described import quotes
from tests.support.talk import Talk, labels, plan


@pytest.mark.parametrize(
    "then", ["how do I take it?", "resend it", "어떻게 먹어요?", "How do I take the tablets?"]
)
@pytest.mark.parametrize(
    "before",
    [
        ["resend my warfarin"],
        ["I picked up insulin yesterday"],
        ["I just got some eye drops"],
        ["와파린 처방 있어요?"],
        ["How do I take my atorvastatin?", "I picked up Eliquis yesterday", "thanks"],
    ],
    ids=str,
)
def test_it_is_not_the_only_medicine_once_another_has_been_spoken_of(chat, before, then):
    talk = Talk(chat, "demo2")
    for said in before:
        talk(said)
    reply = talk(then)
    assert reply.status == "needs_input" and not quotes(reply)
    assert [label.split()[0] for label in labels(reply)] in (["Atorvastatin"], ["아토르바스타틴"])


@pytest.mark.parametrize(
    "before",
    [
        ["When is my next appointment?"],
        ["resend my warfarin", "When was my atorvastatin prescribed?"],
        ["resend my warfarin", "how do I take it?", "1"],
        ["I dropped my phone in the lake, can you resend my prescription?", "yes"],
    ],
    ids=str,
)
def test_it_is_the_medicine_that_was_last_settled(chat, before):
    talk = Talk(chat, "demo2")
    for said in before:
        talk(said)
    assert quotes(talk("how do I take it?"))


def test_it_does_not_go_back_past_a_later_medicine(talk):
    talk("How do I take metformin?")
    talk("The amlodipine makes me dizzy")
    assert "breakfast" not in talk("how do I take it?").text
    assert talk("How do I take all my medicines?").text.count("says:") == 4


def test_a_models_guess_at_it_becomes_a_question():
    script = (plan({"tool": "list_prescriptions"}), plan({"tool": "quote_instructions"}))
    with ScriptedModel(*script) as model, Chat(assistant, model=model) as chat:
        talk = Talk(chat, "demo2")
        talk("Is warfarin among my prescriptions?")
        assert talk("and how on earth do I take it?").status == "needs_input"


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("How do I take amlodipine and amoxicillin?", ["every morning", "for 7 days"]),
        ("How do I take my amlodipine, metformin and zolpidem?", ["every morning", "breakfast", "bed"]),
        ("암로디핀이랑 아목시실린 어떻게 먹어요?", ["매일 아침", "7일간"]),
    ],
)
def test_each_medicine_that_is_asked_about_is_quoted(talk, said, wanted):
    text = talk(said).text
    assert [words for words in wanted if words in text] == wanted


@pytest.mark.parametrize(
    "said",
    [
        "Resend my amlodipine. Also I have a rash on my arm.",
        "I have a rash on my arm. Also, please resend my amlodipine.",
        "I have a rash on my arm, and please resend my amlodipine",
    ],
)
def test_a_request_beside_a_symptom_is_named_and_can_be_taken_up(talk, said):
    reply = talk(said)
    assert "not done this yet" in reply.text and "my amlodipine" in reply.text
    assert [ticket.queue for ticket in talk.tickets()] == ["nurse"]
    talk("Resend a prescription")
    talk("yes")
    assert sent(talk.chat) == [("rx-1002", "push"), ("rx-1002", "sms")]


@pytest.mark.parametrize(
    ("said", "advised"),
    [
        ("Please send my metformin prescription again, I feel dizzy", True),
        ("메트포르민 처방전 다시 보내주세요. 그리고 머리가 아파요", True),
        ("I lost the text, please send my metformin prescription again", False),
    ],
)
def test_a_symptom_beside_a_resend_gets_its_advice(talk, said, advised):
    assert ("119" in talk(said).text) is advised
    talk("yes")
    assert [channel for _, channel in sent(talk.chat)] == ["push", "sms"]


def test_a_symptom_alone_leaves_nothing_out(talk):
    assert "not done" not in talk("I have a rash on my arm, and it itches at night").text


@pytest.mark.parametrize(
    "said",
    [
        "Can I drink with metformin?",
        "Can I crush the amlodipine?",
        "Is it ok to open the amoxicillin capsules?",
        "Can I take amlodipine with grapefruit?",
        "암로디핀 부숴서 먹어도 돼요?",
    ],
)
def test_leave_that_directions_cannot_give_is_for_a_pharmacist(talk, said):
    assert '"' not in talk(said).text
    assert [ticket.queue for ticket in talk.tickets()] == ["pharmacist"]


@pytest.mark.parametrize(
    "said", ["Can I take metformin with food?", "Can I see the directions for metformin?"]
)
def test_leave_to_take_it_is_answered_by_the_directions(talk, said):
    assert "with breakfast" in talk(said).text
