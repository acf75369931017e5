"""Running the current graph on recordings, in a thread and a store that last only as long as the run."""

import tempfile
import uuid
from contextlib import ExitStack, aclosing
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from langchain_core.embeddings import Embeddings
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.pregel import Pregel
from langgraph.types import Command, Durability
from langsmith import tracing_context

from ...graphs import Caller
from ...graphs.builder import build_graph
from ...graphs.llm import AnyModel
from ...tools import telemetry
from .recordings import Player, Unrecorded, recordings
from .scratch import ScratchStore
from .stand_ins import Pinned, Recorded, check_versions
from .tape import Exchange, ReplayError, Tape, state, unwritten

PREFIX = "fork~"
"""No live thread's id may hold a tilde, so a sandbox can neither pass for one nor be continued as one."""


class Sandbox(ExitStack):
    def __init__(
        self, tape: Tape, *, exact: bool, model: AnyModel | None = None, embedder: Embeddings | None = None
    ) -> None:
        """An `exact` sandbox gives each message its own recordings only; a fork may use any that fits."""
        super().__init__()
        if tape.assistant.name != tape.name:
            raise ReplayError(f"Thread {tape.thread_id} was with {tape.name}, not {tape.assistant.name}.")
        recorded = [recordings(exchange.events, tape.snapshots) for exchange in tape.exchanges]
        self.player = Player(recorded, roams=not exact, any_request=exact)
        home = self.enter_context(tempfile.TemporaryDirectory(prefix="handrail-"))
        self._store = ScratchStore(Path(home))
        self.callback(self._store.db.close)
        self.services = Recorded(tape.assistant, self._store, self.player, model, embedder)
        self.services.catalogues |= tape.snapshots  # a restored checkpoint may refer to any of them
        self.thread_id = PREFIX + uuid.uuid4().hex[:12]
        self.stopped: Unrecorded | None = None
        self._saver = InMemorySaver()
        self._graph = build_graph(self.services, self._saver)
        self._config: RunnableConfig = {"configurable": {"thread_id": self.thread_id, "checkpoint_ns": ""}}
        self._durability: Durability = "exit" if exact else "sync"

    def history(self) -> list[CheckpointTuple]:
        return list(self._saver.list(self._config))[::-1]

    def restore(self, saved: CheckpointTuple, versions: dict[str, str] | None = None) -> None:
        """Go on from a copy of a live checkpoint."""
        values = dict(state(saved))
        if versions and values.get("turn", {}).get("versions"):
            values["turn"] = {**values["turn"], "versions": versions}
        copy: Any = {**saved.checkpoint, "channel_values": values}
        self._saver.delete_thread(self.thread_id)
        self._saver.put(self._config, copy, saved.metadata, copy["channel_versions"])

    async def send(self, at: int, exchange: Exchange) -> Exchange:
        """Send a message on the recordings of the one `at`. Unless stale, it answers the open question."""
        self.player.cue(at)
        question = state(self._saver.get_tuple(self._config)).get("turn", {}).get("question")
        sent = {"role": "user", **exchange.message.model_dump(exclude_defaults=True)}
        if not exchange.stale:
            sent["question_id"] = question["id"] if question else ""
        return await self.run(exchange, Command(resume=sent) if question else {"messages": [sent]})

    async def run(self, exchange: Exchange, given: Any = None) -> Exchange:
        """With nothing `given`, finish the exchange that a restored checkpoint is in the middle of."""
        services = self.services
        check_versions(services.assistant, exchange.chosen)
        services.versions = Pinned(exchange.chosen)
        services.configure(datetime.fromisoformat(exchange.now), exchange.settings)
        telemetry.muted.set(True)
        await services.start()
        caller: Any = Caller(exchange.user_id, exchange.scopes, **exchange.place)
        # Past the graph's front door, which would lock the thread and insist on a checkpoint for each step.
        run: Any = Pregel.astream(
            self._graph, given, self._config, context=caller, durability=self._durability
        )
        events = self._store.notepad.events = []
        earlier_calls = len(self.player.calls)
        try:
            with tracing_context(enabled=False):
                async with aclosing(run) as updates:
                    async for _ in updates:
                        pass
        except Unrecorded as unrecorded:
            self.stopped = unrecorded
            # What the last checkpoint holds was never written out.
            written, latest = {(e.turn_id, e.seq) for e in events}, self._saver.get_tuple(self._config)
            events += [e for e in unwritten(state(latest)) if (e.turn_id, e.seq) not in written]
        for call in self.player.calls[earlier_calls:]:
            for event in events if call.source == "live" else ():
                event.live |= call.led_to(event)
        reply = next((event.private for event in events if event.kind == "reply"), None)
        return replace(exchange, events=events, reply=reply, afterwards=[], checkpoints=[])
