"""Play τ²-bench's airline tasks as whole conversations, or replay kept ones with no model.

    python -m benchmarks.airline DATA --out FOLDER --mail FOLDER --url http://127.0.0.1:8090/v1
    python -m benchmarks.airline DATA --replay FOLDER

DATA holds db.json and tasks.json. For each task, the customer reads MAIL/TASK/N.prompt and writes N.answer,
which is a message or ###STOP###. Run the same command again to resume. This is not an official τ² score.
"""

import argparse
import asyncio
import json
import os
import sys
import traceback
from collections import Counter
from pathlib import Path
from typing import Any

from handrail.graphs.llm import Gateway, Model

from .kept import Conversation, write_whole
from .play import Live, play, user_of
from .sides import Customer, Diverged


def model_at(url: str, name: str) -> Model:
    os.environ["OPENAI_BASE_URL"] = url
    os.environ.setdefault("OPENAI_API_KEY", "none")
    return Gateway(f"openai:{name}").model


async def run_one(
    task: dict[str, Any], model: Model | None, args: argparse.Namespace, spent: Counter[str]
) -> bool:
    """Whether the task passed. Its failure is reported, and stops no other."""
    name, file = task["id"], (args.replay or args.out) / f"{task['id']}.json"
    try:
        kept = earlier = Conversation.load(file) if file.exists() else None
        if not (model and kept and kept.grade):
            live = model and Live(model, Customer(args.mail / name, args.patience), args.out)
            kept = await play(task, args.data, earlier, live)
    except Diverged as error:
        print(f"task {name}: DIVERGED\n  {error}", flush=True)
        return False
    except Exception:
        print(f"task {name}: ERROR\n{traceback.format_exc(limit=-3)}", flush=True)
        return False
    finally:
        if model:
            write_whole(args.mail / name / "over", "")
    assert kept.grade
    spent.update(
        kept.spent, tasks=1, messages=len(kept.turns), writes=sum(len(turn.writes) for turn in kept.turns)
    )
    notes = [f"task {name}: {'FAIL' if kept.grade.faults else 'pass'}, {len(kept.turns)} messages"]
    if args.replay and earlier:
        changed = [
            n for n, (old, new) in enumerate(zip(earlier.turns, kept.turns, strict=True), 1) if old != new
        ]
        notes += [f"differs from what was kept at messages {changed}"] if changed else []
    print(*notes, *kept.grade.faults, sep="\n  ", flush=True)
    return not kept.grade.faults


async def run(args: argparse.Namespace) -> int:
    tasks = {task["id"]: task for task in json.loads((args.data / "tasks.json").read_text(encoding="utf-8"))}
    names = args.tasks or ([file.stem for file in args.replay.glob("*.json")] if args.replay else list(tasks))
    if unknown := set(names) - tasks.keys():
        sys.exit(f"tasks.json has no task {min(unknown)}.")
    if not names or (args.replay and not all((args.replay / f"{name}.json").exists() for name in names)):
        sys.exit("There is no kept conversation to replay for some task.")
    # Dealt out in order of user, so that one endpoint seldom serves the same customer twice.
    chosen = sorted((tasks[name] for name in names), key=lambda task: (user_of(task), task["id"]))
    models = [None] if args.replay else [model_at(url, args.model) for url in args.url]
    spent = Counter[str]()
    runs = (run_one(task, models[n % len(models)], args, spent) for n, task in enumerate(chosen))
    passed = [await each for each in runs] if args.replay else await asyncio.gather(*runs)
    if ended := spent.pop("tasks", 0):
        means = ", ".join(f"{total / ended:,.1f} {name}" for name, total in spent.items())
        print(f"For a task, of the {ended} that were played to the end: {means}")
    print(f"{sum(passed)} of {len(passed)} passed", flush=True)
    return sum(passed)


def main(argv: list[str] | None = None) -> int:
    """Returns how many tasks passed."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--replay", type=Path, help="a folder of kept conversations to run and grade again")
    parser.add_argument("--out", type=Path, help="the folder in which to keep the conversations")
    parser.add_argument("--mail", type=Path, help="the folder through which the customers speak")
    parser.add_argument("--url", nargs="+", help="OpenAI-compatible endpoints, which share out the tasks")
    parser.add_argument("--model", default="planner", help="the model's name at those endpoints")
    parser.add_argument("--tasks", nargs="+", help="the ids of the tasks to play; all by default")
    parser.add_argument("--patience", type=float, default=3600, help="seconds to wait for a customer")
    args = parser.parse_args(argv)
    if not (args.replay or (args.out and args.mail and args.url)):
        parser.error("give --replay, or else --out, --mail and --url")
    return asyncio.run(run(args))


if __name__ == "__main__":
    main()
