"""Sending steps through the dispatcher, and taking what comes back into the turn."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from ...tools.definition.outcomes import Result
from ...tools.definition.params import with_value
from ...tools.dispatch.binding import Need, Pool
from ...tools.dispatch.dispatcher import Dispatched
from ...tools.dispatch.steps import Step
from ...tools.storage.audit import Trail
from ..definition.edition import Edition
from ..planning import conditions
from ..planning.declared import reader_for, worded
from ..planning.results import keep_arguments, keep_records
from ..planning.rounds import handover_for, skip_dependants
from ..runtime.run import Run
from ..state import Turn
from .asking import ask


async def dispatch(
    run: Run, batch: Sequence[Step], pool: Pool, ready: Sequence[Step] = ()
) -> list[Dispatched]:
    turn = run.turn
    earlier = [*(step for step in turn.steps if step.result is not None), *ready]
    # Concurrent reads each note their own events, so that the trail's order never depends on timing.
    trails = [turn.trail] if len(batch) == 1 else [Trail(turn_id=turn.trail.turn_id) for _ in batch]
    dispatchers = [run.dispatcher(turn.task.intent, trail) for trail in trails]
    left = dispatchers[0].seconds
    dispatched = await asyncio.gather(
        *(d.dispatch(s, pool, earlier) for d, s in zip(dispatchers, batch, strict=True))
    )
    if len(batch) > 1:
        turn.trail.events += [event for trail in trails for event in trail.events]
    turn.spent.seconds += left - min(dispatcher.seconds for dispatcher in dispatchers)
    if run.edition.writes(batch[0].tool) and not isinstance(dispatched[0], Result):
        _tell_of_repeat(run, batch[0])
    return dispatched


def _tell_of_repeat(run: Run, write: Step) -> None:
    """The plan's check and the dispatcher each leave out a repeated write, which may have been meant."""
    turn = run.turn
    unanswered = takewhile(lambda event: event.kind != "reply", reversed(turn.trail.events))
    if any((e.kind, e.name, e.data.get("tool")) == ("guard", "duplicate", write.tool) for e in unanswered):
        turn.remark(run.edition.words.say("notes.once"))


async def settle(run: Run, step: Step, dispatched: Dispatched) -> None:
    turn, edition = run.turn, run.edition
    if isinstance(dispatched, list):
        return replace_step(turn, step, dispatched, edition)
    if isinstance(dispatched, Result) and dispatched.reason == "not_found" and step.guessed:
        return _by_their_words(run, step)
    keep_arguments(run.memory, step, edition)
    if isinstance(dispatched, Need):
        step.bind(None)  # the answer will change an argument
        return None if turn.question else ask(turn, [(step, dispatched)], edition, run.memory.seen)
    tool, took_effect = edition.tools.get(step.tool), dispatched.outcome in ("ok", "partial")
    step.finish(dispatched)
    turn.spent.tool_calls += dispatched.attempts > 0
    turn.handover = (turn.handover if turn.needs_ticket else handover_for(dispatched, tool)) or turn.handover
    if tool:
        keep_records(turn, run.memory, step, tool, edition)
        if not took_effect:
            skip_dependants(turn.task, tool, edition.tools)
        if step.purpose == "answer":
            word = partial(worded, words=edition.words, intent=turn.task.intent)
            turn.task.offers = (
                await run.services.backend.offers(tool, step, run.ctx, word) if took_effect else []
            )
    return conditions.decide(turn, edition)


def _by_their_words(run: Run, step: Step) -> None:
    """A model's guess has matched nothing. The customer's own words pick the record, or else they choose."""
    reader = reader_for(run.turn, run.memory, run.edition, run.now)
    reading = reader.read(run.turn.task.intent, [tool := run.edition.tools[step.tool]])
    for path in step.guessed:
        step.args = with_value(step.args, path, reading.stated.get(path))
        # A message that describes no record leaves a required one to be chosen in the usual way.
        is_open = reading.whole and (param := tool.param_at(path)) and param.required
        step.unclear += [path] * (path not in reading.stated and not is_open)
    step.bind(None).guessed = []
    run.turn.trail.note("guard", "guess", "refused", tool=step.tool)


def replace_step(turn: Turn, step: Step, steps: list[Step], edition: Edition, *, first: bool = False) -> None:
    """Fanning out is all or nothing. A read that only refreshes goes ahead of all that is pending."""
    task = turn.task
    turn.question = None  # a read beside this one may have asked by position; it will ask again
    ahead = [new for new in steps if first or (new.purpose == "refresh" and new not in task.pending)]
    here = [new for new in steps if not first and new.purpose != "refresh"]
    if turn.spent.tool_calls + len(task.pending) - 1 + len(ahead) + len(here) > edition.budget.tool_calls:
        return turn.over_budget("tool_calls")
    at = next(at for at, other in enumerate(task.steps) if other is step)
    start = next(at for at, other in enumerate(task.steps) if other.result is None)
    task.steps[at : at + 1] = here
    task.steps[start:start] = ahead
    return None
