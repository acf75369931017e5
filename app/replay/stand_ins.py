"""Services with a set clock and injected faults, which can answer from recordings instead of the world."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from langchain_core.embeddings import Embeddings
from pydantic import TypeAdapter

from ...graphs import Caller, Settings
from ...graphs.definition.assistant import Declaration
from ...graphs.definition.edition import NO_MODEL
from ...graphs.llm import AnyModel, ModelReply, ModelRequest, name_of
from ...graphs.planning.model import request_hash
from ...graphs.routing.router import Ranking
from ...graphs.runtime.services import Services
from ...graphs.runtime.versions import VersionChooser
from ...tools import Context, Tool
from ...tools.definition.outcomes import Result
from ...tools.definition.records import leaves
from ...tools.digest import digest
from ...tools.dispatch.backend import Backend
from ...tools.dispatch.earlier import Fingerprints, earlier_writes
from ...tools.dispatch.hooks import Verdict
from ...tools.dispatch.rereading import Grounds
from ...tools.documents import Passage
from ...tools.storage import tickets
from ...tools.storage.audit import Stamp
from ...tools.storage.store import Store
from .faults import MODEL, Fault
from .recordings import Call, Kind, Player, Recording
from .tape import ReplayError

MODEL_SETTINGS = {"model_effort", "model_temperature", "model_max_tokens", "model_timeout", "turn_seconds"}
_RANKING = TypeAdapter(Ranking)


@dataclass(frozen=True)
class Variant:
    """The versions under test. With no `model`, recorded replies are played where there are any."""

    model: AnyModel | None = None
    prompts: str | None = None
    tools: str | None = None

    @property
    def live_model(self) -> AnyModel | None:
        return None if self.model == NO_MODEL else self.model

    @property
    def names(self) -> dict[str, str]:
        return {axis: name_of(given) for axis, given in vars(self).items() if given}


def check_versions(assistant: Declaration, chosen: Mapping[str, str]) -> None:
    for axis, known in (("prompts", assistant.prompt_sets), ("tools", assistant.registry)):
        if axis in chosen and chosen[axis] not in known:
            name, others = chosen[axis], ", ".join(known)
            raise ReplayError(f"{assistant.name} has no {axis} version {name!r}. It has: {others}.")


@dataclass
class Pinned(VersionChooser):
    """Gives every caller the same versions, whatever the split is today."""

    chosen: Mapping[str, str]

    def choose(self, caller: Caller, current: Mapping[str, str] | None = None) -> dict[str, str]:
        return dict(self.chosen)


@dataclass
class LiveReads:
    """A fork's way to today's data. It has none to a write."""

    backend: Backend
    scopes: frozenset[str]
    lacking: list[str] = field(default_factory=list)
    """The scopes for want of which a read was not run."""

    def allow(self, tool: Tool) -> bool:
        self.lacking += sorted(tool.scopes - self.scopes)
        return tool.scopes <= self.scopes


class Staged(Services):
    """The real tools and model, over a throwaway store, at the time on `clock`."""

    clock: datetime

    def __init__(
        self,
        assistant: Declaration,
        store: Store,
        model: AnyModel | None = None,
        embedder: Embeddings | None = None,
    ) -> None:
        # No live setting reaches a sandbox, except how to call a model that it was given.
        calling = Settings.load().model_dump(include=MODEL_SETTINGS) if model else {}
        settings = Settings.model_construct(home=store.db.home, **calling)
        super().__init__(
            assistant, settings, model=model, store=store, clock=lambda: self.clock, embedder=embedder
        )
        self.faults: dict[str, Fault] = {}
        self.injected: list[str] = []

    @cached_property
    def backend(self) -> Backend:
        return _FaultyBackend(self)

    def configure(self, clock: datetime, settings: Mapping[Any, Any]) -> None:
        self.clock = clock
        for name, value in {"local_first": False, **settings}.items():
            Settings.__pydantic_validator__.validate_assignment(self.settings, name, value)

    def fault(self, target: str) -> Fault | None:
        if found := self.faults.get(target):
            self.injected.append(target)
        return found

    async def ask(self, model: str, request: ModelRequest) -> ModelReply:
        fault = self.fault(MODEL)
        return fault.for_model(model, request) if fault else await super().ask(model, request)


class Recorded(Staged):
    """No tool's code runs, unless `live` lets a read. A model is called only if one is given here."""

    live: LiveReads | None = None
    reworded = False
    """The messages are not the recorded ones."""

    def __init__(
        self,
        assistant: Declaration,
        store: Store,
        player: Player,
        model: AnyModel | None,
        embedder: Embeddings | None = None,
    ) -> None:
        super().__init__(assistant, store, model, embedder)
        self.player = player
        self.catalogues: dict[str, Any] = {}

    @cached_property
    def backend(self) -> Backend:
        return _RecordedBackend(self)

    def prepare_data(self) -> None:
        """There is no tool to read it."""

    def live_backend(self, kind: Kind, tool: Tool, args: dict[str, Any]) -> Backend | None:
        """The real back end, for a read or a check that may run live and that no recording answers."""
        if self.live is None or (tool.writes and kind != "check"):
            return None
        # The documents are searched by the customer's words, which are not among the call's arguments.
        by_words = self.reworded and Passage in tool.yields.values()
        if (self.player.holds(kind, tool.name, args) and not by_words) or not self.live.allow(tool):
            return None
        self.player.calls.append(Call(kind=kind, name=tool.name, args=args, source="live"))
        return self.live.backend

    async def route(self, text: str, prompts: str) -> Ranking:
        pinned = self.player.pinned("route")
        return _RANKING.validate_python(pinned.answer) if pinned else await super().route(text, prompts)

    async def screen(self, text: str) -> str:
        pinned = self.player.pinned("danger")
        return pinned.answer if pinned else await super().screen(text)

    def given_intent(self) -> str:
        given = self.player.pinned("plan")
        return given.name if given else ""

    def given_plan(self, intent: str) -> dict[str, Any] | None:
        given = self.player.take("plan", intent)
        return given.answer if given else None

    def estimate(self, model: str, request: ModelRequest) -> tuple[int, float]:
        if model in self.gateways:
            return super().estimate(model, request)
        reserved = self.player.take("reserve")
        return tuple(reserved.answer) if reserved else (0, 0)

    async def ask(self, model: str, request: ModelRequest) -> ModelReply:
        if model in self.gateways or MODEL in self.faults:
            source = "injected" if MODEL in self.faults else "live"
            self.player.calls.append(Call(kind="model", name=model, source=source))
            return await super().ask(model, request)
        wanted = None if self.player.any_request else {"request": request_hash(request)}
        return ModelReply.model_validate(self.player.play("model", "", wanted))

    async def outside_check(self, prose: str) -> str | None:
        if not any(r.kind == "guardrail" for message in self.player.messages for r in message):
            return None
        # A verdict on the recorded prose says nothing about what a live model has just written.
        if self.gateways or not (verdict := self.player.take("guardrail")):
            self.player.calls.append(Call(kind="guardrail", name="", source="unrecorded"))
            return None
        return verdict.answer

    async def passage_fit(self, text: str) -> float:
        recorded = self.player.take("documents")
        return recorded.answer if recorded else await super().passage_fit(text) if self.player.roams else 0

    async def open_ticket(self, stamp: Stamp, note: tickets.Note) -> int:
        own, recorded = await super().open_ticket(stamp, note), self.player.take("ticket")
        return recorded.answer if recorded else own

    async def list_catalogue(self, tool: Tool, ctx: Context) -> str | None:
        if self.fault(tool.name):
            self.player.calls.append(Call(kind="catalogue", name=tool.name, source="injected"))
            return None
        if live := self.live_backend("catalogue", tool, {}):
            verdict = await live.check(tool, {}, ctx, tool.timeout)
            result = verdict.stop or await live.call(tool, {}, ctx, tool.timeout)
            content = result.data if result.outcome == "ok" else None
        else:
            recording, _ = self.player.find("catalogue", tool.name)
            if recording is None and self.player.roams:
                self.player.play("catalogue", tool.name, {})
            content = recording and recording.answer
        if content is None:  # it could not be read at the time
            return None
        self.catalogues[name := digest(tool.name, content)] = content
        return name

    async def catalogue_names(self) -> list[str]:
        return [leaf for leaf in leaves(list(self.catalogues.values())) if isinstance(leaf, str)]

    async def snapshot(self, name: str) -> Any:
        return self.catalogues[name]


