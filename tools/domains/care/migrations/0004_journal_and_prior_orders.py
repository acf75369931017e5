"""The journal of writes on a FHIR server, and the order that an order replaces."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("care_prescriptions", sa.Column("prior_id", sa.Text))
    op.create_table(
        "care_journal",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("patient_id", sa.Text, nullable=False),
        sa.Column("practitioner_id", sa.Text),
        sa.Column("slot_id", sa.Text),
        sa.Column("starts", sa.DateTime(timezone=True)),
        sa.Column("ends", sa.DateTime(timezone=True)),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
