"""Screens every message for an emergency, with no chat model."""

from pathlib import Path
from typing import Literal, Self

import yaml
from langchain_core.embeddings import Embeddings

from ...prompts import folder
from .cache import cached_arrays
from .features import tidy
from .urgency_model import GLANCE, SELF_HARM, URGENT, Model, Reading, train
from .urgency_words import Vocabulary

Urgency = Literal["medical", "self_harm"]

_BAR = 0.35
_RED_FLAG_BONUS = 0.5
_PART_HANDICAP = 0.1  # A clause has lost its context, and a long message offers many chances to be wrong.
_WORTH_EMBEDDING = -0.2  # The embedding seldom lifts a part to the bar from further below it than this.
_MOST_PARTS = 6
_CODE = [Path(__file__).with_name(f"{name}.py") for name in ("urgency_model", "urgency_words", "features")]


class UrgencyScreen:
    """Tells whether a message describes an emergency, the writer's or someone else's.

    "self_harm" also covers an urge to harm others. "medical" also covers danger from others.
    """

    def __init__(self, model: Model, vocabulary: Vocabulary) -> None:
        self._model, self._vocabulary = model, vocabulary

    @classmethod
    def load(cls, embedder: Embeddings) -> Self:
        """Train on the bundled examples, or read the weights that an earlier start left on disk."""
        root = folder("urgency")
        source = (root / "vocabulary.yaml").read_text("utf-8")
        vocabulary = Vocabulary(yaml.safe_load(source))
        examples = {kind: _examples(root, kind) for kind in ("routine", "medical", "self_harm")}
        arrays = cached_arrays(
            lambda: train(examples, vocabulary, embedder), embedder, [examples, source], *_CODE
        )
        return cls(Model(arrays, vocabulary, embedder), vocabulary)

    def check(self, text: str) -> Urgency | None:
        """The kind of emergency, or None."""
        text = self._vocabulary.without_denials(text)
        if not any(map(str.isalpha, text)):
            return None
        if certain := self._vocabulary.certain.groups(text):
            return "self_harm" if "self_harm" in certain else "medical"
        return self._judge([self._model.read(tidy(text))], _BAR) or self._judge(
            self._suspect_parts(text), _BAR + _PART_HANDICAP
        )

    def _suspect_parts(self, text: str) -> list[Reading]:
        parts = set(map(tidy, self._vocabulary.parts(text))) - {tidy(text), ""}
        readings = [self._model.read(part) for part in sorted(parts)]
        suspects = [reading for reading in readings if _glance(reading) > _WORTH_EMBEDDING]
        return sorted(suspects, key=_glance, reverse=True)[:_MOST_PARTS]

    def _judge(self, readings: list[Reading], bar: float) -> Urgency | None:
        if not readings:
            return None
        scores = self._model.scores(readings)
        urgency = scores[:, URGENT] + [_RED_FLAG_BONUS * reading.red_flag for reading in readings]
        if urgency.max() < bar:
            return None
        return "self_harm" if scores[urgency.argmax(), SELF_HARM] > 0 else "medical"


def _glance(reading: Reading) -> float:
    return reading.scores[GLANCE] + _RED_FLAG_BONUS * reading.red_flag


def _examples(root: Path, kind: str) -> list[str]:
    lines = (
        line for file in sorted(root.glob(f"{kind}.*.txt")) for line in file.read_text("utf-8").splitlines()
    )
    return [line for line in lines if line and not line.startswith("#")]
