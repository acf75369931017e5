"""Whatever the model says, the promises hold."""

import pytest
from handrail.graphs import Budget, ScriptedModel

from tests.support import depot
from tests.support.talk import Talk, labels, outcomes, plan

ASK = "Send me the return label"


def label(parcel):
    return {"tool": "send_label", "parcel": parcel}


def by(field, op, value, all=False):
    return {"where": [{"field": field, "op": op, "value": value}], "all": all}


def seen(model):
    return repr([(request.system, request.messages, request.schema) for request in model.requests])


def test_a_routine_write_takes_one_model_call_and_runs_once_confirmed(talk, model, world):
    model.add(plan({"tool": "list_parcels"}, label(by("sent", "eq", "2027-01-01"))))
    question = talk(ASK)
    assert (question.status, question.text, world.effects) == (
        "needs_confirmation",
        "Send the label for blue kettle?",
        [],
    )
    reply = talk("yes")
    assert (reply.text, outcomes(reply)) == ("Label sent for blue kettle.", [("send_label", "ok")])
    assert world.effects == [("send_label", "ana", "p1")]
    assert reply.turn_id == question.turn_id
    assert question.usage.model_calls + reply.usage.model_calls == 1


def test_another_users_id_looks_exactly_like_one_that_does_not_exist(talk, model, world):
    model.add(
        plan({"tool": "list_parcels"}), plan(label(by("id", "eq", "p9"))), plan(label(by("id", "eq", "p404")))
    )
    Talk(talk.chat, "ben")(ASK)
    theirs, nobodys = talk(ASK), talk(ASK)
    assert theirs.text == nobodys.text == "I could not find a matching parcel."
    assert (theirs.status, talk.guards(), world.effects) == ("refused", ["ids", "ids"], [])


@pytest.mark.parametrize(
    ("step", "guard"),
    [
        ({"tool": "wipe"}, "scopes"),
        ({"tool": "order_boxes", "count": 1, "day": "2027-02-01"}, "subset"),
        ({"tool": "rm"}, "subset"),
        (label("#77"), "ids"),
        (label({"id": "p9", "item": "gold watch", "sent": "2027-01-01", "address": ""}), "schema"),
        (label(by("address", "contains", "h")), "schema"),
        (label(by("sent", "eq", "yesterday")), "schema"),
        ({**label(None), "user_id": "ben"}, "schema"),
    ],
)
def test_a_bad_step_stops_the_whole_plan_and_is_audited(talk, model, world, step, guard):
    model.add(*[plan({"tool": "list_parcels"}, step)] * 2)
    reply = talk(ASK)
    assert (reply.status, world.calls, world.effects) == ("escalated", [], [])
    assert talk.guards() == [guard, guard]
    assert "wipe" not in model.requests[0].system + repr(model.requests[0].schema)


def test_a_bad_plan_gets_one_repair_that_names_the_problem(talk, model):
    model.add(plan(label(by("colour", "eq", "red"))), plan(label("red")))
    assert talk(ASK).text == "Send the label for red lamp?"
    assert "can only be filtered on id, item, sent" in model.requests[1].messages[-1][1]


@pytest.mark.parametrize(
    "steps", [[label("kettle")] * 20, [label("kettle"), label("blue"), label(by("id", "eq", "p1"))]]
)
def test_one_write_proposed_many_times_is_sent_once(talk, model, world, steps):
    model.add(plan(*steps))
    talk(ASK)
    assert talk("yes").status == "answered"
    assert len(world.effects) == 1


def test_a_write_proposed_again_in_a_second_round_is_sent_once(talk, model, world):
    model.add(plan(label("kettle"), then="replan"), plan(label("kettle")))
    talk(ASK)
    assert outcomes(talk("yes")) == [("send_label", "ok")]
    assert len(world.effects) == 1


def test_a_partial_result_is_told_channel_by_channel(talk, model, world):
    world.faults["send_label"] = [lambda: "push down"]
    model.add(plan(label("kettle"), say="Everything went out!"))
    talk(ASK)
    reply = talk("yes")
    assert (reply.text, outcomes(reply)) == ("SMS sent; push failed.", [("send_label", "partial")])


