"""Tells a label that reports an outcome with no verb to give it a tense, as "Refund sent" does."""

import re

import yaml

from ...prompts import folder

_LINES = yaml.load((folder("claims") / "headlines.yaml").read_text("utf-8"), yaml.CBaseLoader)["headline"]
_HEADLINE = re.compile(_LINES.replace("\n", "|"))


def is_headline(text: str) -> bool:
    phrases = re.split(r"[^\w\s'’$€£,:-]", text.lower())
    return any(_HEADLINE.search(phrase.strip()) for phrase in phrases)
