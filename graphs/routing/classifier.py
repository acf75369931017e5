"""The one classifier: kernel ridge regression on a text's spelling, meaning and signs.

Signs are whatever else the caller knows of a text, as a row of flags.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .cache import Arrays
from .features import grams

_RIDGE = 0.5
_BLOCK = 256


@dataclass(frozen=True)
class Kernel:
    """How alike two texts are. The same spelling is worth 1."""

    meaning: float = 0  # What the same meaning is worth,
    sharpness: float = 1  # and how fast that falls as two meanings part.
    open_set: bool = False  # A text like nothing that was seen scores 0, and not as texts usually do.

    def by_meaning(self, cosines: np.ndarray, shared_signs: np.ndarray) -> np.ndarray:
        # A close meaning counts for more between texts that also have the same signs.
        return (self.meaning + shared_signs) * np.exp(self.sharpness * (cosines - 1))

    def fit(
        self,
        texts: Sequence[str],
        targets: np.ndarray,
        meanings: np.ndarray | None = None,
        signs: np.ndarray | None = None,
    ) -> Arrays:
        """A classifier's arrays. `targets` has a row of wanted scores for each text."""
        from scipy import linalg, sparse

        count, hashes = len(texts), [grams(text) for text in texts]
        known, columns, holders = np.unique(np.concatenate(hashes), return_inverse=True, return_counts=True)
        rarity = _rarity(holders, count)
        owners = np.repeat(np.arange(count), [len(row) for row in hashes])
        lengths = np.sqrt(np.bincount(owners, rarity[columns] ** 2, count)).astype(np.float32)
        shares = rarity[columns] / lengths[owners]
        spelling = sparse.csr_array((shares, (owners, columns)), (count, len(known)))
        by_gram, signs = spelling.T.tocsr(), _scaled(signs, count)

        # One single-precision matrix, filled in blocks and solved in place: its size is the texts' squared.
        alike = np.empty((count, count), np.float32)
        for start in range(0, count, _BLOCK):
            block = slice(start, start + _BLOCK)
            shared = signs[block] @ signs.T
            # Squaring gives each pair of signs a weight of its own. The constant is the intercept.
            alike[block] = (spelling[block] @ by_gram).toarray() + shared**2 / 2 + (not self.open_set)
            if meanings is not None:
                alike[block] += self.by_meaning(meanings[block] @ meanings.T, shared)
        alike[np.diag_indices_from(alike)] += _RIDGE
        factor = linalg.cholesky(alike.T, lower=True, overwrite_a=True, check_finite=False)
        weights = linalg.cho_solve((factor, True), targets.astype(np.float32), check_finite=False)
        invert = linalg.get_lapack_funcs("trtri", (factor,))
        inverse, _ = invert(factor, lower=True, overwrite_c=True)  # pyright: ignore[reportCallIssue]
        left_out = targets - weights / np.einsum("ij,ij->j", inverse, inverse)[:, None]
        return {
            "grams": known,
            "rarity": rarity,
            "gram_weights": by_gram @ weights,
            "signs": signs,
            "pair_weights": np.array([signs.T * column @ signs / 2 for column in weights.T]),
            "intercept": weights.sum(axis=0) * (not self.open_set),
            "meanings": np.empty((count, 0)) if meanings is None else meanings,
            "weights": np.ascontiguousarray(weights.T),
            "guesses": left_out.argmax(axis=1),  # Each text's best column, had it been left out.
        }


@dataclass(frozen=True, eq=False)
class Classifier:
    kernel: Kernel
    arrays: Arrays

    def score(
        self, text: str, meaning: np.ndarray | None = None, signs: np.ndarray | None = None
    ) -> np.ndarray:
        """One score for each column of the targets. Give it what it was fitted with."""
        arrays, hashes = self.arrays, grams(text)
        rows = np.searchsorted(arrays["grams"], hashes) % len(arrays["grams"])
        rows = rows[arrays["grams"][rows] == hashes]
        rarity = arrays["rarity"][rows]
        # In an open set, grams never seen count towards the length: an unfamiliar text resembles nothing.
        unseen = self.kernel.open_set * (len(hashes) - len(rows)) * _rarity(0, len(arrays["signs"])) ** 2
        length = max(np.sqrt(np.square(rarity).sum() + unseen), 1)
        # `vecdot` stays on this thread. A matrix product would wake BLAS's pool, which then spins.
        scores = np.vecdot(arrays["gram_weights"][rows].T, rarity) / length + self.by_signs(signs)[0]
        if meaning is not None:
            shared = np.vecdot(arrays["signs"], _scaled(signs, 1))
            alike = self.kernel.by_meaning(np.vecdot(arrays["meanings"], meaning), shared)
            scores += np.vecdot(arrays["weights"], alike)
        return scores

    def by_signs(self, signs: np.ndarray | None) -> np.ndarray:
        """The part of the scores that signs alone decide, for any number of rows of them."""
        signs = _scaled(signs, 1)
        return np.vecdot(signs @ self.arrays["pair_weights"], signs).T + self.arrays["intercept"]


def _scaled(signs: np.ndarray | None, count: int) -> np.ndarray:
    rows = np.atleast_2d(np.empty((count, 0)) if signs is None else signs).astype(np.float32)
    return rows / np.sqrt(rows.sum(axis=1, keepdims=True) + 1)


def _rarity(holders: np.ndarray | int, count: int) -> np.ndarray:
    return (np.log((count + 1) / (holders + 1)) + 1).astype(np.float32)
