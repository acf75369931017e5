"""The airline desk of τ²-bench's airline domain. See README.md beside this file."""

from pathlib import Path

from handrail import Assistant, Budget, Intent

from .reads import reads
from .store import NOW, ZONE, Store
from .writes import writes

__all__ = ["BUDGET", "NOW", "ZONE", "Store", "airline"]

# One message may take several searches, a look at their results, and a write for each of a dozen trips.
BUDGET = Budget(tool_calls=40, rounds=5, tokens=240_000, seconds=120, cost_usd=2)


def airline(store: Store, budget: Budget = BUDGET) -> Assistant:
    """The desk over one copy of the data. The caller's user id says whose trips it serves."""
    return Assistant(
        name="airline",
        description="an airline's customer service desk",
        intents=[
            Intent("desk", tools=[*reads(store), *writes(store)], prose=True),
            Intent("person", handover=True),
        ],
        prompts=Path(__file__).parent / "prompts",
        budget=budget,
        texts={"airports": ", ".join(store.airports())},
    )
