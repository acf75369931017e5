"""Orders and their tools. Placing and cancelling each run in one transaction with the stock they move."""

import secrets
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from ... import Context, Latest, Offer, Private, Record, Refused, insert, tool
from . import catalogue
from .menu import PREFERENCES
from .pricing import Shelf
from .quote import Line, Quote
from .savings import quoted
from .tables import orders, products

RECENT = 20
CANCELLATIONS_OFFERED = 3


class Order(Record):
    placed_at: datetime
    status: Literal["placed", "cancelled"]
    dishes: tuple[str, ...]
    dishes_en: tuple[str, ...]
    lines: Private[tuple[Line, ...]]
    total: int


@tool(scopes=["grocery:order"], effect="idempotent_write", sensitivity="personal")
def checkout(ctx: Context, db: sa.Connection, quote: Latest[Quote]) -> Order:
    """Order the basket that they have already been shown."""
    return _local(ctx, place(db, ctx.user_id, quote, key=ctx.key, now=ctx.now))


@checkout.check
def still_as_quoted(ctx: Context, db: sa.Connection, quote: Quote) -> dict[str, Quote]:
    # A second order for any version of the quote would buy the same groceries twice.
    if standing := recent(db, ctx.user_id, orders.c.quote == quote.id):
        raise Refused("already_ordered", number=standing[0].id)
    current = refreshed(db, quote) or quote
    if not current.lines:
        raise Refused("sold_out" if quote.lines else "empty_quote")
    return {"quote": current}


@tool(scopes=["grocery:order"], effect="read", sensitivity="personal")
def list_orders(ctx: Context, db: sa.Connection) -> list[Order]:
    """Their recent orders, newest first."""
    return [_local(ctx, order) for order in recent(db, ctx.user_id)]


@tool(scopes=["grocery:order"], effect="idempotent_write", sensitivity="personal")
def cancel_order(ctx: Context, db: sa.Connection, order: Order) -> Order:
    """Cancel a placed order."""
    return _local(ctx, cancel(db, ctx.user_id, order.id))


@cancel_order.check
def still_placed(ctx: Context, db: sa.Connection, order: Order) -> None:
    if _own(db, ctx.user_id, order.id).status != "placed":
        raise Refused("already_cancelled", number=order.id)


@list_orders.offers
def cancellations(result: list[Order]) -> list[Offer]:
    placed = [order for order in result if order.status == "placed"][:CANCELLATIONS_OFFERED]
    return [Offer("offers.cancel", [cancel_order.step(order=order)], {"order": order}) for order in placed]


def refreshed(db: sa.Connection, quote: Quote) -> Quote | None:
    """The quote's next version if it can no longer be ordered as it stands, or else None."""
    return None if _holds(db, quote) else quoted(Shelf(db), quote.basket, quote)


def place(db: sa.Connection, user_id: str, quote: Quote, *, key: str, now: datetime) -> Order:
    """Record the order and take its stock. The same key, or the same quote, gives the first order back."""
    if not quote.lines:
        raise Refused("empty_quote")
    dishes = quote.basket.dishes
    order = Order(
        id=f"G{secrets.randbelow(10**10):010}",
        placed_at=now,
        status="placed",
        dishes=tuple(dish.name for dish in dishes),
        dishes_en=tuple(dish.name_en for dish in dishes),
        lines=quote.lines,
        total=quote.total,
    )
    columns = {"id", "placed_at", "status"}
    row = order.model_dump(include=columns) | {"user_id": user_id, "key": key, "quote": quote.id}
    body = order.model_dump(mode="json", exclude=columns)
    added = insert(db, orders).values(**row, body=body)
    if db.scalar(added.on_conflict_do_nothing().returning(orders.c.id)) is None:
        same = (orders.c.key == key) | (orders.c.quote == quote.id)
        return recent(db, user_id, same)[0]
    _lock(db, quote.lines)
    if not _holds(db, quote):
        raise Refused("just_changed")  # raising rolls the order back
    _move_stock(db, quote.lines, -1)
    return order


def cancel(db: sa.Connection, user_id: str, order_id: str) -> Order:
    """Cancel the order and return its stock, once however often it is asked."""
    mine = (orders.c.id == order_id) & (orders.c.user_id == user_id)
    update = orders.update().where(mine, orders.c.status == "placed").values(status="cancelled", quote=None)
    cancelled_now = db.execute(update).rowcount
    order = _own(db, user_id, order_id)
    if cancelled_now:
        _lock(db, order.lines)
        _move_stock(db, order.lines, +1)
    return order


def _own(db: sa.Connection, user_id: str, order_id: str) -> Order:
    if found := recent(db, user_id, orders.c.id == order_id):
        return found[0]
    raise Refused("no_order")


def recent(db: sa.Connection, user_id: str, *where: Any) -> list[Order]:
    query = sa.select(orders).where(orders.c.user_id == user_id, *where).order_by(orders.c.placed_at.desc())
    rows = db.execute(query.limit(RECENT))
    return [Order(id=row.id, placed_at=row.placed_at, status=row.status, **row.body) for row in rows]


def _local(ctx: Context, order: Order) -> Order:
    return order.model_copy(update={"placed_at": order.placed_at.astimezone(ctx.now.tzinfo)})


def _holds(db: sa.Connection, quote: Quote) -> bool:
    ids = products.c.id.in_(line.product for line in quote.lines)
    now = {product.id: product for product in map(catalogue.product, catalogue.rows(db, ids))}
    rules, barred = quote.basket.in_force - PREFERENCES, Shelf(db).barred(quote.basket)
    return all(
        (product := now.get(line.product)) is not None
        and (product.name, product.size, product.unit, product.price)
        == (line.name, line.size, line.unit, line.unit_price)
        and product.stock >= line.quantity
        and rules <= product.tags
        and line.ingredient not in barred
        for line in quote.lines
    )


def _lock(db: sa.Connection, lines: tuple[Line, ...]) -> None:
    # Always in id order, so that two buyers cannot deadlock. SQLite has one writer and ignores this.
    query = sa.select(products.c.id).where(products.c.id.in_(line.product for line in lines))
    db.execute(query.order_by(products.c.id).with_for_update())


def _move_stock(db: sa.Connection, lines: tuple[Line, ...], sign: int) -> None:
    for line in lines:
        stock = products.c.stock + sign * line.quantity
        db.execute(products.update().where(products.c.id == line.product).values(stock=stock))
