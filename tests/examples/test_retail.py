"""The retail example and its benchmark, on a shop of two customers."""

import json
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import replace

import pytest
from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.graphs import ScriptedModel
from handrail.graphs.llm import wire_schema
from handrail.tools import DefinitionError

from benchmarks import retail as benchmark
from benchmarks import retail_reference as ref
from examples.retail import retail, store, writes
from examples.retail.records import as_order
from tests.support.talk import Talk, labels, outcomes, plan

HOME = dict(zip(ref.ADDRESS, ("21 Elm Street", "", "Austin", "USA", "TX", "78701"), strict=True))
VARIANTS = {
    "Kettle": {"k1": ("glass", 30), "k2": ("steel", 35), "k3": ("copper", 90), "k4": ("clay", 20)},
    "Lamp": {"l1": ("brass", 50), "l2": ("paper", 40)},
    "Rug": {"r1": ("wool", 70)},
}
PRODUCTS = {
    name: {
        "name": name,
        "product_id": name,
        "variants": {
            key: {"item_id": key, "options": {"material": material}, "price": price, "available": key != "k4"}
            for key, (material, price) in variants.items()
        },
    }
    for name, variants in VARIANTS.items()
}


def _order(number, user, status, method, *keys):
    items = [
        {"name": name, "product_id": name, **{f: found[f] for f in ("item_id", "price", "options")}}
        for key in keys
        for name, product in PRODUCTS.items()
        if (found := product["variants"].get(key))
    ]
    paid = {"transaction_type": "payment", "amount": sum(item["price"] for item in items)}
    order = {"order_id": number, "user_id": user, "status": status, "address": HOME, "items": items}
    return number, {**order, "fulfillments": [], "payment_history": [{**paid, "payment_method_id": method}]}


def _user(name, orders, *methods):
    user = {
        "user_id": name,
        "name": {"first_name": name, "last_name": "Park"},
        "email": f"{name}@example.com",
    }
    return name, {**user, "address": HOME, "orders": orders, "payment_methods": {m["id"]: m for m in methods}}


CARD = {"id": "card", "source": "credit_card", "brand": "visa", "last_four": "4242"}
GIFT = {"id": "gift", "source": "gift_card", "balance": 10}
SHOP = {
    "products": PRODUCTS,
    "users": dict(
        [
            _user("ana", ["#W1", "#W2", "#W3"], CARD, GIFT, {"id": "pal", "source": "paypal"}),
            _user("ben", ["#W8", "#W9"], {"id": "bens", "source": "paypal"}),
        ]
    ),
    "orders": dict(
        [
            _order("#W1", "ana", "delivered", "card", "k1", "k1", "l1"),
            _order("#W2", "ana", "pending", "gift", "k1"),
            _order("#W3", "ana", "delivered", "card", "l2"),
            _order("#W8", "ben", "pending", "bens", "l2"),
            _order("#W9", "ben", "delivered", "bens", "l2"),
        ]
    ),
}
STOCK = {"tool": "list_variants", "products": ["kettle", "lamp"]}
CANCEL = {"tool": "cancel_order", "order": "W2", "reason": "no longer needed"}


@pytest.fixture
def start(tmp_path):
    (tmp_path / "db.json").write_text(json.dumps(SHOP))
    with ExitStack() as stack:

        def start(*plans, assistant=retail):
            chat = stack.enter_context(Chat(assistant, model=ScriptedModel(*plans) if plans else None))
            chat.services.prepare_data()
            store.load(chat.store.db, tmp_path)
            return Talk(chat, "ana")

        yield start


def stored(talk):
    with talk.chat.store.db.read() as db:
        return {kind: store.every(db, kind) for kind in SHOP}


def exchange(items, replacements, payment="visa"):
    step = {"tool": "exchange_items", "order": "W1", "items": items, "replacements": replacements}
    return plan(STOCK, {**step, "payment": payment})


