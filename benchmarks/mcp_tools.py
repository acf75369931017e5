"""Mount a real server's tools and check their plan schemas: `python -m benchmarks.mcp_tools PATH [--json]`.

PATH is a JSON list of MCP tool definitions, or a folder with one as tools.json.
"""

import argparse
import asyncio
import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

PAGE = 25
TOOLS_PER_INTENT = 4


async def serve(definitions: list[dict[str, Any]]) -> None:
    from mcp import types
    from mcp.server import Server
    from mcp.server.stdio import stdio_server

    async def list_tools(request: Any, params: Any) -> types.ListToolsResult:
        start = int(params.cursor) if params and params.cursor else 0
        page = [types.Tool.model_validate(tool) for tool in definitions[start : start + PAGE]]
        more = start + PAGE < len(definitions)
        return types.ListToolsResult(tools=page, next_cursor=str(start + PAGE) if more else None)

    server = Server("definitions", on_list_tools=list_tools)
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def measure(path: Path, definitions: list[dict[str, Any]], lock: Path) -> dict[str, Any]:
    from handrail.graphs import Assistant, Intent
    from handrail.graphs.llm.wire import wire_schema
    from handrail.graphs.planning.prompt import endings
    from handrail.graphs.planning.schema import describe_tools, plan_schema
    from handrail.tools.json_schema import UnsupportedSchema
    from handrail.tools.mcp import Server, Use

    from tests.support.provider_schemas import Rejected, check_bedrock_schema, check_openai_schema

    # The hint stands in here for a developer's judgement of each tool. Handrail itself never reads it.
    reads = {tool["name"]: tool.get("annotations", {}).get("readOnlyHint") for tool in definitions}
    uses = {
        name: Use(scopes=["mounted"], effect="read" if read else "write", sensitivity="personal")
        for name, read in reads.items()
    }
    command = [sys.executable, __file__, str(path), "--serve"]
    seconds = []
    for _ in ("from the server", "from the lock file"):
        server, started = Server("tools", command=command, lock=lock), time.perf_counter()
        mounted = server.mount(uses)
        seconds.append(round(time.perf_counter() - started, 2))
        server.close()

    tools = list(mounted.values())
    groups = [tools[at : at + TOOLS_PER_INTENT] for at in range(0, len(tools), TOOLS_PER_INTENT)]
    widest = sorted(tools, key=lambda tool: -len(tool.params))[:TOOLS_PER_INTENT]
    intents = [
        Intent(f"intent_{number}", "Some of the tools.", tools=group, examples=[group[0].description])
        for number, group in enumerate([*groups, widest] if tools else [])
    ]
    assistant = Assistant("mounted", "a server's tools", intents)
    checks = {"openai": check_openai_schema, "bedrock": check_bedrock_schema}
    invalid: dict[str, dict[str, str]] = {provider: {} for provider in checks}
    for intent in intents:
        describe_tools(tuple(intent.tools))
        schema = plan_schema(tuple(intent.tools), endings(assistant, intent.name, True), False)
        for provider, check in checks.items():
            try:
                check(wire_schema(schema, provider).schema)
            except (Rejected, UnsupportedSchema) as error:
                invalid[provider][", ".join(tool.name for tool in intent.tools)] = str(error)
    params = [param for tool in tools for param in tool.params.values()]
    return {
        "tools": len(definitions),
        "mounted": len(tools),
        "mounted_share": round(len(tools) / len(definitions), 4),
        "declined": mounted.declined,
        "arguments": len(params),
        "arguments_held_to_the_users_words": sum(param.typed is not None for param in params),
        "arguments_left_out": mounted.left_out,
        "intents": len(intents),
        "valid_intents": {provider: len(intents) - len(found) for provider, found in invalid.items()},
        "invalid_intents": invalid,
        "first_mount_seconds": seconds[0],
        "locked_mount_seconds": seconds[1],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    path = options.path / "tools.json" if options.path.is_dir() else options.path
    if not path.is_file():
        parser.error(f"there is no file {path}")
    definitions = json.loads(path.read_bytes())
    if options.serve:
        asyncio.run(serve(definitions))
        return
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(path, definitions, Path(folder, "tools.lock.json"))
    print(json.dumps(figures) if options.json else "\n".join(f"{k}: {v}" for k, v in figures.items()))
    sys.exit(any(figures["invalid_intents"].values()))


if __name__ == "__main__":
    main()
