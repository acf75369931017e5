"""Running the current graph on recordings, in a thread and a store that last only as long as the run."""

import tempfile
import uuid
from collections.abc import Iterator
from contextlib import aclosing, closing, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.pregel import Pregel
from langgraph.types import Command, Durability
from langsmith import tracing_context

from ...graphs import Caller
from ...graphs.builder import build_graph
from ...graphs.definition.assistant import Declaration
from ...graphs.llm import Model
from ...tools import telemetry
from .recordings import Player, Unrecorded, recordings
from .scratch import Notepad, ScratchStore
from .stand_ins import Pinned, Recorded
from .tape import Exchange, ReplayError, Tape, Taped

PREFIX = "fork~"
"""No live thread's id may hold a tilde, so a sandbox can neither pass for one nor be continued as one."""


class Sandbox:
    def __init__(self, services: Recorded, notepad: Notepad, *, every_step: bool) -> None:
        self.services, self.player = services, services.player
        self.thread_id = PREFIX + uuid.uuid4().hex[:12]
        self.stopped: Unrecorded | None = None
        self._saver = InMemorySaver()
        self._graph = build_graph(services, self._saver)
        self._config: RunnableConfig = {"configurable": {"thread_id": self.thread_id, "checkpoint_ns": ""}}
        self._notepad = notepad
        self._durability: Durability = "sync" if every_step else "exit"

    @property
    def values(self) -> dict[str, Any]:
        latest = self._saver.get_tuple(self._config)
        return latest.checkpoint["channel_values"] if latest else {}

    def history(self) -> list[CheckpointTuple]:
        return list(self._saver.list(self._config))[::-1]

    def restore(self, saved: CheckpointTuple, versions: dict[str, str] | None = None) -> None:
        """Go on from a copy of a live checkpoint."""
        values = dict(saved.checkpoint["channel_values"])
        if versions and values.get("turn", {}).get("versions"):
            values["turn"] = {**values["turn"], "versions": versions}
        copy: Any = {**saved.checkpoint, "channel_values": values}
        self._saver.delete_thread(self.thread_id)
        self._saver.put(self._config, copy, saved.metadata, copy["channel_versions"])

    async def send(self, exchange: Exchange, *, stale: bool = False) -> Exchange:
        """Send the exchange's message again. Unless `stale`, it answers whatever question is now open."""
        question = self.values.get("turn", {}).get("question")
        message = exchange.message
        if not stale:
            message = message.model_copy(update={"question_id": question["id"] if question else ""})
        sent = {"role": "user", **message.model_dump(exclude_defaults=True)}
        return await self._run(Command(resume=sent) if question else {"messages": [sent]}, exchange)

    async def resume(self, exchange: Exchange) -> Exchange:
        """Finish the exchange that a restored checkpoint is in the middle of."""
        return await self._run(None, exchange)

    async def _run(self, given: Any, exchange: Exchange) -> Exchange:
        services, assistant, chosen = self.services, self.services.assistant, exchange.chosen
        for axis, names in (("prompts", assistant.prompt_sets), ("tools", assistant.registry)):
            if chosen[axis] not in names:
                raise ReplayError(
                    f"{assistant.name} has no {axis} version {chosen[axis]!r}. It has: {', '.join(names)}."
                )
        services.clock, services.versions = datetime.fromisoformat(exchange.now), Pinned(chosen)
        services.configure(exchange.settings)
        telemetry.muted.set(True)
        await services.start()
        caller: Any = Caller(exchange.user_id, exchange.scopes)
        # Past the graph's front door, which would lock the thread and insist on a checkpoint for each step.
        run: Any = Pregel.astream(
            self._graph, given, self._config, context=caller, durability=self._durability
        )
        try:
            with tracing_context(enabled=False):
                async with aclosing(run) as updates:
                    async for _ in updates:
                        pass
        except Unrecorded as unrecorded:
            self.stopped = unrecorded
        events = self._new_events()
        reply = next((event.private for event in events if event.kind == "reply"), None)
        return replace(exchange, events=events, reply=reply, afterwards=[])

    def _new_events(self) -> list[Taped]:
        events, self._notepad.events = self._notepad.events, []
        if self.stopped:  # what the last checkpoint holds was never written out
            written = {(event.turn_id, event.seq) for event in events}
            events += [e for e in unwritten(self.values) if (e.turn_id, e.seq) not in written]
        return events


def unwritten(values: dict[str, Any]) -> list[Taped]:
    """The events in a checkpoint that had not reached the audit trail."""
    trail = values.get("turn", {}).get("trail", {})
    numbered = enumerate(trail.get("events", ()), trail.get("written", 0))
    return [Taped(**event, turn_id=trail["turn_id"], seq=seq) for seq, event in numbered]


def was_stale(tape: Tape, at: int) -> bool:
    """Whether a message was bound to a question other than the one that was open when it was heard."""
    last = next((e for e in reversed(tape.exchanges[:at]) if e.aside != "with_operator"), None)
    asked = (last and last.reply and last.reply.get("question_id")) or ""
    return tape.exchanges[at].message.question_id not in (None, asked)


@contextmanager
def open_sandbox(
    assistant: Declaration, tape: Tape, *, exact: bool, model: str | Model | None = None
) -> Iterator[Sandbox]:
    """An `exact` sandbox gives each message its own recordings only; a fork may use any that fits."""
    if assistant.name != tape.assistant:
        raise ReplayError(f"Thread {tape.thread_id} was with {tape.assistant}, not {assistant.name}.")
    player = Player([recordings(e.events, tape.snapshots) for e in tape.exchanges], roams=not exact)
    with tempfile.TemporaryDirectory(prefix="handrail-") as home, closing(ScratchStore(Path(home))) as store:
        services = Recorded(assistant, store, player, model, any_request=exact)
        services.keep_catalogues(tape.snapshots)
        yield Sandbox(services, store.notepad, every_step=not exact)
