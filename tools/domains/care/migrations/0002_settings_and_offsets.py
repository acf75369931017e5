"""Keep where a medicine is given, who reported it, and the UTC offset of the clinic's times."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("care_prescriptions", sa.Column("categories", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("care_prescriptions", sa.Column("reported", sa.Boolean))
    for table in ("care_slots", "care_appointments"):
        op.add_column(table, sa.Column("utc_offset", sa.Integer))
