"""What the clinic adds to the reader's own plans.

Its words for things are in prompts/care/v1/aliases.yaml.
"""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from ....tools import Offer, Selector, Tool
from ....tools.domains.care import appointments as visits
from ....tools.domains.care import prescriptions
from ....tools.domains.care.contact import refer_symptoms, request_callback
from ....tools.domains.care.words import drug_name
from ... import Proposal, Request

NOTE_LENGTH = 300
OPEN_ENDED = timedelta(days=30)


def resend(request: Request) -> Proposal | None:
    proposal = _of_named_drug(request, request.propose(prescriptions.resend_prescription))
    if proposal and not proposal.steps and request.says("show"):  # "don't send them, just show them"
        return Proposal(then="prescriptions")
    elsewhere = request.says("someone_else", "elsewhere") or _states(request, "phone")
    limit = "notes.own_only" if elsewhere else "notes.both_channels" * request.says("one_channel")
    return replace(proposal, say=limit, unread=(), whole=False) if proposal and limit else proposal


def _of_named_drug(request: Request, proposal: Proposal | None) -> Proposal | None:
    """A drug that the patient names but does not have is "not found", and never replaced by another."""
    drug = drug_name().search(request.text)
    if (
        proposal
        and drug
        and proposal.steps
        and not (proposal.preliminary or "prescription" in proposal.steps[0])
    ):
        step = prescriptions.resend_prescription.step(prescription=Selector(words=drug[0]))
        return replace(proposal, steps=[step], unread=(), read=None)
    return proposal


def show(request: Request) -> Proposal | None:
    if request.says("ask_pharmacist"):  # a list of medicines is no answer to "are they safe for me?"
        return Proposal(then="instructions")
    proposal = request.propose(prescriptions.show_prescriptions)
    if proposal is None or proposal.preliminary:
        return proposal
    has_none = not request.records(prescriptions.Prescription)
    if has_none or (request.says("history") and not proposal.definite):
        return replace(proposal, steps=[prescriptions.list_prescriptions.step()])
    chosen = [{**selector, "all": True} for selector in proposal.steps[0].get("prescriptions") or [{}]]
    return replace(proposal, steps=[prescriptions.show_prescriptions.step(prescriptions=chosen)])


def book(request: Request) -> Proposal | None:
    return _visit(request, visits.book_appointment, request.records(visits.Slot))


def move(request: Request) -> Proposal | None:
    # While a booking waits, "move it to Thursday" corrects that booking.
    if request.pending(visits.book_appointment) is not None and not request.says("appointment"):
        return Proposal(then="book")
    proposal = _visit(request, visits.move_appointment, request.records(visits.NewTime))
    if not (proposal and proposal.steps) or proposal.preliminary or request.sure or request.follow_up:
        return proposal
    # A day and a time alone ask for a new appointment, unless one that stands is on that day.
    days = {each.starts.date() for each in request.records(visits.Appointment)}
    stated = {tag.value for tag in request.message.values if tag.kind == "date"}
    meant = days & stated or request.says("move", "later", "earlier") or not stated
    return proposal if meant else Proposal(then="book")


def cancel(request: Request) -> Proposal | None:
    return _visit(request, visits.cancel_appointment, [])


def _visit(request: Request, write: Tool, shown: list[Any]) -> Proposal | None:
    """The reader's plan, with a word on each part of the request that the clinic cannot serve."""
    nudge = next((name for name in ("later", "earlier", "other_times") if request.says(name)), None)
    nudged = nudge and shown and request.follow_up and not request.message.values
    held = _beyond([each.starts for each in shown], nudge, request.today) if nudge and nudged else {}
    doctors = {each.doctor for each in shown}
    if request.says("other_doctor") and request.follow_up and len(doctors) == 1:
        held |= {"doctor": None, "not_doctor": doctors.pop()}
    proposal = replace(request, sure=request.sure or bool(held)).propose(write, **held)
    if proposal and not proposal.steps and request.says("show"):
        return Proposal(then="appointments")
    noted = {name: request.says(name) for name in ("someone_else", "doctor_trait", "symptoms")}
    if proposal and proposal.steps and any(noted.values()):
        unread = () if noted["someone_else"] or noted["doctor_trait"] else proposal.unread
        return replace(proposal, say="notes.visit", values=noted, unread=unread, whole=False)
    return proposal


def _beyond(shown: list[datetime], nudge: str, today: date) -> dict[str, Any]:
    """A search past the times shown: within their day if they share one, or else on other days."""
    first, last, minute = min(shown), max(shown), timedelta(minutes=1)
    if first.date() == last.date() and nudge != "other_times":
        later, earlier = ((last + minute).time(), time(23, 59)), (time(0), (first - minute).time())
        start, end = later if nudge == "later" else earlier
        return {"day": first.date(), "last_day": None, "time": start, "last_time": end}
    if nudge == "earlier":
        return {"day": today, "last_day": max(today, first.date() - timedelta(days=1))}
    return {"day": last.date() + timedelta(days=1), "last_day": last.date() + OPEN_ENDED}


def symptoms(request: Request) -> Proposal | None:
    """It is never `whole`, so that a model gives its opinion on every symptom."""
    proposal = request.propose(refer_symptoms)
    offers = [Offer("intents.book.title", intent="book")]
    return proposal and replace(proposal, offers=offers, unread=(), read=None, whole=False)


def callback(request: Request) -> Proposal | None:
    noted = request.says("about") or _states(request, "date", "period", "time", "part", "vague")
    held = {"note": request.text[:NOTE_LENGTH]} if noted else {}
    goes_on = request.follow_up and (noted or request.says("other_number"))
    proposal = replace(request, sure=request.sure or goes_on).propose(request_callback, **held)
    if proposal and proposal.steps and "phone" not in proposal.steps[0] and request.says("other_number"):
        return Proposal(then="ask", say="tools.request_callback.ask.phone")
    return replace(proposal, unread=(), read=None) if proposal and noted else proposal


def _states(request: Request, *kinds: str) -> bool:
    return any(tag.kind in kinds for tag in request.message.values)
