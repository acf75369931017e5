"""Get a checked plan from a tap answer, the model or the intent's declared plan, and decide what follows."""

from ...tools.definition.outcomes import Result
from ...tools.dispatch.binding import Step
from ..planning.check import OutOfRange, Plan, PlanRejected, check_steps
from ..planning.declared import declared_plan
from ..planning.model import model_plan
from ..replying.render import menu
from ..runtime.run import Run
from .select_tools import select_tools

MAX_INTENTS = 4
MAX_MISSES = 3


async def plan(run: Run) -> str:
    turn = run.turn
    try:
        found = await _propose(run)
    except OutOfRange as limit:
        found = Plan([limit.step, *limit.skipped])
    except PlanRejected as rejected:  # a tap or a declared plan, neither of which can be repaired
        found = _refusal(run, "not_allowed" if rejected.guard == "subset" else "misread")

    if found is None:
        if guess := next((name for name in turn.guesses if name not in turn.visited), None):
            return _switch(run, guess, sure=False)
        found = Plan(then="ask") if turn.sure else _lost(run)
    if found.then == "urgent":
        turn.urgent = "unspecified"
        return "escalate"
    if found.then in run.assistant.by_name:
        fresh = found.then not in turn.visited
        if not found.steps and fresh and len(turn.visited) < MAX_INTENTS:
            return _switch(run, found.then, sure=True)
        if found.steps:
            turn.waiting = list(dict.fromkeys((found.then, *turn.waiting))) if fresh else turn.waiting
            found.then = "answer"
        else:
            found = Plan() if turn.steps else _lost(run)
    elif not (found.steps or found.say or found.then == "handover" or _begun(run)):
        found = _nothing_to_do(run, found)
    if sum(step.result is None for step in found.steps) > run.calls_left:
        run.over_budget("tool_calls")
        found = Plan(then="handover")
    if found.steps and turn.intent != turn.visited[-1]:
        await select_tools(run)  # an earlier question stands, and needs its own intent's catalogue
    _adopt(run, found)
    if run.pending:
        return "execute"
    return "escalate" if turn.handover else "verify"


async def _propose(run: Run) -> Plan | None:
    turn, intent, catalogue = run.turn, run.intent, await run.catalogue()
    for tool in intent.catalogue:
        # Planning without it would tell the user that what they named does not exist.
        if tool.scopes <= run.ctx.scopes and tool.name not in turn.catalogue:
            turn.preset = []
            return Plan([Step(tool=tool.name, result=Result(outcome="failed", reason="unavailable"))])
    if steps := turn.preset:
        turn.preset = []
        run.trail.note("plan", intent.name, "tap", {"steps": steps, "then": "answer"})
        return Plan(check_steps(run, steps, catalogue))
    if intent.tools and not turn.tools and turn.sure:
        run.trail.note("guard", "scopes", "refused")
        return _refusal(run, "not_allowed")
    fixed = not intent.tools and not intent.prose  # a model could add nothing but a second opinion
    if not (fixed and turn.sure):
        found = await model_plan(run, catalogue) if run.has_model else None
        if found is None:
            if run.has_model:
                run.trail.note("guard", "fallback", "declared")
            turn.modelless = True
        elif fixed and found.then == "answer" and not found.say:
            turn.sure = True
        else:
            return found
    return declared_plan(run, catalogue)


def _begun(run: Run) -> bool:
    """Whether this request has steps already. Those of the message's other requests do not count."""
    return any(step.intent == run.turn.intent for step in run.turn.steps)


def _switch(run: Run, intent: str, *, sure: bool) -> str:
    run.trail.note("route", intent, "rerouted" if sure else "guess", was=run.turn.intent)
    run.turn.intent, run.turn.sure = intent, sure
    run.turn.waiting = [name for name in run.turn.waiting if name != intent]
    return "select_tools"


def _refusal(run: Run, reason: str) -> Plan:
    run.turn.refused = True
    return Plan(say=run.words.say(f"reasons.{reason}"))


def _lost(run: Run) -> Plan:
    """No intent has a use for the message."""
    if run.turn.carried:
        return _ask_again(run)
    run.turn.intent = ""
    # The likeliest intents come first, and tapping one passes the message on, so that it is not typed twice.
    taps = {tap.intent: tap for tap in menu(run)}
    likely = [
        taps.pop(name).model_copy(update={"text": run.turn.text}) for name in run.turn.likely if name in taps
    ]
    return Plan(then="ask", say=run.words.say("notes.menu"), taps=[*likely, *taps.values()])


def _nothing_to_do(run: Run, found: Plan) -> Plan:
    """A plan with no steps and no words is never passed off as a request served."""
    turn, words = run.turn, run.words
    if turn.carried and (run.intent.tools or found.then == "ask"):
        return _ask_again(run)
    if not run.intent.tools and found.then == "answer":
        return Plan(say=words.say(f"intents.{turn.intent}.reply", "notes.help"), taps=found.taps or menu(run))
    return Plan(
        then="ask", say=words.say(f"intents.{turn.intent}.ask", "notes.ask"), taps=found.taps or menu(run)
    )


def _ask_again(run: Run) -> Plan:
    """The message neither answered the open question nor replaced it, so the question stands."""
    turn = run.turn
    turn.misses += 1
    if turn.misses >= MAX_MISSES:
        run.hand_over("unclear")
        return Plan(then="handover")
    turn.notes.append(run.words.say("notes.not_understood"))
    steps, turn.carried, turn.intent = turn.carried, [], turn.carried[0].intent
    return Plan([step.model_copy(update={"bound": None, "round": turn.rounds + 1}) for step in steps])


def _adopt(run: Run, found: Plan) -> None:
    turn = run.turn
    if turn.then == "replan" and found.steps:
        for step in turn.steps:
            step.quiet |= step.round == turn.rounds
    turn.rounds += 1
    turn.notes += filter(None, [turn.say])
    turn.steps += found.steps
    turn.then, turn.say, turn.prose = found.then, found.say, found.prose
    turn.taps += found.taps
