"""Hooks and tools get exactly what was returned and confirmed, or nothing runs."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated, Literal

import pytest
from handrail import Assistant, DefinitionError, Intent, Record, Toolkit, Use, tool
from handrail.tools import Partial
from pydantic import AfterValidator, BaseModel, Field, PrivateAttr, field_serializer, field_validator

from tests.support.signatures import module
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


@pytest.mark.parametrize(
    ("name", "said", "asked"),
    [("voucher", "", False), ("iban", "", False), ("voucher", "88,127", True), ("air_miles", "", True)],
)
def test_nor_can_a_long_number_under_any_name_but_a_measures(start, model, name, said, asked):
    made = module(
        f'@write(confirm="Pay {{{{ {name} }}}}?", receipt="Paid.")\ndef pay({name}: int) -> None:\n "Pay."'
    )
    model.add(*[plan({"tool": "pay", name: 88127})] * (2 - asked))
    assert (start(desk(made.pay), model=model)(f"Pay it {said}").status == "needs_confirmation") is asked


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


@pytest.mark.parametrize(
    ("kind", "value", "confirm", "shown"),
    [
        (float, 19.99, "{{ x | round }}", "20.0? (x: 19.99)"),
        (float, 19.5, "{{ '%.2f' | format(x) }}", "19.50?"),
        (int, 199, "{{ x // 10 }}", "19? (x: 199)"),
        (int, 1, "{{ x if x > 1 else 'one' }}", "one?"),
        (str, "the gas bill", "{{ x[:3] }}", "the? (x: the gas bill)"),
        (list[int], [3, 4], "{{ x[0] }}", "3? (x: 3, 4)"),
        (list[Literal["gas", "rent"]], ["gas"], "{{ x | length }}", "1? (x: gas)"),
        (Literal["a", "b", "c"], "b", "{{ 'now' if x == 'a' else 'later' }}", "later? (x: b)"),
        (list[Payment], [{"total": 20, "tip": 5}], "{{ x | length }}", "1? (x: (total: 20, tip: 5))"),
        (Payment, {"total": 25, "tip": 5}, "{{ x.total // 10 }}", "2? (x: (total: 25, tip: 5))"),
        (datetime, "2031-03-04T15:00", "{{ x.day }}", "4? (x: Tue 4 Mar 2031 3:00 PM (UTC))"),
        (list[list[int]], [[1, 2], [3]], "{{ x }}", "(1, 2), (3)?"),
        (timedelta, "-PT1H30M", "{{ x }}", "-90 minutes?"),
        (timedelta, "-P2D", "{{ x }}", "-2 days?"),
        (timedelta, "P1DT1H40M0.5S", "{{ x }}", "1 day 1 hour 40 minutes 0.5 seconds?"),
    ],
)
def test_a_confirmation_shows_all_of_a_value_and_only_once(start, model, kind, value, confirm, shown):
    @tool(**WRITE, confirm=f"Pay {confirm}?")
    def pay(x: kind) -> None:
        """Pay."""

    model.add(plan({"tool": "pay", "x": value}))
    assert start(desk(pay), model=model)("Pay the gas bill").text == f"Pay {shown}"


def previewed(terms, confirm):
    @tool(**WRITE, confirm=confirm)
    def pay() -> None:
        """Pay."""

    @pay.preview
    def priced() -> type(terms):
        return terms

    return desk(pay)


class Charges(BaseModel):
    total: int = 20
    extra: int | Payment | list[Payment]
    row: int = Field(7, repr=False)


@pytest.mark.parametrize(
    ("extra", "added"),
    [
        (0, ""),
        (25, " (extra: 25)"),
        (20, " (extra: 20)"),
        (Payment(total=9, tip=5), " (extra: (total: 9, tip: 5))"),
        ([Payment(total=9, tip=5)], " (extra: (total: 9, tip: 5))"),
    ],
    ids=str,
)
def test_a_sum_among_the_terms_cannot_go_unsaid(start, model, extra, added):
    model.add(plan({"tool": "pay"}))
    assistant = previewed(Charges(extra=extra), "Pay {{ terms.total }} on 25 May?")
    assert start(assistant, model=model)("Pay it").text == f"Pay 20 on 25 May?{added}"


def test_a_default_sum_cannot_go_unsaid(start, model):
    @tool(**WRITE, confirm="Pay{{ tip if tip > 10 }}{{ times if times > 1 }}?")
    def pay(tip: int = 5, times: int = 1) -> None:
        """Pay."""

    model.add(plan({"tool": "pay"}))
    assert start(desk(pay), model=model)("Pay it").text == "Pay? (tip: 5)"


@pytest.mark.parametrize(
    ("confirm", "chosen", "shown"),
    [
        ("{{ bills | map('show') | unique | join }}", ["b21", "b21"], "b21? (bills: b21, b21)"),
        ("{{ bills[:1] }}", "all", f"b0? (bills: {', '.join(f'b{n}' for n in range(22))})"),
        ("{{ bills | length }} bills", "all", "22 bills?"),
    ],
    ids=["repeated", "cut", "counted"],
)
def test_no_record_in_a_list_goes_unsaid(start, model, confirm, chosen, shown):
    class Due(Record):
        name: str

    @tool(**READ)
    def list_bills() -> list[Due]:
        """List the bills."""
        return [Due(id=str(n), name=f"b{n}") for n in range(22)]

    @tool(**WRITE, confirm=f"Pay {confirm}?")
    def pay(bills: list[Due]) -> None:
        """Pay."""

    given = [f"bills={name}" for name in ([chosen] if chosen == "all" else chosen)]
    model.add({"steps": [{"tool": "pay", "with": given}], "then": "answer"})
    assert start(desk(list_bills, pay), model=model)("Pay them").text == f"Pay {shown}"


def test_terms_that_would_come_back_altered_are_not_asked_about(start, model):
    class Fee(BaseModel):
        amount: Annotated[float, AfterValidator(lambda cents: cents / 100)]

    model.add(plan({"tool": "pay"}))
    reply = start(previewed(Fee(amount=5000), "Pay {{ terms.amount }}?"), model=model)("Pay it")
    assert reply.question_id is None and [action.outcome for action in reply.actions] == ["failed"]


class Answer(BaseModel):
    success: bool


@pytest.mark.parametrize("mounted", [False, True])
@pytest.mark.parametrize(
    ("kind", "returned", "outcome"),
    [
        (bool | None, False, "unknown"),
        (dict[str, str], {"error": "declined"}, "unknown"),
        (Answer, Answer(success=False), "unknown"),
        (Answer, Answer(success=True), "ok"),
    ],
)
def test_an_error_that_is_returned_is_no_success(start, model, mounted, kind, returned, outcome):
    def pay() -> kind:
        """Pay."""
        return returned

    terms = WRITE | {"confirm": "Pay?"}
    model.add(plan({"tool": "pay"}))
    made = Toolkit("bank", [pay]).mount({"pay": Use(**terms)})["pay"] if mounted else tool(**terms)(pay)
    talk = start(desk(made), model=model)
    talk("Pay it")
    assert [action.outcome for action in talk("yes").actions] == [outcome]


@pytest.mark.parametrize(
    ("parameter", "value", "said", "runs"),
    [
        ("accountNo: int", 77123, "", False),
        ("order_number: int", 42, "", False),
        ("order_number: int", 42, "forty-two", True),
        ("order_ref: str", "A-17", "", False),
        ("order_ref: str", "A-17", "a17", True),
        ("order_ref: str", "B-52", "", True),
        ("account_no: float", 77123, "", False),
        ("airport_code: str", "JFK", "", True),
        ("page_number: int", 2, "", True),
        ("members: int", 2, "", True),
    ],
)
def test_nor_can_a_short_one_or_a_code_for_a_read(start, model, parameter, value, said, runs):
    made = module(
        f'@read\ndef look({parameter}) -> None:\n "Look."\n calls.append(1)\n'
        '@read\ndef latest() -> dict[str, str]:\n "Find."\n return {"ref": "B-52"}'
    )
    step = plan({"tool": "look", parameter.partition(":")[0]: value})
    model.add(plan({"tool": "latest"}, then="replan"), *[step] * (2 - runs))
    start(desk(made.look, made.latest), model=model)(f"Pay it {said}")
    assert made.calls == [1] * runs


@pytest.mark.parametrize(("before", "asked"), [("2031-03-04T12:00", False), ("2031-03-04T16:00", True)])
def test_a_condition_on_a_time_is_on_the_customers_clock(start, model, before, asked):
    class Due(BaseModel):
        at: datetime

    @tool(**READ)
    def due() -> Due:
        """Say when."""
        return Due(at="2031-03-04T06:00:00Z")

    @tool(**WRITE, confirm="Pay?")
    def pay() -> None:
        """Pay."""

    test = {"tool": "only-if", "of": "due", "field": "at", "op": "lt", "value": before}
    model.add(plan({"tool": "due"}, test, {"tool": "pay"}))
    reply = start(replace(desk(due, pay), timezone="Asia/Seoul"), model=model)("Pay it")
    assert bool(reply.question_id) is asked and "06:00" not in reply.text


@pytest.mark.parametrize("passes", [True, False])
def test_a_part_of_a_read_is_held_to_its_postcondition_too(start, model, passes):
    @tool(**READ)
    def list_bills() -> list[Bill]:
        """List the bills."""
        raise Partial(result=[Bill(id="1", amount=5)])

    list_bills.ensure(lambda result: passes)
    model.add(plan({"tool": "list_bills"}))
    assert len(start(desk(list_bills), model=model)("Pay it").cards) == passes
