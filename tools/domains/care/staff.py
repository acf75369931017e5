"""Which practitioners a patient's words mean."""

import re

from .tables import Row
from .words import cue, spelling, vocabulary


def department(text: str) -> str | None:
    """The department that the text names, under one name for all its synonyms."""
    named = (name for name in vocabulary("departments") if _spelt(name).search(text))
    return next(named, None)


def is_meant(words: str, person: Row) -> bool:
    """Whether `words`, a name or a department or both, in either language, fit this practitioner."""
    if wanted := department(words):
        if wanted != department(f"{person.department} {person.department_ko}"):
            return False
        words = _spelt(wanted).sub(" ", words)
    known = " ".join(filter(None, (person.name, person.name_ko, person.department, person.department_ko)))
    tokens = re.findall(r"\w+", known.casefold())
    return all(
        any(token.startswith(word) or (not word.isascii() and word[1:] and word in token) for token in tokens)
        for word in re.findall(r"\w+", cue("title").sub(" ", words.casefold()))
    )


def _spelt(name: str) -> re.Pattern[str]:
    return spelling(tuple(vocabulary("departments")[name]))
