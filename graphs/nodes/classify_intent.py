"""Start a turn: screen for urgency, then choose the intent without a model."""

from ...tools.digest import digest
from ...tools.dispatch.binding import Step
from ...tools.storage.audit import Trail
from ..planning.declared import PROBABLE, filled_intents
from ..reading import pick, yes_or_no
from ..routing.router import Route
from ..runtime.run import Run
from ..state import Message, Tap, Turn


async def classify_intent(run: Run) -> str:
    if run.turn.question:
        run.turn.typed = True
        return "ask_user"
    message = run.receive(run.messages[-1])
    tap = _tapped(run, message)
    await _begin(run, message, sets_language=tap is None)
    turn, memory = run.turn, run.memory

    if tap:
        turn.text, turn.preset, turn.screened = tap.text or tap.label, tap.steps, tap.screened
        turn.tapped = bool(tap.steps)
        if tap.intent in run.assistant.by_name:
            return _routed(run, tap.intent, "tap")
    elif not turn.carried and not memory.invited and _is_bare_answer(message):
        run.trail.note("route", "", "nothing_open")
        turn.refused = bool(message.question_id)
        turn.notes.append(run.words.say("notes.stale" if turn.refused else "notes.nothing_open"))
        turn.taps = memory.taps
        return "respond"

    urgent, route = await run.services.classify(turn.text, turn.versions["prompts"])
    if route.also:
        turn.clauses = dict(zip((route.intent, *route.also), route.clauses, strict=False))
    turn.waiting = [name for name in dict.fromkeys((*route.also, *turn.waiting)) if name != route.intent]
    if urgent and not turn.screened:
        turn.urgent, turn.intent = urgent, route.intent if route.sure else ""
        run.trail.note("route", turn.intent, "urgent", confidence=round(route.confidence, 3), flag=urgent)
        return "escalate"
    if route.sure:
        return _routed(run, route.intent, "sure", route.confidence)
    turn.likely, turn.confidence = list(route.ranked[:2]) * route.in_scope, round(route.confidence, 2)
    first, *turn.guesses = _guesses(run, route)
    return _routed(run, first, "follow_up" if first == memory.intent else "unsure", route.confidence)


async def _begin(run: Run, message: Message, *, sets_language: bool) -> None:
    old, memory = run.turn, run.memory
    if old.trail.events:
        old.versions = run.services.versions.choose(run.caller, old.versions)
        await run.services.store.record(run.stamp, old.trail)
    # A confirmed step is never carried over: the ledger, under its own turn, has the truth about it.
    carried = [
        Step(tool=s.tool, args=s.args, bound=s.bound, intent=s.intent, said=s.said)
        for s in run.pending
        if not s.confirmed
    ]
    memory.owner, memory.turns = run.caller.user_id, memory.turns + 1
    run.reply = None
    run.turn = Turn(
        trail=Trail(turn_id=digest(run.thread_id, message.id, memory.turns, length=20)),
        text=message.content,
        path=["classify_intent"],
        carried=[step for step in carried if step.intent in run.assistant.by_name],
        waiting=[name for name in old.waiting if carried and name in run.assistant.by_name],
        clauses=old.clauses if carried else {},
        misses=old.misses if carried else 0,
    )
    run.turn.clauses = {name: text for name, text in run.turn.clauses.items() if name in run.turn.waiting}
    run.hear(message, sets_language=sets_language)


def _tapped(run: Run, message: Message) -> Tap | None:
    taps = run.memory.taps
    index = pick(message.content, [tap.label for tap in taps]) if taps and not message.question_id else None
    if index is None:
        return None
    # Stray words such as "emergency" resemble the tap that waves the guidance away, and mean the opposite.
    exact = message.content.removesuffix("번") in (str(index + 1), taps[index].label)
    return taps[index] if exact or not taps[index].screened else None


def _is_bare_answer(message: Message) -> bool:
    text = message.content
    if message.question_id:
        return yes_or_no(text) is not None or text.isdecimal()
    # "Cancel it" turns down an open question, but with none open it is a request.
    return yes_or_no(text) is not None and yes_or_no(text, action="cancel?") is not None


def _guesses(run: Run, route: Route) -> list[str]:
    """Intents to try when the router is unsure. The planner confirms the first or names the right one."""
    intents, current = run.assistant.by_name, run.memory.intent
    guesses = list(route.ranked[:2])
    if not route.in_scope:
        small_talk = [name for name, intent in intents.items() if not intent.tools and not intent.handover]
        guesses = small_talk[:1] + guesses
    if current in intents and (intents[current].tools or intents[current].prose):
        stays = run.turn.carried or not route.in_scope or (current in guesses and route.confidence < PROBABLE)
        guesses.insert(0 if stays else 1, current)
    return list(dict.fromkeys([*guesses, *filled_intents(run)]))


def _routed(run: Run, intent: str, how: str, confidence: float = 1) -> str:
    run.turn.intent, run.turn.sure = intent, how in ("sure", "tap")
    run.trail.note("route", intent, how, confidence=round(confidence, 3))
    if run.turn.sure and run.intent.handover and not run.turn.waiting:
        run.hand_over("person")
        return "escalate"
    return "select_tools"
