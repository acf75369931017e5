"""An assistant with a few examples, no texts and no model, as a newcomer first writes one."""

from datetime import date, time

import pytest
from handrail.app import Chat
from handrail.graphs import Assistant, Intent
from handrail.tools import People, Phone, tool

from tests.support.talk import Talk

write = {"scopes": ["tables"], "effect": "write", "sensitivity": "personal", "receipt": "Done."}


@tool(**write, confirm="{{ guests }} on {{ day }} at {{ at }}, {{ phone }}?")
def book_table(guests: People, day: date, at: time, phone: Phone) -> None:
    """Book a table."""


@tool(**write, confirm="From {{ arrival }} to {{ departure }}?")
def book_room(arrival: date, departure: date) -> None:
    """Book a room."""


@tool(scopes=["tables"], effect="read", sensitivity="personal")
def count_bookings() -> int:
    """Count the guest's bookings."""
    return 0


inn = Assistant(
    "inn",
    "an inn",
    [
        Intent("table", "Book a table.", [book_table], ["Book a table", "Dinner for two", "예약하고 싶어요"]),
        Intent("room", "Book a room.", [book_room], ["I need a room", "Stay the night", "Any beds free?"]),
        Intent(
            "mine", "See bookings.", [count_bookings], ["Show my bookings", "내 예약 보여줘", "예약 확인"]
        ),
        Intent("person", handover=True),
    ],
)


@pytest.fixture
def guest(home):
    with Chat(inn) as chat:
        yield Talk(chat)


def test_values_are_asked_for_by_type_and_a_bare_number_answers(guest):
    asked = [guest(text).text.splitlines()[0] for text in ("Book a table", "3", "tomorrow", "7")]
    assert asked == ["For how many people?", "Which day?", "What time?", "What is your phone number?"]
    assert "at 7:00 PM" in guest("010-2222-3333").text


def test_two_values_of_one_type_are_asked_for_by_name(guest):
    assert "arrival" in guest("I need a room").text


@pytest.mark.parametrize(
    "message", ["모레 저녁 6시반에 네명 예약이요 01012345678", "table for 4 friday 6:30pm 010-1234-5678"]
)
def test_a_message_that_is_mostly_values_reaches_the_tool_that_they_fill(guest, message):
    reply = guest(message)
    assert reply.status == "needs_confirmation" and reply.text.startswith("4 on") and "6:30" in reply.text


def test_the_person_intent_needs_no_examples_of_its_own(guest):
    assert guest("let me speak to a human").status == "escalated"
