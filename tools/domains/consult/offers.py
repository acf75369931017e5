"""The tap answers that follow each search. A tap runs its step with no model call."""

from collections.abc import Iterator, Sequence
from typing import Any

from ... import Context, Offer, Selector, Tool
from .records import ANYWHERE, Area, Candidate, Clinic, Doctor, Menu, Procedure
from .requests import request_booking
from .searches import (
    NO_LIMIT,
    search_clinics,
    search_doctors,
    search_menus,
    search_procedures,
    search_reviews,
)


@search_procedures.offers
def after_procedures(result: list[Procedure]) -> Iterator[Offer]:
    for procedure in result:
        yield _offer("clinics_for", search_clinics.step(procedure=procedure), procedure=procedure)
    if len(result) == 1:
        yield _offer("reviews", search_reviews.step(procedure=result[0]))


@search_clinics.offers
def after_clinics(
    ctx: Context,
    result: list[Clinic],
    procedure: Procedure | None,
    area: list[Area] | None,
    budget: int | None,
    name: str | None,
    page: int,
) -> Iterator[Offer]:
    for clinic in result:
        yield _offer(
            "menus_at",
            search_menus.step(procedure=procedure, name=clinic_name(ctx.language, clinic)),
            clinic=clinic,
        )
    if len(result) == 1:
        yield from _about(clinic_name(ctx.language, result[0]))
    # Without a procedure the budget plays no part, so there is none to lift.
    args = {"procedure": procedure, "area": area, "budget": procedure and budget, "name": name, "page": page}
    yield from _further(search_clinics, result, args)


@search_menus.offers
def after_menus(
    ctx: Context,
    result: list[Menu],
    procedure: Procedure | None,
    area: list[Area] | None,
    budget: int | None,
    name: str | None,
    page: int,
) -> Iterator[Offer]:
    for menu in result:
        yield _offer("book", request_booking.step(menu=menu), intent="book", menu=menu)
    if len({menu.clinic for menu in result}) == 1:
        yield from _about(clinic_name(ctx.language, result[0]))
    args = {"procedure": procedure, "area": area, "budget": budget, "name": name, "page": page}
    yield from _further(search_menus, result, args)


@search_doctors.offers
def after_doctors(
    ctx: Context,
    result: list[Doctor],
    procedure: Procedure | None,
    area: list[Area] | None,
    name: str | None,
    gender: str | None,
    page: int,
) -> Iterator[Offer]:
    for doctor in {doctor.clinic: doctor for doctor in result}.values():
        yield _offer(
            "menus_with",
            search_menus.step(procedure=procedure, name=clinic_name(ctx.language, doctor)),
            doctor=doctor,
        )
    args = {"procedure": procedure, "area": area, "name": name, "gender": gender, "page": page}
    yield from _further(search_doctors, result, args)


@search_reviews.offers
def after_reviews(procedure: Procedure | None, name: str | None) -> Iterator[Offer]:
    if name:
        yield _offer("menus", search_menus.step(procedure=procedure, name=name))
        yield _offer("doctors", search_doctors.step(name=name))
    elif procedure:
        yield _offer("clinics_for", search_clinics.step(procedure=procedure), procedure=procedure)


def clinic_name(language: str, item: Clinic | Menu | Doctor) -> str:
    """The clinic's name as a step should give it, since the reply repeats it."""
    names = (item.name, item.name_ko) if isinstance(item, Clinic) else (item.clinic, item.clinic_ko)
    return names[language == "ko"]


def _about(clinic: str) -> Iterator[Offer]:
    yield _offer("doctors", search_doctors.step(name=clinic))
    yield _offer("reviews", search_reviews.step(name=clinic))


def _further(tool: Tool, result: Sequence[Candidate], args: dict[str, Any]) -> Iterator[Offer]:
    """The next page; or, when nothing matched, the same search with one condition lifted."""
    if result:
        if result[-1].place < result[-1].matches:
            yield _offer("more", tool.step(**args | {"page": args["page"] + 1}))
    elif args["page"] == 1:
        if (args.get("budget") or NO_LIMIT) < NO_LIMIT:
            yield _offer("any_price", tool.step(**args | {"budget": NO_LIMIT}))
        if args["name"] and args["procedure"]:
            yield _offer("other_clinics", search_clinics.step(procedure=args["procedure"]))
        elif any(area.id != ANYWHERE for area in args["area"] or ()):
            yield _offer("any_area", tool.step(**args | {"area": [Selector.of(ANYWHERE)]}))


def _offer(text: str, step: dict[str, Any], intent: str = "explore", **values: Any) -> Offer:
    return Offer(f"taps.{text}", [step], values, intent)
