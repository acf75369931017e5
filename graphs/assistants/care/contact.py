"""Declared plans for symptoms, callbacks, a person and small talk."""

from ....tools import Offer
from ....tools.domains.care.appointments import book_appointment, cancel_appointment, move_appointment
from ....tools.domains.care.contact import refer_symptoms, request_callback
from ....tools.domains.care.prescriptions import quote_instructions, resend_prescription
from ....tools.domains.care.words import says
from ... import Proposal, Request, reading
from .cues import Steps, serves

NOTE_LENGTH = 300
CHOSEN_FOR = (book_appointment, move_appointment, cancel_appointment, resend_prescription, quote_instructions)


@serves("symptoms")
def symptoms(request: Request) -> Proposal:
    asked = (name for name in ("pharmacist", "counsellor") if says(request.text, f"for_{name}"))
    staff = next(asked, "nurse")
    return Proposal([refer_symptoms.step(staff=staff)], offers=[Offer("intents.book.title", intent="book")])


def _gives_details(request: Request) -> bool:
    return bool(reading.phones(request.text) or _says_when(request) or says(request.text, "other_number"))


@serves("callback", _gives_details)
def callback(request: Request) -> Proposal | Steps:
    text = request.text
    noted = {"note": text[:NOTE_LENGTH]} if _says_when(request) or says(text, "about") else {}
    step = request.step(request_callback, **noted)
    if "phone" not in step and says(text, "other_number"):
        return Proposal(then="ask", say="tools.request_callback.ask.phone")
    return [step]


@serves("person")
def person(request: Request) -> Proposal:
    return Proposal(then="handover")


@serves("small_talk")
def small_talk(request: Request) -> Proposal:
    # "Yes" picks nothing from a list, and must not lose the list either.
    if any(request.pending(tool) is not None for tool in CHOSEN_FOR) and reading.yes_or_no(request.text):
        return Proposal(then="ask")
    return Proposal(say="notes.thanked" if says(request.text, "thanks") else "")


def _says_when(request: Request) -> bool:
    text, today = request.text, request.today
    on_a_day = reading.dates(text, today) or reading.date_range(text, today)
    return bool(on_a_day or reading.times(text) or reading.day_part(text) or reading.unread_time(text, today))
