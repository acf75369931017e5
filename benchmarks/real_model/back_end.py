"""What a back end holds, as rows that read the same whichever side wrote them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import sqlalchemy as sa
from handrail.tools import Database
from handrail.tools.domains.care.tables import appointments, callbacks, outbox
from handrail.tools.domains.consult.tables import bookings, reviews
from handrail.tools.domains.grocery.tables import orders
from handrail.tools.storage.tables import tickets

from ..peers.functions import NOW
from ..peers.sides import Said


def _care(db: sa.Connection) -> Iterator[str]:
    for row in db.execute(outbox.select().filter_by(channel="sms")):
        yield f"resend {row.prescription_id}"
    for row in db.execute(callbacks.select()):
        yield "callback " + re.sub(r"\D", "", row.phone)[-8:]
    for row in db.execute(appointments.select().filter_by(status="booked")):
        yield f"appointment {row.starts.astimezone(NOW.tzinfo):%m-%d %H:%M} {row.practitioner_id}"


def _consult(db: sa.Connection) -> Iterator[str]:
    for row in db.execute(bookings.select()):
        yield f"request {row.menu_id} {row.day:%m-%d} {f'{row.at:%H:%M}' if row.at else 'any time'}"


def _grocery(db: sa.Connection) -> Iterator[str]:
    for row in db.execute(orders.select().filter_by(status="placed")):
        yield f"order {row.body['total']}"


def rows(assistant: str, db: Database) -> Counter[str]:
    with db.read() as connection:
        own = {"care": _care, "consult": _consult, "grocery": _grocery}[assistant](connection)
        return Counter(
            [*own, *(f"ticket {queue}" for queue in connection.scalars(sa.select(tickets.c.queue)))]
        )


def changes(before: Counter[str], after: Counter[str]) -> list[str]:
    lost, gained = (before - after).elements(), (after - before).elements()
    return [*(f"-{row}" for row in lost), *(f"+{row}" for row in gained)]


def with_review_subjects(said: Said, db: Database) -> Said:
    """A tool returns only a review's id, so its clinic and procedure are looked up for the grader."""
    cards = []
    with db.read() as connection:
        for card in said.records:
            if card["type"] == "review":
                row = connection.execute(reviews.select().filter_by(id=card["id"])).one()
                cards.append({"type": "review", "label": f"review of {row.clinic_id} {row.procedure_id}"})
            else:
                cards.append(card)
    return replace(said, records=cards)
