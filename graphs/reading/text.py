"""Chat text in one form, and the language it is in."""

import re
import unicodedata
from typing import Literal

from .lexicon import GRAMMAR, patterns

_UNUSUAL = re.compile(r"[^ -~\n\t가-힣]")
_HANGUL_FILLERS = "\u115f\u1160\u3164\uffa0"
_QUOTES = str.maketrans("‘’`´“”İ−–—", "''''\"\"i---")
_ENGLISH = frozenset(GRAMMAR["english"])
_FIND = patterns("text")


def clean(text: str) -> str:
    """Composed Hangul and ordinary widths, without control or invisible characters, trimmed."""
    # NFKC would do the widths too, but it also rewrites "ㅇㅇ" and turns "10²" into "102".
    plain = _UNUSUAL.sub(lambda found: _plain(found[0]), text.replace("\r\n", "\n"))
    return unicodedata.normalize("NFC", plain).strip()


def lowered(text: str) -> str:
    """Clean text in lower case with plain quotes and dashes. Offsets in it are those of `clean(text)`."""
    return clean(text).translate(_QUOTES).lower()


def folded(text: str) -> str:
    """Lowered text with single spaces."""
    return " ".join(lowered(text).split())


def language(text: str) -> Literal["ko", "en"] | None:
    """The language of the sentence around any names it holds, or None when the text does not tell."""
    text = _FIND.not_words.sub(" ", folded(text))
    korean = re.findall("[가-힣ㄱ-ㅣ]+", text)
    latin = re.findall(r"(?<![a-z0-9])[a-z][a-z']*", text)
    english = sum(word in _ENGLISH for word in latin if len(word) > 1 or len(latin) > 2)
    if not korean:
        is_sentence = len(latin) >= 3 and not _FIND.dose.search(text)
        return "en" if english or is_sentence else None
    if not english:
        return "ko"
    grammar = len(_FIND.korean_grammar.findall(text))
    if grammar:
        return "en" if english > 2 * grammar + len(korean) else "ko"
    return "en" if 2 * english >= len(korean) else "ko"


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if character in "\r\v\f\x85\u2028\u2029":
        return "\n"
    if category in ("Cc", "Cf", "Cs") or character in _HANGUL_FILLERS:
        return ""
    if category == "Zs":
        return " "
    kind, _, code = unicodedata.decomposition(character).partition(" ")
    return chr(int(code, 16)) if kind in ("<wide>", "<narrow>") else character
