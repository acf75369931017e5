"""Worked examples for the prompt: an intent's own examples, each with the plan that the reader makes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from ...tools import Tool
from ...tools.dispatch.seen_records import SeenRecords
from ..definition.assistant import Intent
from ..reading import language
from ..reading.words import covered, is_ordinary
from ..understanding.actions import is_declined
from ..understanding.choosing import candidates, chain
from ..understanding.reader import Reader
from ..understanding.vocabulary import Vocabulary
from .history import compact
from .notation import PLAN, WITH, in_short

MAX_READ = 150
MOST_WRITTEN = {1: 2, 2: 3, 3: 6}
"""An author's own examples teach more than those that the reader makes, so more of them are shown."""
_ANY_DAY = date(2030, 1, 1)
"""An example points at words, so it is the same on every day."""


@dataclass(frozen=True)
class Example:
    message: str
    steps: tuple[tuple[str, tuple[str, ...]], ...]

    @property
    def values(self) -> list[str]:
        return [entry.partition("=")[2] for _, entries in self.steps for entry in entries]

    @property
    def line(self) -> str:
        plan = in_short({"tool": tool, WITH: entries} for tool, entries in self.steps)
        return f"{compact(self.message)} -> {compact({PLAN: plan})}"


@lru_cache(maxsize=512)
def worked_examples(
    vocabulary: Vocabulary, intent: Intent, tools: tuple[Tool, ...], most: int
) -> list[Example]:
    """The author's own, or else the fullest in each language and then one that states nothing."""
    names = {tool.name for tool in tools}
    if written := list(map(_written, vocabulary.lines(f"intents.{intent.name}.plans"))):
        return [each for each in written if all(tool in names for tool, _ in each.steps)][
            : MOST_WRITTEN[most]
        ]
    found = [
        each
        for text in vocabulary.written(f"intents.{intent.name}.examples")[:MAX_READ]
        for each in _read(text, vocabulary, intent, tools)
    ]
    found.sort(key=lambda example: (-min(len(example.values), 3), len(example.message)))
    kinds = {
        (bool(each.values), language(each.message) if each.values else "", each.steps[0][0]): each
        for each in reversed(found)
    }
    return sorted(kinds.values(), key=found.index)[:most]


def _written(line: str) -> Example:
    """`Book Friday at 3 => book_visit day=Friday | time=3; other_tool`"""
    message, _, plan = line.partition(" => ")
    calls = (step.strip().partition(" ") for step in plan.split(";") if step.strip())
    return Example(
        message,
        tuple(
            (
                tool,
                tuple(
                    entry.strip()
                    for entry in re.split(r"\|(?=\s*[\w.]+\s*[=!<>~])", entries)
                    if entry.strip()
                ),
            )
            for tool, _, entries in calls
        ),
    )


def _read(text: str, vocabulary: Vocabulary, intent: Intent, tools: Sequence[Tool]) -> Iterator[Example]:
    reader = Reader(
        text, _ANY_DAY, vocabulary, {tool.name: tool for tool in tools}, str, SeenRecords(), (), {}, ()
    )
    usual = next(
        (tool for tool in tools if isinstance(intent.plan, Tool) and tool.name == intent.plan.name), None
    )
    meant = candidates(reader, tools, usual)
    if len(meant) != 1 or is_declined(reader, intent.name, meant[0]):
        return
    calls, message = chain(meant[0], tools), reader.message
    reading = reader.read(intent.name, calls)
    entries = [f"{path}={message.quote(span)}" for path, span in reading.places.items()]
    left = message.leftover(reading.used, vocabulary.known(intent.name))
    # With no records at hand, the one rare word or date that is left must be the record's.
    selected = [p for p in calls[0].params.values() if p.record and p.mark != "latest"]
    naming = [
        tag.span for tag in message.values if tag.kind == "date" and not covered(tag.span, reading.used)
    ]
    naming += [
        w.span
        for w in left
        if w.text.isascii()
        and w.text.isalpha()
        and len(w.text) > 3
        and not covered(w.span, naming)
        and (not is_ordinary(w.text) or (w.capital and not w.opens))
    ]
    named = naming if len(selected) == len(naming) == 1 else []
    unsure = (
        len(calls) > 1
        and selected
        and len(reading.places) > 0
        and not any(tag.relation in ("to", "onto") for tag in message.values[:1])
    )
    if not (reading.unclear or unsure or any(not covered(word.span, named) for word in left)) and (
        named or reading.whole
    ):
        entries[:0] = [f"{selected[0].name}={message.quote(span)}" for span in named]
        yield Example(text, ((meant[0].name, tuple(entries)),))
