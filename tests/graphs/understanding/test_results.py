"""A write that takes a plain name gets it from the results on screen, and not from any capital."""

from datetime import date

import pytest
from handrail import Assistant, Chat, Intent, Record, tool

from tests.support import bookings
from tests.support.talk import Talk


class Vet(Record):
    vet_name: str
    city: str
    speciality: str


VETS = [
    Vet(id="v1", vet_name="Dr. May Okafor", city="Leeds", speciality="Reptiles"),
    Vet(id="v2", vet_name="Two Rivers Animal Care: R. Singh, D.V.M.", city="Leeds", speciality="Horses"),
]


@tool(scopes=["vets"], effect="read", sensitivity="public")
def find_vets(city: str) -> list[Vet]:
    """Find vets."""
    return VETS


@tool(
    scopes=["vets"],
    effect="write",
    sensitivity="personal",
    confirm="On {{ day }}, see {{ vet_name }}?",
    receipt="Done.",
)
def book_visit(vet_name: str, day: date) -> None:
    """Book a visit."""


@pytest.fixture
def talk():
    intents = [
        Intent("find_vet", "Find a vet", tools=[find_vets], examples=["Find a vet", "Any vets in York?"]),
        Intent("book_visit", "Book a visit", tools=[book_visit], examples=["Book a visit", "Book me in"]),
    ]
    with Chat(Assistant("vets", "A directory of vets", intents), clock=lambda: bookings.NOW) as chat:
        talk = Talk(chat)
        talk("Find a vet in Leeds")
        yield talk


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("Book a visit with Dr. May Okafor on Friday", VETS[0].vet_name),
        ("Book a visit on Friday with Two Rivers Animal Care: R. Singh, D.V.M.", VETS[1].vet_name),
        ("Book a visit with Okafor on Friday", VETS[0].vet_name),
        ("Book a Vet visit with Dr. Ann Okafor on Friday", "Dr. Ann Okafor"),
    ],
)
def test_a_name_is_a_results_only_if_all_of_it_fits(talk, said, name):
    assert talk(said).text.endswith(f"see {name}?")


@pytest.mark.parametrize("said", ["Kewl, book a visit on Friday", "Book a visit for Reptiles on Friday"])
def test_a_word_that_is_no_name_is_not_taken_for_one(talk, said):
    reply = talk(said)
    assert reply.status == "needs_input" and "vet name" in reply.text
