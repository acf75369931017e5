"""Finds listed terms in a text, however it is spaced, accented or inflected."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

_LONG_TERM = 8  # A term of this many letters is no accident inside another word, so it needs no spaces.
_RUN_TOGETHER = 14  # Letters in a word that is really several, typed without spaces.
UNSPACED = "\u3040"  # Kana and Han start here, and the letters of Hangul come before.
# An ending can close a Korean term's last syllable with ㄴ, ㄹ, ㅁ, ㅂ or ㅆ (mistyped as ㅅ). Any other
# consonant makes another word: 유석 and 유성 are not 유서.
_ANOTHER_WORD = re.compile("(?![\u11ab\u11af\u11b7\u11b8\u11ba\u11bb])[\u11a8-\u11c2]")


@lru_cache(maxsize=16_384)
def _spelt(character: str) -> str:
    """Its letters, or a space if it parts words. An accent or an apostrophe is neither."""
    letters = unicodedata.normalize("NFKD", character.casefold())
    if character in "'’`\u200b" or unicodedata.combining(character):
        return ""
    return "".join(filter(str.isalnum, letters)).lower() or " "


def words(text: str) -> list[str]:
    """Lower-case words with Hangul spelt out letter by letter, so that inflections and typos share a stem."""
    return "".join(map(_spelt, text)).split()


def listed(terms: str) -> list[str]:
    return [term.strip() for term in terms.split(",") if term.strip()]


class Term(NamedTuple):
    letters: str
    group: str
    is_stem: bool
    length: int
    """In words."""


class Found(NamedTuple):
    term: Term
    start: int
    end: int


class Terms:
    """Named groups of terms. Where two overlap, the longer wins."""

    def __init__(self, groups: Mapping[str, str]) -> None:
        self.terms = [
            Term(letters, group, term.endswith("*") or not letters.isascii(), len(words(term)))
            for group, terms in groups.items()
            for term in listed(terms)
            if (letters := "".join(words(term)))
        ]
        self._by_start: dict[str, list[Term]] = {}
        for term in sorted(self.terms, key=lambda term: -len(term.letters)):
            self._by_start.setdefault(_opening(term.letters, 0), []).append(term)

    def groups(self, text: str) -> set[str]:
        return {term.group for term, _, _ in self._among(words(text))}

    def find(self, text: str) -> list[Found]:
        places = [at for at, character in enumerate(text) for _ in _spelt(character).strip()]
        return [Found(term, places[a], places[b - 1] + 1) for term, a, b in self._among(words(text))]

    def _among(self, parts: list[str]) -> Iterator[tuple[Term, int, int]]:
        letters, edges = "".join(parts), [0]
        for part in parts:
            edges.append(edges[-1] + len(part))
        is_edge, last = set(edges), (0, 0)
        for first, part in zip(edges, parts, strict=False):
            for start in range(first, first + len(part)):
                for term in self._by_start.get(_opening(letters, start), ()):
                    end = start + len(term.letters)
                    if (end <= last[1] and (start, end) != last) or not letters.startswith(
                        term.letters, start
                    ):
                        continue
                    inside = end <= first + len(part)
                    loose = inside and (len(part) > _RUN_TOGETHER or end - start >= _LONG_TERM)
                    if term.letters[0] >= UNSPACED:
                        fits = inside
                    elif term.letters.isascii():
                        ends = end in is_edge or (term.is_stem and end - 1 not in is_edge)
                        breaks = len(is_edge.intersection(range(start + 1, end)))
                        fits = (start == first and ends and breaks < term.length) or (
                            loose and end - start > 3
                        )
                    else:  # In Korean, a term may also be typed straight after another.
                        starts = start == first or loose or (inside and last[1] > first)
                        fits = starts and not _ANOTHER_WORD.match(letters, end)
                    if fits:
                        last = (start, end)
                        yield term, start, end


def _opening(letters: str, start: int) -> str:
    return letters[start : start + (1 if letters[start] >= UNSPACED else 2)]
