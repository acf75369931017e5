"""How many people a request is for."""

import re

from .lexicon import WORD_END, either
from .negation import is_ruled_out
from .numerals import WORDS, in_digits
from .text import folded

_PEOPLE = {key: either(words) for key, words in WORDS["people"].items()}
_COUNT = r"(?<![\d.:/-])(\d{1,4})(?![.:/]?\d)"
_KOREAN_GROUP = either(word for word in WORDS["people"]["groups"] if not word.isascii())
_ENGLISH_GROUP = either(word for word in WORDS["people"]["groups"] if word.isascii())
_GROUP = re.compile(
    rf"{_KOREAN_GROUP}[은는이가]? ?{_COUNT}(?: ?명|(?! ?(?:살|세|학년|개|원|인|시)){WORD_END})"
    rf"|(?:{_COUNT} ?|\ban? ){_ENGLISH_GROUP}"
)
_ANY_GROUP = re.compile(rf"{_ENGLISH_GROUP}|{_KOREAN_GROUP}{WORD_END}")
_TOTAL = re.compile(
    rf"{_COUNT} ?{_PEOPLE['totals']}(?! ?당(?![가-힣])|당){WORD_END}|{_COUNT} ?분이(?:서|세요| 드)"
    rf"|{_PEOPLE['before']} {_COUNT}(?=$|[,.!?;)]| {_PEOPLE['then']}| ₩| \d{{4}})"
)
# 둘이 and 넷이서 count people with no counter; 둘이랑 is only "two and".
_TOGETHER = re.compile(r"(둘|셋|넷|다섯|여섯|일곱|여덟|아홉)이(?![랑나])서?")
_RANGE = re.compile(
    rf"(?<![\d-])\d{{1,2}} ?(?:~|-|or|to|에서) ?\d{{1,2}} ?(?:{_PEOPLE['totals']}|{_ENGLISH_GROUP})"
)
_WHO = rf"(?:{_PEOPLE['totals']}|guest|friends?)"
_CHANGES = {
    1: re.compile(
        rf"{_COUNT} ?(?:(?:more|extra) (?:{_WHO}|(?:is |are )?(?:coming|joining))"
        rf"|{_WHO}[이가만]? ?(?:{_PEOPLE['join']}|(?:더|more)(?=$|[,.!])))[가-힣]{{0,3}}"
    ),
    -1: re.compile(
        rf"{_COUNT} ?(?:(?:fewer|less) {_WHO}"
        rf"|{_WHO}[이가은]? ?{_PEOPLE['leave']}(?! than| \w*(?:spic|salt|sod)))[가-힣]{{0,3}}"
    ),
}
_ALONE = re.compile(_PEOPLE["alone"])
_SPEAKER = re.compile(rf"{_PEOPLE['speaker']}(?! (?:want|need|have|would|am)|')")
_COMPANION = re.compile(rf"{_PEOPLE['companions']}[이가]? ?$")


def head_count(text: str) -> int | None:
    """The stated total, or else the sum of the groups named. None when counts disagree or one is missing."""
    text = in_digits(_TOGETHER.sub(r" \1 명 ", folded(text)))
    _, text = head_change(text)
    if _RANGE.search(text):
        return None
    groups = [_count(found) for found in _GROUP.finditer(text) if not is_ruled_out(text, *found.span())]
    rest = _GROUP.sub(" ; ", text)
    stated = [found for found in _TOTAL.finditer(rest) if not is_ruled_out(rest, *found.span())]
    totals = {
        _count(found)
        for found in stated
        if not _COMPANION.search(rest, max(0, found.start() - 10), found.start())
    }
    if totals:
        return max(totals) if len(totals) == 1 and max(totals) >= sum(groups) else None
    if groups:
        return None if stated or _ANY_GROUP.search(rest) or _SPEAKER.search(rest) else sum(groups)
    alone = _ALONE.search(text)
    return 1 if alone and not stated and not is_ruled_out(text, *alone.span()) else None


def head_change(text: str) -> tuple[int, str]:
    """How many join or, below zero, leave ("two more people", "한 명 빠졌어"), and the text without that."""
    rest, total = in_digits(text), 0
    for sign, change in _CHANGES.items():
        total += sign * sum(map(_count, change.finditer(rest)))
        rest = change.sub(" ; ", rest)
    return total, text if rest == in_digits(text) else rest


def _count(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups()), 1))
