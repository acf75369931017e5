"""The airline desk's policy holds whatever the model plans."""

from copy import deepcopy

import pytest
from handrail import Chat, ScriptedModel, Settings

from examples.airline import NOW, ZONE, Store, airline
from tests.support.airline import write_data
from tests.support.talk import Talk, plan

ANN = {"first_name": "Ann", "last_name": "Lee", "date_of_birth": "1980-01-02"}
BO = {"first_name": "Bo", "last_name": "Lee", "date_of_birth": "1982-03-04"}


def where(**fields):
    return {"where": [{"field": f, "op": "eq", "value": v} for f, v in fields.items()], "all": False}


def flights(*names):
    return [where(id=f"{name[:2]}/2024-05-{name[3:]}") for name in names]


def step(tool, code, **args):
    return {"tool": tool, "reservation": where(id=code), **args}


def book(*methods, out=("F1 20",), **args):
    payments = [
        {"method": where(id=m.split("=")[0]), "amount": int(m.partition("=")[2] or 0) or None}
        for m in methods
    ]
    usual = {"cabin": "economy", "passengers": [ANN, BO], "bags": 0, "insurance": False}
    return {"tool": "book_trip", "outbound": flights(*out), "payments": payments, **usual, **args}


def move(code, *names, pay="card_1"):
    return step("change_flights", code, flights=flights(*names), payment=where(id=pay))


def cabin(code, to, pay="card_1"):
    return step("change_cabin", code, cabin=to, payment=where(id=pay))


def cancel(code, reason="change_of_plan"):
    return step("cancel_reservation", code, reason=reason)


def certificate(code, complaint):
    return step("send_certificate", code, complaint=f"{complaint}_flight")


@pytest.fixture
def store(tmp_path):
    return Store(write_data(tmp_path))


@pytest.fixture
def desk(store, tmp_path):
    """Plans a write, after looking up its flights, and says yes if asked. Returns all that was said."""
    model, settings = ScriptedModel(), Settings(home=tmp_path, timezone=ZONE)
    with Chat(airline(store), model=model, settings=settings, clock=lambda: NOW) as chat:

        def run(write):
            named = (f for name in ("outbound", "inbound", "flights") for f in write.get(name, ()))
            keys = (flight["where"][0]["value"].split("/") for flight in named)
            reads = [{"tool": "get_flight_status", "number": number, "day": day} for number, day in keys]
            model.add(plan(*reads, write))
            talk = Talk(chat, "ann_lee_0001")
            reply = talk("I need help with my reservation")
            return reply.text + ("\n" + talk("yes").text if reply.status == "needs_confirmation" else "")

        yield run


@pytest.mark.parametrize(
    ("write", "told"),
    [
        (book("card_1", passengers=[ANN] * 6), "at most 5"),
        (book("card_1", "card_2"), "at most one certificate"),
        (book("cert_1", "cert_2"), "at most one certificate"),
        (book("gift_1", "gift_2", "gift_3", "gift_4", "card_1"), "at most one certificate"),
        (book("gift_1", "gift_1", "card_1"), "each used once"),
        (book("card_9"), "could not find"),
        (book("card_1=150"), "costs $200"),
        (book("cert_1"), "come to $150"),
        (book("gift_1=200"), "holds $30"),
        (book("card_1", out=["F1 15"]), "no longer on sale"),
        (book("card_1", out=["F1 23"]), "1 seat left"),
        (book("card_1", out=["F3 20", "F4 20"]), "does not connect"),
        (book("card_1", out=["F3 20"], inbound=flights("F4 22")), "has to end"),
        (move("BASIC", "F1 21", "F2 22"), "basic economy"),
        (move("BASIC", "F1 21", "F2 22") | {"cabin": "economy"}, "basic economy"),
        (move("PLAIN", "F1 21"), "trip type"),
        (move("PLAIN", "F4 21", "F2 22"), "origin"),
        (move("PLAIN", "F1 21", "F2 22", pay="cert_1"), "only pay for a new booking"),
        (move("PLAIN", "F1 21", "F2 22", pay="gift_1"), "does not cover $40"),
        (move("FLOWN", "F1 21", "F2 22"), "has to stay"),
        (cabin("FLOWN", "economy"), "already left"),
        (cabin("PLAIN", "economy"), "nothing to change"),
        (step("add_bags", "PLAIN", total_bags=0), "cannot remove"),
        (step("add_bags", "PLAIN", total_bags=3), "Which card"),
        (step("change_passengers", "PLAIN", passengers=[ANN]), "how many"),
        (cancel("PLAIN", "health"), "no insurance"),
        (cancel("PLAIN", "airline_cancelled"), "not cancelled any"),
        (cancel("STALE"), "more than 24 hours"),
        (cancel("COVER"), "only health and weather"),
        (cancel("FLOWN"), "transferring you"),
        (cancel("OTHER"), "could not find"),
        (certificate("DROPPED", "cancelled"), "silver and gold"),
        (certificate("SUITE", "cancelled"), "no cancelled flight"),
        (certificate("SUITE", "delayed"), "no delayed flight"),
        (certificate("LATE", "delayed"), "changed or cancelled"),
    ],
)
def test_a_plan_that_breaks_policy_changes_nothing_and_the_customer_hears_why(desk, store, write, told):
    before = deepcopy(store.data)
    assert told in desk(write)
    assert store.data == before


