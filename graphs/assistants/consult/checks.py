"""The prose checks for the planner: one function each, so that the audit names the one that failed."""

from collections.abc import Callable
from functools import lru_cache

import yaml

from ....prompts import folder
from ....tools.domains.consult.records import Booking, Clinic, Directory, Doctor, Menu, Procedure
from ... import Draft
from ...reading import amounts
from .prose import Known, failed_checks

PROBLEMS = yaml.load((folder("consult") / "problems.yaml").read_bytes(), yaml.CSafeLoader)

# Every check asks about the same few texts.
_failed = lru_cache(maxsize=32)(failed_checks)


def known(draft: Draft) -> Known:
    names: set[str] = set()
    others: set[str] = set()
    prices: set[int | None] = {amount for text in draft.users_words for amount in amounts(text)}
    for record in draft.records:
        if isinstance(record, Directory):
            others.update(name for pair in (*record.clinics, *record.doctors) for name in pair)
        if isinstance(record, Clinic | Doctor):
            names.update((record.name, record.name_ko))
        if isinstance(record, Menu | Doctor | Booking):
            names.update((record.clinic, record.clinic_ko))
        if isinstance(record, Procedure | Clinic | Menu | Booking):
            prices.update(getattr(record, field, None) for field in ("price", "price_from", "price_to"))
    stated = frozenset(price for price in prices if price is not None)
    return Known(frozenset(names), stated, frozenset(others - names))


def _check(name: str) -> Callable[[Draft], str | None]:
    def check(draft: Draft) -> str | None:
        return PROBLEMS[name] if name in _failed(draft.text, known(draft)) else None

    check.__name__ = name
    return check


CHECKS = tuple(map(_check, PROBLEMS))
