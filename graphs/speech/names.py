"""Finds names in a model's prose that nothing it was shown holds. It knows a name by its capital."""

import re
from collections.abc import Sequence

from ..reading import lowered
from .spelled import sentences
from .vocabulary import MONTHS, UNITS, WEEKDAYS, WORDS

# What begins a sentence, a list item or a quotation has its capital anyway.
_CAPITALISED = re.compile(r"(?:(?<=[\w,;&] )|(?<=\bDr\. )|(?<=\bM[rs]\. )|(?<=\bMrs\. ))[A-Z][a-zà-ÿ]{2,}")
_WORD = re.compile(r"[a-zà-ÿ]+")
_NOT_NAMES = {*MONTHS, *WEEKDAYS, *UNITS}
_GERMAN, _ENGLISH = (set(WORDS["languages"][language]) for language in ("de", "en"))


def unknown_names(text: str, sources: Sequence[str]) -> list[str]:
    known = _NOT_NAMES.union(*(_WORD.findall(source.lower()) for source in sources))
    names = []
    for sentence in sentences(text):
        words = set(_WORD.findall(sentence.lower()))
        if len(words & _GERMAN) <= len(words & _ENGLISH):  # German gives every noun a capital
            found = _CAPITALISED.findall(sentence)
            names += [
                name for name in found if known.isdisjoint({lowered(name), lowered(name).removesuffix("s")})
            ]
    return list(dict.fromkeys(names))