@pytest.mark.parametrize(
    "write", [cancel("SUITE"), cancel("FRESH"), cancel("DROPPED"), cancel("COVER", "weather")]
)
def test_each_ground_for_cancelling_refunds_the_original_card_once(desk, store, write):
    assert "$320 to your Visa ending 1111" in desk(write)
    assert "already been cancelled" in desk(write)
    row = store.data["reservations"][write["reservation"]["where"][0]["value"]]
    assert (row["status"], [payment["amount"] for payment in row["payment_history"]]) == (
        "cancelled",
        [320, -320],
    )


def test_a_booking_draws_on_the_certificate_and_gift_card_before_the_credit_card(desk, store):
    said = desk(book("card_1", "gift_1", "cert_1", inbound=flights("F2 22"), bags=3, insurance=True))
    assert "$510 ($400 in fares, $50 for bags, $60 for insurance)" in said
    row, methods = (
        store.data["reservations"]["HR0001"],
        store.data["users"]["ann_lee_0001"]["payment_methods"],
    )
    assert [tuple(p.values()) for p in row["payment_history"]] == [
        ("cert_1", 150),
        ("gift_1", 30),
        ("card_1", 330),
    ]
    assert (row["flight_type"], row["destination"], row["nonfree_baggages"]) == ("round_trip", "BBB", 1)
    assert "cert_1" not in methods and methods["gift_1"]["amount"] == 0


def test_the_customer_is_warned_that_the_rest_of_a_certificate_is_lost(desk):
    assert "remaining $50 will be lost" in desk(book("cert_1", passengers=[ANN]))


@pytest.mark.parametrize(
    ("write", "fares", "charged", "told"),
    [
        (move("PLAIN", "F3 20", "F4 21", "F2 22"), [100, 100, 80], 240, "I charged $240"),
        (move("FLOWN", "F1 14", "F2 21"), [80, 300], 440, "I charged $440"),
        (cabin("BASIC", "business"), [300, 300], 880, "I charged $880"),
        (cabin("PLAIN", "basic_economy"), [50, 50], -120, "I refunded $120"),
        (
            step("add_bags", "PLAIN", total_bags=4, payment=where(id="card_1")),
            [80, 80],
            100,
            "I charged $100",
        ),
    ],
)
def test_a_change_settles_the_difference_for_every_passenger(desk, store, write, fares, charged, told):
    assert told in desk(write)
    row = store.data["reservations"][write["reservation"]["where"][0]["value"]]
    assert [leg["price"] for leg in row["flights"]] == fares
    assert row["payment_history"][1:] == [{"payment_id": "card_1", "amount": charged}]


@pytest.mark.parametrize(("membership", "free"), [("regular", 2), ("silver", 4), ("gold", 6)])
def test_bags_within_the_allowance_need_no_card(desk, store, membership, free):
    store.data["users"]["ann_lee_0001"]["membership"] = membership
    assert "nothing to pay" in desk(step("add_bags", "PLAIN", total_bags=free))
    assert "Which card" in desk(step("add_bags", "PLAIN", total_bags=free + 1))
    assert store.data["reservations"]["PLAIN"]["total_baggages"] == free


def test_passengers_are_replaced_one_for_one(desk, store):
    desk(step("change_passengers", "PLAIN", passengers=[ANN, BO | {"date_of_birth": "1982-04-03"}]))
    assert [each["dob"] for each in store.data["reservations"]["PLAIN"]["passengers"]] == [
        "1980-01-02",
        "1982-04-03",
    ]


def test_compensation_is_per_passenger_and_given_once(desk, store):
    desk(certificate("AXED", "cancelled"))
    assert "already had" in desk(certificate("AXED", "cancelled"))
    desk(move("LATE", "F1 20", "F2 22"))
    desk(certificate("LATE", "delayed"))
    methods = store.data["users"]["ann_lee_0001"]["payment_methods"]
    assert [method["amount"] for key, method in methods.items() if key.startswith("certificate")] == [
        200,
        100,
    ]


@pytest.fixture
def talking(store, tmp_path):
    """A conversation whose model gives these plans."""
    model, settings = ScriptedModel(), Settings(home=tmp_path, timezone=ZONE)
    with Chat(airline(store), model=model, settings=settings, clock=lambda: NOW) as chat:
        yield lambda *plans: (model.add(*plans), Talk(chat, "ann_lee_0001"), model.requests)[1:]


def test_a_flight_that_nothing_has_searched_for_is_repaired_and_not_missing(talking):
    talk, requests = talking(plan(book("card_1", out=("F9 29",))), plan(say="Which day?", then="ask"))
    assert talk("I need a new flight").text.startswith("Which day?")
    assert "no flight has been searched for yet" in requests[-1].messages[-1][1]


def test_a_word_for_staff_does_not_take_the_conversation_from_the_model(talking):
    talk, _ = talking(plan(say="It is in economy."), plan(say="You are welcome."))
    talk("I need help with my reservation")
    reply = talk("No need, leave it. You are the kindest customer service agent I have ever spoken to.")
    assert reply.ticket_id is None and reply.text.startswith("You are welcome.")
