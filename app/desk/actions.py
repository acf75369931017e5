"""What an operator can do: list tickets, take one, talk to its customer, decide its writes and end it."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

import sqlalchemy as sa

from ...graphs.reading import unmask
from ...graphs.runtime.intake import receive
from ...tools.definition.outcomes import Result
from ...tools.digest import digest
from ...tools.storage.audit import Trail
from ...tools.storage.tables import ledger, messages, tickets
from ...tools.storage.tickets import update
from ..chat import transcripts, views
from ..chat.facade import Chat
from ..chat.transcripts import MessageIdReused, Row
from . import writes
from .casework import Casework, Conflict, NotOnDesk

T = TypeVar("T")


class Desk:
    """The tickets of some Chats that share one Store. `operator` must come from your authentication."""

    def __init__(self, chats: Iterable[Chat]) -> None:
        self.chats = {chat.assistant.name: chat for chat in chats}
        self.store = next(iter(self.chats.values())).store
        self._tickets = sa.select(tickets).where(tickets.c.assistant.in_(self.chats))

    async def queue(
        self, *, closed: bool = False, queue: str | None = None, limit: int = 100, offset: int = 0
    ) -> list[views.Ticket]:
        """Live tickets, urgent first and then oldest first; or closed ones, latest first."""
        status = tickets.c.status
        query = self._tickets.where(status == "closed" if closed else status != "closed")
        query = query.where(tickets.c.queue == queue) if queue else query
        order = [tickets.c.updated_at.desc()] if closed else [tickets.c.urgent.desc(), tickets.c.id]
        rows = await self.store.rows(query.order_by(*order).limit(limit).offset(offset))
        return [views.Ticket.model_validate(row) for row in rows]

    async def read(self, ticket_id: int, operator: str) -> views.Case:
        """The ticket with its transcript and writes. Reading is audited once an hour for each operator."""

        def read(connection: sa.Connection) -> tuple[Casework, list[views.Write], list[Row]]:
            work = self._work(connection, ticket_id, operator)
            # A closed ticket is no window on what the customer went on to say.
            until = work.ticket.updated_at if work.ticket.status == "closed" else datetime.now(UTC)
            said = views.page(connection, work.ticket.thread_id, messages.c.at <= until)
            return work, writes.describe(work, until), said

        work, described, said = await self.store.read(read)
        trail = Trail(turn_id=digest(ticket_id, operator, f"{datetime.now(UTC):%F %H}", length=20))
        trail.note("operator", "read", operator=operator, ticket=ticket_id)
        await self.store.record(work.stamp, trail)
        shown = [await views.shown(work.chat, row) for row in said]
        return views.Case(**work.ticket._asdict(), writes=described, messages=shown)

    async def claim(self, ticket_id: int, operator: str) -> None:
        def claim(work: Casework) -> None:
            if work.ticket.user_id == operator:
                raise Conflict("This ticket is about your own conversation. Leave it to a colleague.")
            if work.ticket.status == "open":
                work.move("claimed", "claimed")
            else:
                work.must_hold()

        await self._change(ticket_id, operator, claim)

    async def release(self, ticket_id: int, operator: str) -> None:
        """Put a claimed ticket back in the queue. Any operator may, since its holder could be away."""

        def release(work: Casework) -> None:
            if work.ticket.status != "claimed":
                raise Conflict(f"This ticket is {work.ticket.status}, so there is nothing to release.")
            work.move("open", "released")

        await self._change(ticket_id, operator, release)

    async def say(self, ticket_id: int, operator: str, text: str, *, message_id: str | None = None) -> None:
        """Write to the customer. Sending the same `message_id` again adds nothing."""
        message = receive({"content": text, "id": message_id}, keep_emails=True)
        # Addresses are masked to keep them from a model. None reads this, and the customer needs them.
        text = unmask(message.content, message.emails)

        def say(work: Casework) -> None:
            thread = transcripts.find_thread(work.connection, work.ticket.thread_id)
            if thread is None or thread.user_id != work.ticket.user_id:
                raise Conflict(
                    "This conversation was erased or is kept elsewhere. Reach the customer another way."
                )
            if first := transcripts.find_message(work.connection, thread.id, message.id, "operator"):
                if first.text != text:
                    raise MessageIdReused("That id was already used for a different message.")
                return
            transcripts.add(work.connection, thread.id, message.id, "operator", text)
            work.audit("said", {"text": text})

        await self._holding(ticket_id, operator, say)

    async def settle(self, ticket_id: int, operator: str, key: str, *, happened: bool) -> None:
        """Record what became of an unknown write, which lets the customer ask for it again."""
        result = Result(outcome="ok" if happened else "failed", reason="settled")
        action = "happened" if happened else "did_not_happen"
        await self._holding(ticket_id, operator, writes.decide, key, "unknown", result, action)

    async def decline(self, ticket_id: int, operator: str, key: str) -> None:
        result = Result(outcome="refused", reason="declined")
        await self._holding(ticket_id, operator, writes.decide, key, "awaiting", result, "declined")

    async def approve(self, ticket_id: int, operator: str, key: str) -> None:
        """Run a write that waits for approval. The tool's own check runs again first."""
        ticket = (await self.store.read(self._work, ticket_id, operator)).ticket
        async with self.store.locks.hold(ticket.thread_id):
            row = await self._holding(ticket_id, operator, writes.approve, key)
            try:
                await writes.run_approved(self.chats[ticket.assistant], row)
            finally:
                await self._change(ticket_id, operator, writes.tell_outcomes, retry=True)

    async def hand_back(self, ticket_id: int, operator: str) -> None:
        """End the ticket and invite the customer to carry on with the assistant."""
        await self._end(ticket_id, operator, "handed_back")

    async def close(self, ticket_id: int, operator: str) -> None:
        """End the ticket as dealt with."""
        await self._end(ticket_id, operator, "closed")

    async def recover(self) -> None:
        """Report approved writes that a stopped worker cut off. One that was in flight becomes unknown."""
        untold = sa.exists().where(ledger.c.thread_id == tickets.c.thread_id, writes.IS_UNTOLD)
        for ticket in await self.store.rows(self._tickets.where(tickets.c.status != "closed", untold)):
            async with self.store.locks.hold(ticket.thread_id, wait=False) as held:
                if held:
                    await self._change(ticket.id, "", writes.tell_outcomes)

    async def release_idle(self, idle: timedelta) -> None:
        """Requeue tickets whose operator has gone quiet, so that no customer is left talking to nobody."""
        quiet = tickets.c.updated_at < datetime.now(UTC) - idle
        stale = self._tickets.where(tickets.c.status == "claimed", quiet)

        def release(connection: sa.Connection, ticket_id: int) -> None:
            if ticket := connection.execute(stale.where(tickets.c.id == ticket_id).with_for_update()).first():
                Casework(connection, self.chats[ticket.assistant], ticket, "").move("open", "released")

        for ticket in await self.store.rows(stale):
            await self.store.write(release, ticket.id)

    async def _end(self, ticket_id: int, operator: str, action: str) -> None:
        def end(work: Casework) -> None:
            writes.must_be_settled(work)
            writes.tell_outcomes(work)
            work.move("closed", action)

        ticket = (await self.store.read(self._work, ticket_id, operator)).ticket
        # A turn in progress may be about to add a write, or an emergency, to this ticket.
        async with self.store.locks.hold(ticket.thread_id):
            await self._holding(ticket_id, operator, end)

    async def _holding(self, ticket_id: int, operator: str, change: Callable[..., T], *args: Any) -> T:
        """Make a change that only the ticket's holder may make."""

        def checked(work: Casework) -> T:
            work.must_hold()
            update(work.connection, ticket_id)
            return change(work, *args)

        return await self._change(ticket_id, operator, checked)

    async def _change(
        self, ticket_id: int, operator: str, change: Callable[[Casework], T], *, retry: bool = False
    ) -> T:
        return await self.store.write(
            lambda connection: change(self._work(connection, ticket_id, operator, lock=True)), retry=retry
        )

    def _work(
        self, connection: sa.Connection, ticket_id: int, operator: str, *, lock: bool = False
    ) -> Casework:
        query = self._tickets.where(tickets.c.id == ticket_id)
        if ticket := connection.execute(query.with_for_update() if lock else query).first():
            return Casework(connection, self.chats[ticket.assistant], ticket, operator)
        raise NotOnDesk("There is no such ticket.")
