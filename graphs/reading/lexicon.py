"""The words and patterns of prompts/words, made ready to search with."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import getitem
from string import ascii_lowercase
from types import SimpleNamespace

from rapidfuzz import process
from rapidfuzz.distance import OSA
from simplemma.strategies import DictionaryLookupStrategy

from ...prompts.words import vocabulary

GRAMMAR = vocabulary("grammar")
CALENDAR = vocabulary("calendar")
DICTIONARY = DictionaryLookupStrategy()
UNSPACED = "ぁ-ヿ㐀-鿿々〇"
"""The letters of the scripts that put no space between words."""
FOREIGN = "ǝ"
"""Ends a common word of a glossed language."""


def either(words: Iterable[str]) -> str:
    """A pattern for any of the words: longest first, inner spaces optional, Latin ones only whole."""
    latin, other = [], []
    for word in sorted(words, key=len, reverse=True):
        pattern = " ?".join(map(re.escape, word.split())) + (
            f"(?![a-z{FOREIGN}])" if word[-1] in ascii_lowercase else ""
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


def patterns(reader: str, flags: int = 0, /, **supplied: str) -> SimpleNamespace:
    """A reader's patterns by name, in their file's order. patterns/shared.yaml explains the notation."""
    own = vocabulary(f"patterns/{reader}")
    entries = vocabulary("patterns/shared") | own | supplied
    pieces = {name.lstrip("_"): text for name, text in entries.items()}

    def written(pattern: str) -> str:
        return re.sub(r"\{([a-z][\w.+ ]*)\}", lambda found: piece(found[1]), pattern.replace("\n", ""))

    def piece(name: str) -> str:
        if "." not in name:
            return written(pieces[name])
        paths = (path.split(".") for path in name.split(" + "))
        return either(word for file, *keys in paths for word in reduce(getitem, keys, vocabulary(file)))

    return SimpleNamespace(**{name: re.compile(written(own[name]), flags) for name in own if name[0] != "_"})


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
