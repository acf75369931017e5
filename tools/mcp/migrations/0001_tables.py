"""The records that the MCP server has returned."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "mcp_records",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("owner", "kind", "id", "copy")),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_index("ix_mcp_records_at", "mcp_records", ["at"])
