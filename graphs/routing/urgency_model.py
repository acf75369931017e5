"""The urgency classifier: kernel ridge regression over a text's meaning, spelling and word groups.

Scores run from about -1 (routine) to 1 (urgent).
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from langchain_core.embeddings import Embeddings

from ...tools.embedder import vectors
from .cache import Arrays
from .features import grams
from .urgency_words import Vocabulary

_RIDGE = 0.5
_BLOCK = 256
# The columns of the weights. GLANCE is URGENT without the embedding; SELF_HARM is positive for that kind.
GLANCE, URGENT, SELF_HARM = range(3)


class Reading(NamedTuple):
    """What can be known of a text without embedding it."""

    text: str
    groups: set[str]
    red_flag: bool
    scores: np.ndarray


def train(examples: Mapping[str, Sequence[str]], vocabulary: Vocabulary, embedder: Embeddings) -> Arrays:
    """Fit on examples keyed by "routine", "medical" and "self_harm"."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    kinds = np.array([kind for kind, texts in examples.items() for _ in texts])
    texts = [text for texts in examples.values() for text in texts]
    counter = TfidfVectorizer(analyzer=lambda text: grams(text).tolist())  # pyright: ignore
    spelling = counter.fit_transform(texts)
    meanings = vectors(embedder, texts)
    signs = np.array([_signs(vocabulary.signs.groups(text), vocabulary) for text in texts])

    urgent = kinds != "routine"
    weights = np.zeros((len(texts), 3), np.float32)
    # One single-precision matrix, built up in place, since its size is the square of the examples'.
    alike = _alike_in_signs(signs, signs)
    for start in range(0, len(texts), _BLOCK):
        alike[start : start + _BLOCK] += (spelling[start : start + _BLOCK] @ spelling.T).toarray()  # pyright: ignore
    alike[np.diag_indices_from(alike)] += _RIDGE
    weights[:, GLANCE] = _fit(alike, urgent)
    alike += _alike_in_meaning(meanings, meanings)
    weights[:, URGENT] = _fit(alike, urgent)
    weights[urgent, SELF_HARM] = _fit(alike[np.ix_(urgent, urgent)], kinds[urgent] == "self_harm")
    return {
        "grams": counter.get_feature_names_out().astype(np.uint32),
        "rarity": counter.idf_,
        "gram_weights": spelling.T @ weights,  # pyright: ignore
        "meanings": meanings,
        "signs": signs,
        "weights": weights,
    }


class Model:
    """Scores texts with what `train` returned."""

    def __init__(self, arrays: Arrays, vocabulary: Vocabulary, embedder: Embeddings) -> None:
        self._arrays, self._vocabulary, self._embedder = arrays, vocabulary, embedder

    def read(self, text: str) -> Reading:
        arrays, groups = self._arrays, self._vocabulary.signs.groups(text)
        hashes = grams(text)
        rows = np.searchsorted(arrays["grams"], hashes) % len(arrays["grams"])
        rows = rows[arrays["grams"][rows] == hashes]
        rarity = arrays["rarity"][rows]
        scores = rarity @ arrays["gram_weights"][rows] / (np.linalg.norm(rarity) or 1)
        scores += _alike_in_signs(_signs(groups, self._vocabulary), arrays["signs"]) @ arrays["weights"]
        return Reading(text, groups, self._vocabulary.has_red_flag(groups), scores)

    def scores(self, readings: Sequence[Reading]) -> np.ndarray:
        """One row of full scores for each reading. This is the step that embeds."""
        meanings = vectors(self._embedder, [reading.text for reading in readings])
        by_meaning = _alike_in_meaning(meanings, self._arrays["meanings"]) @ self._arrays["weights"]
        return by_meaning + np.array([reading.scores for reading in readings])


def _fit(alike: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    from scipy.linalg import cho_factor, cho_solve

    return cho_solve(cho_factor(alike), np.where(wanted, 1, -1).astype(np.float32))


def _signs(groups: set[str], vocabulary: Vocabulary) -> np.ndarray:
    row = np.array([name in groups for name in vocabulary.names], np.float32)
    return row / np.sqrt(row.sum() + 1, dtype=np.float32)


def _alike_in_signs(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    # Squaring gives each pair of groups a weight of its own. The constant is the intercept.
    return (these @ those.T) ** 2 / 2 + 1


def _alike_in_meaning(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    return 2 * np.exp(2 * (these @ those.T - 1))
