"""A write does not run once what it was asked for on has stopped being true, shown or not."""

from datetime import UTC, datetime
from typing import Literal

import pytest
from handrail import Failed, Record, tool
from handrail.app.desk.writes import run_approved
from handrail.app.replay import replay
from handrail.graphs.runtime.blocking import wait
from handrail.tools.storage.tables import ledger
from pydantic import BaseModel

from tests.support import depot

READ = {"scopes": ["read"], "effect": "read", "sensitivity": "personal"}
WRITE = {"scopes": ["send"], "effect": "write", "sensitivity": "personal", "receipt": "Bought."}
PLANS = {
    "condition": (["boxes", [], "only-if", ["boxes.price<650"], "buy", ["box=large"]], "price", 900, 640),
    "filter": (["buy", ["box.price<650"]], "price", 900, 640),
    "other read": (["wallet", [], "only-if", ["wallet.credit>650"], "buy", ["box=large"]], "credit", 9, 660),
}


class Box(Record):
    card = False
    size: str
    price: int


class Wallet(BaseModel):
    credit: int


@pytest.mark.parametrize("approved", [False, True], ids=["yes", "approval"])
@pytest.mark.parametrize("holds", [False, True], ids=["broken", "holds"])
@pytest.mark.parametrize("case", PLANS)
def test_a_premise_is_tested_when_the_write_is_about_to_run(start, model, world, case, holds, approved):
    steps, field, *values = PLANS[case]
    now = {"price": 600, "credit": 700}

    @tool(**READ)
    def boxes() -> list[Box]:
        """List the boxes."""
        return [Box(id="1", size="large", price=now["price"])]

    @tool(**READ)
    def wallet() -> Wallet:
        """Show the wallet."""
        return Wallet(credit=now["credit"])

    @tool(**WRITE, confirm="Buy {{ box.size }}?")
    def buy(box: Box) -> None:
        """Buy a box."""
        world.effects.append(box.size)

    buy.approval(lambda: approved)
    assistant = depot.assistant(boxes, wallet, buy)
    talk = start(assistant, model=model)
    model.add({"plan": steps})
    assert talk("Send me the return label in a large box, minding 650").status == "needs_confirmation"
    if approved:
        talk("yes")
    now[field] = values[holds]
    if approved:
        [row] = wait(talk.chat.store.rows(ledger.select()))
        wait(run_approved(talk.chat, row))
    else:
        assert ("not done" in talk("yes").text.lower()) != holds
    assert world.effects == ["large"] * holds
    assert replay(talk.thread_id, assistant, store=talk.chat.store).identical


@pytest.mark.parametrize(("hour", "is_sent"), [(1, True), (7, False)])
def test_a_premise_about_a_time_is_tested_on_the_customers_clock(start, model, world, hour, is_sent):
    class Van(BaseModel):
        leaves: datetime

    now = {"hour": 0}  # nine o'clock in Seoul

    @tool(**READ)
    def van() -> Van:
        """Show the van."""
        return Van(leaves=datetime(2027, 6, 1, now["hour"], tzinfo=UTC))

    @tool(**WRITE, confirm="Post it?")
    def post() -> None:
        """Post it."""
        world.effects.append("posted")

    talk = start(depot.assistant(van, post), model=model)
    model.add({"plan": ["van", [], "only-if", ["van.leaves<12:00"], "post", []]})
    assert talk("Send me the return label if the van leaves before 12:00").status == "needs_confirmation"
    now["hour"] = hour
    talk("yes")
    assert world.effects == ["posted"] * is_sent


@pytest.mark.parametrize("change", ["cancelled", "down"])
@pytest.mark.parametrize(
    "first", [[], ["only-if", ["flight.status!=cancelled", "steps=1"]]], ids=["free", "bound"]
)
def test_a_condition_holds_for_each_write_and_not_if_it_cannot_be_read(start, model, world, first, change):
    class Flight(BaseModel):
        status: str

    now = {"status": "on time"}

    @tool(**READ)
    def flight() -> Flight:
        """Show the flight."""
        if now["status"] == "down":
            raise Failed
        return Flight(**now)

    @tool(**WRITE, confirm="Alerts?")
    def alerts() -> None:
        """Turn alerts on."""

    @tool(**WRITE, confirm="A taxi?")
    def taxi() -> None:
        """Book a taxi."""
        world.effects.append("taxi")

    talk = start(depot.assistant(flight, alerts, taxi), model=model)
    model.add({"plan": ["flight", *first, "alerts", "only-if", ["flight.status!=cancelled"], "taxi"]})
    assert "A taxi?" in talk("Send me the return label unless my flight is cancelled").text
    now["status"] = change
    talk("yes")
    assert world.effects == []


