"""A small assistant whose effects land in a file, so that they can be counted across processes."""

import os
import time
from pathlib import Path

from handrail.graphs import Assistant, Intent
from handrail.graphs.assistants.korea import KOREA
from handrail.tools import Context, Record, tool


class Prescription(Record):
    drug: str


def _folder():
    return Path(os.environ["PHARMACY_FOLDER"])


def sent(user):
    file = _folder() / f"{user}.sent"
    return file.read_text().split() if file.exists() else []


def trouble(user, kind):
    """Make the user's sends go wrong after they take effect: "lost", "stalled", or "" for not at all."""
    (_folder() / f"{user}.trouble").write_text(kind)


def _trouble(user):
    file = _folder() / f"{user}.trouble"
    return file.read_text() if file.exists() else ""


@tool(scopes=["rx:read"], effect="read", sensitivity="personal")
def list_prescriptions() -> list[Prescription]:
    """List the patient's prescriptions."""
    return [Prescription(id="1", drug="Lisinopril"), Prescription(id="2", drug="Oxycodone")]


@tool(
    scopes=["rx:send"],
    effect="write",
    sensitivity="personal",
    timeout=15,
    confirm="Resend {{ prescription.drug }}?",
    receipt="{{ prescription.drug }} was sent.",
)
def resend(ctx: Context, prescription: Prescription) -> None:
    """Send a prescription again."""
    with (_folder() / f"{ctx.user_id}.sent").open("a") as file:
        print(prescription.drug, file=file)
    while _trouble(ctx.user_id) == "stalled":
        time.sleep(0.02)
    if _trouble(ctx.user_id) == "lost":
        raise ConnectionError(f"no answer about {prescription.drug}")


@resend.approval
def controlled(prescription: Prescription) -> bool:
    return prescription.drug == "Oxycodone"


LOOK = ["Show my prescriptions", "What medicines am I on?", "List my medication", "내 처방 목록 보여줘"]
RESEND = ["Resend my lisinopril", "Resend my oxycodone", "Send my prescription again", "처방전 다시 보내줘"]
PERSON = [
    "I want to talk to a person",
    "Get me a human",
    "Can I speak to your staff?",
    "상담원 연결해 주세요",
]
pharmacy = Assistant(
    "pharmacy",
    "a pharmacy's chat",
    [
        Intent("look", "See prescriptions.", [list_prescriptions], LOOK),
        Intent("resend", "Resend a prescription.", [list_prescriptions, resend], RESEND),
        Intent("person", "Talk to staff.", examples=PERSON, handover=True),
    ],
    fill={
        "prescription": lambda db, cards, language: [{**card, "leaflet": "Take with water"} for card in cards]
    },
    **KOREA,
)
# It has no tools, so after an alarm it has no request to go on with, and offers to wave the alarm off.
reception = Assistant(
    "reception",
    "a reception's chat",
    [
        Intent("talk", "Chat.", examples=["Say something", "Good morning"], prose=True),
        Intent("person", "Talk to staff.", examples=PERSON, handover=True),
    ],
    **KOREA,
)
