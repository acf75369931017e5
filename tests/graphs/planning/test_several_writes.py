"""Previews, one yes for several writes, conditions and nested parameters."""

from datetime import date
from decimal import Decimal

import pytest
from handrail import DefinitionError, Failed, Refused
from handrail.app.replay import replay

from tests.support import ferry
from tests.support.ferry import FARES, Traveller, only_if, step
from tests.support.talk import labels, outcomes, plan

THREE = plan(step("cancel", "Jeju"), step("upgrade", "Mokpo"), step("cancel", "Busan"))
ASK = "Change my crossings"


def test_the_tool_gets_the_terms_that_were_confirmed(desk, model, world):
    model.add(plan(step("upgrade", "Mokpo")))
    assert desk(ASK).text == "Upgrade Mokpo for $22.75?"
    desk("yes")
    assert world.effects == [("upgrade", "mokpo", Decimal("22.75"))]


def test_terms_that_change_after_the_question_need_a_new_yes(desk, model, world):
    model.add(plan(step("upgrade", "Jeju")))
    desk(ASK)
    FARES["Jeju"] = "200"
    assert desk("yes").text.endswith("Upgrade Jeju for $100?") and world.effects == []
    desk("yes")
    assert world.effects == [("upgrade", "jeju", 100)]


def test_a_preview_that_breaks_stops_the_write(desk, model, world):
    world.faults["preview"] = [None, RuntimeError()]
    model.add(plan(step("upgrade", "Jeju")))
    desk(ASK)
    assert (outcomes(desk("yes")), world.effects) == ([("upgrade", "failed")], [])


def test_a_preview_is_declared_once_on_a_write_and_returns_a_model():
    def price() -> ferry.Price: ...
    def number() -> int: ...

    for tool, preview in ((ferry.upgrade, price), (ferry.list_cards, price), (ferry.cancel, number)):
        with pytest.raises(DefinitionError, match="preview"):
            tool.preview(preview)


def test_one_yes_runs_each_listed_write_once_with_its_own_receipt(desk, model, world):
    model.add(THREE)
    assert desk(ASK).text == (
        "A. Cancel Jeju?\nB. Upgrade Mokpo for $22.75?\nC. Cancel Busan?\nShall I go ahead with all 3?"
    )
    assert desk("yes").text == "Cancelled Jeju.\nUpgraded Mokpo.\nCancelled Busan."
    desk("yes")
    assert [effect[1] for effect in world.effects] == ["jeju", "mokpo", "busan"]
    assert replay(desk.thread_id, ferry.ferry, store=desk.chat.store).identical


@pytest.mark.parametrize("answer", ["Leave out B", "4", "yes but not Mokpo", "skip the upgrade", "B 빼고"])
def test_striking_one_asks_again_about_the_rest(desk, model, world, answer):
    model.add(THREE)
    desk(ASK)
    reply = desk(answer)
    assert "A. Cancel Jeju?\nB. Cancel Busan?" in reply.text and world.effects == []
    desk("yes")
    assert world.effects == [("cancel", "jeju"), ("cancel", "busan")]


@pytest.mark.parametrize(
    "answer",
    [
        "Yes, that all looks right. I understand, fair enough!",
        "Yes, I understand and accept all of that.",
        "Yes, please go ahead with all three. I understand, fair enough.",
        "네, 내용대로 처리해 주세요.",
    ],
)
def test_a_yes_with_more_words_counts_when_the_model_plans_the_same(desk, model, world, answer):
    model.add(THREE, THREE)
    desk(ASK if answer.startswith("Yes") else "배편 바꿔 주세요")
    assert (desk(answer).status, len(world.effects)) == ("answered", 3)
    assert replay(desk.thread_id, ferry.ferry, store=desk.chat.store).identical


@pytest.mark.parametrize(
    "answer",
    [
        "Yes, for my wife.",
        "Yes, please go ahead with all three. Also, is there a café on board?",
        "Yes, the one on Friday.",
        "Yes, at $10.",
        "Yes? What does it cost?",
        "Yes. Actually hold on a minute.",
        "Yes. Provided that the cabin has a window.",
        "Yes. No.",
        "Yes, cancel Jeju.",
        "Yes, just A.",
        "Yes to A",
        "Yes. Leave Busan alone.",
        "Okay. Let me think about it.",
        "Ok. What would that cost me?",
        "Yes. Thanks. Also no, stop!",
        "Yes, go ahead. Kidding!",
        "네. 생각 좀 해볼게요.",
        "00412",
        "Okay so what would the cabin be like",
        "Sure, I will think about it.",
        "I said yes to my wife. Go ahead and tell me more.",
        "네, 근데 부산은 빼고 제주도 다음에 할게요",
    ],
)
def test_no_plan_turns_a_doubtful_answer_into_a_yes(desk, model, world, answer):
    model.add(THREE, THREE)
    desk(ASK)
    reply = desk(answer)
    assert (reply.status, world.effects) == ("needs_confirmation", [])
    assert "plain yes" in reply.text or not answer.isascii()


