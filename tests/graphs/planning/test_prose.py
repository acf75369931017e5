"""The model talks beside writes. Code supplies the facts, and says what was done."""

import pytest

from tests.support.depot import SECRET
from tests.support.ferry import FARES, build, step
from tests.support.talk import outcomes, plan

UNCHANGED = "I haven't changed anything."
WITHHELD = "Sorry, I can't answer that here."
ASK = "How much is my fare?"


def prompt(model, at=-1):
    return "\n".join(text for _, text in model.requests[at].messages)


def test_a_plain_no_costs_one_call_and_code_says_that_nothing_changed(desk, model):
    model.add(plan(say="Sorry, we cannot carry horses.", about=[]))
    reply = desk("Can I bring my horse?")
    assert (reply.text, reply.cards) == (f"Sorry, we cannot carry horses.\n{UNCHANGED}", [])
    assert reply.usage.model_calls == 1


def test_code_fills_in_fields_and_does_the_sums(desk, model):
    model.add(plan(say="{#1.port} and {#2.port} come to ${= #1.fare + #2.fare}.", about=["#2"]))
    reply = desk(ASK)
    assert reply.text.startswith("Jeju and Mokpo come to $165.50.")
    assert [card["port"] for card in reply.cards] == ["Mokpo"]


@pytest.mark.parametrize(
    "say",
    [
        "The fare to Jeju is $210.",
        "Together they cost $165.50.",
        "It leaves on 19 March.",
        "Jeju leaves tomorrow.",
        "Jeju is on a Monday.",
        "With the fee it is ${= #1.fare + 17}.",
        "Your crossing to Ulleung is the cheapest.",
        "Your code is {#1.pin}.",
        "It costs {#99.fare}.",
        "It costs ${9_9_9}.",
        "It costs ${=1e3}.",
        "It costs ${=9*9*9}.",
        "It costs {= __import__('os').getpid()}.",
        "It costs {= #1.fare / 0}.",
        "I have cancelled your crossing.",
        "예약을 취소해 드렸습니다.",
        "Ya he cancelado su reserva.",
    ],
)
def test_what_no_source_supports_is_sent_back_and_then_withheld(desk, model, say):
    model.add(plan(say=say), plan(say=say))
    reply = desk(ASK)
    assert reply.text == WITHHELD
    assert "rejected" in prompt(model) and SECRET not in prompt(model)


def test_a_date_copied_from_a_record_is_shown_in_words(desk, model):
    model.add(plan(say="Jeju leaves on 2031-03-04."))
    assert desk(ASK).text.startswith("Jeju leaves on Tue 4 Mar 2031.")


def test_what_code_says_of_changes_fits_the_moment(desk, model):
    model.add(plan(say="Which one?", then="ask"), plan(step("cancel", "Jeju")), plan(say="It is a calm sea."))
    assert desk(ASK).text == "Which one?\nI haven't changed anything yet."
    desk("Cancel my crossing to Jeju"), desk("yes")
    assert desk(ASK).text == "It is a calm sea.\nI haven't changed anything further."


def test_a_tap_may_ask_for_an_action_but_not_claim_one(desk, model):
    asks = ["Cancel it", "Transfer me now", "Cancel and book anew"]
    model.add(*(plan(say="Which one?", choices=c, then="ask") for c in (["Your refund has been sent"], asks)))
    assert [choice.label for choice in desk(ASK).choices] == asks


@pytest.mark.parametrize(
    "label", ["Refund sent", "Booking cancelled", "All done", "Reembolso enviado", "Buchung storniert"]
)
def test_a_tap_may_not_report_an_action_as_a_headline_does(desk, model, label):
    model.add(*(plan(say="Which one?", choices=[each], then="ask") for each in (label, "Cancelar pedido")))
    assert [choice.label for choice in desk(ASK).choices] == ["Cancelar pedido"]


