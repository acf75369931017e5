"""What to do with no model. Whatever these cannot read from the message is asked for."""

import re
from typing import Any

from handrail.graphs import Proposal, Request, reading
from handrail.tools import Offer, Selector, Tool, where

from .reads import get_order, list_orders, list_variants
from .records import Item, Order
from .writes import (
    cancel_order,
    change_default_address,
    change_order_address,
    change_payment,
    exchange_items,
    modify_items,
    return_items,
)

Steps = list[dict[str, Any]]

SWAPS = {"delivered": exchange_items, "pending": modify_items}
ORDER_NUMBER = re.compile(r"\bW\d+\b", re.I)
ADDRESS = re.compile(
    r"\b(?P<street>\d+ (?:(?!\bto\b)[^,])+), *(?:(?P<suite>[^,]+), *)?"
    r"(?P<city>[^,]+), *(?P<state>[A-Z]{2}),? +(?P<zip>\d{5}(?:-\d{4})?)\b"
)


def orders(request: Request) -> Steps | None:
    if numbers := _orders(request):
        return [get_order.step(order=number) for number in numbers]
    return [list_orders.step()] if request.sure else None


def products(request: Request) -> Steps | None:
    words = re.findall(r"[\w-]{4,}", request.text)
    return [list_variants.step(products=[word.removesuffix("s") for word in words])] if request.sure else None


def cancel(request: Request) -> Steps | None:
    return _for_each_order(request, cancel_order) if _meant(request, cancel_order) else None


def payment(request: Request) -> Steps | None:
    return _for_each_order(request, change_payment) if _meant(request, change_payment) else None


def address(request: Request) -> Steps | None:
    found = ADDRESS.search(request.text)
    if not (found or request.sure):
        return None
    stated = {part: text for part, text in found.groupdict().items() if text} if found else {}
    said = reading.mentions(request.text, {"order": ["order", "ship"], "default": ["default", "account"]})
    of_order = "order" in said or _orders(request) or request.pending(change_order_address) is not None
    steps = _for_each_order(request, change_order_address, **stated) if of_order else []
    if "default" in said or not steps:
        steps.append(request.step(change_default_address, **stated))
    return steps


def send_back(request: Request) -> Proposal | Steps | None:
    if not _meant(request, return_items):
        return None
    if request.sure and not request.replanning:
        return Proposal([list_orders.step()], then="replan")
    return _for_each_order(request, return_items, **_items(request))


def swap(request: Request) -> Proposal | Steps | None:
    """An exchange and a modification are one wish, and the order's status decides which it is."""
    if not request.sure:
        return [request.step(tool) for tool in SWAPS.values() if _meant(request, tool)] or None
    if not request.replanning:
        return Proposal([list_orders.step()], then="replan")
    names, numbers = set(_products(request)), _numbers(request)
    meant = [order for order in request.records(Order) if not numbers or order.id in numbers]
    meant = [order for order in meant if names <= set(order.products)] or meant
    stock = list_variants.step(products=sorted(names or {name for order in meant for name in order.products}))
    # What follows "for" describes the new item. With several items it cannot be told which.
    wish = re.split(r"\b(?:for|to)\b", request.text)[1:] if len(names) == 1 else []
    given = {**_items(request), "replacements": [Selector(named=" ".join(wish[-1:]))]}
    plans = {tool: [stock, *_for_each_order(request, tool, **given)] for tool in SWAPS.values()}
    tools = [tool for status, tool in SWAPS.items() if any(order.status == status for order in meant)]
    if len(tools) < 2:
        return plans[next(iter(tools), exchange_items)]
    offers = [Offer(f"tools.{tool.name}.title", plans[tool]) for tool in tools]
    return Proposal(then="ask", say="arrived_or_not", offers=offers)


def _meant(request: Request, tool: Tool) -> bool:
    """Whether the message asks for this, or corrects it while it waits."""
    return request.sure or (request.pending(tool) is not None and bool(request.read(tool)))


def _numbers(request: Request) -> list[str]:
    return [f"#{number.upper()}" for number in ORDER_NUMBER.findall(request.text)]


def _orders(request: Request) -> list[Selector]:
    return [where(("id", "eq", number)) for number in _numbers(request)]


def _for_each_order(request: Request, tool: Tool, **given: Any) -> Steps:
    named = [request.step(tool, order=order, **given) for order in _orders(request)]
    return named or [request.step(tool, **given)]


def _products(request: Request) -> list[str]:
    """The products on the customer's orders that the message names, in full or by their last word."""
    names = {item.product for item in request.records(Item)}
    in_full = reading.mentions(request.text, {name: [name] for name in names})
    nouns = {name.split()[-1] for name in in_full}
    others = {name: [name.split()[-1]] for name in names if name.split()[-1] not in nouns}
    return [*in_full, *reading.mentions(request.text, others)]


def _items(request: Request) -> dict[str, Any]:
    named = [where(("product", "eq", name)) for name in _products(request)]
    return {"items": named} if named else {}