def test_a_yes_with_more_words_does_not_cover_other_terms(desk, model, world):
    model.add(plan(step("upgrade", "Jeju")), plan(step("upgrade", "Busan")))
    desk(ASK)
    assert (desk("Yes, that looks right. I understand, fair enough.").text, world.effects) == (
        "Upgrade Busan for $40?",
        [],
    )


def test_a_price_that_an_earlier_write_may_change_is_not_quoted_yet(desk, model):
    model.add(plan(step("cancel", "Jeju"), step("upgrade", "Jeju")))
    assert desk(ASK).text.endswith("after this one.\nCancel Jeju?")
    assert desk("yes").text == "Cancelled Jeju.\nUpgrade Jeju for $60?"


def test_what_waits_on_a_refused_write_is_not_offered(desk, model, world):
    world.faults["preview"] = [Refused("No cabins are left.")]
    model.add(plan(only_if("upgrade", "total", "lt", "90"), step("upgrade", "Jeju"), step("cancel", "Busan")))
    reply = desk("If a cabin to Jeju is under $90, take it and cancel Busan")
    assert (reply.question_id, reply.actions[1].reason) == (None, "condition")


def test_a_no_turns_down_all_of_them(desk, model, world):
    model.add(THREE)
    desk(ASK)
    assert [action.reason for action in desk("no").actions] == ["declined"] * 3 and world.effects == []


def test_one_that_is_refused_is_told_and_left_out_of_the_question(desk, model):
    model.add(plan(step("cancel", "Yeosu"), step("cancel", "Jeju")))
    assert desk(ASK).text == "Saver fares cannot be cancelled. (Yeosu · Sat 8 Mar 2031 · 60)\nCancel Jeju?"


def test_a_failure_part_way_is_told_for_each_write(desk, model, world):
    world.faults["upgrade"] = [Failed()]
    model.add(THREE)
    desk(ASK)
    reply = desk("yes")
    assert outcomes(reply) == [("cancel", "ok"), ("upgrade", "failed"), ("cancel", "refused")]
    assert "Cancelled Jeju." in reply.text and "Cancelled Busan" not in reply.text
    assert (world.effects, reply.status) == ([("cancel", "jeju")], "escalated")


def test_when_one_price_changes_the_writes_that_are_left_are_asked_about_again(desk, model, world):
    model.add(THREE)
    desk(ASK)
    FARES["Mokpo"] = "50"
    reply = desk("yes")
    assert "Cancelled Jeju.\n" in reply.text and "A. Upgrade Mokpo for $25?\nB. Cancel Busan?" in reply.text
    assert world.effects == [("cancel", "jeju")]


def test_five_items_fit_the_default_budget(desk, model, world):
    model.add(plan(*(step("upgrade", port) for port in ("Jeju", "Mokpo", "Busan", "Wando", "Yeosu"))))
    desk(ASK)
    assert (desk("yes").status, len(world.effects)) == ("answered", 5)


@pytest.mark.parametrize(("limit", "asked"), [("101", True), ("100", False)])
def test_a_condition_tests_the_total_of_the_previews(desk, model, limit, asked):
    model.add(
        plan(only_if("upgrade", "total", "lt", limit), step("upgrade", "Jeju"), step("upgrade", "Busan"))
    )
    reply = desk(f"Upgrade Jeju and Busan if it is under ${limit}")
    assert bool(reply.question_id) == asked
    assert asked or "only if the total is under 100, and it is 100." in reply.text


def test_a_condition_covers_only_its_own_steps(desk, model):
    model.add(
        plan(only_if("upgrade", "total", "lt", "50", 1), step("upgrade", "Jeju"), step("cancel", "Busan"))
    )
    reply = desk("Upgrade Jeju if it is under $50, and cancel Busan")
    assert reply.actions[0].reason == "condition" and reply.text.endswith("\nCancel Busan?")


