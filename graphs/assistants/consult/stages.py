"""Which search comes next in a consultation, and with what."""

from typing import Any

from ....tools import Selector, Tool
from ....tools.domains.consult.records import Procedure
from ....tools.domains.consult.searches import SEARCHES, part_offers
from ... import Proposal
from .focus import Focus
from .said import Said

PROCEDURES, CLINICS, MENUS, DOCTORS, REVIEWS = SEARCHES
GENDERS = {"female": "female", "not_male": "female", "male": "male", "not_female": "male"}
ASKS_FOR = {"review": REVIEWS, "doctor": DOCTORS} | dict.fromkeys(GENDERS, DOCTORS)
ASKS_FOR |= {"menu": MENUS, "clinic": CLINICS}
MEDICAL = ("wants_diagnosis", "wants_clearance")
LIMITS = ("wants_ranking", "other_condition", "other_filter", "contact", "foreign_money")


def explore(said: Said, focus: Focus) -> Proposal | None:
    if said.has("back", "restart") and not (said.searches or said.has("review")):
        return _back(said, focus)
    tool, more = _stage(said, focus), said.has("more") and not (said.searches or said.fitting.unwanted)
    other_clinics = tool is CLINICS and focus.step.get("name")
    if more and focus.listing and tool in (None, CLINICS, focus.listing) and not other_clinics:
        return Proposal([{**focus.step, "page": (focus.step.get("page") or 1) + (not focus.waiting)}])
    if more and focus.tool is REVIEWS and tool in (None, REVIEWS) and not _topic(said):
        return Proposal(say="consult.more_reviews")
    if tool is None and said.has("not_book", "thanks"):
        return Proposal(say="consult.not_booked" if said.has("not_book") else "consult.welcome")
    if tool is None and not (said.wishes or said.fitting.unwanted or said.has("procedure", *MEDICAL)):
        if said.request.interrupts or not said.request.sure:
            return None
        # The list stays on screen, with a word on what was not understood.
        return Proposal([focus.step]) if focus.listing else ask_concern(said)
    has_subject = focus.procedures or (focus.clinic and tool is not PROCEDURES)
    if tool is None or (tool in (PROCEDURES, MENUS) and not has_subject):
        return ask_concern(said)
    # "Prices and reviews" is two searches. Reviews go last, since they never need a question answered.
    also = {_named(part) or ("price" in part and MENUS) for part in said.parts() if tool is not PROCEDURES}
    also -= {CLINICS} if has_subject and tool is not CLINICS else {CLINICS, MENUS}
    steps = [step for each in SEARCHES if each in {tool, *also} for step in search(each, said, focus)]
    return Proposal(list({step["tool"]: step for step in steps}.values()))


def _named(cues: set[str]) -> Tool | None:
    return next((tool for cue, tool in ASKS_FOR.items() if cue in cues), None)


def _stage(said: Said, focus: Focus) -> Tool | None:
    """The search that the message asks for, in its own words or as the next step from the last one."""
    listing, asks = focus.listing, said.has("explain", "downtime", "other_procedure", *MEDICAL)
    named = _named(said.cues) or (None if said.procedures or said.has("price") else _named(said.told))
    if named not in (None, CLINICS) or said.named("doctor"):
        return MENUS if named is DOCTORS and focus.picked and said.has("price") else named or DOCTORS
    if said.has("not_clinic") or (said.has("address", "contact") and focus.clinic):
        return CLINICS
    if said.clinics:
        is_inside = focus.procedures or said.has("price", "procedure") or said.clinics[0] in focus.listed
        return MENUS if is_inside else CLINICS
    if focus.clinic and (focus.picked or said.has("there")) and not asks:
        return MENUS
    several = len(said.fitting.beside(focus.earlier) if said.procedures else ()) > 1
    compares = several and not (said.fitting.by_alias or said.has("price"))
    if named or (said.wishes and not compares):
        return named or listing or (CLINICS if focus.procedures else None)
    if said.has("price") and (listing or said.request.notes.get("area")) and not said.has(*MEDICAL):
        return listing if focus.waiting else MENUS
    if said.procedures:  # it answers a search that waits, or corrects the last one, unless it is a question
        bare = said.named("procedure") and not said.phrases()
        goes_on = focus.waiting or said.fitting.unwanted or said.has("instead") or bare
        return listing if listing and goes_on and not (asks or compares) else PROCEDURES
    if focus.picked:
        return MENUS
    if said.has("price") or (
        focus.procedures and (said.fitting.unwanted or asks or said.position is not None)
    ):
        return PROCEDURES
    return focus.tool if said.has(*LIMITS, "wants_summary") else None


def search(tool: Tool, said: Said, focus: Focus, **given: Any) -> list[dict[str, Any]]:
    """A step for `tool`, after one that lists the procedures if the customer must choose among several."""
    doctors, procedures = said.named("doctor"), focus.procedures
    name = doctors[0] if doctors and tool is DOCTORS else focus.clinic
    of_listed = not (name or said.wishes) and procedures == focus.earlier
    # A clinic's doctors and reviews are all of them, whichever procedure led there.
    if tool in (REVIEWS, DOCTORS) and (name or len(procedures) > 1) and not said.procedures:
        procedures = []
    args = said.wishes | {
        "name": name,
        "procedures": procedures,
        "procedure": Selector() if len(procedures) > 1 else next(iter(procedures), None),
        "gender": said.choice(GENDERS, focus.step.get("gender")),
        "query": tool is REVIEWS and _topic(said),
        "among": of_listed and focus.listed,
    }
    step = tool.step(**{key: value for key, value in (args | given).items() if key in tool.params and value})
    return [PROCEDURES.step(procedures=procedures), step] if len(procedures) > 1 else [step]


def _topic(said: Said) -> str:
    """What reviews should be about: the words that ask for nothing else."""
    price = ["price"] if len(said.parts()) == 1 else []
    return " ".join(said.phrases("explain", "downtime", "injection", "other_condition", *price))


def _back(said: Said, focus: Focus) -> Proposal:
    """Show an earlier stage again: the one that the message names, or else the one before this."""
    stages = [MENUS, CLINICS, PROCEDURES]
    before = stages.index(focus.tool) + 1 if focus.tool in stages else 0
    start = next((n for n, cue in enumerate(("menu", "clinic", "procedure")) if said.has(cue)), before)
    for tool in stages[start:] if said.has("back") else ():
        if (args := said.request.last(tool)) is not None:
            return Proposal([{"tool": tool.name, **args}])
    if said.has("back") and focus.procedures and focus.tool is not PROCEDURES:
        return Proposal(search(PROCEDURES, said, focus)[:1])
    return ask_concern(said)


def ask_concern(said: Said, say: str = "consult.ask_concern") -> Proposal:
    return Proposal(then="ask", say=say, offers=part_offers(said.request.catalogue(Procedure)))
