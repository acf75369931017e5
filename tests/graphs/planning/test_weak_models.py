"""Plans as a small model writes them: in the customer's words, with near misses, and stopping short."""

import json
from datetime import datetime

import pytest
from handrail import Chat, ScriptedModel
from handrail.graphs.assistants import grocery
from handrail.graphs.assistants.care import assistant
from jsonschema import validate

from benchmarks.peers.tokens import count
from tests.support.talk import Talk, labels, plan

NOW = datetime(2027, 6, 7, 8)  # a Monday, with the sample appointment on Saturday
RESEND, BOOK = (
    "Could you resend the metformin script, I lost it",
    "Book me in on Thursday at 2pm with Dr. Han",
)


def said(tool, *entries):
    return {"tool": tool, "with": list(entries)}


def reply_to(text, *plans):
    with ScriptedModel(*plans) as model, Chat(assistant, model=model, clock=lambda: NOW) as chat:
        return Talk(chat)(text), model


def filtered(field, value):
    return {"where": [{"field": field, "op": "eq", "value": value}], "all": False}


@pytest.mark.parametrize(
    "steps",
    [
        [said("resend_prescription", "prescription=metformin")],
        [said("resend_prescription", "prescription=the metformin script")],
        [said("resend_prescription", "medication=metformin")],
        [said("resend_prescription", "prescription.reason~diabetes")],
        [said("resend_prescription", "prescription=glucophage")],
        [{"tool": "resend_prescription", "prescription": filtered("medication", "metformin")}],
        [said("list_prescriptions")],
    ],
)
def test_a_near_miss_finds_the_record(steps):
    reply, _ = reply_to(RESEND, plan(*steps))
    assert reply.status == "needs_confirmation" and "Metformin" in reply.text


def test_a_reference_in_another_language_gets_a_repair():
    bad = plan({"tool": "resend_prescription", "prescription": "$result.prescriptions[0]"})
    reply, model = reply_to(RESEND, bad, plan(said("resend_prescription", "prescription=metformin")))
    assert "Metformin" in reply.text and "must be a ref" in model.requests[1].messages[-1][1]


def test_a_record_that_the_customer_names_and_lacks_is_still_not_found():
    reply, _ = reply_to(
        "Please resend my warfarin", plan(said("resend_prescription", "prescription=warfarin"))
    )
    assert reply.status == "refused"


@pytest.mark.parametrize(
    "steps",
    [
        [said("book_appointment", "day=Thursday", "time=2pm", "doctor=Dr. Han")],
        [said("book_appointment", "date=2027-06-10", "time=14:00", "doctor=Han", "not_doctor=none")],
        [said("book_appointment", "slot=Thursday at 2pm", "doctor=Han")],
        [said("find_slots", "day=Thursday", "time=2pm", "doctor=Han")],
        [said("find_slots", "doctor=Han"), said("book_appointment")],
        [
            {
                "tool": "find_slots",
                "day": "2027-06-07",
                "time": "14:00",
                "doctor": "Han",
                "not_doctor": "not_specified",
            },
            {"tool": "book_appointment"},
        ],
    ],
)
def test_the_booking_is_for_the_day_and_time_that_were_said(steps):
    reply, _ = reply_to(BOOK, plan(*steps))
    assert reply.status == "needs_confirmation" and "Thu 10 Jun 2027 2:00 PM" in reply.text


def test_korean_words_are_worked_out():
    step = said("book_appointment", "day=수요일", "time=오후 두 시", "doctor=한서연")
    assert (
        "6월 9일(수) 오후 2:00"
        in reply_to("수요일 오후 두 시에 한서연 선생님 예약해 주세요", plan(step))[0].text
    )


def test_one_entry_may_give_both_ends_of_a_range():
    step = said("book_appointment", "day=next week", "time=morning", "doctor=any other")
    offered = labels(reply_to("Book me a morning next week", plan(step))[0])
    assert offered and all(" AM" in label and 14 <= int(label.split()[1]) <= 20 for label in offered)


def test_a_day_that_the_customer_ruled_out_is_asked_for():
    reply, _ = reply_to(
        "Book an appointment any day but Friday", plan(said("book_appointment", "day=Friday"))
    )
    assert reply.text == "Which day?"


def test_an_unsure_route_shows_every_tool_and_costs_one_call():
    step = said("quote_instructions", "prescription=amlodipine")
    reply, model = reply_to("and the amlodipine?", plan(step))
    assert "every morning" in reply.text and reply.intent == "instructions"
    assert all(f"{name}(" in model.requests[0].system for name in ("book_appointment", "refer_symptoms"))


def test_the_worked_examples_are_plans_that_fit_the_schema():
    _, model = reply_to("I would like to book an appointment", plan(said("book_appointment")))
    [request] = model.requests
    examples = [
        json.loads(line.partition(" -> ")[2]) for line in request.system.splitlines() if '" -> {' in line
    ]
    assert len(examples) > 1 and any(isinstance(part, list) for each in examples for part in each["plan"])
    for each in examples:
        validate(each, request.schema)


def test_a_name_and_its_value_may_come_as_two_entries():
    reply, _ = reply_to(RESEND, plan(said("resend_prescription", "prescription", "metformin")))
    assert reply.status == "needs_confirmation" and "Metformin" in reply.text


def test_a_budget_that_nobody_stated_is_left_out():
    made_up = plan(said("make_quote", "dish=잡채", "servings=2", "budget=31000"))
    with ScriptedModel(made_up) as model, Chat(grocery.assistant, model=model) as chat:
        reply = Talk(chat)("Japchae, just for me and my partner")
    assert reply.cards and "31,000" not in reply.text


def test_an_answer_in_another_language_than_the_customers_is_repaired():
    english, korean = (plan(say=say) for say in ("That is a soup with kelp.", "미역을 넣고 끓이는 국입니다."))
    with ScriptedModel(english, korean) as model, Chat(grocery.assistant, model=model) as chat:
        assert Talk(chat)("미역국은 어떤 요리인가요?").text.startswith("미역을 넣고")


def test_a_plan_holds_nothing_for_what_was_not_said():
    written = '{"plan":["book_appointment",["day=Thursday","time=2pm"]]}'
    reply, model = reply_to("Book me in on Thursday at 2pm", written)
    validate(json.loads(written), model.requests[0].schema)
    assert reply.intent == "book" and reply.question_id and count(written) < 20


@pytest.mark.parametrize(
    ("entries", "hour"),
    [
        (["slot=#1", "day=Thursday", "time=2pm", "doctor=Han"], "2:00 PM"),
        (["slot=#1", "day=Thursday"], "9:00 AM"),
        (["slot.id=#1"], "9:00 AM"),
    ],
)
def test_a_ref_counts_unless_its_own_plan_gives_another_time(entries, hour):
    search = said("find_slots", "day=Thursday", "doctor=Han")
    plans = plan(search, said("book_appointment")), plan(said("book_appointment", *entries))
    with ScriptedModel(*plans) as model, Chat(assistant, model=model, clock=lambda: NOW) as chat:
        talk = Talk(chat)
        talk("Book me in on Thursday with Dr. Han")
        assert f"Book Thu 10 Jun 2027 {hour}" in talk("whichever my sister had, you know").text
