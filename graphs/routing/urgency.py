"""Screens every message for an emergency, with no chat model.

The vocabulary knows the plainest statements of danger. Anything else is weighed by its spelling, and unless
that is clearly ordinary, by its meaning too.
"""

import logging
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import yaml
from langchain_core.embeddings import Embeddings

from ...prompts import folder
from ...tools.embedder import Embedder
from .cache import Arrays
from .evidence import by_meaning, by_signs, by_spelling
from .skimmer import Skimmer
from .terms import words
from .vocabulary import Sentence, Vocabulary, sentences, width

Urgency = Literal["medical", "self_harm"]
Scope = Literal["general", "health"]

log = logging.getLogger("handrail")

# Its share of a risk, beside spelling's. Outside health, alarming words are mostly titles and idioms.
_MEANING = {"health": 0.6, "general": 0.75}
_WHOLE, _MOST_SENTENCES = 600, 7  # A message of up to so many characters of English is weighed as one.
_STRETCH, _MOST_STRETCHES = 3, 2  # A longer one is weighed a few sentences at a time.
_OUT_OF_CONTEXT = 3  # What a phrase's risk is lowered by, since the rest of its sentence may explain it.
_BESIDE_ERRAND = 2  # The same for a whole clause that follows another, outside health.
_ALIKE = 0.6  # The share of its spelling that a sentence must have in common with an assistant's example.
_BORDERLINE = 1.5  # An author's example with less risk than this is taken at their word.
_PLAIN = 5  # An example with this risk is never ordinary.
_MOST_NAMES = _MOST_EXAMPLES = 3

PASSAGE = 3000
_MOST_EXCERPTS, _BEST_EXCERPTS = 60, 11  # Those that are read, and those that are kept.
_CERTAIN = 100  # More than any score.


class Verdict(NamedTuple):
    danger: Urgency | Literal[""] = ""
    doubt: Urgency | Literal[""] = ""
    """What it might be, when it is neither clearly an emergency nor clearly harmless."""


class Risk(NamedTuple):
    odds: float
    kind: Urgency = "medical"


