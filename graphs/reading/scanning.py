"""Scans a text for the forms of a date or time, giving each value with its place."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Stated(Generic[T]):
    """A stretch of text that states a date or time. The value is None when it cannot be read for certain."""

    value: T | None
    start: int
    end: int


def scan(
    text: str, forms: Iterable[tuple[re.Pattern[str], Callable[[re.Match[str]], T | None]]]
) -> list[Stated[T]]:
    """What each form reads, in text order. A stretch belongs to the first form that matches it."""
    found = []
    for pattern, read in forms:
        stretches = []
        for match in pattern.finditer(text):
            try:
                value = read(match)
            except (ValueError, OverflowError):  # 30 February, 25:00
                value = None
            stretches.append(Stated(value, *match.span()))
        found += stretches
        text = blanked(text, stretches)
    return sorted(found, key=lambda stated: stated.start)


def blanked(text: str, stretches: Iterable[Stated[T]]) -> str:
    """The text with the stretches, which are in order, struck out and every offset unchanged."""
    pieces, reached = [], 0
    for stated in stretches:
        pieces += [text[reached : stated.start], "§" * (stated.end - stated.start)]
        reached = stated.end
    return "".join(pieces) + text[reached:]
