"""Which practitioners a patient's words mean."""

import re

from .tables import Row
from .words import cue, vocabulary


def department(text: str) -> str | None:
    """The department that the text names, under one name for all its synonyms."""
    named = (name for name, pattern in vocabulary("departments").items() if re.search(pattern, text, re.I))
    return next(named, None)


def is_meant(words: str, person: Row) -> bool:
    """Whether `words`, a name or a department or both, in either language, fit this practitioner."""
    if wanted := department(words):
        if wanted != department(f"{person.department} {person.department_ko}"):
            return False
        words = re.sub(vocabulary("departments")[wanted], " ", words, flags=re.I)
    known = " ".join(filter(None, (person.name, person.name_ko, person.department, person.department_ko)))
    tokens = re.findall(r"\w+", known.casefold())
    return all(
        any(token.startswith(word) or (not word.isascii() and word[1:] and word in token) for token in tokens)
        for word in re.findall(r"\w+", cue("title").sub(" ", words.casefold()))
    )
