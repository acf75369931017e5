"""The care assistant: prescriptions, appointments and a way to the clinic's staff."""

from functools import partial

from ....prompts import folder
from ....tools.domains.care import appointments, prescriptions, records, tables
from ....tools.domains.care.contact import ask_pharmacist, patient_contact, refer_symptoms, request_callback
from ....tools.domains.care.fhir.export import export
from ....tools.domains.care.live.checkup import checkup
from ....tools.domains.care.words import vocabulary
from ... import Assistant, Data, Intent
from ..korea import KOREA
from . import plans, symptoms

_PRESCRIBED, _BOOKED = prescriptions.list_prescriptions, appointments.list_appointments
_QUOTE = [prescriptions.quote_instructions, ask_pharmacist]
_MOVE = [appointments.find_new_times, appointments.move_appointment]
_book = partial(plans.visit, appointments.book_appointment)
_cancel = partial(plans.visit, appointments.cancel_appointment)
_PURPOSES = {word: said for words, said in vocabulary()["purposes"].items() for word in words.split()}

assistant = Assistant(
    "care",
    "a clinic's patient chat",
    [
        Intent("resend", tools=[_PRESCRIBED, prescriptions.resend_prescription], plan=plans.resend),
        Intent("prescriptions", tools=[_PRESCRIBED, prescriptions.show_prescriptions], plan=plans.show),
        Intent("instructions", tools=[_PRESCRIBED, *_QUOTE], plan=prescriptions.quote_instructions),
        Intent("book", tools=[appointments.find_slots, appointments.book_appointment], plan=_book),
        Intent("appointments", tools=[_BOOKED]),
        Intent("move", tools=[_BOOKED, *_MOVE], plan=plans.move),
        Intent("cancel", tools=[_BOOKED, appointments.cancel_appointment], plan=_cancel),
        Intent("symptoms", tools=[refer_symptoms], plan=symptoms.plan, ahead_of=symptoms.AHEAD_OF),
        Intent("callback", tools=[request_callback], plan=plans.callback),
        Intent("small_talk"),
        Intent("person", handover=True),
    ],
    prompts=folder("care"),
    documents=folder("care") / "documents",
    data=Data(
        tables.MIGRATIONS,
        records.start,
        records.load,
        export,
        records.identifiers,
        tables.PERSONAL,
        checkup=checkup,
    ),
    aliases={**_PURPOSES, **vocabulary("departments")},
    texts={"examples.doctor": list(vocabulary("departments"))},
    after_ticket=["callback"],
    screen="health",
    contact=patient_contact,
    queues=["nurse", "pharmacist", "counsellor", "reception"],
    **KOREA,
)
