"""Asking an assistant who a ticket's customer is.

The name, and the details to search by, are kept on the ticket. The queue then never depends on the system
that knows them, and they are erased with it.
"""

import asyncio
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress

import sqlalchemy as sa

from ...tools import Contact
from ...tools.dispatch.running import run
from ...tools.faults import log_fault
from ...tools.storage.store import Store
from ...tools.storage.tables import tickets
from ..chat import transcripts
from ..chat.facade import Chat
from ..chat.transcripts import Row
from .search import keywords

LOOKUP_SECONDS = 5
PATIENCE_SECONDS = 1
"""How long a list of tickets waits for names."""
RETRY_SECONDS = 60
AT_ONCE = 4
_UNNAMED = tickets.c.keywords.is_(None)


class ContactUnavailable(Exception):
    """The assistant's `contact` function failed, or did not answer in time."""


class Contacts:
    def __init__(self, chats: Mapping[str, Chat], store: Store) -> None:
        self._chats = {name: chat for name, chat in chats.items() if chat.assistant.contact}
        self._store = store
        self._asked: dict[tuple[str, str], float] = {}
        """When to ask again about each customer for whom a list has had no answer."""

    async def of(self, ticket: Row) -> Contact:
        """The customer's details as they are now."""
        contact = await self._ask(ticket)
        if ticket.assistant in self._chats and ticket.keywords != keywords(contact):
            await self._store.write(_refresh, ticket, contact, retry=True)
        return contact

    async def name_listed(self, listed: Iterable[Row]) -> bool:
        """Whether any of the tickets may have gained a name."""
        unnamed = [ticket for ticket in listed if ticket.keywords is None and ticket.assistant in self._chats]
        now = time.monotonic()
        self._asked = {who: due for who, due in self._asked.items() if due > now}
        new = {_who(ticket): ticket for ticket in unnamed if _who(ticket) not in self._asked}
        self._asked |= dict.fromkeys(new, now + RETRY_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._name(new.values())
        return bool(new)

    async def name_latest(self) -> None:
        """So that a search finds a ticket that has only just been opened."""
        await self.name_listed(await self._unnamed(limit=AT_ONCE))

    async def name_all(self) -> None:
        await self._name({_who(ticket): ticket for ticket in await self._unnamed()}.values())

    async def _unnamed(self, limit: int | None = None) -> Iterable[Row]:
        query = sa.select(*tickets.c["assistant", "user_id", "keywords"]).order_by(tickets.c.id.desc())
        return await self._store.rows(
            query.where(_UNNAMED, tickets.c.assistant.in_(self._chats)).limit(limit)
        )

    async def _name(self, customers: Iterable[Row]) -> None:
        left = iter(customers)

        async def work() -> None:
            for ticket in left:
                with suppress(ContactUnavailable):
                    theirs = (tickets.c.assistant == ticket.assistant) & (tickets.c.user_id == ticket.user_id)
                    await self._store.write(_keep, theirs & _UNNAMED, await self._ask(ticket), retry=True)
                    self._asked.pop(_who(ticket), None)

        await asyncio.gather(*(work() for _ in range(AT_ONCE)))

    async def _ask(self, ticket: Row) -> Contact:
        chat = self._chats.get(ticket.assistant)
        if chat is None or chat.assistant.contact is None:
            return Contact()
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                found = await run(chat.store.db, chat.assistant.contact, {"user_id": ticket.user_id})
            return Contact.model_validate(found or {})
        except Exception as error:
            log_fault(f"the contact function of {ticket.assistant}", error)
            raise ContactUnavailable("The assistant could not say who this customer is. Try again.") from None


def _who(ticket: Row) -> tuple[str, str]:
    return ticket.assistant, ticket.user_id


def _refresh(connection: sa.Connection, ticket: Row, contact: Contact) -> None:
    thread = transcripts.find_thread(connection, ticket.thread_id)
    if thread is None or thread.user_id == ticket.user_id:  # an erased thread's ticket stays nameless
        _keep(connection, (tickets.c.id == ticket.id) & (tickets.c.thread_id == ticket.thread_id), contact)


def _keep(connection: sa.Connection, which: sa.ColumnElement[bool], contact: Contact) -> None:
    connection.execute(
        tickets.update().where(which).values(customer=contact.name, keywords=keywords(contact))
    )
