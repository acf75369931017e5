"""Tells a label that reports an outcome with no verb to give it a tense, as "Refund sent" does."""

import re

from ...prompts import read_words

_HEADLINE = re.compile(read_words("claims", "headlines")["headline"].replace("\n", "|"))


def is_headline(text: str) -> bool:
    phrases = re.split(r"[^\w\s'’$€£,:-]", text.lower())
    return any(_HEADLINE.search(phrase.strip()) for phrase in phrases)
