"""Records as a prompt lists them, and reading them back out of it to check what a model says of them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from .history import compact


def table(rows: Iterable[tuple[str, str, Mapping[str, Any]]]) -> str:
    groups: dict[str, list[str]] = {}
    for ref, kind, fields in rows:
        groups.setdefault(f"{kind} [{', '.join(fields)}]", []).append(
            f"{ref} {compact(list(fields.values()))}"
        )
    return "\n".join(line for heading, lines in groups.items() for line in (heading, *lines))


def sources_in(prompt: str) -> Iterator[str]:
    """Each line with no refs. A row gets its fields' names, and `[327,100]` stays two numbers."""
    names: list[str] = []
    for line in prompt.splitlines():
        if row := re.fullmatch(r"[#c]\d+ (\[.*\])", line):
            with suppress(ValueError):  # masking may have cut into it
                line = json.dumps(dict(zip(names, json.loads(row[1]), strict=True)), ensure_ascii=False)
        elif heading := re.fullmatch(r"\w+ \[(.*)\]", line):
            names = heading[1].split(", ")
        yield re.sub(r"(?<!\w)[#c]\d+(-\d+)?\b", "", line)
