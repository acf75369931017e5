"""An operator's routes. Each action returns the ticket as it then stands."""

from collections.abc import AsyncIterable, Awaitable
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Field, StrictBool

from ...tools import Contact
from ..chat.views import PAGE
from ..desk import NotOnDesk, search
from ..desk.views import Case, Overview, Ticket
from . import access
from .access import GUARDED, MAX_NUMBER, Id, IdempotencyKey, Number, Working
from .identity import Identity
from .turns import Body
from .worker import Worker

router = APIRouter(prefix="/v1/tickets", tags=["Desk"], responses=GUARDED)


class OperatorMessage(Body):
    text: str = Field(examples=["Hello, I am looking into this now."])


class Settlement(Body):
    happened: StrictBool
    part: str | None = Field(None, max_length=255, description="Leave it out for all that are in doubt.")


class Transfer(Body):
    queue: str | None = Field(None, max_length=255, examples=["support"])
    to: str | None = Field(None, max_length=255, description="A colleague's id.")
    urgent: StrictBool | None = Field(None, description="Leave it out to keep it. The urgent queue sets it.")
    note: str = Field("", description="An internal note for whoever takes it.")


async def _checked_in(worker: Working, who: access.Operator) -> Identity:
    await worker.desk.staff.check_in(who.user_id, who.name)
    return who


Operator = Annotated[Identity, Depends(_checked_in)]
Name = Annotated[str | None, Query(max_length=255)]
Seen = Annotated[
    int | None,
    Query(ge=0, le=MAX_NUMBER, description="The `seq` of the last message read. A newer one is a 409."),
]


@router.get("")
async def list_tickets(
    worker: Working,
    who: Operator,
    closed: bool | None = None,
    queue: Name = None,
    mine: bool = False,
    user: Name = None,
    q: Annotated[
        str, Query(max_length=search.MAX_CHARACTERS, description="A number, a customer, or words written.")
    ] = "",
    limit: Annotated[int, Query(ge=1, le=PAGE)] = 100,
    offset: Annotated[int, Query(ge=0, le=MAX_NUMBER)] = 0,
) -> list[Ticket]:
    """Live tickets, urgent first and then oldest first; or closed ones, latest first.

    With `q` or `user` it lists both kinds, unless `closed` says which.
    """
    wanted = {"closed": closed, "queue": queue, "mine": mine, "user": user, "search": q}
    return await worker.desk.queue(who.user_id, **wanted, limit=limit, offset=offset)


@router.get("/overview")
async def read_overview(worker: Working, who: Operator) -> Overview:
    """What must not be missed, whatever list is on the screen; and the queues and colleagues."""
    return await worker.desk.overview(who.user_id)


@router.get("/{ticket_id}")
async def read_ticket(worker: Working, who: Operator, ticket_id: Number) -> Case:
    """The reason, the transcript, and what was and was not done."""
    return await worker.desk.read(ticket_id, who.user_id)


@router.get("/{ticket_id}/contact")
async def read_contact(worker: Working, who: Operator, ticket_id: Number) -> Contact:
    """Who the customer is and how to reach them, as far as the assistant knows. Each look is audited."""
    return await worker.desk.contact(ticket_id, who.user_id)


async def _followed(worker: Working, who: Operator, ticket_id: Number) -> Case:
    worker.live.admit(who)
    return await worker.desk.read(ticket_id, who.user_id)


@router.get("/{ticket_id}/events", response_class=EventSourceResponse)
async def follow_ticket(
    worker: Working, who: Operator, first: Annotated[Case, Depends(_followed)]
) -> AsyncIterable[ServerSentEvent]:
    """Live updates: `ticket` (a Case) at once and on each change, until it is closed or `deleted`."""
    last = None
    async with aclosing(worker.live.changes(first.thread_id, who)) as changes:
        async for _ in changes:
            try:
                case = await worker.desk.read(first.id, who.user_id)
            except NotOnDesk:
                yield ServerSentEvent(event="deleted", data={"id": first.id})
                return
            if case != last:
                yield ServerSentEvent(event="ticket", data=(last := case))
            if case.status == "closed":
                return


