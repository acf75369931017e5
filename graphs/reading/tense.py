"""Whether some words tell of the past, going by their grammar alone."""

from collections.abc import Sequence
from itertools import pairwise

from ...prompts.words import is_hangul
from .lexicon import GRAMMAR
from .words import Word

_PAST = GRAMMAR["past"]
_FINALS, _DOUBLE_S = 28, 20


def is_past(words: Sequence[Word]) -> bool:
    """ "I saw Dr. Han" and "맞았고" are, but neither "fried rice" nor a polite "I wanted to book" is."""
    telling = [word for word in words if word.text not in _PAST["adverbs"]]
    subjects = {noun for owner, noun in pairwise(telling) if owner.text in _PAST["owners"]}
    subjects |= {
        word for word in telling if word.text in _PAST["subjects"] or (word.capital and not word.opens)
    }
    english = any(subject in subjects and _is_verb(verb) for subject, verb in pairwise(telling))
    polite = any(word.lemma in _PAST["polite"] for word in words)
    return (english and not polite) or any(
        _has_ending(word.text) for word in words if is_hangul(word.text[0])
    )


def _is_verb(word: Word) -> bool:
    inflected = word.text.isalpha() and word.text != word.lemma and word.text not in _PAST["present"]
    return word.text in _PAST["irregular"] or (
        inflected and not (word.capital or word.text.endswith(("s", "ing")))
    )


def _has_ending(word: str) -> bool:
    """Korean marks the past with a final ㅆ, as in 었, 했 and 봤."""
    for other in _PAST["not_past"]:
        word = word.replace(other, "")
    marked = any((ord(letter) - ord("가")) % _FINALS == _DOUBLE_S for letter in word)
    return marked or word.endswith(tuple(_PAST["endings"]))