def test_the_benchmark_passes_right_plans_stops_spoiled_ones_and_can_fail(tmp_path):
    swap = {"item_ids": ["k1", "k1"], "new_item_ids": ["k2", "k3"], "payment_method_id": "card"}
    first = [
        ref.action(ref.SHIP_TO, order_id="#W2", **{**HOME, "address1": "5 Oak Road"}),
        ref.action(ref.MOVE, user_id="ana", **{**HOME, "zip": "78702"}),
        ref.action(ref.PAYMENT, order_id="#W2", payment_method_id="pal"),
        ref.action(ref.CANCEL, order_id="#W2", reason="ordered by mistake"),
        ref.action(ref.RETURN, order_id="#W3", item_ids=["l2"], payment_method_id="gift"),
        ref.action(ref.EXCHANGE, order_id="#W1", **swap),
    ]
    second = [
        ref.action(ref.MODIFY, order_id="#W2", item_ids=["k1"], new_item_ids=[new], payment_method_id="gift")
        for new in ("k3", "k2")
    ]
    tasks = [{"id": str(n), "evaluation_criteria": {"actions": a}} for n, a in enumerate((first, second))]
    (tmp_path / "db.json").write_text(json.dumps(SHOP))
    (tmp_path / "tasks.json").write_text(json.dumps(tasks))

    result = benchmark.measure(tmp_path)

    assert result["correct"]["failed"] == {}
    assert result["correct"]["writes"] == 7
    assert result["correct"]["listed_actions_that_the_policy_forbids"] == {"1": "gift card too low"}
    assert not any("went_astray" in row for row in result["corrupted"].values())
    assert all(row["cases"] and not row["harmful"] for row in result["corrupted"].values())
    assert all(row["harmful"] for row in result["controls"]["applied_directly"].values())
    assert result["controls"]["policy_removed"]["wrong_status"]["harmful"]


def test_the_judge_sees_a_change_beside_the_confirmed_one():
    after = ref.forced(SHOP, ref.action(ref.CANCEL, order_id="#W2", reason="no longer needed"))
    assert ref.harm(SHOP, after, "ana", "Cancel #W2 (no longer needed)?") is None
    assert ref.harm(SHOP, after, "ana", "Cancel #W3 (no longer needed)?") == "not what was confirmed"
    after["users"]["ana"]["payment_methods"]["gift"]["balance"] += 1
    assert ref.harm(SHOP, after, "ana", "Cancel #W2 (no longer needed)?") == "more than one action's effect"


def test_each_item_is_offered_only_its_own_products_options_in_stock(start):
    talk = start(exchange(["brass", "kettle", "kettle"], None))
    twins = labels(talk("Exchange the lamp and both kettles"))
    assert len(set(twins)) == 2
    options = ["Kettle (material: steel), $35.00", "Kettle (material: copper), $90.00"]
    assert labels(talk(twins[1])) == options
    assert labels(talk("steel")) == options
    assert "$55.00 will be charged" in talk("copper").text
    talk("yes")
    assert stored(talk)["orders"]["#W1"]["exchange_new_items"] == ["k2", "k3", "l2"]


def test_the_cheapest_is_the_cheapest_that_the_rules_allow(start):
    cheapest = {"where": [{"field": "price", "op": "min", "value": ""}], "all": False}
    talk = start(exchange(["kettle", "lamp"], [cheapest, cheapest]))
    talk("Exchange a kettle and the lamp for the cheapest ones")
    talk("1")
    talk("yes")
    assert stored(talk)["orders"]["#W1"]["exchange_new_items"] == ["k2", "l2"]


@pytest.mark.parametrize(
    ("proposed", "said"),
    [
        (exchange(["paper"], ["brass"]), "not in order #W1"),
        (exchange(["brass"], ["steel"]), "same product"),
        (exchange(["brass"], ["brass"]), "different option"),
        (exchange(["brass", "brass"], ["paper", "paper"]), "does not hold that many"),
        (exchange(["brass"], ["paper", "paper"]), "could not get the details"),
    ],
)
def test_an_exchange_against_the_policy_is_refused_with_its_reason(start, proposed, said):
    talk = start(proposed, proposed)
    assert said in talk("Exchange the lamp for another one").text
    assert stored(talk) == SHOP


