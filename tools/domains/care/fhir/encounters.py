"""The visit or stay in which an order was written. With no category, nothing else shows a ward's order."""

import re
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from .. import resources as fhir
from .. import tables
from ..words import vocabulary
from .index import Index, literal

STAYS = ("IMP", "ACUTE", "NONAC", "SS", "EMER", "OBSENC")
"""HL7's classes of encounter in which staff give the medicines."""
IN_HOSPITAL = {"coding": [{"system": "urn:handrail:care", "code": "possibly-in-hospital"}]}
"""A category that is not one for home, so the order needs approval. It may still be a discharge order."""


def categories(request: fhir.MedicationRequest, index: Index) -> list[dict[str, Any]]:
    """The order's own, or else what its encounter suggests."""
    own = [category.model_dump(exclude_defaults=True) for category in request.category]
    return own or [IN_HOSPITAL] * _may_be_from_a_stay(request, index)


def deciding_encounter(request: fhir.MedicationRequest, index: Index) -> str | None:
    """The id of the encounter that stands in for the order's category, whether or not it is at hand."""
    if request.category or (link := request.encounter) is None:
        return None
    with suppress(ValueError):
        urn = re.fullmatch(rf"urn:uuid:({fhir.ID})", link.reference)
        return index.find(fhir.Encounter, link) or (urn[1] if urn else literal("Encounter", link))
    return None


def encounter_rows(index: Index) -> list[dict[str, Any]]:
    """All that is kept of an import's encounters."""
    read = [
        {"id": one.id, "stay": _may_be_a_stay(one), "updated": one.meta and one.meta.lastUpdated}
        for one, _ in index.each(fhir.Encounter)
    ]
    unread = (id for kind, id in index.unusable if kind == "Encounter")
    return [*read, *({"id": id, "stay": True, "updated": None} for id in unread)]


def settle_orders(connection: sa.Connection) -> None:
    """Have each order follow its encounter, whichever of the two was imported first."""
    orders, known = tables.prescriptions, tables.encounters
    query = sa.select(orders.c.id, orders.c.categories, known.c.stay)
    for id, held, stay in connection.execute(query.join(known, known.c.id == orders.c.encounter_id)).all():
        if held != (due := [IN_HOSPITAL] * stay):
            connection.execute(orders.update().where(orders.c.id == id).values(categories=due))


def _may_be_from_a_stay(request: fhir.MedicationRequest, index: Index) -> bool:
    """An encounter that is named, but is not at hand or cannot be read, may be one."""
    if (link := request.encounter) is None:
        return False
    inside = [item for item in request.contained if f"#{item.get('id')}" == link.reference]
    try:
        found = fhir.Encounter.model_validate(inside[0]) if inside else index.require(fhir.Encounter, link)
    except ValueError:
        return True
    return found is None or _may_be_a_stay(found)


def _may_be_a_stay(encounter: fhir.Encounter) -> bool:
    names = fhir.Concept(coding=[encounter.class_]).keys
    return encounter.class_.code.upper() in STAYS or names.isdisjoint(vocabulary()["visits"])