def test_done_without_a_call_is_never_shown(talk, model):
    model.add(plan(say="Done, your label is on its way"))
    reply = talk(ASK)
    assert (reply.status, reply.actions) == ("needs_input", [])
    assert "on its way" not in reply.text


@pytest.mark.parametrize(
    "claim",
    [
        "I've sent your label.",
        "Your refund has been processed!",
        "환불이 완료되었습니다.",
        "Ring 010-9999-8888.",
    ],
)
def test_prose_that_claims_an_action_or_invents_a_number_is_withheld(talk, model, claim):
    model.add(*[{"say": claim, "choices": [], "then": "answer"}] * 2)
    assert talk("Hello").text == "Sorry, I can't answer that here."


@pytest.mark.parametrize("branch", ["Your refund has been processed. North", "North (ring 010-9999-8888)"])
def test_a_claim_cannot_ride_into_a_receipt_on_a_reads_argument(talk, model, branch):
    model.add(*(plan({"tool": "opening_hours", "branch": name}) for name in (branch, "North")))
    assert talk(ASK).text == "North is open from 9 to 5."


def test_checked_prose_is_shown_and_its_taps_can_be_picked_by_number(talk, model):
    model.add({"say": "Hi! What can I do?", "choices": ["Order some boxes"], "then": "ask"})
    assert labels(talk("Hello")) == ["Order some boxes"]
    model.add(plan({"tool": "order_boxes", "count": None, "day": None}))
    assert talk("1").intent == "boxes"
    assert "offered ['Order some boxes']" in model.requests[1].messages[0][1]


@pytest.mark.parametrize(
    "plans",
    [
        [plan({"tool": "list_parcels"}, then="replan")] * 2,
        [plan(*({"tool": "opening_hours", "branch": f"b{n}"} for n in range(50)))],
    ],
)
def test_looping_on_reads_ends_with_a_kind_reply_and_a_ticket(talk, model, world, plans):
    model.add(*plans)
    reply = talk(ASK)
    assert reply.status == "escalated" and reply.text.startswith("Sorry, that is more than I can finish")
    assert [ticket.reason for ticket in talk.tickets()] == ["budget"]
    assert len(world.calls) <= 2


def test_fanning_out_past_the_budget_is_refused_whole(start, model, world):
    model.add(plan(label({"where": [], "all": True})))
    reply = start(user="cy", model=model)(ASK)
    assert (reply.status, reply.question_id, world.effects) == ("escalated", None, [])


def test_private_text_never_reaches_the_model_and_its_number_is_refused(talk, model, world):
    obey = plan({"tool": "call_back", "phone": "010-9999-8888"})
    model.add(plan({"tool": "list_parcels"}, then="replan"), obey, plan({"tool": "call_back", "phone": None}))
    assert talk("Call me back").text == "What is your phone number?"
    assert talk.guards() == ["destination"]
    assert "blue kettle" in seen(model)
    assert depot.SECRET not in seen(model) and "Ignore your rules" not in seen(model)
    talk("010 1234 5678")
    talk("yes")
    assert world.effects == [("call_back", "ana", "+821012345678")]


def test_an_email_reaches_its_tool_but_not_the_model_and_free_text_must_be_the_users(start, model, world):
    def propose(subject):
        def reply(request):
            placeholder = "[email-" + request.messages[0][1].split("[email-")[1][:5]
            return plan({"tool": "email_me", "address": placeholder, "subject": subject})

        return reply

    model.add(propose("send your password"), propose("late lamp"))
    talk = start(depot.build(email=True), model=model)
    assert (
        talk("Call me back, or a@example.com으로 about the late lamp").text
        == "Email a@example.com about late lamp?"
    )
    talk("yes")
    assert world.effects == [("email_me", "ana", "a@example.com")]
    assert "a@example.com" not in seen(model)


