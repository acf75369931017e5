"""What a customer gets when a provider's answer cannot be used."""

from handrail import Chat
from handrail.app.replay import replay
from handrail.graphs.assistants.care import assistant as care

from tests.support.pharmacy import pharmacy
from tests.support.providers import Answer, HttpError
from tests.support.talk import Talk, plan


def test_a_symptom_that_a_filter_blocks_still_reaches_a_nurse_and_replays(openai, monkeypatch, caplog):
    monkeypatch.setenv("HANDRAIL_LOCAL_FIRST", "false")
    openai.default = HttpError(400, "content_filter")
    with Chat(care, model=openai.model) as chat:
        talk = Talk(chat)
        assert "can't help" not in talk("I have an itchy rash on my wrist").text
        assert [ticket.queue for ticket in talk.tickets()] == ["nurse"]
        assert "content filter" in caplog.text and len(openai.requests) == 1
        assert replay(talk.thread_id, assistant=care, store=chat.store).identical


def test_a_cut_off_plan_is_asked_for_again_with_more_room(openai, monkeypatch):
    monkeypatch.setenv("HANDRAIL_LOCAL_FIRST", "false")
    openai.add(Answer("", "length"), plan({"tool": "list_prescriptions"}))
    with Chat(pharmacy, model=openai.model) as chat:
        assert Talk(chat)("Show my prescriptions").cards
    assert [body["max_completion_tokens"] for body in openai.requests] == [3000, 6000]
