"""A patient's own chart: who they are, and what they have been prescribed."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, lru_cache

import sqlalchemy as sa

from ....prompts import folder
from ... import Refused
from .orders import real_orders
from .periods import has_passed, is_to_come
from .tables import Row, Unstored, patients, prescriptions
from .words import vocabulary


def merged(user_id: str, related: Callable[[str], Sequence[Row]]) -> Row | None:
    """The record that survives any merges, with the `ids` of all that it has replaced, and its own.

    `related` gives the record that has an id, and those that say they are replaced by it.
    """
    related = cache(related)

    def record(id: str) -> Row | None:
        return next((row for row in related(id) if row.id == id), None)

    if (found := record(user_id)) is None:
        return None
    passed = {found.id}
    while found.replaced_by and found.replaced_by not in passed and (newer := record(found.replaced_by)):
        passed.add((found := newer).id)
    ids = [found.id, *sorted(passed - {found.id})]
    for id in ids:
        for row in related(id):
            older = row.replaces if row.id == id else [row.id] * (row.replaced_by == id)
            ids += [other for other in older if other not in ids]
    # A record that has been replaced must not be used, even if its successor cannot be found.
    return Unstored(**found._asdict() | {"ids": ids, "active": found.active and not found.replaced_by})


def patient(connection: sa.Connection, patient_id: str) -> Row | None:
    def related(id: str) -> Sequence[Row]:
        query = patients.select().where((patients.c.id == id) | (patients.c.replaced_by == id))
        return connection.execute(query).all()

    return merged(patient_id, related)


def ids(connection: sa.Connection, patient_id: str) -> list[str]:
    """Each id under which this patient's records may be filed."""
    return found.ids if (found := patient(connection, patient_id)) else []


def opened(found: Row | None) -> Row:
    """The patient's record, if it is open."""
    if found is None:
        raise Refused("no_record")
    if found.deceased or not found.active:
        raise Refused("record_closed")
    return found


def phone(found: Row, now: datetime) -> str | None:
    """The best of the numbers that are in use now."""
    current = (p for p in found.phones if not (is_to_come(p["start"], now) or has_passed(p["end"], now)))
    return next((p["value"] for p in current), None) if found.phones else found.phone


def prescribed(connection: sa.Connection, patient_id: str) -> list[Row]:
    query = prescriptions.select().where(prescriptions.c.patient_id.in_(ids(connection, patient_id)))
    return real_orders(connection.execute(query))


def is_controlled(prescription: Row) -> bool:
    names = [prescription.medication, prescription.medication_ko or ""]
    for coding in prescription.codings:
        names.append(coding.get("display", ""))
        if coding.get("system", "").endswith("/atc"):
            names.append(f"atc:{coding.get('code')}")
    return _names_controlled(" ".join(names))


def other_names(prescription: Row) -> list[str]:
    """The drug's name in the language that the record lacks."""
    written = f"{prescription.medication} {prescription.medication_ko}".lower()
    words = re.findall(r"[a-z]+|[가-힣]+", written)
    pairs = (pair for pair in vocabulary("drug_names").items() if any(w.startswith(pair) for w in words))
    return [name for pair in pairs for name in pair if name not in written]


@lru_cache(maxsize=1024)
def _names_controlled(names: str) -> bool:
    return _controlled().search(names) is not None


@cache
def _controlled() -> re.Pattern[str]:
    lines = (folder("care") / "controlled.txt").read_text(encoding="utf-8").splitlines()
    names = [name.strip() for line in lines if not line.startswith("#") for name in line.split(",")]
    # Whole words for Latin names, since apomorphine is not morphine. Korean product names run words together.
    patterns = [
        rf"(?<![a-z]){re.escape(name)}(?![a-z])" if name.isascii() and ":" not in name else re.escape(name)
        for name in names
        if name
    ]
    return re.compile("|".join(patterns), re.IGNORECASE)