@router.post("/{ticket_id}/claim")
async def claim_ticket(worker: Working, who: Operator, ticket_id: Number) -> Case:
    """Take the ticket, which silences the assistant. Only one operator can."""
    return await _after(worker.desk.claim(ticket_id, who.user_id), worker, who, ticket_id)


@router.post("/{ticket_id}/release")
async def release_ticket(worker: Working, who: Operator, ticket_id: Number) -> Case:
    """Put a claimed ticket back in the queue, whoever holds it."""
    return await _after(worker.desk.release(ticket_id, who.user_id), worker, who, ticket_id)


@router.post("/{ticket_id}/transfer")
async def transfer_ticket(worker: Working, who: Operator, ticket_id: Number, body: Transfer) -> Case:
    """Pass the ticket to another queue, a colleague or both. It waits there until someone claims it."""
    return await _after(worker.desk.transfer(ticket_id, who.user_id, **dict(body)), worker, who, ticket_id)


@router.post("/{ticket_id}/reopen")
async def reopen_ticket(worker: Working, who: Operator, ticket_id: Number) -> Case:
    """Take up a ticket that was closed or handed back. You then hold it."""
    return await _after(worker.desk.reopen(ticket_id, who.user_id), worker, who, ticket_id)


@router.post("/{ticket_id}/notes")
async def add_note(
    worker: Working, who: Operator, ticket_id: Number, body: OperatorMessage, key: IdempotencyKey
) -> Case:
    """Write for colleagues only. It needs no claim."""
    action = worker.desk.note(ticket_id, who.user_id, body.text, message_id=key)
    return await _after(action, worker, who, ticket_id)


@router.post("/{ticket_id}/messages")
async def write_to_customer(
    worker: Working, who: Operator, ticket_id: Number, body: OperatorMessage, key: IdempotencyKey
) -> Case:
    """Send the customer a message."""
    return await _after(
        worker.desk.say(ticket_id, who.user_id, body.text, message_id=key), worker, who, ticket_id
    )


@router.post("/{ticket_id}/writes/{key}/settle")
async def settle_write(worker: Working, who: Operator, ticket_id: Number, key: Id, body: Settlement) -> Case:
    """Say whether an `unknown` write, or one part of it, happened. The customer is told once all are."""
    action = worker.desk.settle(ticket_id, who.user_id, key, **dict(body))
    return await _after(action, worker, who, ticket_id)


@router.post("/{ticket_id}/writes/{key}/approve")
async def approve_write(worker: Working, who: Operator, ticket_id: Number, key: Id) -> Case:
    """Run an `awaiting` write, once. The customer is told its outcome."""
    return await _after(worker.desk.approve(ticket_id, who.user_id, key), worker, who, ticket_id)


@router.post("/{ticket_id}/writes/{key}/decline")
async def decline_write(worker: Working, who: Operator, ticket_id: Number, key: Id) -> Case:
    """Refuse an `awaiting` write. The customer is told."""
    return await _after(worker.desk.decline(ticket_id, who.user_id, key), worker, who, ticket_id)


@router.post("/{ticket_id}/hand-back")
async def hand_back(worker: Working, who: Operator, ticket_id: Number, seen: Seen = None) -> Case:
    """End the ticket and return the customer to the assistant. Refused while a write is unsettled."""
    return await _after(worker.desk.hand_back(ticket_id, who.user_id, seen=seen), worker, who, ticket_id)


@router.post("/{ticket_id}/close")
async def close_ticket(worker: Working, who: Operator, ticket_id: Number, seen: Seen = None) -> Case:
    """End the ticket as dealt with. Refused while a write is unsettled."""
    return await _after(worker.desk.close(ticket_id, who.user_id, seen=seen), worker, who, ticket_id)


async def _after(action: Awaitable[None], worker: Worker, who: Identity, ticket_id: int) -> Case:
    await action
    await worker.live.nudge()
    return await worker.desk.read(ticket_id, who.user_id)
