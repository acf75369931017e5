"""The catalogue, its embeddings and booking requests."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(kind: type[sa.types.TypeEngine], *names: str) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _sheet(name: str, *columns: sa.Column) -> None:
    op.create_table(
        name, sa.Column("id", sa.Text, primary_key=True), *_required(sa.Integer, "position"), *columns
    )


def upgrade() -> None:
    _sheet(
        "consult_procedures",
        *_required(sa.Text, "name", "name_ko", "part", "part_ko", "description", "description_ko"),
        *_required(sa.JSON, "aliases", "concerns"),
        sa.Column("downtime_days", sa.Integer),
        *_required(sa.Boolean, "unapproved"),
    )
    _sheet(
        "consult_clinics",
        *_required(sa.Text, "name", "name_ko", "area", "area_ko", "address", "address_ko"),
        *_required(sa.Boolean, "fictional"),
    )
    _sheet(
        "consult_menus",
        *_required(sa.Text, "clinic_id", "procedure_id", "name", "name_ko"),
        *_required(sa.Integer, "price"),
        *_required(sa.Boolean, "unapproved"),
    )
    _sheet(
        "consult_doctors",
        *_required(sa.Text, "clinic_id", "name", "name_ko", "specialty", "specialty_ko"),
        sa.Column("gender", sa.Text),
        sa.Column("years", sa.Integer),
    )
    _sheet(
        "consult_reviews",
        *_required(sa.Text, "clinic_id", "text"),
        sa.Column("procedure_id", sa.Text),
        sa.Column("rating", sa.Text),
        sa.Column("year", sa.Integer),
    )
    for table in ("consult_menus", "consult_doctors", "consult_reviews"):
        op.create_index(f"{table}_clinic", table, ["clinic_id"])
    for table in ("consult_menus", "consult_reviews"):
        op.create_index(f"{table}_procedure", table, ["procedure_id"])
    op.create_table(
        "consult_edition", sa.Column("id", sa.Integer, primary_key=True), *_required(sa.Text, "edition")
    )
    op.create_table(
        "consult_vectors",
        sa.Column("digest", sa.Text, primary_key=True),
        *_required(sa.LargeBinary, "vector"),
    )
    op.create_table(
        "consult_bookings",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        *_required(sa.Text, "user_id", "menu_id", "clinic_id", "menu", "menu_ko", "clinic", "clinic_ko"),
        *_required(sa.Integer, "price"),
        *_required(sa.Date, "day"),
        sa.Column("at", sa.Time),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.UniqueConstraint("user_id", "menu_id", "day"),
    )
