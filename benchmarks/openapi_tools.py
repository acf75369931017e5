"""Mount every operation of real OpenAPI documents: `python -m benchmarks.openapi_tools PATH... [--json]`.

Each operation is mounted as an author would: path values and whatever else is declined as an id are listed in
`typed`, and headers and the user's own id are pinned. No request is sent. Times are processor time.
"""

import argparse
import json
import logging
import re
import time
from collections import Counter
from pathlib import Path
from typing import Any

from handrail import Assistant, Intent, OpenAPI, Use
from handrail.graphs.llm.wire import wire_schema
from handrail.graphs.planning.schema import describe_tools, plan_schema
from handrail.tools import SetupError, Tool
from handrail.tools.json_schema import UnsupportedSchema

from tests.support.provider_schemas import Rejected, check_bedrock_schema, check_openai_schema

MAX_DECISIONS = 40


def as_advised(api: OpenAPI, name: str) -> Tool | str:
    """The tool, or else the reason that is left once each piece of advice has been taken."""
    typed, pin = list[str](), dict[str, Any]()
    for _ in range(MAX_DECISIONS):
        use = Use(scopes=["mounted"], effect="write", sensitivity="personal", typed=typed, pin=pin)
        if name in (mounted := api.mount({name: use})):
            return mounted[name]
        reason = mounted.declined[name]
        path = ".".join(re.findall(r"(?:argument|has a field) '([^']*)'", reason))
        if "list it in typed" in reason:
            typed.append(path)
        elif "ctx.user_id" in reason or "for code to give" in reason:
            pin[path] = "pinned"
        else:
            return reason
    return "it needs too many decisions"


def measure(path: Path) -> dict[str, Any]:
    started = time.process_time()
    try:
        api = OpenAPI("service", path, url="http://127.0.0.1")
    except SetupError as error:
        return {"refused": str(error)}
    read, tools, declined, seconds = time.process_time() - started, list[Tool](), dict[str, str](), []
    for name in api.operations():
        started = time.process_time()
        found = as_advised(api, name)
        seconds.append(time.process_time() - started)
        if isinstance(found, str):
            declined[name] = found
            continue
        tools.append(found)
        Assistant("mounted", "a service", [Intent("use", "Use it.", tools=[found], examples=["Use it"])])
        describe_tools((found,))
        schema = plan_schema((found,), ("answer",), False)
        for provider, check in (("openai", check_openai_schema), ("bedrock", check_bedrock_schema)):
            try:
                check(wire_schema(schema, provider).schema)
            except (Rejected, UnsupportedSchema) as error:
                declined[f"{name} on {provider}"] = f"it mounts, but {provider} rejects its plan: {error}"
    return {
        "operations": len(seconds),
        "mounted": len(tools),
        "declined": declined,
        "read_seconds": round(read, 2),
        "median_ms_to_mount_one": round(1000 * sorted(seconds or [0])[len(seconds) // 2], 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    logging.getLogger("handrail").setLevel(logging.ERROR)
    figures = {str(path): measure(path) for path in options.paths}
    if options.json:
        print(json.dumps(figures))
        return
    for path, found in figures.items():
        print(path, {key: value for key, value in found.items() if key != "declined"})
    reasons = (reason for found in figures.values() for reason in found.get("declined", {}).values())
    for reason, count in Counter(re.sub(r"'[^']*'", "X", reason) for reason in reasons).most_common():
        print(f"{count:5} {reason}")
    print({key: sum(f.get(key, 0) for f in figures.values()) for key in ("operations", "mounted")})


if __name__ == "__main__":
    main()
