"""Narrow the tools to those of this intent that the user's scopes allow."""

from ..runtime.run import Run


async def select_tools(run: Run) -> str:
    turn, ctx = run.turn, run.ctx
    turn.visited.append(turn.intent)
    turn.tools = [name for name, tool in run.subset(turn.intent).items() if tool.scopes <= ctx.scopes]
    turn.catalogue = {}
    for tool in (run.registry[declared.name] for declared in run.intent.catalogue):
        if tool.scopes <= ctx.scopes and (content := await run.services.list_catalogue(tool, ctx)):
            turn.catalogue[tool.name] = content
    run.trail.note("tools", turn.intent, shown=turn.tools, catalogue=turn.catalogue)
    return "plan"