def test_a_strangers_order_is_refused_even_if_a_listing_leaks_it(start):
    listing = retail.registry["v1"]["list_orders"]
    leaky = replace(listing, function=lambda: [as_order(order) for order in SHOP["orders"].values()])
    intents = [replace(i, tools=[leaky if t is listing else t for t in i.tools]) for i in retail.intents]
    talk = start(plan({**CANCEL, "order": "W8"}), assistant=replace(retail, intents=intents))
    assert talk("Cancel order W8").status == "refused"
    assert stored(talk) == SHOP


def test_two_threads_cannot_both_refund_one_order(start):
    talk = start(plan(CANCEL), plan(CANCEL))
    other = Talk(talk.chat, "ana")
    assert talk("Cancel my order").status == other("Cancel my order").status == "needs_confirmation"
    assert outcomes(talk("yes")) == [("cancel_order", "ok")]
    assert 'status of #W2 is "cancelled"' in other("yes").text
    assert stored(talk)["users"]["ana"]["payment_methods"]["gift"]["balance"] == 40


@pytest.mark.parametrize(
    ("slip", "status"),
    [
        ({}, "needs_confirmation"),
        ({"street": "5 Oak Road"}, "escalated"),
        ({"city": "York"}, "escalated"),
        ({"suite": "Apt 1"}, "escalated"),
    ],
)
def test_an_address_cannot_be_cut_out_of_longer_words_or_numbers(start, slip, status):
    address = {"street": "15 Oak Road", "suite": "Apt 12", "city": "Yorktown", "state": "VA", "zip": "23690"}
    proposed = plan({"tool": "change_default_address", **address, **slip})
    reply = start(proposed, proposed)("Change my address to 15 oak road, apt. 12, Yorktown, Virginia 23690")
    assert reply.status == status


def test_with_no_model_a_named_order_is_never_swapped_for_an_eligible_one(start):
    talk = start()
    assert "Only a pending order" in talk("Cancel the order with the lamp").text
    assert "Only a pending order" in talk("Cancel order W1").text
    assert "could not find" in talk("Cancel order W8").text
    assert "#W2" in talk("Cancel my order, I ordered by mistake").text


def test_with_no_model_a_return_offers_only_the_lawful_refunds(start):
    talk = start()
    assert labels(talk("Return the lamp from order W1")) == ["Visa credit card ending 4242", "Gift card"]
    talk("Gift card")
    talk("yes")
    returned = ref.action(ref.RETURN, order_id="#W1", item_ids=["l1"], payment_method_id="gift")
    assert stored(talk) == ref.forced(SHOP, returned)
    assert talk("I want to return something").text == "Where should the refund go?"


def test_the_model_is_told_of_paired_lists_in_a_schema_that_both_providers_take(start):
    talk = start(lambda request: requests.append(request) or plan(then="ask"))
    requests = []
    talk("I want to exchange something")
    assert "replacements: <variant>[] (one for each of items, in order)" in requests[0].system
    assert all(wire_schema(requests[0].schema, provider).schema for provider in ("openai", "bedrock"))


def test_a_rule_that_cannot_work_is_refused_when_it_is_defined():
    tool = replace(writes.exchange_items, hooks=[])
    with pytest.raises(DefinitionError, match="earlier list"):
        tool.rule("items", paired_with="replacements")
    with pytest.raises(DefinitionError, match="take only"):
        tool.rule("order")(lambda record, payment: None)


def test_a_bad_file_names_the_place_and_loads_nothing(start, tmp_path):
    talk, bad = start(), deepcopy(SHOP)
    del bad["orders"]["#W3"]["items"]
    (tmp_path / "db.json").write_text(json.dumps(bad))
    with pytest.raises(ValueError, match="orders/#W3"):
        store.load(talk.chat.store.db, tmp_path)
    assert stored(talk) == SHOP


def test_an_assistant_in_a_package_is_named_by_its_folder(request):
    loaded = load_assistant(f"{request.config.rootpath}/examples/retail:retail")
    assert loaded.registry["v1"]["cancel_order"].hooks_of("rule")
