"""The reader on other people's dialogues: `python -m benchmarks.sgd PATH [--held-out] [--model] [--json]`."""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from handrail import Assistant, Chat
from handrail.graphs import Settings

from .agreeing import Confirmations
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
    with _chat(declare(schema, teaching, desks), model) as chat:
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
    """Every answer to a confirmation in these services, each given to the confirmation that it answered."""
    plain, refusals = list[tuple[str, bool]](), list[tuple[str, bool]]()
    for service in services:
        parts, desks = read(folder, service), dict[str, Desk]()
        asking = Confirmations(declare(schemas(folder)[service], parts[0], desks), desks)
        with _chat(asking.assistant, None) as chat:
            for dialogue in (each for part in parts for each in part):
                for turn in (turn for turn in dialogue.turns if turn.confirming):
                    if turn.acts == {"AFFIRM"} or "NEGATE" in turn.acts:
                        taken = asking.takes(chat, dialogue, turn)
                        (refusals if "NEGATE" in turn.acts else plain).append((turn.text, taken))
    missed, taken = [text for text, yes in plain if not yes], [text for text, yes in refusals if yes]
    counts = {
        "plain": len(plain),
        "taken": _share(len(plain) - len(missed), len(plain)),
        "refusals": len(refusals),
    }
    return counts | {"refusals_taken": len(taken)}, missed + taken


@contextmanager
def _chat(assistant: Assistant, model: Any) -> Iterator[Chat]:
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home), language="en")
        with Chat(assistant, model=model, settings=settings, clock=lambda: TODAY) as chat:
            yield chat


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
