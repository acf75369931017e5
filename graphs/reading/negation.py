"""Whether the words around a value rule it out."""

import re

from .lexicon import GRAMMAR, PARTICLE, either

_WORDS = {key: either(words) for key, words in GRAMMAR["negation"].items()}
_REACH = 60
_BETWEEN = rf"(?:{_WORDS['between']} ){{0,3}}"
_ITEM = r"(?!(?:please|but|just|with|for|thanks)\b)[\w']+"
_ITEMS = rf"{_BETWEEN}(?:{_ITEM}(?: {_ITEM})?, ){{0,4}}{_ITEM}(?: {_ITEM})?"
_BEFORE = re.compile(
    rf"(?<!why )(?<!if )(?<!not ){_WORDS['before']} {_BETWEEN}(?:{_ITEM},? n?or {_BETWEEN})?$"
)
_NEGATOR = rf"(?<!why )(?<!not )(?:{_WORDS['before']}|{_WORDS['before_things']})"
_BEFORE_THING = re.compile(rf"{_NEGATOR} (?:{_ITEMS}(?:,? {_WORDS['english_lists']} |/))?{_BETWEEN}$")
_INSIDE_LIST = re.compile(rf"{_NEGATOR} {_ITEMS}, $")
_LIST_GOES_ON = re.compile(rf"(?:, {_ITEM}){{0,4}},? {_WORDS['english_lists']} ")
_AFTER = re.compile(
    rf"(?: ?{_WORDS['korean_lists']} ?[가-힣]{{1,6}}?){{0,3}}{PARTICLE}{{0,2}} ?(?:좀 |다 |전부 )?"
    rf"(?!{_WORDS['asking']}|빼지|못 ?넘|(?:알레르기|알러지)[는가]? ?없){_WORDS['after']}|-free\b"
)
_DONT = re.compile(rf"(?<!why ){_WORDS['dont']} (?:{_WORDS['dont_between']} ){{0,3}}$")
_NEED_NOT = re.compile(r" ?안 ?[가-힣]{2,5}도 ?(?:돼|되|됩|괜찮)")
_DONT_AFTER = re.compile(rf"[은는]? ?(?:[하할줄낼]|해? ?주|시키)?시? ?{_WORDS['dont_after']}")


def declined(text: str, start: int, end: int) -> bool:
    """For an action in lower-case text: "don't cancel", "취소하지 마세요", "안 보내도 돼요"."""
    return bool(
        _DONT.search(text, max(0, start - _REACH), start)
        or _NEED_NOT.match(text, max(0, start - 2))
        or _DONT_AFTER.match(text, end)
    )


def is_ruled_out(text: str, start: int, end: int) -> bool:
    """For a date, time or quantity in lower-case text: "not Monday", "3시 말고"."""
    return bool(_BEFORE.search(text, max(0, start - _REACH), start) or _AFTER.match(text, end))


def is_unwanted(text: str, start: int, end: int) -> bool:
    """For a thing in lower-case text, alone or in a list: "no pork or beef", "새우랑 게는 빼고"."""
    reach = max(0, start - _REACH)
    return bool(
        _BEFORE_THING.search(text, reach, start)
        or _AFTER.match(text, end)
        or (_INSIDE_LIST.search(text, reach, start) and _LIST_GOES_ON.match(text, end))
    )
