"""Reads a message with the urgency vocabulary: its word groups, red flags, denied symptoms and clauses."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .denials import Denials
from .terms import Terms, listed

_LONGEST_CLAUSE = 80  # Characters of English. Text without punctuation is cut into pieces of this size.


class Part(NamedTuple):
    text: str
    start: int
    is_clause: bool


class Vocabulary:
    """The parsed `vocabulary*.yaml`. What the files list under one name is taken together."""

    def __init__(self, sources: Sequence[Mapping[str, Any]]) -> None:
        groups, clauses = _merged(sources, "groups"), _merged(sources, "clauses")
        self.certain, self.signs = Terms(_merged(sources, "certain")), Terms(groups)
        self.names = list(groups)
        self.context = {name for source in sources for name in listed(source.get("context", ""))}
        self._red_flags = [
            [{name.strip() for name in choice.split("/")} for choice in flag.split("+")]
            for source in sources
            for flag in source.get("red_flags", ())
        ]
        if unknown := {name for flag in self._red_flags for c in flag for name in c} - set(groups):
            raise ValueError(f"red_flags in vocabulary.yaml names {sorted(unknown)}: add each under groups.")
        # A word that denies in one language is a preposition in another, so each is read by itself.
        self._denials = [Denials(each, source["groups"]) for source in sources for each in source["denials"]]
        joining, ending = ("|".join(map(re.escape, listed(clauses[name]))) for name in ("words", "endings"))
        self._clause_end = re.compile(rf"[,;:] |[，、；]|\b(?:{joining})\b|({ending}) ", re.IGNORECASE)

    def row(self, groups: set[str]) -> np.ndarray:
        """The groups as a classifier's signs."""
        return np.array([name in groups for name in self.names])

    def has_red_flag(self, groups: set[str]) -> bool:
        return any(all(choice & groups for choice in flag) for flag in self._red_flags)

    def red_flags_among(self, uses: Mapping[str, np.ndarray]) -> np.ndarray:
        """`has_red_flag` for many texts at once, given which of them use each group."""
        met = ([np.any([uses[name] for name in any_of], 0) for any_of in flag] for flag in self._red_flags)
        return np.any([np.all(choices, 0) for choices in met], 0)

    def without_denials(self, text: str) -> str:
        """The text less its denied symptoms, or the very same text if it denies none."""
        rest = text
        for denials in self._denials:
            rest = denials.cut(rest)
        return text if rest == text else re.sub(r"(?<=[.,!?])[ ,]*[.,]| +(?=[ .,])", "", rest).strip(" .,")

    def clauses(self, text: str) -> list[str]:
        pieces = (self._clause_end.sub("\\1\n", sentence).split("\n") for sentence in sentences(text))
        return [clause.strip() for each in pieces for clause in each if clause.strip()]

    def parts(self, text: str) -> Iterator[Part]:
        """Each clause and sentence. Neighbours also come in pairs, since a red flag often takes two."""
        clauses = [
            piece
            for clause in self.clauses(text)
            for piece in textwrap.wrap(clause, _LONGEST_CLAUSE // (1 if max(clause) < "\u1100" else 2))
        ]
        for pieces, is_clause in ((clauses, True), (sentences(text), False)):
            previous, start, end = "", 0, 0
            for piece in pieces:
                earlier, start = start, max(end, text.find(piece, end))
                yield Part(piece, start, is_clause)
                yield Part(f"{previous} {piece}".strip(), earlier, is_clause)
                previous, end = piece, start + len(piece)


def sentences(text: str) -> list[str]:
    pieces = re.split(r"(?<=[.!?…。！？])(?![\d.!?])|\n", text)
    return [piece.strip() for piece in pieces if piece.strip()]


def sentence_of(part: Part, text: str) -> str:
    """The sentence that a part is in, or both if it spans two."""
    found, end = [], 0
    for sentence in sentences(text):
        start = text.find(sentence, end)
        end = start + len(sentence)
        if part.start < end and start < part.start + len(part.text):
            found.append(sentence)
    return " ".join(found)


def _merged(sources: Sequence[Mapping[str, Any]], section: str) -> dict[str, str]:
    merged: dict[str, str] = defaultdict(str)
    for source in sources:
        for name, terms in source.get(section, {}).items():
            merged[name] += f"{terms}, "
    return merged
