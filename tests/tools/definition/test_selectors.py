from datetime import datetime
from decimal import Decimal

import pytest
from handrail.tools import Private, Record, Selector, where
from hypothesis import given, settings
from hypothesis import strategies as st


class Slot(Record):
    doctor: str
    starts: datetime
    price: Decimal
    tags: dict[str, str]
    open: bool
    note: Private[str] = "secret"


SLOTS = [
    Slot(
        id="01", doctor="Kim Minji", starts="2027-01-04T09:00+09:00", price=900, tags={"room": "A"}, open=True
    ),
    Slot(id="1", doctor="Lee", starts="2027-01-04T14:30+09:00", price=10_000, tags={"room": "B"}, open=False),
    Slot(id="2", doctor="kim hana", starts="2027-01-05T14:30+09:00", price=900, tags={}, open=True),
]


@pytest.mark.parametrize(
    ("selector", "ids"),
    [
        (where(("id", "eq", "1")), ["1"]),
        (where(("starts", "eq", "2027-01-04")), ["01", "1"]),
        (where(("starts", "lte", "2027-01-04")), ["01", "1"]),
        (where(("starts", "eq", "14:30")), ["1", "2"]),
        (where(("starts", "gte", "2027-01-04T14:30")), ["1", "2"]),
        (where(("price", "gt", 1000)), ["1"]),
        (where(("price", "min", "")), ["01", "2"]),
        (where(("starts", "max", ""), ("open", "eq", False)), ["1"]),
        (where(("doctor", "contains", "KIM"), ("tags", "ne", "a")), ["2"]),
        (Selector(words="hana kim"), ["2"]),
        (Selector(words="secret"), []),
    ],
)
def test_a_selector_keeps_what_it_describes(selector, ids):
    assert selector.problem(Slot) is None
    assert [slot.id for slot in selector.filter(SLOTS)] == ids


ops = st.sampled_from(["eq", "ne", "contains", "lt", "lte", "gt", "gte", "min", "max"])
values = st.text(max_size=12) | st.sampled_from(["NaN", "sNaN", "1e999999999", "2027", "14:30", "-0"])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([*Slot.model_fields, "__class__"]), ops, values), max_size=3))
def test_any_selector_is_rejected_or_gives_a_subset(conditions):
    selector = where(*conditions)
    if selector.problem(Slot) is None:
        assert not {field for field, _, _ in conditions} & {"note", "__class__"}
        assert all(slot in SLOTS for slot in selector.filter(SLOTS))


class Offered(Record):
    price: str


@pytest.mark.parametrize(
    ("prices", "op", "value", "kept"),
    [
        (["$900.00", "1,200.00", "1200 USD", "₩600"], "lt", 650, ["₩600"]),
        (["about 900", "5만원", "1.200,00"], "lt", 650, []),
        (["$0.00", "0.00", "$5"], "ne", 0, ["$5"]),
        (["9.99", "129.00"], "min", "", ["9.99"]),
        (["9 min", "10 min"], "min", "", ["9 min", "10 min"]),
        (["09:30", "14:00"], "lt", "12:00", ["09:30"]),
    ],
)
def test_text_is_never_ordered_by_the_alphabet(prices, op, value, kept):
    records = [Offered(id=price, price=price) for price in prices]
    assert [each.id for each in where(("price", op, value)).filter(records)] == kept
