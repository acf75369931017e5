"""A PDF's text as blocks. A PDF has only placed letters, so headings are known by their size and weight."""

import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from pypdf import PageObject, PdfReader, mult

from .passages import Block
from .plain import plain_blocks, unwrapped

log = logging.getLogger("handrail")
_MARGIN = 0.08  # The share of a page's height, at its top and bottom, that holds running heads and numbers.
_PARAGRAPH_GAP = 1.25  # How much wider than usual the space between two lines is when a paragraph ends.
_CELL = " · "
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


@dataclass
class _Line:
    text: str
    size: int
    bold: bool
    height: float
    in_margin: bool


def pdf_blocks(path: Path) -> Iterable[Block]:
    blocks = list(_blocks(_without_running_heads(_pages(path))))
    if any(block.level for block in blocks):
        return blocks
    return plain_blocks("\n\n".join(block.text for block in blocks))


def _pages(path: Path) -> list[list[_Line]]:
    reader = PdfReader(path)
    # One that only limits printing or copying opens with an empty password.
    if reader.is_encrypted and not reader.decrypt(""):
        raise ValueError("It is encrypted. Save a copy that opens without a password.")
    pages = [_lines(page) for page in reader.pages]
    scanned = [
        str(number) for number, page in enumerate(reader.pages, 1) if not pages[number - 1] and page.images
    ]
    if not any(pages):
        raise ValueError("It has no text: it is empty or scanned. Run text recognition (OCR) on it.")
    if scanned:
        log.warning(
            "%s has pictures and no text on page %s. If those are scanned, run OCR.", path, ", ".join(scanned)
        )
    return pages


def _without_running_heads(pages: list[list[_Line]]) -> list[_Line]:
    def pattern(line: _Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    repeats = Counter(text for page in pages for text in {pattern(line) for line in page if line.in_margin})
    return [
        line
        for page in pages
        for line in page
        if not (line.in_margin and repeats[pattern(line)] > max(1, len(pages) / 2))
    ] or max(pages, key=len)


def _blocks(lines: list[_Line]) -> Iterator[Block]:
    styles: Counter[tuple[int, bool]] = Counter()
    for line in lines:
        styles[line.size, line.bold] += len(line.text)
    body = styles.most_common(1)[0][0]
    titles = sorted((style for style in styles if style > body), reverse=True)
    gaps = [above.height - below.height for above, below in pairwise(lines)]
    usual = min((gap for gap in gaps if gap >= body[0]), default=0)
    runs = [[lines[0]]]
    for (last, line), gap in zip(pairwise(lines), gaps, strict=True):
        apart = gap > _PARAGRAPH_GAP * max(usual, 1.2 * line.size) and not (
            _CELL in last.text and _CELL in line.text
        )
        next_page = gap < 0 and not line.text[0].islower()
        if apart or next_page or (line.size, line.bold) != (last.size, last.bold):
            runs.append([])
        runs[-1].append(line)
    for run in runs:
        style = run[0].size, run[0].bold
        yield Block(unwrapped([line.text for line in run]), titles.index(style) + 1 if style in titles else 0)


def _lines(page: PageObject) -> list[_Line]:
    lines: list[_Line] = []
    reach: float | None = None  # How far right the line so far can end, or None between lines.

    def visit(text: str, page_matrix: Any, matrix: Any, font: Any, size: float) -> None:
        nonlocal reach
        *_, slant, stretch, left, height = mult(matrix, page_matrix)
        size *= math.hypot(slant, stretch)
        bold = "bold" in str((font or {}).get("/BaseFont")).lower()
        for part in text.splitlines(keepends=True):
            if part.strip():
                if reach is None:
                    in_margin = not _MARGIN < height / (page.mediabox.height or 1) < 1 - _MARGIN
                    lines.append(_Line("", round(size), bold, height, in_margin))
                elif left > reach:
                    lines[-1].text += _CELL
                lines[-1].bold &= bold and _CELL not in lines[-1].text  # A table's top row is no heading.
                reach = left + size * sum(0.6 if letter.isascii() else 1 for letter in f"{part} ")
            if reach is not None:
                lines[-1].text += part
            if part.endswith("\n"):
                reach = None

    page.extract_text(visitor_text=visit)
    for line in lines:
        line.text = " ".join(line.text.translate(_LIGATURES).split())
    return lines
