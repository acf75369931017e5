"""Reads a message with the urgency vocabulary: its word groups, red flags, denied symptoms and clauses."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self
from unicodedata import normalize

import numpy as np
import yaml

from ...prompts import folder
from .denials import Denials
from .features import grams, tidy
from .terms import Terms, listed

_LONGEST_SENTENCE, _PHRASE = 200, 48  # Characters of English.
_SHORTEST_SENTENCE = 8  # Without a full stop, fewer characters than this stay with what follows.
_SENTENCE_END = re.compile(r"(?<=[.!?…。！？])(?![\d.!?])|\n")
_PEOPLE = ("person", "child", "infant")
_DENSE = re.compile("[\u3040-\ud7a3]")  # Kana, Han and Hangul.


class Sentence(NamedTuple):
    """What can be known of a sentence without embedding it. All but `text` leave out what it denies."""

    text: str
    grams: np.ndarray
    signs: np.ndarray
    """Which groups it uses, then whether they make a red flag, and whether it denies a symptom."""
    red_flag: bool
    certain: set[str]


class Vocabulary:
    """The parsed `vocabulary*.yaml`. What the files list under one name is taken together."""

    def __init__(self, sources: Sequence[Mapping[str, Any]]) -> None:
        groups, clauses = _merged(sources, "groups"), _merged(sources, "clauses")
        self.certain, self.signs = Terms(_merged(sources, "certain")), Terms(groups)
        self.names = list(groups)
        self._red_flags = [
            [{name.strip() for name in choice.split("/")} for choice in flag.split("+")]
            for source in sources
            for flag in source.get("red_flags", ())
        ]
        if unknown := {name for flag in self._red_flags for c in flag for name in c} - set(groups):
            raise ValueError(f"red_flags in vocabulary.yaml names {sorted(unknown)}: add each under groups.")
        # A word that denies in one language is a preposition in another, so each is read by itself.
        self._denials = [Denials(each, source["groups"]) for source in sources for each in source["denials"]]
        joining, ending, stop = (
            "|".join(map(re.escape, listed(clauses[name]))) for name in ("words", "endings", "stops")
        )
        self._stop = re.compile(rf"(?<=[^.!?\n]{{{_SHORTEST_SENTENCE}}})({stop}) ")
        self._clause_end = re.compile(rf"[,;:] |[，、；]|\b(?:{joining})\b|({ending}) ", re.IGNORECASE)

    @classmethod
    def load(cls) -> Self:
        files = sorted(folder("urgency").glob("vocabulary*.yaml"))
        return cls([yaml.load(file.read_bytes(), yaml.CSafeLoader) for file in files])

    def read_all(self, text: str) -> list[Sentence]:
        return [self.read(each) for each in sentences(self._stop.sub("\\1\n", normalize("NFC", text)))]

    def read(self, sentence: str) -> Sentence:
        rest = self.without_denials(sentence)
        groups = self.signs.groups(rest)
        red_flag = any(all(choice & groups for choice in flag) for flag in self._red_flags)
        signs = np.array([*(name in groups for name in self.names), red_flag, rest != sentence])
        return Sentence(sentence, grams(rest), signs, red_flag, self.certain.groups(rest))

    def phrases(self, sentence: str) -> list[Sentence]:
        """Overlapping runs of a few words, less what is denied. A short sentence has none."""
        halves = textwrap.wrap(self.without_denials(sentence), _PHRASE // 2 // width(sentence))
        return [self.read(" ".join(pair)) for pair in pairwise(halves)] if len(halves) > 2 else []

    def names_a_person(self, sentence: Sentence) -> bool:
        return any(sentence.signs[self.names.index(group)] for group in _PEOPLE)

    def signs_among(self, uses: Mapping[str, np.ndarray]) -> np.ndarray:
        """The signs of many texts at once, given which of them use each group. None denies anything."""
        met = ([np.any([uses[name] for name in any_of], 0) for any_of in flag] for flag in self._red_flags)
        red_flag = np.any([np.all(choices, 0) for choices in met], 0)
        return np.transpose([*(uses[name] for name in self.names), red_flag, np.zeros_like(red_flag)])

    def without_denials(self, text: str) -> str:
        """The text less its denied symptoms, or the very same text if it denies none."""
        rest = text
        for denials in self._denials:
            rest = denials.cut(rest)
        return text if rest == text else re.sub(r"(?<=[.,!?])[ ,]*[.,]| +(?=[ .,])", "", rest).strip(" .,")

    def clauses(self, text: str) -> list[str]:
        pieces = _SENTENCE_END.split(self._clause_end.sub("\\1\n", text))
        return [clause.strip() for clause in pieces if clause.strip()]


def sentences(text: str) -> list[str]:
    """A text without punctuation is cut into pieces as long as a long sentence."""
    pieces = (tidy(piece) for piece in _SENTENCE_END.split(text))
    return [
        part
        for piece in pieces
        if any(map(str.isalpha, piece))
        for part in textwrap.wrap(piece, _LONGEST_SENTENCE // width(piece))
    ]


def width(text: str) -> int:
    """How many characters of English one of its characters is worth."""
    return 2 if _DENSE.search(text) else 1


def _merged(sources: Sequence[Mapping[str, Any]], section: str) -> dict[str, str]:
    merged: dict[str, str] = defaultdict(str)
    for source in sources:
        for name, terms in source.get(section, {}).items():
            merged[name] += f"{terms}, "
    return merged
