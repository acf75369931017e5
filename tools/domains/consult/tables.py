"""The consultation tables as the latest migration leaves them."""

import sqlalchemy as sa

from ... import Instant

_metadata = sa.MetaData()


def _columns(kind: type[sa.types.TypeEngine], *names: str) -> list[sa.Column]:
    return [sa.Column(name, kind) for name in names]


def _table(name: str, *columns: sa.Column) -> sa.Table:
    return sa.Table(f"consult_{name}", _metadata, *columns)


def _sheet(name: str, *columns: sa.Column) -> sa.Table:
    """`position` is the row's place in its file, which both databases sort alike, unlike text."""
    return _table(
        name, sa.Column("id", sa.Text, primary_key=True), sa.Column("position", sa.Integer), *columns
    )


procedures = _sheet(
    "procedures",
    *_columns(sa.Text, "name", "name_ko", "part", "part_ko", "description", "description_ko"),
    *_columns(sa.JSON, "aliases", "concerns"),
    sa.Column("downtime_days", sa.Integer),
    sa.Column("unapproved", sa.Boolean),
)
clinics = _sheet(
    "clinics",
    *_columns(sa.Text, "name", "name_ko", "area", "area_ko", "address", "address_ko"),
    sa.Column("fictional", sa.Boolean),
)
menus = _sheet(
    "menus",
    *_columns(sa.Text, "clinic_id", "procedure_id", "name", "name_ko"),
    sa.Column("price", sa.Integer),
    sa.Column("unapproved", sa.Boolean),
)
doctors = _sheet(
    "doctors",
    *_columns(sa.Text, "clinic_id", "name", "name_ko", "specialty", "specialty_ko", "gender"),
    sa.Column("years", sa.Integer),
)
reviews = _sheet(
    "reviews",
    *_columns(sa.Text, "clinic_id", "procedure_id", "text", "rating"),
    sa.Column("year", sa.Integer),
)
# One row. Every import gives it a new random value, which tells each worker to drop what it has cached.
edition = _table("edition", sa.Column("id", sa.Integer, primary_key=True), sa.Column("edition", sa.Text))
vectors = _table(
    "vectors", sa.Column("digest", sa.Text, primary_key=True), sa.Column("vector", sa.LargeBinary)
)
# A request copies the names and price that were confirmed, so a later import cannot change it.
bookings = _table(
    "bookings",
    sa.Column("id", sa.Text, primary_key=True),
    *_columns(sa.Text, "key", "user_id", "menu_id", "clinic_id", "menu", "menu_ko", "clinic", "clinic_ko"),
    sa.Column("price", sa.Integer),
    sa.Column("day", sa.Date),
    sa.Column("at", sa.Time),
    sa.Column("created", Instant),
)
