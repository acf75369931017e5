"""Whether an order is a prescription that the patient should be taking at home now."""

import re
from datetime import datetime

from .courses import is_over, may_be_over
from .dosages import dosages
from .doses import differ_in_strength
from .periods import has_passed, is_to_come, last_day
from .resources import Coding, Concept
from .tables import UNREADABLE, Row
from .words import says, vocabulary

TAKEN = ("active", "expired", "not-yet-valid")
"""An order's validity period is when it may be dispensed, so its directions hold outside that too."""
UNCLEAR = ("unknown", UNREADABLE)
_SENTENCE_END, _PHRASE_END = re.compile(r"[.;!\n]"), re.compile(r"[:*()\[\]—–]|\s-|-\s")


def status(order: Row, now: datetime) -> str:
    """The recorded status, unless the rest of the record shows that an active order cannot be filled now."""
    if order.status != "active":
        return order.status
    if order.reported or "reported" in _categories(order):
        return "reported"
    if is_inpatient(order):
        return "inpatient"
    if is_over(order, now):
        return "completed"
    closed = order.valid_until if has_passed(order.valid_until, now) else None
    if closed and order.supply_days and (now.date() - last_day(closed, now.tzinfo)).days > order.supply_days:
        return "completed"
    if getattr(order, "changed", False) or _has_two_strengths(order):
        return "unknown"
    if closed:
        return "expired"
    return "not-yet-valid" if is_to_come(order.valid_from, now) else "active"


def is_inpatient(order: Row) -> bool:
    categories = _categories(order)
    return order.intent == "instance-order" or ("inpatient" in categories and "home" not in categories)


def is_in_doubt(order: Row, now: datetime) -> bool:
    """Whether an active order may be finished, held by its words, given at the clinic, or not ours."""
    categories = _categories(order)
    # FHIR's "outpatient" is given on the premises, but many systems use it for what is taken home.
    for_home = "home" in categories and categories <= {"home", "outpatient"}
    on_premises = not for_home and (bool(categories) or _may_need_staff(order))
    # `reported` is unknown for a row from before categories were kept. Nothing else in it can tell.
    unverified = order.reported is None and not order.sample
    held = order.has_note or _is_halted(order)
    return on_premises or unverified or held or is_unnamed(order) or may_be_over(order, now)


def is_unnamed(order: Row) -> bool:
    """Whether the record gives the drug only as a code, so that it may be a controlled one."""
    return any(order.medication == Coding.model_validate(coding).bare for coding in order.codings)


def _has_two_strengths(order: Row) -> bool:
    """Whether the name that the patient reads is not the product that a pharmacy would take from its code."""
    names = (order.medication_ko, *(coding.get("display") for coding in order.codings))
    return any(differ_in_strength(order.medication, name) for name in names if name)


def _is_halted(order: Row) -> bool:
    """Whether its directions stop the medicine itself. "Do not take with alcohol" only limits its use."""
    parts = dosages(order.dosage)
    written = [text for part in parts for text in (part.text, part.patientInstruction)]
    written += [concept.label for part in parts for concept in part.additionalInstruction]
    sentences = (each for text in written for each in _SENTENCE_END.split(text or ""))
    firm = (sentence for sentence in sentences if not says(sentence, "on_condition"))
    return any(says(phrase.strip(), "halted") for sentence in firm for phrase in _PHRASE_END.split(sentence))


def _categories(order: Row) -> set[str]:
    """The kinds of its categories, with "unknown" for any that is not understood."""
    found = set()
    for category in order.categories:
        keys = Concept.model_validate(category).keys
        kinds = {kind for kind, names in vocabulary()["categories"].items() if not keys.isdisjoint(names)}
        found |= kinds or {"unknown"}
    return found


def _may_need_staff(order: Row) -> bool:
    """With no category to go by, any route that is not known to be one for home is in doubt."""
    parts = dosages(order.dosage)
    concepts = (c for part in parts for c in (part.route, part.method, *part.additionalInstruction) if c)
    written = [order.medication, *(c.label or "" for c in concepts)]
    written += [text for part in parts for text in (part.text, part.patientInstruction)]
    odd_route = any(part.route and not _is_home_route(part.route) for part in parts)
    return order.given_by_staff or odd_route or any(says(text, "by_staff") for text in written)


def _is_home_route(route: Concept) -> bool:
    codes = {coding.code for coding in route.coding}
    return not codes.isdisjoint(vocabulary()["home_routes"]) or says(route.label or "", "home_route")
