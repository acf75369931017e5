"""Replaying a thread: its timeline, and whether the current code does the same on the same answers."""

from dataclasses import asdict

from langchain_core.embeddings import Embeddings
from pydantic import BaseModel

from ...graphs.definition.assistant import Declaration
from ...graphs.runtime.blocking import wait
from ...graphs.runtime.services import opened
from ...tools.storage.store import Store
from .compare import Difference, first_difference, is_worded_otherwise
from .sandbox import Sandbox
from .tape import Exchange, Tape, read_tape
from .timeline import Entry, timeline


class Replay(BaseModel):
    thread_id: str
    user_id: str
    assistant: str
    identical: bool
    difference: Difference | None
    notes: list[str]
    budget: dict[str, float]
    timeline: list[Entry]


def replay(
    thread_id: str,
    assistant: Declaration | str | None = None,
    *,
    store: Store | None = None,
    embedder: Embeddings | None = None,
) -> Replay:
    """Re-run a thread on its recorded model replies, tool results and clock. The store is only read.

    `embedder` is the one that the thread's `Chat` was given, if any.
    """
    with opened(store) as live:
        tape = read_tape(live, thread_id, assistant)
    with Sandbox(tape, exact=True, embedder=embedder) as sandbox:
        difference = wait(_rerun(sandbox, tape))
    return Replay(
        thread_id=thread_id,
        user_id=tape.user_id,
        assistant=tape.name,
        identical=difference is None,
        difference=difference,
        notes=_notes(tape),
        budget=asdict(tape.assistant.budget),
        timeline=timeline(tape.exchanges),
    )


async def _rerun(sandbox: Sandbox, tape: Tape) -> Difference | None:
    for at, exchange in enumerate(tape.exchanges):
        difference, saved = None, exchange.checkpoints
        if exchange.replayable:
            difference = first_difference(at + 1, exchange, await sandbox.send(at, exchange), sandbox.stopped)
        elif exchange.aside == "with_operator":
            difference = await _screened(sandbox, at + 1, exchange)
        if difference:
            return difference
        # What a crash or a person did to the state cannot be run again, so it is taken as it was.
        if saved and (not exchange.replayable or saved[-1][1].metadata.get("source") == "update"):
            sandbox.restore(saved[-1][1])
    return None


async def _screened(sandbox: Sandbox, number: int, exchange: Exchange) -> Difference | None:
    await sandbox.services.start()
    was = bool(exchange.reply and exchange.reply["urgent"])
    now = bool(await sandbox.services.screen(exchange.message.content))
    return None if was == now else Difference(message=number, what="urgency", recorded=was, replayed=now)


def _notes(tape: Tape) -> list[str]:
    notes = []
    for number, exchange in enumerate(tape.exchanges, 1):
        if exchange.reply is None or exchange.aside == "fault":
            notes.append(f"Message {number} did not finish in the graph, so it was not run again.")
        if any(map(is_worded_otherwise, exchange.events)):
            notes.append("Another version of Handrail asked the model, so the requests were not compared.")
        for axis, name in exchange.chosen.items():
            was = exchange.versions[axis]
            if (now := tape.assistant.version_labels.get((axis, name), was)) != was:
                notes.append(f"The {axis} have been edited since: {was} is now {now}.")
    return list(dict.fromkeys(notes))
