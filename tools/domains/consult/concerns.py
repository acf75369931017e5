"""From a person's words to the catalogue's procedures, by the catalogue's own vocabulary.

Embeddings are not used here: they place short Korean sentences so close together that a remark about
the weather would find a procedure.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from ....prompts import read_words
from ..word_files import plain
from .records import Procedure
from .sheet_rows import ProcedureRow

NAMES = read_words("consult", "names")


def procedures_for(rows: Sequence[Procedure | ProcedureRow], text: str) -> list[str]:
    """The procedures that `text` names; or else those for its concerns; or else for the body parts in it."""
    return list(pointers_in(rows, text))


def pointers_in(rows: Sequence[Procedure | ProcedureRow], text: str) -> dict[str, set[int]]:
    """For each procedure that `text` is about, the places of the letters that point to it."""
    names = tuple((_letters(name), row.id) for row in rows for name in (row.name, row.name_ko, *row.aliases))
    concerns = tuple((concern, row.id) for row in rows for concern in row.concerns)
    parts = tuple((part.removesuffix("s"), row.id) for row in rows for part in (row.part, row.part_ko))
    return _first_matching(text, names, concerns, parts)


@lru_cache(maxsize=16)
def _first_matching(text: str, *lists: tuple[tuple[str, str], ...]) -> dict[str, set[int]]:
    """One turn asks about the same text several times."""
    return next(filter(None, (_matching(text, phrases) for phrases in lists)), {})


def sites_in(rows: Sequence[Procedure], text: str) -> set[int]:
    """The places of the words that say where these are done, as "forehead" does in "forehead botox"."""
    phrases = (phrase.split() for row in rows for phrase in (*row.aliases, *row.concerns))
    sites = dict.fromkeys(words[0] for words in phrases if len(words) > 1)
    return set[int]().union(*_matching(text, [(site, site) for site in sites]).values())


def others_for(rows: Sequence[Procedure], ids: Collection[str], text: str) -> set[str]:
    """The procedures that share a concern with these: one that `text` speaks of, or else any."""
    own = [(concern, concern) for row in rows if row.id in ids for concern in row.concerns]
    shared = [(concern, "") for concern in _matching(text, own)] or own
    return {row.id for row in rows if any(_matching(each.replace("/", " "), shared) for each in row.concerns)}


def _matching(text: str, phrases: Sequence[tuple[str, str]]) -> dict[str, set[int]]:
    """A phrase matches when each of its words begins a word of the text. `a/b` is either word."""
    text = plain(text)
    is_spelled = set(text).issuperset
    found, ends = [], []
    for phrase, id in phrases:
        # Most phrases can be passed over without compiling their patterns.
        if not (words := _words(phrase)) or not any(map(is_spelled, words[0])):
            continue
        possible = [tuple(filter(is_spelled, word)) for word in words]
        matches = [_pattern(stems, len(words) == 1).search(text) for stems in possible if stems]
        if all(possible) and all(matches):
            found.append(({at for match in matches if match for at in range(*match.span())}, id))
            ends.append([match.end() for match in matches[1:] if match and match[0].isascii()])
    # In "big pores on my nose" it is not the nose that is big.
    nouns = {min(place) for place, _ in found}
    found = [
        (place, id)
        for (place, id), own in zip(found, ends, strict=True)
        if not any(text.find(" ", end) + 1 in nouns - place - {0} for end in own)
    ]
    # "Acne scars" is not also a question about acne.
    kept = [(place, id) for place, id in found if not any(place < other for other, _ in found)]
    return {id: {at for place, its in kept if its == id for at in place} for _, id in kept}


@lru_cache(maxsize=4096)
def _letters(name: str) -> str:
    """A name that is a verb made into a noun, as "점 빼기" is, stands for that verb with any ending."""
    return re.sub(r"[\W_]", "", name.removesuffix("기") if " " in name else name)


@lru_cache(maxsize=4096)
def _words(phrase: str) -> list[list[str]]:
    return [[stem for stem in word.split("/") if stem] for word in plain(phrase).split()]


@lru_cache(maxsize=4096)
def _pattern(stems: tuple[str, ...], alone: bool) -> re.Pattern[str]:
    def one(stem: str) -> str:
        letters = "[ -]?".join(map(re.escape, stem))
        if stem.isascii():
            return rf"(?<![a-z]){letters}"
        if len(stem) > 1:
            return letters
        # One syllable begins many unrelated words: 점 is a mole, and 점심 is lunch.
        return rf"(?<![가-힣]){letters}" + (rf"(?=(?:{NAMES['particle']})?(?![가-힣]))" if alone else "")

    return re.compile("|".join(map(one, stems)))
