"""The clinic's word lists, which are kept in prompts/care."""

import re
from collections.abc import Iterable
from functools import cache, partial

from ....prompts import read_words

vocabulary = partial(read_words, "care")


@cache
def cue(name: str) -> re.Pattern[str]:
    return _any_of(vocabulary()["cues"][name].split(", "))


@cache
def spelling(words: tuple[str, ...]) -> re.Pattern[str]:
    """A pattern for any of these plain words, in the singular or the plural."""
    return _any_of(f"{word.replace(' ', ' ?')}s?" if word.isascii() else word for word in words)


def _any_of(entries: Iterable[str]) -> re.Pattern[str]:
    """English entries match whole words. Korean ones match anywhere, since spaces there are optional."""
    patterns = (
        w.replace(" ", " ?") if re.search("[가-힣]", w) else rf"(?<![a-z])(?:{w})(?![a-z])" for w in entries
    )
    return re.compile("|".join(patterns), re.IGNORECASE)


def says(text: str, name: str) -> bool:
    return cue(name).search(text) is not None


def in_figures(text: str) -> str:
    for word, figure in vocabulary()["figures"].items():
        text = re.sub(rf"\b{word}\b", str(figure), text)
    return text


@cache
def drug_name() -> re.Pattern[str]:
    """The name of a drug: one that is listed, or one with an international stem."""
    listed = "|".join(name for pair in vocabulary("drug_names").items() for name in pair)
    return re.compile(f"(?<![a-z])(?:{listed})|{cue('drug').pattern}", re.IGNORECASE)


def purposes(text: str) -> list[str]:
    """What a record would call the conditions and forms that the patient names in everyday words."""
    return [name for name in vocabulary()["purposes"] if purpose(name).search(text)]


def purpose(name: str) -> re.Pattern[str]:
    return spelling(tuple(vocabulary()["purposes"][name]))
