"""Signs that a model has lost the thread, which no model gives that has understood the message.

Such a plan is not worth mending where the reader has one of its own.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any

from ...tools import Tool
from ..reading.words import Word
from ..understanding.choosing import chain
from ..understanding.following import stray
from ..understanding.reader import Reader, Reading
from .entries import entries_of, is_ref, moments_at
from .notation import WITH, has_entries

_GARBLED = re.compile(r"#(?!\d+(?:\s*,\s*#\d+)*$)\d.*|<\w+>")
_Read = Callable[[], tuple[Reading, list[Word]]]


class Slipped(Exception):
    """The reader's plan is to be used instead."""


def slips(
    steps: Sequence[Mapping[str, Any]],
    own: set[str],
    reader: Reader,
    intent: str,
    tools: Mapping[str, Tool],
    unsaid: Collection[str],
) -> Iterator[str]:
    """`own` are the reader's tools, and `unsaid` the prompt's values that the customer never gave."""
    to_make = {
        kind for name in own & tools.keys() for kind in tools[name].yields.keys() - _latest(tools[name])
    }
    at_hand, short = {entry.kind for entry in reader.seen.entries}, 0
    for step in filter(has_entries, steps):
        if (tool := tools.get(str(step["tool"]))) is None:
            continue
        entries, calls = entries_of(step[WITH], tool), chain(tool, list(tools.values()))
        read = cache(partial(_read, reader, intent, calls))
        if _latest(tool) & (to_make - at_hand):
            yield "order"
        at_hand |= tool.yields.keys()
        short += not entries and any(param.required and not param.record for param in tool.params.values())
        for path, _, words in entries:
            if (_GARBLED.fullmatch(words) and words not in reader.text) or (
                not path and "" in _values(entries)
            ):
                yield "garbled"
            elif words in unsaid:
                yield "copied"
            elif _is_reversed(reader, read, calls, path, words):
                yield "reversed"
            elif is_ref(words) and _is_at_another_time(reader, read, calls, words):
                yield "time"
    if short > 1:
        yield "empty"


def _latest(tool: Tool) -> set[str]:
    """The kinds of record that it cannot run without, and that no plan can give it."""
    return {p.record.kind for p in tool.params.values() if p.record and p.required and p.mark == "latest"}


def _values(entries: Sequence[tuple[str, str, str]]) -> list[str]:
    return [words for _, _, words in entries]


def _is_reversed(reader: Reader, read: _Read, calls: Sequence[Tool], path: str, words: str) -> bool:
    """Whether it rules out what a sentence asks for, of which the reader has followed every word."""
    slots = {slot.path: slot for tool in calls for slot in reader.vocabulary.slots(tool, {})}
    if not (words and path in slots and slots[path].negative):
        return False
    (reading, strays), message = read(), reader.message
    named = [word for word in message.words if word.text.startswith(words.casefold().split()[-1])]
    doubted = {word.sentence for word in strays}
    is_used = any(start <= word.start < end for word in named for start, end in reading.used)
    ruled_out = any(reading.stated.get(name) for name, slot in slots.items() if slot.negative)
    return is_used and not ruled_out and doubted.isdisjoint(word.sentence for word in named)


def _is_at_another_time(reader: Reader, read: _Read, calls: Sequence[Tool], ref: str) -> bool:
    """Whether it picks a search's result at another time of day than the one which was plainly asked for."""
    times = [tag for tag in reader.message.values if tag.kind == "time"]
    held = [moment for search in calls[:-1] for moment in moments_at(reader, ref, search)]
    if not held or len(times) != 1 or not (times[0].value and times[0].wanted) or times[0].relation:
        return False
    (reading, strays), wanted = read(), times[0].value
    is_there = any((moment.hour % 12, moment.minute) == (wanted.hour % 12, wanted.minute) for moment in held)
    return not (is_there or reading.unread or strays)


def _read(reader: Reader, intent: str, calls: Sequence[Tool]) -> tuple[Reading, list[Word]]:
    """The reader's own reading, and the words that it has not followed."""
    reading = reader.read(intent, calls)
    return reading, stray(reader.message, reading.used, reader.vocabulary.familiar(intent))
