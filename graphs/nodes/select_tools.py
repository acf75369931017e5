"""Narrow the tools to those of the task's intent that the user's scopes allow."""

from ..runtime.run import Run
from ..state import Answer


async def select_tools(run: Run) -> None:
    task, edition, ctx = run.turn.task, run.edition, run.ctx
    task.tried.append(task.intent)
    task.tools = [name for name, tool in edition.subset(task.intent).items() if tool.scopes <= ctx.scopes]
    task.catalogue, task.ending = {}, Answer()
    for tool in (
        edition.tools[declared.name] for declared in edition.assistant.by_name[task.intent].catalogue
    ):
        if tool.scopes <= ctx.scopes and (content := await run.services.list_catalogue(tool, ctx)):
            task.catalogue[tool.name] = content
    run.turn.trail.note("tools", task.intent, shown=task.tools, catalogue=task.catalogue)
