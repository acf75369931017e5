"""Keep merged records, dated phone numbers, when an order may be filled, and the keys of finished writes."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("care_patients", sa.Column("replaced_by", sa.Text))
    op.create_index("ix_care_patients_replaced_by", "care_patients", ["replaced_by"])
    for name in ("replaces", "phones"):
        op.add_column("care_patients", sa.Column(name, sa.JSON, nullable=False, server_default="[]"))
    op.add_column("care_prescriptions", sa.Column("valid_from", sa.Text))
    op.add_column("care_prescriptions", sa.Column("supply_days", sa.Float))
    op.create_table("care_writes", sa.Column("key", sa.Text, primary_key=True))
