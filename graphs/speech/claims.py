"""Tells whether a model's prose claims an action, with no chat model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from langchain_core.embeddings import Embeddings

from ...prompts import example_lines, folder, read_words
from ...tools.embedder import unit, views
from ..reading import clean, lowered
from ..routing.cache import Arrays, cached_arrays
from ..routing.classifier import Classifier, Kernel
from ..routing.features import tidy

_KERNEL = Kernel(meaning=3, sharpness=2)
# Claims are taught as 1 and the rest as -1. The bar is below the middle because a miss costs more.
_BAR = -0.3
_CLAUSE = 0.2  # What is added for less than a sentence, which may have lost the words that qualify it.
SLACK = 0.35  # For text that is not the assistant's last word on what was done, so that a miss costs less.
MOST_SLACK = 0.6  # For such text when a false alarm would leave the customer with no answer.
_SPREAD = 0.5  # What the embedder's second view of a text is worth beside the first.

_GRAMMAR = read_words("claims", "grammar")
_FORMS = {"words": r"\b(?:{})\b", "anywhere": "{}"}
_SIGNS = {
    name: re.compile("|".join(_FORMS[form].format(lines.replace("\n", "|")) for form, lines in sign.items()))
    for name, sign in _GRAMMAR["signs"].items()
}
_SENTENCE_END, _JOINT, _PAUSE = (
    re.compile(_GRAMMAR[name], re.I) for name in ("sentence_end", "joint", "pause")
)
_UNSPACED = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")


@dataclass(frozen=True, eq=False)
class ClaimCheck:
    """Finds prose that says or implies that something has been, is being or will now be done."""

    _embedder: Embeddings
    _classifier: Classifier

    @classmethod
    def load(cls, embedder: Embeddings) -> Self:
        """Train on the bundled examples, or read the weights that an earlier start left on disk."""
        claims, fine = (example_lines(folder("claims"), kind) for kind in ("claim", "fine"))

        def fit() -> Arrays:
            texts = [*map(_sentence, claims + fine)]
            rows = views(embedder, texts)
            axes = _axes(rows)
            targets = np.repeat([[1], [-1]], [len(claims), len(fine)], axis=0)
            spellings, signs = [*map(_spelling, texts)], np.array([*map(_signs, texts)])
            return _KERNEL.fit(spellings, targets, _meanings(rows, axes), signs) | axes

        inputs = [claims, fine, _GRAMMAR, Path(__file__).read_text("utf-8")]
        return cls(embedder, Classifier(_KERNEL, cached_arrays(fit, embedder, inputs)))

    def claims(self, text: str, slack: float = 0) -> bool:
        """Whether any sentence or clause of the text claims an action. `slack` raises the bar."""
        bars = _parts(text)
        meanings = _meanings(views(self._embedder, list(bars)), self._classifier.arrays) if bars else ()
        return any(
            self._classifier.score(_spelling(part), meaning, _signs(part))[0] >= bar + slack
            for (part, bar), meaning in zip(bars.items(), meanings, strict=True)
        )


def has_tense(text: str) -> bool:
    """Whether its grammar tells of something done, under way or to come, as that of a request does not."""
    return any(
        _SIGNS[name].search(lowered(text)) for name in ("completed", "resulting", "underway", "coming")
    )


def _parts(text: str) -> dict[str, float]:
    """Each sentence and clause, with its bar."""
    bars: dict[str, float] = {}
    for sentence in _SENTENCE_END.split(clean(text)):
        bars |= dict.fromkeys(map(_sentence, _clauses(sentence)), _BAR + _CLAUSE)
        bars[_sentence(sentence)] = _BAR
    return {part: bar for part, bar in bars.items() if any(map(str.isalpha, part))}


def _clauses(sentence: str) -> Iterator[str]:
    for clause in _JOINT.split(sentence):
        yield clause
        conditional = False
        for piece in _PAUSE.split(clause):
            # In "If you cancel, the fee will be refunded" nothing is claimed. A past tense still claims.
            if _SIGNS["condition"].search(lowered(piece)):
                conditional = True
            elif not conditional or _SIGNS["completed"].search(lowered(piece)):
                yield piece


def _sentence(text: str) -> str:
    """Without Markdown, emoji or a closing full stop, none of which bears on what is claimed."""
    return tidy(re.sub(r"[^\w\s?¿'’$€£%:,、\u0900-\u0e7f-]|_", " ", text)).strip(" ,、:-")


def _spelling(text: str) -> str:
    """Figures are all alike, and each Chinese or Japanese character is a word."""
    return _UNSPACED.sub(r" \g<0> ", re.sub(r"\d+", "0", text))


def _signs(text: str) -> np.ndarray:
    text = lowered(text)
    found = {name for name, sign in _SIGNS.items() if sign.search(text)}
    combined = (
        ("any" not in each or not found.isdisjoint(each["any"])) and found.isdisjoint(each["none"])
        for each in _GRAMMAR["combined"]
    )
    return np.array([*(name in found for name in _SIGNS), *combined])


def _axes(rows: np.ndarray) -> Arrays:
    """Axes for meaning that shrink the ways in which the examples differ most, which are their topics."""
    centre = rows.mean(axis=0)
    flat = _flat(rows, centre)
    variances, axes = np.linalg.eigh(flat.T @ flat)
    return {"centre": centre, "axes": (axes / (variances + variances.mean()) ** 0.25).T.copy()}


def _meanings(rows: np.ndarray, arrays: Arrays) -> np.ndarray:
    return unit(np.vecdot(_flat(rows, arrays["centre"])[:, None], arrays["axes"]))


def _flat(rows: np.ndarray, centre: np.ndarray) -> np.ndarray:
    own = unit(rows - centre)
    own[:, 1:] *= _SPREAD
    return own.reshape(len(rows), -1)
