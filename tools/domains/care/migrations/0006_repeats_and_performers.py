"""An order's repeats, whether it is for a short course, whether staff give it and whether it has a note."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("care_prescriptions", sa.Column("repeats", sa.Integer))
    op.add_column("care_prescriptions", sa.Column("short_course", sa.Boolean))
    op.add_column("care_prescriptions", sa.Column("given_by_staff", sa.Boolean))
    op.add_column("care_prescriptions", sa.Column("has_note", sa.Boolean))
