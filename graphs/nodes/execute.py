"""Dispatch the task's steps until one needs the user or a person, a write has run or none is left."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial

from ...prompts import LANGUAGES
from ...tools import Record, Selector, Tool
from ...tools.definition.outcomes import Result
from ...tools.definition.params import Param
from ...tools.definition.records import records_in
from ...tools.digest import digest
from ...tools.dispatch.binding import Need, Pool
from ...tools.dispatch.dispatcher import Dispatched
from ...tools.dispatch.seen_records import SeenRecords, Source
from ...tools.dispatch.steps import Confirmed, Step
from ...tools.storage.audit import Trail
from ..definition.edition import Edition
from ..definition.request import is_readable
from ..planning.declared import worded
from ..planning.rounds import MAX_MISSES, handover_for, skip_dependants
from ..reading import named
from ..replying.questions import question_for
from ..runtime.run import Run
from ..state import Handover, Memory, Task, Turn


async def execute(run: Run) -> None:
    turn, task, edition = run.turn, run.turn.task, run.edition
    catalogue = await run.catalogue()
    while task.pending and not turn.question and not turn.needs_ticket:
        batch = _ready(task, edition.tools, edition.budget.tool_calls - turn.spent.tool_calls)
        if limit := _limit_reached(turn, batch, edition):
            turn.over_budget(limit)
            break
        writes = isinstance(batch[0].state, Confirmed)
        spare = edition.budget.tool_calls - turn.spent.tool_calls - len(task.pending)
        seen = run.memory.seen
        pool = Pool(seen, _listed(task, seen, edition.tools), catalogue, partial(_named, edition), spare)
        for step, progress in zip(batch, await _dispatch(run, batch, pool), strict=True):
            if isinstance(progress, list):
                _replace(turn, step, progress, edition)
                continue
            _remember_arguments(run.memory, step, edition)
            if isinstance(progress, Need):
                _ask(turn, step, progress, edition, run.memory.seen)
            else:
                await _finish(run, step, progress)
        if writes:
            break  # so that a checkpoint follows it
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
        if tool is None or tool.writes or isinstance(step.state, Confirmed) or tool.selects.keys() & coming:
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


async def _dispatch(run: Run, batch: Sequence[Step], pool: Pool) -> list[Dispatched]:
    turn = run.turn
    earlier = [step for step in turn.steps if step.result is not None]
    # Concurrent reads each note their own events, so that the trail's order never depends on timing.
    trails = [turn.trail] if len(batch) == 1 else [Trail(turn_id=turn.trail.turn_id) for _ in batch]
    dispatchers = [run.dispatcher(turn.task.intent, trail) for trail in trails]
    left = dispatchers[0].seconds
    progress = await asyncio.gather(
        *(d.dispatch(s, pool, earlier) for d, s in zip(dispatchers, batch, strict=True))
    )
    if len(batch) > 1:
        turn.trail.events += [event for trail in trails for event in trail.events]
    turn.spent.seconds += left - min(dispatcher.seconds for dispatcher in dispatchers)
    return progress


def _listed(task: Task, seen: SeenRecords, tools: Mapping[str, Tool]) -> dict[str, list[int]]:
    """By kind, what this round's reads returned. A read after a write starts its kind afresh."""
    listed: dict[str, list[int]] = {}
    since_write: dict[str, list[int]] = {}
    kinds = {entry.n: entry.kind for entry in seen.entries}
    for done in task.this_round:
        tool = tools.get(done.tool)
        if tool is None or done.result is None or done.purpose == "refresh":
            continue
        if tool.writes:
            since_write = {}
            continue
        for kind in tool.yields:
            found = [*since_write.get(kind, ()), *(n for n in done.found if kinds.get(n) == kind)]
            listed[kind] = since_write[kind] = list(dict.fromkeys(found))
    return listed


def _named(edition: Edition, text: str, records: Sequence[Record]) -> list[Record]:
    """A record may be named as it is labelled in any language."""
    wordings = [edition.words_in(language) for language in LANGUAGES]
    labels = [" ".join(dict.fromkeys(words.label(record) for words in wordings)) for record in records]
    return [records[index] for index in named(text, labels)]


def _replace(turn: Turn, step: Step, steps: list[Step], edition: Edition) -> None:
    """Fanning out is all or nothing."""
    task = turn.task
    steps = [new for new in steps if new.purpose != "refresh" or new not in task.pending]
    if turn.spent.tool_calls + len(task.pending) - 1 + len(steps) > edition.budget.tool_calls:
        turn.over_budget("tool_calls")
    else:
        at = next(at for at, other in enumerate(task.steps) if other is step)
        task.steps[at : at + 1] = steps


