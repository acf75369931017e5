"""Which passages answer a question, and how surely.

The shared search finds candidates. Each is then measured against the question in several ways, and two
weighted sums of those signs give its place and its strength. The weights are those that
`python -m benchmarks.documents PATH --fit` prints.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from langchain_core.embeddings import Embeddings

from ...prompts import example_lines, folder
from ...prompts.words import is_hangul, vocabulary
from ..embedder import unit, vectors
from ..embedder.cache import cached_vectors
from ..embedder.languages import centred, korean_share, language_centres
from ..search import STOPWORDS, Index, words
from .passages import Entry, Passage, sentences

PLACE = {
    "closest": 6.8,
    "distinct": 6.9,
    "keywords": 2.1,
    "covered": 5.1,
    "titled": 2.3,
    "continues": -2.1,
    "foreign": 1.5,
}
STRENGTH = {
    "closest": 4.4,
    "whole": 2.8,
    "ahead": 3.8,
    "keywords": 1.3,
    "missing": -2.3,
    "known": 3.5,
    "foreign": 2.0,
    "size": -0.8,
    "base": -2.4,
}

BAR = 0.5

_CANDIDATES = 30
_MOST_WORDS = 16  # Of a question. Each may have to be embedded.
_UNRELATED = 0.3  # The cosine that two words reach by chance.
_TRANSLATED = 0.6  # The cosine that a passage and its translation usually reach, and others rarely.
_RELATED = 0.5  # That which is enough when each of the two would answer by itself.
_PRIOR = 10  # Statistics count this many more passages, about nothing, so that a tiny library has some.
_SIZES = (40, 4000)  # The bar rises with the number of passages only in this range, where it was fitted.
_FRAMING = STOPWORDS | frozenset(vocabulary("search")["framing"])


class Ranker:
    """An index of one passage or more. It never changes, so any number of threads may use it."""

    def __init__(self, entries: Sequence[Entry], embedder: Embeddings) -> None:
        self.entries, self._embedder = entries, embedder
        chat = example_lines(folder("routing"), "background")
        parts = [_parts(entry) for entry in entries]
        texts = [
            f"{trail}\n{_plain(entry.passage.text)}"
            for entry, (trail, *_) in zip(entries, parts, strict=True)
        ]
        subjects = [_subjects(text) for text in texts]
        self._parts = _Meanings(embedder, chat, parts)
        self._words = _Meanings(embedder, _subjects(" ".join(chat)), subjects)
        self._titled = [len(_subjects(trail)) for trail, *_ in parts]
        self._holders = Counter(stem for found in subjects for stem in set(map(_stem, found)))
        self._korean = np.array([korean_share(text) > 0.5 for text in texts])
        overall = np.array([_overall(self._parts.of(row)) for row in range(len(entries))])
        self._centre = overall.sum(axis=0) / (len(entries) + _PRIOR)
        self._index = Index.build(texts, [overall])
        # A turn asks whether any passage fits, and then for the passages.
        self.rank = lru_cache(maxsize=64)(self._rank)

    def _rank(self, question: str) -> list[tuple[Passage, float]]:
        """The nearest passages, best first, each with its strength from 0 to 1."""
        rows, signs = self.signs(question)
        order = np.argsort(-weighed(signs, PLACE), kind="stable").tolist()
        strength = 1 / (1 + np.exp(-weighed(signs, STRENGTH)))
        best, native = order[0], np.flatnonzero(~signs["foreign"])
        # Where the best passage is also there in the question's language, that one takes its place.
        if signs["foreign"][best] and len(native):
            alike = np.array([self._parts.of(rows[at])[1] for at in native]) @ self._parts.of(rows[best])[1]
            twin = native[alike.argmax()]
            if alike.max() >= (_RELATED if strength[twin] >= BAR else _TRANSLATED):
                strength[twin] = max(strength[twin], strength[[best, twin]].mean())
                order.sort(key=lambda at: at != twin)
        ranked: dict[str, tuple[Passage, float]] = {}
        for at in order:  # Several files may say the very same.
            passage = self.entries[rows[at]].passage
            ranked.setdefault(passage.text, (passage, float(strength[at])))
        return list(ranked.values())

    def signs(self, question: str) -> tuple[list[int], dict[str, np.ndarray]]:
        """The candidates' rows, and for each sign a number for each of them."""
        subjects = _subjects(question)[:_MOST_WORDS]
        # It goes alone, since the embedder then has it from the router.
        meaning = self._parts.centred(vectors(self._embedder, [question]), [question])[0]
        found = dict(list(self._index.search(question, meaning).items())[:_CANDIDATES])
        parts = [self._parts.of(row) for row in found]
        overall = np.array([_overall(own) for own in parts])
        keywords = np.array(list(found.values()))

        # How nearly each candidate holds each of the question's words, in any form or language.
        asked, stems = self._words.of_any(subjects), np.array([_stem(word) for word in subjects])
        held = [self._held(asked, stems, row) for row in found]
        anywhere = np.array([own.max(axis=1) for own in held])
        in_title = np.array(
            [own[:, : self._titled[row]].max(axis=1, initial=0) for row, own in zip(found, held, strict=True)]
        )
        size = len(self.entries) + _PRIOR
        rarity = np.log([size / (self._holders[stem] + 1) for stem in stems])
        rarity /= rarity.sum()
        ones = np.ones(len(found))
        return list(found), {
            "closest": np.array([np.vecdot(own, meaning).max() for own in parts]),
            "whole": np.array([own[1] @ meaning for own in parts]),
            # What the whole library is about tells no passage from another.
            "ahead": np.vecdot(overall - self._centre, meaning),
            "distinct": np.vecdot(unit(overall - self._centre), unit(meaning - self._centre)),
            "keywords": keywords / (keywords.max() or 1),
            "covered": anywhere @ rarity,
            "titled": in_title @ rarity,
            "missing": np.log1p((1 - anywhere).sum(axis=1)),
            "known": ones * (anywhere.max(axis=0) @ rarity),
            "continues": np.array([self.entries[row].continues for row in found]),
            "foreign": self._korean[list(found)] != (korean_share(question) > 0.5),
            # The more passages there are, the likelier it is that one fits by chance.
            "size": ones * np.log(np.clip(size, *_SIZES)),
            "base": ones,
        }

    def _held(self, asked: np.ndarray, stems: np.ndarray, row: int) -> np.ndarray:
        """From 0 to 1 for each word of the question, against each word of a passage."""
        alike = (np.vecdot(asked[:, None], self._words.of(row)) - _UNRELATED) / (1 - _UNRELATED)
        same = stems[:, None] == [_stem(word) for word in self._words.groups[row]]
        return np.maximum(alike, same).clip(0, 1)


