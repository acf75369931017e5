"""Dispatch the plan's steps until one needs the user, a write has run or none is left."""

import asyncio
from collections.abc import Sequence

from ...tools import Record, Selector, Tool
from ...tools.definition.outcomes import SKIPPED, Result
from ...tools.definition.records import records_in
from ...tools.dispatch.binding import Need, Pool, Step
from ...tools.dispatch.dispatcher import Dispatcher, hides
from ...tools.storage.audit import Trail
from ..reading import named
from ..replying.questions import question_for
from ..replying.render import deliver
from ..runtime.run import Run
from .verify import needs_person

Ending = Result | Need | list[Step]


async def execute(run: Run) -> str:
    turn = run.turn
    catalogue = await run.catalogue()
    while run.pending and not turn.question:
        batch = _ready(run)
        if not _affordable(run, batch):
            break
        wrote = bool(batch[0].confirmed)
        for step, ending in zip(batch, await _dispatch(run, batch, catalogue), strict=True):
            _settle(run, step, ending)
        if turn.handover or any(needs_person(run, step) for step in turn.steps):
            turn.question = None
            return "verify"
        if wrote and run.pending and not turn.question:
            return "execute"  # a checkpoint between writes
    if turn.question:
        await deliver(run)
        return "ask_user"
    return "verify"


def _ready(run: Run) -> list[Step]:
    """The next step, and with a read, the reads after it that need nothing from it."""
    batch: list[Step] = []
    coming: set[str] = set()
    for step in run.pending[: max(run.calls_left, 1)]:
        tool = run.registry.get(step.tool)
        if tool is None or tool.writes or step.confirmed or tool.selects.keys() & coming:
            return batch or [step]
        batch.append(step)
        coming |= tool.yields.keys()
    return batch


def _affordable(run: Run, batch: Sequence[Step]) -> bool:
    """A write is not started with too little time to finish, since that would leave it unknown."""
    tool = run.registry.get(batch[0].tool)
    needed = min(tool.timeout, run.assistant.budget.seconds / 4) if tool and tool.writes else 0
    if run.calls_left < len(batch) or run.seconds_left <= needed:
        run.over_budget("tool_calls" if run.calls_left < len(batch) else "seconds")
    return not run.turn.handover


async def _dispatch(run: Run, batch: Sequence[Step], catalogue: Sequence[Record]) -> list[Ending]:
    turn, services, left = run.turn, run.services, run.seconds_left
    earlier = [step for step in turn.steps if step.result is not None]
    pool = Pool(
        run.memory.known, _fresh(run, batch[0]), catalogue, lambda text, found: _named(run, text, found)
    )
    # Concurrent reads each note their own events, so that the trail's order never depends on timing.
    trails = [turn.trail] if len(batch) == 1 else [Trail(turn_id=turn.trail.turn_id) for _ in batch]
    dispatchers = [
        Dispatcher(
            services.store,
            services.backend,
            run.subset(step.intent),
            run.ctx,
            run.stamp,
            trail,
            left,
            run.rehearsal,
        )
        for step, trail in zip(batch, trails, strict=True)
    ]
    endings = await asyncio.gather(
        *(d.dispatch(s, pool, earlier) for d, s in zip(dispatchers, batch, strict=True))
    )
    if len(batch) > 1:
        turn.trail.events += [event for trail in trails for event in trail.events]
    turn.spent.seconds += left - min(dispatcher.seconds for dispatcher in dispatchers)
    return endings


def _fresh(run: Run, step: Step) -> dict[str, list[int]]:
    """By kind, what this round's reads returned. A read after a write starts its kind afresh."""
    fresh: dict[str, list[int]] = {}
    since_write: dict[str, list[int]] = {}
    kinds = {entry.n: entry.kind for entry in run.memory.known.entries}
    for done in run.turn.steps:
        tool = run.registry.get(done.tool)
        if tool is None or done.result is None or done.round != step.round:
            continue
        if tool.writes:
            since_write = {}
            continue
        for kind in tool.yields:
            found = [*since_write.get(kind, ()), *(n for n in done.found if kinds.get(n) == kind)]
            fresh[kind] = since_write[kind] = list(dict.fromkeys(found))
    return fresh


def _named(run: Run, text: str, records: Sequence[Record]) -> list[Record]:
    """A record may be named as it is labelled in either language."""
    wordings = [
        words
        for (version, _), words in run.assistant.wordings.items()
        if version == run.turn.versions["prompts"]
    ]
    labels = [" ".join(dict.fromkeys(words.label(record) for words in wordings)) for record in records]
    return [records[index] for index in named(text, labels)]


def _settle(run: Run, step: Step, ending: Ending) -> None:
    turn, tool = run.turn, run.registry.get(step.tool)
    index = next(at for at, other in enumerate(turn.steps) if other is step)
    if isinstance(ending, list):
        # Fanning out is all or nothing.
        if len(run.pending) - 1 + len(ending) > run.calls_left:
            run.over_budget("tool_calls")
        else:
            turn.steps[index : index + 1] = ending
        turn.question = None  # a read beside this one may have asked by position; it will ask again
        return
    _remember_arguments(run, step)
    if isinstance(ending, Need):
        step.confirmed = ""  # any earlier yes was to something else, and is spent
        if ending.kind != "confirmation":
            step.bound = None  # the answer will change an argument
        turn.question = turn.question or question_for(run, index, ending)
        return
    step.result = ending
    turn.spent.tool_calls += ending.attempts > 0
    if tool is None:
        return
    if ending.data is not None and tool.yields:
        records = records_in(tool.adapter.validate_python(ending.data))
        step.found = run.memory.known.add(records, hidden=hides(tool), listing=not tool.writes)
    if ending.outcome not in ("ok", "partial"):
        skip_dependants(run, tool)


def skip_dependants(run: Run, tool: Tool | None) -> None:
    """A read did not run, so neither do the steps that were to select from its result."""
    if tool and not tool.writes:
        for later in run.pending:
            if (other := run.registry.get(later.tool)) and other.selects.keys() & tool.yields.keys():
                later.result = SKIPPED


def _remember_arguments(run: Run, step: Step) -> None:
    """Keep what a follow-up may build on, with each chosen record pinned by its id."""
    args, tool = dict(step.args), run.registry.get(step.tool)
    for name, param in tool.params.items() if tool else ():
        if param.record and param.mark != "latest" and (bound := (step.bound or {}).get(name)):
            ids = [Selector.of(item["id"]).model_dump(exclude_defaults=True) for item in param.each(bound)]
            args[name] = ids if param.many else ids[0]
    step.args = args
    earlier = {name: last for name, last in run.memory.last.items() if name != step.tool}
    run.memory.last = {**earlier, step.tool: args}
    if step.bound is not None:
        kept = {name: args[name] for name in run.assistant.remembers if args.get(name) not in (None, [])}
        run.memory.notes = {**run.memory.notes, **kept}
