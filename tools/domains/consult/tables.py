"""The consultation tables as the latest migration leaves them."""

from functools import partial

import sqlalchemy as sa

from ... import Instant
from ..columns import table

_table = partial(table, sa.MetaData())
# `position` is the row's place in its file, which both databases sort alike, unlike text.
_sheet = partial(_table, position=sa.Integer)

procedures = _sheet(
    "consult_procedures",
    "id name name_ko part part_ko description description_ko",
    aliases=sa.JSON,
    concerns=sa.JSON,
    downtime_days=sa.Integer,
    unapproved=sa.Boolean,
)
clinics = _sheet("consult_clinics", "id name name_ko area area_ko address address_ko", fictional=sa.Boolean)
menus = _sheet(
    "consult_menus", "id clinic_id procedure_id name name_ko", price=sa.Integer, unapproved=sa.Boolean
)
doctors = _sheet(
    "consult_doctors", "id clinic_id name name_ko specialty specialty_ko gender", years=sa.Integer
)
reviews = _sheet("consult_reviews", "id clinic_id procedure_id text rating", year=sa.Integer)
BY_SHEET = {t.name.removeprefix("consult_"): t for t in (procedures, clinics, menus, doctors, reviews)}
# One row. Every import gives it a new random value, which tells each worker to drop what it has cached.
edition = _table("consult_edition", "edition", id=sa.Integer)
vectors = _table("consult_vectors", "digest", vector=sa.LargeBinary)
# A request copies the names and price that were confirmed, so a later import cannot change it.
bookings = _table(
    "consult_bookings",
    "id key user_id menu_id clinic_id menu menu_ko clinic clinic_ko",
    price=sa.Integer,
    day=sa.Date,
    at=sa.Time,
    created=Instant,
)
