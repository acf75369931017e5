"""What goes into the gateway and what comes out, and what the gateway needs from a model."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from pydantic import BaseModel, ConfigDict

Provider = Literal["openai", "bedrock", "bedrock-tool"]
"""Whose schema rules apply. `bedrock-tool` is for Bedrock models with no native structured output."""

Message = tuple[Literal["user", "assistant"], str]
Ending = Literal["ok", "refusal", "truncated", "invalid"]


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


class Tokens(BaseModel):
    """What model calls took. `input_tokens` includes cached and cache-written ones."""

    model_config = ConfigDict(frozen=True)

    input_tokens: int = 0
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0.0
    estimated: bool = False
    """A count or the price is a guess."""

    def __add__(self, other: "Tokens") -> "Tokens":
        sums = {name: value + getattr(other, name) for name, value in self if name != "estimated"}
        return Tokens(**sums, estimated=self.estimated or other.estimated)


class ModelReply(BaseModel):
    """`ok` means that `data` is one whole JSON object. The caller still checks it against the full schema."""

    model: str
    outcome: Ending | Literal["outage"] = "outage"
    data: dict[str, Any] | None = None
    usage: Tokens = Tokens()
    seconds: float = 0
    calls: int = 0
    problem: str = ""


@dataclass(frozen=True)
class Completion:
    """A model's unparsed answer, and how it ended. `tokens` is None if the provider gave no count."""

    text: str
    ending: Ending = "ok"
    tokens: Tokens | None = None


class Model(Protocol):
    """One model behind the gateway, which does the retrying, parsing and pricing."""

    name: str

    @property
    def provider(self) -> Provider | None:
        """The wire form that its answers take, or None if they follow the full schema."""
        ...

    async def connect(self) -> object:
        """Get ready, cheaply if already so. Raises `Outage`."""
        ...

    async def complete(self, request: ModelRequest) -> Completion:
        """Send one request, once. Raises `Outage`."""
        ...


class UnexpectedCall(AssertionError):
    """A test has asked a model what it did not mean to. Unlike a fault in a turn, this is not retried."""
