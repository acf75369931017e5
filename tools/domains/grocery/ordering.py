"""The tools that place, list and cancel orders."""

import sqlalchemy as sa

from ... import Context, Latest, Offer, Refused, tool
from . import orders
from .orders import Order
from .quote import Quote

CANCELLATIONS_OFFERED = 3


@tool(scopes=["grocery:order"], effect="idempotent_write", sensitivity="personal")
def checkout(ctx: Context, db: sa.Connection, quote: Latest[Quote]) -> Order:
    """Order the basket that they have already been shown."""
    return _local(ctx, orders.place(db, ctx.user_id, quote, key=ctx.key, now=ctx.now))


@checkout.check
def still_as_quoted(ctx: Context, db: sa.Connection, quote: Quote) -> dict[str, Quote]:
    if order := orders.ordered(db, ctx.user_id, quote):
        raise Refused("already_ordered", number=order.id)
    current = orders.refreshed(db, quote) or quote
    if not current.lines:
        raise Refused("sold_out" if quote.lines else "empty_quote")
    return {"quote": current}


@tool(scopes=["grocery:order"], effect="read", sensitivity="personal")
def list_orders(ctx: Context, db: sa.Connection) -> list[Order]:
    """Their recent orders, newest first."""
    return [_local(ctx, order) for order in orders.recent(db, ctx.user_id)]


@tool(scopes=["grocery:order"], effect="idempotent_write", sensitivity="personal")
def cancel_order(ctx: Context, db: sa.Connection, order: Order) -> Order:
    """Cancel a placed order."""
    return _local(ctx, orders.cancel(db, ctx.user_id, order.id))


@cancel_order.check
def still_placed(ctx: Context, db: sa.Connection, order: Order) -> None:
    current = orders.find(db, ctx.user_id, order.id)
    if current is None:
        raise Refused("no_order")
    if current.status != "placed":
        raise Refused("already_cancelled", number=order.id)


@list_orders.offers
def cancellations(result: list[Order]) -> list[Offer]:
    placed = [order for order in result if order.status == "placed"][:CANCELLATIONS_OFFERED]
    return [Offer("offers.cancel", [cancel_order.step(order=order)], {"order": order}) for order in placed]


def _local(ctx: Context, order: Order) -> Order:
    return order.model_copy(update={"placed_at": order.placed_at.astimezone(ctx.now.tzinfo)})
