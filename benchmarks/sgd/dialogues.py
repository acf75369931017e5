"""The data set's dialogues, as what a customer says and means in each turn."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

TEACHING = 4
"""One dialogue in this many gives the router its examples, and is not played."""


@dataclass
class Said:
    text: str
    acts: set[str]
    intent: str
    informs: dict[str, str]
    requests: set[str]
    offered: dict[str, str]
    """The values that the data set's agent had proposed by then."""
    was_asked: set[str]
    """The slots that the agent had just asked for."""
    confirming: dict[str, str]
    """If it answers a confirmation, all that has been put up for it."""


@dataclass
class Dialogue:
    id: str
    turns: list[Said] = field(default_factory=list)
    calls: list[tuple[int, str, dict[str, str], list[dict[str, str]]]] = field(default_factory=list)
    """For each service call: how many turns came before it, its method, its arguments and its results."""
    spellings: dict[str, list[str]] = field(default_factory=dict)
    """By canonical value, how the two speakers wrote it."""

    def is_same(self, value: Any, canonical: str | None) -> bool:
        if value is None or canonical in (None, "dontcare"):
            return value is None and canonical in (None, "dontcare")
        return _plain(value) in map(_plain, (canonical, *self.spellings.get(canonical, ())))


def schemas(folder: Path) -> dict[str, dict[str, Any]]:
    return {each["service_name"]: each for each in json.loads((folder / "schema.json").read_bytes())}


def read(folder: Path, service: str) -> tuple[list[Dialogue], list[Dialogue]]:
    """The dialogues to teach with, and those to play."""
    lines = (folder / f"train_{service}.jsonl").read_bytes().splitlines()
    dialogues = [_dialogue(json.loads(line)) for line in lines]
    return dialogues[::TEACHING], [each for at, each in enumerate(dialogues) if at % TEACHING]


def _dialogue(raw: dict[str, Any]) -> Dialogue:
    dialogue, offered, asked, confirming, confirmed = Dialogue(raw["dialogue_id"]), {}, set(), {}, {}
    for turn in raw["turns"]:
        [frame] = turn["frames"]
        for action in frame["actions"]:
            for canonical, written in zip(action["canonical_values"], action["values"], strict=True):
                dialogue.spellings.setdefault(canonical, []).append(written)
        acts = {action["act"] for action in frame["actions"]}
        if turn["speaker"] == "USER":
            said = (_values(frame, "INFORM"), _slots(frame, "REQUEST"), offered, asked, confirming)
            dialogue.turns.append(Said(turn["utterance"], acts, frame["state"]["active_intent"], *said))
            continue
        offered, asked = offered | _values(frame, "OFFER"), _slots(frame, "REQUEST")
        confirmed |= _values(frame, "CONFIRM")
        confirming = dict(confirmed) if "CONFIRM" in acts else {}
        if call := frame.get("service_call"):
            dialogue.calls.append(
                (len(dialogue.turns), call["method"], call["parameters"], frame["service_results"])
            )
    return dialogue


def _values(frame: dict[str, Any], act: str) -> dict[str, str]:
    return {a["slot"]: a["canonical_values"][0] for a in frame["actions"] if a["act"] == act}


def _slots(frame: dict[str, Any], act: str) -> set[str]:
    return {action["slot"] for action in frame["actions"] if action["act"] == act}


def _plain(value: Any) -> str:
    text = re.sub(r"^(\d\d:\d\d):00$", r"\1", str(value)).casefold()
    return str(float(text)) if re.fullmatch(r"\d+(\.\d+)?", text) else re.sub(r"^the |^dr\b|\W", "", text)
