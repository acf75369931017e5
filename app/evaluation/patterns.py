"""Patterns over JSON values. A mapping names only the fields that matter; a list ignores order."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

Pattern = dict[str, Any]


def matches(pattern: Any, value: Any) -> bool:
    if isinstance(pattern, list):
        return isinstance(value, list) and same_items(pattern, value)
    if not isinstance(pattern, Mapping):
        # A record may be named by its id alone.
        return pattern == (value.get("id", value) if isinstance(value, Mapping) else value)
    return all(
        _TESTS[key](wanted, value)
        if key in _TESTS
        else isinstance(value, Mapping) and key in value and matches(wanted, value[key])
        for key, wanted in pattern.items()
    )


def same_items(patterns: Sequence[Any], values: Sequence[Any]) -> bool:
    """Whether each pattern can be given a value of its own, with none left over."""
    taken: dict[int, int] = {}

    def place(wanted: int, tried: set[int]) -> bool:
        for at, value in enumerate(values):
            if at not in tried and matches(patterns[wanted], value):
                tried.add(at)
                if at not in taken or place(taken[at], tried):
                    taken[at] = wanted
                    return True
        return False

    return len(patterns) == len(values) and all(place(wanted, set()) for wanted in range(len(patterns)))


def _has(wanted: Any, value: Any) -> bool:
    if isinstance(value, str):
        return str(wanted).casefold() in value.casefold()
    return isinstance(value, list) and any(matches(wanted, item) for item in value)


def _ordered(low: Any, high: Any) -> bool:
    comparable = any(isinstance(low, kind) and isinstance(high, kind) for kind in (str, int | float))
    return comparable and low <= high


_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "$has": _has,
    "$not": lambda wanted, value: not matches(wanted, value),
    "$any": lambda wanted, value: any(matches(one, value) for one in wanted),
    "$min": _ordered,
    "$max": lambda wanted, value: _ordered(value, wanted),
}
