"""Assistants' own tables take part in erasure, and no stored NUL breaks a JSON operator."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# An erasure may come before these assistants next start, which is when they declare this themselves.
CARE = {"table": "care_callbacks", "columns": ["phone", "note"], "key": "id"}
GROCERY = {"table": "grocery_orders", "columns": ["body.dishes", "body.dishes_en"], "key": "key"}
DECLARED = [
    {"assistant": "care", "tables": [{**CARE, "user": "patient_id"}]},
    {"assistant": "grocery", "tables": [{**GROCERY, "user": "user_id"}]},
]


def upgrade() -> None:
    personal = op.create_table(
        "personal",
        sa.Column("assistant", sa.Text, primary_key=True),
        sa.Column("tables", sa.JSON, nullable=False),
    )
    op.bulk_insert(personal, DECLARED)

    for name, key, document in (("ledger", "key", "request"), ("audit", "id", "data")):
        table = sa.table(name, sa.column(key), sa.column(document, sa.JSON))
        with_nul = sa.cast(table.c[document], sa.Text).contains("u0000")
        # Writing a document again stores the same value with its NUL escaped.
        for found, value in op.get_bind().execute(sa.select(table).where(with_nul)).all():
            op.execute(table.update().where(table.c[key] == found).values({document: value}))
