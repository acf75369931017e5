"""What goes into the gateway and what comes out, and what the gateway needs from a model."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from pydantic import BaseModel, ConfigDict

Provider = Literal["openai", "plain", "bedrock", "bedrock-tool"]
"""Whose schema rules apply.

`plain` is OpenAI's without what Azure and Gemini lack. `bedrock` is Claude's, wherever it is served.
`bedrock-tool` is for any model with no native structured output.
"""

OUTPUT_CAP = 1500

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
    max_output_tokens: int = 0
    """With 0, the gateway sets the cap that suits each model."""
    timeout: float = 15
    cut_off: bool = False
    """The last answer to this request ran into the cap, so a cap that nobody chose is doubled."""


@dataclass(frozen=True)
class Tuning:
    """What the operator has set. The rest gets a default that suits the model."""

    effort: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None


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
    filtered: bool = False
    """The refusal is a filter's, so no model has judged the request."""
    served_by: str = ""
    """The provider's own name for the model that answered, such as a dated snapshot's."""


@dataclass(frozen=True)
class Completion:
    """A model's unparsed answer, and how it ended. `tokens` is None if the provider gave no count."""

    text: str
    ending: Ending = "ok"
    tokens: Tokens | None = None
    filtered: bool = False
    served_by: str = ""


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
