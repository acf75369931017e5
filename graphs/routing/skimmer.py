"""Finds a vocabulary's terms in megabytes of text, by walking a trie from every word at once.

It is coarser than `Terms`, and serves only to choose what is worth reading properly.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from .terms import UNSPACED, Term, words

CELL = 32  # Characters of decomposed text, in which Korean says about as much as English does.
WINDOW = 3  # Cells.
MARGIN = 2 * CELL
EXCERPT = WINDOW * CELL + 2 * MARGIN
_MOST_ALIKE = 3  # Excerpts with the same groups, so that one that is repeated cannot crowd out the rest.


class Skimmer:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._names = names = sorted({term.group for term in terms})
        prefixes = sorted({term.letters[:end] for term in terms for end in range(len(term.letters) + 1)})
        # State 0 is a dead end and state 1 the start. Letter 0 is no letter, and letter 1 is in no term.
        states = {prefix: state for state, prefix in enumerate(prefixes, 1)}
        self._letters = {letter: n for n, letter in enumerate({prefix[-1] for prefix in prefixes[1:]}, 2)}
        self._next = np.zeros((len(states) + 1, len(self._letters) + 2), np.min_scalar_type(len(states)))
        for prefix in prefixes[1:]:
            self._next[states[prefix[:-1]], self._letters[prefix[-1]]] = states[prefix]
        self._ends = np.zeros((len(self._next), 2), bool)  # Whether a term ends here: in a word, at its end.
        self._groups = np.zeros((len(self._next), len(names)), bool)
        for term in terms:
            self._ends[states[term.letters]] |= (term.is_stem, True)
            self._groups[states[term.letters], names.index(term.group)] = True

    def excerpts(self, text: str, worth: Callable[[Mapping[str, np.ndarray]], np.ndarray]) -> Iterator[str]:
        """Short stretches of the text, best first. `worth` scores windows by the groups that they use."""
        # In pieces, because a long run of accents takes quadratic time.
        text = "".join(unicodedata.normalize("NFD", text[at : at + 64]) for at in range(0, len(text), 64))
        windows = self._windows(text)
        scores = worth(dict(zip(self._names, np.ascontiguousarray(windows.T), strict=True)))
        taken: set[int] = set()
        alike: Counter[bytes] = Counter()
        for cell in np.argsort(-scores, kind="stable").tolist():
            if cell not in taken and alike[groups := windows[cell].tobytes()] < _MOST_ALIKE:
                alike[groups] += 1
                taken.update(range(cell - WINDOW + 1, cell + WINDOW))
                yield _excerpt(text, cell * CELL - MARGIN)

    def _windows(self, text: str) -> np.ndarray:
        """For each cell of decomposed text, which groups the window that starts there uses."""
        codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
        table = np.bincount(codes)
        for code in np.flatnonzero(table):
            table[code] = self._letters.get(word[0], 1) if (word := "".join(words(chr(code)))) else 0
        letters = table.astype(np.uint16)[codes]
        places = np.flatnonzero(letters)
        letters, edges = np.append(letters[places], 0), np.diff(places, prepend=-2, append=-1) != 1
        # Korean is often typed without spaces, so a term may start at any syllable's first consonant. In
        # Japanese and Chinese it may start anywhere.
        used = codes[places]
        starts = np.flatnonzero(edges[:-1] | ((used >= 0x1100) & (used <= 0x1112)) | (used >= ord(UNSPACED)))

        # The longest term from each start, less those inside an earlier one.
        found, ends = np.zeros_like(starts), np.zeros_like(starts)
        walks, at, state = np.arange(len(starts)), starts, np.ones_like(starts)
        while len(walks):
            state = self._next[state, letters[at]]
            alive = np.flatnonzero(state)
            walks, at, state = walks[alive], at[alive] + 1, state[alive]
            done = np.flatnonzero(self._ends[state, edges[at].view(np.uint8)])
            found[walks[done]], ends[walks[done]] = state[done], at[done]
        kept = np.flatnonzero(np.diff(np.maximum.accumulate(ends), prepend=0))

        cells = np.zeros((len(text) // CELL + WINDOW, self._groups.shape[1]), bool)
        terms, groups = self._groups[found[kept]].nonzero()
        cells[places[starts[kept[terms]]] // CELL, groups] = True
        return np.logical_or.reduce([cells[n : len(cells) - WINDOW + n + 1] for n in range(WINDOW)])


def _excerpt(text: str, start: int) -> str:
    """A window with a margin on each side, less the sentence or else the word that a margin cuts."""
    start = max(0, start)
    cut = text[start : start + EXCERPT]
    if start:
        cut = re.sub(rf"(?s)^(?:.{{0,{MARGIN}}}?(?:[.!?] |\n)|\S{{0,{CELL}}} )", "", cut)
    if start + EXCERPT < len(text):
        cut = re.sub(rf"(?<=[.!?\n])[^.!?\n]{{0,{MARGIN}}}$| \S{{0,{CELL}}}$", "", cut, count=1)
    return unicodedata.normalize("NFC", cut)
