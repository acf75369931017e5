"""Narrow the tools to those that the intent and the user's scopes allow, and fetch what is needed first."""

from ...tools.dispatch.seen_records import SeenRecords
from ...tools.dispatch.steps import Step
from ..definition.assistant import DOCUMENTS
from ..definition.edition import Edition
from ..runtime.run import Run
from ..state import Answer, Replan, Turn


async def select_tools(run: Run) -> None:
    turn, task, edition, ctx = run.turn, run.turn.task, run.edition, run.ctx
    task.tried.append(task.intent)
    task.tools = [name for name, tool in edition.subset(task.intent).items() if tool.scopes <= ctx.scopes]
    task.catalogue, task.ending = {}, Answer()
    for tool in (
        edition.tools[declared.name] for declared in edition.assistant.by_name[task.intent].catalogue
    ):
        if tool.scopes <= ctx.scopes and (content := await run.services.list_catalogue(tool, ctx)):
            task.catalogue[tool.name] = content
    run.turn.trail.note("tools", task.intent, shown=task.tools, catalogue=task.catalogue)
    intent = edition.assistant.by_name[task.intent]
    planned = task.pending or (turn.tapped and turn.tapped.steps) or turn.modelless or not edition.has_model
    if intent.prose and not planned and (reads := _reads_first(turn, run.memory.seen, edition)):
        task.steps += reads
        task.ending = Replan()


def _reads_first(turn: Turn, seen: SeenRecords, edition: Edition) -> list[Step]:
    """A model that talks may talk about any record that it is shown, so those are read before it is asked.

    Where it can also act, or answers from documents, it gets the intent's listings too, which saves a round.
    """
    task, ran = turn.task, {step.tool for step in turn.steps}
    reads = {name: tool for name in task.tools if not (tool := edition.tools[name]).writes}
    eager = task.intent == DOCUMENTS or len(reads) < len(task.tools)
    listings = [tool for tool in reads.values() if tool.yields and not tool.params and tool.name not in ran]
    steps = [
        Step(tool=t.name, said=task.text, purpose="feed")
        for t in listings
        if eager and t.sensitivity != "private"
    ]
    room = (edition.budget.tool_calls - turn.spent.tool_calls) // 2
    for entry in sorted(seen.entries, key=lambda entry: -entry.batch):
        source = entry.source
        if source and not entry.fresh and source.tool in reads and (eager or not source.args):
            step = Step(tool=source.tool, said=source.said, purpose="refresh").bind(source.args)
            steps += [step] * (not any((s.tool, s.bound or {}) == (source.tool, source.args) for s in steps))
    return [step.model_copy(update={"round": task.rounds}) for step in steps[:room]]
