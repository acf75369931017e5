"""Cutting a document into passages that are small enough to quote in a chat."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..definition.records import Record
from ..digest import digest

LONGEST = 700
_SENTENCE_END = re.compile(r"(?<=[.?!。])(?<!^\d\.)\s+(?![a-z])")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")


class Passage(Record):
    """A part of one of the business's own documents."""

    source: str
    heading: str
    text: str


@dataclass(frozen=True)
class Block:
    """A paragraph, list or table, or a heading of some level from 1 up."""

    text: str
    level: int = 0


@dataclass(frozen=True)
class Entry:
    """A passage and its place in its document."""

    passage: Passage
    above: tuple[str, ...]
    """The headings above its own, outermost first."""
    continues: bool
    """Whether an earlier passage has the start of its section."""


def split(path: Path, blocks: Iterable[Block]) -> list[Entry]:
    source, entries = tidy(path.name), []
    for headings, paragraphs in _sections(blocks):
        *above, heading = headings or [tidy(path.stem)]
        # With no heading to join them, paragraphs may each have a subject of their own.
        groups = [paragraphs] if headings else [[paragraph] for paragraph in paragraphs]
        for group in groups:
            for number, text in enumerate(_packed(group)):
                id = digest(source, headings, text, length=16)
                passage = Passage(id=id, source=source, heading=heading, text=text)
                entries.append(Entry(passage, tuple(above), continues=number > 0))
    return entries


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).replace("\xa0", " ").strip()


def sentences(text: str) -> list[str]:
    return [sentence for line in text.splitlines() for sentence in _SENTENCE_END.split(line) if sentence]


def _sections(blocks: Iterable[Block]) -> Iterator[tuple[list[str], list[str]]]:
    blocks = [Block(text, block.level) for block in blocks if (text := tidy(block.text))]
    headings: dict[int, str] = {}
    paragraphs: list[str] = []
    for block, following in zip(blocks, [*blocks[1:], Block("", 1)], strict=False):
        # A heading with nothing under it is a statement, such as "Closed on Sundays" in bold.
        if not block.level or 0 < following.level <= block.level or len(block.text) > LONGEST:
            paragraphs.append(block.text)
            continue
        yield list(headings.values()), paragraphs
        headings = {level: text for level, text in headings.items() if level < block.level}
        headings[block.level], paragraphs = " ".join(block.text.split()), []
    yield list(headings.values()), paragraphs


def _packed(parts: list[str], joints: tuple[str, ...] = ("\n\n", "\n", " ")) -> list[str]:
    """Join paragraphs while they fit. One that is too long is cut between lines, or else sentences."""
    packed: list[str] = []
    for part in parts:
        if len(part) <= LONGEST:
            pieces = [part]
        elif len(joints) == 1:
            pieces = textwrap.wrap(part, LONGEST)
        else:
            pieces = _packed(part.splitlines() if "\n" in joints[1:] else sentences(part), joints[1:])
        for piece in pieces:
            if packed and len(joined := packed[-1] + joints[0] + piece) <= LONGEST:
                packed[-1] = joined
            else:
                packed.append(piece)
    return packed
