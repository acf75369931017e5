"""Replies from outside the graph: while an operator has the thread, and when a turn keeps failing."""

import sqlalchemy as sa

from ..graphs import Assistant, Caller, Reply
from ..graphs.entry import GuardedGraph
from ..graphs.services import Services
from ..graphs.wording import Wording
from ..tools import ledger, tickets
from ..tools.audit import Stamp, Trail
from ..tools.digest import digest
from ..tools.outcomes import Result
from .transcripts import Row


def words_for(services: Services, thread: Row | None, language: str | None = None) -> Wording:
    language = language or (thread.language if thread else None) or services.settings.language
    return services.assistant.wordings[next(iter(services.assistant.prompt_sets)), language]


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
    note = tickets.Note(
        turn_id=reply.turn_id, reason="fault", queue="urgent" if kind else "support", urgent=bool(kind)
    )

    def hand_over(connection: sa.Connection) -> int:
        for row in ledger.unsettled(connection, thread.id):
            ledger.move(connection, row.key, "running", Result(outcome="unknown"))
        return tickets.open_ticket(connection, _stamp(caller, thread), note)

    reply.ticket_id, reply.urgent = await services.store.write(hand_over, retry=True), bool(kind)
    lines = [words.say(f"urgent.{kind}")] if kind else []
    lines += [
        words.say("ticket.because.fault"),
        words.say("ticket.opened", values={"ticket": reply.ticket_id}),
    ]
    reply.text = "\n".join(lines)
    await _record(services, caller, thread, message, reply, "fault")
    # Forget the broken turn, so that no later answer can reach its question.
    await graph.aupdate_state({"configurable": {"thread_id": thread.id}}, {"turn": {}}, as_node="respond")
    return reply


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
