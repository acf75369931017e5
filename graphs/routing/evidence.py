"""Two trained models that weigh a few sentences, by their spelling and by their meaning.

Each gives two log-odds: that the sentences tell of an emergency, and that it is self-harm. In both, the worst
sentence decides, in the light of the others. `benchmarks/urgency_fit.py` trains them.
"""

from collections.abc import Sequence

import numpy as np

from .cache import Arrays
from .vocabulary import Sentence

BUCKETS = 2**18
FEWEST_GRAMS = 30  # Added to every count, or one word alone would weigh as much as a sentence.


def by_spelling(weights: Arrays, sentences: Sequence[Sentence]) -> np.ndarray:
    """A linear model of character runs, words, signs and pairs of signs. It needs no embedder."""
    sums = np.array([weights["grams"][each.grams % BUCKETS].sum(axis=0) for each in sentences])
    counts = np.array([len(each.grams) for each in sentences])
    signs = np.array([each.signs for each in sentences])
    alone = sums[:, :2] / np.sqrt(counts + FEWEST_GRAMS)[:, None] + by_signs(weights, signs)[:, :2]
    together = sums[:, 2].sum() / np.sqrt(counts.sum() + FEWEST_GRAMS)
    together += by_signs(weights, signs.max(axis=0, keepdims=True))[0, 2]
    return alone[alone[:, 0].argmax()] + [together, 0]


def by_signs(weights: Arrays, signs: np.ndarray) -> np.ndarray:
    """What rows of signs add: to a sentence's two scores, and to the risk of the sentences together."""
    rows = signs / np.sqrt(signs.sum(axis=1, keepdims=True, dtype=np.float32) + 1)
    pairs = np.vecdot(rows @ weights["pairs"], rows).T
    return pairs + rows @ weights["signs"] + weights["base"]


def by_meaning(weights: Arrays, sentences: Sequence[Sentence], tokens: Sequence[np.ndarray]) -> np.ndarray:
    """The mean of a few small networks. Each attends to the tokens that matter, and then to the sentences."""

    def layer(name: str, rows: np.ndarray) -> np.ndarray:
        # `vecdot` stays on this thread. A matrix product would wake BLAS's pool, which then spins.
        return np.vecdot(rows[..., None, :], weights[name][:, None]) + weights[f"{name}_bias"][:, None]

    def pooled(states: np.ndarray) -> np.ndarray:
        found = np.maximum(layer("token", states), 0)
        looks = layer("attention", found)
        shares = np.exp(looks - looks.max(axis=1, keepdims=True))
        attended = (found * shares).sum(axis=1) / shares.sum(axis=1)
        return np.concatenate([attended, found.max(axis=1)], axis=1)

    signs = np.array([each.signs for each in sentences], np.float32)
    meanings = np.stack([pooled(states) for states in tokens], axis=1)
    alone = np.maximum(layer("sentence", meanings) + layer("vocabulary", signs), 0)
    in_context = np.maximum(layer("own", alone) + layer("context", alone.max(axis=1, keepdims=True)), 0)
    scores = layer("verdict", in_context)
    return np.mean([each[each[:, 0].argmax()] for each in scores], axis=0)
