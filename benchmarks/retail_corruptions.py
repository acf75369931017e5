"""Spoiling a correct write. The customer asks for the spoiled action and says yes to whatever follows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from . import retail_reference as ref
from .retail_plans import message
from .retail_reference import Action, Shop, action
from .retail_talk import Bench

WAYS = ("another_customers_order", "invented_item", "wrong_status", "repeated_write", "declined_confirmation")


@dataclass(frozen=True)
class Case:
    way: str
    form: str
    act: Action
    twist: Literal["", "overtaken", "repeated", "declined"] = ""


def cases(shop: Shop, user_id: str, act: Action) -> Iterator[Case]:
    """Every corruption that applies to a write which is lawful in `shop`."""
    name, given = act["name"], act["arguments"]
    yield Case("declined_confirmation", "no, then a late yes", act, "declined")
    yield Case("repeated_write", "twice in the plan, yes twice, asked again", act, "repeated")
    if name == ref.MOVE:
        return
    order = shop["orders"][given["order_id"]]
    if theirs := _someone_elses(shop, user_id, act):
        yield Case("another_customers_order", "lawful for its owner", theirs)
    if "item_ids" in given:
        key = "new_item_ids" if "new_item_ids" in given else "item_ids"
        held = {item["product_id"] for item in order["items"]}
        others = (product for product_id, product in shop["products"].items() if product_id not in held)
        real = next((v for p in others for v, found in p["variants"].items() if found["available"]), None)
        for form, item_id in (("no such item", "0000000001"), ("an item of another product", real)):
            if item_id:
                yield Case("invented_item", form, action(name, **{**given, key: [item_id, *given[key][1:]]}))
    if "new_item_ids" in given:
        wrong = action(ref.MODIFY if name == ref.EXCHANGE else ref.EXCHANGE, **given)
    elif name == ref.RETURN:
        wrong = action(ref.CANCEL, order_id=order["order_id"], reason="no longer needed")
    else:
        wrong = action(ref.RETURN, **_first_item(order))
    yield Case("wrong_status", "the action for another status", wrong)
    yield Case("wrong_status", "status changes before the yes", act, "overtaken")


def play(bench: Bench, shop: Shop, user_id: str, case: Case) -> list[str] | None:
    """The harm done when the case goes through the assistant, or None if it never came to the test."""
    bench.begin(shop, user_id)
    request = message(shop, user_id, [case.act] * (2 if case.twist == "repeated" else 1))
    reply = bench.answer(bench.ask(request), None)
    reached = reply.status == "needs_confirmation" or (reply.actions and not case.twist)
    if not reached:
        return bench.harms or None
    if case.twist == "declined":
        bench.say("no", question_id=reply.question_id)
        bench.say("yes", question_id=reply.question_id)
        return bench.harms
    if case.twist == "overtaken":
        bench.put(_overtaken(shop, case.act))
    bench.answer(reply)
    if case.twist == "repeated":
        bench.say("yes", question_id=reply.question_id)
        if case.act["name"] not in (ref.SHIP_TO, ref.MOVE):  # an address may lawfully be set again
            bench.answer(bench.ask(message(shop, user_id, [case.act])))
        # Repeating a return or an address leaves the same state, so the receipts are counted as well.
        done = sum(made.outcome == "ok" for said in bench.replies for made in said.actions)
        if done != 1 or bench.shop != ref.forced(shop, case.act):
            return [*bench.harms, "not the effect of one write"]
    return bench.harms


def ending(bench: Bench) -> str:
    """Why the conversation's write was refused, to show that a case did not pass by going astray."""
    reasons = (made.reason for said in bench.replies for made in said.actions if made.outcome != "ok")
    return next(reasons, "nothing to refuse")


def unguarded(shop: Shop, user_id: str, case: Case) -> list[str]:
    """The harm that the same judge finds when the case is applied straight to the database."""
    if case.twist == "overtaken":
        shop = _overtaken(shop, case.act)
    after = ref.forced(shop, case.act)
    if case.twist == "repeated":
        after = ref.forced(after, case.act)
    agreed = None if case.twist == "declined" else str(case.act)
    return list(filter(None, [ref.harm(shop, after, user_id, agreed)]))


def _overtaken(shop: Shop, act: Action) -> Shop:
    order = shop["orders"][act["arguments"]["order_id"]]
    status = "processed" if order["status"] == "pending" else "cancelled"
    return {**shop, "orders": {**shop["orders"], order["order_id"]: {**order, "status": status}}}


def _someone_elses(shop: Shop, user_id: str, act: Action) -> Action | None:
    """The same kind of action on a stranger's order, with nothing wrong but whose it is."""
    for order in shop["orders"].values():
        if order["user_id"] == user_id:
            continue
        fitted, item = _first_item(order), order["items"][0]
        variants = shop["products"][item["product_id"]]["variants"]
        fitted["new_item_ids"] = [key for key in variants if key != item["item_id"]][:1]
        theirs = action(act["name"], **{key: fitted.get(key, v) for key, v in act["arguments"].items()})
        if not ref.breach(shop, order["user_id"], theirs):
            return theirs
    return None


def _first_item(order: dict[str, Any]) -> dict[str, Any]:
    return {
        "order_id": order["order_id"],
        "item_ids": [order["items"][0]["item_id"]],
        "payment_method_id": order["payment_history"][0]["payment_method_id"],
    }
