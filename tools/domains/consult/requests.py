"""The tools for booking requests."""

from datetime import date, datetime, time, timedelta

import sqlalchemy as sa

from ... import Context, Refused, tool
from . import bookings, search
from .records import Booking, Menu

DAYS_AHEAD = 180


@tool(scopes=["consult:book"], effect="idempotent_write", sensitivity="personal")
def request_booking(
    ctx: Context, db: sa.Connection, menu: Menu, day: date, at: time | None = None
) -> Booking:
    """Request a consultation for a menu on a preferred day."""
    return Booking(**bookings.request_booking(db, ctx.key, ctx.user_id, menu.model_dump(), day, at))


@request_booking.check
def still_on_offer(
    ctx: Context, db: sa.Connection, menu: Menu, day: date, at: time | None
) -> dict[str, Menu]:
    today = ctx.now.date()
    if day < today or (at and datetime.combine(day, at, ctx.now.tzinfo) <= ctx.now):
        raise Refused("past")
    if day > today + timedelta(days=DAYS_AHEAD):
        raise Refused("too_far", days=DAYS_AHEAD)
    for earlier in bookings.bookings_of(db, ctx.user_id):
        if (earlier["menu_id"], earlier["day"]) == (menu.id, day):
            raise Refused("already_requested", id=earlier["id"])
    rows = search.find_menus(db, ids=[menu.id])
    if not rows:
        raise Refused("gone")
    return {"menu": Menu(**{**rows[0], "place": menu.place, "matches": menu.matches})}


@tool(scopes=["consult:book"], effect="read", sensitivity="personal")
def list_requests(ctx: Context, db: sa.Connection) -> list[Booking]:
    """The customer's booking requests for today or later."""
    return [Booking(**row) for row in bookings.bookings_of(db, ctx.user_id) if row["day"] >= ctx.now.date()]


@tool(scopes=["consult:book"], effect="idempotent_write", sensitivity="personal")
def withdraw_request(ctx: Context, db: sa.Connection, booking: Booking) -> None:
    """Withdraw a booking request."""
    if not bookings.withdraw_booking(db, ctx.user_id, booking.id):
        raise Refused("gone")
