"""A model that is of no help leaves the customer no worse off than no model."""

import pytest
from handrail import Chat, ScriptedModel
from handrail.app.replay import replay
from handrail.graphs.assistants import care, consult, grocery
from handrail.graphs.planning import model as planning

from tests.support import bookings
from tests.support.talk import Talk

TRANSFER = "Send Tom $20, he fixed the fence"
STAY = "Book a room in York from June 10 to June 12 for two guests with a cot, my sister recommended it"


@pytest.fixture
def reading_first(monkeypatch):
    """Starts a conversation in which a script is asked only where a real model would be."""
    chats = []

    def start(*plans, assistant=None):
        model = ScriptedModel(*({"plan": each} for each in plans))
        chats.append((Chat(assistant or bookings.build([]), model=model, clock=lambda: bookings.NOW), model))
        monkeypatch.setattr(chats[-1][0].services, "reads_first", lambda _: True)
        return Talk(chats[-1][0])

    yield start
    for chat, model in chats:
        chat.close()
        model.assert_finished()


@pytest.mark.parametrize(
    ("plans", "asked"),
    [
        ([["keep"]], "Send 20 to Tom by card?"),
        ([["keep", ["method=bank"]]], "Send 20 to Tom by bank?"),
        ([["ask"]], "Send 20 to Tom by card?"),
        ([["no_such_tool"], ["no_such_tool"]], "Send 20 to Tom by card?"),
    ],
)
def test_a_plan_that_keeps_does_nothing_or_is_rejected_leads_to_the_readers(reading_first, plans, asked):
    reply = reading_first(*plans)(TRANSFER)
    assert reply.status == "needs_confirmation" and asked in reply.text


def test_a_model_may_hand_over_whatever_the_reader_found(reading_first):
    assert reading_first(["handover"])(TRANSFER).status == "escalated"


def test_a_model_that_finds_no_request_is_not_overruled_with_words_left_unread(reading_first):
    assert reading_first([])("Send Tom $20 if he has fixed the fence").question_id is None


def test_a_yes_that_the_model_cannot_follow_confirms_nothing(reading_first):
    talk = reading_first(["ask"])
    talk("Send Tom $20")
    assert talk("Yes, send Tom $20 but warn his landlord first").actions == []


@pytest.mark.parametrize(("more", "has_cot"), [([], True), (["extras="], False), (["extras=parking"], False)])
def test_keywords_that_the_reader_found_stay_unless_the_model_speaks_of_them(reading_first, more, has_cot):
    entries = ["city=York", "check_in=June 10", "check_out=June 12", "guests=two", *more]
    reply = reading_first(["book_stay", entries])(STAY)
    assert reply.status == "needs_confirmation" and ("cot" in reply.text) is has_cot


def test_where_only_the_intent_was_in_doubt_the_values_are_the_readers(reading_first):
    talk = reading_first(["book_stay", ["city=York", "guests=5", "extras=parking"]])
    reply = talk("in York from June 10 to June 12 for two guests")
    assert "2 guests" in reply.text and "parking" not in reply.text


def test_a_search_is_not_narrowed_to_a_present_day_that_nobody_spoke_of(reading_first):
    talk = reading_first(["book_appointment", ["day=2027-06-02", "time=3pm"]], assistant=care.assistant)
    talk("Book me an appointment at 3pm, the school run is earlier")
    assert [row.private["args"].get("day") for row in talk.audit("outcome")] == [None]


def test_a_kept_plan_still_says_what_it_cannot_do(reading_first):
    text = "Which is the best clinic for jaw botox in Gangnam under 150,000 won?"
    with Chat(consult.assistant) as chat:
        alone = Talk(chat)(text)
    kept = reading_first(["keep"], assistant=consult.assistant)(text)
    assert kept.cards == alone.cards != [] and alone.text.startswith(kept.text)


def test_a_turn_that_another_version_worded_replays_with_a_note(reading_first, monkeypatch):
    talk = reading_first(["keep"])
    with monkeypatch.context() as earlier:
        earlier.setattr(planning, "WORDING", 1)
        earlier.setattr(planning, "request_hash", lambda _: "another")
        talk(TRANSFER)
    replayed = replay(talk.thread_id, talk.chat.assistant, store=talk.chat.store)
    assert replayed.difference is None and "not compared" in replayed.notes[0]


@pytest.mark.parametrize(
    ("entries", "sign"),
    [
        (["day=", "2027-06-07", "time=#10:00"], "garbled"),
        (["day=Wed 2027-06-02 09:00"], "copied"),
        (["day=Friday", "time=2pm", "not_doctor=Park"], "reversed"),
        (["day=Friday at 2pm", "doctor=Park"], None),
    ],
)
def test_a_model_that_has_lost_the_thread_gives_way_to_the_reader(reading_first, monkeypatch, entries, sign):
    monkeypatch.setattr(planning, "now_in_prompt", lambda _: "Wed 2027-06-02 09:00")
    talk = reading_first(["book_appointment", entries], assistant=care.assistant)
    reply = talk("Book an appointment with Dr. Park on Friday at 2pm. The ferry was a nightmare")
    assert (
        reply.status == "needs_confirmation" and "Fri 4 Jun 2027 2:00" in reply.text and "Park" in reply.text
    )
    assert [row.data["sign"] for row in talk.audit("guard") if row.name == "slip"] == [sign] * bool(sign)


def test_a_plan_that_edits_a_basket_before_there_is_one_gives_way(reading_first):
    talk = reading_first(["set_servings", ["servings=2"]], assistant=grocery.assistant)
    assert "Bulgogi for 2" in talk("Bulgogi for two, the ferry was a nightmare").text


def test_a_zero_that_nobody_spoke_of_is_no_budget(reading_first):
    talk = reading_first(
        ["make_quote", ["dish=Bulgogi", "servings=2", "budget=0"]], assistant=grocery.assistant
    )
    reply = talk("Bulgogi for two, the ferry was a nightmare")
    assert "Bulgogi for 2" in reply.text and "budget" not in reply.text


MILD = "Tteokbokki for 3, not spicy, under 20,000 won. The ferry was a nightmare"


def test_a_made_up_keyword_is_neither_turned_round_nor_dropped(reading_first):
    made_up = ["make_quote", ["dish=Tteokbokki", "servings=3", "conditions=no_spicy"]]
    assert "not spicy" in reading_first(made_up, made_up, assistant=grocery.assistant)(MILD).text


def test_a_sum_keeps_the_customers_noughts(reading_first):
    short = ["make_quote", ["dish=Tteokbokki", "servings=3", "budget=2000"]]
    assert "budget of ₩20,000" in reading_first(short, assistant=grocery.assistant)(MILD).text


def test_a_flag_that_an_example_also_has_is_no_slip(reading_first):
    talk = reading_first(
        ["make_quote", ["dish=Tteokbokki", "servings=5", "children=true"]], assistant=grocery.assistant
    )
    assert "for 5" in talk(MILD).text and not [row for row in talk.audit("guard") if row.name == "slip"]
