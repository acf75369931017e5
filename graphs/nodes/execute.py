"""Dispatch the task's steps until one needs the user or a person, a write has run or none is left."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial

from ...tools import Tool
from ...tools.definition.outcomes import Result
from ...tools.definition.records import records_in
from ...tools.dispatch.binding import Need, Pool
from ...tools.dispatch.dispatcher import Dispatched
from ...tools.dispatch.steps import Confirmed, Step
from ...tools.storage.audit import Trail
from ..definition.edition import Edition
from ..planning import conditions
from ..planning.declared import worded
from ..planning.results import keep_arguments, keep_records, pool_for
from ..planning.rounds import handover_for, skip_dependants
from ..replying.asking import ask
from ..runtime.run import Run
from ..state import Task, Turn


async def execute(run: Run) -> None:
    turn, task, edition = run.turn, run.turn.task, run.edition
    catalogue = await run.catalogue()
    while task.pending and not turn.question and not turn.needs_ticket:
        batch = _ready(task, edition.tools, edition.budget.tool_calls - turn.spent.tool_calls)
        if limit := _limit_reached(turn, batch, edition):
            turn.over_budget(limit)
            break
        pool, first = pool_for(turn, run.memory.seen, catalogue, edition), batch[0]
        if isinstance(first.state, Confirmed):
            await _write(run, first, pool)
            break  # so that a checkpoint follows it
        if edition.writes(first.tool):
            await _prepare_writes(run, pool)
            if any(isinstance(step.state, Confirmed) for step in task.pending):
                break  # a yes is checkpointed before its write
        elif first.only_if:  # it waits on something that comes after it
            conditions.settle(first, conditions.undecidable(first.only_if, edition))
        else:
            for step, dispatched in zip(batch, await _dispatch(run, batch, pool), strict=True):
                await _settle(run, step, dispatched)
    if turn.needs_ticket:
        turn.question = None
    if turn.question:
        await run.deliver()


def _ready(task: Task, tools: Mapping[str, Tool], calls_left: int) -> list[Step]:
    """The next step, and with a read, the reads after it that need nothing from it."""
    batch: list[Step] = []
    coming: set[str] = set()
    for step in task.pending[: max(calls_left, 1)]:
        tool = tools.get(step.tool)
        if tool is None or tool.writes or step.only_if or tool.selects.keys() & coming:
            return batch or [step]
        batch.append(step)
        coming |= tool.yields.keys()
    return batch


def _limit_reached(turn: Turn, batch: Sequence[Step], edition: Edition) -> str:
    """A write is not started with too little time to finish, since that would leave it unknown."""
    tool, budget = edition.tools.get(batch[0].tool), edition.budget
    needed = min(tool.timeout, budget.seconds / 4) if tool and tool.writes else 0
    if turn.spent.tool_calls + len(batch) > budget.tool_calls:
        return "tool_calls"
    return "seconds" if turn.spent.seconds + needed >= budget.seconds else ""


async def _write(run: Run, step: Step, pool: Pool) -> None:
    [dispatched] = await _dispatch(run, [step], pool)
    if isinstance(dispatched, Need):  # a question stands between the yes and the writes that are left
        for other in run.turn.task.pending:
            other.bind(other.bound)
    if isinstance(dispatched, Need) and dispatched.terms:
        await _prepare_writes(run, pool, [(step, dispatched)])
    else:
        await _settle(run, step, dispatched)


async def _prepare_writes(run: Run, pool: Pool, ready: list[tuple[Step, Need]] | None = None) -> None:
    """Check the writes that come next, and ask for one yes to all that are ready.

    One whose terms or refusal may depend on what an earlier one is about to change waits for that one.
    """
    turn, task, edition, ready = run.turn, run.turn.task, run.edition, ready or []
    for step in task.pending[len(ready) :]:
        before = [each for each, _ in ready]
        if step.result:  # its condition has failed meanwhile
            continue
        if not edition.writes(step.tool):
            if step.purpose != "answer" and not _follows(step, before, edition):
                _replace(turn, step, [step], edition, first=True)
                return
            break
        [dispatched] = await _dispatch(run, [step], pool, before)
        if isinstance(dispatched, Need) and dispatched.terms:
            if dispatched.terms.preview is not None and _follows(step, before, edition):
                step.bind(None)
                break
            keep_arguments(run.memory, step, edition)
            ready.append((step, dispatched))
        elif before and not isinstance(dispatched, list) and _must_wait(step, dispatched, before, edition):
            step.bind(None)
            break
        else:
            await _settle(run, step, dispatched)
            if not isinstance(dispatched, Result) or turn.needs_ticket:
                return
    previews: dict[str, list[object]] = {}
    for step, need in ready:
        if need.terms and need.terms.preview is not None:
            previews.setdefault(step.tool, []).append(need.terms.preview)
    conditions.decide(turn, edition, previews)
    ready = [(step, need) for step, need in ready if step.result is None]
    decided = next((at for at, (step, _) in enumerate(ready) if step.only_if), len(ready))
    for step, _ in ready[decided:]:
        step.bind(None)
    if decided and not _take_opening_yes(turn, ready[:decided]):
        ask(turn, ready[:decided], edition, run.memory.seen)
    elif not decided and ready and (only_if := ready[0][0].only_if):
        conditions.settle(ready[0][0], conditions.undecidable(only_if, edition))


def _take_opening_yes(turn: Turn, ready: Sequence[tuple[Step, Need]]) -> bool:
    """A yes that came with more words counts once the model, having read them, has planned the very same."""
    left = turn.left_open
    if not left.agreed or turn.modelless or [need.terms for _, need in ready] != left.terms:
        return False
    for (step, _), terms in zip(ready, left.terms, strict=True):
        step.confirm(terms)
    turn.set_aside = None
    turn.trail.note("answer", "confirmation", "yes")
    return True


def _must_wait(step: Step, dispatched: Need | Result, before: Sequence[Step], edition: Edition) -> bool:
    param = isinstance(dispatched, Need) and edition.tools[step.tool].param_at(dispatched.param)
    if param and param.required and not param.record and not step.only_if:
        return False  # no write changes that it is needed, and the answer may change the customer's mind
    stops_all = isinstance(dispatched, Result) and handover_for(dispatched, edition.tools.get(step.tool))
    return bool(stops_all or step.only_if) or _follows(step, before, edition)


def _follows(step: Step, writes: Sequence[Step], edition: Edition) -> bool:
    """Whether the step takes a record that one of these writes takes too, or may yet return."""

    def taken(each: Step) -> set[tuple[str, str]]:
        return {(r.kind, r.id) for r in records_in(edition.tools[each.tool].parse(each.bound or {}))}

    if (tool := edition.tools.get(step.tool)) is None:
        return False
    if tool.writes and step.bound is not None:
        return any(taken(step) & taken(write) for write in writes)
    kinds = tool.selects if tool.writes else tool.yields
    return any(kinds.keys() & edition.tools[write.tool].yields.keys() for write in writes)


async def _dispatch(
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
    return dispatched


async def _settle(run: Run, step: Step, dispatched: Dispatched) -> None:
    turn, edition = run.turn, run.edition
    if isinstance(dispatched, list):
        return _replace(turn, step, dispatched, edition)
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


def _replace(turn: Turn, step: Step, steps: list[Step], edition: Edition, *, first: bool = False) -> None:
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
