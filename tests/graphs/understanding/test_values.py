"""With no model and no plan code, a message's values reach the parameters that they are for."""

from datetime import date, time, timedelta
from decimal import Decimal

import pytest

from tests.support.talk import labels

ROME = {"city": "Rome", "in": date(2027, 6, 10), "out": date(2027, 6, 19), "guests": 2}


@pytest.mark.parametrize(
    ("messages", "args"),
    [
        ("send Tom 58 bucks", {"to": "Tom", "amount": 58, "method": "card"}),
        (
            "Transfer $75.25 to Mary Ann by wire",
            {"to": "Mary Ann", "amount": Decimal("75.25"), "method": "bank"},
        ),
        ("send half a million won to Tom", {"to": "Tom", "amount": 500_000, "method": "card"}),
        ("지수한테 3만 원 계좌로 보내줘", {"to": "지수", "amount": 30_000, "method": "bank"}),
        ("send Tom $20 but not by card|wallet", {"to": "Tom", "amount": 20, "method": "wallet"}),
        ("Send money|It's for Priya|make it forty", {"to": "Priya", "amount": 40, "method": "card"}),
        ("send Tom $20|no, 30", {"to": "Tom", "amount": 30, "method": "card"}),
        ("I need a room in Rome from June 10 to June 19 for two", ROME),
        ("A room in Rome for me and my wife|check out on the 19th, check in on the 10th", ROME),
        ("I need a room in Rome for two|June 10 for 9 nights", ROME),
        ("I need a room in Rome for two from June 10 to June 12|no, check out June 19", ROME),
        (
            "I need a room in Rome for 2, June 10 to 19th, with breakfast and a cot",
            ROME | {"extras": ("breakfast", "cot")},
        ),
        ("냉동고 영하 18도로 설정해줘", {"degrees": -18, "length": timedelta(hours=1)}),
        (
            "Set the freezer to -20.5 for half an hour",
            {"degrees": Decimal("-20.5"), "length": timedelta(minutes=30)},
        ),
        ("Enrol my child|Dina|3", {"name": "Dina", "grade": "Grade 3"}),
        (
            "Enrol my child|wait a sec|Tina|grade four|no, the name is Dina",
            {"name": "Dina", "grade": "Grade 4"},
        ),
    ],
)
def test_the_write_gets_what_was_said(concierge, calls, messages, args):
    talk = concierge()
    *_, reply = map(talk, messages.split("|"))
    assert reply.status == "needs_confirmation" and "into account" not in reply.text, reply.text
    talk("Sounds good to me.")
    assert [given for _, given in calls] == [args]


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("any day but Monday at 3pm", "Which day?"),
        ("음력 1월 15일 3pm", "날짜를 알려 주세요."),
        ("Monday or Tuesday at 3pm", "Which day?"),
        ("Monday at 3pm EST", "What time?"),
        ("Monday after 3", "What time?"),
    ],
)
def test_a_day_or_time_that_is_not_one_for_certain_is_asked_for(concierge, said, asked):
    talk = concierge()
    talk("Find a hair salon in Leeds")
    assert talk(f"Book Great Trims {said}").text.endswith(asked)


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("Renew Dune for 6 weeks", "for 6 weeks"),
        ("Renew Dune only if it is free", "only if it is free"),
        ("Send Tom $20 by cheque", "by cheque"),
        ("Send Tom $20 unless my balance is under $100", "unless my balance is under $100"),
    ],
)
def test_what_cannot_be_read_is_named_and_never_dropped(concierge, said, left):
    reply = concierge()(said)
    assert f"“{left}”" in reply.text and reply.status == "needs_confirmation"
    assert "100" not in reply.text.splitlines()[1]


def test_an_amount_in_another_currency_is_asked_for_again(concierge):
    assert concierge(currency="KRW")("Send Tom $20").status == "needs_input"


def test_a_search_is_corrected_and_its_results_are_asked_about(concierge, calls):
    talk = concierge()
    talk("Find a hair salon in york"), talk("what about Leeds, with parking?")
    assert [args for _, args in calls] == [{"city": "york"}, {"city": "Leeds", "has_parking": True}]
    assert talk("What is the phone number of the second one?").text == "Phone number: 0113 496 0002"
    assert "all the results" in talk("Are there any others?").text


def test_a_word_of_approval_names_no_record(concierge, calls):
    talk = concierge()
    talk("Find a hair salon in Leeds")
    assert len(labels(talk("Sounds great, book me tomorrow at 4"))) == 2
    talk("fringe benefits"), talk("Yes it is.")
    assert calls[-1] == ("haircut", {"salon": "Fringe Benefits", "day": date(2027, 6, 3), "at": time(16)})


def test_thanks_ends_a_conversation_in_its_language(concierge):
    talk = concierge()
    talk("Dune 대출 연장해 주세요"), talk("네")
    reply = talk("thanks")
    assert (reply.language, reply.status, reply.choices) == ("ko", "answered", [])


@pytest.mark.parametrize(
    ("said", "word"), [("Find a mobile salon in Leeds", "mobile"), ("Invoice $20 to Tom", "Invoice")]
)
def test_a_word_that_may_change_the_request_is_not_dropped_in_silence(concierge, said, word):
    reply = concierge()(said)
    assert f"“{word}”" in reply.text or (reply.question_id is None and not reply.cards)


def test_someone_who_comes_with_another_is_not_alone(concierge):
    reply = concierge()("A room in Rome from June 10 to June 19, just me and my godmother")
    assert "1 guests" not in reply.text


def test_a_new_start_after_the_end_asks_for_the_end_again(concierge):
    talk = concierge()
    assert talk("I need a room in Rome for two from June 10 to June 12").status == "needs_confirmation"
    assert talk("No, check in on June 14").status == "needs_input"


def test_a_place_that_is_denied_gives_way_to_the_next(concierge):
    talk = concierge()
    assert talk("I need a room in Rome for two from June 10 to June 12").status == "needs_confirmation"
    assert (
        talk("I'm not going to Rome. I am going to Milan.").text.splitlines()[-1].startswith("Stay in Milan")
    )