class _FaultyBackend(Backend):
    def __init__(self, services: Staged) -> None:
        super().__init__(services.store, services.assistant.result_use)
        self._staged = services

    async def call(
        self, tool: Tool, bound: dict[str, Any], ctx: Context, seconds: float, *, in_doubt: bool = False
    ) -> Result:
        fault = self._staged.fault(tool.name)
        if fault and fault.kind != "partial":
            return fault.for_tool(tool)
        result = await super().call(tool, bound, ctx, seconds, in_doubt=in_doubt)
        return fault.for_tool(tool, result.data) if fault else result


class _RecordedBackend(Backend):
    def __init__(self, services: Recorded) -> None:
        super().__init__(services.store, services.assistant.result_use)
        self._services, self._player = services, services.player

    def opened(self, value: Any) -> Any:
        """A sandbox lacks the key, so its rules and offers see a sealed number as it is."""
        return value

    async def check(
        self,
        tool: Tool,
        bound: dict[str, Any],
        ctx: Context,
        seconds: float,
        fingerprints: Fingerprints = lambda _: (),
        grounds: Grounds | None = None,
    ) -> Verdict:
        # Only the sandbox's own ledger knows that an injected fault left this write in doubt.
        injected = tool.name in self._services.injected
        if injected and (blocked := await earlier_writes(self._store, tool, bound, ctx, fingerprints)).stop:
            return blocked
        has_rules = tool.hooks_of("check") or tool.hooks_of("approval") or tool.terms
        if not (has_rules or self._player.holds("check", tool.name, bound)):
            return Verdict()
        if live := self._services.live_backend("check", tool, bound):
            return await live.check(tool, bound, ctx, seconds)
        return Verdict.model_validate(self._player.play("check", tool.name, bound))

    async def call(
        self, tool: Tool, bound: dict[str, Any], ctx: Context, seconds: float, *, in_doubt: bool = False
    ) -> Result:
        player = self._player
        if not (fault := self._services.fault(tool.name)):
            if live := self._services.live_backend("call", tool, bound):
                return await live.call(tool, bound, ctx, seconds)
            return Result.model_validate(player.play("call", tool.name, bound, write=tool.writes))
        recording, _ = player.find("call", tool.name, bound)
        result = fault.for_tool(tool, recording.answer.get("data") if recording else None)
        call = {"kind": "call", "name": tool.name, "args": bound, "write": tool.writes}
        player.calls.append(Call(**call, source="injected"))
        player.writes += Recording(**call, answer=vars(result)).took_effect
        return result
