"""The urgency classifier: kernel ridge regression over a text's meaning, spelling and word groups.

Scores run from about -1 (routine) to 1 (urgent).
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from langchain_core.embeddings import Embeddings

from .cache import Arrays
from .features import grams
from .matrices import centred, language_centres, spelling_rows, views
from .urgency_words import Vocabulary

_RIDGE = 0.5
_SHARPNESS = 1.5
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
    kinds = np.array([kind for kind, texts in examples.items() for _ in texts])
    texts = [text for texts in examples.values() for text in texts]
    hashes, rarity, spelling = spelling_rows(texts)
    meanings = views(embedder, texts)
    centres = language_centres(meanings, texts)
    meanings = centred(meanings, texts, centres)
    signs = np.array([_signs(vocabulary.signs.groups(text), vocabulary) for text in texts])

    # One single-precision matrix, filled in blocks and solved in place: its size is the examples' squared.
    alike = np.empty((len(texts), len(texts)), np.float32)

    def fill(*, with_meaning: bool) -> None:
        for start in range(0, len(texts), _BLOCK):
            block = slice(start, start + _BLOCK)
            shared = signs[block] @ signs.T
            alike[block] = _alike_in_signs(shared) + (spelling[block] @ spelling.T).toarray()
            if with_meaning:
                alike[block] += _alike_in_meaning(meanings[block] @ meanings.T, shared)
        alike[np.diag_indices_from(alike)] += _RIDGE

    urgent = kinds != "routine"
    weights = np.zeros((len(texts), 3), np.float32)
    fill(with_meaning=False)
    weights[:, GLANCE] = _fit(alike, urgent)
    fill(with_meaning=True)
    weights[urgent, SELF_HARM] = _fit(alike[np.ix_(urgent, urgent)], kinds[urgent] == "self_harm")
    weights[:, URGENT] = _fit(alike, urgent)
    return {
        "grams": hashes,
        "rarity": rarity,
        "gram_weights": spelling.T @ weights,
        "centres": centres,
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
        scores += _alike_in_signs(self._shared_signs(groups)) @ arrays["weights"]
        return Reading(text, groups, self._vocabulary.has_red_flag(groups), scores)

    def scores(self, readings: Sequence[Reading]) -> np.ndarray:
        """One row of full scores for each reading. This is the step that embeds."""
        arrays, texts = self._arrays, [reading.text for reading in readings]
        meanings = centred(views(self._embedder, texts), texts, arrays["centres"])
        cosines = np.vecdot(meanings[:, None], arrays["meanings"])
        shared = np.array([self._shared_signs(reading.groups) for reading in readings])
        by_meaning = _alike_in_meaning(cosines, shared) @ arrays["weights"]
        return by_meaning + np.array([reading.scores for reading in readings])

    def _shared_signs(self, groups: set[str]) -> np.ndarray:
        # `vecdot` stays on this thread. A matrix product would wake BLAS's pool, which then spins.
        return np.vecdot(self._arrays["signs"], _signs(groups, self._vocabulary))


def _fit(alike: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Overwrites `alike`."""
    from scipy.linalg import cho_factor, cho_solve

    factor = cho_factor(alike.T, overwrite_a=True, check_finite=False)
    return cho_solve(factor, np.where(wanted, 1, -1).astype(np.float32), check_finite=False)


def _signs(groups: set[str], vocabulary: Vocabulary) -> np.ndarray:
    row = np.array([name in groups for name in vocabulary.names], np.float32)
    return row / np.sqrt(row.sum() + 1, dtype=np.float32)


def _alike_in_signs(shared: np.ndarray) -> np.ndarray:
    # Squaring gives each pair of groups a weight of its own. The constant is the intercept.
    return shared**2 / 2 + 1


def _alike_in_meaning(cosines: np.ndarray, shared: np.ndarray) -> np.ndarray:
    # A close meaning counts for more between texts that also name the same signs.
    return (2 + shared) * np.exp(_SHARPNESS * (cosines - 1))
