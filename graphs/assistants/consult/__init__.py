"""The clinic consultation assistant: from a vague concern to a booking request."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from ....prompts import folder
from ....tools.domains.consult import (
    SEARCHES,
    list_catalogue,
    list_requests,
    request_booking,
    search_clinics,
    search_menus,
    search_procedures,
    store,
    transfer,
    withdraw_request,
)
from ....tools.domains.consult.reviews import shown_reviews
from ... import Assistant, Data, Intent
from . import plans
from .checks import CHECKS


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


assistant = Assistant(
    "consult",
    "a cosmetic-procedure consultation chat",
    [
        # One intent holds every stage, so moving between them needs no routing and keeps one cached prefix.
        Intent("explore", tools=SEARCHES, catalogue=[list_catalogue], prose=CHECKS, plan=plans.explore),
        Intent(
            "book",
            tools=[search_procedures, search_clinics, search_menus, request_booking],
            catalogue=[list_catalogue],
            plan=plans.book,
        ),
        Intent(
            "requests",
            tools=[list_requests, withdraw_request],
            catalogue=[list_catalogue],
            plan=plans.requests,
        ),
        Intent("person", handover=True),
    ],
    prompts=folder("consult"),
    data=Data(store.MIGRATIONS, store.seed, transfer.load, transfer.export),
    fill={"review": fill_reviews},
    remembers=("area", "budget"),
)