def test_a_tapped_choice_reaches_the_model_as_it_wrote_it(desk, model):
    model.add(plan(say="Which one?", choices=["{#1} at ${#1.fare}"], then="ask"), plan(say="Good choice."))
    desk(desk(ASK).choices[0].label)
    assert 'Customer: "{#1} at $120"' in prompt(model)


def test_the_planner_knows_what_was_done_earlier(desk, model):
    model.add(plan(step("cancel", "Jeju")), plan(say="You are welcome."))
    desk("Cancel my crossing to Jeju"), desk("yes"), desk("Lovely, what about my fare?")
    assert "cancel(crossing=#1) -> ok" in prompt(model)


def test_a_repair_never_quotes_what_a_label_shows(start, model):
    talk = start(build(texts={"records.crossing.label": "{{ port }} {{ pin }}"}), model=model)
    model.add(plan(say="I have cancelled {#1} for you."), plan(say="Which one?"))
    talk(ASK)
    assert "reword" in prompt(model) and SECRET not in prompt(model)


def test_a_repaired_answer_is_shown(desk, model):
    model.add(plan(say="Jeju costs $210."), plan(say="Jeju costs $120, on Tuesday, March 4."))
    assert desk(ASK).text.startswith("Jeju costs $120, on Tuesday, March 4.")


def test_a_claim_that_slips_through_is_contradicted(desk, model, monkeypatch):
    monkeypatch.setattr(desk.chat.services.classifiers, "claims", lambda text, slack=0: False)
    model.add(plan(say="That crossing is history."))
    assert desk("Cancel my crossing").text.endswith(UNCHANGED)


def test_words_lead_up_to_the_confirmation_and_are_not_repeated_with_the_receipt(desk, model):
    model.add(plan(step("cancel", "Jeju"), say="Sorry that your plans have changed."))
    assert desk("Cancel my crossing to Jeju").text == "Sorry that your plans have changed.\nCancel Jeju?"
    assert desk("yes").text == "Cancelled Jeju."


def test_words_written_in_the_hope_of_a_write_are_dropped_when_it_is_refused(desk, model):
    model.add(plan(step("cancel", "Yeosu"), say="That is no problem."))
    assert desk("Cancel my crossing to Yeosu").text == "Saver fares cannot be cancelled."


def test_the_planner_hears_why_a_step_was_refused_and_offers_what_is_allowed(desk, model):
    model.add(
        plan(step("cancel", "Yeosu"), then="replan"), plan(say="Would an upgrade help instead?", then="ask")
    )
    reply = desk("Cancel my crossing to Yeosu")
    assert "Saver fares cannot be cancelled." in prompt(model)
    assert reply.text == "Saver fares cannot be cancelled.\nWould an upgrade help instead?"


def test_a_side_question_is_answered_from_the_terms_and_the_open_one_comes_back(desk, model, world):
    model.add(plan(step("upgrade", "Jeju")), plan(say="The $60 is half of the fare.", about=[]))
    desk("Upgrade my crossing to Jeju")
    reply = desk("Why is it that much?")
    assert '"total":"60"' in prompt(model)
    assert reply.text == "The $60 is half of the fare.\nUpgrade Jeju for $60?"
    assert outcomes(desk("yes")) == [("upgrade", "ok")] and len(world.effects) == 1


def test_a_question_that_is_turned_down_in_other_words_does_not_come_back(desk, model, world):
    model.add(plan(step("upgrade", "Jeju")), plan(then="drop-pending"))
    desk("Upgrade my crossing to Jeju")
    reply = desk("Sixty dollars for a cabin upgrade is robbery")
    assert (reply.question_id, reply.actions[0].reason) == (None, "declined")
    desk("yes")
    assert world.effects == []


def test_an_answer_is_worded_from_records_as_they_are_now(desk, model):
    model.add(*[plan(say="It is ${#1.fare}.", about=[])] * 2)
    assert desk(ASK).text.startswith("It is $120.")
    FARES["Jeju"] = "130"
    assert desk(ASK).text.startswith("It is $130.")
