"""Turning τ²-bench actions into a customer's messages and the plans that a model could write for them."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from . import retail_reference as ref
from .retail_reference import Action, Shop

Step = dict[str, Any]

# Signing in is the caller's identity, and code works out totals, so those actions need no step.
INTENTS = {
    "get_user_details": "orders",
    "get_order_details": "orders",
    "get_product_details": "products",
    "get_item_details": "products",
    "transfer_to_human_agents": "person",
    ref.CANCEL: "cancel",
    ref.RETURN: "return",
    ref.EXCHANGE: "swap",
    ref.MODIFY: "swap",
    ref.PAYMENT: "payment",
    ref.SHIP_TO: "address",
    ref.MOVE: "address",
}
ITEM_TOOLS = {ref.RETURN: "return_items", ref.EXCHANGE: "exchange_items", ref.MODIFY: "modify_items"}


@dataclass
class Message:
    text: str
    intent: str
    plans: list[dict[str, Any]]
    """One for each round."""


def requests(actions: list[Action]) -> list[list[Action]]:
    """Neighbouring actions of one intent are asked for in one message, and so share a plan."""
    served = (act for act in actions if act["name"] in INTENTS)
    return [list(group) for _, group in groupby(served, lambda act: INTENTS[act["name"]])]


def message(shop: Shop, user_id: str, actions: list[Action]) -> Message:
    intent = INTENTS[actions[0]["name"]]
    if intent == "person":
        return Message("Please pass me to a human agent.", intent, [{"steps": [], "then": "handover"}])
    sentences, steps = zip(*(_translated(shop, user_id, act) for act in actions), strict=True)
    plans = [{"steps": list(steps), "then": "answer"}]
    if intent == "swap":
        names = [_name(shop, item_id) for act in actions for item_id in act["arguments"]["new_item_ids"]]
        plans[0]["steps"].insert(0, {"tool": "list_variants", "products": list(dict.fromkeys(names))})
    if intent == "address" and any(_on_record(shop, user_id, act["arguments"]) for act in actions):
        plans.insert(0, {"steps": [{"tool": "list_orders"}, {"tool": "get_profile"}], "then": "replan"})
    return Message(" ".join(dict.fromkeys(sentences)), intent, plans)


def _translated(shop: Shop, user_id: str, act: Action) -> tuple[str, Step]:
    """A sentence, and a step that holds only what that sentence says or a record has shown."""
    name, given = act["name"], act["arguments"]
    number = given.get("order_id")
    order = _where(("id", number))
    if name == "get_user_details":
        return "Show my orders and account details.", {"tool": "get_profile"}
    if name == "get_order_details":
        return f"Show order {number}.", {"tool": "get_order", "order": order}
    if name in ("get_product_details", "get_item_details"):
        key = given.get("product_id") or given["item_id"]
        product = shop["products"][key]["name"] if key in shop["products"] else _name(shop, key)
        return f"What options are there for the {product}?", {"tool": "list_variants", "products": [product]}
    if name == ref.CANCEL:
        step = {"tool": "cancel_order", "order": order, "reason": given["reason"]}
        return f"Cancel order {number}: {given['reason']}.", step
    if name in (ref.SHIP_TO, ref.MOVE):
        return _address(shop, user_id, given, order)
    method, payment = _payment(shop, user_id, given["payment_method_id"])
    if name == ref.PAYMENT:
        step = {"tool": "change_payment", "order": order, "payment": payment}
        return f"Pay for order {number} with my {method} instead.", step
    olds, items = zip(*(_item(shop, item_id, "variant") for item_id in given["item_ids"]), strict=True)
    step = {"tool": ITEM_TOOLS[name], "order": order, "items": list(items), "payment": payment}
    if name == ref.RETURN:
        return f"Return {' and '.join(olds)} from order {number}, and refund my {method}.", step
    news, replacements = zip(*(_item(shop, item_id, "id") for item_id in given["new_item_ids"]), strict=True)
    swaps = " and ".join(f"{old} for {new}" for old, new in zip(olds, news, strict=True))
    which = "In my delivered order {}, exchange" if name == ref.EXCHANGE else "In my pending order {}, swap"
    return f"{which.format(number)} {swaps}, using my {method}.", {**step, "replacements": list(replacements)}


def _item(shop: Shop, item_id: str, id_field: str) -> tuple[str, dict[str, Any]]:
    if (found := ref.variant(shop, item_id)) is None:
        return f"item {item_id}", _where((id_field, item_id))
    options = [f"{name}: {value}" for name, value in found["options"].items()]
    selector = _where(("product", found["name"]), *(("options", option) for option in options))
    return f"the {found['name']} ({', '.join(options)})", selector


def _name(shop: Shop, item_id: str) -> str:
    return (ref.variant(shop, item_id) or {}).get("name", f"item {item_id}")


def _payment(shop: Shop, user_id: str, method_id: str) -> tuple[str, dict[str, Any]]:
    method = shop["users"][user_id]["payment_methods"].get(method_id)
    if method is None:
        return f"payment method {method_id}", _where(("id", method_id))
    if method["source"] == "credit_card":
        return f"card ending {method['last_four']}", _where(("last_four", method["last_four"]))
    return method["source"].replace("_", " "), _where(("source", method["source"]))


def _address(shop: Shop, user_id: str, given: dict[str, Any], order: dict[str, Any]) -> tuple[str, Step]:
    parts = (given[part] for part in ("address1", "address2", "city", "state", "zip", "country"))
    place = _on_record(shop, user_id, given) or ", ".join(filter(None, parts))
    step = {"street": given["address1"], "suite": given["address2"] or None}
    step |= {part: given[part] for part in ("city", "state", "zip", "country")}
    if "order_id" not in given:
        return f"Change my default address to {place}.", {"tool": "change_default_address", **step}
    return f"Ship order {given['order_id']} to {place}.", {
        "tool": "change_order_address",
        "order": order,
        **step,
    }


def _on_record(shop: Shop, user_id: str, given: dict[str, Any]) -> str | None:
    """How to point at the address without typing it, if the shop already has it."""
    user, wanted = shop["users"][user_id], {part: given[part] for part in ref.ADDRESS}
    places = {f"the address on order {key}": shop["orders"][key]["address"] for key in user["orders"]}
    places = {"the address now on my account": user["address"], **places}
    return next((place for place, address in places.items() if address == wanted), None)


def _where(*conditions: tuple[str, Any]) -> dict[str, Any]:
    return {
        "where": [{"field": field, "op": "eq", "value": value} for field, value in conditions],
        "all": False,
    }
