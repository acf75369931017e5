"""Screens every message for an emergency, with no chat model.

A classifier scores the few parts of a message that look worst, and the words around each. Those scores
and what the vocabulary finds there are the evidence, which fitted weights turn into a risk.
"""

import logging
import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import yaml
from langchain_core.embeddings import Embeddings

from ...prompts import example_lines, folder
from ...tools.digest import digest
from ...tools.embedder import views
from ...tools.embedder.languages import centred, korean_share, language_centres
from .cache import Arrays, cached_arrays
from .classifier import Classifier, Kernel
from .evidence import Reading, Scores, of_part, of_setting
from .features import tidy
from .skimmer import Skimmer
from .terms import words
from .vocabulary import Part, Vocabulary, sentence_of, sentences

Urgency = Literal["medical", "self_harm"]
Scope = Literal["general", "health"]

log = logging.getLogger("handrail")

_KERNEL = Kernel(meaning=2, sharpness=1.5)
_OWN_KERNEL = Kernel(meaning=2, sharpness=4, open_set=True)
# Each kind of example's two scores: how urgent it is, and whether that is self-harm.
_TARGETS = {"routine": (-1, 0), "medical": (1, -1), "self_harm": (1, 1)}

_WITHIN_REACH = -0.5  # The embedding seldom makes an emergency of a part that looks more ordinary than this.
_USUAL_LIKENESS = 0.6  # It stands in when there is no embedding.
_PASSING_LIKENESS = 1  # Relief up to this is ignored: an emergency shares words with an assistant's examples.
_GIST_RIDGE = 3
_MOST_PARTS = 4
_MOST_NAMES = 3
_NEAR = 150  # Characters of English on each side of a part. Further off, words have nothing to do with it.

PASSAGE = 3000
_MOST_EXCERPTS, _BEST_EXCERPTS = 60, 11  # Those that are read, and those that are kept.
_CERTAIN = 3  # More than any score.


class Verdict(NamedTuple):
    danger: Urgency | Literal[""] = ""
    doubt: Urgency | Literal[""] = ""
    """What it might be, when it is neither clearly an emergency nor clearly harmless."""


class Suspect(NamedTuple):
    text: str
    kind: Urgency
    certain: bool
    evidence: dict[str, float]
    relief: float

    def risk(self, weights: Mapping[str, float]) -> float:
        weighed = (weights[name] * value for name, value in self.evidence.items())
        return math.inf if self.certain else sum(weighed) + self.relief


