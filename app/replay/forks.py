"""Forking a thread from a checkpoint into a sandbox, where something goes differently."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field

from ...graphs.definition.assistant import Declaration
from ...graphs.llm import AnyModel
from ...graphs.runtime.blocking import wait
from ...graphs.runtime.intake import MessageRejected
from ...graphs.runtime.langgraph_internals import next_node
from ...graphs.runtime.services import opened
from ...tools.storage.store import Store
from ...tools.storage.tables import forks
from ..chat.transcripts import find_thread
from .compare import Difference, first_difference
from .faults import Fault, by_target
from .recordings import Call, recordings
from .sandbox import Sandbox
from .stand_ins import Variant
from .tape import Exchange, NoSuchThread, ReplayError, Tape, heard, read_tape, state, with_checkpoints
from .timeline import Entry, timeline


class Changes(BaseModel, extra="forbid"):
    """What a fork does differently."""

    at: int | str | None = None
    """A checkpoint's number or id. Default: the first; with `say`, the last message."""
    say: list[str] = Field([], max_length=20)
    """Messages to send in place of the recorded ones."""
    answer: str | None = None
    """Another answer to the question that is open at `at`. Default for `at`: the last confirmation."""
    model: str | None = None
    """A model to call live, or `none`. Otherwise only recorded replies are used."""
    prompts: str | None = None
    tools: str | None = None
    faults: list[Fault] = Field([], max_length=20)


class Fork(BaseModel):
    id: str
    thread_id: str
    assistant: str
    checkpoint: int
    changes: Changes
    original: list[Entry]
    forked: list[Entry]
    calls: list[Call]
    stopped: str | None
    """Why the fork ended early: it made a call that has no recording."""
    difference: Difference | None
    notes: list[str]


def fork(
    thread_id: str,
    assistant: Declaration | str | None = None,
    *,
    store: Store | None = None,
    model: AnyModel | None = None,
    **changes: Any,
) -> Fork:
    """Run a copy of the thread with `Changes`, and keep the result. No tool's code runs."""
    wanted = Changes(**changes, model=Variant(model).names.get("model"))
    with opened(store) as live:
        tape = read_tape(live, thread_id, assistant)
        with Sandbox(tape, exact=False, model=Variant(model).live_model) as sandbox:
            result = wait(_run(sandbox, tape, wanted))
        with live.db.write() as connection:
            # A graph that was invoked directly has no thread row, so erasing it would miss the fork.
            if find_thread(connection, thread_id):
                row = {"id": result.id, "thread_id": thread_id, "at": datetime.now(UTC)}
                connection.execute(forks.insert(), {**row, "body": result.model_dump(mode="json")})
    return result


def find_fork(connection: sa.Connection, fork_id: str) -> Fork:
    if (body := connection.scalar(sa.select(forks.c.body).where(forks.c.id == fork_id))) is None:
        raise NoSuchThread(fork_id)
    return Fork.model_validate(body)


