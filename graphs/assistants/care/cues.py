"""The few words that the declared plans look for, and what to do when the router is unsure."""

import re
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import yaml

from ....prompts import folder
from ... import Proposal, Request

Steps = list[dict[str, Any]]
Plan = Callable[[Request], Proposal | Steps | None]


@cache
def vocabulary() -> dict[str, Any]:
    return yaml.load((folder("care") / "words.yaml").read_text(encoding="utf-8"), yaml.CSafeLoader)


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


def asked_for(text: str) -> str | None:
    """The intent whose own words are in the text. The vocabulary lists the more specific ones first."""
    return next((name for name in vocabulary()["intents"] if cue(name, "intents").search(text)), None)


def serves(intent: str, continues: Callable[[Request], object] = lambda _: False) -> Callable[[Plan], Plan]:
    """Run a plan only if the router is sure, the words ask for it, or the message `continues` it."""

    def decorate(plan: Plan) -> Plan:
        @wraps(plan)
        def guarded(request: Request) -> Proposal | Steps | None:
            wanted = asked_for(request.text)
            if request.sure or wanted == intent:
                return plan(request)
            if request.follow_up and wanted in (None, *vocabulary()["weak"]) and continues(request):
                return plan(request)
            return Proposal(then=wanted) if wanted else None

        return guarded

    return decorate