def _ask(turn: Turn, step: Step, need: Need, edition: Edition, seen: SeenRecords) -> None:
    words, tool = edition.words, edition.tools[step.tool]
    step.bind(step.bound if need.terms else None)  # any other answer will change an argument
    if step is not turn.task.pending[0]:  # a read beside an earlier one that must be settled first
        return
    values = tool.parse(step.bound or {})
    if need.again:
        names = (f"tools.{tool.name}.revised", "notes.changed") if need.terms else ("notes.masked",)
        turn.remark(words.say(*names, values=values))
    if seen.remembered([*records_in(values, nested=False), *need.records]):
        turn.remark(words.say("notes.remembered"))
    turn.asked += 1
    name = digest(turn.trail.turn_id, turn.asked, need.terms.digest if need.terms else "", length=20)
    turn.question = question_for(words, tool, need, name, turn.now)
    if need.kind == "value":
        turn.handover = _in_vain(turn, step, tool.params[need.param], edition) or turn.handover


def _in_vain(turn: Turn, step: Step, param: Param, edition: Edition) -> Handover | None:
    """A person takes over if nothing here could read the answer, or if answers keep changing nothing."""
    task, earlier = turn.task, turn.set_aside
    planned = callable(edition.assistant.by_name[task.intent].plan) or (
        edition.has_model and not turn.modelless
    )
    if not (planned or is_readable(param) or (turn.question and turn.question.labels)):
        return Handover(reason="no_plan")
    stuck = (
        earlier and turn.asked == 1 and any((s.tool, s.args) == (step.tool, step.args) for s in earlier.steps)
    )
    task.misses = earlier.misses + 1 if earlier and stuck else task.misses
    return Handover(reason="unclear") if task.misses >= MAX_MISSES else None


async def _finish(run: Run, step: Step, result: Result) -> None:
    turn, seen, edition = run.turn, run.memory.seen, run.edition
    tool, took_effect = edition.tools.get(step.tool), result.outcome in ("ok", "partial")
    step.finish(result)
    turn.spent.tool_calls += result.attempts > 0
    turn.handover = (turn.handover if turn.needs_ticket else handover_for(step, tool)) or turn.handover
    if tool is None:
        return
    given = list(records_in(tool.parse(step.bound or {}))) if took_effect and not tool.writes else []
    if step.purpose == "answer" and seen.remembered(given) and not _takes_latest(tool):
        turn.remark(edition.words.say("notes.remembered"))
    if tool.yields and (result.data is not None or took_effect):
        records = records_in(None if result.data is None else tool.adapter.validate_python(result.data))
        if step.purpose == "refresh":  # the customer has seen no others
            records = (record for record in records if seen.handle(record.kind, record.id))
        read = took_effect and not tool.writes
        source = Source(tool=tool.name, args=step.bound or {}, said=step.said) if read else None
        listing, private = read and step.purpose != "refresh", edition.assistant.private_kinds
        step.finish(result, seen.add(list(records), source, listing=listing, given=given, private=private))
    if not took_effect:
        skip_dependants(turn.task, tool, edition.tools)
    if step.purpose == "answer":
        word = partial(worded, words=edition.words, intent=turn.task.intent)
        turn.task.offers = await run.services.backend.offers(tool, step, run.ctx, word) if took_effect else []


def _takes_latest(tool: Tool) -> bool:
    return any(param.mark == "latest" for param in tool.params.values())


def _remember_arguments(memory: Memory, step: Step, edition: Edition) -> None:
    """Keep what a follow-up may build on, with each chosen record pinned by its id."""
    args, tool = dict(step.args), edition.tools.get(step.tool)
    if step.purpose == "refresh":
        return
    for name, param in tool.params.items() if tool else ():
        if param.record and param.mark != "latest" and (bound := (step.bound or {}).get(name)):
            ids = [Selector.of(item["id"]).model_dump(exclude_defaults=True) for item in param.each(bound)]
            args[name] = ids if param.many else ids[0]
    step.args = args
    memory.last = {**{name: last for name, last in memory.last.items() if name != step.tool}, step.tool: args}
    if step.bound is not None:
        memory.notes |= {n: args[n] for n in edition.assistant.remembers if args.get(n) not in (None, [])}
