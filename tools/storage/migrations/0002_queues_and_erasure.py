"""A live ticket in each queue, erasure in assistants' own tables, and no NUL to break a JSON operator."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# An erasure may come before these assistants next start, which is when they declare this themselves.
CARE = {"table": "care_callbacks", "columns": ["phone", "note"], "key": "id"}
GROCERY = {"table": "grocery_orders", "columns": ["body.dishes", "body.dishes_en"], "key": "key"}
DECLARED = [
    {"assistant": "care", "tables": [{**CARE, "user": "patient_id"}]},
    {"assistant": "grocery", "tables": [{**GROCERY, "user": "user_id"}]},
]


def upgrade() -> None:
    op.drop_column("threads", "interrupt_id")

    live, each = sa.text("status != 'closed'"), ["thread_id", "queue"]
    op.drop_index("ix_tickets_live", "tickets")
    op.create_index("ix_tickets_live", "tickets", each, unique=True, sqlite_where=live, postgresql_where=live)
    op.create_index("ix_tickets_thread", "tickets", ["thread_id", "status"])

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
