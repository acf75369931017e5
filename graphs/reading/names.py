"""Catalogue names and labels in free text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import takewhile
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from ...prompts.words import is_hangul
from .lexicon import FOREIGN, GRAMMAR, patterns, respelled
from .negation import is_unwanted
from .text import lowered
from .words import EVERYDAY, PLAIN, is_made_of, lemma

K = TypeVar("K")

_FIND = patterns("names")
TOKEN = _FIND.token
_COMMON = frozenset(GRAMMAR["english"])
_HELPING = tuple(EVERYDAY["helping_verbs"])
_GENERIC = frozenset(GRAMMAR["generic"])
_HEADS = [f" {noun}" for noun in _GENERIC if is_hangul(noun[0])]


@dataclass(frozen=True)
class Mention(Generic[K]):
    """A catalogue entry and where it is named. The offsets are into `clean(text)`."""

    key: K
    start: int
    end: int


class Names(Generic[K]):
    """A catalogue indexed once, so that a search costs the same whatever its size.

    A Korean name that ends in a hyphen is a stem, and is found inside any word.
    """

    def __init__(self, names: Mapping[K, Iterable[str]]) -> None:
        exact: dict[str, dict[K, None]] = defaultdict(dict)
        inflected: dict[str, dict[K, None]] = defaultdict(dict)
        written: set[str] = set()
        self._words: set[str] = set()
        self._stems: set[str] = set()
        for key, spellings in names.items():
            for name in [spellings] if isinstance(spellings, str) else spellings:
                if tokens := TOKEN.findall(lowered(name)):
                    exact["".join(tokens)][key] = None
                    if name.endswith("-"):
                        self._stems.add("".join(tokens))
                    for form in _inflections(tokens[-1]):
                        inflected["".join([*tokens[:-1], form])][key] = None
                        self._words.add(form)
                    written.update(tokens)
        self._words |= written
        self._keys = {**inflected, **exact}
        self._prefixes = {name[:length] for name in self._keys for length in range(1, len(name) + 1)}
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for word in written:
            self._spellings[word[0]].append(word)

    def find(self, text: str) -> list[Mention[K]]:
        """Every mention in order. The longest wins an overlap; a shared name gives each entry."""
        text = lowered(text)
        found = list(self._candidates(text))
        starts, ends = {start for _, start, _ in found}, {end for name, _, end in found if len(name) > 1}
        taken = {idiom.end() - 1 for idiom in _FIND.counted.finditer(text)}
        kept = []
        for name, start, end in sorted(found, key=lambda candidate: -len(candidate[0])):
            is_word = name in self._stems or _stands_apart(text, name, start, end, starts, ends)
            if is_word and taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                kept += [Mention(key, start, end) for key in self._keys[name]]
        return sorted(kept, key=lambda mention: mention.start)

    def _candidates(self, text: str) -> Iterator[tuple[str, int, int]]:
        units = [(self._respelled(unit[0]), *unit.span()) for unit in _FIND.unit.finditer(text)]
        for first, (_, start, _) in enumerate(units):
            name, reached = "", start
            for index in range(first, len(units)):
                unit, unit_start, end = units[index]
                name += unit
                if name not in self._prefixes or text[reached:unit_start] == ", ":
                    break
                reached = end
                if name in self._keys:
                    yield name, start, end

    def _respelled(self, word: str) -> str:
        return (
            word
            if word in self._words or not word.isalpha()
            else respelled(word, self._spellings.get(word[0], ()))
        )


def mentions(text: str, names: Mapping[K, Iterable[str]]) -> list[K]:
    """The entries named in the text, each once, in order. Keep a `Names` for a big catalogue."""
    return list(dict.fromkeys(mention.key for mention in Names(names).find(text)))


def resembling(text: str, names: Sequence[str], limit: int = 20) -> list[str]:
    """The names that are spelt most like the text, to offer where none is named."""
    letters = partial(unicodedata.normalize, "NFD")  # a slip changes one letter of a Korean syllable
    close = process.extract(text, names, scorer=fuzz.WRatio, processor=letters, score_cutoff=75, limit=limit)
    return [name for name, _, _ in close]


def negated(text: str, mention: Mention[K]) -> bool:
    """Whether the text rules the mention out: "no pork", "without X", "X 빼고", "X 말고"."""
    return is_unwanted(lowered(text), mention.start, mention.end)


@dataclass(frozen=True)
class Naming:
    groups: list[list[int]]
    """For each thing that is named, the labels that it may be."""
    refused: set[int]
    spans: list[tuple[int, int]]


def named(text: str, labels: Sequence[str]) -> list[int]:
    """The labels that distinctive words point to. Further words, such as a dose, narrow them down."""
    return sorted({position for group in naming(text, labels).groups for position in group})


def naming(
    text: str,
    labels: Sequence[str],
    common: Collection[str] = (),
    aliased: Iterable[tuple[str, tuple[int, int]]] = (),
) -> Naming:
    """What `named` finds, and where.

    `common` words name nothing alone. `aliased` are words said another way.
    """
    words = [set(TOKEN.findall(lowered(label))) - _COMMON for label in labels]
    text, every = lowered(text), set[str]().union(*words)
    found = _index(frozenset(every)).find(text)
    for name, span in aliased:
        # "Internal medicine" does not name "family medicine".
        parts = [part for part in TOKEN.findall(lowered(name)) if _is_distinctive(part)]
        having = (own for own in words if all(any(_is_form_of(w, part) for w in own) for part in parts))
        forms = {word for own in having for word in own if any(_is_form_of(word, part) for part in parts)}
        found += [Mention(word, *span) for word in sorted(forms)]
    found.sort(key=lambda mention: mention.start)
    runs: list[list[Mention[str]]] = []
    for mention in found:
        beside = runs and len(text[runs[-1][-1].end : mention.start].strip(" -'.")) == 0
        runs[-1:] = [[*runs[-1], mention]] if beside else [*runs[-1:], [mention]]

    def names(run: list[Mention[str]]) -> bool:
        """One everyday word is no name: "sounds great" does not ask for Great Trims."""
        keys = {mention.key for mention in run}
        whole = len(keys) > 1 and any(keys <= label for label in words) and not all(map(str.isdigit, keys))
        return any(_is_distinctive(key) and lemma(key) not in common for key in keys) or (
            whole and not keys <= _GENERIC | set(common)
        )

    def is_refused(run: list[Mention[str]]) -> bool:
        """A Korean name may be the start of a longer noun, as 당뇨 is in "당뇨약 처방전 말고"."""
        rest = len(list(takewhile(is_hangul, text[run[-1].end :][:2])))
        ends = [*range(run[-1].end, run[-1].end + rest + 1)]
        ends += [at + len(noun) for at in ends for noun in _HEADS if text.startswith(noun, at)]
        return any(is_unwanted(text, run[0].start, end) for end in ends)

    refusing = [run for run in runs if names(run) and is_refused(run)]
    naming_runs = [run for run in runs if names(run) and run not in refusing]
    shared = set.intersection(*words) if len(words) > 1 else set()
    refused = {at for run in refusing for at in _best(words, {m.key for m in run} - shared)}
    said = {mention.key for run in runs if run not in refusing for mention in run}
    distinctive = {mention.key for run in naming_runs for mention in run}
    hits = {
        at: frozenset(label & said)
        for at, label in enumerate(words)
        if label & distinctive and at not in refused
    }
    best = [hit for hit in dict.fromkeys(hits.values()) if not any(hit < other for other in hits.values())]
    best.sort(key=lambda hit: min(mention.start for mention in found if mention.key in hit))
    used = [m for run in runs for m in run if run in refusing or any(m.key in hit for hit in best)]
    return Naming(
        [[at for at, hit in hits.items() if hit == each] for each in best],
        refused,
        [(m.start, m.end) for m in used],
    )


def _best(words: Sequence[set[str]], said: set[str]) -> list[int]:
    most = max((len(label & said) for label in words), default=0)
    return [at for at, label in enumerate(words) if most and len(label & said) == most]


@lru_cache(maxsize=64)
def _index(words: frozenset[str]) -> Names[str]:
    return Names({word: _stems(word) for word in sorted(words)})


def _is_form_of(word: str, part: str) -> bool:
    return part not in _COMMON and (
        word == part or (len(part) >= (2 if is_hangul(part[0]) else 6) and part in word)
    )


def _is_distinctive(word: str) -> bool:
    if word.isdigit():
        return len(word) > 3
    return (
        word.isalpha()
        and word not in _GENERIC
        and lemma(word) not in PLAIN
        and len(word.removesuffix(FOREIGN)) >= (2 if _FIND.syllable.match(word) else 3)
    )


def _stems(word: str) -> list[str]:
    """A Korean label runs its words together (아목시실린캡슐), and people say only the first."""
    if _FIND.han.match(word):  # Chinese puts the noun last: 蓝色水壶.
        return [word[start:] for start in range(max(1, len(word) - 1))]
    return [word, *(word[:length] for length in range(3, len(word)) if is_hangul(word[0]))]


def _inflections(word: str) -> list[str]:
    if word.endswith(FOREIGN):  # Typed without its accents, it is in no dictionary.
        return [word[:-1]]
    if not (word.isascii() and word.isalpha()) or len(word) < 3:
        return []
    ending, others = next(rule for rule in GRAMMAR["inflections"].items() if re.search(rule[0], word))
    return [re.sub(ending, other, word, count=1) for other in others]


def _stands_apart(text: str, name: str, start: int, end: int, starts: set[int], ends: set[int]) -> bool:
    """Whether a Korean name is a word of its own here. The shorter it is, the more proof that takes."""
    if not is_hangul(name[0]):
        return True
    begins = not is_hangul(text[start - 1 : start])
    if len(name) == 1:
        is_open = (ord(name) - ord("가")) % 28 == 0
        ends_syllable = _FIND.ends_open_syllable if is_open else _FIND.ends_closed_syllable
        return begins and bool(ends_syllable.match(text, end))
    rest = "".join(takewhile(is_hangul, text[end:]))
    is_helped = rest and text.startswith(_HELPING, end + len(rest) + 1)  # 미루고 싶어요
    is_verb = bool(len(rest) > 1 or is_helped) and is_made_of(
        rest, (), after_stem=True
    )  # 예약하려고, 아프나요
    finishes = bool(_FIND.ends_word.match(text, end)) or end in starts or is_verb
    if end - start > len(name):  # Across a space: 회사 과장 holds no 사과.
        return len(name) > 3 or (begins and finishes)
    begins = begins or start in ends or bool(_FIND.starts_word.search(text, max(0, start - 3), start))
    return len(name) > 2 or (begins and finishes)
