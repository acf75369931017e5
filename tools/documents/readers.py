"""Reading each kind of file as headings and paragraphs. A ValueError says why one cannot be read."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import create_model

from ...prompts.words import vocabulary
from ..sheets import read_sheet
from .passages import Block, Entry, split
from .plain import plain_blocks

MAX_BYTES = 50_000_000


def read(path: Path) -> list[Entry]:
    size = path.stat().st_size
    if not path.is_file():
        raise ValueError("It is not a file, or is a folder that cannot be listed.")
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        raise ValueError(f"This kind of file is not supported. Save it as one of {', '.join(_READERS)}.")
    if size > MAX_BYTES:
        raise ValueError(f"It is larger than {MAX_BYTES // 1_000_000} MB. Split it.")
    if not size or not (entries := split(path, reader(path))):
        raise ValueError("It is empty: there is no text in it.")
    return entries


def _decoded(path: Path, encoding: str = "utf-8-sig") -> str:
    try:
        text = path.read_text(encoding)
    except (UnicodeError, LookupError):
        text = "\0"
    if "\0" in text:
        raise ValueError("It is not UTF-8 text. Save it as UTF-8.")
    return text


def _html(path: Path) -> list[Block]:
    from bs4.dammit import EncodingDetector

    from .markup import html_blocks

    declared = EncodingDetector.find_declared_encoding(path.read_bytes(), is_html=True)
    return html_blocks(_decoded(path, declared or "utf-8-sig").removeprefix("\ufeff"))


def _markdown(path: Path) -> list[Block]:
    from .markup import markdown_blocks

    return markdown_blocks(_decoded(path))


def _text(path: Path) -> Iterator[Block]:
    return plain_blocks(_decoded(path))


def _sheet(path: Path) -> list[Block]:
    _decoded(path)  # The sheets' own advice on encodings names an option that documents do not have.
    errors = []
    for question, answer in vocabulary("search")["columns"]:
        columns: dict[str, Any] = {question: str, answer: str}
        try:
            rows = [row.model_dump() for _, row in read_sheet(path, create_model("Row", **columns))]
        except ValueError as error:
            if "has no rows" in str(error):
                return []
            errors.append(str(error))
            continue
        return [
            Block(text, level)
            for row in rows
            for level, texts in ((1, [row[question]]), (0, re.split(r"\n\s*\n", row[answer])))
            for text in texts
        ]
    raise ValueError(next((error for error in errors if "has no header" not in error), errors[0]))


def _pdf(path: Path) -> Iterable[Block]:
    from .pdf import pdf_blocks

    return pdf_blocks(path)


_READERS: dict[str, Callable[[Path], Iterable[Block]]] = {
    ".md": _markdown,
    ".markdown": _markdown,
    ".txt": _text,
    ".html": _html,
    ".htm": _html,
    ".pdf": _pdf,
    ".csv": _sheet,
}
