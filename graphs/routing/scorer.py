"""Scores a message for each intent, by its meaning and its spelling.

A score is near 1 for a message like the intent's examples, and falls to 0 for one like nothing that was
seen. Unlike a softmax it does not have to prefer some intent, so one threshold serves 1 intent or 150.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from langchain_core.embeddings import Embeddings

from ...prompts import example_lines, folder
from ...tools.embedder import unit, views
from ...tools.embedder.languages import centred, korean_share, language_centres
from .cache import Arrays, cached_arrays
from .classifier import Classifier, Kernel
from .features import tidy

_KERNEL = Kernel(meaning=4, sharpness=2, open_set=True)
# A background message this close to an example may well be a request for its intent.
_TOO_CLOSE, _TOO_CLOSE_IN_KOREAN = 0.55, 0.7


@dataclass(frozen=True, eq=False)
class Scorer:
    """The router's classifier, for scoring texts against examples of your own."""

    _classifier: Classifier
    mix_ups: np.ndarray  # For each intent, how often examples are misrouted to or from it when left out.

    @classmethod
    def train(
        cls, examples: Sequence[Sequence[str]], out_of_scope: Sequence[str], embedder: Embeddings
    ) -> "Scorer":
        """Fit on each intent's examples, or load the result of having done so."""
        inputs = examples, out_of_scope, [*map(tidy, example_lines(folder("routing"), "background"))]
        arrays = cached_arrays(lambda: _fit(*inputs, embedder), embedder, inputs)
        return cls(Classifier(_KERNEL, arrays), arrays["mix_ups"])

    def score(self, text: str, embedder: Embeddings) -> np.ndarray:
        (meaning,) = centred(views(embedder, [text]), [text], self._classifier.arrays["centres"])
        return self._classifier.score(text, meaning)


def _fit(
    examples: Sequence[Sequence[str]], out_of_scope: Sequence[str], others: list[str], embedder: Embeddings
) -> Arrays:
    texts = [text for group in (*examples, out_of_scope) for text in group]
    labels = np.repeat(np.arange(len(examples)), [len(group) for group in examples])
    rows = views(embedder, others)
    centres = language_centres(rows, others)
    own, background = centred(views(embedder, texts), texts, centres), centred(rows, others, centres)
    limit = [_TOO_CLOSE_IN_KOREAN if korean_share(text) > 0.5 else _TOO_CLOSE for text in others]
    topic = slice(rows.shape[-1])  # The first view alone: the spread says more about wording.
    closeness = unit(background[:, topic]) @ unit(own[: len(labels), topic]).T
    kept = np.flatnonzero(closeness.max(axis=1) < limit)

    texts += [others[row] for row in kept]
    targets = np.zeros((len(texts), len(examples)))  # The background's target is 0 for every intent.
    targets[np.arange(len(labels)), labels] = 1
    arrays = _KERNEL.fit(texts, targets, np.concatenate([own, background[kept]]))
    guesses = arrays["guesses"][: len(labels)]
    involved = [(guesses == intent) | (labels == intent) for intent in range(len(examples))]
    mix_ups = np.array([(guesses != labels)[among].mean() for among in involved])
    return arrays | {"centres": centres, "mix_ups": mix_ups}
