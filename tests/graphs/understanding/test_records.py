"""With no model, which records a message is about."""

from typing import Literal

import pytest
from handrail import Assistant, Chat, Intent, Money, Record, tool

from tests.support import bookings
from tests.support.talk import Talk, labels


@pytest.mark.parametrize(
    ("said", "renewed"),
    [
        ("Renew pachinko", ["Pachinko"]),
        ("Renew Dune and Emma", ["Dune", "Emma"]),
        ("Renew all except Dune", ["Pachinko", "Emma"]),
        ("Don't renew Dune, renew Emma", ["Emma"]),
        ("Renew the book that is due on Friday", ["Pachinko"]),
        ("Emma 말고 전부 연장해 주세요", ["Dune", "Pachinko"]),
        ("Show my loans|renew the third one", ["Emma"]),
        ("Renew Dune|no, Emma", ["Emma"]),
        ("Don't renew Dune", []),
        ("Renew Hamlet", []),
    ],
)
def test_only_the_records_that_are_meant_are_changed(concierge, calls, said, renewed):
    talk = concierge()
    for message in (*said.split("|"), "yes"):
        talk(message)
    assert [args["loan"] for _, args in calls] == renewed


def test_the_only_record_is_not_taken_for_another(concierge):
    assert concierge(titles=["Dune"])("Renew Hamlet").status == "refused"
    assert concierge(titles=["Dune"])("Renew my gardening book").status == "needs_input"


def test_a_choice_past_those_shown_is_picked_by_its_name(concierge):
    talk = concierge(titles=bookings.TITLES)
    assert not any("Matilda" in label for label in labels(talk("Renew my book")))
    assert talk("Matilda").text == "Renew Matilda?"


def test_turning_a_write_down_is_no_exception_to_a_read(concierge):
    reply = concierge()("Don't renew anything, just show my loans")
    assert len(reply.cards) == 3 and "“" not in reply.text


def test_thanks_for_a_search_does_not_run_it_again(concierge, calls):
    talk = concierge()
    talk("Find a hair salon in Leeds"), talk("Ok thank you for finding those")
    assert len(calls) == 1


class Bike(Record):
    name: str
    style: Literal["city", "cargo"]
    price: Money


@pytest.fixture
def bike_shop():
    styles = {"Sparrow": "city", "Robin": "city", "Pelican": "cargo"}

    @tool(scopes=[], effect="read", sensitivity="public")
    def list_bikes() -> list[Bike]:
        """List the bikes."""
        return [Bike(id=name, name=name, style=style, price=6) for name, style in styles.items()]

    @tool(scopes=[], effect="write", sensitivity="personal", confirm="Hire {{ bike.name }}?", receipt="Done.")
    def hire_bike(bike: Bike) -> None:
        """Hire a bike."""

    hiring = ["I want to hire a bike", "Rent a city bike", "Hire the cargo bike", "Can I rent a bike?"]
    intents = [
        Intent(
            "bikes", "See bikes.", [list_bikes], ["Show me your bikes", "List the bikes", "What is free?"]
        ),
        Intent("hire", "Hire a bike.", [list_bikes, hire_bike], hiring),
    ]
    with Chat(Assistant("bikes", "a bike shop", intents, currency="EUR")) as chat:
        yield chat


def test_a_keyword_picks_records_even_if_an_example_has_it(bike_shop):
    offered = labels(Talk(bike_shop)("I want to hire a city bike"))
    assert [label.split()[0] for label in offered] == ["Sparrow", "Robin"]
    assert Talk(bike_shop)("I want to hire a cargo bike").text.startswith("Hire Pelican?")


def test_a_sum_that_is_asked_about_has_its_currency(bike_shop):
    talk = Talk(bike_shop)
    talk("Show me your bikes")
    assert "€6.00" in talk("How much is the Pelican?").text


def test_words_narrow_a_listing_and_a_place_counts_in_what_is_left(concierge):
    talk = concierge()
    assert [card["title"] for card in talk("Show my Emma loan").cards] == ["Emma"]
    assert talk("Renew the first one").text == "Renew Emma?"
    assert "“overdue”" in (reply := talk("Show my overdue loans")).text and len(reply.cards) == 3


def test_a_record_that_the_last_search_left_out_is_still_found():
    class Boat(Record):
        name: str
        drive: Literal["sail", "motor"]

    boats = [Boat(id="1", name="Petrel", drive="sail"), Boat(id="2", name="Tern", drive="motor")]

    @tool(scopes=["boats"], effect="read", sensitivity="public")
    def list_boats(drive: Literal["sail", "motor"] | None = None) -> list[Boat]:
        """List the boats."""
        return [boat for boat in boats if drive in (None, boat.drive)]

    @tool(
        scopes=["boats"],
        effect="write",
        sensitivity="public",
        confirm="{{ boat.name }}, {{ skipper }}?",
        receipt="Done.",
    )
    def hire_boat(boat: Boat, skipper: bool) -> None:
        """Hire a boat."""

    intents = [
        Intent("boats", "See the boats", tools=[list_boats], examples=["Show me the boats", "List boats"]),
        Intent("hire", "Hire a boat", tools=[list_boats, hire_boat], examples=["Hire a boat", "Hire Tern"]),
    ]
    with Chat(Assistant("harbour", "A harbour", intents)) as chat:
        talk = Talk(chat)
        assert len(talk("Show me the motor boats").cards) == 1
        assert talk("Hire Petrel").text == "Skipper: yes or no?"
        assert talk("no").text == "Petrel, no?"


class Purchase(Record):
    name: str


def test_a_name_in_an_intents_examples_still_names_its_record():
    @tool(scopes=[], effect="read", sensitivity="public")
    def list_purchases() -> list[Purchase]:
        """List what was bought."""
        return [Purchase(id=name, name=name) for name in ("Electric kettle", "Desk lamp", "토스터")]

    @tool(scopes=[], effect="write", sensitivity="public", confirm="{{ purchase.name }}?", receipt="Done.")
    def give_back(purchase: Purchase) -> None:
        """Return a purchase."""

    examples = ["Return the kettle", "I want to return something", "토스터 반품해 주세요"]
    with Chat(
        Assistant("shop", "a shop", [Intent("returns", "Return.", [list_purchases, give_back], examples)])
    ) as chat:
        assert Talk(chat)("Please return my kettle").text.startswith("Electric kettle?")
        assert Talk(chat)("토스터를 반품해 주세요").text.startswith("토스터?")
