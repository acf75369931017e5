"""A model cannot make up the code by which a personal read finds something, whatever it is called."""

import pytest
from handrail import tool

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
