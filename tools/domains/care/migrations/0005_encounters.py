"""Whether each encounter is a stay, and the encounter of an order that has no category."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("care_prescriptions", sa.Column("encounter_id", sa.Text))
    op.create_table(
        "care_encounters",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("stay", sa.Boolean, nullable=False),
        sa.Column("updated", sa.DateTime(timezone=True)),
    )
