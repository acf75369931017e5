"""An operator's routes. Each action returns the ticket as it then stands."""

from collections.abc import AsyncIterable, Awaitable
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Field, StrictBool

from ..chat import views
from ..chat.views import Case
from ..desk import NotOnDesk
from .access import GUARDED, ID_PATTERN, MAX_NUMBER, Id, IdempotencyKey, Number, Operator, Working
from .identity import Identity
from .turns import Body
from .worker import Worker

router = APIRouter(prefix="/v1/tickets", tags=["Desk"], responses=GUARDED)


class OperatorMessage(Body):
    text: str = Field(examples=["Hello, I am looking into this now."])


class Settlement(Body):
    happened: StrictBool


@router.get("")
async def list_tickets(
    worker: Working,
    _: Operator,
    closed: bool = False,
    queue: Annotated[str | None, Query(pattern=ID_PATTERN)] = None,
    limit: Annotated[int, Query(ge=1, le=views.PAGE)] = 100,
    offset: Annotated[int, Query(ge=0, le=MAX_NUMBER)] = 0,
) -> list[views.Ticket]:
    """Open and claimed tickets, urgent first and then oldest first; or closed ones, latest first."""
    return await worker.desk.queue(closed=closed, queue=queue, limit=limit, offset=offset)


@router.get("/{ticket_id}")
async def read_ticket(worker: Working, who: Operator, ticket_id: Number) -> Case:
    """The reason, the transcript, and what was and was not done."""
    return await worker.desk.read(ticket_id, who.user_id)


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
    """Say whether an `unknown` write happened. The customer is told, and may ask for it again."""
    action = worker.desk.settle(ticket_id, who.user_id, key, happened=body.happened)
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
async def hand_back(worker: Working, who: Operator, ticket_id: Number) -> Case:
    """End the ticket and return the customer to the assistant. Refused while a write is unsettled."""
    return await _after(worker.desk.hand_back(ticket_id, who.user_id), worker, who, ticket_id)


@router.post("/{ticket_id}/close")
async def close_ticket(worker: Working, who: Operator, ticket_id: Number) -> Case:
    """End the ticket as dealt with. Refused while a write is unsettled."""
    return await _after(worker.desk.close(ticket_id, who.user_id), worker, who, ticket_id)


async def _after(action: Awaitable[None], worker: Worker, who: Identity, ticket_id: int) -> Case:
    await action
    await worker.live.nudge()
    return await worker.desk.read(ticket_id, who.user_id)
