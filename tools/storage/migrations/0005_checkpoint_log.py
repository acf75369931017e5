"""The checkpoint log. Checkpoints that are in LangGraph's own tables stay there, and are still read."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "checkpoint_log",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("thread_id", "namespace")),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
