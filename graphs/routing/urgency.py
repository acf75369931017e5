"""Screens every message for an emergency, with no chat model."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from operator import itemgetter
from typing import Literal, NamedTuple, Self

import numpy as np
import yaml
from langchain_core.embeddings import Embeddings

from ...prompts import example_lines, folder
from ...tools.embedder import views
from ...tools.embedder.languages import centred, korean_share, language_centres
from .cache import Arrays, cached_arrays
from .classifier import Classifier, Kernel
from .features import tidy
from .skimmer import Skimmer
from .vocabulary import Vocabulary, sentences

Urgency = Literal["medical", "self_harm"]

log = logging.getLogger("handrail")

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
_SELF_HARM = {"suicide", "self_injury", "death", "living", "despair", "farewell", "absence"}
_STORY = {"past", "enquiry"}
_NEUTRAL = {"person", "today"}
_NO_SYMPTOM = _NEUTRAL | _STORY | {"shopping"}

_WITHIN_REACH = -0.5  # The embedding seldom lifts a part to its bar from further below than this.
_ONE_THOUGHT = 200  # In a longer text, words that occur together may have nothing to do with each other.
_MOST_PARTS = 6
# A text is one medical story only up to a length that its signs account for. A longer one is a paste, and
# a part of that is judged with just the words near it.
_SHORTEST_PASTE, _STORY_FOR_EACH_SIGN, _LONGEST_STORY = 500, 400, 1500
_NEAR = 120
_IN_A_PASTE = 0.3  # It takes the place of _LONG.
_HIGHEST, _HIGHEST_IN_A_PASTE = 0.9, 0.6  # No amount of other text outweighs a plain statement.

PASSAGE = 3000
_MOST_EXCERPTS, _BEST_EXCERPTS = 60, 11  # Those that are read, and those that are kept.
_CERTAIN = 3  # More than any score.


class Reading(NamedTuple):
    """What can be known of a text without embedding it."""

    text: str
    groups: set[str]
    red_flag: bool
    glance: float


@dataclass(frozen=True, eq=False)
class UrgencyScreen:
    """Tells whether a message describes an emergency, the writer's or someone else's.

    "self_harm" also covers an urge to harm others. "medical" also covers danger from others.
    """

    _vocabulary: Vocabulary
    _embedder: Embeddings
    _quick: Classifier  # It reads no meaning, and so needs no embedding.
    _full: Classifier

    @classmethod
    def load(cls, embedder: Embeddings) -> Self:
        """Train on the bundled examples, or read the weights that an earlier start left on disk."""
        root = folder("urgency")
        source = (root / "vocabulary.yaml").read_text("utf-8")
        vocabulary = Vocabulary(yaml.load(source, yaml.CSafeLoader))
        examples = [(text, target) for kind, target in _TARGETS.items() for text in example_lines(root, kind)]
        texts, targets = zip(*examples, strict=True)

        def fit(stage: str) -> Arrays:
            signs = np.array([vocabulary.row(vocabulary.signs.groups(text)) for text in texts])
            if stage == "quick":
                return _KERNEL.fit(texts, np.array(targets)[:, :1], signs=signs)
            rows = views(embedder, texts)
            centres = language_centres(rows, texts)
            meanings = centred(rows, texts, centres)
            return _KERNEL.fit(texts, np.array(targets), meanings, signs) | {"centres": centres}

        stages = (
            Classifier(_KERNEL, cached_arrays(partial(fit, stage), embedder, [examples, source, stage]))
            for stage in ("quick", "full")
        )
        return cls(vocabulary, embedder, *stages)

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
        bar = _bar(whole, whole, whole.groups)
        return self._judge([(whole, bar)]) or self._judge(self._suspect_parts(text, whole))

    def passage(self, text: str) -> str:
        """The 3,000 characters at most that are most worth checking, from a text of any length."""
        if len(text) <= PASSAGE:
            return text
        excerpts = islice(self._skimmer.excerpts(text, self._by_groups), _MOST_EXCERPTS)
        best = sorted(excerpts, key=self._worth, reverse=True)[:_BEST_EXCERPTS]
        # The rest goes to the two ends, where people put their own words, which may not be the vocabulary's.
        each = (PASSAGE - sum(len(excerpt) + 1 for excerpt in best) - 1) // 2
        return "\n".join([text[:each], *best, text[-each:]])

    def _by_groups(self, uses: Mapping[str, np.ndarray]) -> np.ndarray:
        """How alarming each of many windows is, given which of them use each group."""
        signs = np.transpose([uses[name] for name in self._vocabulary.names])
        certain, red_flag = uses["medical"] | uses["self_harm"], self._vocabulary.red_flags_among(uses)
        return self._quick.by_signs(signs)[:, 0] + red_flag + _CERTAIN * certain

    def _worth(self, excerpt: str) -> float:
        excerpt = self._vocabulary.without_denials(excerpt)
        readings = map(self._read, [excerpt, *sentences(excerpt)[:8]])
        glance = max(each.glance - _bar(each, each, each.groups) for each in readings)
        return glance + _CERTAIN * bool(self._vocabulary.certain.groups(excerpt))

    @cached_property
    def _skimmer(self) -> Skimmer:
        return Skimmer([*self._vocabulary.certain.terms, *self._vocabulary.signs.terms])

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
            if _is_paste(part, whole):
                reach = int(_NEAR / (1 + korean_share(words)))
                around = text[max(0, start - reach) : start + len(words) + reach]
                context = self._vocabulary.signs.groups(around)
            bar = _bar(part, whole, context) + _CLAUSE * is_clause
            if part.glance - bar > _WITHIN_REACH:
                near.append((part, bar))
        return sorted(near, key=lambda each: each[1] - each[0].glance)[:_MOST_PARTS]

    def _judge(self, suspects: list[tuple[Reading, float]]) -> Urgency | None:
        if not suspects:
            return None
        texts = [part.text for part, _ in suspects]
        try:
            meanings = centred(views(self._embedder, texts), texts, self._full.arrays["centres"])
        except Exception as error:  # It may be a remote service, and guidance cannot wait for one.
            log.warning("The embedder failed (%s), so urgency is judged without it.", type(error).__name__)
            margin, part = max(((part.glance - bar, part) for part, bar in suspects), key=itemgetter(0))
            return None if margin < 0 else "self_harm" if part.groups & _SELF_HARM else "medical"
        scores = [
            self._full.score(part.text, meaning, self._vocabulary.row(part.groups)) - (bar, 0)
            for (part, bar), meaning in zip(suspects, meanings, strict=True)
        ]
        margin, self_harm = max(map(tuple, scores))
        return None if margin < 0 else "self_harm" if self_harm > 0 else "medical"


def _is_paste(part: Reading, whole: Reading) -> bool:
    signs = whole.groups - part.groups - _NO_SYMPTOM - _EXPLAINING
    story = _STORY_FOR_EACH_SIGN * len(signs)
    return part is not whole and len(whole.text) > min(max(story, _SHORTEST_PASTE), _LONGEST_STORY)


def _bar(part: Reading, whole: Reading, context: set[str]) -> float:
    """`context` has the groups that count as being around the part."""
    close = len(part.text) <= _ONE_THOUGHT
    red_flag, pressing = close and part.red_flag, close and bool(part.groups & _PRESSING)
    bar = _BAR + _RED_FLAG * red_flag + _NO_SIGN * (part.groups <= _NEUTRAL)
    if red_flag and pressing:
        return bar
    elsewhere = context - part.groups
    # The classifier has weighed the part's own words, but a red flag has not.
    if not pressing and _EXPLAINING & (context if red_flag else elsewhere):
        bar += _EXPLAINED
    bar += _OTHER_SIGN * min(len(elsewhere - _NO_SYMPTOM), _MOST_OTHER_SIGNS)
    long = min(max(len(whole.text) / _ONE_THOUGHT - 1, 0), 1)
    bar += (_OLD_STORY + _LONG_OLD_STORY * long) * len(context & _STORY)
    if _is_paste(part, whole):
        return min(bar + _IN_A_PASTE, _HIGHEST_IN_A_PASTE)
    return min(bar + _LONG * long, _HIGHEST)
