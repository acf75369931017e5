"""A result is told whole, but for what is private, and a missing one is no success."""

from datetime import UTC, datetime
from typing import Any

import pytest
from handrail import Private, Record, tool
from pydantic import BaseModel

from tests.support import depot
from tests.support.talk import outcomes, plan

ASK = "Send me the return label"
READ = {"scopes": ["read"], "effect": "read", "sensitivity": "personal"}
WRITE = {"scopes": ["send"], "effect": "write", "sensitivity": "personal", "confirm": "Go?"}


class Box(Record):
    size: str


class Holder(BaseModel):
    name: Private[str]


class Shelf(BaseModel):
    boxes: list[Box]
    room: int


class Account(BaseModel):
    shelf: Shelf
    due: int
    remark: Private[str]


def test_what_stands_beside_records_reaches_the_customer_and_the_model(start, model):
    @tool(**READ)
    def account() -> Account:
        """Show the account."""
        return Account(shelf=Shelf(boxes=[Box(id="b", size="big")], room=481), due=9137, remark="grumpy")

    model.add(plan({"tool": "account"}, then="replan"), plan())
    reply = start(depot.assistant(account), model=model)(ASK)
    read = repr(model.requests)
    assert all(part in reply.text for part in ("due: 9137", "481", "grumpy")) and len(reply.cards) == 1
    assert "9137" in read and "481" in read and "grumpy" not in read


@pytest.mark.parametrize(
    ("hint", "value", "outcome"),
    [
        (Any, Holder(name="Quill"), "failed"),
        (dict[str, Any], {"holders": [Holder(name="Quill")]}, "failed"),
        (list, [Holder(name="Quill")], "failed"),
        (dict[str, Any], {"colour": "red"}, "ok"),
        (Private[Any], Holder(name="Quill"), "ok"),
        (tuple[Holder, Any], (Holder(name="Quill"), 1), "ok"),
    ],
    ids=str,
)
def test_a_private_field_does_not_come_out_of_a_field_with_no_declared_type(
    start, model, hint, value, outcome
):
    class Crate(Record):
        extra: hint

    @tool(**READ)
    def crates() -> list[Crate]:
        """List the crates."""
        return [Crate(id="c", extra=value)]

    model.add(plan({"tool": "crates"}, then="replan"), *[plan()] * (outcome == "ok"))
    reply = start(depot.assistant(crates), model=model)(ASK)
    assert len(reply.cards) == (outcome == "ok") and "Quill" not in repr(model.requests)


@pytest.mark.parametrize(
    ("returns", "receipt", "outcome"),
    [
        (Box | None, "Done.", "unknown"),
        (Box | None, "Got {{ result.size }}.", "unknown"),
        (Box | None, "{% if result %}Done.{% else %}There was none.{% endif %}", "ok"),
        (None, "Done.", "ok"),
    ],
    ids=str,
)
def test_a_write_that_returns_none_for_its_record_is_not_called_done(start, model, returns, receipt, outcome):
    @tool(**WRITE, receipt=receipt)
    def fetch() -> returns:
        """Fetch a box."""

    talk = start(depot.assistant(fetch), model=model)
    model.add(plan({"tool": "fetch"}))
    talk(ASK)
    assert outcomes(talk("yes")) == [("fetch", outcome)]


class Memo(Record):
    text: str


class HiddenMemo(Memo):
    text: Private[str]


class Diary(Record):
    text: Private[str]


class Name(BaseModel):
    name: str


MEMO = Memo(id="m", text="Quill")


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize(
    ("hint", "value", "shown"),
    [
        (Private[Memo], MEMO, True),
        (Private[list[Memo]], [MEMO], True),
        (list[Private[Memo]] | None, [MEMO], True),
        (Diary | Memo, Diary(id="d", text="Quill"), True),
        (Memo | Diary, Diary(id="d", text="Quill"), False),
        (list[Memo], [HiddenMemo(id="m", text="Quill")], False),
        (dict[str, Name | Holder], {"a": Holder(name="Quill")}, False),
    ],
    ids=str,
)
def test_what_is_private_stays_so_around_a_record_and_beside_a_like_type(
    start, model, hint, value, shown, nested
):
    class Crate(Record):
        extra: hint

    @tool(**READ)
    def crates() -> Crate if nested else hint:
        """List the crates."""
        return Crate(id="c", extra=value) if nested else value

    model.add(plan({"tool": "crates"}, then="replan"), *[plan()] * shown)
    reply = start(depot.assistant(crates), model=model)(ASK)
    assert bool(reply.cards) == shown and "Quill" not in repr(model.requests)


