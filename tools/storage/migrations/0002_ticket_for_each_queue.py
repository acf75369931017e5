"""A thread has a live ticket in each queue, and its closed ones are found without a scan."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    live = sa.text("status != 'closed'")
    op.drop_index("ix_tickets_live", "tickets")
    op.create_index(
        "ix_tickets_live",
        "tickets",
        ["thread_id", "queue"],
        unique=True,
        sqlite_where=live,
        postgresql_where=live,
    )
    op.create_index("ix_tickets_thread", "tickets", ["thread_id", "status"])
