"""What each intent does with no model."""

from dataclasses import replace
from typing import Any

from ....tools import Offer, Selector, Tool, where
from ....tools.domains.consult.bookings import list_requests, request_booking, withdraw_request
from ....tools.domains.consult.records import ANYWHERE, Area, Booking, Menu, Procedure
from ....tools.domains.consult.searches import (
    LEAST_BUDGET,
    NO_LIMIT,
    search_clinics,
    search_doctors,
    search_menus,
    search_procedures,
    search_reviews,
)
from ... import Proposal, Request
from ...reading import dates, day_part, unread_time
from .focus import Focus, Step, at, focus_of
from .message import Stated, cues_in, parts_of, read

_ASK_CONCERN = "consult.ask_concern"
_STAGES = ("reviews", "doctors", "explain", "clinics", "back", "restart")
_MEDICAL = ("wants_diagnosis", "wants_clearance")
_ORDER = (search_clinics, search_menus, search_doctors, search_reviews)
_NAMED_BY = {
    "reviews": search_reviews,
    "doctors": search_doctors,
    "menus": search_menus,
    "price": search_menus,
    "clinics": search_clinics,
}


def explore(request: Request) -> Proposal | None:
    stated, focus = _understand(request)
    answers_booking = request.pending(request_booking) is not None and (
        (focus.waiting and (stated.wishes or stated.procedures)) or request.read(request_booking).get("day")
    )
    picks_with_day = stated.position is not None and focus.shown and dates(request.text, request.today)
    if stated.has("book") and stated.has("booked", "withdraw", "not_withdraw"):
        return Proposal(then="requests")
    if _declines_booking(request, stated):
        asks = _stage(stated, focus) is not None
        return (asks and _answer(request, stated, focus)) or Proposal(say="consult.not_booked")
    if (answers_booking or picks_with_day or stated.has("book")) and not stated.has(*_STAGES):
        return Proposal(then="book")
    return _answer(request, stated, focus)


def book(request: Request) -> Proposal | None:
    stated, focus = _understand(request)
    waiting = request.pending(request_booking)
    when = {name: value for name, value in request.read(request_booking).items() if name != "menu"}
    if stated.has("book") and (stated.has("withdraw", "not_withdraw") or (stated.has("booked") and not when)):
        return Proposal(then="requests")
    if _declines_booking(request, stated):
        return Proposal(then="explore")
    if "day" not in when and unread_time(request.text, request.today):
        when["day"] = None
    # A day that was refused leaves no open question, and the next message is usually another day.
    if waiting is None and when and request.follow_up and not request.latest(Booking):
        waiting = request.last(request_booking)
    new_search = bool(stated.clinics or stated.procedures or stated.wishes or stated.has("other_place"))
    if waiting is None and stated.has("move") and not new_search and request.latest(Booking):
        return Proposal(then="requests")  # a new request would stand beside the one to be moved
    if waiting is None and stated.wishes and not (when or stated.has("book") or stated.procedures):
        return Proposal(then="explore")
    about_menu = new_search or stated.position is not None
    answers = waiting is not None and (when or about_menu) and not stated.has(*_STAGES)
    if not (request.sure or stated.has("book") or answers):
        return None
    if unlisted := _unlisted_place(request, stated, focus) or _unlisted_position(stated, focus):
        return unlisted

    args = {**(waiting or {}), **when}
    vague = day_part(request.text) or (when.get("day") and unread_time(request.text, request.today))
    if vague and "at" not in when:
        args.pop("at", None)
        stated = replace(stated, cues=stated.cues | {"vague_time"})
    if args.get("menu") and not about_menu and not focus.waiting:
        return _with_remarks(Proposal([request_booking.step(**args)]), stated)
    menus = [item for item in focus.shown if isinstance(item, Menu)]
    if menus and not new_search:
        step = request_booking.step(**args | {"menu": at(menus, stated.position) or Selector()})
        return _with_remarks(Proposal([step]), stated)
    if not (focus.procedures_meant(stated) or focus.clinic_meant(stated)):
        return _with_remarks(_ask_concern(request, "consult.book_what"), stated)
    menu = where(("price", "min", "")) if stated.has("cheapest") else focus.waiting and args.get("menu")
    step = request_booking.step(**args | {"menu": menu or Selector()})
    return _with_remarks(Proposal([*_search(search_menus, stated, focus), step]), stated)


