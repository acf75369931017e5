"""Handrail beside LangChain and Pydantic AI, on the same tools, conversations and model server."""

import argparse
import gc
import json
import sys
import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import version
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean, median
from typing import Any

from rich.console import Console
from rich.table import Table

from .peers.server import ModelServer
from .peers.sides import Side
from .peers.stage import SIDES, BackEnd, Played, Unfinished, open_side, play, read_script, stage
from .peers.tokens import ENCODING, PARTS, Json

CONVERSATIONS = Path(__file__).parent / "data" / "conversations.yaml"
MEASURES = ("model_calls", "input_tokens", "latency", "cpu", "stored_bytes")
TARGETS = dict(zip(MEASURES, (2, 3, 2, 2, 5), strict=True))
THREAD_TURNS = 20
WINDOW = 5  # one turn's CPU time is too noisy to compare, so the last few are averaged

Figures = dict[str, float]


@dataclass(frozen=True)
class Options:
    rounds: int = 3
    long_turns: int = 200
    thread_turns: int = THREAD_TURNS
    sleep: bool = False
    sides: Sequence[str] = SIDES


def tally(turns: Iterable[Played]) -> Figures:
    total: defaultdict[str, float] = defaultdict(float)
    for turn in turns:
        total["cpu"] += turn.cpu
        total["latency"] += turn.latency
        total["false_alarms"] += turn.false_alarm
        for call in turn.calls:
            counts = {"model_calls": 1, f"calls_{call['purpose']}": 1, "output_tokens": call["output"]}
            counts |= {f"input_{part}": call["input"][part] for part in PARTS}
            for name, count in {**counts, "input_tokens": sum(call["input"].values())}.items():
                total[name] += count
    return total


def combined(rows: Sequence[Figures], how: Any = fmean) -> Figures:
    return {
        name: how([row.get(name, 0) for row in rows]) for name in sorted({n for row in rows for n in row})
    }


def shown(turn: Played) -> set[tuple[str, str]]:
    """What identifies each record on any side. Quotes, orders and bookings have random ids."""
    cards = (card for said in turn.said for card in said.records)
    return {(c["type"], str(next(c[key] for key in ("total", "day", "id") if key in c))) for c in cards}


def check_same(name: str, script: Json, runs: dict[str, list[Played]], states: dict[str, Any]) -> None:
    """After each turn, every side must have Handrail's back end, and the records that it shows."""
    for side, turns in runs.items():
        if states[side] != states["handrail"]:
            raise RuntimeError(f"{name}: {side} and handrail left the back end in different states.")
        for turn, theirs, ours in zip(script["turns"], turns, runs["handrail"], strict=True):
            prose = turn["plans"][-1].get("say", "").partition(". ")[0]
            if (prose if side == "handrail" else turn["answer"]) not in theirs.said[-1].text:
                raise RuntimeError(f"{name}: {side} did not finish {turn['user']!r}.")
            # A turn that ends in an approval is judged by the back end.
            if len(ours.said) == 1 and shown(theirs) and not shown(ours) <= shown(theirs):
                raise RuntimeError(
                    f"{name}: {side} and handrail found different records for {turn['user']!r}."
                )
            if len(ours.said) == 1 and not shown(ours) and any(kind != "slot" for kind, _ in shown(theirs)):
                raise RuntimeError(f"{name}: handrail showed nothing for {turn['user']!r}.")


def converse(
    sides: dict[str, tuple[Side, BackEnd]], server: ModelServer, script: Json, first: int, sleep: bool
) -> dict[str, Figures]:
    """One conversation on each side in turn, starting with side number `first`."""
    runs, states = defaultdict(list), defaultdict(list)
    for name in islice(cycle(sides), first, first + len(sides)):
        (side, back_end), thread = sides[name], uuid.uuid4().hex
        for turn in script["turns"]:
            runs[name].append(play(side, server, turn, thread, sleep=sleep))
            states[name].append(back_end.state())
        back_end.reset()
    check_same(script["name"], script, runs, states)
    return {name: tally(turns) for name, turns in runs.items()}


def one_thread(
    side: Side, back_end: BackEnd, server: ModelServer, scripts: Sequence[Json], period: int, length: int
) -> tuple[list[Figures], list[Any]]:
    """The conversations one after another in one thread. Every `period` turns, the same ones start again."""
    turns = [(at == 0, turn) for script in scripts for at, turn in enumerate(script["turns"])]
    thread, figures, states, stored = uuid.uuid4().hex, [], [], side.stored_bytes()
    for starts, turn in islice(cycle(islice(cycle(turns), period)), length):
        if starts:
            back_end.reset()
        figures.append(tally([play(side, server, turn, thread)]))
        states.append(back_end.state())
        before, stored = stored, side.stored_bytes()
        figures[-1]["stored_bytes"] = stored - before
    back_end.reset()
    return figures, states


def growth(turns: Sequence[Figures], period: int) -> Figures:
    """The last turns of a long thread over the same messages as turn `period` ends."""
    early, late = combined(turns[:period][-WINDOW:]), combined(turns[-WINDOW:])
    return {name: late[name] / early[name] for name in MEASURES if early.get(name)}


