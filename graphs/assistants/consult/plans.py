"""What each intent does with no model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ....tools import Offer, Selector, Tool, where
from ....tools.consult import (
    SEARCHES,
    list_requests,
    request_booking,
    search_clinics,
    search_doctors,
    search_menus,
    search_procedures,
    search_reviews,
    withdraw_request,
)
from ....tools.consult.records import ANYWHERE, Area, Clinic, Doctor, Menu, Procedure
from ....tools.consult.searches import NO_LIMIT
from ... import Proposal, Request
from ...reading import dates, unread_time
from .stated import Stated, cues_in, read

Step = Mapping[str, Any]

_BY_NAME = {tool.name: tool for tool in SEARCHES}
_LISTS = {search_clinics.name: Clinic, search_menus.name: Menu, search_doctors.name: Doctor}
# Cues that get a word of explanation before the results.
_REMARKS = ("wants_ranking", "wants_diagnosis", "wants_summary", "other_condition", "floor", "foreign_money")


@dataclass(frozen=True)
class _Focus:
    """What the conversation has been about, for a message that does not say."""

    waiting: Step | None
    last: Step | None
    procedures: list[Procedure]
    shown: Sequence[Clinic | Menu | Doctor]


def explore(request: Request) -> Proposal | None:
    stated, focus = read(request), _focus(request)
    if focus.waiting and not stated.wishes and stated.has("indifferent"):
        open_area = not focus.waiting.get("area") and not request.notes.get("area")
        stated = replace(
            stated, wishes={"area": [Selector.of(ANYWHERE)]} if open_area else {"budget": NO_LIMIT}
        )
    if stated.has("book") and not stated.has("reviews", "explain", "withdraw") and not request.sure:
        return Proposal(then="book")
    proposal = _unlisted_place(request, stated) or _explore(request, stated, focus)
    return proposal and _with_remarks(proposal, stated)


def book(request: Request) -> Proposal | None:
    stated, focus = read(request), _focus(request)
    waiting = request.pending(request_booking)
    when = {name: value for name, value in request.read(request_booking).items() if name != "menu"}
    unclear_day = "day" not in when and unread_time(request.text, request.today)
    about_menu = bool(stated.clinics or stated.procedures or stated.wishes or stated.position is not None)
    if not (
        request.sure or stated.has("book") or (waiting is not None and (when or unclear_day or about_menu))
    ):
        return None
    if unlisted := _unlisted_place(request, stated):
        return unlisted
    args = {**(waiting or {}), **({"day": None} if unclear_day else {}), **when}
    if waiting and waiting.get("menu") and not about_menu:
        return Proposal([request_booking.step(**args)])

    menus = [item for item in focus.shown if isinstance(item, Menu)]
    new_search = stated.clinics or stated.procedures or stated.wishes
    if menus and not new_search:
        chosen = _at(menus, stated.position)
        return Proposal([request_booking.step(**args | {"menu": chosen or Selector()})])
    clinic = _clinic(stated, focus)
    if not (stated.procedures or focus.procedures or clinic):
        return _ask_concern(request, stated, "consult.book_what")
    searches = _search(request, search_menus, stated, focus, clinic)
    menu = where(("price", "min", "")) if stated.has("cheapest") else Selector()
    return _with_remarks(Proposal([*searches, request_booking.step(**args | {"menu": menu})]), stated)


def requests(request: Request) -> Proposal | None:
    cues = cues_in(request.text)
    if not request.sure and not ("withdraw" in cues and ("book" in cues or request.follow_up)):
        return None
    if "withdraw" not in cues:
        return Proposal([list_requests.step()], say="consult.to_move" if "move" in cues else "")
    if len(days := dates(request.text, request.today)) == 1:
        return Proposal([withdraw_request.step(booking=where(("day", "eq", days[0])))])
    return Proposal([request.step(withdraw_request)])


def _explore(request: Request, stated: Stated, focus: _Focus) -> Proposal | None:
    if stated.has("restart"):
        return _ask_concern(request, stated)
    if stated.has("more") and focus.last and focus.last["tool"] in _LISTS and not _adds(stated):
        return Proposal([{**focus.last, "page": (focus.last.get("page") or 1) + 1}])
    if stated.has("back") and not _adds(stated):
        return _back(request, stated, focus)
    tool = _stage(stated, focus)
    if tool is None:
        if stated.has("thanks"):
            return Proposal(say="consult.welcome")
        definite = stated.wishes or stated.has("procedures", "wants_diagnosis")
        return _ask_concern(request, stated) if definite or (request.sure and not focus.waiting) else None

    clinic = _clinic(stated, focus)
    procedures = _procedures(stated, focus)
    if tool is search_procedures:
        if not stated.procedures and focus.last and focus.last["tool"] == tool.name:
            procedures = [chosen] if (chosen := _at(procedures, stated.position)) else procedures
        return Proposal([tool.step(procedures=procedures)]) if procedures else _ask_concern(request, stated)
    if tool is search_menus and not procedures and not clinic:
        return _ask_concern(request, stated)
    return Proposal(_search(request, tool, stated, focus, clinic))


def _stage(stated: Stated, focus: _Focus) -> Tool | None:
    """The search that the message asks for, by its own words or as the next step from the last one."""
    if stated.has("reviews"):
        return search_reviews
    if stated.doctor or stated.has("doctors"):
        return search_doctors
    under_way = focus.waiting or focus.last
    listing = _BY_NAME[under_way["tool"]] if under_way and under_way["tool"] in _LISTS else None
    if stated.has("menus") or (stated.has("price") and (stated.clinics or stated.wishes or listing)):
        return search_clinics if stated.has("clinics") and not stated.has("menus") else search_menus
    if stated.clinics:
        return search_menus if _procedures(stated, focus) else search_clinics
    if stated.has("clinics"):
        return search_clinics
    if stated.has("explain") and not stated.wishes and (stated.procedures or focus.procedures):
        return search_procedures
    if stated.wishes:
        if len(stated.procedures) > 2:
            return search_procedures
        return listing or (search_clinics if stated.procedures or focus.procedures else None)
    if stated.procedures:
        return listing if focus.waiting and listing else search_procedures
    if stated.has("female", "male") and listing is search_doctors:
        return search_doctors
    if stated.has("wants_ranking") and listing:
        return listing
    return search_procedures if stated.has("price") or stated.unwanted else None


def _search(request: Request, tool: Tool, stated: Stated, focus: _Focus, clinic: str | None) -> list[Step]:
    """A step for `tool`, after one that lists the procedures if the user must choose among several."""
    steps: list[Step] = []
    args: dict[str, Any] = {**stated.wishes, "name": clinic}
    if tool is search_doctors:
        genders = [gender for gender in ("female", "male") if stated.has(gender)]
        before = focus.waiting or focus.last or {}
        args |= {"name": stated.doctor or clinic, "gender": genders[0] if genders else before.get("gender")}
    if tool is search_reviews:
        args["query"] = stated.topic or None
    # "Reviews of that clinic" means all of them, whichever procedure led there.
    about_clinic = clinic and tool in (search_reviews, search_doctors)
    procedures = stated.procedures if about_clinic else _procedures(stated, focus)
    if not stated.procedures and not focus.shown and (chosen := _at(procedures, stated.position)):
        procedures = [chosen]
    if len(procedures) == 1:
        args["procedure"] = procedures[0]
    elif procedures:
        steps.append(search_procedures.step(procedures=procedures))
        args["procedure"] = Selector()
    given = {name: value for name, value in args.items() if name in tool.params and value is not None}
    return [*steps, tool.step(**given)]


def _focus(request: Request) -> _Focus:
    waiting = next(
        ({"tool": tool.name, **args} for tool in SEARCHES if (args := request.pending(tool)) is not None),
        None,
    )
    recent = [step for step in request.recent() if step["tool"] in _BY_NAME]
    by_id = {procedure.id: procedure for procedure in request.catalogue(Procedure)}
    procedures: list[Procedure] = []
    for step in recent:
        if step["tool"] == search_procedures.name:
            procedures = request.records(Procedure)
            break
        if (id := Selector.model_validate(step.get("procedure") or {}).record_id) in by_id:
            procedures = [by_id[id]]
            break
    # Reviews name no candidates, so "the second one" still means the list before them.
    listed = next((step["tool"] for step in recent if step["tool"] != search_reviews.name), "")
    shown = request.records(_LISTS[listed]) if listed in _LISTS else []
    return _Focus(waiting, next(iter(recent), None), procedures, shown)


def _procedures(stated: Stated, focus: _Focus) -> list[Procedure]:
    if stated.procedures:
        # After the eye procedures, "filler" means the one among them.
        among = [procedure for procedure in stated.procedures if procedure in focus.procedures]
        return (
            among if len(among) == 1 and not stated.has("explain") and stated.by_alias else stated.procedures
        )
    return [procedure for procedure in focus.procedures if procedure.id not in stated.unwanted]


def _clinic(stated: Stated, focus: _Focus) -> str | None:
    """The clinic that the message names, points at by position, or goes on talking about."""
    if stated.clinics:
        return stated.clinics[0]
    names = [item.name if isinstance(item, Clinic) else item.clinic for item in focus.shown]
    if not stated.has("cheapest") or stated.has("reviews", "doctors"):
        if chosen := _at(names, stated.position):
            return chosen
    if "area" in stated.wishes or (
        stated.has("clinics") and not stated.has("reviews", "doctors", "menus", "book")
    ):
        return None
    name = (focus.waiting or focus.last or {}).get("name")
    if (
        len(set(names)) == 1
        and not focus.waiting
        and (not name or (focus.last or {})["tool"] == search_doctors.name)
    ):
        return names[0] if not stated.wishes and not stated.procedures else None
    return name


def _back(request: Request, stated: Stated, focus: _Focus) -> Proposal:
    """Show an earlier stage again: the one that the message names, or the one before this."""
    current = focus.last["tool"] if focus.last else ""
    to_procedures = stated.has("procedures") or (current == search_clinics.name and not stated.has("clinics"))
    order = [search_procedures] if to_procedures else [search_clinics, search_procedures]
    if stated.has("menus"):
        order.insert(0, search_menus)
    for tool in order:
        if (args := request.last(tool)) is not None and (tool.name != current or stated.has("clinics")):
            return Proposal([{"tool": tool.name, **args}])
    return _ask_concern(request, stated)


def _ask_concern(request: Request, stated: Stated, say: str = "consult.ask_concern") -> Proposal:
    parts: dict[tuple[str, str], list[Procedure]] = {}
    for procedure in request.catalogue(Procedure):
        parts.setdefault((procedure.part, procedure.part_ko), []).append(procedure)
    offers = [
        Offer("taps.part", [search_procedures.step(procedures=group)], {"part": group[0]}, "explore")
        for group in parts.values()
    ]
    return Proposal(then="ask", say=say, offers=offers, notes=_notes(stated))


def _unlisted_place(request: Request, stated: Stated) -> Proposal | None:
    if not stated.has("other_place") or stated.clinics or stated.has("reviews"):
        return None
    areas = request.catalogue(Area)
    procedures = _procedures(stated, _focus(request))
    procedure = procedures[0] if len(procedures) == 1 else None
    offers = [
        Offer("taps.area", [search_clinics.step(procedure=procedure, area=[area])], {"area": area}, "explore")
        for area in areas
    ]
    return Proposal(then="ask", say="consult.unlisted_place", offers=offers, notes=_notes(stated))


def _with_remarks(proposal: Proposal, stated: Stated) -> Proposal:
    """Say what the message asked for that will not be done, so that nothing is dropped in silence."""
    tools = {step["tool"] for step in proposal.steps}
    remarks = [cue for cue in _REMARKS if stated.has(cue)] + ["one_clinic"] * (len(stated.clinics) > 1)
    if search_reviews.name in tools:
        remarks = [cue for cue in remarks if cue not in ("other_condition", "wants_ranking")]
    if not tools - {search_procedures.name}:
        remarks = [cue for cue in remarks if cue not in ("wants_ranking", "other_condition")]
    notes = _notes(stated)
    if not remarks or (proposal.say and proposal.say != "consult.ask_concern"):
        return replace(proposal, notes=notes)
    values = {"remarks": remarks, "asks": bool(proposal.say)}
    return replace(proposal, say="consult.remarks", values=values, notes=notes)


def _notes(stated: Stated) -> dict[str, Any]:
    """The area and budget, kept even when this message leads to no search."""
    step = search_clinics.step(**stated.wishes)
    return {name: step[name] for name in stated.wishes if name != "budget" or step[name] >= 1000}


def _adds(stated: Stated) -> bool:
    return bool(stated.procedures or stated.wishes or stated.clinics or stated.has("reviews"))


def _at(items: Sequence[Any], position: int | None) -> Any:
    return items[position] if position is not None and -len(items) <= position < len(items) else None
