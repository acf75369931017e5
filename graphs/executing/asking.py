"""Opening the turn's question for what one step needs, or for the confirmation of several writes."""

from collections.abc import Sequence

from ...tools.definition.records import records_in
from ...tools.digest import digest
from ...tools.dispatch.binding import Need
from ...tools.dispatch.seen_records import SeenRecords
from ...tools.dispatch.steps import Step
from ..definition.edition import Edition
from ..replying.decisions import named
from ..replying.questions import worded_question
from ..state import MAX_MISSES, Handover, Question, Turn


def ask(turn: Turn, needs: Sequence[tuple[Step, Need]], edition: Edition, seen: SeenRecords) -> None:
    words, (first, need) = edition.words, needs[0]
    notes = list[str]()
    for step, each in needs:
        values = edition.tools[step.tool].parse(step.bound or {})
        if each.again:
            names = (f"tools.{step.tool}.revised", "notes.changed") if each.terms else ("notes.masked",)
            notes.append(words.say(*names, values=values))
        if each.terms and each.terms.settled:
            about = named(words, edition.tools[step.tool], step)
            done = list(map(words.word, each.terms.done))
            name = "rest" if done else each.terms.settled
            notes.append(words.say(f"desk.repeating.{name}", values={"tool": about, "done": done}))
        if seen.remembered([*records_in(values, nested=False), *each.records]):
            turn.remark(words.say("notes.remembered"))
    turn.asked += 1
    tool, terms = edition.tools[first.tool], [each.terms for _, each in needs if each.terms]
    text, labels, values = worded_question(words, tool, need, terms, first.args)
    if need.kind == "value" and tool.param_at(need.param):
        notes += _how_to_give(first, need.param, edition)
    if terms and terms == turn.left_open.terms and turn.asked == 1 and not turn.task.speech.text:
        notes.append(words.say("notes.say_yes"))
    if 0 < len(terms) < sum(edition.writes(step.tool) for step in turn.task.pending):
        notes.append(words.say("notes.later"))
    turn.question = Question(
        id=digest(turn.trail.turn_id, turn.asked, "".join(each.digest for each in terms), length=20),
        kind=need.kind,
        steps=[at for at, step in enumerate(turn.task.steps) if any(step is asked for asked, _ in needs)],
        param=need.param,
        index=need.index,
        terms=terms,
        text="\n".join(dict.fromkeys((*notes, text))),
        labels=labels,
        values=values,
        asked_at=turn.now,
    )
    if need.kind == "value" and tool.param_at(need.param):
        turn.handover = _in_vain(turn, first, need.param, edition) or turn.handover


def _how_to_give(step: Step, path: str, edition: Edition) -> list[str]:
    """What a customer from elsewhere cannot know: our currency, and that their number needs its code."""
    words, currency = edition.words, edition.assistant.currency
    kinds, missed = edition.vocabulary.slot(edition.tools[step.tool], path).kinds, path in step.unclear
    if "phone" in kinds and edition.assistant.region and (missed or words.is_abroad):
        return [words.say("notes.country_code")]
    if "amount" in kinds and currency and missed:
        return [words.say("notes.currency", values={"currency": currency})]
    return []


def _in_vain(turn: Turn, step: Step, path: str, edition: Edition) -> Handover | None:
    """A person takes over if nothing here could read the answer, or if answers keep changing nothing."""
    task, earlier = turn.task, turn.set_aside
    planned = callable(edition.assistant.by_name[task.intent].plan) or (
        edition.has_model and not turn.modelless
    )
    readable = edition.vocabulary.slot(edition.tools[step.tool], path).kinds
    if not (planned or readable or (turn.question and turn.question.labels)):
        return Handover(reason="no_plan")
    stuck = (
        earlier and turn.asked == 1 and any((s.tool, s.args) == (step.tool, step.args) for s in earlier.steps)
    )
    task.misses = earlier.misses + 1 if earlier and stuck else task.misses
    return Handover(reason="unclear") if task.misses >= MAX_MISSES else None
