"""The catalogue and the five search tools."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import sqlalchemy as sa
from pydantic import Field

from ... import Database, Missing, Money, Refused, tool
from ..patterns import plain
from . import search
from .concerns import NAMES, procedures_for
from .records import ANYWHERE, Area, Clinic, Contents, Directory, Doctor, Menu, Procedure, Review
from .reviews import find_reviews
from .rows import NamedRow
from .store import catalogue

PAGE = 6
REVIEWS = 4
LEAST_BUDGET = 1000
NO_LIMIT = 999_999_999

Budget = Annotated[Money, Field(ge=LEAST_BUDGET)]
Page = Annotated[int, Field(ge=1, le=10_000)]
Words = Annotated[str, Field(max_length=2000)]

read = tool(scopes=["consult:read"], effect="read", sensitivity="public")


@read
def list_catalogue(db: sa.Connection) -> Contents:
    """The procedures and areas."""
    listed = catalogue(db)
    areas = [Area(id=name, name=name, name_ko=name_ko) for name, name_ko in listed.areas.items()]
    return Contents(
        procedures=[Procedure(**row) for row in search.find_procedures(db)],
        # First, so that it is among the tap answers however many areas there are.
        areas=[Area(id=ANYWHERE, **NAMES["anywhere"]), *areas],
        directory=Directory(
            id="all",
            clinics=[(row.name, row.name_ko) for row in listed.clinics],
            doctors=[(row.name, row.name_ko) for row in listed.doctors],
        ),
    )


@read
def search_procedures(
    db: sa.Connection, procedures: list[Procedure] | None = None, query: Words | None = None
) -> list[Procedure]:
    """Show these procedures, or those whose keywords match query."""
    ids = [procedure.id for procedure in procedures or ()]
    if not ids and query:
        ids = procedures_for(catalogue(db).procedures, query)
    return [Procedure(**row) for row in search.find_procedures(db, ids if ids or query else None)]


@read
def search_clinics(
    db: sa.Connection,
    procedure: Procedure | None = None,
    area: list[Area] | None = None,
    budget: Budget | None = None,
    name: Words | None = None,
    page: Page = 1,
) -> list[Clinic]:
    """Clinics, each with its lowest price for the procedure. name is a clinic's name."""
    where = _where(db, area, name).filters(procedure, page)
    return [Clinic(**row) for row in search.find_clinics(db, budget=budget if procedure else None, **where)]


@read
def search_menus(
    db: sa.Connection,
    procedure: Procedure | None = None,
    area: list[Area] | None = None,
    budget: Budget | None = None,
    name: Words | None = None,
    page: Page = 1,
) -> list[Menu]:
    """Priced offers that can be booked. name is a clinic's name."""
    where = _where(db, area, name).filters(procedure, page)
    return [Menu(**row) for row in search.find_menus(db, budget=budget, **where)]


@read
def search_doctors(
    db: sa.Connection,
    procedure: Procedure | None = None,
    area: list[Area] | None = None,
    name: Words | None = None,
    gender: Literal["female", "male"] | None = None,
    page: Page = 1,
) -> list[Doctor]:
    """Doctors at clinics that offer the procedure. name is a clinic's or a doctor's name."""
    if people := _doctors_named(db, name):
        return [Doctor(**row) for row in search.find_doctors(db, ids=people, **_page(page))]
    where = _where(db, area, name).filters(procedure, page)
    return [Doctor(**row) for row in search.find_doctors(db, gender=gender, **where)]


# The first search of a new installation also builds the index.
@tool(scopes=["consult:read"], effect="read", sensitivity="public", timeout=15)
def search_reviews(
    db: sa.Connection,
    procedure: Procedure | None = None,
    name: Words | None = None,
    query: Words | None = None,
) -> list[Review]:
    """Show patients' reviews, which you cannot read. name is a clinic's name; query is a topic to match."""
    ids = find_reviews(
        Database.of(db),
        query,
        clinic_ids=_where(db, None, name).clinic_ids,
        procedure_id=procedure and procedure.id,
        limit=REVIEWS,
    )
    return [Review(id=id) for id in ids]


@search_clinics.check
def area_and_budget_first(
    db: sa.Connection,
    procedure: Procedure | None,
    area: list[Area] | None,
    budget: int | None,
    name: str | None,
) -> None:
    """Candidates are named only once the area and budget are known, unless the user has named a clinic."""
    if _where(db, area, name).is_one_clinic:
        return
    if not area:
        raise Missing("area")
    if procedure and budget is None:
        raise Missing("budget")


@search_menus.check
def procedure_first(
    db: sa.Connection,
    procedure: Procedure | None,
    area: list[Area] | None,
    budget: int | None,
    name: str | None,
) -> None:
    if procedure is None and not _where(db, area, name).is_one_clinic:
        raise Missing("procedure")
    area_and_budget_first(db, procedure, area, budget, name)


@search_doctors.check
def area_first(db: sa.Connection, area: list[Area] | None, name: str | None) -> None:
    if not _doctors_named(db, name):
        area_and_budget_first(db, None, area, None, name)


@dataclass(frozen=True)
class _Where:
    areas: list[str] | None
    clinic_ids: list[str] | None = None
    is_one_clinic: bool = False

    def filters(self, procedure: Procedure | None, page: int) -> dict[str, Any]:
        places = {"areas": self.areas, "clinic_ids": self.clinic_ids}
        return {"procedure_id": procedure and procedure.id, **places, **_page(page)}


def _where(db: sa.Connection, area: Sequence[Area] | None, name: str | None) -> _Where:
    areas = [one.id for one in area] if area and all(one.id != ANYWHERE for one in area) else None
    if not name or not name.strip():
        return _Where(areas)
    clinics = catalogue(db).clinics
    ids = _named(clinics, name)
    if not ids:
        raise Refused("no_such_name")
    found = [clinic for clinic in clinics if clinic.id in ids]
    if len({clinic.name for clinic in found}) > 1:
        return _Where(areas, ids)
    # A clinic that is asked for by name is shown wherever it is. The area only tells its branches apart.
    branches = [clinic.id for clinic in found if clinic.area in (areas or ())]
    return _Where(None, branches or ids, is_one_clinic=True)


def _doctors_named(db: sa.Connection, name: str | None) -> list[str]:
    if not name or _named(catalogue(db).clinics, name):
        return []
    return _named(catalogue(db).doctors, re.sub(NAMES["doctor_title"], "", plain(name).strip()))


def _named(rows: Sequence[NamedRow], name: str) -> list[str]:
    """The rows that have this name, or else hold it within theirs."""

    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", plain(text))

    wanted = letters(name)
    names = [(row.id, letters(spelling)) for row in rows for spelling in (row.name, row.name_ko)]
    exact = [id for id, spelling in names if spelling == wanted]
    return exact or [id for id, spelling in names if wanted and wanted in spelling]


def _page(page: int) -> dict[str, Any]:
    return {"limit": PAGE, "offset": (page - 1) * PAGE}
