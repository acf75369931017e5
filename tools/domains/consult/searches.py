"""The catalogue, the five search tools, and the tap answers that follow each search."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Annotated, Any, Literal, TypeVar

import sqlalchemy as sa
from pydantic import Field

from ... import Context, Database, Missing, Offer, Refused, Selector, Tool, WholeMoney, tool
from ..word_files import plain
from .bookings import request_booking
from .concerns import NAMES, procedures_for
from .queries import find_clinics, find_doctors, find_menus, find_procedures, find_reviewed
from .records import ANYWHERE, Area, Candidate, Clinic, Contents, Directory, Doctor, Menu, Procedure, Review
from .reviews import find_reviews
from .sheet_rows import ClinicRow, NamedRow
from .store import catalogue

PAGE = 6
REVIEWS = 4
LEAST_BUDGET = 1000
NO_LIMIT = 999_999_999

Wanted = Procedure | None
Areas = list[Area] | None
Budget = Annotated[WholeMoney, Field(ge=LEAST_BUDGET)] | None
Words = Annotated[str, Field(max_length=2000)] | None
Listed = Annotated[list[str], Field(max_length=PAGE)] | None
Page = Annotated[int, Field(ge=1, le=10_000)]
Offers = Iterator[Offer]
N = TypeVar("N", bound=NamedRow)

read = tool(scopes=["consult:read"], effect="read", sensitivity="public")


@read
def list_catalogue(db: sa.Connection) -> Contents:
    """The procedures and areas."""
    listed = catalogue(db)
    areas = {row.area: Area(id=row.area, name=row.area, name_ko=row.area_ko) for row in listed.clinics}
    clinics = [(row.name, row.name_ko) for row in listed.clinics]
    doctors = [(row.name, row.name_ko) for row in listed.doctors]
    return Contents(
        procedures=[Procedure(**row) for row in find_procedures(db)],
        # First, so that it is among the tap answers however many areas there are.
        areas=[Area(id=ANYWHERE, **NAMES["anywhere"]), *areas.values()],
        directory=Directory(id="all", clinics=clinics, doctors=doctors),
    )


@read
def search_procedures(
    db: sa.Connection, procedures: list[Procedure] | None = None, query: Words = None
) -> list[Procedure]:
    """Show these procedures, or those whose keywords match query."""
    ids = [procedure.id for procedure in procedures or ()]
    if not ids and query:
        ids = procedures_for(catalogue(db).procedures, query)
    return [Procedure(**row) for row in find_procedures(db, ids if ids or query else None)]


@read
def search_clinics(
    db: sa.Connection,
    procedure: Wanted = None,
    area: Areas = None,
    budget: Budget = None,
    name: Words = None,
    page: Page = 1,
) -> list[Clinic]:
    """Clinics, each with its lowest price for the procedure. name is a clinic's name."""
    where = _where(db, procedure, area, name, page)
    return [Clinic(**row) for row in find_clinics(db, budget=budget if procedure else None, **where)]


@read
def search_menus(
    db: sa.Connection,
    procedure: Wanted = None,
    area: Areas = None,
    budget: Budget = None,
    name: Words = None,
    page: Page = 1,
) -> list[Menu]:
    """Priced offers that can be booked. name is a clinic's name."""
    return [Menu(**row) for row in find_menus(db, budget=budget, **_where(db, procedure, area, name, page))]


@read
def search_doctors(
    db: sa.Connection,
    procedure: Wanted = None,
    area: Areas = None,
    name: Words = None,
    gender: Literal["female", "male"] | None = None,
    page: Page = 1,
) -> list[Doctor]:
    """Doctors at clinics that offer the procedure. name is a clinic's or a doctor's name."""
    if people := _doctors_named(db, name):
        return [Doctor(**row) for row in find_doctors(db, people, **_where(db, None, None, None, page))]
    where = _where(db, procedure, area, name, page)
    return [Doctor(**row) for row in find_doctors(db, gender=gender, **where)]


