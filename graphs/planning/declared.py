"""Planning with no model: each intent's declared plan, over the values that can be read for certain."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from pydantic_core import to_jsonable_python

from ...tools import Offer, Record, Tool
from ..definition.assistant import DROP, ENDINGS, Intent
from ..definition.edition import Edition
from ..definition.plans import Proposal
from ..definition.request import Request
from ..definition.wording import Wording
from ..state import Memory, Replan, Route, Speech, Turn
from .check import Checker, Plan

PROBABLE = 0.2
"""A few examples seldom make the router sure. A wrong guess costs a read or a declined confirmation."""


def request_for(
    turn: Turn, memory: Memory, edition: Edition, now: datetime, catalogue: Sequence[Record], text: str = ""
) -> Request:
    task = turn.task
    return Request(
        text=text or task.text,
        now=now,
        sure=task.route.sure,
        follow_up=memory.intent == task.intent,
        replanning=isinstance(task.ending, Replan) and task.rounds > 0,
        notes=memory.notes,
        _words=edition.words,
        _seen=memory.seen,
        _catalogue=catalogue,
        _pending=turn.set_aside.steps if turn.set_aside else (),
        _last=memory.last,
        _emails=memory.emails,
    )


def declared_plan(request: Request, checker: Checker) -> Plan | None:
    task, edition = checker.turn.task, checker.edition
    intent, words = edition.assistant.by_name[task.intent], edition.words
    proposal = intent.plan(request) if callable(intent.plan) else _default(intent, task.route, request, words)
    if proposal is None:
        return None
    if not isinstance(proposal, Proposal):
        proposal = Proposal(list(proposal))
    if proposal.then not in (*ENDINGS, DROP, *edition.assistant.by_name):
        raise ValueError(f"then must be one of {', '.join(ENDINGS)}, or an intent's name")
    recorded = to_jsonable_python({"steps": proposal.steps, "then": proposal.then})
    checker.turn.trail.note("plan", intent.name, "declared", recorded)
    checker.memory.notes = {**checker.memory.notes, **to_jsonable_python(proposal.notes)}
    say = words.say(proposal.say, values=proposal.values) if proposal.say else ""
    speech = Speech(text=say, offers=worded(proposal.offers, words, intent.name))
    return replace(checker.plan(proposal.steps), speech=speech).then(proposal.then)


def worded(offers: Iterable[Offer], words: Wording, intent: str) -> list[Offer]:
    """The offers as they are stored and shown: each with its label filled in, and its intent."""
    return [
        Offer(
            words.say(offer.label, values=offer.values, default=offer.label),
            [dict(step) for step in offer.steps],
            intent=offer.intent or intent,
            message=offer.message,
        )
        for offer in offers
    ]


def filled_intents(edition: Edition, request: Request) -> list[str]:
    """The intents with no plan of their own for which the message holds most of a tool's values."""
    plain = (intent for intent in edition.assistant.intents if not callable(intent.plan))
    return [intent.name for intent in plain if any(_fills(request, tool) for tool in intent.tools)]


def _fills(request: Request, tool: Tool) -> bool:
    """Dates and numbers drown a few examples, yet most of a tool's values show what is wanted."""
    return len(tool.params) > 1 and len(request.read(tool)) > max(1, len(tool.params) / 2)


def _default(intent: Intent, route: Route, request: Request, words: Wording) -> Proposal | None:
    """The intent's named tool, its only write or its first read, with whatever arguments can be read."""
    writes = [tool for tool in intent.tools if tool.writes]
    candidates = [intent.plan] if isinstance(intent.plan, Tool) else writes or intent.tools[:1]
    candidates = [tool for tool in candidates if request.pending(tool) is not None] or candidates
    if len(candidates) == 1:
        [tool] = candidates
        probable = route.likely[:1] == [intent.name] and round(route.confidence, 2) >= PROBABLE
        fills = _fills(request, tool)
        usable = request.sure or probable or fills or (request.follow_up and request.read(tool))
        return Proposal([request.step(tool)]) if usable else None
    if not request.sure:
        return None
    if candidates:
        offers = [Offer(words.title(tool), [request.step(tool)]) for tool in candidates]
        return Proposal(then="ask", say="notes.help", offers=offers)
    return Proposal(then="handover" if intent.handover else "answer")
