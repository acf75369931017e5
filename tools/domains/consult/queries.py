"""The SQL of the four structured searches. A filter that is None lets everything through.

The order is neutral and fixed: procedures and doctors as their sheets list them, clinics and menus by
lowest listed price and then as listed. No search reads a review or a rating.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from .tables import clinics, doctors, menus, procedures, reviews

Found = list[dict[str, Any]]
Value = str | None
Values = Sequence[str] | None

_OF_CLINIC = (
    clinics.c.name.label("clinic"),
    clinics.c.name_ko.label("clinic_ko"),
    *clinics.c["area", "area_ko", "fictional"],
)
_UNAPPROVED = (menus.c.unapproved | procedures.c.unapproved).label("unapproved")


def find_procedures(db: sa.Connection, ids: Values = None) -> Found:
    """Procedures, each with the range of its listed prices."""
    low, high = sa.func.min(menus.c.price).label("price_from"), sa.func.max(menus.c.price).label("price_to")
    prices = sa.select(menus.c.procedure_id, low, high).group_by(menus.c.procedure_id).subquery()
    query = sa.select(procedures, *prices.c["price_from", "price_to"]).where(among(procedures.c.id, ids))
    query = query.outerjoin(prices, prices.c.procedure_id == procedures.c.id)
    return _found(db, query.order_by(procedures.c.position))


def find_clinics(
    db: sa.Connection, procedure_id: Value = None, budget: int | None = None, **where: Any
) -> Found:
    """Clinics, each with the cheapest of its menus that match."""
    place = sa.func.row_number().over(partition_by=menus.c.clinic_id, order_by=menus.c["price", "position"])
    offers = _menus(procedure_id, budget).add_columns(place.label("place")).subquery()
    query = sa.select(
        clinics,
        offers.c.price.label("price_from"),
        offers.c.name.label("menu"),
        offers.c.name_ko.label("menu_ko"),
        sa.func.coalesce(offers.c.unapproved, False).label("unapproved"),
    )
    cheapest = (offers.c.clinic_id == clinics.c.id) & (offers.c.place == 1)
    query = query.join(offers, cheapest, isouter=procedure_id is None and budget is None)
    return _found(db, query.order_by(offers.c.price.nulls_last(), clinics.c.position), **where)


def find_menus(
    db: sa.Connection, ids: Values = None, procedure_id: Value = None, budget: int | None = None, **where: Any
) -> Found:
    query = _menus(procedure_id, budget).add_columns(*_OF_CLINIC).where(among(menus.c.id, ids))
    query = query.join(clinics, clinics.c.id == menus.c.clinic_id)
    return _found(db, query.order_by(menus.c.price, menus.c.position), **where)


def find_doctors(
    db: sa.Connection, ids: Values = None, procedure_id: Value = None, gender: Value = None, **where: Any
) -> Found:
    """Doctors. `procedure_id` keeps those whose clinic has a menu for it."""
    query = sa.select(doctors, *_OF_CLINIC).join(clinics, clinics.c.id == doctors.c.clinic_id)
    query = query.where(among(doctors.c.id, ids), equal(doctors.c.gender, gender))
    if procedure_id is not None:
        offering = sa.select(menus.c.clinic_id).where(menus.c.procedure_id == procedure_id)
        query = query.where(clinics.c.id.in_(offering))
    return _found(db, query.order_by(doctors.c.position), **where)


def find_reviewed(db: sa.Connection, ids: Sequence[str]) -> Found:
    """The clinic that each of these reviews is about, in the order of `ids`."""
    query = sa.select(reviews.c.id, *_OF_CLINIC[:2]).join(clinics, clinics.c.id == reviews.c.clinic_id)
    found = {row.id: row._asdict() for row in db.execute(query.where(reviews.c.id.in_(ids)))}
    return [found[id] for id in ids if id in found]


def among(column: sa.ColumnElement[str], values: Values) -> sa.ColumnElement[bool]:
    return sa.true() if values is None else column.in_(values)


def equal(column: sa.ColumnElement[str], value: Value) -> sa.ColumnElement[bool]:
    return sa.true() if value is None else column == value


def _menus(procedure_id: Value, budget: int | None) -> sa.Select:
    """A menu is unapproved when its own device or drug is, or its procedure's."""
    query = sa.select(*(column for column in menus.c if column.name != "unapproved"), _UNAPPROVED)
    query = query.join_from(menus, procedures, procedures.c.id == menus.c.procedure_id)
    query = query.where(equal(menus.c.procedure_id, procedure_id))
    # The column is 32 bits wide on PostgreSQL, and a budget need not be.
    return query if budget is None else query.where(menus.c.price <= min(budget, 2**31 - 1))


def _found(
    db: sa.Connection,
    query: sa.Select,
    areas: Values = None,
    clinic_ids: Values = None,
    limit: int | None = None,
    offset: int = 0,
) -> Found:
    """Each row also holds its `place` among all `matches`, so that a reply can say what it leaves out."""
    query = query.where(among(clinics.c.area, areas), among(clinics.c.id, clinic_ids))
    counted = query.add_columns(sa.func.count().over().label("matches")).limit(limit).offset(offset)
    return [{**row, "place": n} for n, row in enumerate(db.execute(counted).mappings(), offset + 1)]
