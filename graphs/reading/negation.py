"""Whether the words around a value rule it out."""

from .lexicon import patterns

_FIND = patterns("negation")
_REACH = 60


def declined(text: str, start: int, end: int) -> bool:
    """For an action in lower-case text: "don't cancel", "취소하지 마세요", "안 보내도 돼요"."""
    return bool(
        _FIND.dont.search(text, max(0, start - _REACH), start)
        or _FIND.need_not.match(text, max(0, start - 2))
        or _FIND.dont_after.match(text, end)
    )


def is_ruled_out(text: str, start: int, end: int) -> bool:
    """For a date, time or quantity in lower-case text: "not Monday", "3시 말고"."""
    return bool(_FIND.before.search(text, max(0, start - _REACH), start) or _FIND.after.match(text, end))


def is_unwanted(text: str, start: int, end: int) -> bool:
    """For a thing in lower-case text, alone or in a list: "no pork or beef", "새우랑 게는 빼고"."""
    reach = max(0, start - _REACH)
    return bool(
        _FIND.before_thing.search(text, reach, start)
        or _FIND.after.match(text, end)
        or (_FIND.inside_list.search(text, reach, start) and _FIND.list_goes_on.match(text, end))
    )