def requests(request: Request) -> Proposal | None:
    cues = cues_in(request.text)
    if "not_withdraw" in cues and "move" not in cues:
        return Proposal(say="consult.not_withdrawn")
    if "not_book" in cues and "withdraw" not in cues:
        return Proposal(say="consult.not_booked")
    moves = "move" in cues and dates(request.text, request.today) and not request.pending(request_booking)
    definite = ("withdraw" in cues or moves) and ("book" in cues or request.latest(Booking))
    if not (request.sure or definite):
        return None
    if "withdraw" not in cues:
        return Proposal([list_requests.step()], say="consult.to_move" if "move" in cues else "")
    # In "cancel it and book Friday", Friday says nothing of which request to withdraw.
    parts = parts_of(request.text)
    own = [part for part in parts if cues_in(part) & {"book", "booked", "withdraw"} != {"book"}]
    if len(own) < len(parts):
        booking = Selector(named=" ".join(own))
        return Proposal([withdraw_request.step(booking=booking)], say="consult.book_next")
    days, stated = dates(request.text, request.today), read(request)
    # A named clinic that has no request must find none, rather than the only request there is.
    field = "clinic_ko" if request.language == "ko" else "clinic"
    given: list[Any] = [
        (name, "eq", found[0]) for name, found in (("day", days), (field, stated.clinics)) if len(found) == 1
    ]
    if given and (days or not unread_time(request.text, request.today)):
        booking = where(*given)
    elif unread_time(request.text, request.today) or stated.has("not_clinic"):
        booking = Selector()  # "all but Friday's" must not offer Friday's
    else:
        booking = request.read(withdraw_request).get("booking") or Selector(named=request.text)
    return Proposal([withdraw_request.step(booking=booking)])


def _understand(request: Request) -> tuple[Stated, Focus]:
    stated, focus = read(request), focus_of(request)
    if focus.waiting and not stated.wishes and stated.has("indifferent") and not stated.has(*_STAGES):
        lifted = {"budget": NO_LIMIT} if focus.step.get("area") else {"area": [Selector.of(ANYWHERE)]}
        stated = replace(stated, wishes=lifted)
    return stated, focus


def _declines_booking(request: Request, stated: Stated) -> bool:
    """ "Don't book Friday, make it Saturday" turns down only a day."""
    return stated.has("not_book") and not dates(request.text, request.today)


def _answer(request: Request, stated: Stated, focus: Focus) -> Proposal | None:
    proposal = _unlisted_place(request, stated, focus) or _unlisted_position(stated, focus)
    proposal = proposal or _explore(request, stated, focus)
    return proposal and _with_remarks(proposal, stated)


def _explore(request: Request, stated: Stated, focus: Focus) -> Proposal | None:
    adds = stated.procedures or stated.wishes or stated.clinics or stated.has("reviews")
    if stated.has("restart") and not adds:
        return _ask_concern(request)
    if stated.has("back") and not adds:
        return _back(request, stated, focus)
    other_clinics = focus.step.get("name") and stated.has("clinics")
    if stated.has("more") and not adds and focus.listing and not other_clinics:
        return Proposal([{**focus.step, "page": (focus.step.get("page") or 1) + (not focus.waiting)}])
    tool = _stage(stated, focus)
    on_reviews = focus.tool is search_reviews and tool in (None, search_reviews)
    if on_reviews and stated.has("more") and not (stated.topic or stated.procedures or stated.clinics):
        return Proposal(say="consult.more_reviews")
    if on_reviews and tool is None and stated.has("wants_summary", "wants_ranking", "other_filter"):
        return Proposal([focus.step])
    if tool is None:
        if stated.has("thanks"):
            return Proposal(say="consult.welcome")
        definite = stated.wishes or stated.has("procedures", "no_surgery", *_MEDICAL)
        is_open = focus.waiting or request.pending(request_booking) is not None
        return _ask_concern(request) if definite or (request.sure and not is_open) else None
    procedures = focus.procedures_meant(stated)
    if tool is search_procedures and procedures:
        return Proposal([tool.step(procedures=procedures)])
    if tool is search_procedures or (tool is search_menus and not (procedures or focus.clinic_meant(stated))):
        return _ask_concern(request)
    # "Prices and reviews" is two searches. Reviews go last, since they never need a question answered.
    tools = {_asked_for(cues) for cues in stated.parts} | {tool}
    if not (procedures or focus.clinic_meant(stated)):
        tools.discard(search_menus)
    if search_menus in tools or focus.clinic_meant(stated):
        tools -= {search_clinics} - {tool}
    if tool is search_clinics:
        tools.discard(search_menus)  # a clinic's card shows its price
    steps = [step for one in _ORDER if one in tools for step in _search(one, stated, focus)]
    return Proposal(list({step["tool"]: step for step in steps}.values()))


def _asked_for(cues: set[str]) -> Tool | None:
    return next((tool for cue, tool in _NAMED_BY.items() if cue in cues), None)


