"""One ticket in hand, inside one transaction: changing it, telling its customer, and auditing that."""

import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from ...graphs.definition.place import Place
from ...graphs.definition.wording import Wording
from ...tools.storage import tables, tickets
from ...tools.storage.audit import Stamp, Trail
from ...tools.storage.audit_rows import BARE_BLOCKS, rows_in
from ..chat import transcripts
from ..chat.facade import Chat
from ..chat.transcripts import Row
from . import history


class NotOnDesk(LookupError):
    """There is no such ticket, write, queue or colleague."""


class Conflict(Exception):
    """The ticket is not in a state that allows this. The message says what to do first."""


@dataclass
class Casework:
    connection: sa.Connection
    chat: Chat
    ticket: Row
    operator: str

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.ticket.thread_id, self.ticket.user_id, self.ticket.assistant, {})

    @cached_property
    def words(self) -> Wording:
        return self.words_for(self.ticket.thread_id)

    def words_for(self, thread_id: str) -> Wording:
        """In the thread's language, and for the place from which its customer last wrote."""
        thread = transcripts.find_thread(self.connection, thread_id)
        latest_first = BARE_BLOCKS.filter_by(thread_id=thread_id).order_by(tables.audit.c.id.desc())
        with self.connection.execute(latest_first) as blocks:
            last = next((row.data for row in rows_in(blocks) if row.kind == "message"), {})
        place = Place.of(last.get("timezone"), last.get("locale"))
        return self.chat.services.words(thread.language if thread else None, place)

    @cached_property
    def others(self) -> list[Row]:
        """The thread's other live tickets."""
        return [t for t in tickets.all_live(self.connection, self.ticket.thread_id) if t.id != self.ticket.id]

    def must_hold(self) -> None:
        if self.ticket.status == "open":
            raise Conflict("Claim this ticket first.")
        if self.ticket.status == "closed":
            raise Conflict("This ticket is closed.")
        if self.ticket.operator != self.operator:
            raise Conflict("Another operator has claimed this ticket.")

    def must_not_be_customer(self) -> None:
        if self.ticket.user_id == self.operator:
            raise Conflict("This ticket is about your own conversation. Leave it to a colleague.")

    def move(self, status: str, action: str, **data: Any) -> None:
        """Change the ticket's status, and tell the customer where that leaves them."""
        if status != self.ticket.status:
            # A "yes" meant for the operator must never confirm a question that the assistant asked earlier.
            transcripts.touch(self.connection, self.ticket.thread_id, question_id=None)
            self.tell(*self._standing(status, action))
        holder = {"operator": None, **tickets.alert()} if status == "open" else {"operator": self.operator}
        tickets.update(self.connection, self.ticket.id, status=status, **holder)
        self.record(action, **data)

    def tell(self, *lines: str) -> None:
        transcripts.add(self.connection, self.ticket.thread_id, new_id(), "notice", "\n".join(lines))

    def answered(self) -> None:
        """The customer no longer waits for what they have written so far."""
        tickets.update(self.connection, self.ticket.id, answered_at=datetime.now(UTC))

    def record(self, action: str, text: str | None = None, private: Any = None, **data: Any) -> None:
        """Add to the history and the audit. `text` stays out of the audit, which testers read and export."""
        history.add(self.connection, self.ticket.id, self.operator, action, text, data)
        trail = Trail(turn_id=new_id())
        data.pop("message_id", None)  # a client chose it, and it would outlive erasure
        trail.note("operator", action, private=private, operator=self.operator, ticket=self.ticket.id, **data)
        self.chat.store.audit.append(self.connection, self.stamp, trail)

    def _standing(self, status: str, action: str) -> list[str]:
        # The assistant stays quiet for as long as any ticket of the thread is claimed.
        accompanied = status != "claimed" and any(other.status == "claimed" for other in self.others)
        told = [("colleague_stays" if accompanied else action, self.ticket)]
        if status == "closed":
            told += [("still_waiting", other) for other in self.others if other.status == "open"]
        return [self.words.say(f"desk.{name}", values={"ticket": ticket.id}) for name, ticket in told]


def new_id() -> str:
    return uuid.uuid4().hex[:20]
