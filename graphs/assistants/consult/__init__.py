"""The clinic consultation assistant: from a vague concern to a booking request."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa

from ....prompts import folder
from ....tools.domains.consult import bookings, searches, store, transfer
from ....tools.domains.consult.reviews import shown_reviews
from ... import Assistant, Data, Intent
from ..korea import KOREA
from .plans import plan
from .prose import CHECKS


def fill_reviews(db: sa.Connection, cards: Sequence[dict[str, Any]], language: str) -> list[dict[str, Any]]:
    """The one place where review text meets a reply. What it adds is shown and never stored."""
    words = assistant.words(language)
    found = {review.id: review for review in shown_reviews(db, [card["id"] for card in cards])}
    filled = []
    for card in cards:
        if (review := found.get(card["id"])) is None:
            filled.append({**card, "details": words.lines("review.removed"), "text": None, "withheld": False})
            continue
        values = {"review": review}
        details = [review.excerpt or words.say("review.withheld"), *words.lines("review.notices", values)]
        shown = {"label": words.say("review.label", values=values), "details": details}
        filled.append({**card, **shown, "text": review.excerpt, "withheld": review.excerpt is None})
    return filled


def _intent(name: str, **declared: Any) -> Intent:
    return Intent(name, catalogue=[searches.list_catalogue], plan=partial(plan, name), **declared)


_TO_A_MENU = (searches.search_procedures, searches.search_clinics, searches.search_menus)

assistant = Assistant(
    "consult",
    "a cosmetic-procedure consultation chat",
    [
        # One intent holds every stage, so moving between them needs no routing and keeps one cached prefix.
        _intent("explore", tools=searches.SEARCHES, prose=CHECKS),
        _intent("book", tools=[*_TO_A_MENU, bookings.request_booking]),
        _intent("requests", tools=[bookings.list_requests, bookings.withdraw_request]),
        Intent("person", handover=True),
    ],
    prompts=folder("consult"),
    screen="health",  # Its customers come back with complications.
    documents=folder("consult") / "documents",
    data=Data(store.MIGRATIONS, store.seed, transfer.load, transfer.export),
    fill={"review": fill_reviews},
    remembers=("area", "budget"),
    **KOREA,
)
