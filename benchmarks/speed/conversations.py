"""Our own indirect conversations, with the three bundled assistants."""

import shutil
import uuid
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from ..peers.server import ModelServer
from ..peers.sides import Side
from ..peers.stage import SIDES, BackEnd, Played, Unfinished, open_side, play, seeded
from ..peers.tokens import Json
from .figures import MEASURES, Figures, combined, compared, settled, tally

CONVERSATIONS = Path(__file__).parents[1] / "data" / "conversations.yaml"
TARGETS = dict.fromkeys(MEASURES, 1) | {"latency": 1.5}
THREAD_TURNS = 20
WINDOW = 5  # one turn's CPU time is too noisy to compare, so the last few are averaged


@dataclass(frozen=True)
class Options:
    rounds: int = 3
    long_turns: int = 200
    thread_turns: int = THREAD_TURNS
    sleep: bool = False
    sides: Sequence[str] = SIDES
    show: bool = False


def shown(turn: Played) -> set[tuple[str, str]]:
    """What identifies each record on any side. Quotes, orders and bookings have random ids."""
    cards = (card for said in turn.said for card in said.records)
    return {(c["type"], str(next(c[key] for key in ("total", "day", "id") if key in c))) for c in cards}


def check_same(name: str, script: Json, runs: dict[str, list[Played]], states: dict[str, Any]) -> None:
    """After each turn, every side must have the first one's back end, and the records that it shows."""
    first = min(runs, key=SIDES.index)
    for side, turns in runs.items():
        if states[side] != states[first]:
            raise RuntimeError(f"{name}: {side} and {first} left the back end in different states.")
        for turn, theirs, ours in zip(script["turns"], turns, runs[first], strict=True):
            # A turn that needs the model's own words must have them. A template may word any other.
            prose = turn["plans"][-1].get("say", "").partition(". ")[0]
            if prose not in theirs.said[-1].text:
                raise Unfinished(f"{side} did not answer {turn['user']!r}: {theirs.said[-1].text}")
            # A turn that ends in an approval is judged by the back end.
            if len(ours.said) == 1 and shown(theirs) and not shown(ours) <= shown(theirs):
                raise RuntimeError(
                    f"{name}: {side} and {first} found different records for {turn['user']!r}."
                )
            if len(ours.said) == 1 and not shown(ours) and any(kind != "slot" for kind, _ in shown(theirs)):
                raise RuntimeError(f"{name}: {first} showed nothing for {turn['user']!r}.")


def converse(
    sides: dict[str, tuple[Side, BackEnd]], server: ModelServer, script: Json, first: int, options: Options
) -> dict[str, Figures]:
    """One conversation on each side in turn, starting with side number `first`."""
    runs, states = defaultdict(list), defaultdict(list)
    for name in islice(cycle(sides), first, first + len(sides)):
        (side, back_end), thread = sides[name], uuid.uuid4().hex
        for turn in script["turns"]:
            runs[name].append(play(side, server, turn, thread, sleep=options.sleep))
            states[name].append(back_end.state())
        back_end.reset()
        if options.show:
            print(*runs[name], f"=== {name}\n", sep="\n")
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
    seeded(assistant, home / name / "sample").close()
    with ExitStack() as stack:
        sides = {}
        for kind in options.sides:
            shutil.copytree(home / name / "sample", home / name / kind)
            side = stack.enter_context(closing(open_side(kind, assistant, home / name / kind, server.url)))
            sides[kind] = side, BackEnd(side.db)
        # This round is not counted: it pays for imports, indexes and compiled templates.
        unfinished = {}
        for script in scripts:
            try:
                converse(sides, server, script, 0, Options(show=options.show))
            except Unfinished as why:
                unfinished[script["name"]] = str(why)
                for _, back_end in sides.values():
                    back_end.reset()
        scripts = [script for script in scripts if script["name"] not in unfinished]
        if not scripts:
            raise Unfinished(f"No conversation of {name} was finished: {unfinished}")
        stack.enter_context(settled())
        rounds = [
            [
                converse(sides, server, script, n + at, Options(sleep=options.sleep))
                for at, script in enumerate(scripts)
            ]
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
            if states[kind][:period] != states[options.sides[0]][:period]:
                raise RuntimeError(f"{name}: in one long thread, {kind} left the back end in another state.")
            report["sides"][kind]["stored_bytes"] = sum(turn["stored_bytes"] for turn in turns[:period])
            if length > period:
                report["growth"] = growth(turns, period)
    return {**report, **compared(report["sides"]), "tasks": tasks, "unfinished": unfinished}


def measure(mix: dict[str, list[Json]], server: ModelServer, home: Path, options: Options) -> Json:
    if len({len(scripts) for scripts in mix.values()}) != 1:
        raise ValueError("Each assistant needs the same number of conversations.")
    each = {name: measure_assistant(name, scripts, server, home, options) for name, scripts in mix.items()}
    sides = {kind: combined([report["sides"][kind] for report in each.values()]) for kind in options.sides}
    method = {"conversations": sum(map(len, mix.values())), **vars(options)}
    return {**compared(sides), "targets": TARGETS, "assistants": each, "method": method}
