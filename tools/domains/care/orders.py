"""Which of a patient's orders are prescriptions, and which of those another order calls into question."""

import re
from collections.abc import Iterable
from typing import get_args

from .tables import UNREADABLE, Order, Row, Unstored

_IN_FORCE = ("active", "unknown", UNREADABLE)


def real_orders(rows: Iterable[Row]) -> list[Row]:
    """Newest first. Drafts, proposals, mistakes and orders *not* to give a drug are not prescriptions.

    An active one that another order replaces or forbids has the status "unknown".
    """
    orders = [
        r for r in rows if r.intent in get_args(Order) and r.status not in ("draft", "entered-in-error")
    ]
    bans = [row for row in orders if row.do_not_perform and row.status in _IN_FORCE]
    replaced = {row.prior_id for row in orders if row.status != "cancelled" and row.prior_id != row.id}

    def as_it_stands(row: Row) -> Row:
        if row.status == "active" and (row.id in replaced or any(_is_same_drug(row, ban) for ban in bans)):
            return Unstored(**row._asdict() | {"status": "unknown"})
        return row

    real = sorted((as_it_stands(row) for row in orders if not row.do_not_perform), key=lambda row: row.id)
    return sorted(real, key=lambda row: row.authored or "", reverse=True)


def _is_same_drug(one: Row, other: Row) -> bool:
    """By a code, or by a name in any strength or form."""
    names = ((ours, theirs) for ours in _names(one) for theirs in _names(other))
    return not _codes(one).isdisjoint(_codes(other)) or any(a <= b or b <= a for a, b in names)


def _codes(order: Row) -> set[tuple[str, str]]:
    return {(one.get("system", ""), one["code"]) for one in order.codings if one.get("code")}


def _names(order: Row) -> list[set[str]]:
    """The words that lead up to each strength, as "metformin" does in "24 HR Metformin 500 MG Tablet"."""
    written = (order.medication, order.medication_ko, *(one.get("display") for one in order.codings))
    parts = (part for name in written if name for part in name.casefold().split(" / "))
    stems = (re.split(r"\d", re.sub(r"^[\d.]+ ?\w+ ", "", part))[0] for part in parts)
    return [words for stem in stems if (words := set(re.findall(r"\w+", stem)))]
