"""Tells from an assistant's own words whether people will describe symptoms to it."""

from collections.abc import Collection
from functools import cache

import yaml

from ...prompts import folder
from .terms import Terms

_SHARE = 0.15  # An airline also hears of a doctor's note now and then.


def is_about_health(description: str, texts: Collection[str]) -> bool:
    """`texts` are its examples and what it says of its intents and tools."""
    terms = _terms()
    return bool(terms.groups(description)) or sum(bool(terms.groups(t)) for t in texts) > _SHARE * len(texts)


@cache
def _terms() -> Terms:
    return Terms(yaml.safe_load((folder("urgency") / "health.yaml").read_bytes()))