async def _run(sandbox: Sandbox, tape: Tape, changes: Changes) -> Fork:
    services, exchanges = sandbox.services, tape.exchanges
    services.faults = by_target(changes.faults, tape.assistant)
    said = [*([] if changes.answer is None else [changes.answer]), *changes.say]
    places = [(at, saved) for at, exchange in enumerate(exchanges) for _, saved in exchange.checkpoints]
    place = _place(places, changes, bool(said))
    at, saved = places[place]
    versions = Variant(next(iter(services.gateways), changes.model), changes.prompts, changes.tools).names

    def varied(exchange: Exchange, **more: Any) -> Exchange:
        return replace(exchange, versions=exchange.versions | versions, **more)

    waits = _waits(state(saved))
    fresh = bool(said) and not waits  # at the very start there is no state to go on from
    midway = not said and not waits
    heard_later = (n for n in range(at + 1, len(exchanges)) if exchanges[n].aside != "with_operator")
    first = next(heard_later, len(exchanges)) if waits else at
    context = next((e for e in (*exchanges[first:], *exchanges[::-1]) if e.user_id), None)
    if context is None:
        raise ReplayError("The thread holds no turn that the graph began, so there is nothing to fork.")
    if not fresh:
        sandbox.restore(saved, varied(context).chosen)
    turn_id, count = heard(state(saved))
    past = [e for e in context.events if midway and e.turn_id == turn_id and e.seq < count]
    sandbox.player.start(first, len(recordings(past, tape.snapshots)))

    ran: list[Exchange] = []
    if midway:
        ran.append(await sandbox.run(varied(context, message=exchanges[at].message)))
        again = {(event.turn_id, event.seq) for event in ran[0].events}
        ran[0].events[:0] = [event for event in past if (event.turn_id, event.seq) not in again]
    try:
        typed = [replace(context, message=services.receive(text), stale=False) for text in said]
    except MessageRejected as rejected:
        raise ReplayError(str(rejected)) from None
    for later, exchange in enumerate(typed or exchanges[first + midway :], first + midway):
        if (typed or exchange.replayable) and not sandbox.stopped:
            ran.append(await sandbox.send(later, varied(exchange)))

    history = list(enumerate(sandbox.history(), 1 if fresh else place + 1))
    before = None if fresh else history.pop(0)[1]
    forked = timeline(with_checkpoints(sandbox.thread_id, ran, history), before, first + 1)
    for entry in forked:  # these ids would answer the live thread's question
        entry.reply = entry.reply and {**entry.reply, "turn_id": "", "question_id": None}
    recorded = [(n, e) for n, e in enumerate(exchanges, 1) if n > first and e.replayable]
    differences = (
        first_difference(number, was, now, sandbox.stopped if now is ran[-1] else None)
        for (number, was), now in zip(recorded, ran, strict=False)
    )
    return Fork(
        id=sandbox.thread_id,
        thread_id=tape.thread_id,
        assistant=tape.name,
        checkpoint=place + 1,
        changes=changes,
        original=timeline(exchanges)[first:],
        forked=forked,
        calls=sandbox.player.calls,
        stopped=str(sandbox.stopped) if sandbox.stopped else None,
        difference=next(filter(None, differences), None),
        notes=list(dict.fromkeys(_notes(sandbox))),
    )


def _notes(sandbox: Sandbox) -> Iterator[str]:
    for target in sorted(sandbox.services.faults.keys() - set(sandbox.services.injected)):
        yield f"The fault in {target} was not injected, since it was not called."
    for name in (call.name for call in sandbox.player.calls if call.stale):
        yield f"The answer for {name} was recorded with other writes before it, so it may be out of date."
    if any(call.kind == "guardrail" for call in sandbox.player.calls):
        yield "The guardrail was not asked about this run's prose."
    if sandbox.stopped and sandbox.stopped.call.kind == "model":
        yield "Name a model to have it asked live, or `none` to go on without one."


def _place(places: Sequence[tuple[int, Any]], changes: Changes, speaks: bool) -> int:
    """The index of the checkpoint to start from. A new message needs one where the thread was waiting."""
    states = [state(saved) for _, saved in places]
    if not states:
        raise ReplayError("The thread has no checkpoints in Handrail's store, so it cannot be forked.")
    if changes.at is not None:
        names = [(str(n), saved.checkpoint["id"]) for n, (_, saved) in enumerate(places, 1)]
        place = next((n for n, pair in enumerate(names) if str(changes.at) in pair), None)
        if place is None:
            raise ReplayError(f"There is no checkpoint {changes.at!r}. The thread has 1 to {len(places)}.")
    elif changes.answer is not None:
        place = max((n for n, held in enumerate(states) if _asks(held) == "confirmation"), default=0)
    else:
        place = next(n for n, (at, _) in enumerate(places) if at == places[-1][0]) if speaks else 0
        place = max(place - 1, 0)
    while speaks and place and not _waits(states[place]):
        place -= 1
    if changes.answer is not None and not _asks(states[place]):
        raise ReplayError("No question was open there. Name a checkpoint whose next node is ask_user.")
    return place


def _waits(values: dict[str, Any]) -> bool:
    return next_node(values) == "end" or bool(_asks(values))


def _asks(values: dict[str, Any]) -> str:
    waiting = next_node(values) == "ask_user" and values["messages"][-1]["role"] != "user"
    return values["turn"]["question"]["kind"] if waiting else ""
