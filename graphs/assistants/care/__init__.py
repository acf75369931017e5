"""The care assistant: prescriptions, appointments and a way to the clinic's staff."""

from datetime import datetime

from ....prompts import folder
from ....tools import Database
from ....tools.domains.care import chart, tables
from ....tools.domains.care.appointments import (
    book_appointment,
    cancel_appointment,
    find_new_times,
    find_slots,
    list_appointments,
    move_appointment,
)
from ....tools.domains.care.contact import ask_pharmacist, refer_symptoms, request_callback
from ....tools.domains.care.fhir.export import export
from ....tools.domains.care.fhir.load import load
from ....tools.domains.care.notify import Webhook
from ....tools.domains.care.personal import PERSONAL
from ....tools.domains.care.prescriptions import (
    list_prescriptions,
    quote_instructions,
    resend_prescription,
    show_prescriptions,
)
from ....tools.domains.care.sample import open_clinic
from ... import Assistant, Data, Intent
from . import contact, medicines, visits


def _start(db: Database, now: datetime) -> None:
    Webhook.configured()  # A wrong address stops the start, not a patient's resend.
    open_clinic(db, now)


assistant = Assistant(
    "care",
    "a clinic's patient chat",
    [
        Intent("resend", tools=[list_prescriptions, resend_prescription], plan=medicines.resend),
        Intent("prescriptions", tools=[list_prescriptions, show_prescriptions], plan=medicines.show),
        Intent(
            "instructions",
            tools=[list_prescriptions, quote_instructions, ask_pharmacist],
            plan=medicines.quote,
        ),
        Intent("book", tools=[find_slots, book_appointment], plan=visits.book),
        Intent("appointments", tools=[list_appointments], plan=visits.show),
        Intent("move", tools=[list_appointments, find_new_times, move_appointment], plan=visits.move),
        Intent("cancel", tools=[list_appointments, cancel_appointment], plan=visits.cancel),
        Intent("symptoms", tools=[refer_symptoms], plan=contact.symptoms),
        Intent("callback", tools=[request_callback], plan=contact.callback),
        Intent("small_talk", plan=contact.small_talk),
        Intent("person", handover=True, plan=contact.person),
    ],
    prompts=folder("care"),
    data=Data(tables.MIGRATIONS, _start, load, export, chart.identifiers, PERSONAL),
    after_ticket=["callback"],
)
