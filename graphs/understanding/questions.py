"""The questions of a message that can each be answered without the rest of it."""

from ..routing.clauses import request_clauses
from .background import holds
from .message import Message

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
