"""Puts a sentence's number words into digits, whichever language it is in."""

import re
from decimal import Decimal

from babel.numbers import get_decimal_symbol
from text_to_num import alpha2digit

from ..reading import clean, in_digits
from ..reading.han_numerals import han_in_digits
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
    read = _FIND.korean.sub(lambda found: in_digits(found[0]), read)
    return _FIND.han.sub(lambda found: han_in_digits(found[0], read), read)


def _digits(value: Decimal) -> str:
    return f"{value.normalize():f}"
