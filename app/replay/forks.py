"""Forking a thread from a checkpoint into a sandbox, where something goes differently."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict, Field

from ...graphs.definition.assistant import Declaration
from ...graphs.definition.edition import NO_MODEL
from ...graphs.llm import Model
from ...graphs.runtime.blocking import wait
from ...graphs.runtime.intake import MessageRejected
from ...graphs.runtime.langgraph_internals import next_node
from ...tools.storage.store import Store
from ...tools.storage.tables import forks
from ..chat.transcripts import find_thread
from .compare import Difference, first_difference
from .faults import Fault, by_target
from .recordings import Call, recordings
from .sandbox import Sandbox, open_sandbox, was_stale
from .tape import Exchange, NoSuchThread, ReplayError
from .threads import Thread, opened, read_thread
from .timeline import Entry, group, heard, timeline


class Changes(BaseModel):
    """What a fork does differently."""

    model_config = ConfigDict(extra="forbid")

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
    model: str | Model | None = None,
    **changes: Any,
) -> Fork:
    """Run a copy of the thread with `Changes`, and keep the result. No tool's code runs."""
    wanted = Changes(**changes, model=model if model is None or isinstance(model, str) else model.name)
    with opened(store) as live:
        thread = read_thread(live, thread_id, assistant)
        called = None if model == NO_MODEL else model
        with open_sandbox(thread.assistant, thread.tape, exact=False, model=called) as sandbox:
            result = wait(_run(sandbox, thread, wanted))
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


def forks_of(connection: sa.Connection, thread_id: str) -> list[Fork]:
    query = sa.select(forks.c.body).where(forks.c.thread_id == thread_id).order_by(forks.c.at)
    return [Fork.model_validate(body) for body in connection.scalars(query)]


async def _run(sandbox: Sandbox, thread: Thread, changes: Changes) -> Fork:
    services, groups = sandbox.services, thread.groups
    services.faults = by_target(changes.faults, thread.assistant)
    said = [*([] if changes.answer is None else [changes.answer]), *changes.say]
    places = [(at, saved) for at, (_, own) in enumerate(groups) for _, saved in own]
    place = _place(places, changes, bool(said))
    at, saved = places[place]
    values = saved.checkpoint["channel_values"]
    versions = {
        axis: name
        for axis, name in (
            ("model", next(iter(services.gateways), changes.model)),
            ("prompts", changes.prompts),
            ("tools", changes.tools),
        )
        if name
    }

    def varied(exchange: Exchange, **more: Any) -> Exchange:
        return replace(exchange, versions=exchange.versions | versions, **more)

    fresh = bool(said) and not _waits(values)  # at the very start there is no state to go on from
    midway = not said and not _waits(values)
    first = at if fresh or midway else _next_exchange(groups, at)
    context = next((e for e, _ in (*groups[first:], *groups[::-1]) if e.user_id), None)
    if context is None:
        raise ReplayError("The thread holds no turn that the graph began, so there is nothing to fork.")
    if not fresh:
        sandbox.restore(saved, varied(context).chosen)
    turn_id, count = heard(values)
    past = [e for e in context.events if midway and e.turn_id == turn_id and e.seq < count]
    sandbox.player.start(first, len(recordings(past, thread.tape.snapshots)))

    ran: list[Exchange] = []
    if midway:
        ran.append(await sandbox.resume(varied(context, message=groups[at][0].message)))
        again = {(event.turn_id, event.seq) for event in ran[0].events}
        ran[0].events[:0] = [event for event in past if (event.turn_id, event.seq) not in again]
    for number, text in enumerate(said):
        if not sandbox.stopped:
            sandbox.player.cue(first + number)
            ran.append(await sandbox.send(varied(context, message=_message(text, sandbox))))
    for later in () if said else range(first + midway, len(groups)):
        if groups[later][0].replayable and not sandbox.stopped:
            sandbox.player.cue(later)
            ran.append(await sandbox.send(varied(groups[later][0]), stale=was_stale(thread.tape, later)))
    return _report(sandbox, thread, changes, ran, first, place, restored=not fresh)


def _report(
    sandbox: Sandbox,
    thread: Thread,
    changes: Changes,
    ran: list[Exchange],
    first: int,
    place: int,
    *,
    restored: bool,
) -> Fork:
    history, calls = sandbox.history(), sandbox.player.calls
    before, made = (history[0], history[1:]) if restored else (None, history)
    start = place + 1 if restored else 0
    groups = [
        (exchange, [(start + number, saved) for number, saved in own])
        for exchange, own in group(sandbox.thread_id, ran, made)
    ]
    forked = timeline(groups, before, first + 1)
    for entry in forked:  # these ids would answer the live thread's question
        entry.reply = entry.reply and {**entry.reply, "turn_id": "", "question_id": None}
    recorded = [(n, e) for n, (e, _) in enumerate(thread.groups, 1) if n > first and e.replayable]
    differences = (
        first_difference(number, was, now, sandbox.stopped if now is ran[-1] else None)
        for (number, was), now in zip(recorded, ran, strict=False)
    )
    unused = sandbox.services.faults.keys() - set(sandbox.services.injected)
    notes = [f"The fault in {target} was not injected, since it was not called." for target in sorted(unused)]
    notes += [
        f"The answer for {call.name} was recorded with other writes before it, so it may be out of date."
        for call in calls
        if call.stale
    ]
    if any(call.kind == "guardrail" for call in calls):
        notes.append("The guardrail was not asked about this run's prose.")
    if sandbox.stopped and sandbox.stopped.call.kind == "model":
        notes.append("Name a model to have it asked live, or `none` to go on without one.")
    return Fork(
        id=sandbox.thread_id,
        thread_id=thread.tape.thread_id,
        assistant=thread.tape.assistant,
        checkpoint=place + 1,
        changes=changes,
        original=timeline(thread.groups)[first:],
        forked=forked,
        calls=calls,
        stopped=str(sandbox.stopped) if sandbox.stopped else None,
        difference=next(filter(None, differences), None),
        notes=list(dict.fromkeys(notes)),
    )


def _place(places: Sequence[tuple[int, Any]], changes: Changes, speaks: bool) -> int:
    """The index of the checkpoint to start from. A new message needs one where the thread was waiting."""
    states = [saved.checkpoint["channel_values"] for _, saved in places]
    if not states:
        raise ReplayError("The thread has no checkpoints in Handrail's store, so it cannot be forked.")
    if changes.at is not None:
        names = [(str(n), saved.checkpoint["id"]) for n, (_, saved) in enumerate(places, 1)]
        place = next((n for n, pair in enumerate(names) if str(changes.at) in pair), None)
        if place is None:
            raise ReplayError(f"There is no checkpoint {changes.at!r}. The thread has 1 to {len(places)}.")
    elif changes.answer is not None:
        place = max((n for n, state in enumerate(states) if _asks(state) == "confirmation"), default=0)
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


def _next_exchange(groups: Sequence[tuple[Exchange, Any]], at: int) -> int:
    later = range(at + 1, len(groups))
    return next((n for n in later if groups[n][0].aside != "with_operator"), len(groups))


def _message(text: str, sandbox: Sandbox) -> Any:
    try:
        return sandbox.services.receive(text)
    except MessageRejected as rejected:
        raise ReplayError(str(rejected)) from None
