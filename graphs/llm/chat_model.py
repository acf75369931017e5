"""Any LangChain chat model as a `Model`. It learns from the provider which parameters to leave out."""

import asyncio
import re
import time
from collections.abc import Callable, Collection
from typing import Any

from ...tools.telemetry import log
from .answers import completion_of, is_filtered
from .dialects import Call, Dialect, dialect_of
from .model import OUTPUT_CAP, Completion, ModelRequest, Provider, Tuning
from .outage import Outage, outage_of, outages
from .sdk import SdkClient, in_thread
from .wire import wire_schema

THINKING_CAP = 3000
LARGEST_OWN_CAP = 8000
"""A turn reserves the whole cap, so one that was set with essays in mind would leave no budget."""
COMPILE_SECONDS = 300
COMPILED_SECONDS = 23 * 3600
"""Anthropic and Bedrock keep a compiled schema for 24 hours."""

# The words by which a provider's rejection names each optional part. The first that fits is the one meant.
PARTS = {
    "temperature": r"temperature",
    "effort": r"effort|thinking.?level|support thinking|think value",
    "tool": r"tool.?choice|tool (use|call)|support tools",
    "store": r"\bstore\b",
    "cache_key": r"prompt_cache_key",
    "cache": r"prompt.cach|cache.?(point|control)",
    "max_tokens": r"max_tokens",
    "max_completion_tokens": r"max_completion_tokens",
    "native": r"schema|grammar|structured.output|output.?config|(response|output|text).?format|json mode",
}
CAPS = {"max_tokens", "max_completion_tokens"}


class ChatModel(SdkClient[Dialect]):
    def __init__(self, name: str, build: Callable[[], Any], tuning: Tuning) -> None:
        self.name, self._build_chat, self._tuning = name, build, tuning
        self.provider: Provider = "openai"
        self.output_cap = OUTPUT_CAP
        self.retirement = ""
        """Once connected, what the SDK says about the model's end, if it has been announced."""
        self._refused: set[str] = set()
        self._unenforced_until: dict[str, float] = {}
        self._compiled_until: dict[str, float] = {}

    def _build(self) -> Dialect:
        with outages("setup"):
            dialect = dialect_of(self._build_chat(), self.name.partition(":")[2])
        self.provider, self.retirement = dialect.form, dialect.retirement
        own = dialect.own_temperature
        self._effort = None if dialect.own_effort else self._tuning.effort
        self._temperature = self._tuning.temperature if own is None else own
        if dialect.profile.get("temperature") is False:
            self._refuse({"temperature"})
        if self._effort and dialect.levels and self._effort not in dialect.levels:
            log.warning("%s has no effort %r. It has %s.", self.name, self._effort, ", ".join(dialect.levels))
            self._effort = None
        effort = self._effort or dialect.default_effort(self._temperature)
        usual = THINKING_CAP if dialect.own_effort or effort not in (None, "none") else OUTPUT_CAP
        cap = min(dialect.own_cap, LARGEST_OWN_CAP) if dialect.own_cap else usual
        self.output_cap = cap if cap > dialect.thinking_budget else cap + dialect.thinking_budget
        return dialect

    @property
    def unheeded(self) -> list[str]:
        """The settings that the model, once connected, has turned out not to take."""
        if not self._client:
            return []
        effort_lost = "effort" in self._refused or not (self._effort or self._client.own_effort)
        lost = {
            "effort": self._tuning.effort and effort_lost,
            "temperature": self._temperature is not None and "temperature" in self._refused,
        }
        return [name for name, is_lost in lost.items() if is_lost]

    def enforces(self, request: ModelRequest) -> bool:
        """Whether the request's schema would go out as native structured output."""
        return bool(self._client) and "native" in self._call(self._client, request, self._refused).parts

    def may_compile(self, request: ModelRequest) -> bool:
        """Whether the provider may be slow with this request only because its schema is new to it."""
        if not (self._client and self._client.compiles and self.enforces(request)):
            return False
        return time.monotonic() >= self._compiled_until.get(self._key(request), 0)

    async def complete(self, request: ModelRequest) -> Completion:
        dialect, cold = await self.connect(), self.may_compile(request)
        try:
            return await in_thread(self._send, dialect, request)
        except asyncio.CancelledError:
            if cold:  # until it is compiled, customers are served without it
                self._unenforced_until[self._key(request)] = time.monotonic() + COMPILE_SECONDS
            raise

    def _send(self, dialect: Dialect, request: ModelRequest) -> Completion:
        """A rejection can quote a customer, so a part is left out for good only once that has helped."""
        dropped: set[str] = set()
        end = time.monotonic() + request.timeout
        while True:
            call = self._call(dialect, request, self._refused | dropped)
            try:
                completion = completion_of(dialect.send(call))
                break
            except Outage:
                raise
            except Exception as error:
                if is_filtered(error):
                    return Completion("", "refusal", filtered=True)
                outage = outage_of(error)
            if not (part := _named_part(outage, call)) or time.monotonic() >= end:
                raise outage
            dropped.add(part)
        key = self._key(request)
        if "native" in dropped:  # another schema, a smaller one perhaps, may still be taken
            log.warning("%s rejects a schema as structured output, so it is sent unenforced.", self.name)
            self._unenforced_until[key] = time.monotonic() + COMPILED_SECONDS
        elif "native" in call.parts:
            self._compiled_until[key] = time.monotonic() + COMPILED_SECONDS
            self._unenforced_until.pop(key, None)
        self._refuse(dropped - {"native"})
        return completion

    def _refuse(self, parts: set[str]) -> None:
        for name, value in (("effort", self._effort), ("temperature", self._temperature)):
            if name in parts - self._refused and value is not None:
                log.warning("%s does not take the %s %r, so it is left out.", self.name, name, value)
        self._refused = self._refused | parts

    def _key(self, request: ModelRequest) -> str:
        return wire_schema(request.schema, self.provider).text

    def _call(self, dialect: Dialect, request: ModelRequest, without: Collection[str]) -> Call:
        wire = wire_schema(request.schema, self.provider)
        if time.monotonic() < self._unenforced_until.get(wire.text, 0):
            without = {*without, "native"}
        effort = temperature = None
        if "effort" not in without and not dialect.own_effort:
            effort = self._effort or dialect.default_effort(self._temperature)
        if "temperature" not in without:
            usual = dialect.default_temperature(effort)
            temperature = usual if self._temperature is None else self._temperature
        carriers = [carrier for carrier in dialect.carriers if carrier not in without]
        extras = [extra for extra in dialect.extras if extra not in without]
        return Call(request, wire, (*carriers[:1], *extras), effort, temperature)


def _named_part(outage: Outage, call: Call) -> str | None:
    """The optional part of a call that its rejection names."""
    sent = {*call.parts, *(name for name in ("effort", "temperature") if getattr(call, name) is not None)}
    if not sent >= CAPS:  # one of them always stays
        sent -= CAPS
    named = (part for part, words in PARTS.items() if part in sent and re.search(words, outage.reason, re.I))
    return next(named, None) if outage.cause == "rejected" else None
