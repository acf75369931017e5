"""Planning without a model: by the reader, or by an intent's own function."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from pydantic_core import to_jsonable_python

from ...tools import Offer, Record, Tool
from ...tools.dispatch.steps import Step
from ...tools.faults import contained, log_fault
from ..definition.assistant import ENDINGS, Intent
from ..definition.edition import Edition
from ..definition.plans import DROP, Proposal, StepDict
from ..definition.request import Request
from ..definition.wording import Wording
from ..state import Memory, Replan, Speech, Turn
from ..understanding.choosing import asked_together, asks_for_others, candidates
from ..understanding.fields import FieldQuestion, field_question
from ..understanding.nudging import nudged
from ..understanding.pointing import Pointing
from ..understanding.reader import Reader
from ..understanding.unread import unread_in
from .accounting import accounted, note_unread
from .check import Checker, Plan

PROBABLE = 0.2
"""A few examples seldom make the router sure. A wrong guess costs a read or a declined confirmation."""
MAX_WORDS = 200
MAX_ANSWERED = 10


def reader_for(
    turn: Turn,
    memory: Memory,
    edition: Edition,
    now: datetime,
    catalogue: Sequence[Record] = (),
    text: str = "",
) -> Reader:
    return Reader(
        text or turn.task.text,
        now.date(),
        edition.vocabulary,
        edition.tools,
        partial(label_in_any_language, edition),
        memory.seen,
        catalogue,
        memory.last,
        turn.set_aside.steps if turn.set_aside else (),
        turn.left_open.choice,
        edition.words.as_shown,
    )


def label_in_any_language(edition: Edition, record: Record) -> str:
    return " ".join(
        dict.fromkeys(edition.words_in(language).label(record) for language in edition.assistant.spoken)
    )


def proposal_for(checker: Checker, now: datetime, other: str = "") -> Proposal | None:
    """What the task's intent, or an `other`, would do with no model, if it has a use for the message."""
    turn, memory, edition, task = checker.turn, checker.memory, checker.edition, checker.turn.task
    intent, reader = (
        edition.assistant.by_name[other or task.intent],
        reader_for(turn, memory, edition, now, checker.catalogue),
    )
    request = Request(
        text=task.text,
        now=now,
        language=edition.language,
        sure=task.route.sure,
        likely=task.route.likely[:1] == [intent.name] and round(task.route.confidence, 2) >= PROBABLE,
        follow_up=memory.intent == intent.name,
        replanning=isinstance(task.ending, Replan) and task.rounds > 0,
        notes=memory.notes,
        _reader=reader,
        _intent=intent.name,
        _tools=[edition.tools[name] for name in (edition.subset(other) if other else task.tools)],
        _chosen=task.route.how in ("tap", "read"),
        _ran=frozenset(step.tool for step in turn.steps),
        earlier=[text for who, text in memory.history if who == "Customer"],
        _unplanned=memory.unplanned,
    )

    @contained()
    def plan(text: str) -> Proposal | None:
        if not callable(intent.plan):
            return _default(intent, request, reader, edition)
        reworded = replace(request, text=text, _reader=replace(reader, text=text))
        found = intent.plan(request if text == task.text else reworded)
        return found if found is None or isinstance(found, Proposal) else Proposal(list(found))

    found, alone = plan(task.text), not edition.has_model or turn.modelless or memory.model_failed
    # What resembles no request may be the answer to the open question, even if it fits another intent.
    if found and found.whole and task.route.how == "read" and turn.set_aside and not request.follow_up:
        found = replace(found, whole=False)
    if found is None or not (alone or found.whole):  # the model will read the message
        return found
    return accounted(found, request, edition.words, plan if callable(intent.plan) else None)


def own_steps(checker: Checker, now: datetime) -> Sequence[StepDict]:
    """The steps that the intent would take with no model, as far as they are known before any has run."""
    try:
        proposal = proposal_for(checker, now)
    except Exception as error:
        log_fault(f"the declared plan of {checker.turn.task.intent}", error)
        return ()
    if proposal is None or not proposal.preliminary:
        return proposal.steps if proposal else ()
    params = checker.edition.tools[proposal.preliminary].params.values()
    unread = {"words": checker.turn.task.text[:MAX_WORDS]}
    return [
        {
            "tool": proposal.preliminary,
            **{p.name: [unread] if p.many else unread for p in params if p.record and p.required},
        }
    ]


