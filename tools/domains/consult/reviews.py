"""Finding reviews, which gives ids only, and reading them for display, the only way to their text."""

import os
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from ... import Database
from . import knowledge_base, review_index, tables
from .display import excerpt
from .queries import among, equal

KNOWLEDGE_BASE_VARIABLE = "HANDRAIL_KNOWLEDGE_BASE"
"""The id of a Bedrock Knowledge Base for consult's reviews. Unset, they are searched locally."""


class ShownReview(NamedTuple):
    id: str
    clinic: str
    clinic_ko: str
    procedure: str | None
    procedure_ko: str | None
    year: int | None
    fictional: bool
    unapproved: bool
    excerpt: str | None
    """None when the display rules withhold it."""


def knowledge_base_id() -> str | None:
    return os.environ.get(KNOWLEDGE_BASE_VARIABLE) or None


def find_reviews(
    db: Database,
    query: str | None = None,
    *,
    clinic_ids: Sequence[str] | None = None,
    procedure_id: str | None = None,
    limit: int = 5,
) -> list[str]:
    """Review ids: the nearest to `query` first or, with no query, the newest first."""
    review = tables.reviews.c
    allowed = among(review.clinic_id, clinic_ids) & equal(review.procedure_id, procedure_id)
    if not query or not query.strip():
        newest = sa.select(review.id).order_by(review.year.desc().nulls_last(), review.position.desc())
        with db.read() as connection:
            return list(connection.scalars(newest.where(allowed).limit(limit)))
    if base_id := knowledge_base_id():
        found = knowledge_base.search(base_id, query, clinic_ids, procedure_id, limit)
    else:
        found = review_index.search(db, query, clinic_ids, procedure_id, limit)
    # An index can lag behind the catalogue, and a Knowledge Base's metadata could hold anything.
    # The filters are columns here, because as conditions they would draw SQLite away from the id's index.
    with db.read() as connection:
        rows = connection.execute(sa.select(review.id, allowed).where(review.id.in_(found)))
        known = {id for id, is_allowed in rows if is_allowed}
    return [id for id in found if id in known]


def shown_reviews(connection: sa.Connection, ids: Sequence[str]) -> list[ShownReview]:
    """The reviews that still exist, in the order of `ids`, after the display rules."""
    review, clinic, procedure = tables.reviews.c, tables.clinics.c, tables.procedures.c
    unapproved = sa.func.coalesce(procedure.unapproved, False)
    names = (clinic.name, clinic.name_ko, procedure.name, procedure.name_ko)
    query = (
        sa.select(review.id, *names, review.year, clinic.fictional, unapproved, review.text)
        .join_from(tables.reviews, tables.clinics, clinic.id == review.clinic_id)
        .outerjoin(tables.procedures, procedure.id == review.procedure_id)
        .where(review.id.in_(ids))
    )
    found = {row.id: ShownReview(*row[:-1], excerpt=excerpt(row.text)) for row in connection.execute(query)}
    return [found[id] for id in ids if id in found]
