"""How well the no-model readers find appointment dates and times in real booking talk.

    python -m benchmarks.booking_talk PATH [--json] [--errors]

PATH is a file of Schema-Guided Dialogue conversations, one JSON object a line, or a folder of such files.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from time import perf_counter
from typing import Any

from handrail.graphs.reading import dates, times, unread_time

# The day on which the data set's conversations take place.
TODAY = date(2019, 3, 1)
SLOTS = ("appointment_date", "appointment_time")


@dataclass(frozen=True)
class Turn:
    """One user turn. Values are (slot, value) pairs."""

    text: str
    stated: set[tuple[str, str]]
    proposed: set[tuple[str, str]]
    asks: bool
    seconds: float


def read_turns(path: Path) -> Iterator[Turn]:
    """Every user turn, read alone, including those that state no date or time."""
    for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
        for turn in json.loads(line)["turns"]:
            if turn["speaker"] != "USER":
                continue
            text = turn["utterance"]
            stated = {
                (action["slot"], value)
                for frame in turn["frames"]
                for action in frame["actions"]
                if action["slot"] in SLOTS
                for value in action["canonical_values"]
            }
            began = perf_counter()
            proposed = {(SLOTS[0], day.isoformat()) for day in dates(text, TODAY)}
            proposed |= {(SLOTS[1], f"{time:%H:%M}") for time in times(text)}
            seconds = perf_counter() - began
            yield Turn(text, stated, proposed, unread_time(text, TODAY), seconds)


def score(turns: list[Turn]) -> dict[str, Any]:
    stated = sum(len(turn.stated) for turn in turns)
    proposed = sum(len(turn.proposed) for turn in turns)
    right = sum(len(turn.stated & turn.proposed) for turn in turns)
    return {
        "turns": len(turns),
        "stated": stated,
        "proposed": proposed,
        "right": right,
        "precision": round(right / proposed, 4) if proposed else None,
        "recall": round(right / stated, 4) if stated else None,
        "missed_unnoticed": sum(len(turn.stated - turn.proposed) for turn in turns if not turn.asks),
        "needless_questions": sum(turn.asks and turn.stated <= turn.proposed for turn in turns),
        "ms_per_turn": round(1000 * sum(turn.seconds for turn in turns) / len(turns), 3) if turns else None,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path", type=Path)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object")
    output.add_argument("--errors", action="store_true", help="also list the turns read wrongly")
    options = parser.parse_args()
    paths = [options.path] if options.path.is_file() else sorted(options.path.glob("*.jsonl"))
    if not paths:
        parser.error(f"no .jsonl conversations at {options.path}; give one such file or their folder")

    by_file = {path.name: list(read_turns(path)) for path in paths}
    turns = [turn for some in by_file.values() for turn in some]
    files = {name: score(some) for name, some in by_file.items()}
    if options.json:
        print(json.dumps(score(turns) | {"files": files}))
        return
    for name, figures in (files | {"all": score(turns)}).items():
        print(f"{name}: " + ", ".join(f"{key} {value}" for key, value in figures.items()))
    for turn in turns if options.errors else ():
        if turn.stated != turn.proposed or turn.asks:
            print(
                f"\n{turn.text}\n  stated {sorted(turn.stated)}"
                f"\n  read {sorted(turn.proposed)}, asks: {turn.asks}"
            )


if __name__ == "__main__":
    main()
