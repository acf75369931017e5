"""Looking things up. A customer's tools return only what is theirs, so nothing else can be selected."""

import sqlalchemy as sa
from handrail.tools import Context, Refused, tool

from . import store
from .records import Document, Order, Profile, Variant, as_order, as_profile, as_variants

personal = tool(scopes=["shop:read"], effect="read", sensitivity="personal")


def own_user(db: sa.Connection, ctx: Context, *, lock: bool = False) -> Document:
    if (user := store.get(db, "users", ctx.user_id, lock=lock)) is None:
        raise Refused("no_account")
    return user


def own_order(db: sa.Connection, ctx: Context, order_id: str, *, lock: bool = False) -> Document:
    order = store.get(db, "orders", order_id, lock=lock)
    if order is None or order["user_id"] != ctx.user_id:
        raise Refused("not_found", kind="order")
    return order


@personal
def get_profile(db: sa.Connection, ctx: Context) -> Profile:
    """The customer's default address and payment methods."""
    return as_profile(own_user(db, ctx))


@personal
def list_orders(db: sa.Connection, ctx: Context) -> list[Order]:
    """All the customer's orders, with their items."""
    return [as_order(own_order(db, ctx, order_id)) for order_id in own_user(db, ctx)["orders"]]


@personal
def get_order(db: sa.Connection, ctx: Context, order: Order) -> Order:
    """Show one order."""
    return as_order(own_order(db, ctx, order.id))


@tool(scopes=["shop:read"], effect="read", sensitivity="public")
def list_variants(db: sa.Connection, products: list[str]) -> list[Variant]:
    """Options, prices and stock of the products with these names, such as "Desk Lamp"."""
    stocked = list(store.every(db, "products").values())
    found: list[Document] = []
    for name in filter(None, (name.strip().casefold() for name in products)):
        alike = [product for product in stocked if name in product["name"].casefold()]
        found += [product for product in alike if product["name"].casefold() == name] or alike
    return [variant for product in found for variant in as_variants(product)]
