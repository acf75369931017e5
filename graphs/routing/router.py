"""Chooses a message's intent from each intent's examples, and knows when not to decide alone."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from langchain_core.embeddings import Embeddings

from .clauses import finished, known_verbs, request_clauses
from .features import tidy
from .scorer import Scorer

MAX_EXAMPLES = 16_000  # Training memory grows with the square of this: 1 GB here, 10 MB at 1,500.
_MAX_CHARACTERS = 1000
_MAX_CLAUSES = 5  # Each costs an embedding.

# Chosen on CLINC150's validation split and on Korean small talk; see benchmarks/routing.py.
_IN_SCOPE = 0.17  # The best score of a message that resembles an intent at all.
_SURE = 0.23  # The best score of a message that the router may decide alone.
_LEAD = 0.16  # How far that score must be ahead of the next,
_LEAD_IF_MIXED_UP = 0.25  # and how much further for an intent whose own examples are all mixed up.
_CLAUSE_CONFIDENCE = 0.6  # Inventing a second request is worse than missing one.


@dataclass(frozen=True)
class Ranking:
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
    clauses: tuple[str, ...] = ()
    """With `also`, the words that ask for `intent` and then for each of the others."""


@dataclass(frozen=True, eq=False)
class Router:
    intents: tuple[str, ...]
    _embedder: Embeddings
    _scorer: Scorer
    _verbs: frozenset[str]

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
        scorer = Scorer.train(groups, sorted({*map(_read, out_of_scope)}), embedder)
        return cls(intents, embedder, scorer, known_verbs(text for group in groups for text in group))

    def route(self, text: str) -> Ranking:
        clauses = request_clauses(unicodedata.normalize("NFC", text[:_MAX_CHARACTERS]), self._verbs)
        if len(clauses) < 2 or len(self.intents) < 2:
            return self._judge(text)
        parts = [self._judge(finished(clause)) for clause in clauses[:_MAX_CLAUSES]]
        sure = [part for part in parts if part.confidence >= _CLAUSE_CONFIDENCE]
        names = tuple(dict.fromkeys(part.intent for part in sure))
        if len(names) > 1:
            judged = list(zip(clauses, parts, strict=False))
            words = tuple(" ".join(c for c, part in judged if part.intent == name) for name in names)
            ranked = tuple(dict.fromkeys(names + sure[0].ranked))
            return replace(sure[0], ranked=ranked, also=names[1:], clauses=words)
        whole = self._judge(text)
        if whole.sure and any(part.in_scope and part.intent != whole.intent for part in parts):
            # There may be a second request, which deciding alone would drop without a word.
            return replace(whole, sure=False, confidence=0.49)
        return whole

    def _judge(self, text: str) -> Ranking:
        text = _read(text)
        if not text:
            return Ranking(self.intents[0], 0.0, sure=False, in_scope=False, ranked=self.intents)
        scores = self._scorer.score(text, self._embedder)
        order = np.argsort(-scores, kind="stable")
        best, runner_up = float(scores[order[0]]), float(scores[order[1:]].max(initial=0))
        lead = _LEAD + _LEAD_IF_MIXED_UP * float(self._scorer.mix_ups[order[0]])
        room = min(best - _SURE, best - runner_up - lead)
        ranked = tuple(self.intents[at] for at in order.tolist())
        return Ranking(ranked[0], 1 / (1 + math.exp(-12 * room)), room >= 0, best >= _IN_SCOPE, ranked)


def _read(text: str) -> str:
    return tidy(text[:_MAX_CHARACTERS])
