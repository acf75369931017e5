"""The care assistant's tickets, with a real gateway on loopback for its SMS and push."""

import asyncio

import pytest
from handrail.app.assistants import load_assistant
from handrail.app.desk import Conflict
from handrail.app.erasure import erase_thread
from handrail.tools.domains.care.notify import Webhook

from tests.support.receiver import HANG, receiver

RESEND = "Resend my metformin prescription"


@pytest.fixture
def lose(open_desk, monkeypatch):
    """Resend a prescription while the gateway gives each channel an answer of its own."""
    answers = {}

    def lose(**given):
        answers.update(given)
        desk = open_desk(load_assistant("care"))
        (talk := desk.customer("demo"))(RESEND)
        desk.claim(ticket := talk("yes").ticket_id, "kim")
        return desk, talk, ticket, gateway.posts

    lose.answers = answers
    with receiver(lambda post: answers[post.body["channel"]]) as gateway:
        monkeypatch.setattr(Webhook, "configured", lambda: Webhook(gateway.url, 1.5))
        yield lose


def test_one_channel_goes_out_while_the_other_hangs_and_only_that_one_is_settled(lose):
    desk, talk, ticket, posts = lose(sms=204, push=HANG)
    [write] = desk.read(ticket, "kim").writes
    assert [(part.name, part.outcome) for part in write.parts] == [("sms", "ok"), ("push", "unknown")]
    assert {part.name: part.key for part in write.parts} == {post.body["channel"]: post.key for post in posts}
    assert [row.id for row in desk.queue("kim", search=posts[0].key)] == [ticket]
    with pytest.raises(Conflict, match="These are: push"):
        desk.settle(ticket, "kim", write.key, happened=False, part="sms")

    desk.settle(ticket, "kim", write.key, happened=False)
    case = desk.read(ticket, "kim")
    notice = case.messages[-1].text
    assert "Metformin" in notice and notice.endswith("Done: SMS. Not done: push.")
    assert "Metformin 500 mg tablet)" in notice  # with no diagnosis
    assert (case.writes[0].state, case.notes[0].done, case.notes[0].not_done) == ("partial", [], [notice])
    desk.close(ticket, "kim")
    assert notice in talk("Did it go through?").text
    assert len(posts) == 2


def test_asking_again_sends_only_the_part_that_did_not_go_out(lose):
    desk, talk, ticket, posts = lose(sms=204, push=504)
    desk.settle(ticket, "kim", desk.read(ticket, "kim").writes[0].key, happened=False)
    desk.close(ticket, "kim")
    asked = talk(RESEND).text
    assert "will not be repeated: SMS" in asked and asked.endswith("by push?")
    lose.answers["push"] = 400
    assert talk("yes").actions[0].outcome == "failed"
    assert [post.body["channel"] for post in posts[2:]] == ["push"]
    # A channel that stays down does not keep the other from them for good.
    assert talk(RESEND).text.endswith("by SMS and push?")


@pytest.mark.parametrize(("sms", "push", "state"), [(True, True, "ok"), (False, False, "failed")])
def test_the_customer_is_told_once_every_part_is_settled(lose, sms, push, state):
    desk, _, ticket, _ = lose(sms=504, push=504)
    before = desk.read(ticket, "kim")
    desk.settle(ticket, "kim", key := before.writes[0].key, happened=sms, part="sms")
    assert desk.read(ticket, "kim").messages == before.messages
    with pytest.raises(Conflict, match="these writes first"):
        desk.close(ticket, "kim")
    desk.settle(ticket, "kim", key, happened=push, part="push")
    after = desk.read(ticket, "kim")
    assert (after.writes[0].state, len(after.messages)) == (state, len(before.messages) + 1)


def test_the_parts_and_their_keys_outlast_the_conversation(lose):
    desk, talk, ticket, _ = lose(sms=204, push=504)
    parts = desk.read(ticket, "kim").writes[0].parts
    asyncio.run(erase_thread(desk.store, talk.thread_id))
    [write] = desk.read(ticket, "kim").writes
    assert (write.parts, write.subject) == (parts, "")
    desk.settle(ticket, "kim", write.key, happened=True, part="push")
    assert desk.read(ticket, "kim").writes[0].state == "ok"


def test_a_nurse_gets_the_patient_their_symptom_and_the_call_that_is_owed(open_desk):
    desk = open_desk(load_assistant("care"))
    ticket = (talk := desk.customer("demo2"))(rash := "I have an itchy rash on my wrist").ticket_id
    talk("Please call me back"), talk("yes")
    contact, case = desk.contact(ticket, "kim"), desk.read(ticket, "kim")
    assert (contact.name, contact.phone, case.said) == ("Daniel Reed", "010-0000-0102", rash)
    assert [(note.done, note.not_done, note.to_do) for note in case.notes] == [
        ([], [], ["Assess the symptoms and answer the patient."]),
        ([], [], ["Call the patient on 010-0000-0102."]),
    ]
    assert case.writes[0].for_staff
    assert desk.queue("kim")[0].to_do[-1] == "Call the patient on 010-0000-0102."


def test_each_team_sees_what_the_other_wrote_and_who_wrote_it(open_desk):
    desk = open_desk(load_assistant("care"))
    rash = (talk := desk.customer("demo"))("I have an itchy rash on my wrist").ticket_id
    question = talk("Can I take amoxicillin with alcohol?").ticket_id
    desk.check_in("kim", "Park Hana")
    desk.claim(rash, "kim"), desk.say(rash, "kim", "Since when?"), desk.note(rash, "kim", "Ask about nuts")
    acts = desk.read(question, "lee").elsewhere
    assert [(act.ticket_id, act.operator_name, act.action, act.text) for act in acts] == [
        (rash, "Park Hana", "said", None),
        (rash, "Park Hana", "noted", "Ask about nuts"),
    ]
    assert [act.action for act in desk.read(question, "demo").elsewhere] == ["said"]