@pytest.mark.parametrize(
    ("purpose", "answer", "outcome"),
    [
        ("Pay.", {"status": "Declined"}, "unknown"),
        ("Pay.", {"status_code": 500}, "unknown"),
        ("Pay.", (False, "no funds"), "unknown"),
        ("Pay.", 0, "unknown"),
        ("Pay.", [], "unknown"),
        ("Pay.", {"paid": False, "total": 5}, "unknown"),
        ("Cancel it.", {"isCancelled": False}, "unknown"),
        ("Move it.", {"rows_affected": 0}, "unknown"),
        ("Pay.", {"data": {"pay": {"userErrors": [{"message": "No funds"}]}}}, "unknown"),
        ("Pay.", {"data": {"pay": {"userErrors": []}}}, "ok"),
        ("Pay.", {"balance": 0, "already_paid": False}, "ok"),
        ("Refund it.", {"refund": 0}, "ok"),
        ("Unsubscribe.", {"subscribed": False}, "ok"),
        ("Pay.", 1, "ok"),
        ("Pay.", (True, "paid"), "ok"),
        ("Pay.", {"status": 201}, "ok"),
        ("Pay.", {"status": "payment_failed"}, "unknown"),
        ("Pay.", {"paymentStatus": "CardDeclined"}, "unknown"),
        ("Pay.", {"status": "canceled"}, "unknown"),
        ("Pay.", [{"status": "failed"}], "unknown"),
        ("Pay.", {"id": 1, "charge": {"status": "failed"}}, "unknown"),
        ("Pay.", {"code": 402, "message": "Card declined"}, "unknown"),
        ("Pay.", {"code": 402, "door": "east"}, "ok"),
        ("Pay.", {"status": "no_errors", "earlier": {"status": "failed"}}, "ok"),
        ("Cancel it.", {"status": "canceled"}, "ok"),
        ("End the membership.", {"status": "canceled"}, "ok"),
        ("Book a ride with one stop.", {"status": "canceled"}, "unknown"),
        ("Pay.", {"id": 1, "charge": {"id": 2, "status": "failed"}}, "unknown"),
        ("Pay.", [{"id": 1, "success": False}, {"id": 2, "success": False}], "unknown"),
        ("Send the denim.", {"status": "denied"}, "unknown"),
        ("Pay.", {"id": 1, "orders": [{"id": 2, "status": "failed"}]}, "ok"),
        ("Decline the invitation.", {"status": "declined"}, "ok"),
    ],
    ids=str,
)
def test_a_write_that_says_it_was_turned_down_is_not_called_done(start, model, purpose, answer, outcome):
    def act() -> Any:
        return answer

    act.__doc__ = purpose
    talk = start(depot.assistant(tool(**WRITE, receipt="Done.")(act)), model=model)
    model.add(plan({"tool": "act"}))
    talk(ASK)
    assert outcomes(talk("yes")) == [("act", outcome)]


def test_a_moment_in_a_plain_dict_is_told_on_the_customers_clock(start, model):
    @tool(**READ)
    def van() -> dict:
        """Show the van."""
        return {"leaves": datetime(2027, 6, 1, 5, tzinfo=UTC)}

    model.add(plan({"tool": "van"}))
    assert "2:00 PM" in start(depot.assistant(van), model=model)(ASK).text.replace("\u202f", " ")


class Charge(Record):
    success: bool


@pytest.mark.parametrize(
    ("receipt", "answer", "outcome"),
    [
        ("Your results are sent.", False, "unknown"),
        ("Paid as {{ result.ref }}.", {"success": False, "error": "declined"}, "unknown"),
        ("Paid.", Charge(id="c", success=False), "unknown"),
        ("Paid.{% if result.ref %} As {{ result.ref }}.{% endif %}", {"ok": False, "ref": ""}, "unknown"),
        ("Paid.", [False, None], "unknown"),
        ("Paid.", [{"success": True}, {"success": False}], "unknown"),
        ("Paid as {{ result.ref }}.", {"ref": "r", "status": "declined"}, "unknown"),
        ("Paid as {{ result }}.", "Error: no funds", "unknown"),
        ("Paid as {{ result }}.", None, "unknown"),
        ("Paid{% if 1 %} today{% endif %}: {{ result.status }}.", {"status": "failed"}, "unknown"),
        ("{% set r = result %}{% if r['ok'] %}Paid.{% else %}No.{% endif %}", {"ok": False}, "ok"),
        ("Paid.{% if result.status == 'pending' %} Soon.{% endif %}", {"status": "failed"}, "unknown"),
        (
            "{{ 'Soon' if result.status == 'due' else 'Paid' }} {{ result }}",
            {"status": "failed"},
            "unknown",
        ),
        ("{% if result %}Paid.{% else %}No.{% endif %}", {"status": "failed"}, "unknown"),
        ("{{ 'No.' if result.status == 'failed' else 'Paid.' }}", {"status": "declined"}, "unknown"),
        ("{{ 'No.' if result.status == 'canceled' else 'Paid.' }}", {"status": "canceled"}, "ok"),
        ("{{ 'Paid.' if result.status == 'paid' else 'No.' }}", {"status": "failed"}, "ok"),
        ("{{ result.error if result.error else 'Paid.' }}", {"error": "No funds"}, "ok"),
        ("{% for r in result %}{{ 'Paid.' if r.ok else 'No.' }}{% endfor %}", [{"ok": False}], "ok"),
        ("You owe {{ result }}.", 0, "ok"),
        ("{{ 'Paid.' if result.success else 'Not paid.' }}", {"success": False}, "ok"),
    ],
    ids=str,
)
def test_only_a_receipt_that_tests_the_result_may_tell_of_a_failure(start, model, receipt, answer, outcome):
    @tool(**WRITE, receipt=receipt)
    def act() -> type(answer):
        """Pay."""
        return answer

    talk = start(depot.assistant(act), model=model)
    model.add(plan({"tool": "act"}))
    talk(ASK)
    assert outcomes(talk("yes")) == [("act", outcome)]
