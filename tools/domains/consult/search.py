"""The four structured searches.

The order is neutral and fixed: procedures and doctors as their sheets list them, clinics and menus by
lowest listed price and then as listed. No search reads a review or a rating.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from . import tables

Found = list[dict[str, Any]]

_procedure, _clinic, _menu, _doctor = (
    table.c for table in (tables.procedures, tables.clinics, tables.menus, tables.doctors)
)
_OF_CLINIC = (
    _clinic.name.label("clinic"),
    _clinic.name_ko.label("clinic_ko"),
    _clinic.area,
    _clinic.area_ko,
    _clinic.fictional,
)
_OFFERS = tables.menus.join(tables.procedures, _procedure.id == _menu.procedure_id).join(
    tables.clinics, _clinic.id == _menu.clinic_id
)
_UNAPPROVED = sa.or_(_menu.unapproved, _procedure.unapproved)


def find_procedures(connection: sa.Connection, ids: Sequence[str] | None = None) -> Found:
    """Procedures, each with the range of its listed prices."""
    prices = (
        sa.select(
            _menu.procedure_id, sa.func.min(_menu.price).label("low"), sa.func.max(_menu.price).label("high")
        )
        .group_by(_menu.procedure_id)
        .subquery()
    )
    query = (
        sa.select(tables.procedures, prices.c.low.label("price_from"), prices.c.high.label("price_to"))
        .outerjoin(prices, prices.c.procedure_id == _procedure.id)
        .order_by(_procedure.position)
    )
    return _found(connection, query if ids is None else query.where(_procedure.id.in_(ids)))


def find_clinics(
    connection: sa.Connection,
    *,
    procedure_id: str | None = None,
    areas: Sequence[str] | None = None,
    clinic_ids: Sequence[str] | None = None,
    budget: int | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Found:
    """Clinics, each with the cheapest of its menus that match."""
    cheapest = sa.func.row_number().over(partition_by=_menu.clinic_id, order_by=(_menu.price, _menu.position))
    offers = (
        sa.select(
            _menu.clinic_id,
            _menu.price,
            _menu.name,
            _menu.name_ko,
            _UNAPPROVED.label("unapproved"),
            cheapest.label("place"),
        )
        .select_from(_OFFERS)
        .where(*_menu_filters(procedure_id, budget))
        .subquery()
    )
    query = (
        sa.select(
            tables.clinics,
            offers.c.price.label("price_from"),
            offers.c.name.label("menu"),
            offers.c.name_ko.label("menu_ko"),
            sa.func.coalesce(offers.c.unapproved, False).label("unapproved"),
        )
        .join(
            offers,
            sa.and_(offers.c.clinic_id == _clinic.id, offers.c.place == 1),
            isouter=procedure_id is None and budget is None,
        )
        .where(*_clinic_filters(areas, clinic_ids))
        .order_by(offers.c.price.nulls_last(), _clinic.position)
    )
    return _found(connection, query, limit, offset)


def find_menus(
    connection: sa.Connection,
    *,
    procedure_id: str | None = None,
    clinic_ids: Sequence[str] | None = None,
    areas: Sequence[str] | None = None,
    budget: int | None = None,
    ids: Sequence[str] | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Found:
    """Menus. One is unapproved when its own device or drug is, or its procedure's."""
    own = (column for column in _menu if column is not _menu.unapproved)
    query = (
        sa.select(*own, _UNAPPROVED.label("unapproved"), *_OF_CLINIC)
        .select_from(_OFFERS)
        .where(*_menu_filters(procedure_id, budget), *_clinic_filters(areas, clinic_ids))
        .order_by(_menu.price, _menu.position)
    )
    return _found(connection, query if ids is None else query.where(_menu.id.in_(ids)), limit, offset)


def find_doctors(
    connection: sa.Connection,
    *,
    procedure_id: str | None = None,
    clinic_ids: Sequence[str] | None = None,
    areas: Sequence[str] | None = None,
    gender: str | None = None,
    ids: Sequence[str] | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Found:
    """Doctors. `procedure_id` keeps those whose clinic has a menu for it."""
    query = (
        sa.select(tables.doctors, *_OF_CLINIC)
        .join(tables.clinics, _clinic.id == _doctor.clinic_id)
        .where(*_clinic_filters(areas, clinic_ids))
        .order_by(_doctor.position)
    )
    if procedure_id is not None:
        query = query.where(
            _clinic.id.in_(sa.select(_menu.clinic_id).where(_menu.procedure_id == procedure_id))
        )
    if ids is not None:
        query = query.where(_doctor.id.in_(ids))
    if gender is not None:
        query = query.where(_doctor.gender == gender)
    return _found(connection, query, limit, offset)


def _menu_filters(procedure_id: str | None, budget: int | None) -> list[sa.ColumnElement[bool]]:
    filters = []
    if procedure_id is not None:
        filters.append(_menu.procedure_id == procedure_id)
    if budget is not None:
        # The column is 32 bits wide on PostgreSQL, and a budget need not be.
        filters.append(_menu.price <= min(budget, 2**31 - 1))
    return filters


def _clinic_filters(areas: Sequence[str] | None, ids: Sequence[str] | None) -> list[sa.ColumnElement[bool]]:
    return [
        column.in_(values)
        for column, values in ((_clinic.area, areas), (_clinic.id, ids))
        if values is not None
    ]


def _found(connection: sa.Connection, query: sa.Select, limit: int | None = None, offset: int = 0) -> Found:
    """Each row also holds its `place` among all `matches`, so that a reply can say what it leaves out."""
    counted = query.add_columns(sa.func.count().over().label("matches")).limit(limit).offset(offset)
    return [{**row, "place": n} for n, row in enumerate(connection.execute(counted).mappings(), offset + 1)]
