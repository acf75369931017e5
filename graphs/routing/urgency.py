"""Screens every message for an emergency, with no chat model."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple, Self, get_args

import numpy as np
import yaml
from langchain_core.embeddings import Embeddings

from ...prompts import folder
from ...tools.embedder import views
from .cache import Arrays, cached_arrays
from .classifier import Classifier, Kernel
from .features import centred, example_lines, korean_share, language_centres, tidy
from .skimmer import CELL, WINDOW, Skimmer
from .vocabulary import Vocabulary, sentences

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
# A longer text is a paste and not one story, so a part of it is judged only with what stands near.
_ONE_STORY, _NEAR = 500, 120
_IN_A_PASTE, _HIGHEST_IN_A_PASTE = 0.3, 0.6  # These take the place of _LONG, and cap the bar.

PASSAGE = 3000
_MARGIN = 2 * CELL
_EXCERPT, _MOST_EXCERPTS = WINDOW * CELL + 2 * _MARGIN, 60
_CERTAIN = 3  # More than any score.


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
        if certain:
            # "I can't breathe if I eat sesame" is for the classifier to judge. An "if" elsewhere is not.
            stated = [self._read(part) for part in sentences(text) if self._vocabulary.certain.groups(part)]
            if any("whenever" not in each.groups or each.groups & _PRESSING for each in [whole, *stated]):
                return "medical"
        bar = _bar(whole, whole.groups, len(whole.text))
        return self._judge([(whole, bar)]) or self._judge(self._suspect_parts(text, whole))

    def passage(self, text: str) -> str:
        """The 3,000 characters at most that are most worth checking, from a text of any length."""
        if len(text) <= PASSAGE:
            return text
        # In pieces, because a long run of accents takes quadratic time.
        text = "".join(unicodedata.normalize("NFD", text[at : at + 64]) for at in range(0, len(text), 64))
        # People put their own words before or after what they paste, and may use none of the vocabulary's.
        ends = [_excerpt(text, 0), _excerpt(text, len(text) - _EXCERPT)]
        best = sorted(self._excerpts(text), key=self._worth, reverse=True)
        return "\n".join([*ends, *best][: PASSAGE // (_EXCERPT + 1)])

    def _excerpts(self, text: str) -> Iterator[str]:
        """The stretches with the most alarming words. One that is repeated cannot crowd out the rest."""
        windows = self._skimmer.windows(text)
        certain, groups = np.hsplit(windows, [len(get_args(Urgency))])
        worth = self._quick.by_signs(groups)[:, 0] + _CERTAIN * certain.any(axis=1)
        taken: set[int] = set()
        repeats: Counter[bytes] = Counter()
        for cell in np.argsort(-worth, kind="stable").tolist():
            if cell not in taken and repeats[signs := windows[cell].tobytes()] < 3:
                repeats[signs] += 1
                taken.update(range(cell - WINDOW + 1, cell + WINDOW))
                yield _excerpt(text, cell * CELL - _MARGIN)
                if repeats.total() == _MOST_EXCERPTS:
                    return

    def _worth(self, excerpt: str) -> float:
        excerpt = self._vocabulary.without_denials(excerpt)
        readings = map(self._read, [excerpt, *sentences(excerpt)[:8]])
        glance = max(each.glance - _bar(each, each.groups, 0) for each in readings)
        return glance + _CERTAIN * bool(self._vocabulary.certain.groups(excerpt))

    @cached_property
    def _skimmer(self) -> Skimmer:
        words = self._vocabulary
        return Skimmer([*words.certain.terms, *words.signs.terms], [*get_args(Urgency), *words.names])

    def _read(self, text: str) -> Reading:
        groups = self._vocabulary.signs.groups(text)
        (glance,) = self._quick.score(text, signs=self._vocabulary.row(groups))
        return Reading(text, groups, self._vocabulary.has_red_flag(groups), glance)

    def _suspect_parts(self, text: str, whole: Reading) -> list[tuple[Reading, float]]:
        """The few parts that are worth embedding, each with its bar."""
        found = {tidy(part): place for part, *place in self._vocabulary.parts(text)}
        found.pop(whole.text, None)
        near = []
        for words, (start, is_clause) in found.items():
            part = self._read(words)
            if part.glance - _RED_FLAG <= _WITHIN_REACH:  # No bar is lower than that.
                continue
            context = whole.groups
            if len(whole.text) > _ONE_STORY:
                reach = int(_NEAR / (1 + korean_share(words)))
                around = text[max(0, start - reach) : start + len(words) + reach]
                context = self._vocabulary.signs.groups(around)
            bar = _bar(part, context, len(whole.text)) + _CLAUSE * is_clause
            if part.glance - bar > _WITHIN_REACH:
                near.append((part, bar))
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


def _bar(part: Reading, context: set[str], length: int) -> float:
    """`context` has the groups around the part, and `length` is that of the whole message."""
    close = len(part.text) <= _ONE_THOUGHT
    red_flag, pressing = close and part.red_flag, close and bool(part.groups & _PRESSING)
    bar = _BAR + _RED_FLAG * red_flag + _NO_SIGN * (part.groups <= _NEUTRAL)
    if red_flag and pressing:
        return bar
    elsewhere = context - part.groups
    # The classifier has weighed the part's own words, but a red flag has not.
    if not pressing and _EXPLAINING & (context if red_flag else elsewhere):
        bar += _EXPLAINED
    bar += _OTHER_SIGN * min(len(elsewhere - _NEUTRAL - _STORY - {"shopping"}), _MOST_OTHER_SIGNS)
    long = min(max(length / _ONE_THOUGHT - 1, 0), 1)
    bar += (_OLD_STORY + _LONG_OLD_STORY * long) * len(context & _STORY)
    return min(bar + _IN_A_PASTE, _HIGHEST_IN_A_PASTE) if length > _ONE_STORY else bar + _LONG * long


def _excerpt(text: str, start: int) -> str:
    """A window with a margin on each side, less the sentence or else the word that a margin cuts."""
    start = max(0, start)
    cut = text[start : start + _EXCERPT]
    if start:
        cut = re.sub(rf"(?s)^(?:.{{0,{_MARGIN}}}?(?:[.!?] |\n)|\S{{0,{CELL}}} )", "", cut)
    if start + _EXCERPT < len(text):
        cut = re.sub(rf"(?<=[.!?\n])[^.!?\n]{{0,{_MARGIN}}}$| \S{{0,{CELL}}}$", "", cut, count=1)
    return unicodedata.normalize("NFC", cut)
