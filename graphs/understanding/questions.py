"""Which questions of a message can be answered without the rest of it, and which lean on it."""

from collections.abc import Sequence

from ...tools import Tool
from ..reading import covered, declined
from ..reading.tense import is_cause
from ..routing.clauses import request_clauses
from .background import holds
from .following import clauses
from .message import CUES, Message
from .reader import Reader
from .vocabulary import cues_for

_MOST = 3


def own_questions(message: Message) -> list[str]:
    """As they were typed. "Is it free?" is none, since it leans on what came before."""
    found = []
    for clause in request_clauses(message.typed, frozenset()):
        start = message.typed.find(clause)
        words = [word for word in message.words if start <= word.typed[0] < start + len(clause)]
        if words and message.in_question(words[-1].span):
            leans = holds(message, [(words[0].start, words[-1].end)], "pointing_back")
            found += [clause] * (not leans and not all(word.is_plain for word in words))
    return found[:_MOST]


def is_about_spared(reader: Reader, tools: Sequence[Tool]) -> bool:
    """In "don't cancel my visit, who is it with?" the rest is about a record that these reads show."""
    message, shown = reader.message, {kind for tool in tools for kind in tool.yields}
    writes = (tool for tool in reader.tools.values() if tool.writes and not shown.isdisjoint(tool.selects))
    verbs = frozenset(verb for tool in writes for verb in reader.vocabulary.verbs(tool))
    spared = [span for span in message.find(cues_for(verbs)) if declined(message.text, *span)]
    rest = [span for span in clauses(message) if spared and span > spared[0] and not covered(span, spared)]
    enquires = any(covered(span, rest) for span in message.find(CUES["enquiring"]))
    return bool(enquires or holds(message, rest, "pointing_back")) and not any(tool.writes for tool in tools)


def asking_part(message: Message) -> str:
    """A message that both tells and asks, as it was typed but with only the clauses that ask."""
    spans = clauses(message)
    asking = [
        span
        for span in spans
        if not is_cause(message.within(span)[-1])
        and (message.in_question(span) or holds(message, [span], "wanting"))
    ]
    if not asking or len(asking) == len(spans) or message.is_glossed:
        return ""
    return " ".join(map(message.quote, asking)) + "?" * message.in_question(asking[-1])
