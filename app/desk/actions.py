"""What an operator can do: find tickets, take one, talk to its customer, decide its writes and end it."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from cachetools import LRUCache

from ...tools import Contact
from ...tools.faults import log, log_fault
from ...tools.storage.tables import ledger, messages, tickets
from ...tools.storage.tickets import GENERAL, URGENT, alert, all_live, update
from ..chat.facade import Chat
from ..chat.transcripts import Row
from ..chat.views import page, shown
from . import history, listing, moves, staff, talk, unheard, views, writes
from .casework import Casework, Conflict, NotOnDesk
from .contacts import Contacts
from .looks import Looks

T = TypeVar("T")


class Desk:
    """The tickets of some Chats that share one Store. `operator` must come from your authentication."""

    def __init__(self, chats: Iterable[Chat]) -> None:
        self.chats = {chat.assistant.name: chat for chat in chats}
        self.store = next(iter(self.chats.values())).store
        self.zone = next(filter(None, (chat.services.zone for chat in self.chats.values())), ZoneInfo("UTC"))
        self.staff, self.contacts = staff.Staff(self.store), Contacts(self.chats, self.store)
        self._looks = Looks(self.store)
        self._shown = LRUCache[tuple[int, str], int](10_000)
        """By ticket and operator, the last message that this worker has given them to read."""
        self._tickets = sa.select(tickets).where(tickets.c.assistant.in_(self.chats))

    async def queue(
        self,
        operator: str = "",
        *,
        closed: bool | None = None,
        queue: str | None = None,
        mine: bool = False,
        user: str | None = None,
        search: str = "",
        limit: int = 100,
        offset: int = 0,
    ) -> list[views.Ticket]:
        """Live tickets, urgent first and then oldest first; or closed ones, latest first.

        A search, or one user's list, has both kinds unless `closed` says which.
        """
        if mine and not operator:
            raise ValueError("Name the operator whose tickets to list.")
        query = listing.select(self._tickets, listing.Wanted(closed, queue, mine, user, search), operator)
        if search:
            await self.contacts.name_latest()
        return await self._listed(query.limit(limit).offset(offset), operator)

    async def overview(self, operator: str) -> views.Overview:
        """Each queue's unclaimed count, the colleagues, and the tickets that must not wait."""
        waiting, mine = await self.store.read(self._tally, operator)
        return views.Overview(
            waiting=waiting,
            mine=mine,
            pressing=await self._listed(listing.pressing(self._tickets, operator), operator),
            colleagues=await self.store.read(staff.colleagues),
            timezone=self.zone.key,
        )

    async def read(self, ticket_id: int, operator: str) -> views.Case:
        """The ticket with its transcript, writes and history. Reading is audited once an hour."""

        def read(connection: sa.Connection) -> tuple[views.Case, list[Row]]:
            work = self._work(connection, ticket_id, operator)
            # A closed ticket is no window on what the customer went on to say.
            until = work.ticket.updated_at if work.ticket.status == "closed" else datetime.now(UTC)
            case = views.Case(
                **dict(listing.describe(connection, [work.ticket])[0]),
                notes=listing.quoted_notes(connection, work.ticket),
                writes=writes.describe(work, until),
                history=history.read(connection, work.ticket, operator),
                elsewhere=history.elsewhere(connection, work.ticket, operator, until),
                messages=[],
            )
            return case, page(connection, work.ticket.thread_id, messages.c.at <= until)

        case, said = await self.store.read(read)
        await self._looks.record_hourly("read", [case], operator)
        case.messages = [await shown(self.chats[case.assistant], row) for row in said]
        self._shown[ticket_id, operator] = said[-1].seq if said else 0
        return case

    async def contact(self, ticket_id: int, operator: str) -> Contact:
        """Who the customer is and how to reach them, as far as the assistant knows. Each look is audited."""
        ticket = (await self.store.read(self._work, ticket_id, operator)).ticket
        contact = await self.contacts.of(ticket)
        if contact != Contact():
            await self._looks.record("saw_contact", ticket, operator)
        return contact

    async def claim(self, ticket_id: int, operator: str) -> None:
        """Take the ticket, which silences the assistant."""
        await self._change(ticket_id, operator, moves.claim)

    async def release(self, ticket_id: int, operator: str) -> None:
        """Put a claimed ticket back in the queue. Any operator may, since its holder could be away."""
        await self._change(ticket_id, operator, moves.release)

    async def transfer(
        self,
        ticket_id: int,
        operator: str,
        *,
        queue: str | None = None,
        to: str | None = None,
        urgent: bool | None = None,
        note: str = "",
    ) -> None:
        """Pass a ticket that you hold, or that nobody does, to another queue, a colleague or both."""
        queues, _ = await self.store.read(self._tally, operator)

        def transfer(work: Casework) -> None:
            moves.transfer(work, queues, queue, to, urgent)
            if note.strip():
                talk.note(work, note, None)

        await self._change(ticket_id, operator, transfer)

    async def reopen(self, ticket_id: int, operator: str) -> None:
        """Take up a ticket that was closed or handed back."""
        ticket = (await self.store.read(self._work, ticket_id, operator)).ticket
        async with self.store.locks.hold(ticket.thread_id):  # a turn may be opening another in its queue
            await self._change(ticket_id, operator, moves.reopen)

    async def say(self, ticket_id: int, operator: str, text: str, *, message_id: str | None = None) -> None:
        """Write to the customer. Sending the same `message_id` again adds nothing."""
        await self._holding(ticket_id, operator, talk.say, text, message_id)

    async def note(self, ticket_id: int, operator: str, text: str, *, message_id: str | None = None) -> None:
        """Write for colleagues only. Any operator may, on any ticket."""
        await self._change(ticket_id, operator, lambda work: talk.note(work, text, message_id))

    async def settle(
        self, ticket_id: int, operator: str, key: str, *, happened: bool, part: str | None = None
    ) -> None:
        """Record what became of an unknown write, or of one part. The customer may then ask for it again."""
        await self._holding(ticket_id, operator, writes.settle, key, happened, part)

    async def decline(self, ticket_id: int, operator: str, key: str) -> None:
        """Refuse a write that waits for approval."""
        await self._holding(ticket_id, operator, writes.decline, key)

    async def approve(self, ticket_id: int, operator: str, key: str) -> None:
        """Run a write that waits for approval. The tool's own check runs again first."""
        ticket = (await self.store.read(self._work, ticket_id, operator)).ticket
        async with self.store.locks.hold(ticket.thread_id):
            row = await self._holding(ticket_id, operator, writes.approve, key)
            try:
                await writes.run_approved(self.chats[ticket.assistant], row)
            finally:
                await self._change(ticket_id, operator, writes.tell_outcomes, retry=True)

    async def hand_back(self, ticket_id: int, operator: str, *, seen: int | None = None) -> None:
        """End the ticket and invite the customer to carry on with the assistant. `seen` is as for `close`."""
        await self._end(ticket_id, operator, "handed_back", seen)

    async def close(self, ticket_id: int, operator: str, *, seen: int | None = None) -> None:
        """End the ticket as dealt with, unless the customer has written after the `seq` in `seen`."""
        await self._end(ticket_id, operator, "closed", seen)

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

    async def requeue_unheard(self) -> None:
        """Requeue each ticket whose customer wrote just as it was ended, if nothing came of that."""
        closed = self._tickets.where(tickets.c.status == "closed")

        def requeue(connection: sa.Connection, ticket_id: int) -> None:
            unheard.requeue(self._work(connection, ticket_id, "", lock=True))

        for ticket in await self.store.read(unheard.wrote_lately, closed):
            if await self.store.read(unheard.is_unheard, ticket):
                async with self.store.locks.hold(ticket.thread_id, wait=False) as held:
                    if held:  # else a turn may be opening another in its queue
                        await self.store.write(requeue, ticket.id)

    async def remind(self, after: timedelta) -> None:
        """Have each urgent ticket announced again that has gone unclaimed for so long since the last time."""
        overdue = (tickets.c.status == "open") & tickets.c.urgent
        overdue &= tickets.c.alerted_at < datetime.now(UTC) - after
        for ticket in await self.store.rows(self._tickets.where(overdue)):
            again = (
                tickets.update().where(overdue, tickets.c.id == ticket.id).values(alert(ticket.reminders + 1))
            )
            if (await self.store.write(sa.Connection.execute, again)).rowcount:
                log.warning("Urgent ticket %s is still unclaimed.", ticket.id)

    async def _listed(self, query: sa.Select, operator: str) -> list[views.Ticket]:
        rows = await self.store.rows(query)
        if await self.contacts.name_listed(rows):
            rows = await self.store.rows(query)
        listed = await self.store.read(listing.describe, rows)
        try:
            await self._looks.record_hourly("listed", listed, operator)
        except Exception as error:  # an emergency must still show, though not whose it is
            log_fault("auditing a list of tickets", error)
            return [
                ticket.model_copy(update={"customer": None, "said": "", "to_do": []}) for ticket in listed
            ]
        return listed

    def _tally(self, connection: sa.Connection, operator: str) -> tuple[dict[str, int], int]:
        waiting, mine = listing.tally(connection, self.chats, operator)
        declared = (queue for chat in self.chats.values() for queue in chat.assistant.queues)
        return dict.fromkeys((URGENT, GENERAL, *declared), 0) | waiting, mine

    async def _end(self, ticket_id: int, operator: str, action: str, seen: int | None) -> None:
        last = self._shown.get((ticket_id, operator)) if seen is None else seen

        def end(work: Casework) -> None:
            writes.must_be_settled(work)
            is_read = last is not None and not unheard.wrote_after(work, last)
            if seen is not None and not is_read:
                raise Conflict("The customer has just written. Read their message first.")
            writes.tell_outcomes(work)
            work.move("closed", action, **({"seen": last} if is_read else {}))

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
        ticket = connection.execute(query).first()
        if ticket and lock:  # with the thread's others, in the order that a turn locks them
            all_live(connection, ticket.thread_id, lock=True)
            ticket = connection.execute(query.with_for_update()).first()
        if ticket:
            return Casework(connection, self.chats[ticket.assistant], ticket, operator)
        raise NotOnDesk("There is no such ticket.")
