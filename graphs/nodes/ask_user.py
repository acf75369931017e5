"""Wait for the user. The graph's only interrupt is here, and nothing here has a side effect."""

from datetime import datetime, timedelta

from langgraph.types import interrupt

from ...tools.definition.outcomes import Result
from ...tools.definition.params import Param
from ...tools.dispatch.binding import pinned
from ..planning.check import Checker, OutOfRange, PlanRejected
from ..planning.declared import request_for
from ..planning.history import remember
from ..planning.rounds import skip_dependants
from ..reading import pick, yes_or_no
from ..replying.receipts import receipt
from ..runtime.intake import rejection
from ..runtime.run import Run
from ..state import Incoming, MovedOn, Question

SHORT_ANSWER_WORDS = 4
MAX_ANSWERS = 12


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
        turn.task.ending = MovedOn()
    turn.trail.note("answer", question.kind, verdict or "replaced", question=question.id)


async def _resumed(run: Run) -> Incoming:
    """Pause until there is an answer. One from a parent graph has not been through intake yet."""
    reply = asked = run.reply or {}
    while True:
        try:
            return await run.services.intake(interrupt(reply))
        except ValueError as error:
            why = rejection(run.edition.words, getattr(error, "reason", "empty"))
            reply = {**asked, "text": f"{why}\n{asked['text']}"}


async def _answer(run: Run, question: Question, message: Incoming) -> str | None:
    """Apply the message to the waiting step, if it is an answer. Doubt is never a yes."""
    turn, task, text, edition = run.turn, run.turn.task, message.content, run.edition
    step = task.pending[0]
    tool = edition.subset(task.intent).get(step.tool)
    param = tool.params.get(question.param) if tool else None
    agreed, index = yes_or_no(text, action=question.text), None
    if question.terms is None:
        index = pick(text, question.labels) if question.labels else None
    elif agreed is None and len(text) < 3 and (number := pick(text, ["1", "2"])) is not None:
        agreed = number == 0

    if message.question_id not in (None, question.id):
        if agreed is None and index is None and not text.isdecimal():
            return None
        run.hear(message, sets_language=False)
        turn.question = question
        turn.remark(edition.words.say("notes.stale"), "refusal")
        return "stale"
    if agreed is False and index is None and not (param and param.base is bool):
        run.hear(message, sets_language=False)
        step.finish(Result(outcome="refused", reason="declined"))
        skip_dependants(task, tool, edition.tools)
        task.offers = []
        return "no"
    if question.terms and agreed:
        if _hear_in_time(run, question, message):
            step.confirm(question.terms)
            return "yes"
        step.bind(None)
        turn.remark(edition.words.say("notes.expired"))
        return "expired"
    if tool is None or param is None or (question.kind == "choice" and index is None):
        return None
    if question.kind == "choice" and index is not None:
        _hear_in_time(run, question, message)
        step.args = pinned(step, param, question.index, question.values[index]).args
        step.said = ""
        return "chosen"
    if index is None and not await _is_plain_value(run, text, param):
        return None

    run.memory.emails |= message.emails
    said = text if index is None else question.labels[index]
    request = request_for(turn, run.memory, edition, run.ctx.now, (), said)
    fixed = question.values[index] if index is not None and question.values else None
    if (value := request.value(param, asked=True) if fixed is None else fixed) is None:
        return None
    _hear_in_time(run, question, message)
    turn.answers = [*turn.answers, said][-MAX_ANSWERS:]
    stated = (
        {} if value == said else {n: v for n, v in request.read(tool).items() if not tool.params[n].record}
    )
    checker = Checker(turn, run.memory, edition, run.ctx.scopes, ())
    try:
        for name, given in {**stated, param.name: value}.items():
            sealed = given == said and message.number
            step.args = {**step.args, name: sealed or checker.value(tool, tool.params[name], given)}
    except OutOfRange as limit:
        turn.remark(receipt(edition.words, tool, limit.steps[0]))
    except PlanRejected:
        turn.remark(edition.words.say("notes.not_understood"))
    return "given"


def _hear_in_time(run: Run, question: Question, message: Incoming) -> bool:
    """Hear the answer. After a long wait, what was read before the question counts as only remembered."""
    run.hear(message, sets_language=False)
    lifetime = timedelta(minutes=run.services.settings.confirmation_minutes)
    if late := run.ctx.now - datetime.fromisoformat(question.asked_at) > lifetime:
        run.memory.seen.age()
    return not late


async def _is_plain_value(run: Run, text: str, param: Param) -> bool:
    """Whether code may take the text as the value, rather than leave it to the router and the planner."""
    free = param.base is str and param.mark in ("", "composed")
    most = 1 if param.mark == "people" else SHORT_ANSWER_WORDS  # "three, one vegan" is more than a count
    if not free and run.edition.has_model and len(text.split()) > most:
        return False
    ranking = await run.services.route(text, run.edition.prompts)
    return not (ranking.sure and ranking.intent != run.turn.task.intent)
