"""Which of a patient's orders are prescriptions, and which of those another order calls into question."""

import re
from collections.abc import Iterable
from typing import get_args

from .periods import is_before
from .standing import is_inpatient
from .tables import UNREADABLE, WITHHELD, Order, Row, Unstored

_IN_FORCE = ("active", "unknown", UNREADABLE, WITHHELD)


def real_orders(rows: Iterable[Row]) -> list[Row]:
    """Newest first. Drafts, proposals, mistakes and orders *not* to give a drug are not prescriptions.

    An active one that another order replaces, forbids or halts has the status "unknown".
    One for which a newer order gives other directions is marked as `changed`.
    A withheld order is left out, but still replaces, forbids or halts another.
    """
    orders = [
        r for r in rows if r.intent in get_args(Order) and r.status not in ("draft", "entered-in-error")
    ]
    bans = [row for row in orders if row.do_not_perform and row.status in _IN_FORCE]
    replaced = {row.prior_id for row in orders if row.status != "cancelled" and row.prior_id != row.id}

    def as_it_stands(row: Row) -> Row:
        if row.status != "active":
            return row
        against = (*bans, *(other for other in orders if _halts(other, row)))
        if row.id in replaced or any(_is_same_drug(row, other) for other in against):
            return Unstored(**row._asdict() | {"status": "unknown"})
        if any(_changes(other, row) for other in orders):
            return Unstored(**row._asdict(), changed=True)
        return row

    shown = (row for row in orders if not row.do_not_perform and row.status != WITHHELD)
    real = sorted(map(as_it_stands, shown), key=lambda row: row.id)
    return sorted(real, key=lambda row: row.authored or "", reverse=True)


def _halts(other: Row, active: Row) -> bool:
    """Whether a hold or a stop may be the prescriber's last word, were the two orders for one drug."""
    if other.do_not_perform or active.prior_id == other.id:
        return False
    if other.status in ("on-hold", WITHHELD):  # a withheld order's own status is not kept
        return not is_before(other.authored, active.authored)
    # A change of dose stops one order on the day that it starts the next, and a discharge stops the ward's.
    ended = other.status in ("stopped", "cancelled")
    return ended and is_before(active.authored, other.authored) and not is_inpatient(other)


def _changes(other: Row, active: Row) -> bool:
    """Whether a newer order gives other directions for the very same product."""
    if (
        other.status != "active"
        or other.dosage == active.dosage
        or not is_before(active.authored, other.authored)
    ):
        return False
    is_named_alike = other.medication.casefold() == active.medication.casefold()
    return is_named_alike and not is_inpatient(other)


def _is_same_drug(one: Row, other: Row) -> bool:
    """By a code, or by a name in any salt, strength or form: one's first word is in the other."""
    names = ((ours, theirs) for ours in _names(one) for theirs in _names(other))
    return not _codes(one).isdisjoint(_codes(other)) or any(a[0] in b or b[0] in a for a, b in names)


def _codes(order: Row) -> set[tuple[str, str]]:
    return {(one.get("system", ""), one["code"]) for one in order.codings if one.get("code")}


def _names(order: Row) -> list[list[str]]:
    """The words of each ingredient's name, from "metformin" on in "24 HR Metformin 500 MG Tablet"."""
    written = (order.medication, order.medication_ko, *(one.get("display") for one in order.codings))
    parts = (part for name in written if name for part in name.casefold().split(" / "))
    stems = (re.sub(r"^[\d.]+ ?\w+ ", "", part) for part in parts)
    return [words for stem in stems if (words := re.findall(r"[^\W\d]+", stem))]
