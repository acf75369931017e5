"""Putting a reply together, and recording it before anyone sees it."""

from collections import Counter
from itertools import takewhile

from ...tools import Record
from ...tools.definition.records import records_in
from ...tools.definition.tool import apply
from ...tools.dispatch.backend import log_fault
from ...tools.dispatch.binding import Step
from ..planning.declared import taps
from ..planning.history import remember
from ..runtime.run import Run
from ..runtime.versions import NO_MODEL
from ..state import Action, Choice, Reply, Status, Tap, Versions
from .receipts import action_for, cards, receipt, step_values

MAX_CARDS = 20
MAX_TAPS = 10


async def deliver(run: Run) -> None:
    turn, memory = run.turn, run.memory
    steps = [step for step in turn.steps if step.result is not None and not step.told]
    shown = [step for step in steps if _is_shown(run, step)]
    withhold_stale_prose(run)
    offered = [] if turn.question else _taps(run, shown)
    records = _records(run, shown)
    paragraphs = _paragraphs(run, shown, len(records) - MAX_CARDS)
    labels = turn.question.labels if turn.question else [tap.label for tap in offered]
    versions = run.stamp.versions
    reply = Reply(
        thread_id=run.thread_id,
        turn_id=turn.trail.turn_id,
        intent=turn.intent or None,
        urgent=bool(turn.urgent),
        text="\n".join(dict.fromkeys(filter(None, paragraphs))),
        status=_status(run, shown),
        choices=[Choice(label=label) for label in labels],
        cards=cards(run.words, records[:MAX_CARDS]),
        actions=[action for step in shown if (action := _action(run, step))],
        question_id=turn.question and turn.question.id,
        ticket_id=turn.ticket,
        language=turn.language,
        versions=Versions(
            **{**versions, "model": None if versions["model"] == NO_MODEL else versions["model"]}
        ),
        usage=turn.spent.since(turn.reported),
    )
    run.reply = reply.model_dump(mode="json")
    spent = {"usage": reply.usage.model_dump(exclude_defaults=True), "rounds": turn.rounds}
    run.trail.note("reply", turn.intent, reply.status, run.reply, path=turn.path, **spent)
    await run.services.store.record(run.stamp, run.trail)

    numbered = (f"{number}. {label}" for number, label in enumerate(labels, 1))
    # Studio's chat shows nothing but messages, so there the cards are spelled out.
    spelled = (" · ".join((f"- {c['label']}", *c["details"])) for c in reply.cards if run.services.demo)
    said = {"id": f"{turn.message_id}-reply", "content": "\n".join((reply.text, *spelled, *numbered))}
    run.said.append({"role": "assistant", "type": "ai", **said})
    memory.taps, memory.intent = offered, turn.intent or memory.intent
    memory.invited = not turn.question and bool(turn.say) and (turn.then == "ask" or turn.prose)
    if not turn.question:
        remember(run)
    for step in steps:
        step.told = True
    turn.notes, turn.say, turn.refused, turn.ticket = [], "", False, None
    turn.reported, turn.carried = turn.spent.model_copy(), []
    if turn.modelless or turn.spent.model_calls:
        memory.told_modelless = turn.modelless


def withhold_stale_prose(run: Run) -> None:
    """Drop what the model wrote in the hope of results that did not come."""
    turn = run.turn
    if turn.prose and (turn.question or turn.handover or not _went_as_planned(run)):
        turn.say, turn.taps = "", []


def menu(run: Run) -> list[Tap]:
    """What this user can ask for, as tap answers."""
    scopes = run.ctx.scopes
    return [
        Tap(label=run.words.intent(intent.name), intent=intent.name)
        for intent in run.assistant.intents
        if intent.handover or any(tool.scopes <= scopes for tool in intent.tools)
    ]


def step_text(run: Run, step: Step) -> str:
    return receipt(run.words, run.registry.get(step.tool), step)


def _is_shown(run: Run, step: Step) -> bool:
    tool = run.registry.get(step.tool)
    if step.result is None or tool is None or tool.writes:
        return True
    if step.result.outcome != "ok":
        return step.result.reason != "skipped"
    return not step.quiet and run.turn.handover != "budget" and not _is_superseded(run, step)


def _is_superseded(run: Run, step: Step) -> bool:
    """A later read took this one's record as `Latest` and returned it anew, so this one is stale."""
    return bool(step.found) and any(
        later.found == step.found
        and (tool := run.registry.get(later.tool))
        and not tool.writes
        and any(param.mark == "latest" for param in tool.params.values())
        for later in takewhile(lambda other: other is not step, reversed(run.turn.steps))
    )


