"""What goes into the gateway and what comes out, and what the gateway needs from a model."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from pydantic import BaseModel, ConfigDict

Provider = Literal["openai", "bedrock", "bedrock-tool"]
"""Whose schema rules apply. `bedrock-tool` is for Bedrock models with no native structured output."""

Message = tuple[Literal["user", "assistant"], str]
ModelOutcome = Literal["ok", "outage", "refusal", "truncated", "invalid"]


@dataclass(frozen=True)
class ModelRequest:
    """`system` and `schema` are the prefix that providers cache: keep customer data out of both.

    Pass the same `schema` object each time and never change it, because its wire form is cached by identity.
    `timeout` is the total, in seconds, for every attempt and the fallback.
    """

    system: str
    messages: tuple[Message, ...]
    schema: dict[str, Any]
    max_output_tokens: int = 1500
    timeout: float = 15


class Usage(BaseModel):
    """`input_tokens` includes cached and cache-written ones. `estimated` marks a guessed count or price."""

    model_config = ConfigDict(frozen=True)

    input_tokens: int = 0
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0.0
    estimated: bool = False

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            input_tokens=self.input_tokens + other.input_tokens,
            cached_tokens=self.cached_tokens + other.cached_tokens,
            cache_write_tokens=self.cache_write_tokens + other.cache_write_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost_usd=self.cost_usd + other.cost_usd,
            estimated=self.estimated or other.estimated,
        )


class ModelReply(BaseModel):
    """`ok` means that `data` is one whole JSON object. The caller still checks it against the full schema."""

    model_config = ConfigDict(frozen=True)

    outcome: ModelOutcome
    model: str
    data: dict[str, Any] | None
    usage: Usage
    seconds: float
    calls: int
    problem: str = ""


@dataclass(frozen=True)
class Probe:
    reachable: bool
    enforces_schema: bool
    detail: str


@dataclass(frozen=True)
class Tokens:
    """A provider's own count. `input` includes `cached` and `cache_write`."""

    input: int
    output: int
    cached: int = 0
    cache_write: int = 0


@dataclass(frozen=True)
class Completion:
    """A model's unparsed answer, and how it ended. `tokens` is None if the provider gave no count."""

    text: str
    ending: Literal["ok", "refusal", "truncated", "invalid"] = "ok"
    tokens: Tokens | None = None


@dataclass(eq=False)
class Outage(Exception):
    """A model gave no answer. `problem` is in our own words: a provider's error can quote prompts or keys."""

    problem: str
    retry: bool = False
    retry_after: float | None = None
    sent: bool = True
    maybe_billed: bool = False
    request_at_fault: bool = False


class Model(Protocol):
    """One model behind the gateway, which does the retrying, parsing and pricing."""

    name: str

    @property
    def provider(self) -> Provider | None:
        """The wire form that its answers take, or None if they follow the full schema."""
        ...

    async def connect(self) -> None:
        """Get ready, cheaply if already so. Raises `Outage`."""
        ...

    async def complete(self, request: ModelRequest) -> Completion:
        """Send one request, once. Raises `Outage`."""
        ...
