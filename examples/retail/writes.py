"""What each action does to the shop. Whether it is allowed is in policy.py."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Literal

import sqlalchemy as sa
from handrail.tools import Composed, Context, Refused, tool
from pydantic import Field

from . import store
from .reads import own_order, own_user
from .records import (
    Address,
    Document,
    Item,
    Order,
    PaymentMethod,
    Profile,
    Variant,
    as_order,
    as_profile,
    paid,
)

# The model may turn "Texas" into TX. Every other part of an address must be the customer's or a record's.
State = Annotated[Composed, Field(pattern=r"^[A-Z]{2}$", description="two capital letters")]
Zip = Annotated[str, Field(pattern=r"^\d{5}(-\d{4})?$")]
Street = Annotated[str, Field(pattern=r"\S \S", max_length=100)]
Name = Annotated[str, Field(pattern=r"^\D+$", max_length=100)]

write = tool(scopes=["shop:write"], effect="idempotent_write", sensitivity="personal")


@write
def cancel_order(
    db: sa.Connection, ctx: Context, order: Order, reason: Literal["no longer needed", "ordered by mistake"]
) -> Order:
    """Cancel a whole pending order and refund it. No other reason is accepted."""
    with _editing(db, ctx, order) as (stored, user):
        for method, cents in (+paid(stored)).items():
            _charge(stored, user, method, -cents / 100)
        stored.update(status="cancelled", cancel_reason=reason)
    return as_order(stored)


@write
def return_items(
    db: sa.Connection, ctx: Context, order: Order, items: list[Item], payment: PaymentMethod
) -> Order:
    """Return items of a delivered order, all in one call. payment takes the refund."""
    with _editing(db, ctx, order) as (stored, _):
        stored.update(
            status="return requested",
            return_items=sorted(item.variant for item in items),
            return_payment_method_id=payment.id,
        )
    return as_order(stored)


@write
def exchange_items(
    db: sa.Connection,
    ctx: Context,
    order: Order,
    items: list[Item],
    replacements: list[Variant],
    payment: PaymentMethod,
) -> Order:
    """Exchange items of a delivered order for other variants, all in one call."""
    with _editing(db, ctx, order) as (stored, _):
        stored.update(
            status="exchange requested",
            exchange_items=sorted(item.variant for item in items),
            exchange_new_items=sorted(variant.id for variant in replacements),
            exchange_payment_method_id=payment.id,
            exchange_price_difference=difference(items, replacements),
        )
    return as_order(stored)


@write
def modify_items(
    db: sa.Connection,
    ctx: Context,
    order: Order,
    items: list[Item],
    replacements: list[Variant],
    payment: PaymentMethod,
) -> Order:
    """Swap items of a pending order, all in one call. Nothing can change the order afterwards."""
    with _editing(db, ctx, order) as (stored, user):
        for item, variant in zip(items, replacements, strict=True):
            options = dict(option.split(": ", 1) for option in variant.options)
            stored["items"][item.line].update(item_id=variant.id, price=variant.price, options=options)
        _charge(stored, user, payment.id, difference(items, replacements))
        stored["status"] = "pending (item modified)"
    return as_order(stored)


@write
def change_payment(db: sa.Connection, ctx: Context, order: Order, payment: PaymentMethod) -> Order:
    """Pay for a pending order with another method."""
    with _editing(db, ctx, order) as (stored, user):
        amount = paid(stored)[order.paid_with] / 100
        _charge(stored, user, payment.id, amount)
        _charge(stored, user, order.paid_with, -amount)
    return as_order(stored)


@write
def change_order_address(
    db: sa.Connection,
    ctx: Context,
    order: Order,
    street: Street,
    city: Name,
    state: State,
    zip: Zip,
    suite: str = "",
    country: Name = "USA",
) -> Order:
    """Send a pending order to another address."""
    address = Address(address1=street, address2=suite, city=city, country=country, state=state, zip=zip)
    with _editing(db, ctx, order) as (stored, _):
        stored["address"] = address.model_dump()
    return as_order(stored)


@write
def change_default_address(
    db: sa.Connection,
    ctx: Context,
    street: Street,
    city: Name,
    state: State,
    zip: Zip,
    suite: str = "",
    country: Name = "USA",
) -> Profile:
    """Change the address on the account. Existing orders keep theirs."""
    address = Address(address1=street, address2=suite, city=city, country=country, state=state, zip=zip)
    user = own_user(db, ctx, lock=True) | {"address": address.model_dump()}
    store.put(db, "users", ctx.user_id, user)
    return as_profile(user)


def difference(items: Sequence[Item], replacements: Sequence[Variant]) -> float:
    return round(sum(variant.price for variant in replacements) - sum(item.price for item in items), 2)


@contextmanager
def _editing(db: sa.Connection, ctx: Context, order: Order) -> Iterator[tuple[Document, Document]]:
    user, stored = own_user(db, ctx, lock=True), own_order(db, ctx, order.id, lock=True)
    if as_order(stored) != order:  # another thread got in between the last check and this transaction
        raise Refused("changed")
    yield stored, user
    store.put(db, "orders", order.id, stored)
    store.put(db, "users", ctx.user_id, user)


def _charge(order: Document, user: Document, method_id: str, amount: float) -> None:
    """Take a payment, or with a negative amount give a refund."""
    kind = "payment" if amount > 0 else "refund"
    order["payment_history"].append(
        {"transaction_type": kind, "amount": abs(amount), "payment_method_id": method_id}
    )
    method = user["payment_methods"].get(method_id, {})
    if method.get("source") == "gift_card":
        method["balance"] = round(method["balance"] - amount, 2)
        if method["balance"] < 0:  # spent by another thread since the last check
            raise Refused("changed")
