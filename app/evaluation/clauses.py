"""Leaving out the clauses that a thread's turns had no use for. Everyday words can say anything at all."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from math import ceil
from typing import Any

from ...tools.definition.records import leaves
from .ordinary import WORD, pattern, whole

MOST = 8
"""A longer message is judged in runs of clauses, since each part costs a run of the scenario."""
VALUE_WORDS = 3
"""A longer value of a plan's is the customer's own prose."""


def parts(text: str) -> list[frozenset[str]]:
    """The message's clauses, in at most MOST groups."""
    clauses = list(dict.fromkeys(filter(None, map(_gist, _split(text)))))
    size = ceil(len(clauses) / MOST) or 1
    return [frozenset(clauses[at : at + size]) for at in range(0, len(clauses), size)]


def states_a_value(part: Iterable[str], steps: Any) -> bool:
    """Whether a plan took a value from it. A recorded plan would pass without it, but a live model not."""
    values = (_gist(str(leaf).rpartition("=")[2]) for leaf in leaves(steps) if leaf is not None)
    short = (value for value in values if 0 < len(value.split()) <= VALUE_WORDS)
    return any(re.search(whole(value), " ".join(part)) for value in short)


def without(text: str, unsaid: Collection[str]) -> str:
    clauses = _split(text)
    kept = [clause for clause in clauses if _gist(clause) not in unsaid]
    return text if kept == clauses else "".join(kept).strip(" ,;\n")


def unquoted(value: Any, unsaid: Collection[str], instead: str) -> Any:
    """A JSON value whose prose, such as a note for staff, no longer repeats those clauses."""
    if isinstance(value, dict):
        return {key: unquoted(item, unsaid, instead) for key, item in value.items()}
    if isinstance(value, list):
        return [unquoted(item, unsaid, instead) for item in value]
    if not isinstance(value, str) or len(value.split()) < VALUE_WORDS:
        return value
    text = re.sub(r"^\w+=", "", value)  # a model writes `name=text`
    return value.removesuffix(text) + (without(text, unsaid) or instead)


def _split(text: str) -> list[str]:
    ends = [found.end() for found in pattern("clause_end").finditer(text)]
    return [text[start:end] for start, end in pairwise((0, *ends, len(text)))]


def _gist(clause: str) -> str:
    return " ".join(WORD.findall(clause.lower()))
