"""Which practitioners a patient's words mean."""

import re
from functools import cache

import yaml

from ....prompts import folder
from .diary import Row

_TITLES = re.compile(r"\b(?:dr|doctor|prof)\b|선생님|원장님?|교수님?|의사|쌤")


def department(text: str) -> str | None:
    """The department that the text names, under one name for all its synonyms."""
    return next((name for name, pattern in _departments().items() if pattern.search(text)), None)


def is_meant(words: str, person: Row) -> bool:
    """Whether `words`, a name or a department or both, in either language, fit this practitioner."""
    if wanted := department(words):
        if wanted != department(f"{person.department} {person.department_ko}"):
            return False
        words = _departments()[wanted].sub(" ", words)
    known = " ".join(filter(None, (person.name, person.name_ko, person.department, person.department_ko)))
    tokens = re.findall(r"\w+", known.casefold())
    return all(
        any(
            token.startswith(word) or (not word.isascii() and word in token[1:] and word[1:])
            for token in tokens
        )
        for word in re.findall(r"\w+", _TITLES.sub(" ", words.casefold()))
    )


@cache
def _departments() -> dict[str, re.Pattern[str]]:
    source = (folder("care") / "departments.yaml").read_text(encoding="utf-8")
    return {
        name: re.compile(pattern, re.IGNORECASE)
        for name, pattern in yaml.load(source, yaml.CSafeLoader).items()
    }
