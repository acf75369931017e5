"""The one place where a reply is put together. It is a pure function of the turn and its texts."""

from collections import Counter

from ...tools import Offer, Record
from ...tools.definition.records import records_in
from ...tools.definition.stored import restored
from ...tools.dispatch.steps import Step
from ..definition.assistant import DOCUMENTS
from ..definition.edition import Edition
from ..reply import Choice, Reply, Status, Versions
from ..state import Ask, Speech, Task, Turn
from .receipts import MAX_CARDS, action_for, cards, receipt, step_values, subject

MAX_OFFERS = 10
ByTask = list[tuple[Task, list[Step]]]
"""Each task, with the steps that its reply tells of."""


def render(turn: Turn, edition: Edition, thread_id: str, *, explain_no_model: bool = False) -> Reply:
    words, tools = edition.words, edition.tools
    by_task = [(task, _shown(turn, task, edition)) for task in turn.tasks]
    shown = [step for _, steps in by_task for step in steps]
    records = _records(turn, shown, edition)
    paragraphs = _paragraphs(turn, by_task, edition, len(records) - MAX_CARDS) or [words.say("notes.ask")]
    paragraphs += [words.say("notes.no_model")] * explain_no_model
    labels = turn.question.labels if turn.question else [o.label for o in _offers(turn, by_task, edition)]
    return Reply(
        thread_id=thread_id,
        turn_id=turn.trail.turn_id,
        intent=turn.task.intent or None,
        urgent=bool(turn.danger),
        text="\n".join(dict.fromkeys(paragraphs)),
        status=_status(turn, shown),
        choices=[Choice(label=label) for label in labels],
        cards=cards(words, records[:MAX_CARDS]),
        actions=[action_for(words, tools.get(s.tool), s) for s in shown if edition.writes(s.tool)],
        question_id=turn.question and turn.question.id,
        ticket_id=turn.handover and turn.handover.ticket,
        language=edition.language,
        versions=Versions(**{**edition.labels, **({} if edition.has_model else {"model": None})}),
        usage=turn.spent.since(turn.reported),
    )


def spoken(turn: Turn, task: Task, edition: Edition) -> Speech:
    """The task's speech, unless the model wrote it in the hope of results that did not come."""
    steps = [step for step in task.this_round if step.purpose != "refresh"]
    came = all(_as_hoped(step, edition) for step in steps)
    cut_short = task is turn.task and turn.handover and turn.handover.reason != "person"
    return Speech() if task.speech.kind == "prose" and (cut_short or not came) else task.speech


def _as_hoped(step: Step, edition: Edition) -> bool:
    """Words may lead up to a write that is still to be asked about, but not to a read that has not run."""
    if step.result is None:
        return edition.writes(step.tool)
    if step.result.reason == "declined":  # the plan itself turned it down
        return True
    return step.result.outcome == "ok" and (edition.writes(step.tool) or step.result.data not in (None, []))


def offers(turn: Turn, edition: Edition) -> list[Offer]:
    """The answers to tap that come with a reply which asks no question."""
    by_task = [(task, _shown(turn, task, edition)) for task in turn.tasks]
    return [] if turn.question else _offers(turn, by_task, edition)


def _offers(turn: Turn, by_task: ByTask, edition: Edition) -> list[Offer]:
    words, task = edition.words, turn.task
    offered = [offer for each in turn.tasks for offer in spoken(turn, each, edition).offers]
    offered += next((each.offers for each, shown in reversed(by_task) if shown), [])

    def go_on(task: Task, steps: list[Step] | None = None) -> Offer:
        label = words.say("notes.continue", values={"title": words.intent(task.intent)})
        steps = None if any(step.only_if for step in steps or ()) else steps  # its words hold the condition
        planned = [{"tool": step.tool, **step.args} for step in steps or ()]
        return Offer(label, planned, intent=task.intent, message="" if steps else task.text)

    # After emergency guidance, the user decides whether their routine request still matters.
    if turn.danger and turn.set_aside:
        offered.append(go_on(turn.set_aside, turn.set_aside.steps))
    elif turn.danger and edition.subset(task.intent):
        offered.append(go_on(task))
    elif turn.danger and turn.text and not turn.warned:
        offered.append(Offer(words.say("notes.not_urgent"), message=turn.text))
    if task.intent == DOCUMENTS and not edition.has_model:  # nothing has judged whether it was a request
        acting = {intent.name for intent in edition.assistant.intents if intent.tools or intent.handover}
        likely = (name for name in task.route.likely[:1] if name in acting)
        offered += [Offer(words.intent(name), intent=name, message=task.text) for name in likely]
    offered += [go_on(waiting) for waiting in turn.waiting]
    offered += [offer for note in turn.remarks for offer in note.offers]
    return list({offer.label: offer for offer in offered}.values())[:MAX_OFFERS]


def menu(edition: Edition, scopes: frozenset[str]) -> list[Offer]:
    """What a user with these scopes can ask for."""
    return [
        Offer(edition.words.intent(intent.name), intent=intent.name)
        for intent in edition.assistant.intents
        if intent.handover or any(tool.scopes <= scopes for tool in intent.tools)
    ]


def _shown(turn: Turn, task: Task, edition: Edition) -> list[Step]:
    """The task's steps that have ended since the last reply, and that the customer should hear of."""
    gave_up = task is turn.task and turn.handover and turn.handover.reason == "budget"
    shown: list[Step] = []
    for at, step in enumerate(task.steps):
        if step.state.name != "done":
            continue
        if edition.writes(step.tool):
            shown.append(step)
        elif step.state.result.outcome != "ok":
            shown += [step] * (step.state.result.reason != "skipped")
        elif (step.purpose == "answer" or _is_one_of_several(step, task, edition)) and not gave_up:
            shown += [step] * (not any(_replaces(later, step, edition) for later in task.steps[at + 1 :]))
    return shown


