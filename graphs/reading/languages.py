"""Which of an assistant's languages a message is in."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from ...prompts import LANGUAGES
from ...prompts.languages import fallbacks
from .answers import courtesy, yes_or_no
from .gloss import answer_in_english, is_word
from .lexicon import GRAMMAR, UNSPACED, patterns
from .phrasebook import phrasebook
from .text import folded, language
from .words import is_ordinary

_FIND = patterns("text")
_SURE, _ENOUGH_WORDS, _LONGEST = 0.8, 3, 400


def closest(tag: str, among: Iterable[str]) -> str | None:
    """The tag itself, one that it narrows, or another variety of its language."""
    among, wider = list(among), fallbacks(tag)
    varieties = (each for each in among if each.partition("-")[0] == wider[-1])
    return next((each for each in wider if each in among), None) or next(varieties, None)


def language_among(text: str, spoken: Sequence[str], current: str = "") -> str | None:
    """None if the text does not tell. A conversation keeps its `current` one through an "ok" or "thanks"."""
    codes = list(dict.fromkeys(tag.partition("-")[0] for tag in spoken))
    found = codes[0] if len(codes) == 1 else _code(text, codes, bool(current))
    if found is None or found == current.partition("-")[0]:
        return None
    if current and any(
        courtesy(text, tag) or yes_or_no(text, language=tag) is not None for tag in (found, current)
    ):
        return None
    if current and not _is_more_like(text, found, current):
        return None
    return closest(found, spoken)


def language_of_examples(examples: Sequence[str], others: Sequence[str]) -> str | None:
    """Which of these languages an assistant's examples are in, if they are not English or Korean."""
    text = folded(" ".join(examples))
    words = re.findall(r"[\w']+", text)
    if len(words) < _ENOUGH_WORDS or re.search("[가-힣]", text):
        return None
    if 4 * sum(word in GRAMMAR["english"] for word in words) >= len(words) or (
        5 * sum(is_ordinary(word) or word.isdigit() for word in words) >= 4 * len(words)
    ):
        return None
    found = _likeliest(text[: 5 * _LONGEST], [*LANGUAGES, *(tag.partition("-")[0] for tag in others)])
    return closest(found, others) if found else None


def _is_more_like(text: str, other: str, current: str) -> bool:
    """Statistics go wrong on a few words, so the current language stays if it has more of them."""
    books = [phrasebook(other), phrasebook(current)]
    if books[1] and answer_in_english(text, current):
        return False
    if not all(
        book.has_dictionary if book else tag.startswith("en")
        for book, tag in zip(books, (other, current), strict=True)
    ):
        return True
    words = re.findall(r"[^\W\d_]+", folded(text)[:_LONGEST])
    theirs, ours = (sum(is_word(word, tag) for word in words) for tag in (other, current))
    return theirs >= ours


def _code(text: str, codes: Sequence[str], is_settled: bool) -> str | None:
    native = language(text)
    if native == "ko" or set(codes) <= set(LANGUAGES):
        return native if native in codes else None
    text = _FIND.not_words.sub(" ", folded(text))[:_LONGEST]
    words = re.findall(f"[{UNSPACED}]{{1,2}}|[^\\W\\d_{UNSPACED}]+", text)
    if len(words) >= _ENOUGH_WORDS:
        return _likeliest(text, codes)
    if is_settled or not words:
        return None
    # A word or two is too little for statistics, but may be in just one language's list.
    knowing = [code for code in codes if _lists(code, text, native)]
    return knowing[0] if len(knowing) == 1 else _likeliest(text, codes)


def _lists(code: str, text: str, native: str | None) -> bool:
    book = phrasebook(code)
    return bool(book.words.pattern.search(text)) if book else code == native


def _likeliest(text: str, codes: Sequence[str]) -> str | None:
    shares = {code: share for code, share in _identifier().rank(text) if code in codes}
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] > _SURE * sum(shares.values()) else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # English and Korean do without it.

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
