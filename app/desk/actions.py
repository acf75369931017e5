"""The operator's side of a handoff: the queue, talking to the customer, and deciding on writes."""

import uuid
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from ...graphs.definition.wording import Wording
from ...graphs.replying.receipts import receipt, step_values
from ...graphs.runtime.intake import receive, unmask
from ...tools import Context, Tool
from ...tools.definition.outcomes import Result
from ...tools.digest import digest
from ...tools.dispatch.binding import Step
from ...tools.dispatch.dispatcher import Dispatcher, account_for
from ...tools.storage import ledger, tables
from ...tools.storage.audit import Stamp, Trail
from ...tools.storage.tables import messages, tickets
from ...tools.storage.tickets import Note, open_ticket
from ..chat import transcripts, views
from ..chat.facade import Chat
from ..chat.outside_graph import words_for
from ..chat.transcripts import MessageIdReused, Row

# In a ledger row's request, from an operator's approval until the customer has been told the outcome.
UNTOLD = "untold"


class NotOnDesk(LookupError):
    """There is no such ticket, or it has no such write."""


class Conflict(Exception):
    """The ticket is not in a state that allows this. The message says what to do first."""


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
        query = self._tickets.where(
            (tickets.c.status == "closed") if closed else (tickets.c.status != "closed")
        )
        query = query.where(tickets.c.queue == queue) if queue else query
        order = [tickets.c.updated_at.desc()] if closed else [tickets.c.urgent.desc(), tickets.c.id]
        rows = await self._all(query.order_by(*order).limit(limit).offset(offset))
        return [views.Ticket.model_validate(row) for row in rows]

    async def read(self, ticket_id: int, operator: str) -> views.Case:
        """The ticket with its transcript and writes. Reading is audited once an hour for each operator."""
        ticket = await self.store.read(self._find, ticket_id)
        hour = f"{datetime.now(UTC):%F %H}"
        trail = Trail(turn_id=digest(ticket.id, operator, hour, length=20))
        trail.note("operator", "read", operator=operator, ticket=ticket.id)
        await self.store.record(_stamp(ticket), trail)
        # A closed ticket is no window on what the customer went on to say.
        until = ticket.updated_at if ticket.status == "closed" else datetime.now(UTC)
        said = await self.store.read(views.page, ticket.thread_id, messages.c.at <= until)
        writes = await self._all(_writes(ticket.thread_id).where(tables.ledger.c.at <= until))
        words = await self.store.read(self._words, ticket)
        return views.Case(
            **ticket._asdict(),
            writes=[self._describe(ticket, row, words) for row in writes],
            messages=[await views.shown(self.chats[ticket.assistant], row) for row in said],
        )

    async def claim(self, ticket_id: int, operator: str) -> None:
        def claim(connection: sa.Connection) -> None:
            ticket = self._find(connection, ticket_id, lock=True)
            if ticket.user_id == operator:
                raise Conflict("This ticket is about your own conversation. Leave it to a colleague.")
            if ticket.status == "open":
                self._move(connection, ticket, operator, "claimed", "claimed")
            else:
                _must_hold(ticket, operator)

        await self.store.write(claim)

    async def release(self, ticket_id: int, operator: str) -> None:
        """Put a claimed ticket back in the queue. Any operator may, since its holder could be away."""

        def release(connection: sa.Connection) -> None:
            ticket = self._find(connection, ticket_id, lock=True)
            if ticket.status != "claimed":
                raise Conflict(f"This ticket is {ticket.status}, so there is nothing to release.")
            self._move(connection, ticket, operator, "open", "released")

        await self.store.write(release)

    async def say(self, ticket_id: int, operator: str, text: str, *, message_id: str | None = None) -> None:
        """Write to the customer. Sending the same `message_id` again adds nothing."""
        message = receive({"content": text, "id": message_id}, keep_emails=True)
        # Addresses are masked to keep them from a model. None reads this, and the customer needs them.
        text = unmask(message.content, message.emails)

        def say(connection: sa.Connection, ticket: Row) -> None:
            thread = transcripts.find_thread(connection, ticket.thread_id)
            if thread is None or thread.user_id != ticket.user_id:
                raise Conflict(
                    "This conversation was erased or is kept elsewhere. Reach the customer another way."
                )
            if first := transcripts.find_message(connection, ticket.thread_id, message.id, "operator"):
                if first.text != text:
                    raise MessageIdReused("That id was already used for a different message.")
                return
            transcripts.add(connection, ticket.thread_id, message.id, "operator", text)
            self._audit(connection, ticket, operator, "said", {"text": text})

        await self._holding(ticket_id, operator, say)

    async def settle(self, ticket_id: int, operator: str, key: str, *, happened: bool) -> None:
        """Record what became of an unknown write, which lets the customer ask for it again."""
        result = Result(outcome="ok" if happened else "failed", reason="settled")
        action = "happened" if happened else "did_not_happen"
        await self._decide(ticket_id, operator, key, "unknown", result, action)

    async def decline(self, ticket_id: int, operator: str, key: str) -> None:
        result = Result(outcome="refused", reason="declined")
        await self._decide(ticket_id, operator, key, "awaiting", result, "declined")

    async def approve(self, ticket_id: int, operator: str, key: str) -> None:
        """Run a write that waits for approval. The tool's own check runs again first."""

        def approve(connection: sa.Connection, ticket: Row) -> Row:
            row = _write_in(connection, ticket, key, "awaiting")
            _set_request(connection, key, {**row.request, UNTOLD: True})
            self._audit(connection, ticket, operator, "approved", key=key, tool=row.tool)
            return row

        ticket = await self.store.read(self._find, ticket_id)
        services = self.chats[ticket.assistant].services
        async with self.store.locks.hold(ticket.thread_id):
            row = await self._holding(ticket_id, operator, approve)
            scopes, language = frozenset(row.request["scopes"]), row.request["language"]
            dispatcher = Dispatcher(
                self.store,
                services.backend,
                self._tools(ticket, row),
                Context(row.user_id, scopes, row.thread_id, row.turn_id, services.now(), language),
                Stamp(row.thread_id, row.user_id, ticket.assistant, row.request["versions"]),
                Trail(turn_id=_new_id()),
                services.assistant.budget.seconds,
            )
            try:
                await dispatcher.release(row)
            finally:
                await self.store.write(self._tell_outcomes, ticket_id, retry=True)

    async def hand_back(self, ticket_id: int, operator: str) -> None:
        """End the ticket and invite the customer to carry on with the assistant."""
        await self._end(ticket_id, operator, "handed_back")

    async def close(self, ticket_id: int, operator: str) -> None:
        """End the ticket as dealt with."""
        await self._end(ticket_id, operator, "closed")

    async def recover(self) -> None:
        """Report approved writes that a stopped worker cut off. One that was in flight becomes unknown."""
        rows = tables.ledger
        untold = sa.select(rows.c.thread_id).where(
            rows.c.thread_id == tickets.c.thread_id,
            rows.c.state != "awaiting",
            rows.c.request[UNTOLD].as_boolean(),
        )
        for ticket in await self._all(self._tickets.where(tickets.c.status != "closed", untold.exists())):
            async with self.store.locks.hold(ticket.thread_id, wait=False) as held:
                if held:
                    await self.store.write(self._tell_outcomes, ticket.id)

    async def release_idle(self, idle: timedelta) -> None:
        """Requeue tickets whose operator has gone quiet, so that no customer is left talking to nobody."""
        stale = self._tickets.where(
            tickets.c.status == "claimed", tickets.c.updated_at < datetime.now(UTC) - idle
        )

        def release(connection: sa.Connection, ticket_id: int) -> None:
            if ticket := connection.execute(stale.where(tickets.c.id == ticket_id).with_for_update()).first():
                self._move(connection, ticket, "", "open", "released")

        for ticket in await self._all(stale):
            await self.store.write(release, ticket.id)

    async def _end(self, ticket_id: int, operator: str, action: str) -> None:
        def end(connection: sa.Connection, ticket: Row) -> None:
            if left := ledger.unsettled(connection, ticket.thread_id):
                names = ", ".join(f"{row.tool} ({row.state})" for row in left)
                raise Conflict(f"Settle, approve or decline these writes first: {names}.")
            self._tell_outcomes(connection, ticket_id)
            self._move(connection, ticket, operator, "closed", action)

        # A turn in progress may be about to add a write, or an emergency, to this ticket.
        async with self.store.locks.hold((await self.store.read(self._find, ticket_id)).thread_id):
            await self._holding(ticket_id, operator, end)

    async def _decide(
        self, ticket_id: int, operator: str, key: str, was: str, to: Result, action: str
    ) -> None:
        def decide(connection: sa.Connection, ticket: Row) -> None:
            row = _write_in(connection, ticket, key, was)
            ledger.move(connection, key, was, to)
            _set_request(connection, key, row.request and {**row.request, UNTOLD: False})
            words = self._words(connection, ticket)
            text = words.say(f"desk.{action}", values={"tool": words.title(row.tool)})
            transcripts.add(connection, ticket.thread_id, _new_id(), "notice", text)
            self._audit(connection, ticket, operator, action, key=key, tool=row.tool)

        await self._holding(ticket_id, operator, decide)

    async def _holding(
        self, ticket_id: int, operator: str, change: Callable[[sa.Connection, Row], Any]
    ) -> Any:
        """Make a change that only the ticket's holder may make."""

        def checked(connection: sa.Connection) -> Any:
            ticket = self._find(connection, ticket_id, lock=True)
            _must_hold(ticket, operator)
            _update(connection, ticket)
            return change(connection, ticket)

        return await self.store.write(checked)

    def _tell_outcomes(self, connection: sa.Connection, ticket_id: int) -> None:
        """The caller holds the thread's lock, so a write that is still `running` has been cut off."""
        ticket = self._find(connection, ticket_id, lock=True)
        words = self._words(connection, ticket)
        for row in connection.execute(_writes(ticket.thread_id)).all():
            if row.state == "awaiting" or not (row.request or {}).get(UNTOLD):
                continue
            result = Result.model_validate(row.result or {"outcome": "unknown"})
            self.store.locks.confirm(ticket.thread_id)
            ledger.move(connection, row.key, "running", result)
            account_for(connection, self.store.audit, _stamp(ticket), row.key, _new_id())
            _set_request(connection, row.key, {**row.request, UNTOLD: False})
            step = Step(tool=row.tool, bound=row.request["args"], result=result)
            text = receipt(words, self._tools(ticket, row).get(row.tool), step)
            if result.outcome == "unknown":
                note = Note(turn_id=row.turn_id, reason="unknown", not_done=[text])
                open_ticket(connection, _stamp(ticket), note)
            transcripts.add(
                connection, row.thread_id, _new_id(), "notice", f"{words.say('desk.approved')}\n{text}"
            )

    def _move(self, connection: sa.Connection, ticket: Row, operator: str, status: str, action: str) -> None:
        # A "yes" meant for the operator must never confirm a question that the assistant asked earlier.
        transcripts.touch(connection, ticket.thread_id, question_id=None)
        text = self._words(connection, ticket).say(f"desk.{action}")
        transcripts.add(connection, ticket.thread_id, _new_id(), "notice", text)
        requeued = {"operator": None, "announced": False} if status == "open" else {"operator": operator}
        _update(connection, ticket, status=status, **requeued)
        self._audit(connection, ticket, operator, action)

    def _audit(
        self,
        connection: sa.Connection,
        ticket: Row,
        operator: str,
        action: str,
        private: Any = None,
        **data: Any,
    ) -> None:
        trail = Trail(turn_id=_new_id())
        trail.note("operator", action, private=private, operator=operator, ticket=ticket.id, **data)
        self.store.audit.append(connection, _stamp(ticket), trail)

    def _describe(self, ticket: Row, row: Row, words: Wording) -> views.Write:
        confirmed = ""
        if row.request and (tool := self._tools(ticket, row).get(row.tool)):
            values = step_values(tool, Step(tool=row.tool, bound=row.request["args"]))
            if tool.params.keys() <= values.keys():
                confirmed = words.say(f"tools.{row.tool}.confirm", values=values)
        return views.Write(**row._asdict(), title=words.title(row.tool), confirmed=confirmed)

    def _tools(self, ticket: Row, row: Row) -> dict[str, Tool]:
        return self.chats[ticket.assistant].assistant.tools_at(row.request["versions"])

    def _words(self, connection: sa.Connection, ticket: Row) -> Wording:
        thread = transcripts.find_thread(connection, ticket.thread_id)
        return words_for(self.chats[ticket.assistant].services, thread)

    def _find(self, connection: sa.Connection, ticket_id: int, *, lock: bool = False) -> Row:
        query = self._tickets.where(tickets.c.id == ticket_id)
        if ticket := connection.execute(query.with_for_update() if lock else query).first():
            return ticket
        raise NotOnDesk("There is no such ticket.")

    async def _all(self, query: sa.Select[Any]) -> list[Row]:
        return await self.store.read(lambda connection: list(connection.execute(query)))


