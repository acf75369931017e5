"""What the plan language can say, and that no condition is lost on the way."""

from datetime import date
from decimal import Decimal

import pytest
from handrail import Chat, ScriptedModel, Settings

from examples.airline import NOW, ZONE, Store, airline
from tests.support import depot, ferry
from tests.support.airline import write_data
from tests.support.talk import Talk, outcomes, plan


def call(tool, *entries):
    return {"tool": tool, "with": list(entries)}


ANN = (
    "passengers.0.first_name=Ann",
    "passengers.0.last_name=Lee",
    "passengers.0.date_of_birth=2 January 1980",
)
BO = 'passengers={"first_name": "Bo", "last_name": "Lee", "date_of_birth": "1982-03-04"}'
PAID = ("payments.0.method.id=gift_1", "payments.0.amount=$20", "payments.1.method.id=card_1")
FLIGHT = call("get_flight_status", "number=F1", "day=2024-05-20")
BOOK = call(
    "book_trip",
    "outbound.number=F1",
    "inbound=[]",
    "cabin=economy",
    "bags=0",
    "insurance=no",
    *ANN,
    BO,
    *PAID,
)


@pytest.mark.parametrize(("limit", "outcome"), [(201, "ok"), (200, "refused")])
def test_a_booking_with_two_passengers_two_payments_and_a_condition(tmp_path, limit, outcome):
    model = ScriptedModel(plan(FLIGHT, call("only-if", f"book_trip.total<${limit}"), BOOK))
    settings = Settings(home=tmp_path, timezone=ZONE)
    with Chat(
        airline(Store(write_data(tmp_path))), model=model, settings=settings, clock=lambda: NOW
    ) as chat:
        talk = Talk(chat, "ann_lee_0001")
        reply = talk(
            f"Book F1 on May 20 for Ann Lee and Bo Lee, with $20 from a gift card, if under ${limit}"
        )
        reply = talk("yes") if reply.question_id else reply
    assert outcomes(reply) == [("book_trip", outcome)]
    if trip := reply.actions[0].result:
        assert [each["date_of_birth"] for each in trip["passengers"]] == ["1980-01-02", "1982-03-04"]
        assert [(each["method"], each["amount"]) for each in trip["payments"]] == [
            ("gift_1", 20),
            ("card_1", 180),
        ]


def test_amounts_keep_their_decimals(desk, model, world):
    paid = (
        "payments.0.card=Visa",
        "payments.0.amount=12.50",
        "payments[1].card=Amex",
        "payments[1].amount=$1,007.05",
    )
    model.add(plan(call("add_travellers", "travellers.name=Mina", "travellers.born=1990-05-01", *paid)))
    desk("Add a traveller, Mina, with $12.50 on Visa and $1,007.05 on Amex")
    desk("yes")
    mina = ferry.Traveller(name="Mina", born=date(1990, 5, 1))
    assert world.effects == [("add", [mina], [("visa", Decimal("12.50")), ("amex", Decimal("1007.05"))])]


UNDER = call("only-if", "upgrade.total<50", "steps=1")


@pytest.mark.parametrize(
    "steps",
    [
        [call("upgrade", "crossing=Jeju", "total<50")],
        [call("upgrade", "crossing=Jeju", "upgrade.total<=50")],
        [call("upgrade", "crossing=Jeju", "price<50.00")],
        [call("upgrade", "crossing=#1", "crossing.fare<50")],
        [call("only-if", "upgrade.total>0", "and under 50"), call("upgrade", "crossing=Jeju")],
        [UNDER, call("list_cards"), UNDER, call("upgrade", "crossing=Jeju")],
        [call("add_travellers", "travellers.name=Jeju", "travellers.name=Mokpo")],
    ],
)
def test_no_condition_or_item_is_dropped_even_on_the_last_try(start, steps):
    desk = start(ferry.ferry, model=ScriptedModel(plan(*steps), plan(*steps)))
    assert desk("Upgrade the first crossing, to Jeju and not Mokpo, if it is under $50").question_id is None


def test_a_condition_still_covers_a_write_whose_search_code_adds(start):
    def sailings(port: str) -> list[ferry.Crossing]:
        """Find crossings to a port."""
        return [ferry.Crossing(id="jeju", port=port, day=date(2031, 3, 4), fare=Decimal(120))]

    search = ferry.tool(scopes=["read"], effect="read", sensitivity="public")(sailings)
    model = ScriptedModel(plan(UNDER, call("upgrade", "port=Jeju")))
    reply = start(depot.assistant(search, ferry.upgrade), model=model)("Upgrade Jeju if it is under $50")
    assert [(action.tool, action.reason) for action in reply.actions] == [("upgrade", "condition")]
    assert "it is 60" in reply.text
