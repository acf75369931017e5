"""Numbers in digits, English words and both Korean systems. Other readers see only the digits."""

import re
from decimal import Decimal
from functools import reduce

from ...prompts.words import vocabulary
from .lexicon import FOLLOWER, HANGUL, PARTICLE, WORD_END, either, is_hangul
from .text import folded

WORDS = vocabulary("numbers")
# Marks an ordinal that was typed as a word: "first" is far less often a date than "1st" is.
ORDINAL = "º"
NUMBER = r"(?<![\d.])\d{1,15}(?:\.\d{1,6})?(?!\.?\d)"
SIGN = r"(?<![^ (:=가-힣])(?<![\d원] )(?<!원)(?:-|minus |마이너스 ?)"

_SMALL = {
    w: int(v)
    for key in ("english", "ordinals", "sino", "native", "native_counted")
    for w, v in WORDS[key].items()
}
_SCALES = {word: int(value) for word, value in WORDS["scales"].items()}
_PIECE = re.compile(rf"\d+(?:\.\d+)?|{'|'.join(sorted(_SMALL | _SCALES, key=len, reverse=True))}")


def _words(key: str, low: int, high: int) -> str:
    return "(?:{})".format(
        "|".join(sorted((w for w in WORDS[key] if low <= _SMALL[w] <= high), key=len, reverse=True))
    )


_TENS = _words("english", 20, 90)
_UNDER_100 = rf"(?:{_TENS}(?:[ -]?{_words('english', 1, 9)})?|{_words('english', 0, 19)})\b"
_UNDER_1000 = rf"(?:(?:{_UNDER_100}|a|{NUMBER}) hundred\b(?: (?:and )?{_UNDER_100})?|{_UNDER_100})"
_ENGLISH_ORDINAL = re.compile(rf"\b(?:{_TENS}[ -]?)?{_words('ordinals', 1, 30)}\b")
_ENGLISH = re.compile(
    rf"(?<![a-z])(?:(?:{_UNDER_1000}|a|{NUMBER}) (?:dozen\b|(?:thousand|million)\b"
    rf"(?: (?:and )?(?:{_UNDER_1000}) thousand\b| (?:and )?{_UNDER_1000})?)|{_UNDER_1000}|{NUMBER}k(?![a-z]))"
)
_PRONOUN = re.compile(rf"(?:{either(WORDS['pointers'])}|{ORDINAL}|\d(?:st|nd|rd|th)|[\d ][ap]m) $")
_THOUSANDS = re.compile(r"(?<![\d,.])\d{1,3}(?:,\d{3})+(?!,?\d)")

_NATIVE_UNIT = f"(?:{_words('native', 1, 9)}|{_words('native_counted', 1, 9)})"
_NATIVE_TEN = f"(?:{_words('native', 10, 90)}|{_words('native_counted', 10, 90)})"
_NATIVE = re.compile(f"{_NATIVE_TEN}(?: ?{_NATIVE_UNIT})?|{_NATIVE_UNIT}")
_COUNTER = re.compile(
    rf" ?(?:(?P<weak>{either(WORDS['weak_counters'])}반?)|{either(WORDS['counters'])}){WORD_END}"
)
_STANDS_ALONE = re.compile(rf"(?:이서|째|{PARTICLE}){{0,2}}(?:(?!{HANGUL})|{FOLLOWER})")
# 가능하나요 and 해야하나 are verbs.
_VERB_ENDING = re.compile(r"하나[요?]|(?<=[야능])하나")
_DIGIT = "[일이삼사오육칠팔구]"
_SINO = re.compile(
    rf"(?:{NUMBER} ?(?=[십백천만억])|(?={_DIGIT}|[십백천만억]))"
    rf"(?:{_DIGIT}|[십백천만억](?: ?\d{{1,4}}(?=[십백천만]| ?원)"
    rf"| (?={_DIGIT}?[십백천]|{_DIGIT}?만 ?원|(?<=억 ){_DIGIT}만))?){{1,16}}"
)
_SINO_COUNTER = re.compile(
    rf" ?(?:{either(WORDS['sino_counters'])}|(?P<long>{either(WORDS['long_sino_counters'])}){WORD_END})"
)
_SINO_DATE = re.compile(
    rf"(?<!{HANGUL})(십[일이]?|{_DIGIT}|유|시)월 ?(?:([이삼]?십{_DIGIT}?|{_DIGIT})일|(?=\d))"
)
_STATED = re.compile(rf"({SIGN})?({NUMBER})(?![\d{ORDINAL}])")


def numbers(text: str) -> list[Decimal]:
    """Every number stated, in order. Ordinal words and the "one" of "that one" are not numbers."""
    text = re.sub(r"\[email-[0-9a-f]+\]", " ", in_digits(text))
    return [-Decimal(number) if sign else Decimal(number) for sign, number in _STATED.findall(text)]


def in_digits(text: str) -> str:
    """Folded text with each certain number in plain digits: "두 시" becomes "2 시", "1.5만" "15000"."""
    return korean_in_digits(english_in_digits(text))


def english_in_digits(text: str) -> str:
    text = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), folded(text))
    text = re.sub(r"(?<=\d)[ .](?=0\d\d ?(?:원|won))", "", text)
    text = re.sub(r"(?<![^ ])\.(?=\d)", "0.", re.sub(r"\bhalf (?:a )?dozen\b", "6", text))
    text = _ENGLISH_ORDINAL.sub(lambda found: f"{_value(found[0])}{ORDINAL}", text)
    return re.sub(r"(?<=\d) and a half\b", ".5", _ENGLISH.sub(_english, text))


def korean_in_digits(text: str) -> str:
    steps = ((_SINO_DATE, _sino_date), (_SINO, _sino), (_NATIVE, _native))
    return reduce(lambda text, step: step[0].sub(step[1], text), steps, text)


def _english(found: re.Match[str]) -> str:
    if found[0] == "one" and (
        _PRONOUN.search(found.string, max(0, found.start() - 12), found.start())
        or found.string.startswith(" of ", found.end())
    ):
        return found[0]
    return _value(re.sub(r"\band\b", "", found[0])) or found[0]


def _native(found: re.Match[str]) -> str:
    word, text = found[0], found.string
    before = text[max(0, found.start() - 2) : found.start()]
    attached = is_hangul(before[-1:]) and before not in WORDS["before_hours"]
    counter = _COUNTER.match(text, found.end())
    if attached and _NATIVE.fullmatch(text[found.start() - 1]):  # 두세 개: two or three
        return word
    if counter:
        certain = not attached or not (counter[0][0] == " " or (word == "한" and counter["weak"]))
    else:
        is_noun = word.endswith(tuple(WORDS["native"]))
        is_verb = attached and _VERB_ENDING.match(text, found.start())
        certain = is_noun and not is_verb and _STANDS_ALONE.match(text, found.end())
    return (certain and _value(word)) or word


def _sino(found: re.Match[str]) -> str:
    word, text = found[0], found.string
    if word[0].isdigit():
        # A syllable that trails the last scale is a particle: 2만이요.
        number = word.rstrip("일이삼사오육칠팔구 ")
        return (_value(number) or number) + word[len(number) :]
    counter = _SINO_COUNTER.match(text, found.end())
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
    month = {"유": "6", "시": "10"}.get(found[1]) or _value(found[1])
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
