"""Forking a thread from a checkpoint into a sandbox, where something goes differently."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from langchain_core.embeddings import Embeddings

from ...graphs.definition.assistant import Declaration
from ...graphs.llm import AnyModel
from ...graphs.runtime.blocking import wait
from ...graphs.runtime.intake import MessageRejected
from ...graphs.runtime.langgraph_internals import next_node
from ...graphs.runtime.services import opened
from ...tools.dispatch.backend import Backend
from ...tools.storage.store import Store
from .compare import Difference, first_difference
from .faults import MODEL, by_target
from .kept_forks import Branch, Changes, Fork, keep
from .recordings import Unrecorded, recordings
from .sandbox import Sandbox
from .stand_ins import LiveReads, Variant
from .tape import Exchange, ReplayError, Tape, Taped, heard, read_tape, state, with_checkpoints
from .timeline import events_between, timeline
from .verdict import verdict


def fork(
    thread_id: str,
    assistant: Declaration | str | None = None,
    *,
    store: Store | None = None,
    model: AnyModel | None = None,
    embedder: Embeddings | None = None,
    scopes: Collection[str] | None = None,
    **changes: Any,
) -> Fork:
    """Run a copy of the thread with `Changes`, and keep the result. No write runs.

    A read that runs live needs its scopes from the thread's user, and from `scopes` if they are given.
    """
    wanted = Changes(**changes, model=Variant(model).names.get("model"))
    with opened(store) as live:
        tape = read_tape(live, thread_id, assistant)
        with Sandbox(tape, exact=False, model=Variant(model).live_model, embedder=embedder) as sandbox:
            if wanted.live_reads:
                allowed = frozenset(tape.assistant.scopes if scopes is None else scopes)
                sandbox.services.live = LiveReads(Backend(live, tape.assistant.result_use), allowed)
            result, branch = wait(_run(sandbox, tape, wanted))
        with live.db.write() as connection:
            keep(connection, result, branch)
    return result


async def _run(sandbox: Sandbox, tape: Tape, changes: Changes) -> tuple[Fork, Branch]:
    services, exchanges = sandbox.services, tape.exchanges
    services.faults = by_target(changes.faults, tape.assistant)
    said = [*([] if changes.answer is None else [changes.answer]), *changes.say]
    places = [(at, saved) for at, exchange in enumerate(exchanges) for _, saved in exchange.checkpoints]
    place = _place(places, changes, bool(said))
    if place and not said:
        # A checkpoint comes after its node. Whoever changes what that node called means it to run again.
        (_, earlier), (at, saved) = places[place - 1 : place + 1]
        shown = events_between(state(earlier), state(saved), exchanges[at].events)
        place -= any(_is_changed(event, changes) for event in shown)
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
    services.reworded = bool(typed)
    for later, exchange in enumerate(typed or exchanges[first + midway :], first + midway):
        if (typed or exchange.replayable) and not sandbox.stopped:
            ran.append(await sandbox.send(later, varied(exchange)))

    history = list(enumerate(sandbox.history(), 1 if fresh else place + 1))
    before = None if fresh else history.pop(0)[1]
    forked = timeline(with_checkpoints(sandbox.thread_id, ran, history), before, first + 1)
    for entry in forked:  # these ids would answer the live thread's question
        entry.reply = entry.reply and {**entry.reply, "turn_id": "", "question_id": None}
    recorded = [(n, e) for n, e in enumerate(exchanges, 1) if n > first and e.replayable]
    unused = services.faults.keys() - set(services.injected)
    edition = services.edition(varied(context).chosen, (context.reply or {}).get("language", "en"))
    result = Fork(
        id=sandbox.thread_id,
        thread_id=tape.thread_id,
        assistant=tape.name,
        checkpoint=place + 1,
        changes=changes,
        original=timeline(exchanges)[first:],
        forked=forked,
        calls=sandbox.player.calls,
        stopped=str(sandbox.stopped) if sandbox.stopped else None,
        difference=next(_differences(recorded, ran, first, sandbox.stopped), None),
        verdict=verdict([exchange for _, exchange in recorded], ran, sandbox.player.calls, unused, edition),
        notes=list(dict.fromkeys(_notes(sandbox))),
    )
    listed = {name: data for name, data in services.catalogues.items() if name not in tape.snapshots}
    return result, Branch.of(first, ran, listed)


def _differences(
    recorded: Sequence[tuple[int, Exchange]], ran: Sequence[Exchange], first: int, stopped: Unrecorded | None
) -> Iterator[Difference]:
    for (number, was), now in zip(recorded, ran, strict=False):
        if found := first_difference(number, was, now, stopped if now is ran[-1] else None):
            yield found
    for number, was in recorded[len(ran) :]:
        what = "a message that only the original has"
        yield Difference(message=number, what=what, recorded=was.message.content, replayed=None)
    for number, now in enumerate(ran[len(recorded) :], first + len(recorded) + 1):
        what = "a message that only the fork has"
        yield Difference(message=number, what=what, recorded=None, replayed=now.message.content)


def _is_changed(event: Taped, changes: Changes) -> bool:
    targets = {fault.target for fault in changes.faults}
    if event.kind in ("model", "plan"):
        return bool(MODEL in targets or changes.model or changes.prompts or changes.tools)
    called = event.data["catalogue"] if event.kind == "tools" else [event.name] * (event.kind == "outcome")
    return not targets.isdisjoint(called)


def _notes(sandbox: Sandbox) -> Iterator[str]:
    for target in sorted(sandbox.services.faults.keys() - set(sandbox.services.injected)):
        yield f"The fault in {target} was not injected, since it was not called."
    for scope in sandbox.services.live.lacking if sandbox.services.live else ():
        yield f"A read could not run live, because you do not hold the scope {scope}."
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