def _must_hold(ticket: Row, operator: str) -> None:
    if ticket.status != "claimed":
        raise Conflict("Claim this ticket first." if ticket.status == "open" else "This ticket is closed.")
    if ticket.operator != operator:
        raise Conflict("Another operator has claimed this ticket.")


def _write_in(connection: sa.Connection, ticket: Row, key: str, state: str) -> Row:
    row = ledger.find(connection, key, lock=True)
    if row is None or row.thread_id != ticket.thread_id:
        raise NotOnDesk("This ticket has no such write.")
    if row.state != state:
        raise Conflict(f"This write is {row.state}, not {state}. Read the ticket again.")
    return row


def _writes(thread_id: str) -> sa.Select[Any]:
    return sa.select(tables.ledger).where(tables.ledger.c.thread_id == thread_id).order_by(tables.ledger.c.at)


def _set_request(connection: sa.Connection, key: str, request: dict[str, Any] | None) -> None:
    connection.execute(tables.ledger.update().where(tables.ledger.c.key == key), {"request": request})


def _update(connection: sa.Connection, ticket: Row, **change: Any) -> None:
    connection.execute(
        tickets.update().where(tickets.c.id == ticket.id), {"updated_at": datetime.now(UTC), **change}
    )


def _stamp(ticket: Row) -> Stamp:
    return Stamp(ticket.thread_id, ticket.user_id, ticket.assistant, {})


def _new_id() -> str:
    return uuid.uuid4().hex[:20]
