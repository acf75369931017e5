"""Handrail beside a tuned LangChain agent, on the same tools, conversations and model server."""

import argparse
import json
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from ..peers.stage import SIDES, read_script, stage
from ..peers.tokens import ENCODING, Json
from ..sgd.__main__ import DEVELOPMENT
from . import conversations, dialogues
from .figures import MEASURES

DATA = Path(__file__).parents[3] / "shared" / "data"
"""Where public data sets are looked for when no path is given: beside the checkout."""


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser, usual = (
        argparse.ArgumentParser(prog="benchmarks.speed", description=__doc__),
        conversations.Options,
    )
    add = parser.add_argument
    add("path", nargs="?", type=Path, help="the SGD data's folder or its parent, or a file of conversations")
    add("--json", action="store_true")
    add("--workload", choices=("sgd", "conversations"), help="run only this one")
    add("--sides", nargs="+", choices=SIDES, default=SIDES)
    add("--limit", type=int, help="dialogues for each service, and conversations for each assistant")
    add("--services", nargs="+", default=(), help="default: those that the reader was not developed on")
    add("--show", action="store_true", help="print what is said, unless it is held out")
    add("--assistants", nargs="+", choices=("care", "consult", "grocery"))
    add("--rounds", type=int, default=usual.rounds, help="each conversation's median is reported")
    add("--long-turns", type=int, default=usual.long_turns, help="0 skips the long thread")
    add("--sleep", action="store_true", help="wait for the simulated model, not add its time")
    given = parser.parse_args(arguments)
    if given.rounds < 1 or (given.limit is not None and given.limit < 1):
        parser.error("--rounds and --limit must be at least 1.")
    if given.path and not given.path.exists():
        parser.error(f"{given.path} does not exist.")
    are_open = given.services and set(given.services) <= set(DEVELOPMENT)
    if given.show and given.workload != "conversations" and not are_open:
        parser.error(
            f"--show keeps held-out dialogues unseen. Give --services from {', '.join(DEVELOPMENT)}."
        )
    root = given.path if given.path and given.path.is_dir() else DATA
    given.folder = root / "sgd" if (root / "sgd").is_dir() else root
    for service in given.services:
        if not (given.folder / f"train_{service}.jsonl").is_file():
            parser.error(f"{given.folder} has no train_{service}.jsonl.")
    return given


def measure(given: argparse.Namespace) -> Json:
    report: Json = {}
    sides = [kind for kind in SIDES if kind in given.sides]
    with stage() as (server, home):
        if given.workload != "sgd":
            path = given.path if given.path and given.path.is_file() else conversations.CONVERSATIONS
            mix = {
                n: each[: given.limit]
                for n, each in read_script(path).items()
                if n in (given.assistants or [n])
            }
            options = conversations.Options(
                given.rounds, given.long_turns, sleep=given.sleep, sides=sides, show=given.show
            )
            report |= conversations.measure(mix, server, home, options)
        sides = [kind for kind in sides if kind in dialogues.SIDES]
        if given.workload == "conversations" or not sides:
            report["sgd"] = {"skipped": "The SGD workload was not asked for."}
        elif not (given.services or dialogues.held_out(given.folder)):
            why = (
                f"The SGD workload was skipped: {given.folder} has no held-out dialogues. Give their folder."
            )
            report["sgd"] = {"skipped": why}
            print(why, file=sys.stderr)
        else:
            chosen = dialogues.Options(given.services, given.limit, sides, given.sleep, given.show)
            report["sgd"] = dialogues.measure(given.folder, server, home, chosen)
    versions = {name: version(name) for name in ("langchain", "langgraph")}
    return report | {"method": report.get("method", {}) | {"tokenizer": ENCODING, "versions": versions}}


def show(report: Json) -> None:
    sgd = report["sgd"]
    parts = {
        **report.get("assistants", {}),
        "Our conversations": report,
        **sgd.get("services", {}),
        "SGD": sgd,
    }
    for title, part in parts.items():
        if "sides" in part:
            Console().print(_table(title, part))


def _table(title: str, part: Json) -> Table:
    table = Table("each", "calls", "tokens in", "cached", "out", "seconds", "CPU ms", "kB", title=title)
    for kind, f in part["sides"].items():
        tokens = (f"{f.get(name + '_tokens', 0):,.0f}" for name in ("input", "cached", "output"))
        rest = (f"{f['latency']:.2f}", f"{f['cpu'] * 1000:,.0f}", f"{f['stored_bytes'] / 1000:,.0f}")
        table.add_row(kind, f"{f['model_calls']:.2f}", *tokens, *rest)
    for label, key in (("tuned ÷ handrail", "ratios"), ("target", "targets"), ("last ÷ turn 20", "growth")):
        if part.get(key):
            calls, read, *rest = (f"{part[key][n]:.2f}×" if n in part[key] else "" for n in MEASURES)
            table.add_row(label, calls, read, "", "", *rest, style="bold")
    if right := part.get("right_calls"):
        shares = ", ".join(f"{kind} {share:.1%}" for kind, share in right.items())
        table.caption = f"Right calls in {part['dialogues']} dialogues: {shares}"
    return table


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    return round(value, 4) if isinstance(value, float) else value


def main(arguments: list[str] | None = None) -> None:
    given = parse(arguments)
    report = measure(given)
    if given.json:
        print(json.dumps(rounded(report), ensure_ascii=False))
    else:
        show(report)
    if unfinished := [
        why for part in report.get("assistants", {}).values() for why in part["unfinished"].values()
    ]:
        sys.exit("\n".join(["These were not finished, so they are left out for every side:", *unfinished]))


if __name__ == "__main__":
    main()
