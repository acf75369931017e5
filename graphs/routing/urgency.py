"""Screens every message for an emergency, with no chat model."""

from typing import Literal, NamedTuple, Self

import numpy as np
import yaml
from langchain_core.embeddings import Embeddings

from ...prompts import folder
from ...tools.embedder import views
from .cache import Arrays, cached_arrays
from .classifier import Classifier, Kernel
from .features import centred, example_lines, language_centres, tidy
from .urgency_words import Vocabulary, passages

Urgency = Literal["medical", "self_harm"]

_KERNEL = Kernel(meaning=2, sharpness=1.5)
# Each kind of example's two scores: how urgent it is, and whether that is self-harm.
_TARGETS = {"routine": (-1, 0), "medical": (1, -1), "self_harm": (1, 1)}

# The score that a text must reach, and what moves it.
_BAR = 0.0
_RED_FLAG = -0.2
_NO_SIGN = 0.13  # It has none of the vocabulary's words.
_CLAUSE = 0.12  # It is less than a sentence.
_EXPLAINED = 0.25  # The message has words that usually explain alarming ones away.
# The rest hold back a long medical story. None applies to a red flag that is pressing.
_OTHER_SIGN, _MOST_OTHER_SIGNS = 0.07, 4  # For each sign elsewhere in the message. An errand has none.
_LONG = 0.5
_OLD_STORY, _LONG_OLD_STORY = 0.08, 0.4  # For each of a medical past and a request for information.

_PRESSING = {"today", "sudden", "suicide", "self_injury", "unresponsive", "ambulance"}
_EXPLAINING = {"standing", "whenever", "joke", "romance", "mild"}
_STORY = {"past", "enquiry"}
_NEUTRAL = {"person", "today"}

_WITHIN_REACH = -0.5  # The embedding seldom lifts a part to its bar from further below than this.
_ONE_THOUGHT = 200  # In a longer text, words that occur together may have nothing to do with each other.
_MOST_PARTS = 6


class Reading(NamedTuple):
    """What can be known of a text without embedding it."""

    text: str
    groups: set[str]
    red_flag: bool
    glance: float


class UrgencyScreen:
    """Tells whether a message describes an emergency, the writer's or someone else's.

    "self_harm" also covers an urge to harm others. "medical" also covers danger from others.
    """

    def __init__(
        self, vocabulary: Vocabulary, quick: Classifier, full: Classifier, embedder: Embeddings
    ) -> None:
        self._vocabulary, self._quick, self._full, self._embedder = vocabulary, quick, full, embedder

    @classmethod
    def load(cls, embedder: Embeddings) -> Self:
        """Train on the bundled examples, or read the weights that an earlier start left on disk."""
        root = folder("urgency")
        source = (root / "vocabulary.yaml").read_text("utf-8")
        vocabulary = Vocabulary(yaml.load(source, yaml.CSafeLoader))
        examples = [(text, target) for kind, target in _TARGETS.items() for text in example_lines(root, kind)]
        texts, targets = zip(*examples, strict=True)

        def fit(with_meaning: bool) -> Arrays:
            signs = np.array([vocabulary.row(vocabulary.signs.groups(text)) for text in texts])
            if not with_meaning:
                return _KERNEL.fit(texts, np.array(targets)[:, :1], signs=signs)
            rows = views(embedder, texts)
            centres = language_centres(rows, texts)
            return _KERNEL.fit(texts, np.array(targets), centred(rows, texts, centres), signs) | {
                "centres": centres
            }

        quick = cached_arrays(lambda: fit(False), embedder, [examples, source, "quick"])
        full = cached_arrays(lambda: fit(True), embedder, [examples, source, "full"])
        return cls(vocabulary, Classifier(_KERNEL, quick), Classifier(_KERNEL, full), embedder)

    def check(self, text: str) -> Urgency | None:
        """The kind of emergency, or None."""
        text = self._vocabulary.without_denials(text)
        if not any(map(str.isalpha, text)):
            return None
        certain = self._vocabulary.certain.groups(text)
        if "self_harm" in certain:
            return "self_harm"
        whole = self._read(tidy(text))
        # "I can't breathe if I eat sesame" is for the classifier to judge.
        if certain and ("whenever" not in whole.groups or whole.groups & _PRESSING):
            return "medical"
        return self._judge([(whole, _bar(whole, whole))]) or self._judge(self._suspect_parts(text, whole))

    def _read(self, text: str) -> Reading:
        groups = self._vocabulary.signs.groups(text)
        (glance,) = self._quick.score(text, signs=self._vocabulary.row(groups))
        return Reading(text, groups, self._vocabulary.has_red_flag(groups), glance)

    def _suspect_parts(self, text: str, whole: Reading) -> list[tuple[Reading, float]]:
        """The few parts that are worth embedding, each with its bar."""
        extra = dict.fromkeys(map(tidy, self._vocabulary.clauses(text)), _CLAUSE)
        extra |= dict.fromkeys(map(tidy, passages(text)), 0.0)
        readings = [self._read(part) for part in extra if part not in (whole.text, "")]
        parts = [(part, _bar(part, whole) + extra[part.text]) for part in readings]
        near = [(part, bar) for part, bar in parts if part.glance - bar > _WITHIN_REACH]
        return sorted(near, key=lambda each: each[1] - each[0].glance)[:_MOST_PARTS]

    def _judge(self, suspects: list[tuple[Reading, float]]) -> Urgency | None:
        if not suspects:
            return None
        texts = [part.text for part, _ in suspects]
        meanings = centred(views(self._embedder, texts), texts, self._full.arrays["centres"])
        scores = [
            self._full.score(part.text, meaning, self._vocabulary.row(part.groups)) - (bar, 0)
            for (part, bar), meaning in zip(suspects, meanings, strict=True)
        ]
        margin, self_harm = max(map(tuple, scores))
        return None if margin < 0 else "self_harm" if self_harm > 0 else "medical"


def _bar(part: Reading, whole: Reading) -> float:
    close = len(part.text) <= _ONE_THOUGHT
    red_flag, pressing = close and part.red_flag, close and bool(part.groups & _PRESSING)
    bar = _BAR + _RED_FLAG * red_flag + _NO_SIGN * (part.groups <= _NEUTRAL)
    if red_flag and pressing:
        return bar
    elsewhere = whole.groups - part.groups
    # The classifier has weighed the part's own words, but a red flag has not.
    if not pressing and _EXPLAINING & (whole.groups if red_flag else elsewhere):
        bar += _EXPLAINED
    bar += _OTHER_SIGN * min(len(elsewhere - _NEUTRAL - _STORY - {"shopping"}), _MOST_OTHER_SIGNS)
    length = min(max(len(whole.text) / _ONE_THOUGHT - 1, 0), 1)
    return bar + _LONG * length + (_OLD_STORY + _LONG_OLD_STORY * length) * len(whole.groups & _STORY)
