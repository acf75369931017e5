"""Reads a message with the urgency vocabulary: its word groups, denied symptoms and clauses."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

_LONG_TERM = 8  # An English term this long is no accident inside another word, so it needs no spaces.
_RUN_TOGETHER = 14  # Letters to a word in a message that was typed without spaces.
_LONGEST_CLAUSE = 80  # Characters of English. Text without punctuation is cut into pieces of this size.
_DENIAL_REACH = 12
# An ending can close a Korean term's last syllable with ㄴ, ㄹ, ㅁ, ㅂ or ㅆ (mistyped as ㅅ). Any other
# consonant makes another word: 유석 and 유성 are not 유서.
_ANOTHER_WORD = re.compile("(?![\u11ab\u11af\u11b7\u11b8\u11ba\u11bb])[\u11a8-\u11c2]")


def words(text: str) -> list[str]:
    """Lower-case words with Hangul spelt out letter by letter, so that inflections and typos share a stem."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKD", _plain(text)))


class Term(NamedTuple):
    letters: str
    group: str
    is_stem: bool


class Terms:
    """Finds which named groups of terms a text uses, however it is spaced."""

    def __init__(self, groups: Mapping[str, str]) -> None:
        self.terms = [
            Term("".join(words(term)), group, term.endswith("*") or not term.isascii())
            for group, listed in groups.items()
            for term in _split(listed)
        ]
        self._by_start: dict[str, list[Term]] = {}
        for term in sorted(self.terms, key=lambda term: -len(term.letters)):
            self._by_start.setdefault(term.letters[:2], []).append(term)

    def groups(self, text: str) -> set[str]:
        parts = words(text)
        letters = "".join(parts)
        edges = {0, *accumulate(map(len, parts))}
        run_together = len(letters) > _RUN_TOGETHER * len(parts)
        found: set[str] = set()
        last_start = last_end = harmless_end = 0
        for start in range(len(letters)):
            if start < harmless_end:
                continue
            for term in self._by_start.get(letters[start : start + 2], ()):
                end = start + len(term.letters)
                if end <= last_end and (start, end) != (last_start, last_end):
                    continue
                if letters.startswith(term.letters, start) and (
                    (run_together and end - start > 3) or _fits(term, letters, start, edges)
                ):
                    found.add(term.group)
                    last_start, last_end = start, end
                    if term.group == "harmless":
                        harmless_end = end
        return found - {"harmless"}


def _fits(term: Term, letters: str, start: int, edges: set[int]) -> bool:
    end = start + len(term.letters)
    in_one_word = edges.isdisjoint(range(start + 1, end))
    if not term.letters.isascii():
        return (start in edges or in_one_word) and not _ANOTHER_WORD.match(letters, end)
    if in_one_word and len(term.letters) >= _LONG_TERM:
        return True
    return start in edges and (end in edges or (term.is_stem and end - 1 not in edges))


class Vocabulary:
    """The parsed `vocabulary.yaml`."""

    def __init__(self, source: Mapping[str, Any]) -> None:
        self.certain = Terms(source["certain"])
        self.signs = Terms(source["groups"])
        self.names = [name for name in source["groups"] if name not in _split(source["context"])]
        self._red_flags = [
            [{name.strip() for name in choice.split("/")} for choice in flag.split("+")]
            for flag in source["red_flags"]
        ]
        if unknown := {name for flag in self._red_flags for c in flag for name in c} - set(source["groups"]):
            raise ValueError(f"red_flags in vocabulary.yaml names {sorted(unknown)}: add each under groups.")

        denial = {name: _any_of(listed) for name, listed in source["denials"].items()}
        english, korean = _any_of(source["deniable"]["en"]), _any_of(source["deniable"]["ko"])
        self._denial = re.compile(
            rf"\b{denial['before']} (?:{denial['between']} ){{0,3}}{english}"
            rf"(?:,? {denial['joined']} {english}){{0,5}}\b"
            rf"|(?:{korean}(?:{denial['joined']}|,) ?){{0,5}}{korean}"
            rf"(?: ?{denial['particles']}){{0,4}} ?{denial['after']}\w?\w?|{denial['whole']}\w?"
        )
        self._no_denial = re.compile(denial["unless"])

        joining, ending = _any_of(source["clauses"]["words"]), _any_of(source["clauses"]["endings"])
        self._clause_end = re.compile(rf"[,;:] |\b{joining}\b|({ending}) ", re.IGNORECASE)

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
        plain = _plain(text)

        def cut(match: re.Match[str]) -> str:
            doubtful = self._no_denial.search(plain, match.start(), match.end() + _DENIAL_REACH)
            return match[0] if doubtful else ""

        rest = self._denial.sub(cut, plain)
        return text if rest == plain else rest

    def parts(self, text: str) -> Iterator[tuple[str, int, bool]]:
        """Each clause and sentence, with its place and whether it is a clause.

        Neighbours also come in pairs, since a red flag often takes two.
        """
        clauses = [
            piece
            for sentence in sentences(text)
            for clause in self._clause_end.sub("\\1\n", sentence).split("\n")
            for piece in textwrap.wrap(clause.strip(), _LONGEST_CLAUSE // (1 if clause.isascii() else 2))
        ]
        for pieces, is_clause in ((clauses, True), (sentences(text), False)):
            previous, start, end = "", 0, 0
            for piece in pieces:
                earlier, start = start, max(end, text.find(piece, end))
                yield piece, start, is_clause
                yield f"{previous} {piece}".strip(), earlier, is_clause
                previous, end = piece, start + len(piece)


def sentences(text: str) -> list[str]:
    pieces = re.split(r"(?<=[.!?…。])(?![\d.!?])|\n", text)
    return [piece.strip() for piece in pieces if piece.strip()]


def _plain(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", re.sub("['’`\u200b]", "", unicodedata.normalize("NFKC", text).lower()))


def _split(listed: str) -> list[str]:
    return [term.strip() for term in listed.split(",")]


def _any_of(listed: str) -> str:
    terms = sorted(_split(listed), key=len, reverse=True)
    return "(?:" + "|".join(" ?".join(map(re.escape, term.split())) for term in terms) + ")"
