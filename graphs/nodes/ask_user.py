"""Wait for the user. The graph's only interrupt is here, and nothing here has a side effect."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from langgraph.types import interrupt

from ...tools.definition.outcomes import Result
from ...tools.definition.params import Param
from ...tools.dispatch.binding import pinned
from ...tools.dispatch.steps import Step
from ..definition.wording import Wording
from ..executing.answers import apply_answer, read_answer
from ..planning.accounting import note_unread
from ..planning.declared import reader_for
from ..planning.history import asked, remember
from ..planning.rounds import skip_dependants
from ..reading import courtesy, named, opens_with_yes, pick, yes_or_no
from ..reading.gloss import answer_in_english
from ..runtime.intake import rejection
from ..runtime.run import Run
from ..state import Incoming, MovedOn, Question
from ..understanding.agreement import agrees, choice_beside, is_stalling
from ..understanding.reader import Reader

STRIKE_WORDS = 8


async def ask_user(run: Run) -> None:
    turn, question = run.turn, run.turn.question
    assert question
    if run.last_message["role"] == "user":  # the answer came as a new message, and not as a resume
        message = run.services.receive(run.last_message)
    else:
        message = await _resumed(run)
        run.outgoing.append(message.stored())
    turn.versions = run.services.versions.choose(run.caller, turn.versions)
    turn.question, run.reply = None, None

    danger = await run.danger_in(message, is_label=message.content in question.labels)
    verdict = None if danger else await _answer(run, question, message)
    if verdict is None:  # a correction, a new topic or an emergency: each is a turn of its own
        remember(turn, run.memory, run.edition)
        turn.task.ending = MovedOn(
            asked=asked(question, turn.task.steps, run.memory.seen, run.edition),
            terms=question.terms,
            choice=question.param * (question.kind == "choice"),
            agreed=not danger and _opens_with_yes(run, question, message),
        )
    turn.trail.note("answer", question.kind, verdict or "replaced", question=question.id)


async def _resumed(run: Run) -> Incoming:
    """Pause until there is an answer. One from a parent graph has not been through intake yet."""
    reply = first = run.reply or {}
    while True:
        try:
            return await run.services.intake(interrupt(reply))
        except ValueError as error:
            why = rejection(run.edition.words, getattr(error, "reason", "empty"))
            reply = {**first, "text": f"{why}\n{first['text']}"}


async def _answer(run: Run, question: Question, message: Incoming) -> str | None:
    """Apply the message to the waiting step, if it is an answer. Doubt is never a yes."""
    turn, task, text, edition = run.turn, run.turn.task, message.content, run.edition
    steps = [task.steps[at] for at in question.steps]
    step, tool = steps[0], edition.subset(task.intent).get(steps[0].tool)
    param = tool.param_at(question.param) if tool else None
    reader = reader_for(turn, run.memory, edition, run.now, await run.catalogue(), text)
    reader = replace(reader, pending=task.pending, asked=question.param)
    if question.terms:
        agreed, index = (
            _agreement(text, question, steps, edition.locale),
            _struck(text, question, edition.words),
        )
        if (
            agreed is None
            and tool
            and len(steps) == 1
            and agrees(reader, task.intent, tool, step, question.terms[0].question)
        ):
            agreed = True
    else:
        agreed, index = (
            yes_or_no(text, question.text, edition.locale),
            pick(text, question.labels, edition.locale) if question.labels else None,
        )

    if index is None and question.kind == "choice" and not (edition.has_model or message.question_id):
        index, aside = choice_beside(reader, question.labels)
        note_unread(turn, edition.words, (), aside or None)
    if message.question_id not in (None, question.id):
        if agreed is None and index is None and not text.isdecimal():
            return None
        run.hear(message, sets_language=False)
        turn.question = question
        turn.remark(edition.words.say("notes.stale"), "refusal")
        return "stale"
    if (question.terms and index is not None) or (
        agreed is False and index is None and not (param and param.base is bool)
    ):
        run.hear(message, sets_language=False)
        for declined in steps if index is None else [steps[index]]:
            declined.finish(Result(outcome="refused", reason="declined"))
        skip_dependants(task, tool, edition.tools)
        task.offers = []
        return "no" if index is None else "struck"
    if question.terms and agreed:
        in_time = _hear_in_time(run, question, message)
        for each, terms in zip(steps, question.terms, strict=True):
            each.confirm(terms) if in_time else each.bind(None)
        if not in_time:
            turn.remark(edition.words.say("notes.expired"))
        return "yes" if in_time else "expired"
    # Any words fit a text, so neither the reader nor a model may be left to take "ok" for one.
    takes_text = bool(param and param.item is str)
    if takes_text and agreed is None:
        agreed = yes_or_no(text.rstrip(". …"), question.text, edition.locale)
    if (
        (turn.local_first or not edition.has_model or takes_text)
        and index is None
        and (note := _in_passing(reader, question, agreed, param))
    ):
        run.hear(message, sets_language=False)
        turn.question = question
        turn.remark(edition.words.say(f"notes.{note}"))
        return "waiting"
    if tool is None or param is None:
        return None
    shows_records = bool(tool.selects and not tool.writes)
    if question.kind == "choice" and index is not None:
        _hear_in_time(run, question, message, ages=shows_records)
        step.args = pinned(tool, step, question.param, question.index, question.values[index]).args
        step.said = ""
        return "chosen"
    said = text if index is None else question.labels[index]
    fixed = question.values[index] if index is not None and question.values else None
    if message.number and param.base is int:  # no reader can see the digits behind its placeholder
        fixed = said
    found = await read_answer(run, replace(reader, text=said), step, fixed, is_label=index is not None)
    if found is None:
        return None
    _hear_in_time(run, question, message, ages=shows_records)
    apply_answer(run, step, found, said, message)
    return "chosen" if question.kind == "choice" else "given"


def _in_passing(reader: Reader, question: Question, agreed: bool | None, param: Param | None) -> str:
    """The note for a message that neither answers the question nor asks for anything else."""
    if is_stalling(reader.message):
        return "take_your_time"
    if courtesy(reader.text, reader.message.language) == "thanked" or (
        agreed and not (param and param.base is bool)
    ):
        return "say_yes" if question.terms else "still_need"
    if (
        question.terms
        and reader.message.is_glossed
        and answer_in_english(reader.text, reader.message.language)
    ):
        return "say_yes"  # It is all words of an answer, yet neither a yes nor a no.
    return ""


def _opens_with_yes(run: Run, question: Question, message: Incoming) -> bool:
    current = message.question_id in (None, question.id) and not _has_expired(run, question)
    asked_about = [terms.question for terms in question.terms]
    return bool(asked_about and current and run.edition.has_model) and opens_with_yes(
        message.content, asked_about, run.edition.locale
    )


def _agreement(text: str, question: Question, steps: Sequence[Step], language: str) -> bool | None:
    """A verb may be echoed, as in "yes, cancel them", only if it is the verb of every write."""
    action = question.terms[0].question if len({step.tool for step in steps}) == 1 else ""
    agreed = yes_or_no(text, action, language)
    numbered = pick(text, ["1", "2"]) if agreed is None and len(text) < 3 else None
    return agreed if numbered is None else numbered == 0


def _struck(text: str, question: Question, words: Wording) -> int | None:
    """Which one of several writes the customer leaves out. The rest are asked about again, never run."""
    if len(question.terms) == 1:
        return None
    for at, label in enumerate(question.labels[2:]):
        if text in (label, str(at + 3)):
            return at
    cue = next(
        (cue for cue in words.lines("words.except") if re.search(rf"(?<![a-z]){cue}(?![a-z])", text.lower())),
        None,
    )
    if cue is None or len(text.split()) > STRIKE_WORDS:
        return None
    rest = re.sub(cue, " ", text, flags=re.I)
    by_letter = [
        at
        for at, letter in enumerate(question.values)
        if re.search(rf"(?<![A-Za-z']){letter}(?![A-Za-z'])", rest)
    ]
    found = by_letter or named(rest, [terms.question for terms in question.terms])
    return found[0] if len(found) == 1 else None


def _hear_in_time(run: Run, question: Question, message: Incoming, *, ages: bool = False) -> bool:
    """Hear the answer. If it is late or `ages`, what was read before the question is only remembered."""
    run.hear(message, sets_language=False)
    if (late := _has_expired(run, question)) or ages:
        run.memory.seen.age()
    return not late


def _has_expired(run: Run, question: Question) -> bool:
    lifetime = timedelta(minutes=run.services.settings.confirmation_minutes)
    return run.ctx.now - datetime.fromisoformat(question.asked_at) > lifetime
