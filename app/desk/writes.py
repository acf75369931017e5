"""The writes that wait for a person: showing them, deciding them, and telling the customer the outcome."""

from dataclasses import replace
from datetime import datetime
from functools import partial

import sqlalchemy as sa

from ...graphs.definition.edition import Edition, version_names
from ...graphs.replying.questions import confirmation
from ...graphs.replying.render import render
from ...graphs.state import Speech, Task, Turn
from ...tools import Context
from ...tools.definition.outcomes import Result
from ...tools.dispatch import ledger
from ...tools.dispatch.dispatcher import Dispatcher, account_for, step_of
from ...tools.storage import tables, tickets
from ...tools.storage.audit import Stamp, Trail
from ..chat import views
from ..chat.facade import Chat
from ..chat.transcripts import Row
from .casework import Casework, Conflict, NotOnDesk, new_id

# In a ledger row's request, from an operator's approval until the customer has been told the outcome.
UNTOLD = "untold"
IS_UNTOLD = (tables.ledger.c.state != "awaiting") & tables.ledger.c.request[UNTOLD].as_boolean()


def describe(work: Casework, until: datetime) -> list[views.Write]:
    """Every write of the thread, whichever ticket decides it."""
    current, described = tickets.all_live(work.connection, work.ticket.thread_id), []
    for row in _in_thread(work, tables.ledger.c.at <= until):
        tool = _edition(work.chat, row).tools.get(row.tool)
        confirmed = row.request.get("question", "")
        if tool and not confirmed and tool.params.keys() == row.request["args"].keys():  # it was not kept
            confirmed = confirmation(work.words, tool, row.request["args"])[0]
        number = tickets.deciding(current, row) if row.state in ledger.UNSETTLED else None
        title = work.words.title(row.tool)
        described.append(views.Write(**row._asdict(), title=title, confirmed=confirmed, ticket_id=number))
    return described


def must_be_settled(work: Casework) -> None:
    if left := _own(work, tables.ledger.c.state.in_(ledger.UNSETTLED)):
        names = ", ".join(f"{row.tool} ({row.state})" for row in left)
        raise Conflict(f"Settle, approve or decline these writes first: {names}.")


def decide(work: Casework, key: str, was: str, to: Result, action: str) -> None:
    row = _to_decide(work, key, was)
    ledger.move(work.connection, key, was, to)
    _mark(work, row, untold=False)
    work.tell(work.words.say(f"desk.{action}", values={"tool": work.words.title(row.tool)}))
    work.audit(action, key=key, tool=row.tool)


def approve(work: Casework, key: str) -> Row:
    row = _to_decide(work, key, "awaiting")
    _mark(work, row, untold=True)
    work.audit("approved", key=key, tool=row.tool)
    return row


async def run_approved(chat: Chat, row: Row) -> None:
    services, edition = chat.services, _edition(chat, row)
    scopes, language = frozenset(row.request["scopes"]), row.request["language"]
    dispatcher = Dispatcher(
        chat.store,
        services.backend,
        edition.tools,
        Context(row.user_id, scopes, row.thread_id, row.turn_id, services.now(), language),
        Stamp(row.thread_id, row.user_id, chat.assistant.name, row.request["versions"]),
        Trail(turn_id=new_id()),
        services.assistant.budget.seconds,
        partial(confirmation, edition.words),
    )
    await dispatcher.release(row)


def tell_outcomes(work: Casework) -> None:
    """The caller holds the thread's lock, so a write that is still `running` has been cut off."""
    connection, store, lost = work.connection, work.chat.store, []
    for row in _own(work, IS_UNTOLD):
        result = Result.model_validate(row.result or {"outcome": "unknown"})
        store.locks.confirm(row.thread_id)
        ledger.move(connection, row.key, "running", result)
        account_for(connection, store.audit, work.stamp, row.key, new_id())
        _mark(work, row, untold=False)
        edition = replace(_edition(work.chat, row), language=work.words.language)
        turn = Turn(
            tasks=[Task(steps=[step_of(row)])],
            remarks=[
                Speech(text=work.words.say("desk.approved", values={"tool": edition.words.title(row.tool)}))
            ],
        )
        reply = render(turn, edition, row.thread_id)
        if result.outcome == "unknown":
            note = tickets.Note(turn_id=row.turn_id, reason="unknown", not_done=[reply.actions[0].text])
            lost.append(note.model_dump(mode="json"))
        work.tell(reply.text)
    if lost:
        tickets.update(connection, work.ticket.id, notes=[*work.ticket.notes, *lost])


def _to_decide(work: Casework, key: str, state: str) -> Row:
    row = ledger.find(work.connection, key, lock=True)
    if row is None or row.thread_id != work.ticket.thread_id:
        raise NotOnDesk("This ticket has no such write.")
    if row.state != state:
        raise Conflict(f"This write is {row.state}, not {state}. Read the ticket again.")
    number = tickets.deciding(tickets.all_live(work.connection, row.thread_id), row)
    if number != work.ticket.id:
        raise Conflict(f"This write is decided on ticket {number}. Claim that ticket first.")
    return row


def _own(work: Casework, condition: sa.ColumnElement[bool]) -> list[Row]:
    current = tickets.all_live(work.connection, work.ticket.thread_id)
    return [row for row in _in_thread(work, condition) if tickets.deciding(current, row) == work.ticket.id]


def _in_thread(work: Casework, condition: sa.ColumnElement[bool]) -> list[Row]:
    query = sa.select(tables.ledger).where(tables.ledger.c.thread_id == work.ticket.thread_id, condition)
    return list(work.connection.execute(query.order_by(tables.ledger.c.at)))


def _mark(work: Casework, row: Row, *, untold: bool) -> None:
    request = row.request and {**row.request, UNTOLD: untold}
    work.connection.execute(tables.ledger.update().filter_by(key=row.key), {"request": request})


def _edition(chat: Chat, row: Row) -> Edition:
    """The assistant as it was when the customer confirmed the write."""
    return chat.services.edition(version_names(row.request["versions"]), row.request["language"])
