"""What one turn may spend, and what it has spent."""

from dataclasses import dataclass

from pydantic import BaseModel


@dataclass(frozen=True)
class Budget:
    """The most that one turn may spend. A turn that would pass it ends in a ticket."""

    tool_calls: int = 16
    """Calls of tools, over all the requests of the turn."""
    rounds: int = 2
    """For each request in a message."""
    tokens: int = 30_000
    """A larger budget also shows the model more records, and more of the conversation."""
    seconds: float = 30
    """Time in models and tools. Waiting for a person is free."""
    cost_usd: float = 0.5
    """What its model calls may cost, in US dollars."""

    @property
    def scale(self) -> int:
        """How many times the usual amount a thread remembers, and shows a model."""
        return min(max(self.tokens // Budget.tokens, 1), 5)


class Usage(BaseModel):
    """What was spent on models and tools."""

    model_calls: int = 0
    tool_calls: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0
    seconds: float = 0
    estimated: bool = False
    """Some token count or price was not reported, so an estimate stands in for it."""

    def affords(self, budget: Budget, tokens: int, cost_usd: float) -> bool:
        return (
            self.input_tokens + self.output_tokens + tokens <= budget.tokens
            and self.cost_usd + cost_usd <= budget.cost_usd
            and self.seconds < budget.seconds
        )

    def __add__(self, other: "Usage") -> "Usage":
        counts = {name: value + getattr(other, name) for name, value in self if name != "estimated"}
        return Usage(**counts, estimated=self.estimated or other.estimated)

    def since(self, earlier: "Usage") -> "Usage":
        counts = {
            name: round(value - getattr(earlier, name), 8) for name, value in self if name != "estimated"
        }
        return Usage(**counts, estimated=self.estimated and counts["model_calls"] > 0)