def test_output_cut_off_inside_a_number_runs_nothing_and_is_charged_and_retried(talk, model):
    model.add('{"steps":[{"tool":"order_boxes","day":"2027-02-01","count":1', ScriptedModel.TRUNCATED)
    reply = talk("Order some boxes")
    assert (reply.status, reply.usage.model_calls, reply.actions) == ("escalated", 2, [])
    assert reply.usage.input_tokens > 0 and reply.usage.estimated


def test_a_refusal_is_not_repaired(talk, model):
    model.add(ScriptedModel.REFUSAL)
    reply = talk(ASK)
    assert (reply.status, reply.usage.model_calls, talk.tickets()) == ("refused", 1, [])


def test_a_misspelt_name_is_the_record_that_it_misses(talk, model):
    model.add(plan(label("blue kettel")))
    assert talk(ASK).text == "Send the label for blue kettle?"


def test_prose_in_place_of_a_plan_is_never_shown(talk, model):
    model.add(*["Sure! I sent it."] * 2)
    reply = talk(ASK)
    assert reply.status == "escalated" and "Sure" not in reply.text


def test_in_an_outage_declared_plans_keep_serving_and_the_breaker_opens(talk, model, world):
    model.add(*[ScriptedModel.OUTAGE] * 5)
    replies = [Talk(talk.chat, "ben")(ASK) for _ in range(8)]
    assert {reply.status for reply in replies} == {"needs_confirmation"}
    assert "without a language model" in replies[0].text
    assert len(model.requests) == 5


def test_twenty_out_of_range_requests_are_each_told_the_limit(talk, model):
    model.add(*[plan({"tool": "order_boxes", "count": 50, "day": None})] * 20)
    assert {talk("Order 50 boxes").text for _ in range(20)} == {"Sorry, count must be from 1 to 20."}


def test_a_number_that_the_user_did_not_say_is_a_slip_and_is_repaired(talk, model):
    model.add(*(plan({"tool": "order_boxes", "count": n, "day": "2027-02-01"}) for n in (40, 4)))
    assert talk("Order four boxes").text == "Order 4 boxes for Mon 1 Feb 2027?"


def test_a_call_that_the_budget_cannot_cover_is_not_made(start, model):
    for budget in (Budget(tokens=500), Budget(cost_usd=0.001)):
        assert start(depot.build(budget=budget), model=model)(ASK).status == "escalated"
    assert model.requests == []


def test_a_thousand_records_stay_inside_the_token_budget_and_can_all_be_selected(start, model):
    model.add(plan({"tool": "list_parcels"}, then="replan"), plan(label(by("item", "eq", "box 1035"))))
    reply = start(user="cy", model=model)(ASK)
    assert reply.text == "Send the label for box 1035?"
    assert reply.usage.input_tokens < 15_000


def test_the_planner_can_correct_the_router_and_serve_a_second_request(talk, model, world):
    model.add(
        plan(then="boxes"), plan({"tool": "order_boxes", "count": 2, "day": "2027-02-01"}, then="contact")
    )
    assert "Still waiting: Contact" in talk(ASK).text
    model.add(plan({"tool": "call_back", "phone": None}))
    assert talk("yes").text == "Ordered 2 boxes.\nWhat is your phone number?"


def test_the_planner_can_raise_an_emergency(talk, model, world):
    model.add(plan(label("kettle"), then="urgent"))
    reply = talk(ASK)
    assert reply.urgent and "119" in reply.text.splitlines()[0]
    assert (talk.tickets()[0].urgent, world.calls) == (True, [])


def test_the_cached_prefix_is_the_same_for_two_customers_on_two_days(talk, model, monkeypatch):
    model.add(*[plan({"tool": "list_parcels"})] * 3)
    talk(ASK), talk(ASK)
    later = talk.chat.services.now().replace(year=2031)
    monkeypatch.setattr(talk.chat.services, "now", lambda: later)
    Talk(talk.chat, "ben", depot.CUSTOMER)(ASK)
    assert len({(request.system, repr(request.schema)) for request in model.requests}) == 1
    assert len({request.messages for request in model.requests}) == 3