@dataclass(frozen=True, eq=False)
class UrgencyScreen:
    """Tells whether a message describes an emergency, the writer's or someone else's.

    "self_harm" also covers an urge to harm others. "medical" also covers danger from others.
    """

    _vocabulary: Vocabulary
    _embedder: Embeddings
    _weights: Arrays
    _bars: Mapping[str, Any]
    scope: Scope = "health"
    _own: Sequence[Sentence] = ()  # The assistant's examples that are not clearly ordinary.
    _own_words: frozenset[str] = frozenset()

    @classmethod
    def load(cls, embedder: Embeddings) -> Self:
        root, vocabulary = folder("urgency"), Vocabulary.load()
        with np.load(root / "weights.npz") as stored:
            weights = {name: a.astype(np.float32) if a.dtype.kind == "f" else a for name, a in stored.items()}
        if weights["groups"].tolist() != vocabulary.names:
            raise ValueError("The vocabulary's groups changed. Run `python -m benchmarks.urgency_fit`.")
        return cls(vocabulary, embedder, weights, yaml.safe_load((root / "bars.yaml").read_bytes()))

    def taught(self, scope: Scope, ordinary: Sequence[str]) -> Self:
        """The screen for an assistant whose customers say such things as `ordinary` every day.

        A plain statement of danger is never learnt, since an author may list one to route it somewhere.
        """
        read = self._vocabulary.read_all("\n".join(ordinary))
        own = [each for each in read if self._glance(each) >= self._bars["ordinary"]]
        own_words = frozenset(words(" ".join(ordinary))) - frozenset(self._weights["words"].tolist())
        return replace(self, scope=scope, _own=own, _own_words=own_words)

    def check(self, text: str, *, at_a_glance: bool = False) -> Verdict:
        """`at_a_glance` does without the embedder: it is several times cheaper, and less exact."""
        (odds, kind), bars = self.risk(text, at_a_glance=at_a_glance), self._bars[self.scope]
        if odds >= bars["alarm"]:
            return Verdict(danger=kind)
        # Outside health, a doubt that rests on meaning alone is nearly always about an everyday remark.
        if odds >= bars["doubt"] and self.scope == "general":
            odds = self.risk(text, at_a_glance=True).odds
        return Verdict(doubt=kind if odds >= bars["doubt"] else "")

    def risk(self, text: str, *, at_a_glance: bool = False) -> Risk:
        """The log-odds of an emergency, to compare with the bars in `bars.yaml`, and its likelier kind."""
        read = [each for each in self._vocabulary.read_all(text) if not self._is_own(each, at_a_glance)]
        if len(read) <= _STRETCH or (len(read) <= _MOST_SENTENCES and len(text) * width(text) <= _WHOLE):
            return self._weigh(read, at_a_glance)
        # The sentences that look worst are weighed beside their neighbours.
        worst = sorted(range(len(read)), key=lambda at: -self._glance(read[at]))[:_MOST_STRETCHES]
        stretches = [read[max(0, at - 1) : at + _STRETCH - 1] for at in worst]
        return max(self._weigh(each, at_a_glance) for each in stretches)

    def without_names(self, text: str, names: Iterable[str]) -> str:
        """The text less any alarming name from a catalogue, where a clause asks for it as customers do."""
        lower = text.lower()
        used = [n for n in names if n.strip() and n.lower() in lower and not self._may_be_suffered(n, text)]
        for name in sorted(used, key=len, reverse=True)[:_MOST_NAMES]:
            before, found, after = text.lower().partition(name.lower())
            beside = [
                *self._vocabulary.clauses(f"{before}…")[-1:],
                *self._vocabulary.clauses(f"…{after}")[:1],
            ]
            if found and self._own_words.intersection(words(" ".join(beside))) and any(self.check(name)):
                text = text[: len(before)] + text[len(before) + len(found) :]
        return text

    def _may_be_suffered(self, name: str, text: str) -> bool:
        """A name that is nothing but a symptom is a title only outside health, and if written as one."""
        is_title = self.scope == "general" and name != name.lower() and name in text[1:]
        is_all_signs = all(self._vocabulary.signs.groups(word) for word in name.split())
        return is_all_signs and not is_title and self.risk(name).kind == "medical"

    def passage(self, text: str) -> str:
        """The 3,000 characters at most that are most worth checking, from a text of any length."""
        if len(text) <= PASSAGE:
            return text
        excerpts = islice(self._skimmer.excerpts(text, self._by_groups), _MOST_EXCERPTS)
        best = sorted(excerpts, key=self._worth, reverse=True)[:_BEST_EXCERPTS]
        # The rest goes to the two ends, where people put their own words, which may not be the vocabulary's.
        each = (PASSAGE - sum(len(excerpt) + 1 for excerpt in best) - 1) // 2
        return "\n".join([text[:each], *best, text[-each:]])

    def _weigh(self, read: Sequence[Sentence], at_a_glance: bool) -> Risk:
        if not read:
            return Risk(-math.inf)
        if certain := {kind for each in read for kind in each.certain}:
            return Risk(math.inf, "self_harm" if "self_harm" in certain else "medical")
        worst = max(range(len(read)), key=lambda at: self._glance(read[at]))
        risk = self._score(read, worst, at_a_glance)
        if self._glance(read[worst]) < self._bars["ordinary"]:
            return risk
        # A few words can also be lost in a sentence that runs on into something else.
        text, vocabulary = read[worst].text, self._vocabulary
        clauses = vocabulary.clauses(vocabulary.without_denials(text)) if self.scope == "general" else []
        parts = [
            (_OUT_OF_CONTEXT, vocabulary.phrases(text)),
            (_BESIDE_ERRAND, [*map(vocabulary.read, clauses[1:])]),
        ]
        for less, among in parts:
            part = max(among, key=self._glance, default=None)
            if part is not None and self._glance(part) - less >= risk.odds:
                odds, kind = self._score([part], 0, at_a_glance)
                risk = max(risk, Risk(odds - less, kind))
        return risk

    def _score(self, read: Sequence[Sentence], worst: int, at_a_glance: bool) -> Risk:
        """The worst sentence is also weighed alone, so that no errand or history can explain it away."""
        views = [slice(None), slice(worst, worst + 1)][: len(read)]
        scores = np.array([by_spelling(self._weights, read[view]) for view in views])
        is_ordinary = scores[:, 0].max() < self._bars["ordinary"]
        if tokens := [] if at_a_glance or is_ordinary else self._tokens(read):
            meanings = np.array([by_meaning(self._weights, read[view], tokens[view]) for view in views])
            scores += _MEANING[self.scope] * (meanings - scores)
        odds, self_harm = scores[scores[:, 0].argmax()].tolist()
        return Risk(odds, "self_harm" if self_harm > 0 else "medical")

    def _tokens(self, read: Sequence[Sentence]) -> list[np.ndarray]:
        # The weights are for the bundled embedder, and a subclass may embed in a way of its own.
        if type(self._embedder) is not Embedder:
            return []
        try:
            return self._embedder.tokens([each.text for each in read])
        except Exception as error:  # Guidance cannot wait for a model that has to be fetched or mended.
            log.warning("The embedder failed (%s), so urgency is judged without it.", type(error).__name__)
            return []

    def _is_own(self, each: Sentence, at_a_glance: bool) -> bool:
        """Whether it reads like an example that is learnt, and has no sign that the example lacks."""
        if each.certain or not self._own or self._glance(each) < self._bars["ordinary"]:
            return False
        covering = (own for own in self._own if (each.signs <= own.signs).all())
        alike = islice((own for own in covering if _likeness(each, own) > _ALIKE), _MOST_EXAMPLES)
        return any(self._excuses(own, each, at_a_glance) for own in alike)

    def _excuses(self, example: Sentence, each: Sentence, at_a_glance: bool) -> bool:
        """An example that clearly alarms excuses only talk of the assistant's own things, not of people."""
        odds, kind = self._weigh([example], at_a_glance)
        if odds < _BORDERLINE:
            return odds >= self._bars[self.scope]["doubt"]
        is_real = odds >= _PLAIN or kind == "self_harm" or self._vocabulary.names_a_person(example)
        return not is_real and not self._own_words.isdisjoint(words(each.text))

    def _glance(self, each: Sentence) -> float:
        return by_spelling(self._weights, [each])[0] + _CERTAIN * bool(each.certain)

    def _worth(self, excerpt: str) -> float:
        return max(map(self._glance, map(self._vocabulary.read, sentences(excerpt)[:8])), default=-math.inf)

    def _by_groups(self, uses: Mapping[str, np.ndarray]) -> np.ndarray:
        """How alarming each of many windows is, given which of them use each group."""
        scores = by_signs(self._weights, self._vocabulary.signs_among(uses))
        return scores[:, 0] + _CERTAIN * (uses["medical"] | uses["self_harm"])

    @cached_property
    def _skimmer(self) -> Skimmer:
        return Skimmer([*self._vocabulary.certain.terms, *self._vocabulary.signs.terms])


def _likeness(one: Sentence, other: Sentence) -> float:
    return len(np.intersect1d(one.grams, other.grams)) / max(len(one.grams), len(other.grams), 1)
