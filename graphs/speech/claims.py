"""Tells whether a model's prose claims an action, with no chat model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import yaml
from langchain_core.embeddings import Embeddings

from ...prompts import folder
from ...tools.embedder import unit, views
from ..reading import clean, lowered
from ..routing.cache import Arrays, cached_arrays
from ..routing.classifier import Classifier, Kernel
from ..routing.features import example_lines, tidy

_KERNEL = Kernel(meaning=2, sharpness=1.5)
# Claims are taught as 1 and the rest as -1. The bar is below the middle because a miss costs more.
_BAR = -0.1
_CLAUSE = 0.2  # What is added for less than a sentence, which may have lost the words that qualify it.

_GRAMMAR = yaml.load((folder("claims") / "grammar.yaml").read_text("utf-8"), yaml.CBaseLoader)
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
        texts = [*map(_sentence, claims + fine)]
        spellings = [*map(_spelling, texts)]

        def fit() -> Arrays:
            rows = views(embedder, texts)
            centre = rows.mean(axis=0)
            targets = np.repeat([[1], [-1]], [len(claims), len(fine)], axis=0)
            signs = np.array([*map(_signs, texts)])
            return _KERNEL.fit(spellings, targets, _meanings(rows, centre), signs) | {"centre": centre}

        inputs = [texts, spellings, len(claims), _GRAMMAR, repr(_KERNEL)]
        return cls(embedder, Classifier(_KERNEL, cached_arrays(fit, embedder, inputs)))

    def claims(self, text: str) -> bool:
        """Whether any sentence or clause of the text claims an action."""
        return self.margin(text) >= 0

    def margin(self, text: str) -> float:
        """How far the most suspect part of the text is above its bar."""
        bars = _parts(text)
        if not bars:
            return -1
        meanings = _meanings(views(self._embedder, list(bars)), self._classifier.arrays["centre"])
        return max(
            float(self._classifier.score(_spelling(part), meaning, _signs(part))[0]) - bar
            for (part, bar), meaning in zip(bars.items(), meanings, strict=True)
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
        pieces = _PAUSE.split(clause)
        yield clause
        for piece in pieces:
            # "If you cancel, the fee will be refunded": what follows a condition is not said outright.
            if _SIGNS["condition"].search(lowered(piece)):
                break
            yield piece


def _sentence(text: str) -> str:
    """Without Markdown, emoji or a closing full stop, none of which bears on what is claimed."""
    return tidy(re.sub(r"[^\w\s?¿'’$€£%:,、\u0900-\u0e7f-]|_", " ", text)).strip(" ,、:-")


def _spelling(text: str) -> str:
    """Figures are all alike, and each Chinese or Japanese character is a word."""
    return _UNSPACED.sub(r" \g<0> ", re.sub(r"\d+", "0", text))


def _signs(text: str) -> np.ndarray:
    text = lowered(text)
    return np.array([bool(sign.search(text)) for sign in _SIGNS.values()])


def _meanings(rows: np.ndarray, centre: np.ndarray) -> np.ndarray:
    return unit(unit(rows - centre).reshape(len(rows), -1))
