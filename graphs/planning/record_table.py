"""Records as a prompt lists them, and reading them back out of it to check what a model says of them."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from .history import compact

LONG_TABLE = 8

Row = tuple[str, str, Mapping[str, Any]]
"""A record's ref, its kind and its fields."""


def table(rows: Iterable[Row]) -> str:
    """Each field's name stands once, and so does a plain value that three or more rows all have.

    The rows of a long table leave out a last field that is mostly empty.
    """
    groups: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault((row[1], *row[2]), []).append(row)
    lines = []
    for (kind, *names), group in groups.items():
        shared = {
            name: value
            for name, value in (group[0][2].items() if len(group) > 2 else ())
            if not isinstance(value, list | dict) and all(fields[name] == value for *_, fields in group)
        }
        own = [name for name in names if name not in shared]
        cells = [[fields[name] for name in own] for *_, fields in group]
        if len(cells) >= LONG_TABLE and own:
            [(usual, count)] = Counter(compact(row[-1]) for row in cells).most_common(1)
            if usual in ("false", "null", "[]") and 2 * count > len(cells):
                own[-1] += f"={usual} if left out"
                cells = [row[:-1] if compact(row[-1]) == usual else row for row in cells]
        lines += [f"{kind} [{', '.join(own)}]", *[f"all {compact(shared)}"] * bool(shared)]
        lines += [f"{ref} {compact(row)}" for (ref, *_), row in zip(group, cells, strict=True)]
    return "\n".join(lines)


def in_columns(value: Any) -> Any:
    """A long list of like objects as their field names and then a row for each. Others stay."""
    is_long = isinstance(value, list) and len(value) > 3
    if is_long and all(isinstance(item, dict) and [*item] == [*value[0]] for item in value):
        return [[*value[0]], *([*item.values()] for item in value)]
    return value


def without_translations(names: Collection[str], languages: Collection[str]) -> list[str]:
    """The fields, apart from those that only repeat another in one of these languages, as `name_ko` does."""
    translations = {f"{name}_{language}" for name in names for language in languages}
    return [name for name in names if name not in translations]


def sources_in(prompt: str) -> Iterator[str]:
    """Each line with no refs. A row gets its fields' names, and `[327,100]` stays two numbers."""
    names: list[str] = []
    for line in prompt.splitlines():
        if row := re.fullmatch(r"[#c]\d+ (\[.*\])", line):
            with suppress(ValueError):  # masking may have cut into it
                line = json.dumps(dict(zip(names, json.loads(row[1]), strict=False)), ensure_ascii=False)
        elif heading := re.fullmatch(r"\w+ \[(.*)\]", line):
            names = [name.partition("=")[0] for name in heading[1].split(", ")]
        yield re.sub(r"(?<!\w)[#c]\d+(-\d+)?\b", "", line)
