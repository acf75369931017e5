"""The shop's tables, as the latest migration leaves them."""

import sqlalchemy as sa

from ... import Instant

metadata = sa.MetaData()

ingredients, recipes = (
    sa.Table(
        name,
        metadata,
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("body", sa.JSON, nullable=False),
    )
    for name in ("grocery_ingredients", "grocery_recipes")
)
names = sa.Table(
    "grocery_names",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("spelling", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
)
products = sa.Table(
    "grocery_products",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("name_en", sa.Text),
    sa.Column("ingredient", sa.Text, nullable=False),
    sa.Column("size", sa.Double, nullable=False),
    sa.Column("unit", sa.Text, nullable=False),
    sa.Column("price", sa.Integer, nullable=False),
    sa.Column("stock", sa.BigInteger, sa.CheckConstraint("stock >= 0"), nullable=False),
    sa.Column("tags", sa.Text, nullable=False),
    sa.Index("grocery_products_by_ingredient", "ingredient", "id"),
)
orders = sa.Table(
    "grocery_orders",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("quote", sa.Text),  # the quote's id; a cancelled order gives it up
    sa.Column("placed_at", Instant, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("body", sa.JSON, nullable=False),
    sa.UniqueConstraint("user_id", "key"),
    sa.UniqueConstraint("user_id", "quote"),
)
