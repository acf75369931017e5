"""The visit or stay in which an order was written. With no category, nothing else shows a ward's order."""

from typing import Any

from ..words import vocabulary
from . import resources as fhir
from .index import Index

STAYS = ("IMP", "ACUTE", "NONAC", "SS", "EMER", "OBSENC")
"""HL7's classes of encounter in which staff give the medicines."""
IN_HOSPITAL = {"coding": [{"system": "urn:handrail:care", "code": "possibly-in-hospital"}]}
"""A category that is not one for home, so the order needs approval. It may still be a discharge order."""


def categories(request: fhir.MedicationRequest, index: Index) -> list[dict[str, Any]]:
    """The order's own, or else what its encounter suggests."""
    own = [category.model_dump(exclude_defaults=True) for category in request.category]
    return own or [IN_HOSPITAL] * _may_be_a_stay(request, index)


def _may_be_a_stay(request: fhir.MedicationRequest, index: Index) -> bool:
    """An encounter that is given, but cannot be read or has a class that is not understood, may be one."""
    if (link := request.encounter) is None:
        return False
    inside = [item for item in request.contained if f"#{item.get('id')}" == link.reference]
    try:
        found = fhir.Encounter.model_validate(inside[0]) if inside else index.require(fhir.Encounter, link)
    except ValueError:
        return True
    if found is None:
        return False
    names = fhir.Concept(coding=[found.class_]).keys
    return found.class_.code.upper() in STAYS or names.isdisjoint(vocabulary()["visits"])
