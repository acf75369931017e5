"""Tickets as operators are shown them. None of this goes to a customer."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from ...tools import Part
from ...tools.definition.outcomes import Outcome
from ...tools.storage.tickets import Note
from ..chat.views import Handoff, Message, View


class Ticket(Handoff):
    thread_id: str
    user_id: str
    customer: str | None = Field(description="Their name, if the assistant knows it.")
    assistant: str
    queue: str
    reason: str
    said: str = Field(description="Their latest message if it waits for the holder, or else their request.")
    to_do: list[str] = Field(description="What its turns have left for staff to do, such as a call.")
    operator: str | None = Field(description="Who holds it, or whom an open ticket was passed to.")
    operator_name: str | None
    waiting_since: datetime | None = Field(description="Null if staff had the last word, or it is closed.")
    unanswered: int = Field(description="How many of the customer's messages wait for the holder.")
    alerted_at: datetime | None = Field(description="When it was last announced.")
    reminders: int = Field(description="How often it has been announced again, being urgent and unclaimed.")
    created_at: datetime
    updated_at: datetime


class WritePart(Part):
    name: str
    title: str


class Write(View):
    key: str = Field(description="The idempotency key that the tool was given.")
    tool: str
    title: str
    subject: str = Field(description="What it is about, such as a medicine.")
    confirmed: str = Field(description="The question that the customer said yes to.")
    state: Literal["awaiting", "running"] | Outcome = Field(
        description="`awaiting` needs approving or declining, and `unknown` needs settling."
    )
    for_staff: bool = Field(description="It only recorded work that staff must do, such as a call.")
    parts: list[WritePart]
    ticket_id: int | None = Field(description="The ticket on which it is decided, until it is settled.")
    at: datetime


class Act(View):
    """One entry of a ticket's history."""

    id: int
    ticket_id: int
    at: datetime
    operator: str = Field(description="Empty if the service did it.")
    operator_name: str
    action: str = Field(examples=["claimed", "noted", "transferred"])
    text: str | None = Field(description="An internal note, or the write that was decided.")
    message_id: str | None = None
    queue: str | None = None
    urgent: bool | None = None
    to: str | None = None
    to_name: str | None = None
    seen: int | None = Field(None, description="For an ending: the last message that the operator had read.")


class Case(Ticket):
    """A ticket with all that an operator needs to work on it."""

    notes: list[Note] = Field(description="What each turn that needed staff left for them.")
    writes: list[Write]
    messages: list[Message]
    history: list[Act]
    elsewhere: list[Act] = Field(description="The messages and notes of staff on the thread's other tickets.")


class Colleague(View):
    id: str
    name: str
    present: bool = Field(description="They have used the desk in the last few minutes.")


class Overview(View):
    """What an operator must not miss, whatever they are looking at."""

    waiting: dict[str, int] = Field(description="Each queue, with its number of unclaimed tickets.")
    mine: int
    pressing: list[Ticket] = Field(
        description="Tickets whose customer waits for an answer: urgent ones, and then your own."
    )
    colleagues: list[Colleague]
    timezone: str
