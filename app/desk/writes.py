"""The writes that wait for a person: showing them, deciding them, and telling the customer the outcome."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

import sqlalchemy as sa
from langsmith import tracing_context

from ...graphs.definition.edition import Edition, version_names
from ...graphs.definition.place import Place
from ...graphs.definition.wording import Wording
from ...graphs.planning.rounds import handover_for
from ...graphs.replying.decisions import named, settlement
from ...graphs.replying.questions import confirmation
from ...graphs.replying.receipts import receipt, subject
from ...graphs.replying.render import render
from ...graphs.replying.ticket_note import add_step
from ...graphs.state import Speech, Task, Turn
from ...tools import Context, Part, Tool
from ...tools.definition.outcomes import Result
from ...tools.dispatch import ledger
from ...tools.dispatch.accounts import AWAITING, account_for, step_of
from ...tools.dispatch.dispatcher import Dispatcher
from ...tools.dispatch.hooks import Verdict
from ...tools.dispatch.steps import Step
from ...tools.storage import tables, tickets
from ...tools.storage.audit import Stamp, Trail
from ..chat import transcripts
from ..chat.facade import Chat
from ..chat.transcripts import Row
from . import views
from .casework import Casework, Conflict, NotOnDesk, new_id

# In a ledger row's request, from an operator's approval until the customer has been told the outcome.
UNTOLD = "untold"
IS_UNTOLD = (tables.ledger.c.state != "awaiting") & tables.ledger.c.request[UNTOLD].as_boolean()


def describe(work: Casework, until: datetime) -> list[views.Write]:
    """Every write of the thread, whichever ticket decides it."""
    current, words, described = tickets.all_live(work.connection, work.ticket.thread_id), work.words, []
    for row in _in_thread(work, tables.ledger.c.at <= until):
        tool, confirmed = _tool(work, row), row.request.get("question", "")
        if tool and not confirmed and tool.params.keys() == row.request["args"].keys():  # it was not kept
            confirmed = confirmation(words, tool, row.request["args"], Verdict())[0]
        write = views.Write(
            **row._asdict(),
            title=words.title(row.tool),
            subject=subject(words, tool, step_of(row)),
            confirmed=confirmed,
            for_staff=row.state == "ok" and bool(_result(row).queue),
            parts=[
                views.WritePart(name=name, title=words.word(name), **dict(part))
                for name, part in _result(row).parts.items()
            ],
            ticket_id=tickets.deciding(current, row) if row.state in ledger.UNSETTLED else None,
        )
        described.append(write)
    return described


def must_be_settled(work: Casework) -> None:
    if left := _own(work, tables.ledger.c.state.in_(ledger.UNSETTLED)):
        names = ", ".join(f"{row.tool} ({row.state})" for row in left)
        raise Conflict(f"Settle, approve or decline these writes first: {names}.")


def settle(work: Casework, key: str, happened: bool, part: str | None) -> None:
    """Settle one part that is in doubt, or with None all that are. The customer hears once none is left."""
    row = _to_decide(work, key, "unknown")
    result, found = _result(row), "ok" if happened else "failed"
    doubtful = [name for name, each in result.parts.items() if each.outcome == "unknown"]
    if part is not None and part not in doubtful:
        raise Conflict(f"That part is not in doubt. These are: {', '.join(doubtful) or 'none'}.")
    chosen = doubtful if part is None else [part]
    parts = result.parts | {name: Part(outcome=found, key=result.parts[name].key) for name in chosen}
    about = " · ".join((_named(work, row), *map(work.words.word, chosen)))
    work.record("happened" if happened else "did_not_happen", about, key=key, tool=row.tool, parts=chosen)
    outcomes = {each.outcome for each in parts.values()} if doubtful else {found}
    if "unknown" in outcomes:
        ledger.move(work.connection, key, "unknown", result.model_copy(update={"parts": parts}))
    else:
        outcome = "partial" if len(outcomes) > 1 else found
        queue = tool.queue if outcome != "failed" and (tool := _tool(work, row)) else ""
        result = Result(outcome=outcome, reason=ledger.SETTLED, parts=parts, queue=queue)
        _conclude(work, row, result, settlement)
        _pass_on(work, row, step_of(row).finish(result))


def decline(work: Casework, key: str) -> None:
    def declined(words: Wording, tool: Tool | None, step: Step) -> str:
        return words.say("desk.declined", values={"tool": named(words, tool, step)})

    row = _to_decide(work, key, "awaiting")
    work.record("declined", _named(work, row), key=key, tool=row.tool)
    _conclude(work, row, Result(outcome="refused", reason="declined"), declined)


def approve(work: Casework, key: str) -> Row:
    row = _to_decide(work, key, "awaiting")
    _mark(work, row, untold=True)
    work.record("approved", _named(work, row), key=key, tool=row.tool)
    return row


async def run_approved(chat: Chat, row: Row) -> None:
    services, edition = chat.services, _edition(chat, row)
    scopes, language = frozenset(row.request["scopes"]), row.request["language"]
    now = services.now_for(edition.place.timezone)
    dispatcher = Dispatcher(
        chat.store,
        services.backend,
        edition.tools,
        Context(row.user_id, scopes, row.thread_id, row.turn_id, now, language, **vars(edition.place)),
        Stamp(row.thread_id, row.user_id, chat.assistant.name, row.request["versions"]),
        Trail(turn_id=new_id()),
        services.assistant.budget.seconds,
        edition.tools,
        partial(confirmation, edition.words),
        edition.words.on_clock,
    )
    with tracing_context(enabled=False):  # as in a turn, since the arguments may be private
        await dispatcher.release(row)


def tell_outcomes(work: Casework) -> None:
    """The caller holds the thread's lock, so a write that is still `running` has been cut off."""
    connection, store = work.connection, work.chat.store
    for row in _own(work, IS_UNTOLD):
        store.locks.confirm(row.thread_id)
        ledger.move(connection, row.key, "running", _result(row))
        account_for(connection, store.audit, work.stamp, row.key, new_id())
        _mark(work, row, untold=False)
        edition, step = _edition(work.chat, row), step_of(row)
        approved = Speech(text=work.words.say("desk.approved", values={"tool": _named(work, row)}))
        turn = Turn(tasks=[Task(steps=[step])], remarks=[approved])
        work.tell(render(turn, replace(edition, language=work.words.language), row.thread_id).text)
        work.answered()

        now, lost = tickets.Note(turn_id=row.turn_id, reason="unknown"), _result(row).outcome == "unknown"
        add_step(now, step, edition)
        _restate(work, row, AWAITING, None if lost else now)
        if lost and (ticket := tickets.deciding_ticket(connection, row.key)):
            tickets.add_note(connection, ticket, now)
        if not lost:
            _pass_on(work, row, step)


