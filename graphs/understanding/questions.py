"""Which questions of a message can be answered without the rest of it, and which lean on it."""

from collections.abc import Sequence

from ...tools import Tool
from ..reading import covered, declined
from ..routing.clauses import request_clauses
from .background import holds
from .following import clauses
from .message import Message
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
    return bool(holds(message, rest, "pointing_back")) and not any(tool.writes for tool in tools)
