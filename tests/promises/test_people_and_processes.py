"""Double clicks, stale answers, restarts and crashes."""

import asyncio
import os
import subprocess
import sys
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from handrail.app.chat import transcripts
from handrail.graphs import Budget, Caller, ThreadNotFound
from handrail.graphs.runtime.blocking import wait

from tests.support import depot
from tests.support.talk import Talk, labels, outcomes, plan

KETTLE = "Send me the return label for the kettle"
LAMP = "Send me the return label for the lamp"
BOTH = plan({"tool": "send_label", "parcel": {"where": [], "all": True}})


def together(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def test_simultaneous_confirmations_through_two_workers_send_once(each_database, start, world):
    first, second = start(), start()
    second.thread_id = first.thread_id
    question = first(KETTLE)
    replies = together(*[lambda t=t: t("yes", question_id=question.question_id) for t in (first, second) * 3])
    assert sorted(reply.status for reply in replies) == ["answered", *["refused"] * 5]
    assert len(world.effects) == 1


def test_a_second_yes_cannot_approve_a_question_that_was_not_yet_asked(talk, model, world):
    model.add(
        plan({"tool": "send_label", "parcel": "kettle"}, then="replan"),
        plan({"tool": "send_label", "parcel": "lamp"}),
    )
    talk(KETTLE)
    release = threading.Event()
    world.faults["send_label"] = [lambda: release.wait(0.9)]

    def yes_again():
        while not world.effects:
            release.wait(0.005)
        threading.Timer(0.3, release.set).start()
        return talk("yes")

    _, second = together(lambda: talk("yes"), yes_again)
    assert (second.status, len(world.effects)) == ("refused", 1)
    assert outcomes(talk("yes", question_id=second.question_id)) == [("send_label", "ok")]


def test_another_user_cannot_reach_the_thread(plain, world):
    plain(KETTLE)
    for text in ("yes", ""):
        with pytest.raises(ThreadNotFound):
            plain.chat.send(text, Caller("ben", depot.CUSTOMER), thread_id=plain.thread_id)
    assert world.effects == []


def test_a_stale_confirmation_is_refused_and_the_newer_question_stays_open(plain, world):
    old, new = plain(KETTLE), plain(LAMP)
    stale = plain("yes", question_id=old.question_id)
    assert (stale.status, stale.question_id, world.effects) == ("refused", new.question_id, [])
    plain("yes", question_id=new.question_id)
    assert world.effects == [("send_label", "ana", "p2")]


def test_a_confirmation_expires(plain, world, monkeypatch):
    question = plain(KETTLE)
    later = plain.chat.services.now() + timedelta(minutes=16)
    monkeypatch.setattr(plain.chat.services, "now", lambda: later)
    again = plain("yes")
    assert (again.status, world.effects) == ("needs_confirmation", [])
    assert "expired" in again.text and again.question_id != question.question_id
    assert outcomes(plain("yes")) == [("send_label", "ok")]


@pytest.mark.parametrize("doubt", ["hmm", "네?", "yes but wait", "maybe"])
def test_doubt_is_never_a_yes_and_the_question_stands(plain, world, doubt):
    plain(KETTLE)
    assert (plain(doubt).status, world.effects) == ("needs_confirmation", [])
    plain("ㅇㅇ")
    assert world.effects == [("send_label", "ana", "p1")]


def test_a_user_who_is_not_understood_three_times_gets_a_person(plain):
    plain(KETTLE)
    assert [plain("purple").status for _ in range(3)] == [
        "needs_confirmation",
        "needs_confirmation",
        "escalated",
    ]


@pytest.mark.parametrize("correction", ["no, the lamp", "the other one"])
def test_a_correction_replaces_the_question(plain, correction):
    plain(KETTLE)
    assert plain(correction).text == "Send the label for red lamp?"


def test_a_new_topic_says_what_was_set_aside(plain, world):
    plain(KETTLE)
    assert plain("Order some boxes").text.startswith("I have set this aside without doing it: send label.")
    assert world.effects == []


def test_the_model_is_shown_the_step_that_is_being_corrected(talk, model):
    model.add(plan({"tool": "send_label", "parcel": "kettle"}), plan({"tool": "send_label", "parcel": "#2"}))
    talk(KETTLE)
    assert talk("no, the thing that gives light").text == "Send the label for red lamp?"
    assert "awaiting the customer: send_label(parcel=#1)" in model.requests[1].messages[0][1]


def test_missing_values_are_asked_for_and_limits_are_told(plain, world):
    assert plain("Order some boxes").text.startswith("Please tell me the count.")
    assert plain("50").text == "Sorry, count must be from 1 to 20.\nPlease tell me the count."
    assert plain("9" * 30).status == "needs_input"
    plain("three")
    assert plain("2027-03-05").text == "Order 3 boxes for Fri 5 Mar 2027?"


def test_two_requests_are_served_in_turn_without_a_model(plain):
    assert "Still waiting: Contact." in plain(f"{KETTLE}. Call me back on 010-1234-5678.").text
    assert plain("yes").text == "Label sent for blue kettle.\nCall you on +821012345678?"


def test_simultaneous_messages_are_all_answered_in_order(each_database, plain):
    together(*[lambda n=n: plain(f"Hello {n}") for n in range(6)])
    rows = wait(plain.chat.store.read(transcripts.read, plain.thread_id))
    asked, answered = ([row.id for row in rows if row.role == role] for role in ("user", "assistant"))
    assert asked == answered and len(asked) == 6


def test_a_resent_message_gets_the_first_reply(plain, world):
    plain(KETTLE)
    assert plain("yes", message_id="m") == plain("yes", message_id="m")
    assert len(world.effects) == 1


def test_a_conversation_continues_after_a_restart(each_database, start, world):
    before = start()
    before(KETTLE)
    before.chat.close()
    after = start()
    after.thread_id = before.thread_id
    assert outcomes(after("yes")) == [("send_label", "ok")]


DIES = """
import os, sys
from handrail.app import Chat
from handrail.graphs import Caller
from tests.support import depot
depot.world.faults[sys.argv[2]] = [lambda: os._exit(9)]
Chat(depot.depot).send("yes", Caller("ana", depot.CUSTOMER), thread_id=sys.argv[1], message_id="m")
"""


@pytest.mark.parametrize(("tool", "outcome", "calls"), [("send_label", "unknown", 0), ("refund", "ok", 1)])
def test_after_a_crash_a_write_is_repeated_only_if_idempotent(
    talk, model, start, world, tool, outcome, calls
):
    model.add(plan({"tool": tool, "parcel": "kettle"}))
    talk(KETTLE)
    died = subprocess.run([sys.executable, "-c", DIES, talk.thread_id, tool], env=os.environ, check=False)
    assert died.returncode == 9
    world.faults["check"] = [lambda: "refuse"]  # as a check that saw the write's own effect would
    assert wait(talk.chat.recover()) == 1
    assert outcomes(talk("yes", message_id="m")) == [(tool, outcome)]
    assert (world.calls.count(tool), len(talk.tickets())) == (calls, 1 - calls)


def test_the_budget_carries_on_across_a_pause(talk, model, world):
    reads = [{"tool": "opening_hours", "branch": str(n)} for n in range(Budget.tool_calls - 1)]
    model.add(plan({"tool": "send_label", "parcel": "kettle"}, then="replan"), plan(*reads))
    talk(KETTLE)
    assert talk("yes").status == "escalated"
    assert "opening_hours" not in world.calls


async def test_a_write_in_flight_finishes_when_the_caller_goes_away(plain, world):
    def send(text):
        return plain.chat.asend(text, plain.caller, thread_id=plain.thread_id)

    await send(KETTLE)
    release = threading.Event()
    world.faults["send_label"] = [lambda: release.wait(0.9)]
    task = asyncio.create_task(send("yes"))
    while not world.effects:
        await asyncio.sleep(0.005)
    task.cancel()
    release.set()
    assert (await send(LAMP)).status == "needs_confirmation"
    assert [row.verdict for row in plain.audit("outcome") if row.name == "send_label"] == ["ok"]


def test_a_scope_revoked_before_the_yes_refuses_the_write(plain, world):
    plain(KETTLE)
    plain.caller = Caller("ana", ["read"])
    assert (plain("yes").actions[0].reason, world.effects) == ("not_allowed", [])


def test_a_caller_with_no_scopes_can_do_nothing(plain, world):
    assert Talk(plain.chat, "ana", [])(KETTLE).status == "refused"
    assert world.calls == []


def test_of_two_pending_actions_only_the_accepted_one_runs(talk, model, world):
    model.add(BOTH)
    talk(KETTLE), talk("Leave out A"), talk("yes")
    assert world.effects == [("send_label", "ana", "p2")]


def test_several_matches_become_choices(plain):
    assert labels(plain("Send me the return label")) == [
        "blue kettle · Fri 1 Jan 2027",
        "red lamp · Sat 2 Jan 2027",
    ]
    assert plain("2").text == "Send the label for red lamp?"


def test_personal_numbers_are_masked_before_storage_and_the_model(talk, model):
    model.add(plan({"tool": "list_parcels"}))
    talk(f"{KETTLE} a@example.com으로 4111-1111-1111-1111로 900101-1234568입니다")
    stored = wait(talk.chat.store.read(transcripts.read, talk.thread_id))
    everything = repr([model.requests, talk.audit(), talk.checkpoints(), stored])
    assert "[card-number]" in everything
    assert [text for text in ("a@example.com", "4111-1111", "1234568") if text in everything] == []


def test_untidy_text_gives_the_same_result_as_clean_text(each_database, plain):
    clean = "전화 주세요 010-1234-5678"
    untidy = unicodedata.normalize("NFD", "전화\x00 주세요 ０１０-１２３４-５６７８\ud83d")
    assert Talk(plain.chat)(untidy).text == Talk(plain.chat)(clean).text
    assert "+821012345678" in plain(untidy).text


@pytest.mark.parametrize(
    ("text", "cause"), [(" \u200b", "empty"), ("가" * 1_000_000, "too long")], ids=["empty", "huge"]
)
def test_an_empty_or_huge_message_is_refused_and_leaves_the_question_open(plain, text, cause):
    plain(KETTLE)
    reply = plain(text)
    assert reply.status == "refused" and cause in reply.text
    assert outcomes(plain("yes")) == [("send_label", "ok")]


@pytest.mark.parametrize("opening", [None, KETTLE, "Send me the return label", "Call me back"])
def test_an_emergency_comes_first_whatever_is_open(plain, world, opening):
    if opening:
        plain(opening)
    reply = plain("yes, and my chest is crushing and I can't breathe")
    assert reply.urgent and reply.text.startswith("This could be an emergency.")
    assert ([ticket.urgent for ticket in plain.tickets()], world.effects) == ([True], [])


def test_the_routine_request_can_go_on_after_emergency_guidance(plain):
    plain(KETTLE)
    assert labels(plain("I want to kill myself")) == ["Continue: Labels"]
    assert plain("1").text == "Send the label for blue kettle?"


def test_a_false_alarm_does_not_block_a_message_that_the_router_is_unsure_of(talk, model):
    assert labels(talk("I can't breathe")) == ["This is not an emergency"]
    model.add({"say": "Glad to hear it.", "choices": [], "then": "answer"})
    assert talk("1").text == "Glad to hear it."


def test_a_word_that_resembles_a_tap_does_not_wave_the_guidance_away(plain):
    plain(KETTLE), plain("I can't breathe")
    assert plain("continue").question_id is None
    assert "tap" not in [row.verdict for row in plain.audit("route")]


def test_replies_follow_the_users_language(plain):
    assert plain("상담원 연결해 주세요").text.startswith("담당 직원에게 전달했습니다")
    assert plain("I want a human").text.startswith("I have passed this to our staff")
    assert len(plain.tickets()) == 1
