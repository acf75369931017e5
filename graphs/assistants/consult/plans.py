"""Whose message it is, the booking requests, and what must be said beside a plan."""

from dataclasses import replace
from typing import Any

from ....tools import Offer, Selector, where
from ....tools.domains.consult.bookings import list_requests, request_booking, withdraw_request
from ....tools.domains.consult.records import ANYWHERE, Area, Booking, Menu
from ....tools.domains.consult.searches import LEAST_BUDGET, NO_LIMIT, SEARCHES
from ... import Proposal, Request
from ...understanding.figures import take_hour
from . import stages
from .focus import Focus
from .said import Said
from .stages import ASKS_FOR, CLINICS, DOCTORS, MENUS, PROCEDURES, REVIEWS, search

# Every card answers these cues, or else they ask for nothing.
_SETTLED = {"price", "budget", "explain", "downtime", "procedure", "instead", "chatter"}
_UNCHANGED = {"move": "to_move", "not_withdraw": "not_withdrawn", "not_book": "not_booked"}


def plan(intent: str, request: Request) -> Proposal | None:
    """One function serves every intent, so that they cannot disagree on whose message it is."""
    said = Said(request)
    focus, held = Focus(said), request.pending(request_booking)
    when = {name: value for name, value in request.read(request_booking).items() if name != "menu"}
    if focus.waiting and said.has("indifferent") and not (said.wishes or said.has(*ASKS_FOR)):
        said.wishes = {"budget": NO_LIMIT} if focus.step.get("area") else {"area": [Selector.of(ANYWHERE)]}
    if held is None and when and request.follow_up and intent == "book" and not request.latest(Booking):
        held = request.last(request_booking)  # a day that was refused leaves no question open
    if not when and (hour := take_hour(said, (held or {}).get("at"))):
        when = {"at": hour}
    owner = _owner(said, focus, when, held) or (intent if request.sure or intent == "explore" else "")
    if owner != intent:
        return Proposal(then=owner) if owner else None
    if intent == "requests":
        return _requests(said)
    found = _unlisted(said, focus)
    found = found or (_book(said, focus, when, held) if intent == "book" else stages.explore(said, focus))
    return found and _with_remarks(found, said, focus)


def _owner(said: Said, focus: Focus, when: dict[str, Any], held: Any) -> str:
    booked = said.request.latest(Booking)
    moves = said.has("move") and booked and held is None and not said.searches
    if (
        moves
        or said.has("requests")
        or ({"book", "wants_diagnosis"} <= said.cues and not said.searches)  # what they have is a booking
        or (said.has("withdraw", "not_withdraw") and (booked or said.has("book")))
    ):
        return "requests"
    if said.has("review", "back", "restart") or (said.has("not_book") and not when):
        return "explore"
    answers = held is not None and (when or said.searches or said.wishes or said.position is not None)
    settled = focus.picked or (said.clinics and focus.procedures)  # with a day, that can only be a booking
    if said.has("book") or (
        (answers or (settled and when)) and not said.has("doctor", "explain", "downtime")
    ):
        return "book"
    asks = not when and (said.wishes or (said.has(*ASKS_FOR) and not said.request.sure))
    return "explore" if asks or said.fitting.is_inferred or said.fitting.downtime is not None else ""


def _book(said: Said, focus: Focus, when: dict[str, Any], held: Any) -> Proposal:
    args = {**(held or {}), **when}
    for name, kinds in (("day", ("date", "period", "vague")), ("at", ("time", "part"))):
        if said.take(*kinds) and name not in when:  # "next week" replaces what was held with nothing
            args.pop(name, None)
            said.cues.add(f"vague_{name}")
    if args.get("menu") and not (said.searches or focus.waiting or said.position is not None):
        return Proposal([request_booking.step(**args)])
    if focus.shown and isinstance(focus.shown[0], Menu) and not said.searches:
        return Proposal([request_booking.step(**args | {"menu": focus.picked or Selector()})])
    if not (focus.procedures or focus.clinic):
        return stages.ask_concern(said, "consult.book_what")
    menu = where(("price", "min", "")) if said.has("cheapest") else focus.waiting and args.get("menu")
    booking = request_booking.step(**args | {"menu": menu or Selector()})
    return Proposal([*search(MENUS, said, focus), booking])


