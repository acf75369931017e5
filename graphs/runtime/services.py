"""Everything outside the state that a turn touches. A replay overrides the methods that reach the world."""

import asyncio
import threading
import time
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache, cached_property, lru_cache
from typing import Any

import sqlalchemy as sa

from ...tools import Context, Record, Tool
from ...tools.definition.records import records_in
from ...tools.digest import digest
from ...tools.dispatch.backend import Backend
from ...tools.embedder import default_embedder
from ...tools.storage import tickets
from ...tools.storage.audit import Stamp
from ...tools.storage.database import insert
from ...tools.storage.store import Store
from ...tools.storage.tables import snapshots
from ...tools.telemetry import MODEL_COUNTS, observe
from ..definition.assistant import Assistant
from ..llm import BedrockGuardrail, Gateway, Model, ModelReply, ModelRequest
from ..routing.router import Route, Router
from ..routing.urgency import UrgencyScreen
from ..settings import Settings
from .intake import scrub
from .versions import NO_MODEL, VersionChooser

CATALOGUE_SECONDS = 10


class Services:
    def __init__(
        self,
        assistant: Assistant,
        settings: Settings | None = None,
        *,
        model: str | Model | None = None,
        store: Store | None = None,
        demo: bool = False,
    ) -> None:
        self.assistant = assistant
        self.settings = settings = settings or Settings.load()
        self.demo = demo
        offered = settings.versions.get("model", {})
        models = [model] if model else [name for name in (settings.model, *offered) if name]
        self.gateways = {
            gateway.name: gateway
            for gateway in (Gateway(m, settings.fallback_model) for m in models if m != NO_MODEL)
        }
        available = {
            "model": [*self.gateways, NO_MODEL],
            "prompts": list(assistant.prompt_sets),
            "tools": list(assistant.registry),
        }
        shares = {axis: split for axis, split in settings.versions.items() if not (model and axis == "model")}
        self.versions = VersionChooser(available, shares)
        self.guardrail = BedrockGuardrail(*settings.guardrail.rsplit(":", 1)) if settings.guardrail else None
        self.keeps_emails = any(
            param.mark == "email"
            for tools in assistant.registry.values()
            for tool in tools.values()
            for param in tool.params.values()
        )
        if store is not None:
            self.store = store
        self._prepared = self._started = False
        self._preparing = threading.Lock()
        self._listed: dict[Tool, tuple[float, str]] = {}
        self._snapshots: dict[str, list[Record]] = {}

    @cached_property
    def store(self) -> Store:
        return open_store(self.settings)

    @cached_property
    def backend(self) -> Backend:
        settings, assistant = self.settings, self.assistant
        if not (settings.mcp_url or settings.mcp_command) or settings.mcp_assistant != assistant.name:
            return Backend(self.store.db, scrub)
        from ...tools.mcp.remote import RemoteBackend, connect

        connection = connect(settings.mcp_url, settings.mcp_command, settings.mcp_token)
        return RemoteBackend(self.store.db, scrub, connection, assistant.name, assistant.registry)

    def prepare(self) -> None:
        """Migrate, seed and load the classifiers. It blocks, and does its work once."""
        with self._preparing:
            if not self._prepared:
                self.prepare_data()
                self.backend.prepare()
                self._routers = {name: _router(self.assistant, name) for name in self.assistant.prompt_sets}
                self._screen = _screen()
                self._prepared = True

    async def start(self) -> None:
        """Get ready for a first turn, so that no slow import is charged to its budget."""
        if not self._started:
            await asyncio.gather(asyncio.to_thread(self.prepare), *(g.warm() for g in self.gateways.values()))
            self._started = True

    def prepare_data(self) -> None:
        db, data = self.store.db, self.assistant.data
        if data:
            data.prepare(db, self.assistant.name, self.now())

    def now(self) -> datetime:
        return datetime.now(self.settings.timezone).replace(microsecond=0)

    async def screen(self, text: str) -> str:
        """Which kind of emergency the text describes, or ""."""
        return await asyncio.to_thread(self._screen.check, text) or ""

    async def classify(self, text: str, prompts: str) -> tuple[str, Route]:
        return await asyncio.to_thread(
            lambda: (self._screen.check(text) or "", self._routers[prompts].route(text))
        )

    def estimate(self, model: str, request: ModelRequest) -> tuple[int, float]:
        """The most tokens and dollars that a request could take."""
        usage = self.gateways[model].estimate(request)
        return usage.input_tokens + usage.output_tokens, usage.cost_usd

    async def ask(self, model: str, request: ModelRequest) -> ModelReply:
        with observe("model", model) as work:
            reply = await self.gateways[model].ask(request)
            work.name, work.outcome = reply.model, reply.outcome
            work.counts = {name: getattr(reply.usage, name) for name in MODEL_COUNTS}
        return reply

    async def outside_check(self, prose: str) -> str | None:
        """The configured guardrail's verdict on model prose, or None if there is no guardrail."""
        return await self.guardrail.check(prose) if self.guardrail else None

    async def open_ticket(self, stamp: Stamp, note: tickets.Note) -> int:
        return await self.store.write(tickets.open_ticket, stamp, note, retry=True)

    async def list_catalogue(self, tool: Tool, ctx: Context) -> str | None:
        """The hash of a catalogue's current content, or None if it cannot be read.

        Each distinct content is stored once, which keeps it out of checkpoints and still lets it replay.
        """
        until, name = self._listed.get(tool, (0, None))
        if time.monotonic() < until:
            return name
        result = await self.backend.call(tool, {}, ctx, tool.timeout)
        if result.outcome != "ok":
            return None
        if (current := digest(tool.name, result.data)) != name:
            await self.store.write(_keep_snapshot, current, result.data, retry=True)
        self._listed[tool] = (time.monotonic() + CATALOGUE_SECONDS, current)
        return current

    async def catalogue(self, listed: Mapping[str, str], tools: Mapping[str, Tool]) -> Sequence[Record]:
        records: list[Record] = []
        for tool, name in listed.items():
            if (found := self._snapshots.get(name)) is None and tool in tools:
                value = tools[tool].adapter.validate_python(await self.snapshot(name))
                found = list(records_in(value))
                self._snapshots = {**dict(list(self._snapshots.items())[-15:]), name: found}
            records += found or ()
        return records

    async def snapshot(self, name: str) -> Any:
        query = sa.select(snapshots.c.data).where(snapshots.c.digest == name)
        return await self.store.read(lambda connection: connection.scalar(query))


def open_store(settings: Settings) -> Store:
    url, secret = (
        value.get_secret_value() if value else None for value in (settings.database_url, settings.secret_key)
    )
    return Store(settings.home, url, secret)


def _keep_snapshot(connection: sa.Connection, name: str, data: Any) -> None:
    connection.execute(insert(connection, snapshots).on_conflict_do_nothing(), {"digest": name, "data": data})


@lru_cache(maxsize=64)
def _router(assistant: Assistant, version: str) -> Router:
    return Router.train(
        {name: assistant.examples(name, version) for name in assistant.by_name}, default_embedder()
    )


@cache
def _screen() -> UrgencyScreen:
    return UrgencyScreen.load(default_embedder())
