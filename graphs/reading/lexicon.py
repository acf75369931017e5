"""Vocabularies as patterns and look-ups, and the little Korean grammar that the readers share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ...prompts.words import vocabulary

GRAMMAR = vocabulary("grammar")
HANGUL = "[가-힣]"


def either(words: Iterable[str]) -> str:
    """A pattern for any of the words: longest first, inner spaces optional, Latin ones only whole."""
    latin, other = [], []
    for word in sorted(words, key=len, reverse=True):
        pattern = " ?".join(map(re.escape, word.split())) + (
            "(?![a-z])" if word[-1] in ascii_lowercase else ""
        )
        (latin if word[0] in ascii_lowercase else other).append(pattern)
    if latin:
        other.append(f"(?<![a-z])(?:{'|'.join(latin)})")
    return f"(?:{'|'.join(other)})"


class Table:
    """Words with a value each, found by `pattern` and looked up however they were spaced."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self.pattern = either(entries)
        self._values = {word.replace(" ", ""): value for word, value in entries.items()}

    def __getitem__(self, word: str) -> str:
        return self._values[word.replace(" ", "")]

    def number(self, word: str) -> int:
        return int(self[word])


PARTICLE = either(GRAMMAR["after_consonant"] + GRAMMAR["after_vowel"] + GRAMMAR["particles"])
FOLLOWER = either(GRAMMAR["followers"])
# Korean words have no clear end, so one counts as ended only before something known to follow words.
WORD_END = f"(?=(?!{HANGUL})|{PARTICLE}|{FOLLOWER})"


def is_hangul(character: str) -> bool:
    return "가" <= character <= "힣"


def respelled(word: str, known: Sequence[str]) -> str:
    """The one known word that a long Latin word misses by a single slip, or else the word as typed."""
    if len(word) < 6 or not word.isascii():
        return word
    close = process.extract(word, known, scorer=OSA.distance, score_cutoff=1, limit=3)
    safe = [
        candidate
        for candidate, _, _ in close
        # One changed letter turns a shorter word into another real one: butter, batter.
        if candidate[0] == word[0] and (len(candidate) > 6 or sorted(candidate) == sorted(word))
    ]
    return safe[0] if len(safe) == 1 else word