def checked(proposal: Proposal, checker: Checker, source: str) -> Plan:
    """The proposal as a plan. `source` is "local" if it spares the model a call, and else "declared"."""
    turn, edition, intent = checker.turn, checker.edition, checker.turn.task.intent
    if proposal.preliminary:
        steps = [step.model_copy(update={"purpose": "feed"}) for step in checker.plan(proposal.steps).steps]
        return Plan(
            steps, Replan(write=proposal.preliminary * edition.writes(proposal.preliminary)), preliminary=True
        )
    if proposal.then not in (*ENDINGS, DROP, *edition.assistant.by_name):
        raise ValueError(f"then must be one of {', '.join(ENDINGS)}, or an intent's name")
    turn.trail.note(
        "plan", intent, source, to_jsonable_python({"steps": proposal.steps, "then": proposal.then})
    )
    checker.memory.notes = {**checker.memory.notes, **to_jsonable_python(proposal.notes)}
    say = edition.words.say(proposal.say, values=proposal.values) if proposal.say else ""
    plan = checker.plan(proposal.steps)
    if proposal.guessed and proposal.steps and not (proposal.whole or proposal.unsure):
        turn.remark(
            edition.words.say("notes.taken_as", values={"title": edition.words.intent(intent)}), "guess"
        )
    note_unread(turn, edition.words, proposal.unread, proposal.unsure)
    speech = Speech(text=say, offers=worded(proposal.offers, edition.words, intent))
    if known := [record for record in proposal.about if checker.memory.seen.handle(record.kind, record.id)]:
        checker.memory.seen.add(known, listing=True, given=known)
        speech.about = [(record.kind, record.model_dump(mode="json", by_alias=True)) for record in known]
    return replace(plan, speech=speech).then(proposal.then)


def about_fields(checker: Checker, now: datetime, source: str) -> Plan | None:
    """The answer to a question about records that have been shown, once they have been read again."""
    turn, seen, edition = checker.turn, checker.memory.seen, checker.edition
    if turn.task.route.how != "field" or not (
        asked := field_question(reader_for(turn, checker.memory, edition, now))
    ):
        return None
    stale = seen.remembered(asked.records)
    sources = [entry.source for entry in stale if entry.source and entry.source.tool in turn.task.tools]
    if sources and not turn.task.steps:
        step = Step(tool=sources[0].tool, said=sources[0].said, purpose="refresh").bind(sources[0].args)
        return Plan([step], Replan(), preliminary=True)
    turn.trail.note(
        "plan", turn.task.intent, source, {"steps": [], "then": "answer", "fields": list(asked.fields)}
    )
    lines = [*_answers(asked, edition.words), *[edition.words.say("notes.remembered")] * bool(stale)]
    return Plan(speech=Speech(text="\n".join(lines), about=[]))


def _answers(asked: FieldQuestion, words: Wording) -> Iterable[str]:
    for record in asked.records[:MAX_ANSWERED]:
        facts = words.entries({name: words.field(record, name) for name in asked.fields}) or [
            words.say("notes.not_recorded")
        ]
        name = (
            ""
            if len(asked.records) == 1
            else getattr(record, asked.name)
            if asked.name
            else words.label(record)
        )
        yield words.say("notes.fields", values={"name": name, "facts": facts})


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


def _default(intent: Intent, request: Request, reader: Reader, edition: Edition) -> Proposal | None:
    """The tool that the message asks for, with whatever arguments it states."""
    tools = list(edition.subset(intent.name).values())
    usual = edition.tools[intent.plan.name] if isinstance(intent.plan, Tool) else None
    if listed := request.propose_lists(usual):
        return replace(listed, whole=listed.whole and not (intent.prose and "?" in request.text))
    meant, together = candidates(reader, tools, usual), asked_together(reader, tools)
    if len(together) > 1 and set(meant) <= set(together) and (request.sure or request.likely):
        readings = [reader.read(intent.name, [tool]) for tool in together]
        used = [span for reading in readings for span in reading.used]
        unread = unread_in(request.message, used, request.everyday_words)
        return Proposal([request.step(tool) for tool in together], unread=unread, read=used)
    same = meant == [reader.search] and meant[0].params and not nudged(reader, meant[0])[0]
    if same and asks_for_others(reader, intent.name):
        return Proposal(say="notes.no_others", whole=not intent.prose)
    if len(meant) == 1:
        proposal = request.propose(meant[0])
        if proposal and proposal.unread and not edition.has_model:
            proposal = _narrowed(meant[0], request, reader) or proposal
        # Where the model talks, a question is its to answer, and it asks better than a form does.
        given = proposal.steps[-1] if proposal and proposal.steps else {}
        lacks = any(param.required and name not in given for name, param in meant[0].params.items())
        wants_words = intent.prose and (lacks or not meant[0].writes or "?" in request.text)
        return replace(proposal, whole=False) if proposal and wants_words else proposal
    if not (request.sure or (request.likely and intent.handover and request.says(intent.name))):
        return None
    if meant:
        offers = [Offer(edition.words.title(tool), [request.step(tool)]) for tool in meant]
        return Proposal(then="ask", say="notes.help", offers=offers)
    return Proposal(then="handover" if intent.handover else "answer")


def _narrowed(tool: Tool, request: Request, reader: Reader) -> Proposal | None:
    """A listing takes no filter, but words that were not read may single out some of its records."""
    if tool.writes or tool.params or len(tool.yields) != 1:
        return None
    if not request.has_run(tool):
        return Proposal([tool.step()], preliminary=tool.name)
    [kind], message, known = tool.yields.values(), reader.message, request.everyday_words
    pointing = Pointing(
        message, reader.vocabulary, reader.label, reader.today, known, as_shown=reader.as_shown
    )
    pointed = pointing.at(kind, request.records(kind))
    records = [record for group in pointed.groups for record in group]
    used = [*pointed.used, *(tag.span for tag in pointed.tags)]
    unread = unread_in(message, used, known)
    return Proposal(say="outcomes.found", about=records, unread=unread, read=used) if records else None
