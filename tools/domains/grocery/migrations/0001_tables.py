"""The catalogue and orders."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    for table in ("grocery_ingredients", "grocery_recipes"):
        op.create_table(
            table,
            sa.Column("name", sa.Text, primary_key=True),
            sa.Column("position", sa.Integer, nullable=False),
            sa.Column("body", sa.JSON, nullable=False),
        )
    op.create_table(
        "grocery_names",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("spelling", "name")),
    )
    op.create_table(
        "grocery_products",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "unit", "tags")),
        sa.Column("name_en", sa.Text),
        sa.Column("ingredient", sa.Text, nullable=False),
        sa.Column("size", sa.Double, nullable=False),
        sa.Column("price", sa.Integer, nullable=False),
        sa.Column("stock", sa.BigInteger, sa.CheckConstraint("stock >= 0"), nullable=False),
    )
    op.create_index("grocery_products_by_ingredient", "grocery_products", ["ingredient", "id"])
    op.create_table(
        "grocery_orders",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("user_id", "key", "status")),
        sa.Column("quote", sa.Text),
        sa.Column("placed_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("body", sa.JSON, nullable=False),
        sa.UniqueConstraint("user_id", "key"),
        sa.UniqueConstraint("user_id", "quote"),
    )
