"""Scores a message for each intent, by kernel ridge regression on its meaning and its spelling.

A score is near 1 for a message like the intent's examples, and falls to 0 for one like nothing that was
seen. Unlike a softmax it does not have to prefer some intent, so one threshold serves 1 intent or 150.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from langchain_core.embeddings import Embeddings

from ...tools.embedder import Embedder, vectors
from . import features
from .cache import Arrays, cached_arrays
from .features import grams, korean_share, tidy

_BACKGROUND = Path(__file__).with_name("background.txt")
_SPELLING = 0.2  # Spelling's share of the similarity between two texts; meaning has the rest.
_SPREAD = 0.3  # The share of meaning read from how a text's tokens differ, which their mean blurs.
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
        code = (Path(__file__), Path(features.__file__), _BACKGROUND)
        return cls(
            **cached_arrays(
                lambda: _fit(examples, out_of_scope, embedder), embedder, [examples, out_of_scope], *code
            )
        )

    def score(self, text: str, embedder: Embeddings) -> np.ndarray:
        # `vecdot` stays on this thread. A matrix product would wake BLAS's pool, which then spins.
        meaning = np.vecdot(self.meanings, _centred(_views(embedder, [text]), [text], self.centres))
        return np.vecdot(self.weights, _similarity(meaning, self._spelling(text)))

    def _spelling(self, text: str) -> np.ndarray:
        """The cosine between this text's grams and each training text's."""
        count, hashes = len(self.meanings), grams(text)
        at = np.searchsorted(self.vocabulary, hashes).clip(max=len(self.vocabulary) - 1)
        at = at[self.vocabulary[at] == hashes]
        # Grams never seen still count towards the length: a mostly unfamiliar text resembles nothing.
        length = np.sqrt(np.square(self.rarity[at]).sum() + (len(hashes) - len(at)) * _rarity(0, count) ** 2)
        sizes = self.starts[at + 1] - self.starts[at]
        spans = np.repeat(self.starts[at] - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
        products = self.shares[spans] * np.repeat(self.rarity[at], sizes)
        return (np.bincount(self.holders[spans], products, count) / max(length, 1)).astype(np.float32)


def _similarity(meaning: np.ndarray, spelling: np.ndarray) -> np.ndarray:
    return (1 - _SPELLING) * np.exp(_SHARPNESS * (meaning - 1)) + _SPELLING * spelling


def _rarity(holders: np.ndarray | int, count: int) -> np.ndarray:
    return (np.log((count + 1) / (holders + 1)) + 1).astype(np.float32)


def _views(embedder: Embeddings, texts: Sequence[str]) -> np.ndarray:
    return embedder.views(texts) if isinstance(embedder, Embedder) else vectors(embedder, texts)[:, None]


def _centred(rows: np.ndarray, texts: Sequence[str], centres: np.ndarray) -> np.ndarray:
    """Take away what all messages in a language share. Unrelated Korean chat can have a cosine of 0.9."""
    korean = np.array([korean_share(text) for text in texts], np.float32)[:, None, None]
    views = _unit(rows - (1 - korean) * centres[0] - korean * centres[1])
    views[:, 1:] *= (1 - korean) * (_SPREAD / (1 - _SPREAD)) ** 0.5  # In Korean it is mostly noise.
    return _unit(views.reshape(len(texts), -1))


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)


def _fit(examples: Sequence[Sequence[str]], out_of_scope: Sequence[str], embedder: Embeddings) -> Arrays:
    from scipy import sparse

    texts = [text for group in (*examples, out_of_scope) for text in group]
    labels = np.repeat(np.arange(len(examples)), [len(group) for group in examples])
    others = [tidy(line) for line in _BACKGROUND.read_text("utf-8").splitlines() if not line.startswith("#")]

    rows = _views(embedder, others)
    korean = np.array([korean_share(text) > 0.5 for text in others])
    centres = np.stack([rows[~korean].mean(axis=0), rows[korean].mean(axis=0)])
    own, background = _centred(_views(embedder, texts), texts, centres), _centred(rows, others, centres)
    limit = np.where(korean, _TOO_CLOSE_IN_KOREAN, _TOO_CLOSE)
    topic = slice(rows.shape[-1])  # The first view alone: the spread says more about wording.
    closeness = _unit(background[:, topic]) @ _unit(own[: len(labels), topic]).T
    kept = np.flatnonzero(closeness.max(axis=1) < limit)
    meanings = np.concatenate([own, background[kept]])
    count = len(meanings)

    hashes = [grams(text) for text in (*texts, *(others[row] for row in kept))]
    vocabulary, columns, holders = np.unique(np.concatenate(hashes), return_inverse=True, return_counts=True)
    rarity = _rarity(holders, count)
    owners = np.repeat(np.arange(count), [len(row) for row in hashes])
    lengths = np.sqrt(np.bincount(owners, rarity[columns] ** 2, count)).astype(np.float32)
    spellings = sparse.csr_array((rarity[columns] / lengths[owners], (owners, columns)), (count, len(rarity)))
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
