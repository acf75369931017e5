"""A length of time is read whole, or else has no value."""

from datetime import date, timedelta

import pytest
from handrail import Chat, ScriptedModel
from handrail.graphs.understanding.message import tagged

from tests.support.signatures import assistant, module
from tests.support.talk import Talk, plan


def lengths(text):
    return [tag.value for tag in tagged(text, date(2027, 1, 4), "US").values if tag.kind == "length"]


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("two hours and a half", 150),
        ("an hour and a quarter", 75),
        ("three quarters of an hour", 45),
        ("2h15", 135),
        ("2¼ hours", 135),
        ("¾ hour", 45),
        ("45m please", 45),
        ("2h15min", 135),
        ("3 hours 45 please", 225),
        ("2 hours and 10 minutes", 130),
        ("a week and a half", 15120),
        ("두시간반", 150),
        ("2시간 20분이요", 140),
        ("이틀 반", 3600),
        ("2 hours 12 people", 120),
        ("2시간 반납", 120),
        ("2시간 세 분", 120),
    ],
)
def test_a_length_has_its_own_parts_and_no_others(text, minutes):
    assert lengths(text) == [timedelta(minutes=minutes)]


@pytest.mark.parametrize("text", ["2 days 6", "1 hour 20 seconds", "an hour and a bit", "a month and 2 days"])
def test_a_length_that_is_partly_read_has_no_value(text):
    assert lengths(text) == [None]


@pytest.mark.parametrize(
    ("words", "booked"),
    [("two hours and a half", [timedelta(minutes=150)]), ("2-3 hours", []), ("2 days 6", [])],
)
def test_a_tool_gets_all_of_the_length_that_a_model_quotes_or_none(words, booked):
    own = module(
        '@write("Book it for {{ length }}?", "Booked.")\n'
        'def book(length: timedelta) -> None:\n    "Book the room."\n    calls.append(length)\n'
    )
    model = ScriptedModel(plan({"tool": "book", "with": [f"length={words}"]}))
    with Chat(assistant(own.book), model=model) as chat:
        talk = Talk(chat)
        reply = talk(f"Please do the errand for {words}")
        assert reply.status == ("needs_confirmation" if booked else "needs_input")
        if booked:
            talk("yes")
    assert own.calls == booked
