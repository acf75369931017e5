import inspect
from datetime import datetime

import handrail
from handrail import Caller, Chat
from langchain_core.embeddings import DeterministicFakeEmbedding

from tests.support import depot
from tests.support.talk import outcomes, plan

ANA = Caller("ana", depot.CUSTOMER)
KETTLE = "Send me the return label for the blue kettle"


def test_every_name_of_the_top_package_can_be_imported():
    assert [getattr(handrail, name) for name in handrail.__all__] and handrail.Chat is Chat


def test_send_shows_the_keywords_of_asend():
    assert inspect.signature(Chat.send) == inspect.signature(Chat.asend)


def test_a_conversation_keeps_its_thread_and_its_question(plain, world):
    conversation = plain.chat.conversation(ANA)
    conversation.send(KETTLE)
    assert conversation.send(" ").status == "refused"
    assert outcomes(conversation.send("yes")) == [("send_label", "ok")]


def test_a_conversations_yes_cannot_answer_a_question_that_it_has_not_seen(plain, world):
    phone = plain.chat.conversation(ANA)
    phone.send(KETTLE)
    plain.chat.conversation(ANA, phone.thread_id).send("Send me the return label for the red lamp")
    assert (phone.send("yes").status, world.effects) == ("refused", [])


def test_the_clock_can_be_passed_in(start, model):
    model.add(plan({"tool": "list_parcels"}))
    start(model=model, clock=lambda: datetime(2031, 3, 4, 9, 30))(KETTLE)
    assert "Now: Tue 2031-03-04 09:30" in model.requests[0].messages[0][1]


def test_the_embedder_can_be_passed_in(start, monkeypatch):
    monkeypatch.setattr("handrail.graphs.runtime.classifiers.default_embedder", lambda: 1 / 0)
    talk = start(embedder=DeterministicFakeEmbedding(size=32))
    assert talk("Order some boxes").intent == "boxes"
