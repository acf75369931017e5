"""Replies from outside the graph: while an operator has the thread, and when a turn keeps failing."""

import sqlalchemy as sa

from ...graphs import Assistant, Caller, Reply
from ...graphs.definition.wording import Wording
from ...graphs.replying.receipts import action_for
from ...graphs.runtime.entry import GuardedGraph
from ...graphs.runtime.services import Services
from ...graphs.state import Action
from ...tools.definition.outcomes import Result
from ...tools.digest import digest
from ...tools.dispatch.backend import log_fault
from ...tools.dispatch.binding import Step
from ...tools.dispatch.dispatcher import AWAITING, account_for
from ...tools.storage import ledger, tables, tickets
from ...tools.storage.audit import Stamp, Trail
from .transcripts import Row


def words_for(services: Services, thread: Row | None, language: str | None = None) -> Wording:
    spoken = language or (thread and thread.language) or services.settings.language
    return services.assistant.wordings[next(iter(services.assistant.prompt_sets)), str(spoken)]


def hints(assistant: Assistant) -> list[str]:
    """Messages to suggest, in every language: the assistant's own, or else an example of each intent."""
    version = next(iter(assistant.prompt_sets))
    forms = assistant.prompt_sets[version].get("hints", {})
    written = [line for text in forms.values() for line in text.splitlines()]
    return written or [assistant.examples(intent.name, version)[0] for intent in assistant.intents[:4]]


async def listen(services: Services, caller: Caller, thread: Row, message: Row, ticket: Row) -> Reply:
    """The assistant stays silent while an operator talks, unless the message describes an emergency."""
    reply = _reply(services, thread, message, ticket.id)
    if kind := await services.screen(message.text):
        reply.urgent, reply.text = True, words_for(services, thread).say(f"urgent.{kind}")
        note = tickets.Note(turn_id=reply.turn_id, reason="urgent", queue="urgent", urgent=True)
        await services.open_ticket(_stamp(caller, thread), note)
    await _record(services, caller, thread, message, reply, "with_operator")
    return reply


async def give_up(
    services: Services, graph: GuardedGraph, caller: Caller, thread: Row, message: Row
) -> Reply:
    """End a turn that cannot finish with an apology and a ticket, so that it never blocks its thread."""
    reply, words = _reply(services, thread, message, None), words_for(services, thread)
    kind = await services.screen(message.text)
    stamp, store = _stamp(caller, thread), services.store

    def hand_over(connection: sa.Connection) -> list[Row]:
        store.locks.confirm(thread.id)
        for row in ledger.unsettled(connection, thread.id):
            ledger.move(connection, row.key, "running", Result(outcome="unknown"))
        writes = _untold_writes(connection, thread.id)
        reply.actions = [_action(services, words, row) for row in writes]
        note = tickets.Note(
            turn_id=reply.turn_id, reason="fault", queue="urgent" if kind else "support", urgent=bool(kind)
        )
        for action in reply.actions:
            (note.done if action.outcome in ("ok", "partial") else note.not_done).append(action.text)
        reply.ticket_id = tickets.open_ticket(connection, stamp, note)
        return writes

    # The ticket comes first and alone, since the fault may be the audit's.
    writes = await store.write(hand_over, retry=True)
    reply.urgent = bool(kind)
    lines = [words.say(f"urgent.{kind}")] if kind else []
    lines += [
        *(action.text for action in reply.actions),
        words.say("ticket.because.fault"),
        words.say("ticket.opened", values={"ticket": reply.ticket_id}),
    ]
    reply.text = "\n".join(lines)
    try:
        for row in writes:
            await store.write(account_for, store.audit, stamp, row.key, row.turn_id, retry=True)
        await _record(services, caller, thread, message, reply, "fault")
    except Exception as error:
        if not reply.urgent:  # only emergency guidance cannot wait for the audit to come back
            raise
        log_fault(f"auditing an emergency in thread {thread.id}", error)
    # Forget the broken turn, so that no later answer can reach its question.
    await graph.aupdate_state({"configurable": {"thread_id": thread.id}}, {"turn": {}}, as_node="respond")
    return reply


def _untold_writes(connection: sa.Connection, thread_id: str) -> list[Row]:
    """The writes that began after the thread's last reply."""
    said, writes = tables.messages.c, tables.ledger.c
    replied = sa.exists().where(said.thread_id == thread_id, said.role == "assistant", said.at > writes.at)
    query = sa.select(tables.ledger).where(writes.thread_id == thread_id, ~replied)
    return list(connection.execute(query.order_by(writes.at)))


def _action(services: Services, words: Wording, row: Row) -> Action:
    tool = services.assistant.tools_at(row.request["versions"]).get(row.tool)
    result = AWAITING if row.state == "awaiting" else Result.model_validate(row.result)
    return action_for(words, tool, Step(tool=row.tool, bound=row.request["args"], result=result))


def _reply(services: Services, thread: Row, message: Row, ticket_id: int | None) -> Reply:
    return Reply(
        thread_id=thread.id,
        turn_id=digest(thread.id, message.id, length=20),
        text="",
        status="escalated",
        ticket_id=ticket_id,
        language=words_for(services, thread).language,
    )


def _stamp(caller: Caller, thread: Row) -> Stamp:
    return Stamp(thread.id, caller.user_id, thread.assistant, {})


async def _record(
    services: Services, caller: Caller, thread: Row, message: Row, reply: Reply, why: str
) -> None:
    trail = Trail(turn_id=reply.turn_id)
    trail.note("aside", why, "urgent" if reply.urgent else "", {"text": message.text, "reply": reply.text})
    await services.store.record(_stamp(caller, thread), trail)
