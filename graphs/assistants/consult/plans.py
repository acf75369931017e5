"""What each intent does with no model."""

from dataclasses import replace
from typing import Any

from ....tools import Offer, Selector, Tool, where
from ....tools.consult import (
    list_requests,
    request_booking,
    search_clinics,
    search_doctors,
    search_menus,
    search_procedures,
    search_reviews,
    withdraw_request,
)
from ....tools.consult.records import ANYWHERE, Area, Booking, Menu, Procedure
from ....tools.consult.searches import LEAST_BUDGET, NO_LIMIT
from ... import Proposal, Request
from ...reading import dates, unread_time
from .focus import Focus, Step, at, focus_of
from .stated import Stated, cues_in, read

_ASK_CONCERN = "consult.ask_concern"
_STAGES = ("reviews", "doctors", "explain", "clinics", "back", "restart")


def explore(request: Request) -> Proposal | None:
    stated, focus = _understand(request)
    answers_booking = request.pending(request_booking) is not None and (
        (focus.waiting and (stated.wishes or stated.procedures)) or request.read(request_booking).get("day")
    )
    picks_with_day = stated.position is not None and focus.shown and dates(request.text, request.today)
    if stated.has("book") and stated.has("booked", "withdraw"):
        return Proposal(then="requests")
    if (answers_booking or picks_with_day or stated.has("book")) and not stated.has(*_STAGES):
        return Proposal(then="book")
    proposal = _unlisted_place(request, stated, focus) or _explore(request, stated, focus)
    return proposal and _with_remarks(proposal, stated)


def book(request: Request) -> Proposal | None:
    stated, focus = _understand(request)
    waiting = request.pending(request_booking)
    when = {name: value for name, value in request.read(request_booking).items() if name != "menu"}
    if stated.has("book") and (stated.has("withdraw") or (stated.has("booked") and not when)):
        return Proposal(then="requests")
    if "day" not in when and unread_time(request.text, request.today):
        when["day"] = None
    # A day that was refused leaves no open question, and the next message is usually another day.
    if waiting is None and when and request.follow_up and not request.latest(Booking):
        waiting = request.last(request_booking)
    new_search = bool(stated.clinics or stated.procedures or stated.wishes or stated.has("other_place"))
    about_menu = new_search or stated.position is not None
    answers = waiting is not None and (when or about_menu) and not stated.has(*_STAGES)
    if not (request.sure or stated.has("book") or answers):
        return None
    if unlisted := _unlisted_place(request, stated, focus):
        return unlisted

    args = {**(waiting or {}), **when}
    if args.get("menu") and not about_menu and not focus.waiting:
        return _with_remarks(Proposal([request_booking.step(**args)]), stated)
    menus = [item for item in focus.shown if isinstance(item, Menu)]
    if menus and not new_search:
        step = request_booking.step(**args | {"menu": at(menus, stated.position) or Selector()})
        return _with_remarks(Proposal([step]), stated)
    if not (focus.procedures_meant(stated) or focus.clinic_meant(stated)):
        return _with_remarks(_ask_concern(request, "consult.book_what"), stated)
    menu = where(("price", "min", "")) if stated.has("cheapest") else focus.waiting and args.get("menu")
    steps = [
        *_search(search_menus, stated, focus),
        request_booking.step(**args | {"menu": menu or Selector()}),
    ]
    return _with_remarks(Proposal(steps), stated)


def requests(request: Request) -> Proposal | None:
    cues = cues_in(request.text)
    if not request.sure and not ("withdraw" in cues and ("book" in cues or request.latest(Booking))):
        return None
    if "withdraw" not in cues:
        return Proposal([list_requests.step()], say="consult.to_move" if "move" in cues else "")
    if len(days := dates(request.text, request.today)) == 1:
        return Proposal([withdraw_request.step(booking=where(("day", "eq", days[0])))])
    return Proposal([request.step(withdraw_request)])


def _understand(request: Request) -> tuple[Stated, Focus]:
    stated, focus = read(request), focus_of(request)
    if focus.waiting and not stated.wishes and stated.has("indifferent") and not stated.has(*_STAGES):
        lifted = {"budget": NO_LIMIT} if focus.step.get("area") else {"area": [Selector.of(ANYWHERE)]}
        stated = replace(stated, wishes=lifted)
    return stated, focus


def _explore(request: Request, stated: Stated, focus: Focus) -> Proposal | None:
    adds = stated.procedures or stated.wishes or stated.clinics or stated.has("reviews")
    if stated.has("restart") and not adds:
        return _ask_concern(request)
    if stated.has("back") and not adds:
        return _back(request, stated, focus)
    if (
        stated.has("more")
        and not adds
        and focus.listing
        and not (focus.step.get("name") and stated.has("clinics"))
    ):
        return Proposal([{**focus.step, "page": (focus.step.get("page") or 1) + (not focus.waiting)}])
    tool = _stage(stated, focus)
    if tool is None:
        if stated.has("thanks"):
            return Proposal(say="consult.welcome")
        definite = stated.wishes or stated.has("procedures", "wants_diagnosis")
        return _ask_concern(request) if definite or (request.sure and not focus.waiting) else None
    procedures = focus.procedures_meant(stated)
    if tool is search_procedures and procedures:
        return Proposal([tool.step(procedures=procedures)])
    if tool is search_procedures or (tool is search_menus and not (procedures or focus.clinic_meant(stated))):
        return _ask_concern(request)
    return Proposal(_search(tool, stated, focus))


