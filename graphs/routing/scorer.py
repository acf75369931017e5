"""Scores a message for each intent, by kernel ridge regression on its meaning and its spelling.

A score is near 1 for a message like the intent's examples, and falls to 0 for one like nothing that was
seen. Unlike a softmax it does not have to prefer some intent, so one threshold serves 1 intent or 150.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from langchain_core.embeddings import Embeddings

from ...prompts import folder
from . import features, matrices
from .cache import Arrays, cached_arrays
from .features import grams, korean_share, tidy
from .matrices import centred, gram_rarity, language_centres, spelling_rows, unit, views

_BACKGROUND = folder("routing") / "background.txt"
_SPELLING = 0.2  # Spelling's share of the similarity between two texts; meaning has the rest.
_SHARPNESS = 2.0
_RIDGE = 0.1
# A background message this close to an example may well be a request for its intent.
_TOO_CLOSE, _TOO_CLOSE_IN_KOREAN = 0.55, 0.7


@dataclass(frozen=True, eq=False)
class Scorer:
    centres: np.ndarray  # The average English and the average Korean message.
    meanings: np.ndarray  # One row for each training text.
    vocabulary: np.ndarray  # Sorted gram hashes, each with a `rarity` and a span of `holders` and `shares`.
    rarity: np.ndarray
    starts: np.ndarray
    holders: np.ndarray
    shares: np.ndarray
    weights: np.ndarray  # Intents by training texts.
    mix_ups: np.ndarray  # For each intent, how often examples are misrouted to or from it when left out.

    @classmethod
    def train(
        cls, examples: Sequence[Sequence[str]], out_of_scope: Sequence[str], embedder: Embeddings
    ) -> "Scorer":
        """Fit on each intent's examples, or load the result of having done so."""
        code = (Path(__file__), Path(features.__file__), Path(matrices.__file__), _BACKGROUND)
        return cls(
            **cached_arrays(
                lambda: _fit(examples, out_of_scope, embedder), embedder, [examples, out_of_scope], *code
            )
        )

    def score(self, text: str, embedder: Embeddings) -> np.ndarray:
        # `vecdot` stays on this thread. A matrix product would wake BLAS's pool, which then spins.
        meaning = np.vecdot(self.meanings, centred(views(embedder, [text]), [text], self.centres))
        return np.vecdot(self.weights, _similarity(meaning, self._spelling(text)))

    def _spelling(self, text: str) -> np.ndarray:
        """The cosine between this text's grams and each training text's."""
        count, hashes = len(self.meanings), grams(text)
        at = np.searchsorted(self.vocabulary, hashes).clip(max=len(self.vocabulary) - 1)
        at = at[self.vocabulary[at] == hashes]
        # Grams never seen still count towards the length: a mostly unfamiliar text resembles nothing.
        unseen = (len(hashes) - len(at)) * gram_rarity(0, count) ** 2
        length = np.sqrt(np.square(self.rarity[at]).sum() + unseen)
        sizes = self.starts[at + 1] - self.starts[at]
        spans = np.repeat(self.starts[at] - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
        products = self.shares[spans] * np.repeat(self.rarity[at], sizes)
        return (np.bincount(self.holders[spans], products, count) / max(length, 1)).astype(np.float32)


def _similarity(meaning: np.ndarray, spelling: np.ndarray) -> np.ndarray:
    return (1 - _SPELLING) * np.exp(_SHARPNESS * (meaning - 1)) + _SPELLING * spelling


def _fit(examples: Sequence[Sequence[str]], out_of_scope: Sequence[str], embedder: Embeddings) -> Arrays:
    texts = [text for group in (*examples, out_of_scope) for text in group]
    labels = np.repeat(np.arange(len(examples)), [len(group) for group in examples])
    others = [tidy(line) for line in _BACKGROUND.read_text("utf-8").splitlines() if not line.startswith("#")]

    rows = views(embedder, others)
    korean = np.array([korean_share(text) > 0.5 for text in others])
    centres = language_centres(rows, others)
    own, background = centred(views(embedder, texts), texts, centres), centred(rows, others, centres)
    limit = np.where(korean, _TOO_CLOSE_IN_KOREAN, _TOO_CLOSE)
    topic = slice(rows.shape[-1])  # The first view alone: the spread says more about wording.
    closeness = unit(background[:, topic]) @ unit(own[: len(labels), topic]).T
    kept = np.flatnonzero(closeness.max(axis=1) < limit)
    meanings = np.concatenate([own, background[kept]])
    count = len(meanings)

    vocabulary, rarity, spellings = spelling_rows([*texts, *(others[row] for row in kept)])
    by_gram = spellings.T.tocsr()

    kernel = np.empty((count, count), np.float32)
    for start in range(0, count, 256):
        block = slice(start, start + 256)
        kernel[block] = _similarity(meanings[block] @ meanings.T, (spellings[block] @ by_gram).toarray())
    targets = np.zeros((count, len(examples)), np.float32)  # The background's target is 0 for every intent.
    targets[np.arange(len(labels)), labels] = 1
    weights, left_out = _ridge(kernel, targets)

    guesses = left_out[: len(labels)].argmax(axis=1)
    involved = [(guesses == intent) | (labels == intent) for intent in range(len(examples))]
    return {
        "centres": centres,
        "meanings": meanings,
        "vocabulary": vocabulary,
        "rarity": rarity,
        "starts": by_gram.indptr,
        "holders": by_gram.indices,
        "shares": by_gram.data,
        "weights": np.ascontiguousarray(weights.T),
        "mix_ups": np.array([(guesses != labels)[among].mean() for among in involved]),
    }


def _ridge(kernel: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weights, and each text's scores had it been left out. Works inside `kernel`, which is large."""
    from scipy import linalg

    kernel[np.diag_indices_from(kernel)] += _RIDGE
    factor = linalg.cholesky(kernel.T, lower=True, overwrite_a=True, check_finite=False)
    weights = linalg.cho_solve((factor, True), targets, check_finite=False)
    invert = linalg.get_lapack_funcs("trtri", (factor,))
    inverse, _ = invert(factor, lower=True, overwrite_c=True)  # pyright: ignore[reportCallIssue]
    return weights, targets - weights / np.einsum("ij,ij->j", inverse, inverse)[:, None]
