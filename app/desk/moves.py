"""Taking a ticket, passing it on and reopening it."""

from collections.abc import Collection

from ...tools.storage import tickets
from . import staff
from .casework import Casework, Conflict, NotOnDesk


def claim(work: Casework) -> None:
    work.must_not_be_customer()
    if work.ticket.status == "open":
        work.move("claimed", "claimed")
    else:
        work.must_hold()


def release(work: Casework) -> None:
    if work.ticket.status != "claimed":
        raise Conflict(f"This ticket is {work.ticket.status}, so there is nothing to release.")
    work.move("open", "released")


def reopen(work: Casework) -> None:
    work.must_not_be_customer()
    if work.ticket.status != "closed":
        raise Conflict(f"This ticket is {work.ticket.status}, so there is nothing to reopen.")
    _must_be_alone_in(work, work.ticket.queue)
    work.move("claimed", "reopened")


def transfer(
    work: Casework, queues: Collection[str], queue: str | None, to: str | None, urgent: bool | None
) -> None:
    """The ticket waits until someone claims it, so a colleague who is away cannot keep it from the rest."""
    ticket = work.ticket
    work.must_not_be_customer()
    if ticket.status != "open":
        work.must_hold()
    queue = queue or str(ticket.queue)
    if queue not in queues:
        raise NotOnDesk(f"There is no such queue. Choose from: {', '.join(queues)}.")
    if to and to not in (each.id for each in staff.colleagues(work.connection)):
        raise NotOnDesk("Nobody with that id has used the desk in the last 30 days.")
    if to == ticket.user_id:
        raise Conflict("This ticket is about that colleague's own conversation.")
    if urgent is None:
        urgent = ticket.urgent or (queue == tickets.URGENT != ticket.queue)
    if (queue, to, urgent) == (
        ticket.queue,
        ticket.operator if ticket.status == "open" else None,
        ticket.urgent,
    ):
        raise Conflict("That would change nothing. Name another queue or colleague, or release the ticket.")
    _must_be_alone_in(work, queue)
    work.move("open", "transferred", queue=queue, to=to, urgent=urgent)
    tickets.update(work.connection, ticket.id, queue=queue, operator=to, urgent=urgent)


def _must_be_alone_in(work: Casework, queue: str) -> None:
    for other in work.others:
        if other.queue == queue:
            raise Conflict(f"This conversation already has ticket {other.id} in that queue. Use that one.")
