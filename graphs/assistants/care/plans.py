"""What the clinic adds to the reader's own plans, in the words of prompts/care/v1/aliases.yaml."""

from dataclasses import replace

from ....tools import Selector, Tool
from ....tools.domains.care import appointments as visits
from ....tools.domains.care import prescriptions
from ....tools.domains.care.contact import request_callback
from ....tools.domains.care.words import drug_name
from ... import Proposal, Request
from ...understanding.background import is_own
from . import symptoms

NOTE_LENGTH = 300


def resend(request: Request) -> Proposal | None:
    """A drug that the patient names but does not have is "not found", and never replaced by another."""
    proposal, drug = request.propose(prescriptions.resend_prescription), drug_name().search(request.text)
    if drug and proposal and not (proposal.preliminary or all("prescription" in s for s in proposal.steps)):
        step = prescriptions.resend_prescription.step(prescription=Selector(words=drug[0]))
        proposal = replace(proposal, steps=[step], unread=(), read=None)
    elsewhere = request.says("someone_else", "elsewhere") or request.states("phone")
    limit = "notes.own_only" if elsewhere else "notes.both_channels" * request.says("one_channel")
    if proposal and limit:
        return replace(proposal, say=limit, unread=(), whole=False)
    if proposal and proposal.steps and symptoms.is_told_beside(request):
        return replace(proposal, say="notes.symptom_beside", whole=False)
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


def move(request: Request) -> Proposal | None:
    # While a booking waits, "move it to Thursday" corrects that booking.
    if request.pending(visits.book_appointment) is not None and not request.says("appointment"):
        return Proposal(then="book")
    proposal = visit(visits.move_appointment, request)
    if not (proposal and proposal.steps) or proposal.preliminary or request.sure or request.follow_up:
        return proposal
    # A day and a time alone ask for a new appointment, unless one that stands is on that day.
    days = {each.starts.date() for each in request.records(visits.Appointment)}
    stated = {tag.value for tag in request.message.values if tag.kind == "date"}
    meant = days & stated or request.says("move") or not stated
    return proposal if meant else Proposal(then="book")


def visit(write: Tool, request: Request) -> Proposal | None:
    """The reader's plan, with a word on each part of the request that the clinic cannot serve."""
    proposal, tags = request.propose(write), request.keywords
    noted = {name: request.says(name) for name in ("someone_else", "doctor_trait", "symptoms")}
    if proposal and proposal.unread:  # "엄마 대신" is worded as ruling her out, but speaks for her
        noted["someone_else"] = any(tag.value == "someone_else" for tag in tags)
    noted["someone_else"] &= not is_own(request.message, tags, "someone_else", "appointment", "appointments")
    if proposal and proposal.steps and any(noted.values()):
        unread = () if noted["someone_else"] or noted["doctor_trait"] else proposal.unread
        return replace(proposal, say="notes.visit", values=noted, unread=unread, whole=False)
    return proposal


def callback(request: Request) -> Proposal | None:
    """Whatever else is said of the call, such as when and why, is for the staff, so it goes in the note."""
    is_timed = request.states("date", "period", "time", "part", "vague")
    noted = request.says("about") or is_timed or request.reading(request_callback, "phone").unread
    held = {"note": request.text[:NOTE_LENGTH]} if noted else {}
    goes_on = request.follow_up and (request.says("about", "other_number") or is_timed)
    proposal = replace(request, sure=request.sure or goes_on).propose(request_callback, **held)
    if proposal and proposal.steps and "phone" not in proposal.steps[0] and request.says("other_number"):
        return Proposal(then="ask", say="tools.request_callback.ask.phone")
    return replace(proposal, unread=(), read=None) if proposal and noted else proposal
