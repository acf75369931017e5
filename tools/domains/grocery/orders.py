"""Orders. Placing and cancelling each run inside the caller's transaction, with the stock they move."""

import secrets
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from ... import Private, Record, Refused, insert
from . import catalogue, tables
from .menu import PREFERENCES
from .pricing import Shelf
from .quote import Line, Quote
from .savings import quoted

RECENT = 20


class Order(Record):
    placed_at: datetime
    status: Literal["placed", "cancelled"]
    dishes: tuple[str, ...]
    dishes_en: tuple[str, ...]
    lines: Private[tuple[Line, ...]]
    total: int


def refreshed(connection: sa.Connection, quote: Quote) -> Quote | None:
    """The quote's next version if it can no longer be ordered as it stands, or else None."""
    return None if _holds(connection, quote) else quoted(Shelf(connection), quote.basket, quote)


def ordered(connection: sa.Connection, user_id: str, quote: Quote) -> Order | None:
    """The standing order for any version of the quote. A second would buy the same groceries twice."""
    return next(iter(_select(connection, user_id, tables.orders.c.quote == quote.id)), None)


def place(connection: sa.Connection, user_id: str, quote: Quote, *, key: str, now: datetime) -> Order:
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
    added = insert(connection, tables.orders).values(
        **row, body=order.model_dump(mode="json", exclude=columns)
    )
    if connection.scalar(added.on_conflict_do_nothing().returning(tables.orders.c.id)) is None:
        same = (tables.orders.c.key == key) | (tables.orders.c.quote == quote.id)
        return _select(connection, user_id, same)[0]
    _lock(connection, quote.lines)
    if not _holds(connection, quote):
        raise Refused("just_changed")  # raising rolls the order back
    _move_stock(connection, quote.lines, -1)
    return order


def cancel(connection: sa.Connection, user_id: str, order_id: str) -> Order:
    """Cancel the order and return its stock, once however often it is asked."""
    orders = tables.orders
    mine = (orders.c.id == order_id) & (orders.c.user_id == user_id)
    update = orders.update().where(mine, orders.c.status == "placed").values(status="cancelled", quote=None)
    cancelled_now = connection.execute(update).rowcount
    order = find(connection, user_id, order_id)
    if order is None:
        raise Refused("no_order")
    if cancelled_now:
        _lock(connection, order.lines)
        _move_stock(connection, order.lines, +1)
    return order


def find(connection: sa.Connection, user_id: str, order_id: str) -> Order | None:
    return next(iter(_select(connection, user_id, tables.orders.c.id == order_id)), None)


def recent(connection: sa.Connection, user_id: str) -> list[Order]:
    return _select(connection, user_id)


def _select(connection: sa.Connection, user_id: str, *where: Any) -> list[Order]:
    orders = tables.orders
    query = sa.select(orders).where(orders.c.user_id == user_id, *where).order_by(orders.c.placed_at.desc())
    rows = connection.execute(query.limit(RECENT))
    return [Order(id=row.id, placed_at=row.placed_at, status=row.status, **row.body) for row in rows]


def _holds(connection: sa.Connection, quote: Quote) -> bool:
    ids = tables.products.c.id.in_(line.product for line in quote.lines)
    now = {product.id: product for product in catalogue.select_products(connection, ids)}
    rules, barred = quote.basket.in_force - PREFERENCES, Shelf(connection).barred(quote.basket)
    return all(
        (product := now.get(line.product)) is not None
        and (product.name, product.size, product.unit, product.price)
        == (line.name, line.size, line.unit, line.unit_price)
        and product.stock >= line.quantity
        and rules <= product.tags
        and line.ingredient not in barred
        for line in quote.lines
    )


def _lock(connection: sa.Connection, lines: tuple[Line, ...]) -> None:
    # Always in id order, so that two buyers cannot deadlock. SQLite has one writer and ignores this.
    id = tables.products.c.id
    connection.execute(
        sa.select(id).where(id.in_(line.product for line in lines)).order_by(id).with_for_update()
    )


def _move_stock(connection: sa.Connection, lines: tuple[Line, ...], sign: int) -> None:
    products = tables.products
    for line in lines:
        stock = products.c.stock + sign * line.quantity
        connection.execute(products.update().where(products.c.id == line.product).values(stock=stock))
