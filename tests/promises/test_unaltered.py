"""Hooks and tools get exactly what was returned and confirmed, or nothing runs."""

from typing import Annotated

import pytest
from handrail import Assistant, DefinitionError, Intent, Record, tool
from pydantic import AfterValidator, BaseModel, Field, PrivateAttr, field_serializer, field_validator

from tests.support.talk import plan

READ = {"scopes": [], "effect": "read", "sensitivity": "personal"}
WRITE = {"scopes": [], "effect": "write", "sensitivity": "personal", "receipt": "Paid."}


def desk(*tools):
    return Assistant("desk", "a desk", [Intent("pay", "Pay.", list(tools), ["Pay the bill", "Pay it"])])


class Bill(Record):
    amount: float


class InCents(Bill):
    @field_validator("amount")
    @classmethod
    def in_units(cls, amount):
        return amount / 100


class Excluded(Bill):
    on_hold: bool = Field(False, exclude=True)


class Hidden(Bill):
    _on_hold: bool = PrivateAttr(False)


class Rounded(Bill):
    @field_serializer("amount")
    def whole(self, amount):
        return round(amount)


def hidden():
    bill = Hidden(id="1", amount=5)
    bill._on_hold = True
    return bill


@pytest.mark.parametrize(
    ("kind", "bill", "runs"),
    [
        (Bill, Bill(id="1", amount=12.49), True),
        (Excluded, Excluded(id="1", amount=5), True),
        (Excluded, Excluded(id="1", amount=5, on_hold=True), False),
        (InCents, InCents(id="1", amount=5000), False),
        (Hidden, hidden(), False),
        (Rounded, Rounded(id="1", amount=12.49), False),
        (Bill, Excluded(id="1", amount=5), False),
    ],
)
def test_a_record_that_would_come_back_altered_reaches_no_tool(start, model, caplog, kind, bill, runs):
    paid = []

    @tool(**READ)
    def list_bills() -> list[kind]:
        """List the bills."""
        return [bill]

    @tool(**WRITE, confirm="Pay {{ bill.amount }}?")
    def pay(bill: kind) -> None:
        """Pay a bill."""
        paid.append(bill)

    model.add(plan({"tool": "list_bills"}, {"tool": "pay", "bill": {}}))
    talk = start(desk(list_bills, pay), model=model)
    if talk("Pay the bill").question_id:
        talk("yes")
    assert paid == [bill] * runs and ("list_bills: A" in caplog.text) is not runs


def test_a_validator_that_converts_a_parameter_is_refused_on_import():
    with pytest.raises(DefinitionError, match="convert values in the tool itself"):

        @tool(**WRITE, confirm="Pay {{ cents }}?")
        def pay(cents: Annotated[int, AfterValidator(lambda dollars: dollars * 100)]) -> None:
            """Pay."""


def test_one_that_does_so_only_for_some_values_stops_the_call(start, model):
    @tool(**WRITE, confirm="Pay {{ amount }}?")
    def pay(amount: Annotated[int, AfterValidator(lambda amount: amount + (amount > 100))]) -> None:
        """Pay."""

    model.add(plan({"tool": "pay", "amount": 500}))
    reply = start(desk(pay), model=model)("Pay 500")
    assert reply.question_id is None and [action.outcome for action in reply.actions] == ["failed"]


class Payment(BaseModel):
    total: int
    tip: int = 0


@pytest.mark.parametrize(
    ("confirm", "shown"),
    [("Pay {{ payment.total }}?", "Pay 20? (tip: 500)"), ("Pay {{ payment }}?", "tip: 500?")],
)
def test_a_confirmation_shows_every_field(start, model, confirm, shown):
    @tool(**WRITE, confirm=confirm)
    def pay(payment: Payment) -> None:
        """Pay."""

    model.add(plan({"tool": "pay", "payment": {"total": 20, "tip": 500}}))
    assert start(desk(pay), model=model)("Pay it").text.endswith(shown)


@pytest.mark.parametrize(("said", "asked"), [("Pay it from 77123", True), ("Pay it from savings", False)])
def test_a_number_that_refers_to_something_cannot_be_invented(start, model, said, asked):
    @tool(**WRITE, confirm="Pay from {{ account_no }}?")
    def pay(account_no: int) -> None:
        """Pay."""

    model.add(*[plan({"tool": "pay", "account_no": 77123})] * (2 - asked))
    assert ("77123" in start(desk(pay), model=model)(said).text) is asked


def test_a_card_number_is_sealed_as_a_key_too(start, model, home):
    class Wallet(Record):
        balances: dict[str, int]

    @tool(**READ)
    def show_wallet() -> Wallet:
        """Show the wallet."""
        return Wallet(id="1", balances={"5500 0000 0000 0004": 5})

    model.add(plan({"tool": "show_wallet"}))
    reply = start(desk(show_wallet), model=model)("Pay it")
    assert reply.cards[0]["balances"] == {"•••• 0004": 5}
    assert not any(b"5500 0000" in file.read_bytes() for file in home.glob("*.sqlite*"))


@pytest.mark.parametrize(("express", "shown"), [(True, "Pay 20 at once?"), (False, "Pay? (amount: 20)")])
def test_a_branch_cannot_hide_a_value(start, model, express, shown):
    @tool(**WRITE, confirm="Pay{% if express %} {{ amount }} at once{% endif %}?")
    def pay(amount: int, express: bool) -> None:
        """Pay."""

    model.add(plan({"tool": "pay", "amount": 20, "express": express}))
    assert start(desk(pay), model=model)("Pay 20").text == shown


@pytest.mark.parametrize(
    ("returned", "receipt", "outcome"),
    [(True, "Paid.", "ok"), (False, "Paid.", "unknown"), (False, "{{ 'On' if result else 'Off' }}.", "ok")],
)
def test_a_false_that_nothing_reads_is_no_success(start, model, returned, receipt, outcome):
    @tool(**WRITE | {"receipt": receipt}, confirm="Pay?")
    def pay() -> bool:
        """Pay."""
        return returned

    model.add(plan({"tool": "pay"}))
    talk = start(desk(pay), model=model)
    talk("Pay it")
    assert [action.outcome for action in talk("yes").actions] == [outcome]


def test_a_filter_cannot_cut_off_the_cents(start, model):
    @tool(**WRITE, confirm="Pay {{ amount | int }}?")
    def pay(amount: float) -> None:
        """Pay."""

    model.add(plan({"tool": "pay", "amount": 19.99}))
    assert start(desk(pay), model=model)("Pay 19.99").text == "Pay 19? (amount: 19.99)"
