"""An index of turns, to find conversations by. It starts empty, and is filled from the audit trail."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    serial, instant = sa.BigInteger().with_variant(sa.Integer, "sqlite"), sa.DateTime(timezone=True)
    op.create_table(
        "turns",
        sa.Column("id", serial, primary_key=True, autoincrement=False),
        sa.Column("profile", sa.BigInteger, nullable=False),
        *(sa.Column(name, instant, nullable=False) for name in ("began", "ended")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("thread_id", "user_ref")),
    )
    op.create_index("ix_turns_thread", "turns", ["thread_id", "id"])
    op.create_index("ix_turns_user", "turns", ["user_ref"])
    op.create_table(
        "turn_facets",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("name", "value")),
        sa.Column("profile", sa.BigInteger, primary_key=True),
    )
    op.create_index("ix_turn_facets_profile", "turn_facets", ["profile"])
    head = op.create_table("turns_head", sa.Column("last_id", sa.BigInteger, nullable=False))
    op.bulk_insert(head, [{"last_id": 0}])
