"""With no model, the times on offer are those that were asked for, or the patient is told why not."""

import re
from datetime import datetime, timedelta

import pytest
from handrail.app import Chat
from handrail.graphs.assistants.care import assistant

from tests.support.talk import Talk, labels

MONDAY = datetime(2027, 3, 8, 8)


@pytest.fixture
def talk():
    with Chat(assistant, clock=lambda: MONDAY) as chat:
        yield Talk(chat)


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("I'm out of town on Tuesday, can you book Thursday", "Thu 11 Mar"),
        ("수요일은 바빠서 금요일로 예약해 주세요", "3월 12일"),
        ("박준호 선생님 다음 주 수요일 오전에 예약해 주세요", "3월 17일"),
    ],
)
def test_the_day_that_is_wanted_is_offered(talk, said, day):
    reply = talk(said)
    assert reply.intent == "book" and "“" not in reply.text
    assert labels(reply) and all(day in label for label in labels(reply))


def test_days_away_are_not_offered(talk):
    reply = talk("Book me in, but I am abroad from the 9th to the 19th")
    assert "Which day?" in reply.text and not labels(reply)


def test_a_weekday_ruled_out_within_a_range_is_not_passed_over(talk):
    assert "“수요일" in talk("3월 22일부터 26일 사이에 예약해 주세요 수요일은 안 돼요").text


def test_a_slip_in_the_word_for_a_record_is_not_taken_for_its_name(talk):
    assert talk("Please cancel my appoinment").status == "needs_confirmation"


def test_another_doctor_keeps_the_day(talk):
    talk("Move my appointment to March 18 at 10:30")
    reply = talk("Yes, but with a different doctor")
    shown = labels(reply) if reply.status == "needs_input" else [reply.text.partition(" to ")[2]]
    assert shown and all("18 Mar" in each and "Han" not in each for each in shown)


def test_a_question_about_a_booked_day_books_nothing(talk):
    assert talk("what time am I meant to come in on Saturday?").intent == "appointments"


@pytest.mark.parametrize(
    "said", ["설파제 알레르기인데 제 약 먹어도 되나요", "Are my medicines fine with a sulfa allergy?"]
)
def test_whether_medicines_suit_an_allergy_is_for_a_pharmacist(talk, said):
    talk(said)
    assert [ticket.queue for ticket in talk.tickets()] == ["pharmacist"]


def test_that_prescription_is_the_one_just_spoken_of(talk):
    talk("How do I take the amoxicillin?")
    assert "Amoxicillin" in talk("Send me that prescription").text


@pytest.mark.parametrize(
    "said",
    [
        "Dr. Choi treated me last spring, but book me with Dr. Park on Thursday",
        "We went to Dr. Choi in May. Book Dr. Park on Thursday please",
        "전에는 최유나 선생님한테 갔는데 이번엔 박준호 선생님 목요일로 예약할게요",
    ],
)
def test_a_doctor_in_a_story_is_not_the_one_who_is_asked_for(talk, said):
    offered = labels(talk(said))
    assert offered and all("Park" in label or "박준호" in label for label in offered)


@pytest.mark.parametrize(
    ("said", "shift"),
    [("Move my appointment two days later", timedelta(2)), ("예약 하루 앞당겨 주세요", timedelta(-1))],
)
def test_a_move_may_count_from_the_appointment(talk, said, shift):
    [card] = talk("When is my appointment?").cards
    day = (datetime.fromisoformat(card["starts"]) + shift).day
    offered = labels(talk(said))
    assert offered and all(re.search(rf"\b{day} Mar|3월 {day}일", label) for label in offered)


def test_a_bare_number_corrects_the_time_before_it(talk):
    offered = labels(talk("Book Thursday at 3, no wait, 4"))
    assert offered and all("4:00 PM" in label for label in offered)


def test_what_is_asked_beside_a_refusal_is_not_dropped_in_silence(talk):
    assert "parking" in talk("Don't resend the metformin prescription, I was only curious about parking").text


def test_a_day_in_answer_is_searched_and_not_picked_from_the_sample(talk):
    sample = [label for label in labels(talk("I'd like to book internal medicine")) if "Wed 10" in label]
    offered = labels(talk("Wednesday"))
    assert len(offered) > len(sample) > 1 and all("Wed 10" in label for label in offered)
