"""Everything outside the state that a turn touches. A replay overrides the methods that reach the world."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from langchain_core.embeddings import Embeddings
from sqlalchemy import exc

from ...tools import Context, Record, Tool
from ...tools.definition.records import leaves, records_in
from ...tools.digest import digest
from ...tools.dispatch.backend import Backend
from ...tools.documents.ranking import BAR
from ...tools.errors import StorageUnavailable
from ...tools.faults import contained, contained_async
from ...tools.masking import PLACEHOLDER
from ...tools.storage import tickets
from ...tools.storage.audit import Stamp
from ...tools.storage.database import cannot_open, insert_new, is_outage
from ...tools.storage.store import Store
from ...tools.storage.tables import snapshots
from ..definition.assistant import STATUS, Declaration
from ..definition.edition import NO_MODEL, Edition
from ..definition.place import Place
from ..definition.wording import Wording
from ..llm import AnyModel, BedrockGuardrail, Gateway, ModelReply, ModelRequest, ScriptedModel
from ..reading import clean, in_english
from ..reading.languages import closest, language_among
from ..routing.router import Ranking
from ..routing.urgency import Verdict
from ..settings import Settings
from ..state import Incoming
from .alarms import Alarms
from .classifiers import DEFAULT, Classifiers
from .intake import MessageRejected, fields_of, receive
from .versions import VersionChooser

CATALOGUE_SECONDS = 10
NAMES_PATIENCE = 0.3
"""Seconds that an alarm waits for the catalogue, whose names may explain it."""
T = TypeVar("T")


class Services:
    def __init__(
        self,
        assistant: Declaration,
        settings: Settings | None = None,
        *,
        model: AnyModel | None = None,
        store: Store | None = None,
        clock: Callable[[], datetime] | None = None,
        embedder: Embeddings | None = None,
        demo: bool = False,
    ) -> None:
        self.assistant = assistant
        self.settings = settings = settings or Settings.load()
        self.demo, self._clock, self._scripted = demo, clock, isinstance(model, ScriptedModel)
        self.classifiers = Classifiers(embedder) if embedder else DEFAULT
        offered = settings.versions.get("model", {})
        models = [model] if model else [name for name in (settings.model, *offered) if name]
        self.gateways = {
            gateway.name: gateway
            for gateway in (
                Gateway(m, settings.fallback_model, settings.tuning) for m in models if m != NO_MODEL
            )
        }
        available = {
            "model": [*self.gateways, NO_MODEL],
            "prompts": list(assistant.prompt_sets),
            "tools": list(assistant.registry),
        }
        shares = {axis: split for axis, split in settings.versions.items() if not (model and axis == "model")}
        self.versions = VersionChooser(available, shares)
        self.guardrail = BedrockGuardrail(*settings.guardrail.rsplit(":", 1)) if settings.guardrail else None
        params = [param for tool in assistant.every_tool for param in tool.leaves]
        self.keeps_emails = any(param.mark == "email" for param in params)
        self._takes_text = any(param.base in (str, int) and not param.mark for param in params)
        if store is not None:
            self.store = store
        self.alarms = Alarms(assistant.name, settings.home, lambda: self.store)
        self.working: set[asyncio.Task[Any]] = set()
        self.tapped: deque[str] = deque(maxlen=1000)
        """The latest messages that were exactly a label of ours, which is no emergency however it reads."""
        self.started = self._prepared = False
        self._preparing = threading.Lock()
        self._listed: dict[Tool, tuple[float, str]] = {}
        self._names: dict[Tool, list[str]] = {}
        self._names_until = 0.0
        self._snapshots: dict[str, list[Record]] = {}

    @cached_property
    def store(self) -> Store:
        return open_store(self.settings, patient=True)

    @cached_property
    def backend(self) -> Backend:
        settings, assistant = self.settings, self.assistant
        if not (settings.mcp_url or settings.mcp_command) or settings.mcp_assistant != assistant.name:
            return Backend(self.store, assistant.result_use)
        from ...tools.mcp.remote import RemoteBackend, connect

        connection = connect(settings.mcp_url, settings.mcp_command, settings.mcp_token)
        return RemoteBackend(self.store, assistant.result_use, connection, assistant.name, assistant.registry)

    @contained()
    def prepare(self) -> None:
        """Migrate, seed and load the classifiers. It blocks, and does its work once."""
        with self._preparing:
            if not self._prepared:
                self.prepare_data()
                self.backend.prepare()
                for version in self.assistant.prompt_sets:
                    for built_in in {False, STATUS in self.assistant.by_name}:
                        self.classifiers.router(self.assistant, version, built_in)
                for language in self.assistant.spoken:  # loads its dictionary, and what detects it
                    self.language_of(in_english(self.words(language).say("notes.help"), language))
                if self.gateways:
                    self.classifiers.claims("")
                if self.assistant.screen:
                    self.classifiers.screen(self.assistant)
                self.alarms.resume()
                self._prepared = True

    async def start(self) -> None:
        """Get ready for a first turn, so that no slow import is charged to its budget."""
        if not self.started:
            await asyncio.gather(asyncio.to_thread(self.prepare), *(g.warm() for g in self.gateways.values()))
            self.started = True

    def prepare_data(self) -> None:
        db, data = self.store.db, self.assistant.data
        db.open()
        if self.assistant.library:
            self.assistant.library.prepare()
        if data:
            try:
                data.prepare(db, self.assistant.name, self.now())
            except exc.DBAPIError as error:
                if is_outage(error):
                    raise StorageUnavailable(cannot_open(error, postgres=db.is_postgres)) from error
                raise

    @property
    def zone(self) -> ZoneInfo | None:
        """The business's time zone, if one is set."""
        return self.settings.timezone or Place(self.assistant.timezone).zone

    def now(self) -> datetime:
        """A clock that gives no zone is taken to be in the business's. With none set, that is the clock's."""
        now = self._clock() if self._clock else datetime.now(UTC)
        zone = self.zone or now.tzinfo or UTC
        return (now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone)).replace(microsecond=0)

    def now_for(self, timezone: str) -> datetime:
        """On the clock of a conversation with a caller in that zone."""
        now = self.now()
        return now.astimezone(self.zone or Place.of(timezone, "").zone or now.tzinfo)

    def edition(
        self, versions: Mapping[str, str], language: str | None, place: Place | None = None
    ) -> Edition:
        """In the first of these that the assistant speaks: `language`, the caller's, the configured one."""
        spoken, place = self.assistant.spoken, place or Place()
        wanted = (closest(tag, spoken) for tag in (language, place.locale, self.settings.language) if tag)
        language = next(filter(None, wanted), spoken[0])
        return Edition(self.assistant, versions, language, self.zone, self.settings.turn_seconds, place)

    def words(self, language: str | None = None, place: Place | None = None) -> Wording:
        return self.edition({}, language, place).words

    def language_of(self, text: str, current: str = "") -> str | None:
        return language_among(text, self.assistant.spoken, current)

    def in_background(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start work that goes on if whoever waits for it goes away."""
        self.working.add(task := asyncio.create_task(work))
        task.add_done_callback(lambda _: (self.working.discard(task), task.cancelled() or task.exception()))
        return task

    def receive(self, raw: Any) -> Incoming:
        return receive(raw, keep_emails=self.keeps_emails)

    async def intake(self, raw: Any) -> Incoming:
        """A message from outside. Of one that is too long, only an emergency gets in, as its passage."""
        given = fields_of(raw)
        try:
            message = self.receive(given)
        except MessageRejected as rejected:
            passage = (
                await self.classifiers.passage(given["content"]) if rejected.reason == "too_long" else ""
            )
            shortened = self.receive({**given, "content": passage}) if clean(passage) else None
            if shortened is None or not await self.screen(shortened.content):
                raise
            return shortened
        if PLACEHOLDER.fullmatch(message.content) and not message.emails and self._takes_text:
            sealed = self.store.vault.seal(text := clean(given["content"]), typed=True)
            message.number = sealed if sealed != text else message.number
        return message

    async def screen(self, text: str) -> str:
        """Which kind of emergency the text describes, or ""."""
        return (await self.verdict(text)).danger

    async def verdict(self, text: str) -> Verdict:
        verdict = await self.classifiers.verdict(self.assistant, text)
        if any(verdict) and (names := await self.catalogue_names()):
            rest = await self.classifiers.without_names(self.assistant, text, names)
            return await self.classifiers.verdict(self.assistant, rest)
        return verdict

    async def catalogue_names(self) -> list[str]:
        """The texts in the catalogues, as last read. One that fails or is slow holds nothing up."""

        @contained_async
        async def read(tool: Tool) -> None:
            ctx = Context("", tool.scopes, "", "", self.now(), self.edition({}, None).language)
            if (result := await self.backend.call(tool, {}, ctx, tool.timeout)).outcome == "ok":
                self._names[tool] = [leaf for leaf in leaves(result.data) if isinstance(leaf, str)]

        tools = {tool for intent in self.assistant.intents for tool in intent.catalogue}
        if tools and self.started and time.monotonic() >= self._names_until:
            self._names_until = time.monotonic() + CATALOGUE_SECONDS
            await asyncio.wait([self.in_background(read(tool)) for tool in tools], timeout=NAMES_PATIENCE)
        return [name for names in list(self._names.values()) for name in names]

    async def route(self, text: str, prompts: str) -> Ranking:
        return await self.classifiers.route(self.assistant, prompts, text)

    def given_intent(self) -> str:
        """The intent of the plan that a scenario gives."""
        return ""

    def given_plan(self, intent: str) -> dict[str, Any] | None:
        """A plan to run unread, which only an exported scenario has: its words may be stand-ins."""
        return None

    def reads_first(self, model: str) -> bool:
        """A scripted model is always asked, since a test has written its answers."""
        return self.settings.local_first and model != NO_MODEL and not self._scripted

    def estimate(self, model: str, request: ModelRequest) -> tuple[int, float]:
        """The most tokens and dollars that a request could take."""
        usage = self.gateways[model].estimate(request)
        return usage.input_tokens + usage.output_tokens, usage.cost_usd

    async def ask(self, model: str, request: ModelRequest) -> ModelReply:
        if limit := self.settings.model_timeout:
            request = replace(request, timeout=min(limit, request.timeout))
        return await self.gateways[model].ask(request)

    async def outside_check(self, prose: str) -> str | None:
        """The configured guardrail's verdict on model prose, or None if there is no guardrail."""
        return await self.guardrail.check(prose) if self.guardrail else None

    async def passage_fit(self, text: str) -> float:
        """How well the best passage of the documents answers the text, or 0 if none does."""
        library = self.assistant.library
        strength = await asyncio.to_thread(contained()(library.match), text) if library else 0
        return strength if strength >= BAR else 0

    async def open_ticket(self, stamp: Stamp, note: tickets.Note) -> int:
        return await self.store.write(tickets.open_ticket, stamp, note, retry=True)

    async def list_catalogue(self, tool: Tool, ctx: Context) -> str | None:
        """The hash of a catalogue's current content, or None if it cannot be read.

        Each distinct content is stored once, which keeps it out of checkpoints and still lets it replay.
        """
        if tool.hooks_of("check") and (await self.backend.check(tool, {}, ctx, tool.timeout)).stop:
            return None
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
                value = tools[tool].result(await self.snapshot(name))
                found = list(records_in(value))
                self._snapshots = {**dict(list(self._snapshots.items())[-15:]), name: found}
            records += found or ()
        return records

    async def snapshot(self, name: str) -> Any:
        query = sa.select(snapshots.c.data).where(snapshots.c.digest == name)
        return await self.store.read(lambda connection: connection.scalar(query))


def open_store(settings: Settings, *, patient: bool = False) -> Store:
    url, secret = (
        value.get_secret_value() if value else None for value in (settings.database_url, settings.secret_key)
    )
    return Store(settings.home, url, secret, patient=patient)


def opened(store: Store | None = None) -> AbstractContextManager[Store]:
    """The given store, or the configured one for the length of the block."""
    return nullcontext(store) if store else closing(open_store(Settings.load()))


def _keep_snapshot(connection: sa.Connection, name: str, data: Any) -> None:
    insert_new(connection, snapshots, {"digest": name, "data": data})
