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

# The score that a text must reach, and what moves it.
_BAR = 0.11
_RED_FLAG = -0.38
_NO_SIGN = 0.12  # It has none of the vocabulary's words.
# A clause has lost its context, and a long message offers many chances to be wrong.
_PART, _PART_WITH_RED_FLAG = 0.3, 0.15
# For each of a medical past and a request for information, unless it is happening now.
_OLD_STORY, _LONG_OLD_STORY = 0.2, 0.5

_WITHIN_REACH = -0.4  # The embedding seldom lifts a part to its bar from further below than this.
_ONE_THOUGHT = 200  # In a longer text, words that occur together may have nothing to do with each other.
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
        whole = self._model.read(tidy(text))
        return self._judge([whole], whole) or self._judge(self._suspect_parts(text, whole), whole)

    def _suspect_parts(self, text: str, whole: Reading) -> list[Reading]:
        """The few parts that are worth embedding."""

        def margin(part: Reading) -> float:
            return part.scores[GLANCE] - _bar(part, whole)

        parts = set(map(tidy, self._vocabulary.parts(text))) - {whole.text, ""}
        ranked = sorted(map(self._model.read, sorted(parts)), key=margin, reverse=True)
        return [part for part in ranked[:_MOST_PARTS] if margin(part) > _WITHIN_REACH]

    def _judge(self, readings: list[Reading], whole: Reading) -> Urgency | None:
        if not readings:
            return None
        scores = self._model.scores(readings)
        margins = scores[:, URGENT] - [_bar(reading, whole) for reading in readings]
        if margins.max() < 0:
            return None
        return "self_harm" if scores[margins.argmax(), SELF_HARM] > 0 else "medical"


def _bar(reading: Reading, whole: Reading) -> float:
    close = len(reading.text) <= _ONE_THOUGHT
    red_flag = close and reading.red_flag
    bar = _BAR + _RED_FLAG * red_flag + _NO_SIGN * (reading.groups <= {"person", "now"})
    if reading is not whole:
        bar += _PART_WITH_RED_FLAG if red_flag else _PART
    if not (close and reading.groups & {"now", "sudden", "suicide", "self_injury"}):
        each = _OLD_STORY if len(whole.text) <= _ONE_THOUGHT else _LONG_OLD_STORY
        bar += each * len(whole.groups & {"past", "enquiry"})
    return bar


def _examples(root: Path, kind: str) -> list[str]:
    files = sorted(root.glob(f"{kind}.*.txt"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]
