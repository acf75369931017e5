"""Numbers in digits, English words and both Korean systems. Other readers see only the digits."""

import re
from decimal import Decimal
from functools import lru_cache
from unicodedata import numeric

from ...prompts.words import is_hangul, vocabulary
from .lexicon import patterns
from .text import folded

WORDS = vocabulary("numbers")
_ORDINAL = vocabulary("patterns/shared")["_ordinal"]
_SMALL = {
    w: int(v)
    for key in ("english", "ordinals", "sino", "native", "native_counted")
    for w, v in WORDS[key].items()
}
_SCALES = {word: int(value) for word, value in WORDS["scales"].items()}
_PIECE = re.compile(rf"\d+(?:\.\d+)?|{'|'.join(sorted(_SMALL | _SCALES, key=len, reverse=True))}")


def _words(key: str, low: int, high: int) -> str:
    words = (word for word in WORDS[key] if low <= _SMALL[word] <= high)
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


_FIND = patterns(
    "numerals",
    ones=_words("english", 1, 9),
    under_20=_words("english", 0, 19),
    tens=_words("english", 20, 90),
    ordinals=_words("ordinals", 1, 30),
    native_ones=_words("native", 1, 9),
    native_tens=_words("native", 10, 90),
    counted_ones=_words("native_counted", 1, 9),
    counted_tens=_words("native_counted", 10, 90),
)


def numbers(text: str) -> list[Decimal]:
    """Every number stated, in order. Ordinal words and the "one" of "that one" are not numbers."""
    text = re.sub(r"\[email-[0-9a-f]+\]", " ", in_digits(text))
    return [-Decimal(number) if sign else Decimal(number) for sign, number in _FIND.stated.findall(text)]


@lru_cache(maxsize=1024)
def in_digits(text: str) -> str:
    """Folded text with each certain number in plain digits: "두 시" becomes "2 시", "1.5만" "15000"."""
    text = _FIND.thousands.sub(lambda found: found[0].replace(",", ""), folded(text))
    text = _FIND.spaced_thousands.sub("", text)
    text = re.sub(r"(?:(\d+) ?)?([¼½¾])", lambda m: f"{int(m[1] or 0) + numeric(m[2]):g}", text)
    text = re.sub(r"(?<![^ ])\.(?=\d)", "0.", _FIND.half_a.sub("0.5 ", text))
    text = _FIND.english_ordinal.sub(lambda found: f"{_value(found[0])}{_ORDINAL}", text)
    text = _FIND.and_a_half.sub(".5", _FIND.english.sub(_english, text))
    for form, read in ((_FIND.sino_date, _sino_date), (_FIND.sino, _sino), (_FIND.native, _native)):
        text = form.sub(read, text)
    return text


def _english(found: re.Match[str]) -> str:
    if found[0] == "one" and (
        _FIND.pointer.search(found.string, max(0, found.start() - 12), found.start())
        or found.string.startswith(" of ", found.end())
    ):
        return found[0]
    return _value(found[0]) or found[0]


def _native(found: re.Match[str]) -> str:
    word, text = found[0], found.string
    before = text[max(0, found.start() - 2) : found.start()]
    attached = is_hangul(before[-1:]) and before not in WORDS["before_hours"]
    counter = _FIND.counter.match(text, found.end())
    if attached and _FIND.native.fullmatch(text[found.start() - 1]):  # 두세 개: two or three
        return word
    if counter:
        certain = not attached or not (counter[0][0] == " " or (word == "한" and counter["weak"]))
    else:
        is_noun = word.endswith(tuple(WORDS["native"]))
        is_verb = attached and _FIND.verb_ending.match(text, found.start())
        certain = is_noun and not is_verb and _FIND.stands_alone.match(text, found.end())
    return (certain and _value(word)) or word


def _sino(found: re.Match[str]) -> str:
    word, text = found[0], found.string
    if word[0].isdigit():
        # A syllable that trails the last scale is a particle: 2만이요.
        number = word.rstrip("".join(WORDS["sino"]) + " ")
        return (_value(number) or number) + word[len(number) :]
    counter = _FIND.sino_counter.match(text, found.end())
    if not counter or (
        counter["long"] and len(word) == 1 and not (word in _SCALES and counter["long"] == "원")
    ):
        return word
    if is_hangul(text[found.start() - 1 : found.start()]):
        head, space, rest = word.partition(" ")
        if space and len(head) == 1:  # 이것만 오천원
            return head + space + (_value(rest) or rest)
        if word[0] == "이" or counter[0][0] == " ":  # 예산이만원 is 10,000 or 20,000.
            return word
    return _value(word) or word


def _sino_date(found: re.Match[str]) -> str:
    month = WORDS["sino_months"].get(found[1]) or _value(found[1])
    return f"{month}월 " + (f"{_value(found[2])}일" if found[2] else "")


def _value(words: str) -> str:
    """The words' value in digits, or nothing when they make no single number (삼사만, 만만)."""
    total = group = Decimal(0)
    pending: Decimal | None = None
    last_small = last_large = 10**9
    for piece in _PIECE.findall(words):
        scale = _SCALES.get(piece)
        if scale is None:
            if pending is not None and (piece in WORDS["sino"] or piece[0].isdigit()):
                return ""
            pending = (pending or 0) + Decimal(piece if piece[0].isdigit() else _SMALL[piece])
        elif scale > 1000 or piece == "thousand":
            if scale >= last_large:
                return ""
            total += (group + (pending or 0) if group or pending is not None else 1) * scale
            group, pending, last_small, last_large = Decimal(0), None, 10**9, scale
        else:
            if scale >= last_small:
                return ""
            group += (1 if pending is None else pending) * scale
            pending, last_small = None, scale
    return f"{(total + group + (pending or 0)).normalize():f}"