def _stage(stated: Stated, focus: Focus) -> Tool | None:
    """The search that the message asks for, in its own words or as the next step from the last one."""
    procedures, listing = focus.procedures_meant(stated), focus.listing
    if stated.has("reviews"):
        return search_reviews
    if stated.doctor or stated.has("doctors"):
        return search_doctors
    if stated.has("menus"):
        return search_menus
    if stated.clinics:
        return search_menus if procedures or stated.has("price") else search_clinics
    if stated.has("there") and focus.clinic_meant(stated) and (stated.procedures or stated.has("price")):
        return search_menus
    if stated.has("clinics"):
        return search_clinics
    if stated.wishes:
        if len(stated.procedures) > 1 and not stated.by_alias:
            return search_procedures
        return listing or (search_clinics if procedures else None)
    if stated.has("price") and listing and not stated.procedures:
        return listing if focus.waiting else search_menus
    if stated.procedures:
        # While a search waits, a procedure answers it or corrects it, unless it comes with a question.
        goes_on = focus.waiting and not stated.has("explain", "wants_diagnosis")
        return listing if goes_on else search_procedures
    if procedures and (
        stated.has("explain", "price") or stated.unwanted or (stated.has("wants_ranking") and not listing)
    ):
        return search_procedures
    narrows = listing is search_doctors and stated.has("female", "male")
    if narrows or stated.has("wants_ranking", "other_condition", "foreign_money", "floor"):
        return listing
    if at(focus.shown, stated.position):
        return search_menus
    return search_procedures if stated.has("price") else None


def _search(tool: Tool, stated: Stated, focus: Focus) -> list[Step]:
    """A step for `tool`, after one that lists the procedures if the user must choose among several."""
    clinic, procedures = focus.clinic_meant(stated), focus.procedures_meant(stated)
    args: dict[str, Any] = {**stated.wishes, "name": clinic, "query": stated.topic or None}
    if tool is search_doctors:
        genders = [gender for gender in ("female", "male") if stated.has(gender)]
        before = None if stated.doctor else focus.step.get("gender")
        args |= {"name": stated.doctor or clinic, "gender": next(iter(genders), before)}
    # A clinic's doctors and reviews are all of them, whichever procedure led there.
    unrelated = tool in (search_reviews, search_doctors) and (args["name"] or len(procedures) > 1)
    if (unrelated and not stated.procedures) or stated.doctor:
        procedures = []
    args["procedure"] = procedures[0] if len(procedures) == 1 else Selector() if procedures else None
    step = tool.step(**{name: value for name, value in args.items() if name in tool.params and value})
    return [search_procedures.step(procedures=procedures), step] if len(procedures) > 1 else [step]


def _back(request: Request, stated: Stated, focus: Focus) -> Proposal:
    """Show an earlier stage again: the one that the message names, or else the one before this."""
    order = [search_menus, search_clinics, search_procedures]
    named = [n for n, cue in enumerate(("menus", "clinics", "procedures")) if stated.has(cue)]
    start = named[0] if named else order.index(focus.tool) + 1 if focus.tool in order else 0
    for tool in order[start:]:
        if (args := request.last(tool)) is not None:
            return Proposal([{"tool": tool.name, **args}])
    if focus.procedures and focus.tool is not search_procedures:
        return Proposal([search_procedures.step(procedures=focus.procedures)])
    return _ask_concern(request)


def _ask_concern(request: Request, say: str = _ASK_CONCERN) -> Proposal:
    parts: dict[str, list[Procedure]] = {}
    for procedure in request.catalogue(Procedure):
        parts.setdefault(procedure.part, []).append(procedure)
    offers = [
        Offer("taps.part", [search_procedures.step(procedures=group)], {"part": group[0]}, "explore")
        for group in parts.values()
    ]
    return Proposal(then="ask", say=say, offers=offers)


def _unlisted_place(request: Request, stated: Stated, focus: Focus) -> Proposal | None:
    if not stated.has("other_place") or stated.clinics or stated.has("reviews"):
        return None
    tool = search_doctors if stated.has("doctors") else search_clinics
    offers = []
    for area in request.catalogue(Area):
        there = replace(stated, wishes={**stated.wishes, "area": [area]})
        offers.append(Offer("taps.area", _search(tool, there, focus), {"area": area}, "explore"))
    return Proposal(then="ask", say="consult.unlisted_place", offers=offers)


def _with_remarks(proposal: Proposal, stated: Stated) -> Proposal:
    """Keep the area and budget, and say what was asked for that will not be done."""
    step = search_clinics.step(**stated.wishes)
    notes = {name: step[name] for name in stated.wishes if name != "budget" or step[name] >= LEAST_BUDGET}
    tools = {step["tool"] for step in proposal.steps}
    candidates = bool(tools - {search_procedures.name, search_reviews.name})
    applies = {
        **{cue: stated.has(cue) for cue in ("wants_diagnosis", "floor", "foreign_money")},
        **{cue: stated.has(cue) and candidates for cue in ("wants_ranking", "other_condition")},
        "wants_summary": search_reviews.name in tools and stated.has("wants_summary"),
        "reviews_anywhere": search_reviews.name in tools and bool(stated.wishes),
        "no_doctor": request_booking.name in tools and bool(stated.doctor or stated.has("doctors")),
        "one_clinic": len(stated.clinics) > 1,
    }
    remarks = [name for name, holds in applies.items() if holds]
    if remarks and proposal.say in ("", _ASK_CONCERN):
        values = {"remarks": remarks, "asks": bool(proposal.say)}
        proposal = replace(proposal, say="consult.remarks", values=values)
    return replace(proposal, notes=notes)
