"""Puts a sentence's number words into digits, whichever language it is in."""

import re
from decimal import Decimal

from babel.numbers import get_decimal_symbol
from text_to_num import alpha2digit

from ..reading import clean, in_digits
from .vocabulary import WORDS, patterns_in_any_case

_FIND = patterns_in_any_case("spelled", idioms=WORDS["idioms"])
_OTHER_NUMBERS = re.compile(rf"\b(?:{'|'.join(WORDS['numbers'])})(?![a-z])", re.I)
_COMMON = {language: frozenset(words) for language, words in WORDS["languages"].items()}
_DECIMAL_COMMA = {language for language in _COMMON if get_decimal_symbol(language) == ","}
_PLAIN = str.maketrans("’−–—٫٬", "'---.,")


def sentences(text: str) -> list[str]:
    return [part for part in _FIND.sentence_end.split(clean(text)) if part.strip()]


def with_digits(sentence: str) -> tuple[str, bool]:
    """The sentence with its numbers in digits, and whether its language writes 1,250.5 as 1.250,5."""
    sentence = re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), sentence.translate(_PLAIN))
    words = set(re.findall(r"\w+", sentence.lower()))
    shared = {language: len(words & common) for language, common in _COMMON.items()}
    likely = [language for language, count in shared.items() if count == max(shared.values())]
    parts = _FIND.kept.split(_FIND.hyphened.sub(" ", sentence))
    parts[::2] = [_converted(part, likely) for part in parts[::2]]
    sentence = _FIND.with_cents.sub(lambda found: f"{found[1]}.{found[3]:0>2} {found[2]}", "".join(parts))
    return sentence, _DECIMAL_COMMA.issuperset(likely)


def _converted(text: str, languages: list[str]) -> str:
    # Of languages that are equally likely, the right one leaves the fewest letters.
    readings = (alpha2digit(text, language, 0) for language in languages)
    read = min(readings, key=lambda reading: sum(map(str.isalpha, reading)))
    if read != text:
        read = _FIND.scaled.sub(
            lambda found: _digits(Decimal(found[1].replace(",", ".")) * int(found[2])), read
        )
    read = _OTHER_NUMBERS.sub(lambda found: WORDS["numbers"].get(found[0].lower(), found[0]), read)
    if read.isascii():
        return read
    return _FIND.han.sub(_han, _FIND.korean.sub(lambda found: in_digits(found[0]), read))


def _han(found: re.Match[str]) -> str:
    """Chinese and Japanese numerals: 三千五百, 1万2000, 二〇二四."""
    total = group = Decimal(0)
    pending, scale = "", 1
    for piece in re.findall(r"\d+(?:\.\d+)?|\D", found[0].replace(",", "").strip(".")):
        if piece not in WORDS["han_scales"]:
            pending += WORDS["han_digits"].get(piece, piece.strip("."))
            continue
        scale = int(WORDS["han_scales"][piece])
        if scale < 10_000:
            group += Decimal(pending or 1) * scale
        else:
            total, group = total + ((group + Decimal(pending or 0)) or 1) * scale, Decimal(0)
        pending = ""
    # In Chinese, 三百五 is 350, and 305 is 三百零五. Japanese, which has kana, means 305.
    is_short = len(pending) == 1 and found[0][-1] != pending and not re.search("[ぁ-ヿ円]", found.string)
    return _digits(total + group + Decimal(pending or 0) * (max(scale // 10, 1) if is_short else 1))


def _digits(value: Decimal) -> str:
    return f"{value.normalize():f}"
