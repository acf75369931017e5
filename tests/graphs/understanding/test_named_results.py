"""A write takes the record that is named, whatever the search before it was narrowed to."""

from typing import Literal

import pytest
from handrail import Assistant, Chat, Intent, Record, tool

from tests.support.talk import Talk, labels

Genre = Literal["comedy", "drama"]


class Show(Record):
    title: str
    genre: Genre


SHOWS = [
    Show(id=str(number), title=title, genre=genre)
    for number, (title, genre) in enumerate(
        [("Hamlet", "drama"), ("Hamlet", "drama"), ("Rumors", "comedy"), ("Medea", "drama")], 1
    )
]


@tool(scopes=[], effect="read", sensitivity="public")
def search_shows(genre: Genre | None = None) -> list[Show]:
    """Find shows."""
    return [show for show in SHOWS if genre in (None, show.genre)]


@tool(scopes=[], effect="read", sensitivity="public")
def find_shows(title: str | None = None, genre: Genre | None = None) -> list[Show]:
    """Find shows."""
    return [show for show in SHOWS if genre in (None, show.genre) and title in (None, show.title)]


@tool(
    scopes=[],
    effect="write",
    sensitivity="public",
    confirm="{{ tickets }} for {{ show.title }}?",
    receipt="Done.",
)
def buy_tickets(show: Show, tickets: int) -> None:
    """Buy tickets."""


@pytest.fixture(params=[search_shows, find_shows], ids=["by genre", "by title too"])
def talk(request):
    intents = [
        Intent("find", "Find shows.", [request.param], ["What's on?", "Any comedies?", "Show me the dramas"]),
        Intent(
            "buy",
            "Buy tickets.",
            [request.param, buy_tickets],
            ["Buy two tickets", "I want tickets for Cats"],
        ),
    ]
    with Chat(Assistant("box", "a box office", intents, texts={"records.show.label": "{{ title }}"})) as chat:
        yield Talk(chat)


def test_a_name_outside_the_last_search_is_searched_for(talk):
    assert len(talk("Any comedies?").cards) == 1
    assert talk("Buy three tickets for Medea").text.startswith("3 for Medea?")


def test_a_count_is_not_a_records_id(talk):
    assert len(labels(reply := talk("Buy 2 tickets for Hamlet"))) == 2 and reply.status == "needs_input"
    assert talk("1").text.startswith("2 for Hamlet?")


def test_the_only_result_is_not_taken_for_a_name_that_it_lacks(talk):
    assert talk("Buy two comedy tickets for Macbeth").status != "needs_confirmation"
