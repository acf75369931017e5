"""How many people a request is for."""

import re

from .lexicon import either, patterns
from .negation import is_ruled_out
from .numerals import WORDS, in_digits
from .text import folded

_FIND = patterns(
    "people",
    korean_group=either(word for word in WORDS["people"]["groups"] if not word.isascii()),
    english_group=either(word for word in WORDS["people"]["groups"] if word.isascii()),
)


def head_count(text: str) -> int | None:
    """The stated total, or else the sum of the groups named. None when counts disagree or one is missing."""
    text = in_digits(_FIND.together.sub(r" \1 명 ", folded(text)))
    _, text = head_change(text)
    if _FIND.range.search(text):
        return None
    groups = [_count(found) for found in _FIND.group.finditer(text) if not is_ruled_out(text, *found.span())]
    rest = _FIND.group.sub(" ; ", text)
    stated = [found for found in _FIND.total.finditer(rest) if not is_ruled_out(rest, *found.span())]
    totals = {
        _count(found)
        for found in stated
        if not _FIND.companion.search(rest, max(0, found.start() - 10), found.start())
    }
    if totals:
        return max(totals) if len(totals) == 1 and max(totals) >= sum(groups) else None
    if groups and (partners := _FIND.partner.findall(rest)):  # "me, my wife and our three kids"
        listed = not (stated or _FIND.any_group.search(rest)) and _FIND.listed_speaker.search(rest)
        return sum(groups) + len(partners) + 1 if listed else None
    if groups:
        return None if stated or _FIND.any_group.search(rest) or _FIND.speaker.search(rest) else sum(groups)
    alone = _FIND.alone.search(text)
    return 1 if alone and not stated and not is_ruled_out(text, *alone.span()) else None


def head_change(text: str) -> tuple[int, str]:
    """How many join or, below zero, leave ("two more people", "한 명 빠졌어"), and the text without that."""
    rest, total = in_digits(text), 0
    for sign, change in ((1, _FIND.joining), (-1, _FIND.leaving)):
        total += sign * sum(map(_count, change.finditer(rest)))
        rest = change.sub(" ; ", rest)
    return total, text if rest == in_digits(text) else rest


def _count(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups()), 1))
