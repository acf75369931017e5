"""Chooses a message's intent from each intent's examples, and knows when not to decide alone."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from langchain_core.embeddings import Embeddings

from ...tools.embedder import vectors
from .clauses import clauses
from .features import tidy
from .scorer import Scorer

MAX_EXAMPLES = 16_000  # Training memory grows with the square of this: 1 GB here, 10 MB at 1,500.
_MAX_CHARACTERS = 1000
_MAX_CLAUSES = 5  # Each costs an embedding.

_IN_SCOPE = 0.17  # The best score of a message that resembles an intent at all.
_SURE = 0.24  # The best score of a message that the router may decide alone.
_LEAD = 0.17  # How far that score must be ahead of the next,
_LEAD_IF_MIXED_UP = 0.25  # and how much further for an intent whose own examples are all mixed up.
_CLAUSE_SURE = 0.42  # A piece of a message must look like a whole request.
_RELATED = 0.4  # Intents this alike explain each other: "I can't come on Friday, please move it".


@dataclass(frozen=True)
class Route:
    intent: str
    """The best guess. With `also`, the first request's intent."""
    confidence: float
    """From 0 to 1, and at least 0.5 when `sure`. It orders messages; it is not a probability."""
    sure: bool
    """The router may decide alone."""
    in_scope: bool
    """False when the message resembles no intent: small talk, another topic or a bare fragment."""
    ranked: tuple[str, ...]
    """Every intent, likeliest first."""
    also: tuple[str, ...] = ()
    """Further intents that later clauses surely ask for, in order."""


@dataclass(frozen=True, eq=False)
class Router:
    intents: tuple[str, ...]
    _embedder: Embeddings
    _scorer: Scorer

    @classmethod
    def train(
        cls, examples: Mapping[str, Sequence[str]], embedder: Embeddings, *, out_of_scope: Sequence[str] = ()
    ) -> "Router":
        """Learn from each intent's example messages, and from any that are known to ask for none of them.

        The result is kept on disk for the next start.
        """
        if not examples:
            raise ValueError("A router needs at least one intent, with example messages.")
        for intent, texts in examples.items():
            if isinstance(texts, str) or not any(text.strip() for text in texts):
                raise ValueError(
                    f"Intent {intent!r} needs a list of example messages: three or more is best."
                )
        if (count := sum(map(len, examples.values())) + len(out_of_scope)) > MAX_EXAMPLES:
            raise ValueError(
                f"The router takes at most {MAX_EXAMPLES:,} examples and was given {count:,}. "
                "Keep a varied few dozen for each intent."
            )
        intents = tuple(sorted(examples))
        # An intent's name is usually its shortest description, so it counts as one more example.
        groups = [sorted({*map(_read, (*examples[name], name.replace("_", " ")))} - {""}) for name in intents]
        return cls(intents, embedder, Scorer.train(groups, sorted({*map(_read, out_of_scope)}), embedder))

    def route(self, text: str) -> Route:
        requests = self._requests(text[:_MAX_CHARACTERS])
        if len(requests) < 2:
            return self._judge(text, _SURE)
        names = tuple(request.intent for request in requests)
        return replace(requests[0], ranked=tuple(dict.fromkeys(names + requests[0].ranked)), also=names[1:])

    def _requests(self, text: str) -> list[Route]:
        """A route for each clause that surely asks for something new."""
        parts = clauses(text)[:_MAX_CLAUSES]
        if len(parts) < 2 or len(self.intents) < 2:
            return []
        found: list[Route] = []
        for part in parts:
            route = self._judge(part.text, _CLAUSE_SURE)
            if not route.sure or any(route.intent == earlier.intent for earlier in found):
                continue
            if part.added or not any(self._related(route, earlier) for earlier in found):
                found.append(route)
        return found

    def _related(self, one: Route, other: Route) -> bool:
        return (
            self._scorer.likeness[self.intents.index(one.intent), self.intents.index(other.intent)] > _RELATED
        )

    def _judge(self, text: str, floor: float) -> Route:
        text = _read(text)
        if not text:
            return Route(self.intents[0], 0.0, sure=False, in_scope=False, ranked=self.intents)
        scores = self._scorer.score(text, vectors(self._embedder, [text])[0])
        order = np.argsort(-scores, kind="stable")
        best, runner_up = float(scores[order[0]]), float(scores[order[1:]].max(initial=0))
        lead = _LEAD + _LEAD_IF_MIXED_UP * float(self._scorer.mix_ups[order[0]])
        room = min(best - floor, best - runner_up - lead)
        ranked = tuple(self.intents[at] for at in order.tolist())
        return Route(ranked[0], 1 / (1 + math.exp(-12 * room)), room >= 0, best >= _IN_SCOPE, ranked)


def _read(text: str) -> str:
    return tidy(text[:_MAX_CHARACTERS])