def _stage(stated: Stated, focus: Focus) -> Tool | None:
    """The search that the message asks for, in its own words or as the next step from the last one."""
    procedures, listing = focus.procedures_meant(stated), focus.listing
    if stated.has("reviews"):
        return search_reviews
    if stated.has("price", "menus") and listing is search_doctors and at(focus.shown, stated.position):
        return search_menus
    if stated.doctor or stated.has("doctors"):
        return search_doctors
    if stated.has("menus"):
        return search_menus
    if stated.has("not_clinic") or (stated.has("address", "contact") and focus.clinic_meant(stated)):
        return search_clinics
    if stated.clinics:
        return search_menus if procedures or stated.has("price") else search_clinics
    if stated.has("there") and focus.clinic_meant(stated) and (stated.procedures or stated.has("price")):
        return search_menus
    if stated.has("clinics"):
        return search_clinics
    if stated.wishes:
        if len(stated.procedures) > 1 and not stated.by_alias and not stated.has("price"):
            return search_procedures
        return listing or (search_clinics if procedures else None)
    if stated.has("price") and listing and not stated.procedures:
        return listing if focus.waiting else search_menus
    asks = stated.has("explain", *_MEDICAL)
    if stated.has("price") and procedures and focus.has_area and not asks and not focus.waiting:
        return search_menus
    if stated.procedures:
        # A procedure answers a search that waits, or corrects the last one, unless it comes with a question.
        goes_on = listing and not asks and (focus.waiting or stated.unwanted or stated.has("instead"))
        return listing if goes_on else search_procedures
    if procedures and (
        stated.has("explain", "price", "wants_clearance")
        or stated.unwanted
        or (stated.has("wants_ranking", "other_filter") and focus.tool is search_procedures)
    ):
        return search_procedures
    narrows = listing is search_doctors and stated.has("female", "male")
    if narrows or stated.has(
        "wants_ranking", "other_condition", "other_filter", "contact", "foreign_money", "floor"
    ):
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
    wants_another = stated.has("other_area") and "area" not in stated.wishes
    if not (stated.has("other_place") or wants_another) or stated.clinics or stated.has("reviews"):
        return None
    tool = search_doctors if stated.has("doctors") else search_clinics
    offers = []
    for area in request.catalogue(Area):
        there = replace(stated, wishes={**stated.wishes, "area": [area]})
        offers.append(Offer("taps.area", _search(tool, there, focus), {"area": area}, "explore"))
    say = "consult.unlisted_place" if stated.has("other_place") else "tools.search_clinics.ask.area"
    return Proposal(then="ask", say=say, offers=offers)


def _unlisted_position(stated: Stated, focus: Focus) -> Proposal | None:
    if stated.position is None or not focus.shown or stated.clinics or at(focus.shown, stated.position):
        return None
    return Proposal(then="ask", say="consult.unlisted_position", values={"count": len(focus.shown)})


def _with_remarks(proposal: Proposal, stated: Stated) -> Proposal:
    """Keep the area and budget, and say what was asked for that will not be done."""
    step = search_clinics.step(**stated.wishes)
    notes = {name: step[name] for name in stated.wishes if name != "budget" or step[name] >= LEAST_BUDGET}
    tools = {step["tool"] for step in proposal.steps}
    candidates = bool(tools - {search_procedures.name, search_reviews.name})
    lists_several = any(len(step.get("procedures") or ()) != 1 for step in proposal.steps)
    applies = {
        **{cue: stated.has(cue) for cue in (*_MEDICAL, "floor", "foreign_money")},
        **{
            cue: stated.has(cue) and candidates
            for cue in ("wants_ranking", "other_condition", "not_clinic", "contact", "vague_time")
        },
        "other_filter": stated.has("other_filter") and lists_several,
        "doctors_any_price": tools == {search_doctors.name}
        and stated.wishes.get("budget", NO_LIMIT) < NO_LIMIT,
        "no_surgery": search_procedures.name in tools and stated.has("no_surgery"),
        "wants_summary": search_reviews.name in tools and stated.has("wants_summary", "wants_ranking"),
        "reviews_anywhere": search_reviews.name in tools and bool(stated.wishes),
        "no_doctor": request_booking.name in tools and bool(stated.doctor or stated.has("doctors")),
        "one_clinic": len(stated.clinics) > 1,
    }
    remarks = [name for name, holds in applies.items() if holds]
    if remarks and proposal.say in ("", _ASK_CONCERN):
        values = {"remarks": remarks, "asks": bool(proposal.say)}
        proposal = replace(proposal, say="consult.remarks", values=values)
    return replace(proposal, notes=notes)
