"""The shop's tables, as the latest migration leaves them."""

from functools import partial

import sqlalchemy as sa

from ... import Instant, Personal
from ..columns import table

_table = partial(table, sa.MetaData())

ingredients = _table("grocery_ingredients", "name", position=sa.Integer, body=sa.JSON)
recipes = _table("grocery_recipes", "name", position=sa.Integer, body=sa.JSON)
names = _table("grocery_names", "kind key spelling name")
products = _table(
    "grocery_products",
    "id name name_en ingredient unit tags",
    size=sa.Double,
    price=sa.Integer,
    stock=sa.BigInteger,
)
# `quote` is the quote's id, which a cancelled order gives up.
orders = _table("grocery_orders", "id user_id key quote status", placed_at=Instant, body=sa.JSON)

# A dish that the shop has no recipe for is named in the customer's words. An order's lines stay.
PERSONAL = [Personal(orders.name, ["body.dishes", "body.dishes_en"], user="user_id", key="key")]
