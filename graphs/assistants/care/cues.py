"""Which intent a message has words for, and what to do when the router is unsure."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from ....tools.domains.care.words import cue, says, vocabulary
from ... import Proposal, Request, reading

Steps = list[dict[str, Any]]
Plan = Callable[[Request], Proposal | Steps | None]


def asked_for(text: str) -> str | None:
    """The intent whose own words are in the text. The vocabulary lists the more specific ones first."""
    return next((name for name, wanted in _intents_named(text).items() if wanted), None)


def declines(text: str) -> list[str]:
    """The intents that the text names only to turn them down."""
    return [name for name, wanted in _intents_named(text).items() if not wanted]


def _intents_named(text: str) -> dict[str, bool]:
    """Each intent that the text has words for, and whether it is asked for rather than declined."""
    spellings = vocabulary()["misspelt"]
    text = re.sub("[a-z]+", lambda word: reading.respelled(word[0], spellings), reading.lowered(text))
    named = {}
    for name in vocabulary()["intents"]:
        found = list(cue(name, "intents").finditer(text))
        # "Don't book an appointment" declines the noun along with its verb.
        verbs = [each for each in found if not cue("appointment").fullmatch(each[0])] or found
        if found:
            named[name] = name not in vocabulary()["acts"] or not all(
                reading.declined(text, *each.span()) for each in verbs
            )
    return named


def _in_place_of(declined: list[str], text: str) -> Proposal:
    wanted = asked_for(text)
    if wanted and (wanted not in vocabulary()["weak"] or says(text, "new_booking")):
        return Proposal(then=wanted)
    if says(text, "look") and (shows := vocabulary()["acts"][declined[0]]):
        return Proposal(then=shows)
    return Proposal(say="notes.left_alone")


def serves(intent: str, continues: Callable[[Request], object] = lambda _: False) -> Callable[[Plan], Plan]:
    """Run a plan only if the router is sure, the words ask for it, or the message `continues` it."""

    def decorate(plan: Plan) -> Plan:
        @wraps(plan)
        def guarded(request: Request) -> Proposal | Steps | None:
            wanted, declined = asked_for(request.text), declines(request.text)
            if intent in declined or (declined and not request.sure):
                instead = _in_place_of(declined, request.text)
                return plan(request) if instead.then == intent else instead
            if request.sure or wanted == intent:
                return plan(request)
            if request.follow_up and wanted in (None, *vocabulary()["weak"]) and continues(request):
                return plan(request)
            return Proposal(then=wanted) if wanted else None

        return guarded

    return decorate
