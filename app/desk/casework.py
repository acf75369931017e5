"""One ticket in hand, inside one transaction: changing it, telling its customer, and auditing that."""

import uuid
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from ...graphs.definition.wording import Wording
from ...tools.storage import tickets
from ...tools.storage.audit import Stamp, Trail
from ..chat import transcripts
from ..chat.facade import Chat
from ..chat.transcripts import Row


class NotOnDesk(LookupError):
    """There is no such ticket, or it has no such write."""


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
        thread = transcripts.find_thread(self.connection, self.ticket.thread_id)
        return self.chat.services.words(thread.language if thread else None)

    def must_hold(self) -> None:
        if self.ticket.status == "open":
            raise Conflict("Claim this ticket first.")
        if self.ticket.status == "closed":
            raise Conflict("This ticket is closed.")
        if self.ticket.operator != self.operator:
            raise Conflict("Another operator has claimed this ticket.")

    def move(self, status: str, action: str) -> None:
        """Change the ticket's status, and tell the customer where that leaves them."""
        # A "yes" meant for the operator must never confirm a question that the assistant asked earlier.
        transcripts.touch(self.connection, self.ticket.thread_id, question_id=None)
        current = tickets.all_live(self.connection, self.ticket.thread_id)
        others = [ticket for ticket in current if ticket.id != self.ticket.id]
        # The assistant stays quiet for as long as any ticket of the thread is claimed.
        accompanied = status != "claimed" and any(other.status == "claimed" for other in others)
        lines = [
            self.words.say(
                "desk.colleague_stays" if accompanied else f"desk.{action}", values={"ticket": self.ticket.id}
            )
        ]
        if status == "closed":
            waiting = [other.id for other in others if other.status == "open"]
            lines += [self.words.say("desk.still_waiting", values={"ticket": number}) for number in waiting]
        self.tell(*lines)
        holder = {"operator": None, **tickets.alert()} if status == "open" else {"operator": self.operator}
        tickets.update(self.connection, self.ticket.id, status=status, **holder)
        self.audit(action)

    def tell(self, *lines: str) -> None:
        transcripts.add(self.connection, self.ticket.thread_id, new_id(), "notice", "\n".join(lines))

    def audit(self, action: str, private: Any = None, **data: Any) -> None:
        trail = Trail(turn_id=new_id())
        trail.note("operator", action, private=private, operator=self.operator, ticket=self.ticket.id, **data)
        self.chat.store.audit.append(self.connection, self.stamp, trail)


def new_id() -> str:
    return uuid.uuid4().hex[:20]
