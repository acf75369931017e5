"""An order's repeats, whether it is for a short course, and whether staff are to give it."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("care_prescriptions", sa.Column("repeats", sa.Integer))
    op.add_column("care_prescriptions", sa.Column("short_course", sa.Boolean))
    op.add_column("care_prescriptions", sa.Column("given_by_staff", sa.Boolean))
