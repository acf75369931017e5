"""Booking requests. A request asks a clinic for a consultation; it is not yet an appointment."""

import secrets
from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from typing import Any

import sqlalchemy as sa

from ... import insert
from . import tables

_booking = tables.bookings.c


def request_booking(
    connection: sa.Connection,
    key: str,
    user_id: str,
    menu: Mapping[str, Any],
    day: date,
    at: time | None = None,
) -> dict[str, Any]:
    """Store a request for a menu. Repeating the key, or the menu and day, gives the first one."""
    connection.execute(
        insert(connection, tables.bookings)
        .values(
            id=f"B-{secrets.token_hex(5).upper()}",
            key=key,
            user_id=user_id,
            menu_id=menu["id"],
            menu=menu["name"],
            menu_ko=menu["name_ko"],
            day=day,
            at=at,
            created=datetime.now(UTC),
            **{name: menu[name] for name in ("clinic_id", "clinic", "clinic_ko", "price")},
        )
        .on_conflict_do_nothing()
    )
    same = sa.or_(_booking.key == key, sa.and_(_booking.menu_id == menu["id"], _booking.day == day))
    return dict(connection.execute(_of(user_id).where(same).limit(1)).mappings().one())


def bookings_of(connection: sa.Connection, user_id: str) -> list[dict[str, Any]]:
    return [dict(row) for row in connection.execute(_of(user_id)).mappings()]


def withdraw_booking(connection: sa.Connection, user_id: str, id: str) -> bool:
    delete = tables.bookings.delete().where(_booking.user_id == user_id, _booking.id == id)
    return connection.execute(delete).rowcount == 1


def _of(user_id: str) -> sa.Select:
    return (
        tables.bookings.select().where(_booking.user_id == user_id).order_by(_booking.day, _booking.created)
    )
