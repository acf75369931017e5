"""The clinic's word lists, which are kept in prompts/care."""

import re
from functools import cache, partial

from ..word_files import read_words

vocabulary = partial(read_words, "care")


@cache
def cue(name: str, group: str = "cues") -> re.Pattern[str]:
    """English entries match whole words. Korean ones match anywhere, since spaces there are optional."""
    words = vocabulary()[group][name].split(", ")
    patterns = (
        rf"(?<![a-z])(?:{w})(?![a-z])" if not re.search("[가-힣]", w) else w.replace(" ", " ?") for w in words
    )
    return re.compile("|".join(patterns), re.IGNORECASE)


def says(text: str, name: str) -> bool:
    return cue(name).search(text) is not None


@cache
def drug_name() -> re.Pattern[str]:
    """The name of a drug: one that is listed, or one with an international stem."""
    listed = "|".join(name for pair in vocabulary("drug_names").items() for name in pair)
    return re.compile(f"(?<![a-z])(?:{listed})|{cue('drug').pattern}", re.IGNORECASE)


def purposes(text: str) -> list[str]:
    """What a record would call the conditions and forms that the patient names in everyday words."""
    return [name for name in vocabulary()["purposes"] if cue(name, "purposes").search(text)]
