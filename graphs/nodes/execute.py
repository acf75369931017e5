"""Dispatch the task's steps until one needs the user or a person, a write has run or none is left."""

from collections.abc import Mapping, Sequence

from ...tools import Tool
from ...tools.dispatch.steps import Confirmed, Step
from ..definition.edition import Edition
from ..executing.steps import dispatch, settle
from ..executing.writes import prepare_writes, run_write
from ..planning import conditions
from ..planning.results import pool_for
from ..runtime.run import Run
from ..state import Task, Turn


async def execute(run: Run) -> None:
    turn, task, edition = run.turn, run.turn.task, run.edition
    catalogue = await run.catalogue()
    if turn.path[-2:-1] == ["plan"] and turn.spent.model_calls > turn.reported.model_calls:
        await run.services.store.flush()  # so that a crash in a tool does not cost another model call
    while task.pending and not turn.question and not turn.needs_ticket:
        batch = _ready(task, edition.tools, edition.budget.tool_calls - turn.spent.tool_calls)
        if limit := _limit_reached(turn, batch, edition):
            turn.over_budget(limit)
            break
        pool, first = pool_for(turn, run.memory.seen, catalogue, edition), batch[0]
        if isinstance(first.state, Confirmed):
            await run_write(run, first, pool)
            break  # so that a checkpoint follows it
        if edition.writes(first.tool):
            await prepare_writes(run, pool)
            if any(isinstance(step.state, Confirmed) for step in task.pending):
                break  # a yes is checkpointed before its write
        elif first.is_held:  # it waits on something that comes after it
            first.finish(conditions.unmet(first.only_if[0], edition))
        else:
            for step, dispatched in zip(batch, await dispatch(run, batch, pool), strict=True):
                await settle(run, step, dispatched)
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
        if tool is None or tool.writes or step.is_held or tool.selects.keys() & coming:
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
