"""The plan for a symptom, which may come in one message with a request."""

from dataclasses import replace

from ....tools import Offer
from ....tools.domains.care.contact import refer_symptoms
from ... import Proposal, Request

AHEAD_OF = ("instructions", "callback", "person")
_REQUESTS = ("resend", "cancel", "move", "book", "appointments", "instructions", "callback")
_SYMPTOMS = {"symptoms", "pharmacist", "counsellor"}


def plan(request: Request) -> Proposal | None:
    """It is never `whole`, so that a model gives its opinion on every symptom."""
    proposal = request.propose(refer_symptoms)
    if proposal is None:
        return None
    others = _other_requests(request) if proposal.steps else {}
    offers = [Offer(f"intents.{name}.title", intent=name, message=text) for name, text in others.items()]
    unread = ()
    if "book" not in others:
        offers.append(Offer("intents.book.title", intent="book"))
        unread = request.asks_with("date", "period", "time") if request.says("book", "slot") else ()
    if others:
        proposal = replace(proposal, say="notes.left_out", values={"requests": list(others.values())})
    return replace(proposal, offers=offers, unread=unread, read=None, whole=False)


def is_told_beside(request: Request) -> bool:
    """Whether a symptom has a clause to itself, as it has not in "resend my cough medicine"."""
    return any(said & _SYMPTOMS and said.isdisjoint(_REQUESTS) for _, said in request.by_clause())


def _other_requests(request: Request) -> dict[str, str]:
    """By intent, each clause that tells of no symptom and has a word for something that the clinic does."""
    found: dict[str, str] = {}
    for text, said in request.by_clause():
        name = next((name for name in _REQUESTS if name in said), None)
        if name and said.isdisjoint({*_SYMPTOMS, "ask_pharmacist"}):
            found.setdefault(name, text)
    return found
