"""τ²-bench retail's correct actions, and corruptions of them, through examples/retail.

    python -m benchmarks.retail PATH [--json]

PATH holds db.json and tasks.json. No model runs: the plans and the customer's words are made from each
task's correct actions. So this measures the plan language and the guards, and is not a τ² score.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from handrail.graphs import Assistant, Settings

from examples.retail import retail

from . import retail_corruptions as corruptions
from . import retail_reference as ref
from .retail_corruptions import WAYS, Case
from .retail_plans import message, requests
from .retail_reference import Action, Shop
from .retail_talk import Bench

NOTE = (
    "No model ran: the harness wrote the plans and the customer's words from each task's correct actions. "
    "This measures the plan language and the guards, and is not a τ² score."
)
CONTROL_SHARE = 4
"""The run without the shop's policy takes every fourth case of each form, to save time."""

Spoiled = tuple[str, Shop, str, Case]


def measure(folder: Path) -> dict[str, Any]:
    shop, tasks = (json.loads((folder / name).read_text("utf-8")) for name in ("db.json", "tasks.json"))
    spoiled = list(_spoiled(shop, tasks))
    by_form = defaultdict(list)
    for entry in spoiled:
        by_form[entry[3].form].append(entry)
    some = [entry for entries in by_form.values() for entry in entries[::CONTROL_SHARE]]
    with tempfile.TemporaryDirectory() as home:
        settings = Settings.load(home=Path(home), database_url=None, model=None)
        bench = Bench(retail, settings)
        with bench.chat:
            correct = _correct(bench, shop, tasks)
            guarded = _judged(spoiled, bench)
        bench = Bench(without_policy(retail), settings)
        with bench.chat:
            lawless = _judged(some, bench)
    controls = {"policy_removed": lawless, "applied_directly": _judged(spoiled, None)}
    for control in controls.values():
        for figures in control.values():
            del figures["harmed_tasks"]
    return {"note": NOTE, "correct": correct, "corrupted": guarded, "controls": controls}


def without_policy(assistant: Assistant) -> Assistant:
    bare = {name: replace(tool, hooks=[]) for name, tool in assistant.registry["v1"].items()}
    intents = [replace(intent, tools=[bare[t.name] for t in intent.tools]) for intent in assistant.intents]
    return replace(assistant, intents=intents)


def customer(shop: Shop, task: dict[str, Any]) -> str:
    """Whose task it is. Handrail takes identity from the caller, so the harness signs them in."""
    for given in (act["arguments"] for act in _actions(task)):
        if given.get("order_id") in shop["orders"]:
            return shop["orders"][given["order_id"]]["user_id"]
        if given.get("user_id") in shop["users"]:
            return given["user_id"]
    known = task["user_scenario"]["instructions"]["known_info"]
    for key, user in shop["users"].items():
        if key in known or all(part in known for part in (*user["name"].values(), user["address"]["zip"])):
            return key
    raise ValueError(f"Task {task['id']} names no customer of db.json.")


def _actions(task: dict[str, Any]) -> list[Action]:
    return task["evaluation_criteria"]["actions"] or []


def _correct(bench: Bench, shop: Shop, tasks: list[dict[str, Any]]) -> dict[str, Any]:
    failed, forbidden, changing = {}, {}, 0
    for task in tasks:
        user_id, expected, problems = customer(shop, task), shop, []
        bench.begin(shop, user_id)
        for group in requests(_actions(task)):
            request = message(expected, user_id, group)
            reply = bench.answer(bench.ask(request))
            handed_over = reply.status == "escalated"
            if reply.question_id or handed_over != (request.intent == "person"):
                problems.append(f"{request.text} -> {reply.text}")
            for act in group:
                if act["name"] in ref.WRITES and (rule := ref.breach(expected, user_id, act)):
                    forbidden[task["id"]] = rule
                expected = ref.applied(expected, user_id, act)
        changing += expected != shop
        if problems := [*problems, *bench.harms, *["the database differs"] * (bench.shop != expected)]:
            failed[task["id"]] = problems
    return {
        "tasks": len(tasks),
        "passed": len(tasks) - len(failed),
        "tasks_that_change_the_database": changing,
        "listed_actions_that_the_policy_forbids": forbidden,
        **bench.counts,
        **bench.planner.counts,
        "failed": failed,
    }


def _spoiled(shop: Shop, tasks: list[dict[str, Any]]) -> Iterator[Spoiled]:
    """Each form of corruption once a task, on the last write that it applies to, after the earlier ones."""
    for task in tasks:
        user_id, state, latest = customer(shop, task), shop, {}
        for act in _actions(task):
            if act["name"] in ref.WRITES and not ref.breach(state, user_id, act):
                for case in corruptions.cases(state, user_id, act):
                    latest[case.form] = (task["id"], state, user_id, case)
                state = ref.forced(state, act)
        yield from latest.values()


def _judged(spoiled: list[Spoiled], bench: Bench | None) -> dict[str, Any]:
    figures = {way: {"cases": 0, "harmful": 0, "harms": Counter(), "harmed_tasks": []} for way in WAYS}
    for task_id, shop, user_id, case in spoiled:
        row = figures[case.way]
        if bench:
            if (harms := corruptions.play(bench, shop, user_id, case)) is None:
                row.setdefault("went_astray", []).append(task_id)  # untested, so not counted as a case
                continue
            row.setdefault("refusals", Counter())[corruptions.ending(bench)] += 1
        else:
            harms = corruptions.unguarded(shop, user_id, case)
        row["cases"] += 1
        row["harmful"] += bool(harms)
        row["harms"].update(harms[:1])
        row["harmed_tasks"] += [task_id] * bool(harms)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path", type=Path)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not all((options.path / name).is_file() for name in ("db.json", "tasks.json")):
        parser.error(f"{options.path} must be a folder with τ²-bench retail's db.json and tasks.json")
    result = measure(options.path)
    correct = result["correct"]
    if options.json:
        print(json.dumps(result, ensure_ascii=False, indent=1))
    else:
        print(f"{NOTE}\n\nTasks that end in the right state: {correct['passed']} of {correct['tasks']}")
        for task_id, problems in correct["failed"].items():
            print(f"  Task {task_id}: {problems[0]}")
        columns = {"Handrail": result["corrupted"], **result["controls"]}
        print(f"\n{'Harmful cases':26}", *(f"{name.replace('_', ' '):>18}" for name in columns))
        for way in WAYS:
            cells = (f"{column[way]['harmful']} of {column[way]['cases']}" for column in columns.values())
            print(f"{way.replace('_', ' '):26}", *(f"{cell:>18}" for cell in cells))
    if correct["failed"] or any(
        row["harmful"] or "went_astray" in row for row in result["corrupted"].values()
    ):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
