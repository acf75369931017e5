"""Replies from outside the graph: while an operator has the thread, and when a turn keeps failing."""

import sqlalchemy as sa

from ...graphs import Caller, Reply
from ...graphs.definition.edition import version_names
from ...graphs.replying.render import render
from ...graphs.replying.ticket_note import ticket_note
from ...graphs.runtime.alarms import Alarm
from ...graphs.runtime.services import Services
from ...graphs.state import Handover, Incoming, Task, Turn
from ...tools.definition.outcomes import Result
from ...tools.digest import digest
from ...tools.dispatch import ledger
from ...tools.dispatch.accounts import account_for, step_of
from ...tools.faults import log_fault
from ...tools.storage import tables, tickets
from ...tools.storage.audit import Stamp, Trail
from .transcripts import Row


async def listen(services: Services, caller: Caller, thread: Row, message: Incoming, ticket: Row) -> Reply:
    """The assistant stays silent while an operator talks, unless the message describes an emergency."""
    turn, edition = _turn(thread, message), services.edition({}, thread.language, caller.place)
    stamp = Stamp(thread.id, caller.user_id, thread.assistant, {})
    reply = Reply(
        thread_id=thread.id,
        turn_id=turn.trail.turn_id,
        text="",
        status="escalated",
        ticket_id=ticket.id,
        language=edition.language,
    )
    if danger := await services.screen(message.content):
        turn.handover = Handover.urgent(danger)
        note = ticket_note(turn, turn.handover, edition).model_copy(update={"said": message.content})
        turn.handover.ticket = await services.open_ticket(stamp, note)
        reply = render(turn, edition, thread.id)
    await _record(services, stamp, message, reply, "with_operator")
    return reply


async def give_up(services: Services, caller: Caller, thread: Row, message: Incoming) -> Reply:
    """End a turn that cannot finish with an apology and a ticket, so that it never blocks its thread."""
    turn, store, danger = _turn(thread, message), services.store, await services.screen(message.content)
    stamp = Stamp(thread.id, caller.user_id, thread.assistant, {})

    def hand_over(connection: sa.Connection) -> tuple[list[Row], Reply]:
        store.locks.confirm(thread.id)
        for row in ledger.unsettled(connection, thread.id):
            ledger.move(connection, row.key, "running", Result(outcome="unknown"))
        writes = _untold_writes(connection, thread.id)
        edition = services.edition(
            version_names(writes[0].request["versions"]) if writes else {}, thread.language, caller.place
        )
        turn.task.steps = [step_of(row) for row in writes]
        turn.handover = Handover.urgent(danger) if danger else Handover(reason="fault")
        note = ticket_note(turn, turn.handover, edition).model_copy(update={"said": message.content})
        turn.handover.ticket = tickets.open_ticket(connection, stamp, note)
        return writes, render(turn, edition, thread.id)

    # The ticket comes first and alone, since the fault may be the audit's.
    writes, reply = await store.write(hand_over, retry=True)
    try:
        for row in writes:
            await store.write(account_for, store.audit, stamp, row.key, row.turn_id, retry=True)
        await _record(services, stamp, message, reply, "fault")
    except Exception as error:
        if not danger:  # only emergency guidance cannot wait for the audit to come back
            raise
        log_fault(f"auditing an emergency in thread {thread.id}", error)
        await services.alarms.keep(Alarm(user_id=caller.user_id, message=message, reply=reply))
    return reply


def _turn(thread: Row, message: Incoming) -> Turn:
    return Turn(trail=Trail(turn_id=digest(thread.id, message.id, length=20)), tasks=[Task()])


def _untold_writes(connection: sa.Connection, thread_id: str) -> list[Row]:
    """The writes that began after the thread's last reply."""
    said, writes = tables.messages.c, tables.ledger.c
    replied = sa.exists().where(said.thread_id == thread_id, said.role == "assistant", said.at > writes.at)
    query = sa.select(tables.ledger).where(writes.thread_id == thread_id, ~replied)
    return list(connection.execute(query.order_by(writes.at)))


async def _record(services: Services, stamp: Stamp, message: Incoming, reply: Reply, why: str) -> None:
    trail = Trail(turn_id=reply.turn_id)
    trail.note("aside", why, "urgent" if reply.urgent else "", {"text": message.content, "reply": reply.text})
    await services.store.record(stamp, trail)
