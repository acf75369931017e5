"""What an operator writes: to the customer, or for colleagues."""

from ...graphs.reading import unmask
from ...graphs.runtime.intake import receive
from ...tools.storage import tickets
from ..chat import transcripts
from ..chat.transcripts import MessageIdReused
from . import history
from .casework import Casework, Conflict


def say(work: Casework, typed: str, message_id: str | None) -> None:
    text, message_id = _received(typed, message_id)
    thread = transcripts.find_thread(work.connection, work.ticket.thread_id)
    if thread is None or thread.user_id != work.ticket.user_id:
        raise Conflict("This conversation was erased or is kept elsewhere. Reach the customer another way.")
    if first := transcripts.find_message(work.connection, thread.id, message_id, "operator"):
        _must_repeat(first.text, text)
        return
    transcripts.add(work.connection, thread.id, message_id, "operator", text)
    work.answered()
    work.record("said", private={"text": text}, message_id=message_id)


def note(work: Casework, typed: str, message_id: str | None) -> None:
    work.must_not_be_customer()
    text, message_id = _received(typed, message_id)
    for act in history.read(work.connection, work.ticket, work.operator):
        if (act.action, act.message_id) == ("noted", message_id):
            _must_repeat(act.text, text)
            return
    if work.ticket.status != "closed":  # a closed ticket's time says how much of the thread it shows
        tickets.update(work.connection, work.ticket.id)
    work.record("noted", text, message_id=message_id)


def _received(typed: str, message_id: str | None) -> tuple[str, str]:
    message = receive({"content": typed, "id": message_id}, keep_emails=True)
    # Addresses are masked to keep them from a model. None reads this, and people need them.
    return unmask(message.content, message.emails), message.id


def _must_repeat(first: str | None, text: str) -> None:
    if first != text:
        raise MessageIdReused("That id was already used for a different message.")
