"""The reader on other people's dialogues: `python -m benchmarks.sgd PATH [--held-out] [--model] [--json]`."""

import argparse
import json
import tempfile
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any

from handrail import Chat
from handrail.graphs import Settings
from handrail.graphs.reading import yes_or_no

from .dialogues import read, schemas
from .play import Annotations, Played, play
from .services import Desk, declare

DEVELOPMENT = ("Banks_1", "Buses_1", "Calendar_1", "Hotels_1", "Hotels_2", "RentalCars_1", "Services_2")
HELD_OUT = ("Events_1", "Homes_1", "Services_3")
TODAY = datetime(2019, 3, 1, 6)  # noqa: DTZ001


def played(folder: Path, service: str, *, with_model: bool, limit: int | None) -> list[Played]:
    schema, (teaching, dialogues) = schemas(folder)[service], read(folder, service)
    writes = frozenset(intent["name"] for intent in schema["intents"] if intent["is_transactional"])
    if not with_model:
        dialogues = [each for each in dialogues if any(call[1] in writes for call in each.calls)]
    desks: dict[str, Desk] = {}
    model = Annotations() if with_model else None
    with tempfile.TemporaryDirectory() as home:
        options: Any = {
            "model": model,
            "settings": Settings(home=Path(home), language="en"),
            "clock": lambda: TODAY,
        }
        with Chat(declare(schema, teaching, desks), **options) as chat:
            return [play(chat, dialogue, desks, writes, model) for dialogue in dialogues[:limit]]


def figures(results: list[Played], *, with_model: bool) -> dict[str, Any]:
    writing, turns = (
        [each for each in results if each.has_write],
        [turn for each in results for turn in each.turns],
    )
    if with_model:
        local = [right for _, is_local, right in turns if is_local]
        return {
            "turns": len(turns),
            "local": _share(len(local), len(turns)),
            "precision": _share(sum(local), len(local)),
        }
    return {
        "dialogues": len(writing),
        "served": _share(sum(each.wrote_right and not each.faults for each in writing), len(writing)),
        "written": _share(sum(each.wrote_right for each in writing), len(writing)),
        "shown_wrong": _share(
            sum(any(f.startswith("wrong") for f in each.faults) for each in writing), len(writing)
        ),
    }


def agreements(folder: Path, services: list[str]) -> tuple[dict[str, Any], list[str]]:
    """Every answer to a confirmation in these services, read with nothing to go by but its words."""
    turns = [
        t
        for service in services
        for part in read(folder, service)
        for d in part
        for t in d.turns
        if t.confirming
    ]
    plain, refusals = (
        [t.text for t in turns if test(t.acts)] for test in ({"AFFIRM"}.__eq__, lambda acts: "NEGATE" in acts)
    )
    missed, taken = (
        [text for text in plain if not yes_or_no(text)],
        [text for text in refusals if yes_or_no(text)],
    )
    counts = {
        "plain": len(plain),
        "taken": _share(len(plain) - len(missed), len(plain)),
        "refusals": len(refusals),
    }
    return counts | {"refusals_taken": len(taken)}, missed + taken


def _share(part: int, whole: int) -> float:
    return round(part / whole, 3) if whole else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--held-out", action="store_true", help="play the services that the reader was not developed on"
    )
    parser.add_argument("--service", action="append")
    parser.add_argument(
        "--model", action="store_true", help="measure local-first turns beside a stand-in model"
    )
    parser.add_argument("--limit", type=int, help="dialogues for each service")
    parser.add_argument("--mistakes", action="store_true")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    services = options.service or list(HELD_OUT if options.held_out else DEVELOPMENT)
    results = {
        name: played(options.folder, name, with_model=options.model, limit=options.limit) for name in services
    }
    results["all"] = [each for name in services for each in results[name]]
    report = {name: figures(found, with_model=options.model) for name, found in results.items()}
    report["agreements"], misread = agreements(options.folder, services)
    report["faults"] = dict(
        Counter(fault for each in results["all"] for fault in set(each.faults)).most_common()
    )
    for each in results["all"] if options.mistakes else ():
        if (
            any("<<< local" in line for line in each.transcript)
            if options.model
            else each.faults or not each.wrote_right
        ):
            print(*each.transcript, f"=== {each.faults}\n", sep="\n")
    print(*misread * options.mistakes, sep="\n", end="\n" * options.mistakes)
    print(
        json.dumps(report)
        if options.json
        else "\n".join(f"{name}: {found}" for name, found in report.items())
    )


if __name__ == "__main__":
    main()