def test_a_catalogues_record_is_read_again_after_the_yes(start, model, world):
    now = {"price": 20}

    @tool(scopes=["read"], effect="read", sensitivity="public")
    def boxes() -> list[Box]:
        """List the boxes."""
        return [Box(id="1", size="large", **now)]

    @tool(**WRITE, confirm="Buy it for {{ box.price }}?")
    def buy(box: Box) -> None:
        """Buy a box."""
        world.effects.append(box.price)

    talk = start(depot.assistant(buy, catalogue=[boxes]), model=model)
    model.add({"plan": ["buy", ["box=c1"]]})
    talk("Send me the return label in a large box")
    now["price"] = 35
    assert "Buy it for 35?" in talk("yes").text and world.effects == []
    talk("yes")
    assert world.effects == [35]


@pytest.mark.parametrize(
    ("reads", "tests", "is_asked"),
    [
        (["south", "north"], ["price<500"], False),
        (["north", "south"], ["price<500"], False),
        (["north"], ["price<500", "size=large"], False),
        (["north"], ["price<500", "size=small"], True),
    ],
)
def test_conditions_are_not_met_by_another_call_or_by_two_records(start, model, reads, tests, is_asked):
    @tool(**READ)
    def boxes(shop: Literal["north", "south"]) -> list[Box]:
        """Find boxes."""
        large = Box(id=shop, size="large", price=900)
        return [large, Box(id="2", size="small", price=200)] if shop == "north" else [large]

    @tool(**WRITE, confirm="Post it?")
    def post() -> None:
        """Post it."""

    steps = [*(("boxes", [f"shop={n}"]) for n in reads), *(("only-if", [f"boxes.{t}"]) for t in tests)]
    model.add({"plan": [*(part for step in steps for part in step), "post"]})
    reply = start(depot.assistant(boxes, post), model=model)("Send me the return label if one is under 500")
    assert (reply.status == "needs_confirmation") == is_asked


def shop(world, stock):
    """Tools over `stock`, which has the size and price of each box, by shop."""

    @tool(**READ)
    def boxes(shop: Literal["north", "south"]) -> list[Box]:
        """Find boxes."""
        if stock[shop] is None:
            raise Failed
        return [Box(id=shop + size, size=size, price=price) for size, price in stock[shop].items()]

    @tool(**READ)
    def wallet() -> Wallet:
        """Show the wallet."""
        return Wallet(credit=5)

    @tool(**WRITE, confirm="Post it?")
    def post() -> None:
        """Post it."""
        world.effects.append("posted")

    @tool(**WRITE, confirm="Buy {{ wanted | map(attribute='size') | list }}?")
    def buy(wanted: list[Box]) -> None:
        """Buy boxes."""
        world.effects.append("bought")

    return depot.assistant(boxes, wallet, post, buy)


NORTH, SOUTH = ["boxes", ["shop=north"]], ["boxes", ["shop=south"]]
CHEAP, LARGE = ["only-if", ["boxes.price<500"]], ["only-if", ["boxes.size=large"]]


@pytest.mark.parametrize("when", ["before", "after", "never"])
@pytest.mark.parametrize(
    ("steps", "north"),
    [
        ([*NORTH, *SOUTH, *CHEAP, "post"], {"large": 900}),
        ([*NORTH, *SOUTH, *CHEAP, "post"], None),
        ([*NORTH, *CHEAP, *LARGE, "post"], {"large": 900, "small": 200}),
        ([*NORTH, *CHEAP, "buy", ["wanted=large", "wanted=small"]], {"large": 900, "small": 200}),
    ],
    ids=["each call", "a failed call", "one record", "each record taken"],
)
def test_a_condition_means_the_same_before_and_after_the_yes(start, model, world, steps, north, when):
    stock = {"north": north if when == "before" else {"large": 400, "small": 200}, "south": {"large": 300}}
    talk = start(shop(world, stock), model=model)
    model.add({"plan": steps})
    reply = talk("Send me the return label in a large and a small box if under 500")
    assert (reply.status == "needs_confirmation") == (when != "before")
    if when != "before":
        stock["north"] = north if when == "after" else stock["north"]
        talk("yes")
    assert len(world.effects) == (when == "never")


@pytest.mark.parametrize("price", [450, 900])
@pytest.mark.parametrize("write", [["post"], ["buy", ["wanted=large"]]], ids=["read", "record"])
def test_a_condition_outlasts_a_question_in_between(start, model, world, write, price):
    stock = {"north": {"large": 400}}
    talk = start(shop(world, stock), model=model)
    model.add({"plan": [*NORTH, *CHEAP, *write]}, {"plan": ["wallet"]})
    talk("Send me the return label in a large box if under 500")
    stock["north"]["large"] = price
    if talk("How much credit is there for my return label?").status == "needs_confirmation":
        talk("yes")
    assert len(world.effects) == (price < 500)
