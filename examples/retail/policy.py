"""The shop's policy. Rules judge one record each; checks fetch the records anew and judge the whole call."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from handrail.tools import Context, Refused

from . import store
from .reads import own_order, own_user
from .records import Item, Order, PaymentMethod, Variant, as_order, as_profile, as_variants
from .writes import (
    cancel_order,
    change_order_address,
    change_payment,
    difference,
    exchange_items,
    modify_items,
    return_items,
)


@cancel_order.rule("order")
@modify_items.rule("order")
@change_payment.rule("order")
@change_order_address.rule("order")
def is_pending(record: Order) -> None:
    if record.status != "pending":
        raise Refused("not_pending", number=record.id, status=record.status)


@return_items.rule("order")
@exchange_items.rule("order")
def is_delivered(record: Order) -> None:
    if record.status != "delivered":
        raise Refused("not_delivered", number=record.id, status=record.status)


@return_items.rule("items")
@exchange_items.rule("items")
@modify_items.rule("items")
def is_in_the_order(record: Item, order: Order) -> None:
    if record not in order.items:
        raise Refused("not_in_order", number=order.id)


@exchange_items.rule("replacements", paired_with="items")
@modify_items.rule("replacements", paired_with="items")
def is_another_variant_in_stock(record: Variant, partner: Item) -> None:
    if record.product != partner.product or record.id == partner.variant:
        raise Refused("not_a_variant", product=partner.product)
    if not record.available:
        raise Refused("out_of_stock", product=partner.product)


@return_items.rule("payment")
def is_original_or_gift_card(record: PaymentMethod, order: Order) -> None:
    if record.id != order.paid_with and record.source != "gift_card":
        raise Refused("refund_elsewhere")


@change_payment.rule("payment")
def is_another_method_that_covers_it(record: PaymentMethod, order: Order) -> None:
    if record.id == order.paid_with:
        raise Refused("same_payment")
    _covers(record, order.total)


@cancel_order.check
@change_order_address.check
def current_order(db: sa.Connection, ctx: Context, order: Order) -> dict[str, Any]:
    return {"order": as_order(own_order(db, ctx, order.id))}


@change_payment.check
def current_payment(db: sa.Connection, ctx: Context, order: Order, payment: PaymentMethod) -> dict[str, Any]:
    methods = {method.id: method for method in as_profile(own_user(db, ctx)).payment_methods}
    if payment.id not in methods:
        raise Refused("not_found", kind="payment_method")
    return current_order(db, ctx, order) | {"payment": methods[payment.id]}


@return_items.check
def each_item_once(
    db: sa.Connection, ctx: Context, order: Order, items: Sequence[Item], payment: PaymentMethod
) -> dict[str, Any]:
    if len({item.id for item in items}) < len(items):
        raise Refused("too_many", number=order.id)
    return current_payment(db, ctx, order, payment)


@exchange_items.check
@modify_items.check
def difference_is_covered(
    db: sa.Connection,
    ctx: Context,
    order: Order,
    items: Sequence[Item],
    replacements: Sequence[Variant],
    payment: PaymentMethod,
) -> dict[str, Any]:
    current, names = each_item_once(db, ctx, order, items, payment), {item.product for item in replacements}
    products = (product for product in store.every(db, "products").values() if product["name"] in names)
    stock = {variant.id: variant for product in products for variant in as_variants(product)}
    if any(variant.id not in stock for variant in replacements):
        raise Refused("not_found", kind="variant")
    current["replacements"] = [stock[variant.id] for variant in replacements]
    _covers(current["payment"], difference(items, current["replacements"]))
    return current


def _covers(payment: PaymentMethod, amount: float) -> None:
    if payment.balance is not None and payment.balance < amount:
        raise Refused("low_balance", balance=payment.balance, amount=amount)
