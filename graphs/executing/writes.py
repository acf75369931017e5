"""Gathering the writes that are ready under one confirmation, and running one that has its yes."""

from collections.abc import Sequence

from ...tools.definition.outcomes import Result
from ...tools.definition.records import records_in
from ...tools.dispatch.binding import Need, Pool
from ...tools.dispatch.steps import Step
from ..definition.edition import Edition
from ..planning import conditions
from ..planning.results import keep_arguments
from ..planning.rounds import handover_for
from ..runtime.run import Run
from ..state import Turn
from .asking import ask
from .steps import dispatch, replace_step, settle


async def run_write(run: Run, step: Step, pool: Pool) -> None:
    [dispatched] = await dispatch(run, [step], pool)
    if isinstance(dispatched, Need):  # a question stands between the yes and the writes that are left
        for other in run.turn.task.pending:
            other.bind(other.bound)
    if isinstance(dispatched, Need) and dispatched.terms:
        await prepare_writes(run, pool, [(step, dispatched)])
    else:
        await settle(run, step, dispatched)


async def prepare_writes(run: Run, pool: Pool, ready: list[tuple[Step, Need]] | None = None) -> None:
    """Check the writes that come next, and ask for one yes to all that are ready.

    One whose terms or refusal may depend on what an earlier one is about to change waits for that one.
    """
    turn, task, edition, ready = run.turn, run.turn.task, run.edition, ready or []
    for step in task.pending:
        step.preview = None
    for step in task.pending[len(ready) :]:
        before = [each for each, _ in ready]
        if step.result:  # its condition has failed meanwhile
            continue
        if not edition.writes(step.tool):
            if step.purpose != "answer" and not _follows(step, before, edition):
                replace_step(turn, step, [step], edition, first=True)
                return
            break
        [dispatched] = await dispatch(run, [step], pool, before)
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
            await settle(run, step, dispatched)
            if not isinstance(dispatched, Result) or step.result is None or turn.needs_ticket:
                return
    _ask_about(run, ready)


def _ask_about(run: Run, ready: Sequence[tuple[Step, Need]]) -> None:
    """Ask for one yes to the writes whose conditions hold, up to the first with one that is still open."""
    turn, edition = run.turn, run.edition
    for step, need in ready:
        step.preview = need.terms and need.terms.preview
    conditions.decide(turn, edition)
    ready = [(step, need) for step, need in ready if step.result is None]
    decided = next((at for at, (step, _) in enumerate(ready) if step.is_held), len(ready))
    for step, _ in ready[decided:]:
        step.bind(None)
    if decided and not _take_opening_yes(turn, ready[:decided]):
        ask(turn, ready[:decided], edition, run.memory.seen)
    elif ready and not decided:  # it waits on something that comes after it
        ready[0][0].finish(conditions.unmet(ready[0][0].only_if[0], edition))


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
    if param and param.required and not param.record and not step.is_held:
        return False  # no write changes that it is needed, and the answer may change the customer's mind
    stops_all = isinstance(dispatched, Result) and handover_for(dispatched, edition.tools.get(step.tool))
    return bool(stops_all or step.is_held) or _follows(step, before, edition)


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