# The first search of a new installation also builds the index.
@tool(scopes=["consult:read"], effect="read", sensitivity="public", timeout=15)
def search_reviews(
    db: sa.Connection, procedure: Wanted = None, name: Words = None, query: Words = None, among: Listed = None
) -> list[Review]:
    """Show patients' reviews, which you cannot read.

    name is a clinic's name, among the names of several, and query a topic to match.
    """

    def find(names: Sequence[Words], procedure: Wanted, limit: int) -> list[str]:
        ids = [clinic.id for name in names for clinic in _clinics_named(db, name)] or None
        about = procedure and procedure.id
        return find_reviews(Database.of(db), query, clinic_ids=ids, procedure_id=about, limit=limit)

    if name or not among:
        ids = find([name], procedure, REVIEWS)
    elif query:
        ids = find(among, None, REVIEWS)
    else:
        # They come in the order of the clinics, so that "the third one" is the same in both lists.
        share = max(1, REVIEWS // len(among))
        each = [find([one], procedure, share) or find([one], None, share) for one in among]
        ids = list(dict.fromkeys(id for row in zip_longest(*each) for id in row if id))
    return [Review(**row) for row in find_reviewed(db, ids)]


SEARCHES = (search_procedures, search_clinics, search_menus, search_doctors, search_reviews)


@search_menus.check
def procedure_first(db: sa.Connection, procedure: Wanted, name: Words) -> None:
    if procedure is None and not _is_one(_clinics_named(db, name)):
        raise Missing("procedure")


@search_menus.check
@search_clinics.check
def wishes_first(db: sa.Connection, procedure: Wanted, area: Areas, budget: Budget, name: Words) -> None:
    """Candidates are named only once the area and budget are known, unless the user has named a clinic."""
    if _is_one(_clinics_named(db, name)):
        return
    if not area:
        raise Missing("area")
    if procedure and budget is None:
        raise Missing("budget")


@search_doctors.check
def area_first(db: sa.Connection, area: Areas, name: Words) -> None:
    if not _doctors_named(db, name):
        wishes_first(db, None, area, None, name)


@search_procedures.offers
def after_procedures(result: list[Procedure]) -> Offers:
    for procedure in result:
        yield _offer("clinics_for", search_clinics.step(procedure=procedure), procedure=procedure)
    if len(result) == 1:
        yield _offer("reviews", search_reviews.step(procedure=result[0]))


@search_clinics.offers
def after_clinics(
    ctx: Context, result: list[Clinic], procedure: Wanted, area: Areas, budget: Budget, name: Words, page: int
) -> Offers:
    names = [clinic_name(ctx.language, clinic) for clinic in result]
    for clinic, called in zip(result, names, strict=True):
        yield _offer("menus_at", search_menus.step(procedure=procedure, name=called), clinic=clinic)
    if len(result) == 1:
        yield from _about(names[0])
    # Without a procedure the budget plays no part, so there is none to lift.
    args = {"procedure": procedure, "area": area, "budget": procedure and budget, "name": name, "page": page}
    yield from _further(search_clinics, result, args)


@search_menus.offers
def after_menus(
    ctx: Context, result: list[Menu], procedure: Wanted, area: Areas, budget: Budget, name: Words, page: int
) -> Offers:
    for menu in result:
        yield _offer("book", request_booking.step(menu=menu), intent="book", menu=menu)
    if len({menu.clinic for menu in result}) == 1:
        yield from _about(clinic_name(ctx.language, result[0]))
    args = {"procedure": procedure, "area": area, "budget": budget, "name": name, "page": page}
    yield from _further(search_menus, result, args)


@search_doctors.offers
def after_doctors(
    ctx: Context, result: list[Doctor], procedure: Wanted, area: Areas, name: Words, gender: Words, page: int
) -> Offers:
    for doctor in {doctor.clinic: doctor for doctor in result}.values():
        step = search_menus.step(procedure=procedure, name=clinic_name(ctx.language, doctor))
        yield _offer("menus_with", step, doctor=doctor)
    args = {"procedure": procedure, "area": area, "name": name, "gender": gender, "page": page}
    yield from _further(search_doctors, result, args)


@search_reviews.offers
def after_reviews(procedure: Wanted, name: Words) -> Offers:
    if name:
        yield _offer("menus", search_menus.step(procedure=procedure, name=name))
        yield _offer("doctors", search_doctors.step(name=name))
    elif procedure:
        yield _offer("clinics_for", search_clinics.step(procedure=procedure), procedure=procedure)


def part_offers(listed: Sequence[Procedure]) -> list[Offer]:
    """A tap for each part of the body, which shows its procedures."""
    parts = {one.part: [other for other in listed if other.part == one.part] for one in listed}.values()
    return [_offer("part", search_procedures.step(procedures=each), part=each[0]) for each in parts]


def clinic_name(language: str, item: Clinic | Menu | Doctor | Review) -> str:
    """The clinic's name as a step should give it, since the reply repeats it."""
    names = (item.name, item.name_ko) if isinstance(item, Clinic) else (item.clinic, item.clinic_ko)
    return names[language == "ko"]


def _about(clinic: str) -> Offers:
    yield _offer("doctors", search_doctors.step(name=clinic))
    yield _offer("reviews", search_reviews.step(name=clinic))


def _further(search: Tool, result: Sequence[Candidate], args: dict[str, Any]) -> Offers:
    """The next page; or, when nothing matched, the same search with one condition lifted."""
    if result and result[-1].place < result[-1].matches:
        yield _offer("more", search.step(**args | {"page": args["page"] + 1}))
    elif not result and args["page"] == 1:
        if (args.get("budget") or NO_LIMIT) < NO_LIMIT:
            yield _offer("any_price", search.step(**args | {"budget": NO_LIMIT}))
        if args["name"] and args["procedure"]:
            yield _offer("other_clinics", search_clinics.step(procedure=args["procedure"]))
        elif any(area.id != ANYWHERE for area in args["area"] or ()):
            yield _offer("any_area", search.step(**args | {"area": [Selector.of(ANYWHERE)]}))


def _offer(text: str, step: dict[str, Any], intent: str = "explore", **values: Any) -> Offer:
    """A tap runs its step with no model call."""
    return Offer(f"taps.{text}", [step], values, intent)


def _where(db: sa.Connection, procedure: Wanted, area: Areas, name: Words, page: int) -> dict[str, Any]:
    areas = [one.id for one in area] if area and all(one.id != ANYWHERE for one in area) else None
    if _is_one(clinics := _clinics_named(db, name)):
        # A clinic that is asked for by name is shown wherever it is. The area only tells its branches apart.
        areas, clinics = None, [clinic for clinic in clinics if clinic.area in (areas or ())] or clinics
    places = {"areas": areas, "clinic_ids": [clinic.id for clinic in clinics] or None}
    return {"procedure_id": procedure and procedure.id, **places, "limit": PAGE, "offset": (page - 1) * PAGE}


def _clinics_named(db: sa.Connection, name: Words) -> list[ClinicRow]:
    if not name or not name.strip():
        return []
    if clinics := _named(catalogue(db).clinics, name):
        return clinics
    raise Refused("no_such_name")


def _is_one(clinics: list[ClinicRow]) -> bool:
    """The branches of a clinic share its name."""
    return len({clinic.name for clinic in clinics}) == 1


def _doctors_named(db: sa.Connection, name: Words) -> list[str]:
    if not name or _named(catalogue(db).clinics, name):
        return []
    untitled = re.sub(NAMES["doctor_title"], "", plain(name).strip())
    return [doctor.id for doctor in _named(catalogue(db).doctors, untitled)]


def _named(rows: Sequence[N], name: str) -> list[N]:
    """The rows that have this name, or else hold it within theirs."""

    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", plain(text))

    wanted = letters(name)
    names = [(row, letters(spelling)) for row in rows for spelling in (row.name, row.name_ko)]
    exact = [row for row, spelling in names if spelling == wanted]
    return exact or [row for row, spelling in names if wanted and wanted in spelling]