def _is_one_of_several(step: Step, task: Task, edition: Edition) -> bool:
    """A read that returns the record it takes seems to feed its next call, but each was asked for."""
    tool = edition.tools.get(step.tool)
    if step.purpose != "feed" or tool is None or tool.selects.keys().isdisjoint(tool.yields):
        return False
    return any((s.tool, s.round, s.purpose) == (step.tool, step.round, "answer") for s in task.steps)


def _replaces(later: Step, step: Step, edition: Edition) -> bool:
    """Whether a later read took this one's record as `Latest` and returned it anew."""
    if edition.writes(later.tool) or not step.found or later.found != step.found:
        return False
    return edition.tools[later.tool].takes_latest


def _receipts(task: Task, shown: list[Step], edition: Edition) -> list[str]:
    """Where one tool has several writes, a receipt that does not say which of them it is for is made to."""
    words, tools = edition.words, edition.tools
    texts = [receipt(words, tools.get(step.tool), step) for step in shown]
    calls, named = Counter(step.tool for step in task.steps), []
    for step, text in zip(shown, texts, strict=True):
        vague = texts.count(text) > 1 or (step.result and step.result.outcome != "ok")
        about = subject(words, tools.get(step.tool), step) if vague and edition.writes(step.tool) else ""
        named.append(f"{text} ({about})" if about and calls[step.tool] > 1 and about not in text else text)
    return named


def _paragraphs(turn: Turn, by_task: ByTask, edition: Edition, more_cards: int) -> list[str]:
    words, handover, parts = edition.words, turn.handover, list[str]()
    ticket = {"ticket": handover and handover.ticket}
    if turn.danger:
        parts.append(words.say(f"urgent.{turn.danger}"))
        parts.append(words.say("ticket.urgent" if ticket["ticket"] else "ticket.delayed", values=ticket))
    left = Counter(step.tool for step in (turn.set_aside.steps if turn.set_aside else ()))
    left -= Counter(step.tool for step in turn.steps)
    titles = [words.title(tool) for tool in left if edition.writes(tool)]
    set_aside = words.say("notes.set_aside", values={"title": words.show(titles)}) if titles else ""
    parts.append(set_aside)
    parts += _remarks(turn, by_task)
    talked = told = False
    for task, shown in by_task:
        speech, receipts = spoken(turn, task, edition), _receipts(task, shown, edition)
        receipts = [text for text in receipts if not (speech.text and text == words.say("outcomes.found"))]
        # Words that follow a round explain its results. Those that come with its steps lead up to them.
        wrote = any(edition.writes(step.tool) for step in shown)
        follows = isinstance(task.ending, Ask) or (speech.kind == "prose" and (wrote or not task.this_round))
        parts += [*receipts, speech.text] if follows else [speech.text, *receipts]
        talked |= speech.kind == "prose" and edition.can_write(task.intent)
        told |= wrote
    # Whatever the model has said, code also says what was done.
    if talked and not (told or turn.question):
        wrote = turn.follows_write or any(edition.writes(step.tool) for step in turn.steps)
        values = {"further": wrote, "yet": isinstance(turn.task.ending, Ask)}
        parts = [part for part in parts if part != set_aside or not values["yet"]]  # they are still at it
        parts.append(words.say("notes.nothing_changed", values=values))
    if more_cards > 0 and not (turn.question and turn.question.terms):  # a yes covers them all
        parts.append(words.say("questions.more", values={"count": more_cards}))
    if handover and not turn.danger:
        parts.append(words.say(f"ticket.because.{handover.reason}", default=""))
        parts.append(words.say("ticket.opened", values=ticket))
    if not turn.question or turn.asked == 1:
        parts += [words.say("notes.waiting", values={"title": words.intent(t.intent)}) for t in turn.waiting]
    return [part for part in (*parts, turn.question and turn.question.text) if part]


def _remarks(turn: Turn, by_task: ByTask) -> list[str]:
    """Staff get all of a message that is only passed on, and a confirmation says what was understood."""
    steps = (step for _, shown in by_task for step in shown)
    passed_on = turn.handover and all(step.result and step.result.queue for step in steps)
    needless = {"unread": passed_on, "guess": turn.question and turn.question.terms}
    return [note.text for note in turn.remarks if not needless.get(note.kind)]


def _status(turn: Turn, shown: list[Step]) -> Status:
    if any(speech.kind == "refusal" for speech in (*turn.remarks, turn.task.speech)) and not turn.danger:
        return "refused"
    if turn.question:
        return "needs_confirmation" if turn.question.kind == "confirmation" else "needs_input"
    if turn.handover:
        return "escalated"
    results = [step.result for step in shown if step.result]
    if results and all(r.outcome == "refused" for r in results):
        return "answered" if all(r.reason in ("declined", "condition") for r in results) else "refused"
    return "needs_input" if isinstance(turn.task.ending, Ask) else "answered"


def _records(turn: Turn, shown: list[Step], edition: Edition) -> list[Record]:
    values = [step_values(edition.tools.get(step.tool), step)["result"] for step in shown]
    for task in turn.tasks:
        about, kinds = spoken(turn, task, edition).about, edition.assistant.records
        values += [restored(kinds[kind], data) for kind, data in about or () if kind in kinds]
    for at in turn.question.steps if turn.question and turn.question.terms else ():
        values.append(step_values(edition.tools.get(turn.task.steps[at].tool), turn.task.steps[at]))
    return list({(record.kind, record.id): record for record in records_in(values, nested=False)}.values())
