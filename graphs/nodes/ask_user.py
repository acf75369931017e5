"""Wait for the user. The graph's only interrupt is here, and nothing here has a side effect."""

from datetime import datetime, timedelta

from langgraph.types import interrupt

from ...tools.definition.outcomes import Result
from ...tools.definition.params import Param
from ...tools.dispatch.binding import pinned
from ..planning.check import OutOfRange, PlanRejected, check_value
from ..planning.declared import Request
from ..planning.history import remember
from ..reading import pick, yes_or_no
from ..replying.render import step_text
from ..runtime.run import Run
from ..runtime.versions import NO_MODEL
from ..state import Message, Question
from .execute import skip_dependants

SHORT_ANSWER_WORDS = 4
MAX_ANSWERS = 12


async def ask_user(run: Run) -> str:
    turn, question = run.turn, run.turn.question
    assert question
    message = run.receive(run.messages[-1] if turn.typed else interrupt(run.reply))
    if not turn.typed:
        run.said.append(message.stored())
    turn.versions = run.services.versions.choose(run.caller, turn.versions)
    turn.typed, turn.question, run.reply = False, None, None

    verdict = await _answer(run, question, message)
    if verdict is None:  # a correction, a new topic or an emergency: each is a turn of its own
        run.trail.note("answer", question.kind, "replaced", question=question.id)
        remember(run)
        return "classify_intent"
    run.trail.note("answer", question.kind, verdict, question=question.id)
    return "execute"


async def _answer(run: Run, question: Question, message: Message) -> str | None:
    """Apply the message to the waiting step, if it is an answer. Doubt is never a yes."""
    turn, text = run.turn, message.content
    step = turn.steps[question.step]
    tool = run.subset(step.intent).get(step.tool)
    param = tool.params.get(question.param) if tool else None
    agreed = yes_or_no(text, action=question.text)
    if question.kind == "confirmation":
        index = None
        if agreed is None and text in ("1", "2", "1번", "2번"):
            agreed = text[0] == "1"
    else:
        index = pick(text, question.labels) if question.labels else None

    if message.question_id not in (None, question.id):
        if agreed is None and index is None and not text.isdecimal():
            return None
        run.hear(message, sets_language=False)
        turn.question, turn.refused = question, True
        turn.notes.append(run.words.say("notes.stale"))
        return "stale"
    if agreed is False and index is None and not (param and param.base is bool):
        run.hear(message, sets_language=False)
        step.result = Result(outcome="refused", reason="declined")
        skip_dependants(run, tool)
        return "no"
    if question.kind == "confirmation":
        return _confirm(run, question, message) if agreed else None
    if tool is None or param is None or (question.kind == "choice" and index is None):
        return None
    if index is None and not await _is_plain_value(run, text, param):
        return None
    if question.kind == "choice" and index is not None:
        run.hear(message, sets_language=False)
        step.said = ""
        turn.steps[question.step] = pinned(step, param, question.index, question.values[index])
        return "chosen"

    run.memory.emails |= message.emails
    said = text if index is None else question.labels[index]
    request = Request(run, (), said)
    fixed = question.values[index] if index is not None and question.values else None
    value = request.value(param, asked=True) if fixed is None else fixed
    if value is None:
        return None
    run.hear(message, sets_language=False)
    turn.answers = [*turn.answers, said][-MAX_ANSWERS:]
    stated = {name: v for name, v in request.read(tool).items() if tool.params[name].record is None}
    try:
        for name, given in {**({} if value == said else stated), param.name: value}.items():
            step.args = {**step.args, name: check_value(run, tool, tool.params[name], given)}
    except OutOfRange as limit:
        turn.notes.append(step_text(run, limit.step))
    except PlanRejected:
        turn.notes.append(run.words.say("notes.not_understood"))
    return "given"


def _confirm(run: Run, question: Question, message: Message) -> str:
    run.hear(message, sets_language=False)
    lifetime = timedelta(minutes=run.services.settings.confirmation_minutes)
    if run.now - datetime.fromisoformat(question.asked_at) > lifetime:
        run.turn.notes.append(run.words.say("notes.expired"))
        return "expired"
    run.turn.steps[question.step].confirmed = question.digest
    return "yes"


async def _is_plain_value(run: Run, text: str, param: Param) -> bool:
    """Whether code may take the text as the value, rather than leave it to the router and the planner."""
    free = param.base is str and param.mark in ("", "composed")
    most = 1 if param.mark == "people" else SHORT_ANSWER_WORDS  # "three, one vegan" is more than a count
    if not free and run.turn.versions["model"] != NO_MODEL and len(text.split()) > most:
        return False
    urgent, route = await run.services.classify(text, run.turn.versions["prompts"])
    return not urgent and not (route.sure and route.intent != run.turn.intent)