def test_every_condition_on_a_step_must_hold(desk, model):
    between = [only_if("upgrade", "total", "lt", "50"), only_if("upgrade", "total", "gt", "20")]
    model.add(plan(*between, step("upgrade", "Jeju")))
    assert desk("Upgrade Jeju if it costs from $20 to $50").actions[0].reason == "condition"


def test_a_condition_with_nothing_after_it_is_sent_back(desk, model):
    model.add(*[plan(step("upgrade", "Jeju"), only_if("upgrade", "total", "lt", "50"))] * 2)
    assert desk("Upgrade Jeju if it is under $50").question_id is None


@pytest.mark.parametrize("then", ["yes", "Is there a window?"])
def test_a_condition_is_tested_again_when_the_price_changes(desk, model, world, then):
    model.add(plan(only_if("upgrade", "total", "lt", "70"), step("upgrade", "Jeju")))
    model.add(*[plan(say="Every cabin has one.")] * (then != "yes"))
    desk("Upgrade Jeju if it is under $70")
    FARES["Jeju"] = "400"
    reply = desk(then)
    assert (reply.question_id, world.effects) == (None, []) and "and it is 200" in reply.text
    assert then == "yes" or "only-if upgrade total lt 70" in model.requests[-1].messages[0][1]


def test_a_limit_counts_the_writes_that_have_already_run(desk, model, world):
    steps = [step("upgrade", "Jeju"), {"tool": "list_cards"}, step("upgrade", "Busan")]
    model.add(plan(only_if("upgrade", "total", "lt", "70"), *steps))
    desk("Upgrade Jeju and Busan if it is under $70")
    assert (desk("yes").question_id, len(world.effects)) == (None, 1)


def test_striking_a_write_strikes_what_depended_on_its_price(desk, model):
    model.add(plan(only_if("upgrade", "total", "lt", "70"), step("upgrade", "Jeju"), step("cancel", "Busan")))
    desk("If a cabin to Jeju is under $70, take it and cancel Busan")
    assert desk("Leave out A").question_id is None


@pytest.mark.parametrize(("port", "asked"), [("Jeju", False), ("Busan", True)])
def test_a_condition_on_a_listing_is_about_the_record_that_the_write_takes(desk, model, port, asked):
    model.add(plan(only_if("list_crossings", "fare", "lt", "100"), step("cancel", port)))
    assert bool(desk(f"Cancel {port} if it cost under 100").question_id) == asked


def test_a_condition_on_a_read_skips_the_write_and_says_why(desk, model, world):
    model.add(plan(only_if("list_crossings", "fare", "gt", "500"), step("cancel", "Jeju")))
    reply = desk("Cancel Jeju if its fare is over 500")
    assert (reply.question_id, reply.actions[0].reason, reply.status) == (None, "condition", "answered")


@pytest.mark.parametrize(
    "condition",
    [
        only_if("upgrade", "total", "lt", "9000"),
        only_if("upgrade", "total", "lt", "cheap"),
        only_if("list_crossings", "pin", "eq", "50"),
        only_if("wipe", "total", "lt", "50"),
    ],
)
def test_a_condition_that_cannot_be_trusted_is_sent_back_and_never_dropped(desk, model, condition):
    model.add(*[plan(condition, step("upgrade", "Jeju"))] * 2)
    reply = desk("Upgrade Jeju if it is under $50")
    assert (reply.status, reply.question_id) == ("escalated", None)


def test_nested_values_are_asked_for_field_by_field(desk, model, world):
    travellers = [{"name": "Mia Kim", "born": "1990-04-05"}, {"name": "Leo Kim", "born": None}]
    payments = [{"card": None, "amount": 19.99}]
    model.add(plan({"tool": "add_travellers", "travellers": travellers, "payments": payments}))
    assert desk("Add Mia Kim, born 5 April 1990, and Leo Kim, for $19.99").text.startswith("For Leo Kim:")
    assert labels(desk("2015-06-07")) == ["Visa", "Amex"]
    assert desk("Amex").status == "needs_confirmation"
    desk("yes")
    people = [
        Traveller(name="Mia Kim", born=date(1990, 4, 5)),
        Traveller(name="Leo Kim", born=date(2015, 6, 7)),
    ]
    assert world.effects == [("add", people, [("amex", Decimal("19.99"))])]


def test_text_inside_a_nested_value_must_be_the_customers(desk, model, world):
    invented = {"travellers": [{"name": "Zed Nobody", "born": "1990-04-05"}], "payments": []}
    model.add(*[plan({"tool": "add_travellers", **invented})] * 2)
    assert "Zed" not in desk("Add a traveller").text