def _requests(said: Said) -> Proposal | None:
    if not said.has("withdraw"):
        say = next((f"consult.{text}" for cue, text in _UNCHANGED.items() if said.has(cue)), "")
        return Proposal([list_requests.step()], say=say, read=said.only(*_SETTLED), whole=True)
    # In "cancel it and book Friday" and "all but Friday's", Friday is not the one to withdraw.
    books = any("book" in part and "withdraw" not in part for part in said.parts())
    if books or said.has("not_clinic") or not all(tag.wanted for tag in said.message.values):
        return Proposal([withdraw_request.step(booking=Selector())], say="consult.book_next" * books)
    if not said.clinics:
        return replace(said.request, sure=True).propose(withdraw_request)
    # A named clinic that has no request must find none, rather than the only request there is.
    field = "clinic_ko" if said.request.language == "ko" else "clinic"
    days: list[Any] = [("day", "eq", tag.value) for tag in said.values("date") if tag.value]
    return Proposal([withdraw_request.step(booking=where((field, "eq", said.clinics[0]), *days[:1]))])


def _unlisted(said: Said, focus: Focus) -> Proposal | None:
    """A question, if the message speaks of an area, or a place in a list, that there is not."""
    if said.position is not None and focus.shown and not (focus.picked or said.clinics):
        return Proposal(then="ask", say="consult.unlisted_position", values={"count": len(focus.shown)})
    unlisted = said.has("other_place") and not said.named("area")
    wants_another = said.has("other_area") and "area" not in said.wishes
    if not (unlisted or wants_another) or said.clinics or said.has("review"):
        return None
    tool, areas = DOCTORS if said.has("doctor") else CLINICS, said.request.catalogue(Area)
    offers = [Offer("taps.area", search(tool, said, focus, area=[a]), {"area": a}, "explore") for a in areas]
    say = "consult.unlisted_place" if unlisted else "tools.search_clinics.ask.area"
    return Proposal(then="ask", say=say, offers=offers)


def _with_remarks(proposal: Proposal, said: Said, focus: Focus) -> Proposal:
    """Keep the area and budget, and say what was asked for that will not be done."""
    planned, wishes = {step["tool"] for step in proposal.steps}, CLINICS.step(**said.wishes)
    tools = {tool for tool in (*SEARCHES, request_booking) if tool.name in planned}
    books, candidates = request_booking in tools, tools - {PROCEDURES, REVIEWS}
    of_doctor = said.named("doctor") or said.has("doctor", *stages.GENDERS) or focus.tool is DOCTORS
    is_limited, has_gender = said.fitting.downtime is not None, said.has(*stages.GENDERS)
    by_speciality = DOCTORS in tools or (candidates and not focus.procedures)
    held_area = focus.waiting and focus.step.get("area")
    has_list = focus.shown or focus.tool is PROCEDURES or len(focus.earlier) > 1
    applies = {
        **{cue: said.has(cue) for cue in (*stages.MEDICAL, *stages.LIMITS, "not_clinic", "vague_at")},
        **{cue: said.has(cue) and candidates for cue in ("wants_ranking", "other_condition")},
        "speciality": said.has("speciality") and by_speciality and not said.clinics,
        "other_filter": said.has("other_filter", "not_explain"),
        **said.fitting.remarks(focus.procedures, focus.earlier),
        "any_downtime": said.has("downtime") and not (is_limited or REVIEWS in tools or said.has("explain")),
        "told_gender": said.told & stages.GENDERS.keys() and DOCTORS in tools and not has_gender,
        "doctors_any_price": tools == {DOCTORS} and wishes.get("budget", NO_LIMIT) < NO_LIMIT,
        "wants_summary": REVIEWS in tools and said.has("wants_summary", "wants_ranking"),
        "reviews_anywhere": REVIEWS in tools and (said.wishes or said.has("other_place") or held_area),
        "no_list": said.message.places and said.position is not None and not (has_list or said.clinics),
        "no_doctor": books and of_doctor,
        "one_procedure": tools == {PROCEDURES} and said.wishes and len(focus.procedures) > 1,
        "one_clinic": len(said.clinics) > 1,
    }
    remarks = [name for name, holds in applies.items() if holds]
    if remarks and proposal.say in ("", "consult.ask_concern"):
        values = {"remarks": remarks, "asks": proposal.say, "kept": focus.procedures}
        proposal = replace(proposal, say="consult.remarks", values=values)
    # Procedures, and anything that the customer wonders about, are for a model to explain.
    wonders = remarks or said.has("explain", "downtime") or said.guesses or said.fitting.is_inferred
    notes = {name: wishes[name] for name in said.wishes if name != "budget" or wishes[name] >= LEAST_BUDGET}
    topic = any(step.get("query") for step in proposal.steps)  # reviews take the rest as their topic
    whole = bool(tools) and not (PROCEDURES in tools or wonders or topic or said.message.conditions)
    met = {"cheapest": not focus.shown, "not_book": not books, "there": focus.clinic}
    read = said.only(*_SETTLED, *filter(met.get, met), "anywhere" * bool(said.named("area", wanted=False)))
    return replace(proposal, notes=notes, read=None if topic else read, whole=whole)
