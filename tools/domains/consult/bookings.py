"""Booking requests and their tools. A request asks a clinic for a consultation, and is no appointment yet."""

import secrets
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

import sqlalchemy as sa

from ... import Context, Refused, insert, tool
from .queries import Found, find_menus
from .records import Booking, Menu
from .tables import bookings

DAYS_AHEAD = 180


@tool(scopes=["consult:book"], effect="idempotent_write", sensitivity="personal")
def request_booking(
    ctx: Context, db: sa.Connection, menu: Menu, day: date, at: time | None = None
) -> Booking:
    """Request a consultation for a menu on a preferred day."""
    return Booking(**add_booking(db, ctx.key, ctx.user_id, menu.model_dump(), day, at))


@request_booking.check
def still_offered(ctx: Context, db: sa.Connection, menu: Menu, day: date, at: time | None) -> dict[str, Menu]:
    today = ctx.now.date()
    if day < today or (at and datetime.combine(day, at, ctx.now.tzinfo) <= ctx.now):
        raise Refused("past")
    if day > today + timedelta(days=DAYS_AHEAD):
        raise Refused("too_far", days=DAYS_AHEAD)
    if earlier := bookings_of(db, ctx.user_id, bookings.c.menu_id == menu.id, bookings.c.day == day):
        raise Refused("already_requested", id=earlier[0]["id"])
    if not (rows := find_menus(db, [menu.id])):
        raise Refused("gone")
    return {"menu": Menu(**{**rows[0], "place": menu.place, "matches": menu.matches})}


@tool(scopes=["consult:book"], effect="read", sensitivity="personal")
def list_requests(ctx: Context, db: sa.Connection) -> list[Booking]:
    """The customer's booking requests for today or later."""
    return [Booking(**row) for row in bookings_of(db, ctx.user_id, bookings.c.day >= ctx.now.date())]


@tool(scopes=["consult:book"], effect="idempotent_write", sensitivity="personal")
def withdraw_request(ctx: Context, db: sa.Connection, booking: Booking) -> None:
    """Withdraw a booking request."""
    if not withdraw_booking(db, ctx.user_id, booking.id):
        raise Refused("gone")


def add_booking(
    db: sa.Connection, key: str, user_id: str, menu: Mapping[str, Any], day: date, at: time | None = None
) -> dict[str, Any]:
    """Store a request for a menu. Repeating the key, or the menu and day, gives the first one."""
    copied = {name: menu[name] for name in ("clinic_id", "clinic", "clinic_ko", "price")}
    copied |= {"menu_id": menu["id"], "menu": menu["name"], "menu_ko": menu["name_ko"]}
    id, now = f"B-{secrets.token_hex(5).upper()}", datetime.now(UTC)
    row = insert(db, bookings).values(id=id, key=key, user_id=user_id, day=day, at=at, created=now, **copied)
    db.execute(row.on_conflict_do_nothing())
    same = (bookings.c.key == key) | ((bookings.c.menu_id == menu["id"]) & (bookings.c.day == day))
    return bookings_of(db, user_id, same)[0]


def bookings_of(db: sa.Connection, user_id: str, *where: sa.ColumnElement[bool]) -> Found:
    query = bookings.select().filter_by(user_id=user_id).where(*where)
    return [dict(row) for row in db.execute(query.order_by(bookings.c.day, bookings.c.created)).mappings()]


def withdraw_booking(db: sa.Connection, user_id: str, id: str) -> bool:
    return db.execute(bookings.delete().filter_by(user_id=user_id, id=id)).rowcount == 1