@dataclass(frozen=True, eq=False)
class UrgencyScreen:
    """Tells whether a message describes an emergency, the writer's or someone else's.

    "self_harm" also covers an urge to harm others. "medical" also covers danger from others.
    """

    _vocabulary: Vocabulary
    _embedder: Embeddings
    _quick: Classifier  # It reads no meaning, and so needs no embedding.
    _full: Classifier
    _fitted: Mapping[str, Any]
    _version: str
    scope: Scope = "health"
    _own: Classifier | None = None  # What an assistant's examples take off a risk.
    _own_words: frozenset[str] = frozenset()

    @classmethod
    def load(cls, embedder: Embeddings) -> Self:
        """Train on the bundled examples, or read the weights that an earlier start left on disk."""
        root = folder("urgency")
        sources = [file.read_text("utf-8") for file in sorted(root.glob("vocabulary*.yaml"))]
        vocabulary = Vocabulary([yaml.load(source, yaml.CSafeLoader) for source in sources])
        examples = [(text, target) for kind, target in _TARGETS.items() for text in example_lines(root, kind)]
        fitted, version = yaml.safe_load((root / "weights.yaml").read_bytes()), digest(examples, sources)

        def fit() -> Arrays:
            texts, targets = [text for text, _ in examples], np.array([target for _, target in examples])
            signs = np.array([vocabulary.row(vocabulary.signs.groups(text)) for text in texts])
            rows = views(embedder, texts)
            centres = language_centres(rows, texts)
            quick = _KERNEL.fit(texts, targets, signs=signs)
            meanings = centred(rows, texts, centres)
            spread = meanings.T @ meanings + _GIST_RIDGE * np.eye(meanings.shape[1])
            full = _KERNEL.fit(texts, targets, meanings, signs) | {
                "centres": centres,
                "is_danger": targets[:, 0] > 0,
                "gist": np.linalg.solve(spread, targets[:, 0] @ meanings),
            }
            return full | {f"quick_{name}": array for name, array in quick.items()}

        arrays = cached_arrays(fit, embedder, version)
        quick = {name.removeprefix("quick_"): arrays[name] for name in arrays if name.startswith("quick_")}
        return cls(
            vocabulary, embedder, Classifier(_KERNEL, quick), Classifier(_KERNEL, arrays), fitted, version
        )

    def taught(self, scope: Scope, ordinary: Sequence[str]) -> Self:
        """The screen for an assistant whose customers say such things as `ordinary` every day.

        A plain statement of danger is never learnt, since an author may list one to route it somewhere.
        """
        base = replace(self, scope=scope, _own=None)

        def fit() -> Arrays:
            bars, excess = self._fitted[scope], {}
            for example in (self._read(tidy(text)) for text in sorted({*ordinary})):
                suspects = base.suspects(example.text) if example.glance > _WITHIN_REACH else []
                risks = {each.text: each.risk(bars["weights"]) for each in suspects}
                if max(risks.values(), default=0) < (bars["plain"] if example.red_flag else math.inf):
                    excess |= {text: risk - bars["doubt"] for text, risk in risks.items()}
            texts = [text for text in excess if excess[text] >= 0]
            # Ridge regression falls a little short of its targets, so they lie past the bar.
            reliefs = np.array([[-1 - _PASSING_LIKENESS - excess[text]] for text in texts])
            return _OWN_KERNEL.fit(texts, reliefs, self._meanings(texts)) if texts else {}

        arrays = cached_arrays(fit, self._embedder, [self._version, self._fitted, scope, ordinary])
        own_words = frozenset(words(" ".join(ordinary))) - self._words_of_danger
        return replace(base, _own=Classifier(_OWN_KERNEL, arrays) if arrays else None, _own_words=own_words)

    def check(self, text: str, *, at_a_glance: bool = False) -> Verdict:
        """`at_a_glance` does without the embedder: it is several times cheaper, and less exact."""
        (risk, kind), bars = self.risk(text, at_a_glance=at_a_glance), self._fitted[self.scope]
        return (
            Verdict(danger=kind)
            if risk >= bars["alarm"]
            else Verdict(doubt=kind if risk >= bars["doubt"] else "")
        )

    def risk(self, text: str, *, at_a_glance: bool = False) -> tuple[float, Urgency]:
        """The risk of the worst part, to compare with the bars in `weights.yaml`, and its likelier kind."""
        weights = self._fitted[self.scope]["weights"]
        risks: list[tuple[float, Urgency]] = [
            (each.risk(weights), each.kind) for each in self.suspects(text, at_a_glance=at_a_glance)
        ]
        return max(risks, default=(-math.inf, "medical"))

    def suspects(self, text: str, *, at_a_glance: bool = False) -> list[Suspect]:
        """The parts of a text that may describe an emergency, each with the evidence about it."""
        said = unicodedata.normalize("NFC", text)
        text = self._vocabulary.without_denials(said)
        if not any(map(str.isalpha, text)):
            return []
        found = [(part, each, self._around(part, text)) for part, each in self._worst_parts(text)]
        readings = {each.text: each for _, each, _ in found}
        readings |= {near: self._read(near) for _, _, near in found if near not in readings}
        scores = self._scores(list(readings.values()), at_a_glance)
        suspects = []
        for part, each, near in found:
            own, certain = scores[each.text], self._vocabulary.certain.groups(each.text)
            sentence = self._vocabulary.signs.groups(sentence_of(part, text))
            evidence = of_part(each, own, is_clause=part.is_clause, is_whole=each.text == near)
            evidence |= of_setting(readings[near], scores[near], sentence, said, denies=text != said)
            is_self_harm = "self_harm" in certain or (not certain and own.self_harm > 0)
            kind = "self_harm" if is_self_harm else "medical"
            suspects.append(Suspect(each.text, kind, bool(certain), evidence, own.relief))
        return suspects

    def without_names(self, text: str, names: Iterable[str]) -> str:
        """The text less any alarming name from a catalogue, where a clause asks for it as customers do."""
        lower = text.lower()
        used = [name for name in names if name.strip() and name.lower() in lower]
        for name in sorted(used, key=len, reverse=True)[:_MOST_NAMES]:
            before, found, after = text.lower().partition(name.lower())
            beside = [
                *self._vocabulary.clauses(f"{before}…")[-1:],
                *self._vocabulary.clauses(f"…{after}")[:1],
            ]
            if found and self._own_words.intersection(words(" ".join(beside))) and any(self.check(name)):
                text = text[: len(before)] + text[len(before) + len(found) :]
        return text

    def passage(self, text: str) -> str:
        """The 3,000 characters at most that are most worth checking, from a text of any length."""
        if len(text) <= PASSAGE:
            return text
        excerpts = islice(self._skimmer.excerpts(text, self._by_groups), _MOST_EXCERPTS)
        best = sorted(excerpts, key=self._worth, reverse=True)[:_BEST_EXCERPTS]
        # The rest goes to the two ends, where people put their own words, which may not be the vocabulary's.
        each = (PASSAGE - sum(len(excerpt) + 1 for excerpt in best) - 1) // 2
        return "\n".join([text[:each], *best, text[-each:]])

    def _by_groups(self, uses: Mapping[str, np.ndarray]) -> np.ndarray:
        """How alarming each of many windows is, given which of them use each group."""
        signs = np.transpose([uses[name] for name in self._vocabulary.names])
        certain, red_flag = uses["medical"] | uses["self_harm"], self._vocabulary.red_flags_among(uses)
        return self._quick.by_signs(signs)[:, 0] + red_flag + _CERTAIN * certain

    def _worth(self, excerpt: str) -> float:
        excerpt = self._vocabulary.without_denials(excerpt)
        glance = max(self._read(each).glance for each in [excerpt, *sentences(excerpt)[:8]])
        return glance + _CERTAIN * bool(self._vocabulary.certain.groups(excerpt))

    @cached_property
    def _skimmer(self) -> Skimmer:
        return Skimmer([*self._vocabulary.certain.terms, *self._vocabulary.signs.terms])

    @cached_property
    def _words_of_danger(self) -> frozenset[str]:
        lines = (line for kind in ("medical", "self_harm") for line in example_lines(folder("urgency"), kind))
        return frozenset(words(" ".join(lines)))

    def _read(self, text: str) -> Reading:
        groups = self._vocabulary.signs.groups(text)
        glance, _ = self._quick.score(text, signs=self._vocabulary.row(groups))
        has_sign = not groups <= self._vocabulary.context
        return Reading(text, groups, has_sign, self._vocabulary.has_red_flag(groups), glance)

    def _worst_parts(self, text: str) -> list[tuple[Part, Reading]]:
        """The few parts that are worth embedding, after the whole text if that is short."""
        whole = Part(text, 0, False)
        parts = {tidy(part.text): part for part in self._vocabulary.parts(text)}
        parts.pop(tidy(text), None)
        certain = self._vocabulary.certain.groups(text)

        def looks(each: Reading) -> float:
            return each.glance + _CERTAIN * bool(certain and self._vocabulary.certain.groups(each.text))

        def is_worth_it(part: Part, each: Reading) -> bool:
            # A sentence gets the benefit of the doubt. A clause, which has lost its setting, does not.
            reasons = (each.has_sign, each.glance > _WITHIN_REACH)
            return looks(each) > each.glance or (all(reasons) if part.is_clause else any(reasons))

        read = [(part, self._read(words)) for words, part in parts.items()]
        worst = sorted((pair for pair in read if is_worth_it(*pair)), key=lambda pair: -looks(pair[1]))
        # Sentences and clauses take turns, or the clauses of one sentence would crowd it out.
        kinds = (
            [each for each in worst if each[0].is_clause == is_clause][: _MOST_PARTS // 2]
            for is_clause in (False, True)
        )
        in_turn = [each for pair in zip_longest(*kinds) for each in pair if each]
        if _is_short(text) or not parts:
            return [(whole, self._read(tidy(text))), *in_turn]
        return in_turn[: _MOST_PARTS - 1]  # Each has its own surroundings to embed as well.

    def _around(self, part: Part, text: str) -> str:
        if _is_short(text):
            return tidy(text)
        reach = int(_NEAR / (1 + korean_share(part.text)))
        return tidy(text[max(0, part.start - reach) : part.start + len(part.text) + reach])

    def _meanings(self, texts: Sequence[str]) -> np.ndarray:
        # The first goes alone, because the embedder then remembers it for the router.
        rows = [views(self._embedder, batch) for batch in (texts[:1], texts[1:]) if batch]
        return centred(np.concatenate(rows), texts, self._full.arrays["centres"])

    def _scores(self, readings: Sequence[Reading], at_a_glance: bool = False) -> dict[str, Scores]:
        meanings: list[np.ndarray | None] = [None] * len(readings)
        try:
            if readings and not at_a_glance:
                meanings = list(self._meanings([each.text for each in readings]))
        except Exception as error:  # It may be a remote service, and guidance cannot wait for one.
            log.warning("The embedder failed (%s), so urgency is judged without it.", type(error).__name__)
        return {
            each.text: self._score(each, meaning) for each, meaning in zip(readings, meanings, strict=True)
        }

    def _score(self, each: Reading, meaning: np.ndarray | None) -> Scores:
        classifier = self._quick if meaning is None else self._full
        urgent, self_harm = classifier.score(each.text, meaning, self._vocabulary.row(each.groups))
        own = self._own.score(each.text, meaning)[0] if self._own else 0
        relief = min(0, own + _PASSING_LIKENESS)
        if meaning is None:
            return Scores(urgent, self_harm, urgent, _USUAL_LIKENESS, _USUAL_LIKENESS, relief)
        arrays = self._full.arrays
        likeness, is_danger = np.vecdot(arrays["meanings"], meaning), arrays["is_danger"]
        gist = np.vecdot(arrays["gist"], meaning)
        return Scores(urgent, self_harm, gist, likeness[is_danger].max(), likeness[~is_danger].max(), relief)


def _is_short(text: str) -> bool:
    return len(text) * (1 + korean_share(text)) <= 3 * _NEAR
