"""A patient's own chart: who they are, and what they have been prescribed."""

import re
from functools import cache, lru_cache
from typing import get_args

import sqlalchemy as sa

from ....prompts import folder
from ... import Context, Refused
from .fhir.resources import Order
from .tables import Row, patients, prescriptions
from .words import vocabulary


def patient(connection: sa.Connection, patient_id: str) -> Row | None:
    return connection.execute(sa.select(patients).where(patients.c.id == patient_id)).first()


def own_record(db: sa.Connection, ctx: Context) -> Row:
    """The caller's patient record, if it is open."""
    found = patient(db, ctx.user_id)
    if found is None:
        raise Refused("no_record")
    if found.deceased or not found.active:
        raise Refused("record_closed")
    return found


def identifiers(connection: sa.Connection, patient_id: str) -> list[str]:
    if (row := patient(connection, patient_id)) is None:
        return []
    numbers = (token.partition("|")[2] for token in row.record_numbers)
    return [text for text in (row.name, row.phone, *numbers) if text]


def prescribed(connection: sa.Connection, patient_id: str, prescription_id: str | None = None) -> list[Row]:
    """Newest first. Drafts, proposals, mistakes and orders *not* to give a drug are not prescriptions."""
    query = sa.select(prescriptions).where(
        prescriptions.c.patient_id == patient_id,
        prescriptions.c.intent.in_(get_args(Order)),
        prescriptions.c.status.not_in(("draft", "entered-in-error")),
        ~prescriptions.c.do_not_perform,
    )
    if prescription_id is not None:
        query = query.where(prescriptions.c.id == prescription_id)
    newest = prescriptions.c.authored.desc().nulls_last()
    return list(connection.execute(query.order_by(newest, prescriptions.c.id)))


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
    pairs = (pair for pair in vocabulary("drug_names").items() if pair[0] in written or pair[1] in written)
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