def measure_assistant(
    name: str, scripts: Sequence[Json], server: ModelServer, home: Path, options: Options
) -> Json:
    assistant = import_module(f"handrail.graphs.assistants.{name}").assistant
    with ExitStack() as stack:
        sides = {}
        for kind in options.sides:
            side = stack.enter_context(closing(open_side(kind, assistant, home / name / kind, server.url)))
            sides[kind] = side, BackEnd(side.db)
        # This round is not counted: it pays for imports, indexes and compiled templates.
        unfinished = {}
        for script in scripts:
            try:
                converse(sides, server, script, 0, sleep=False)
            except Unfinished as why:
                unfinished[script["name"]] = str(why)
                sides["handrail"][1].reset()
        scripts = [script for script in scripts if script["name"] not in unfinished]
        # Collecting all the sides' libraries takes as long as several tasks, and would hit one at random.
        gc.collect()
        gc.freeze()
        stack.callback(gc.unfreeze)
        rounds = [
            [converse(sides, server, script, n + at, options.sleep) for at, script in enumerate(scripts)]
            for n in range(options.rounds)
        ]
        tasks = {
            script["name"]: {kind: combined([each[at][kind] for each in rounds], median) for kind in sides}
            for at, script in enumerate(scripts)
        }
        report: Json = {"sides": {kind: combined([task[kind] for task in tasks.values()]) for kind in sides}}
        period, states = options.thread_turns, {}
        for kind, (side, back_end) in sides.items():
            length = max(period, options.long_turns // period * period) if kind == "handrail" else period
            turns, states[kind] = one_thread(side, back_end, server, scripts, period, length)
            if states[kind][:period] != states["handrail"][:period]:
                raise RuntimeError(f"{name}: in one long thread, {kind} left the back end in another state.")
            report["sides"][kind]["stored_bytes"] = sum(turn["stored_bytes"] for turn in turns[:period])
            if length > period:
                report["growth"] = growth(turns, period)
    return {**report, **ratios(report["sides"]), "tasks": tasks, "unfinished": unfinished}


def ratios(sides: dict[str, Figures]) -> Json:
    ours = sides["handrail"]
    over = {
        kind: {name: theirs[name] / ours[name] for name in MEASURES if ours[name]}
        for kind, theirs in sides.items()
        if kind != "handrail"
    }
    return {"ratios": over.pop("langchain_guarded", {}), "other_ratios": over}


def measure(mix: dict[str, list[Json]], options: Options) -> Json:
    if len({len(scripts) for scripts in mix.values()}) != 1:
        raise ValueError("Each assistant needs the same number of conversations.")
    with stage() as (server, home):
        each = {
            name: measure_assistant(name, scripts, server, home, options) for name, scripts in mix.items()
        }
    sides = {kind: combined([report["sides"][kind] for report in each.values()]) for kind in options.sides}
    return {
        **ratios(sides),
        "targets": TARGETS,
        "sides": sides,
        "assistants": each,
        "method": {
            "tokenizer": ENCODING,
            "conversations": sum(map(len, mix.values())),
            "pydantic_ai_stores": "each message once, as JSON, in memory; nothing between the steps of a run",
            "versions": {name: version(name) for name in ("langchain", "langgraph", "pydantic-ai-slim")},
            **vars(options),
        },
    }


def show(report: Json) -> None:
    console = Console()
    for title, part in (*report["assistants"].items(), ("all", report)):
        headings = ("calls", "tokens in", "out", "seconds", "CPU ms", "thread kB")
        table = Table("per task", *headings, title=title)
        for kind, f in part["sides"].items():
            cells = (f["input_tokens"], f["output_tokens"], f["cpu"] * 1000, f["stored_bytes"] / 1000)
            read, written, cpu, stored = (f"{cell:,.0f}" for cell in cells)
            table.add_row(kind, f"{f['model_calls']:.2f}", read, written, f"{f['latency']:.2f}", cpu, stored)
        for label, key in (("guarded ÷ handrail", "ratios"), ("last turn ÷ turn 20", "growth")):
            if part.get(key):
                calls, read, *rest = (f"{part[key][n]:.2f}×" if n in part[key] else "" for n in MEASURES)
                table.add_row(label, calls, read, "", *rest, style="bold")
        console.print(table)
    missed = [name for name, ratio in report["ratios"].items() if ratio < TARGETS[name]]
    if report["ratios"]:
        console.print(f"Targets missed: {', '.join(missed) or 'none'}")


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    return round(value, 4) if isinstance(value, float) else value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", type=Path, default=CONVERSATIONS, help="a file of conversations")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rounds", type=int, default=Options.rounds, help="each task's median is reported")
    parser.add_argument("--long-turns", type=int, default=Options.long_turns, help="0 skips the long thread")
    parser.add_argument("--sleep", action="store_true", help="wait for the simulated model, not add its time")
    parser.add_argument("--assistants", nargs="+", choices=("care", "consult", "grocery"))
    parser.add_argument("--peers", nargs="*", choices=SIDES[1:], default=SIDES[1:])
    given = parser.parse_args()
    if given.rounds < 1:
        parser.error("--rounds must be at least 1.")
    # A folder of public data, as the other benchmarks take, has nothing for this one.
    path = CONVERSATIONS if given.path.is_dir() else given.path
    if not path.is_file():
        parser.error(f"{path} does not exist. Give a file like {CONVERSATIONS.name}, or no path.")
    mix = {
        name: scripts for name, scripts in read_script(path).items() if name in (given.assistants or [name])
    }
    report = measure(
        mix, Options(given.rounds, given.long_turns, sleep=given.sleep, sides=("handrail", *given.peers))
    )
    if given.json:
        print(json.dumps(rounded(report), ensure_ascii=False))
    else:
        show(report)
    if unfinished := [why for part in report["assistants"].values() for why in part["unfinished"].values()]:
        sys.exit(
            "\n".join(["Handrail could not finish these, so they are left out for every side:", *unfinished])
        )


if __name__ == "__main__":
    main()
