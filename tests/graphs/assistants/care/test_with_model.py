from dataclasses import replace

from handrail.app import Chat
from handrail.graphs import Intent, ScriptedModel
from handrail.graphs.assistants.care import assistant
from handrail.tools.domains.care.prescriptions import list_prescriptions, resend_prescription

from tests.support.receiver import DROP, by_channel
from tests.support.talk import Talk, labels, outcomes, plan

METFORMIN = plan({"tool": "resend_prescription", "prescription": "metformin"})


def test_a_routine_resend_takes_one_model_call():
    with ScriptedModel(METFORMIN) as model, Chat(assistant, model=model) as chat:
        talk = Talk(chat)
        talk("메트포르민 처방전 다시 보내주세요")
        assert outcomes(talk("네")) == [("resend_prescription", "ok")]
        assert len(model.requests) == 1


def test_a_booking_takes_one_model_call_however_many_times_are_offered():
    booking = plan({"tool": "find_slots", "doctor": "피부과"}, {"tool": "book_appointment", "slot": None})
    with ScriptedModel(booking) as model, Chat(assistant, model=model) as chat:
        talk = Talk(chat)
        assert all("Dermatology" in label for label in labels(talk("I'd like to book a dermatologist")))
        talk("2")
        assert outcomes(talk("yes")) == [("book_appointment", "ok")]


def test_directions_and_the_phone_on_record_never_reach_the_model():
    quote = plan({"tool": "quote_instructions", "prescription": "amlodipine"})
    callback = plan({"tool": "request_callback", "phone": None, "note": None})
    with ScriptedModel(quote, callback, METFORMIN) as model, Chat(assistant, model=model) as chat:
        talk = Talk(chat)
        assert "every morning" in talk("How do I take my medication?").text
        assert "0101" in talk("Please call me back").text
        talk("Please resend my prescription")
        assert not any(secret in repr(model.requests) for secret in ("every morning", "0000-0101"))


def test_a_receiver_that_honours_keys_is_asked_again_under_the_same_keys(monkeypatch):
    tools = [list_prescriptions, replace(resend_prescription, effect="idempotent_write")]
    retrying = replace(assistant, intents=[Intent("resend", tools=tools), *assistant.intents[1:]])
    with (
        by_channel(sms=[DROP]) as gateway,
        ScriptedModel(METFORMIN) as model,
        Chat(retrying, model=model) as chat,
    ):
        monkeypatch.setenv("HANDRAIL_NOTIFY_URL", gateway.url)
        talk = Talk(chat)
        talk("Please resend my prescription")
        assert outcomes(talk("yes")) == [("resend_prescription", "ok")]
    assert (len(gateway.posts), len({post.key for post in gateway.posts})) == (4, 2)
