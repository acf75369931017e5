"""Every request ends in something that the user is told, and what they are told is so."""

from datetime import timedelta

import pytest
import sqlalchemy as sa
from handrail.graphs import Assistant, Budget, Intent
from handrail.graphs.executing.answers import MAX_ANSWERS
from handrail.tools import Partial, Record, Selector, tool

from tests.support import depot
from tests.support.talk import outcomes, plan

ASK = "Send me the return label"
LABEL = {"tool": "send_label", "parcel": "kettle"}


def assistant(*tools):
    return Assistant("depot", "a depot", [Intent("labels", "Labels.", tools, [ASK, "I need a label"])])


def write(confirm):
    return tool(scopes=["send"], effect="write", sensitivity="personal", confirm=confirm, receipt="Paid.")


@pytest.fixture
def repriced(start, model, world):
    """A thread whose yes to 5 was met with a new price of 6. The next check finds 5 again."""
    prices = [5, 6, 5, 5]

    @write("Pay {{ price }}?")
    def pay(price: int) -> None:
        """Pay for a label."""
        world.effects.append(price)

    @pay.check
    def current():
        return {"price": prices.pop(0)}

    talk = start(assistant(pay, depot.opening_hours), model=model)
    model.add(plan({"tool": "pay", "price": 5}))
    talk(ASK)
    assert talk("yes").text.endswith("Pay 6?")
    return talk


def test_a_yes_is_spent_once_its_question_is_asked_anew(repriced, world, monkeypatch):
    later = repriced.chat.services.now() + timedelta(days=1)
    monkeypatch.setattr(repriced.chat.services, "now", lambda: later)
    assert (repriced("yes").status, world.effects) == ("needs_confirmation", [])


def test_a_write_that_was_asked_anew_outlives_a_side_question(repriced, model, world):
    model.add(plan({"tool": "opening_hours", "branch": "Mapo"}))
    assert repriced("When is the Mapo branch open?").text.startswith("Mapo is open from 9 to 5.")
    assert outcomes(repriced("yes")) == [("pay", "ok")]


@pytest.mark.parametrize("then", ["ask", "answer"])
def test_a_second_request_that_gets_no_steps_is_asked_about(talk, model, then):
    model.add(plan(LABEL, then="boxes"), plan(then=then))
    talk(ASK)
    reply = talk("yes")
    assert (reply.status, outcomes(reply)) == ("needs_input", [("send_label", "ok")])
    assert reply.text.endswith("more about what you need?")


def test_the_writes_beside_a_value_out_of_range_are_reported_as_not_done(talk, model, world):
    model.add(plan(*({"tool": "order_boxes", "count": n, "day": "2027-02-01"} for n in (3, 50))))
    reply = talk("Order some boxes: 3, and then 50")
    assert ([action.reason for action in reply.actions], world.effects) == (["out_of_range", "skipped"], [])


def test_a_remembered_number_that_has_left_the_history_is_asked_for_again(start, model):
    talk = start(depot.build(remembers=["phone"]), model=model)
    model.add(plan({"tool": "call_back", "phone": "010-2345-6789"}), *[plan({"tool": "list_parcels"})] * 4)
    talk("Call me back on 010-2345-6789"), talk("yes")
    for _ in range(4):
        talk("Which parcels do I have?")
    model.add(plan({"tool": "call_back", "phone": None}))
    assert (talk("Call me back").status, talk.guards()) == ("needs_input", [])


@pytest.mark.parametrize("ids", [("aB", "Ab"), ("2027-01-04T10:00", "2027-01-04T10:00-annex")])
def test_a_chosen_id_matches_no_record_with_a_similar_one(ids):
    records = [Record(id=id) for id in ids]
    assert Selector.of(ids[0]).filter(records) == records[:1]


def test_a_partial_write_keeps_the_part_that_it_reports(start, model):
    @write("Pay?")
    def pay(db) -> None:
        """Pay for a label."""
        db.execute(sa.text("INSERT INTO paid VALUES (1)"))
        raise Partial("The first half is paid.")

    talk = start(assistant(pay), model=model)
    with talk.chat.store.db.write() as db:
        db.execute(sa.text("CREATE TABLE paid (half INTEGER)"))
    model.add(plan({"tool": "pay"}))
    talk(ASK)
    assert outcomes(talk("yes")) == [("pay", "partial")]
    with talk.chat.store.db.read() as db:
        assert db.execute(sa.text("SELECT half FROM paid")).all() == [(1,)]


def test_a_mistake_in_the_offers_does_not_cost_the_receipt(start, model):
    @write("Pay?")
    def pay() -> None:
        """Pay for a label."""

    pay.offers(lambda result: result.more)
    talk = start(assistant(pay), model=model)
    model.add(plan({"tool": "pay"}))
    talk(ASK)
    reply = talk("yes")
    assert (reply.status, reply.text) == ("answered", "Paid.")


def test_answers_that_never_fit_do_not_pile_up(talk, model):
    model.add(plan({"tool": "order_boxes", "count": None, "day": "2027-02-01"}))
    talk("Order some boxes")
    for _ in range(MAX_ANSWERS + 2):
        assert "from 1 to 20" in talk("50").text
    state = talk.chat.graph.get_state({"configurable": {"thread_id": talk.thread_id}})
    assert len(state.values["turn"]["answers"]) == MAX_ANSWERS


def test_prose_about_results_that_never_came_is_withheld_before_a_second_request(start, model):
    browse = Intent("browse", "Browse.", [depot.list_parcels], ["Show my parcels", "List them"], prose=True)
    boxes = Intent("boxes", "Order boxes.", [depot.order_boxes], ["Order some boxes", "I need boxes"])
    talk = start(Assistant("depot", "a depot", [browse, boxes]), user="nobody", model=model)
    model.add(
        plan({"tool": "list_parcels"}, then="boxes", say="Here are your parcels."),
        plan({"tool": "order_boxes", "count": 3, "day": "2027-02-01"}),
    )
    assert talk("Show my parcels").text == "I found nothing that matches.\nOrder 3 boxes for Mon 1 Feb 2027?"


def test_a_correction_that_keeps_one_of_two_like_writes_says_so(talk, model):
    first, second = ({"tool": "order_boxes", "count": n, "day": "2027-02-01"} for n in (3, 5))
    model.add(plan(first, second), plan({**first, "count": 4}))
    talk("Order some boxes: 3, and then 5")
    assert talk("I need 4 empty boxes instead").text.splitlines() == [
        "I have set this aside without doing it: order boxes.",
        "Order 4 boxes for Mon 1 Feb 2027?",
    ]


def test_a_look_before_a_reroute_is_neither_shown_nor_passed_off_as_the_answer(start, model):
    talk = start(depot.build(budget=Budget(rounds=3)), model=model)
    model.add(plan({"tool": "list_parcels"}, then="replan"), plan(then="boxes"), plan())
    reply = talk(ASK)
    assert (reply.status, reply.cards) == ("needs_input", [])
