"""A model cannot make up the code by which a personal read finds something, whatever it is called."""

from typing import Annotated

import pytest
from handrail import Toolkit, Use, tool
from pydantic import Field

from tests.support import depot
from tests.support.talk import plan


@pytest.mark.parametrize(
    ("name", "value", "said", "sensitivity", "runs"),
    [
        ("order_key", "ZX-90417", "", "personal", False),
        ("tracking", "a7k2", "", "personal", False),
        ("query", "parcel 90417", "", "private", False),
        ("parcel", 90417, "", "personal", False),
        ("username", "jsmith", "", "personal", False),
        ("orderno", 77, "", "personal", False),
        ("order", 77, "", "personal", False),
        ("order", 77, "for order 77", "personal", True),
        ("locker", 7, "", "personal", False),
        ("payment", 48213, "", "personal", False),
        ("booking_ref", "PUNERT", "", "personal", False),
        ("airport_code", "JFK", "", "personal", True),
        ("under", 7, "", "personal", True),
        ("months", 6, "", "personal", True),
        ("pagenum", 2, "", "personal", True),
        ("order_key", "ZX-90417", "for zx 90417", "personal", True),
        ("username", "jsmith", "for jsmith", "personal", True),
        ("query", "last 30 days of labels", "", "personal", True),
        ("month", "2026-12", "", "personal", True),
        ("year", 2026, "", "personal", True),
        ("query", "ZX-90417", "", "public", True),
    ],
)
def test_a_code_needs_a_source(start, model, world, name, value, said, sensitivity, runs):
    space = {"effects": world.effects}
    exec(f"def get_order({name}: {type(value).__name__}) -> None:\n 'Look.'\n effects.append({name})", space)
    look = tool(scopes=["read"], effect="read", sensitivity=sensitivity)(space["get_order"])
    model.add(*[plan({"tool": "get_order", name: value})] * (1 if runs else 2))
    start(depot.assistant(look), model=model)(f"Send me the return label {said}")
    assert (value in world.effects) == runs


@pytest.mark.parametrize(("said", "status"), [("my last one", "escalated"), ("417", "needs_confirmation")])
def test_so_does_a_number_for_the_thing_that_a_write_acts_on(start, model, said, status):
    @tool(scopes=["send"], effect="write", sensitivity="personal", confirm="{{ invoice }}?", receipt="Done.")
    def cancel(invoice: int) -> None:
        """Cancel the customer's invoice."""

    model.add(*[plan({"tool": "cancel", "invoice": 417})] * (1 if said == "417" else 2))
    assert (
        start(depot.assistant(cancel), model=model)(f"Send me the return label for {said}").status == status
    )


@pytest.mark.parametrize(
    ("name", "hint", "value", "said", "is_asked"),
    [
        ("recipient", int, 17, "", False),
        ("sales_order", int, 77, "", False),
        ("price_list", int, 48213, "", False),
        ("nights_to_add", int, 2, "", True),
        ("to", int, 1, "", False),
        ("address", int, 2, "", False),
        ("users", list[int], [3, 4], "", False),
        ("recipients", list[int], [3, 4], "", False),
        ("recipient", int, 17, "to seventeen", True),
        ("copies", int, 2, "for both", True),
        ("rating", Annotated[int | None, Field(ge=1, le=5)], 5, "with top marks", True),
    ],
)
def test_a_writes_whole_number_is_a_quantity_or_has_a_source(start, model, name, hint, value, said, is_asked):
    space = {"hint": hint}
    exec(f"def post({name}: hint) -> None:\n 'Post it.'", space)
    texts = {"confirm": f"Post {{{{ {name} }}}}?", "receipt": "Done."}
    declare = tool(scopes=["send"], effect="write", sensitivity="personal", **texts)
    model.add(*[plan({"tool": "post", name: value})] * (1 if is_asked else 2))
    reply = start(depot.assistant(declare(space["post"])), model=model)(f"Send me the return label {said}")
    assert (reply.status == "needs_confirmation") == is_asked


@pytest.mark.parametrize(("name", "is_asked"), [("recipient", False), ("copies", True)])
def test_a_mounted_write_is_held_to_the_same(start, model, name, is_asked):
    space = {}
    exec(f"def post({name}: int) -> None:\n 'Post it.'", space)
    use = Use(scopes=["send"], effect="write", sensitivity="personal")
    post = Toolkit("mail", [space["post"]]).mount({"post": use})["post"]
    model.add(*[plan({"tool": "post", name: 17})] * (1 if is_asked else 2))
    reply = start(depot.assistant(post), model=model)("Send me the return label")
    assert (reply.status == "needs_confirmation") == is_asked