def weighed(signs: dict[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    return np.sum([weight * signs[name] for name, weight in weights.items()], axis=0)


class _Meanings:
    """The vectors of groups of texts, each kept once, without what they share with `ordinary` texts."""

    def __init__(self, embedder: Embeddings, ordinary: list[str], groups: list[list[str]]) -> None:
        self.groups, self._embedder = groups, embedder
        self._centres = language_centres(
            np.concatenate(list(cached_vectors(embedder, ordinary)), dtype=np.float32), ordinary
        )[:, None]
        texts = list(dict.fromkeys(text for group in groups for text in group))
        self._vectors: dict[str, np.ndarray] = {}
        for rows in cached_vectors(embedder, texts):
            batch = texts[len(self._vectors) :][: len(rows)]
            self._vectors.update(zip(batch, self.centred(rows, batch).astype(np.float16), strict=True))

    def centred(self, rows: np.ndarray, texts: Sequence[str]) -> np.ndarray:
        return centred(rows[:, None], texts, self._centres)

    def of(self, group: int) -> np.ndarray:
        return self.of_any(self.groups[group])

    def of_any(self, texts: Sequence[str]) -> np.ndarray:
        """Only those that are in no group are embedded."""
        new = [text for text in texts if text not in self._vectors]
        fresh = dict(zip(new, self.centred(vectors(self._embedder, new), new), strict=True)) if new else {}
        return np.array([fresh[text] if text in fresh else self._vectors[text] for text in texts], np.float32)


def _parts(entry: Entry) -> list[str]:
    """What a question may resemble: a passage's trail of headings, its whole, its heading or a sentence."""
    heading, text = entry.passage.heading, _plain(entry.passage.text)
    return [" ".join((*entry.above, heading)), f"{heading}\n{text}", heading, *sentences(text)]


def _overall(parts: np.ndarray) -> np.ndarray:
    return unit(parts[0] + parts[1])


def _plain(text: str) -> str:
    return re.sub(r" \(https?://\S+\)", "", text)


def _subjects(text: str) -> list[str]:
    """The distinct words that say what a text is about, in order."""
    return list(dict.fromkeys(word for word in words(text) if word not in _FRAMING)) or ["_"]


def _stem(word: str) -> str:
    """A Korean word's first two syllables usually carry its sense, and the rest its grammar."""
    return word[:2] if is_hangul(word) else word