def _went_as_planned(run: Run) -> bool:
    results = (step.result for step in run.turn.steps if step.round == run.turn.rounds)
    return all(result and result.outcome == "ok" and result.data not in (None, []) for result in results)


def _paragraphs(run: Run, shown: list[Step], more_cards: int) -> list[str]:
    turn, words = run.turn, run.words
    receipts = [step_text(run, step) for step in shown]
    if turn.say:
        receipts = [text for text in receipts if text != words.say("outcomes.found")]
    parts = [words.say(f"urgent.{turn.urgent}")] if turn.urgent else []
    if turn.urgent:
        parts.append(words.say("ticket.urgent", values={"ticket": turn.ticket}))
    left_out = Counter(step.tool for step in turn.carried) - Counter(step.tool for step in turn.steps)
    dropped = (name for name in left_out if (tool := run.registry.get(name)) and tool.writes)
    parts += [words.say("notes.set_aside", values={"title": words.title(tool)}) for tool in dropped]
    parts += turn.notes + ([*receipts, turn.say] if turn.then == "ask" else [turn.say, *receipts])
    if more_cards > 0:
        parts.append(words.say("questions.more", values={"count": more_cards}))
    if turn.ticket and not turn.urgent:
        parts.append(words.say(f"ticket.because.{turn.handover}", default=""))
        parts.append(words.say("ticket.opened", values={"ticket": turn.ticket}))
    if not turn.question or turn.asked == 1:
        parts += [words.say("notes.waiting", values={"title": words.intent(name)}) for name in turn.waiting]
    if turn.question:
        parts.append(turn.question.text)
    if not any(parts):
        parts.append(words.say("notes.ask"))
    if turn.modelless and not run.memory.told_modelless:
        parts.append(words.say("notes.no_model"))
    return parts


def _status(run: Run, shown: list[Step]) -> Status:
    turn = run.turn
    if turn.refused:
        return "refused"
    if turn.question:
        return "needs_confirmation" if turn.question.kind == "confirmation" else "needs_input"
    if turn.ticket:
        return "escalated"
    results = [step.result for step in shown if step.result]
    if results and all(r.outcome == "refused" for r in results):
        return "answered" if all(r.reason == "declined" for r in results) else "refused"
    return "needs_input" if turn.then == "ask" else "answered"


def _records(run: Run, shown: list[Step]) -> list[Record]:
    turn, values = run.turn, []
    for step in shown:
        values.append(step_values(run.registry.get(step.tool), step)["result"])
    if turn.question and turn.question.kind == "confirmation":
        step = turn.steps[turn.question.step]
        values.append(step_values(run.registry.get(step.tool), step))
    return list({(record.kind, record.id): record for record in records_in(values, nested=False)}.values())


def _action(run: Run, step: Step) -> Action | None:
    tool, result = run.registry.get(step.tool), step.result
    if result is None or (tool and not tool.writes):
        return None
    return action_for(run.words, tool, step)


def _taps(run: Run, shown: list[Step]) -> list[Tap]:
    turn, words = run.turn, run.words
    offered = list(turn.taps)
    for step in shown[-1:]:
        tool = run.registry.get(step.tool)
        if tool and step.result and step.result.outcome in ("ok", "partial") and "offers" in tool.hooks:
            available = {**step_values(tool, step), "ctx": run.ctx}
            try:
                offered += taps(run, apply(tool.hooks["offers"], available), step.intent)
            except Exception as error:  # a mistake in a suggestion must not hide what happened
                log_fault(f"the offers of {tool.name}", error)

    def go_on(intent: str, **how: object) -> Tap:
        label = words.say("notes.continue", values={"title": words.intent(intent)})
        return Tap.model_validate({"label": label, "intent": intent, "screened": bool(turn.urgent), **how})

    # After emergency guidance, the user decides whether their routine request still matters.
    if turn.urgent and turn.carried:
        steps = [{"tool": step.tool, **step.args} for step in turn.carried]
        offered.append(go_on(turn.carried[0].intent, steps=steps))
    elif turn.urgent and turn.intent and run.intent.tools:
        offered.append(go_on(turn.intent, text=turn.text))
    elif turn.urgent and not turn.screened:
        offered.append(Tap(label=words.say("notes.not_urgent"), text=turn.text, screened=True))
    offered += [go_on(name, text=turn.clauses.get(name, turn.text)) for name in turn.waiting]
    if turn.ticket and not turn.urgent and turn.handover != "needs_approval":
        offered += [
            tap for tap in menu(run) if tap.intent in run.assistant.after_ticket and tap.intent != turn.intent
        ]
    return list({tap.label: tap for tap in offered}.values())[:MAX_TAPS]