def _pass_on(work: Casework, row: Row, step: Step) -> None:
    """A write that has ended here leaves its work with the team that it names, as it would in a turn."""
    is_left = step.result and step.result.queue
    if is_left and (handover := handover_for(step.result, _tool(work, row))):
        note = tickets.Note(turn_id=row.turn_id, reason=handover.reason, queue=handover.queue)
        add_step(note, step, _edition(work.chat, row))
        if handover.queue != work.ticket.queue:
            tickets.open_ticket(work.connection, work.stamp, note)


def _conclude(
    work: Casework, row: Row, result: Result, word: Callable[[Wording, Tool | None, Step], str]
) -> None:
    """End a write without running it, and tell the customer in each thread where they have asked for it."""
    ledger.move(work.connection, row.key, row.state, result)
    _mark(work, row, untold=False)
    tool, step = _tool(work, row), step_of(row).finish(result)
    work.tell(word(work.words, tool, step))
    work.answered()
    for name in {note.asked_in for note in tickets.notes_of(work.ticket) if note.repeats == row.key}:
        if (
            thread := transcripts.find_thread(work.connection, name)
        ) and thread.user_id == work.ticket.user_id:
            text = word(work.words_for(name), tool, step)
            transcripts.add(work.connection, name, new_id(), "notice", text)

    now = tickets.Note(turn_id=row.turn_id, reason=result.reason)
    listed = now.done if result.outcome == "ok" else now.not_done
    listed.append(word(_edition(work.chat, row).words, tool, step))
    _restate(work, row, AWAITING if row.state == "awaiting" else _result(row), now)


def _restate(work: Casework, row: Row, was: Result, now: tickets.Note | None) -> None:
    """Replace the write's line in the notes of its turn, which says that it still waits or is in doubt."""
    words = _edition(work.chat, row).words
    stale = (receipt(words, _tool(work, row), step_of(row).finish(was)), row.tool)  # erasure leaves a name
    for ticket in tickets.all_live(work.connection, row.thread_id):
        notes = tickets.notes_of(ticket)
        for note in (note for note in notes if note.turn_id == row.turn_id):
            if line := next((line for line in note.not_done if line in stale), None):
                note.not_done.remove(line)
                for name in ("done", "not_done", "to_do") if now else ():
                    getattr(note, name).extend(getattr(now, name))
        if notes != tickets.notes_of(ticket):
            tickets.set_notes(work.connection, ticket.id, notes)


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


def _result(row: Row) -> Result:
    return Result.model_validate(row.result or {"outcome": "unknown"})


def _tool(work: Casework, row: Row) -> Tool | None:
    return _edition(work.chat, row).tools.get(row.tool)


def _named(work: Casework, row: Row) -> str:
    return named(work.words, _tool(work, row), step_of(row))


def _edition(chat: Chat, row: Row) -> Edition:
    """The assistant as it was when the customer confirmed the write."""
    place = Place(**row.request.get("place", {}))
    return chat.services.edition(version_names(row.request["versions"]), row.request["language"], place)
