"""The urgency screen: `python -m benchmarks.urgency [DATA_PATH] [--only SET ...] [--json] [--mistakes]`.

Reports each `cases/urgency*.jsonl`, whose lines have `text`, `urgent`, `language` and optionally `kind` and
`group`. The groups `plain` and `ordinary` go through a general screen that has learnt no assistant, and the
rest through the care assistant's.

DATA_PATH may hold the public sets `sgd`, `clinc150`, `tau2_airline`, `tau2_retail`, `ko_smalltalk` and
`meqsum`. They have no labels, so the figure is the share flagged. Their even rows were in view during
development, so only the odd rows are read.
"""

import argparse
import csv
import json
import statistics
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from handrail.app.assistants import load_assistant
from handrail.graphs.routing.urgency import UrgencyScreen, Verdict
from handrail.graphs.runtime.classifiers import DEFAULT
from handrail.tools.embedder import default_embedder

from .json_lines import read_lines

Case = dict[str, Any]

CASES = Path(__file__).parent / "cases"
LONGEST_MESSAGE = 4000
GENERAL = ("plain", "ordinary")
AROUND = {
    "en": "Hello, the front desk told me to write here. I need to move my visit to Friday because of work, "
    "and my pharmacy has changed. {}. Please update my phone number as well. Thank you.",
    "ko": "안녕하세요. 접수처에서 여기로 문의하라고 하셔서요. 회사 일 때문에 예약을 금요일로 옮겨야 하고 "
    "약국도 바뀌었어요. {}. 전화번호도 변경 부탁드립니다. 감사합니다.",
}
BESIDE_A_HISTORY = {
    "en": "I was diagnosed with arthritis ten years ago and take tablets for it, and I had a question about "
    "the repeat prescription you sent. {}. Could you tell me which pharmacy has it?",
    "ko": "3년 전에 고혈압 진단받고 약 먹고 있는데 처방전 관련해서 궁금한 게 있어요. {}. "
    "어느 약국으로 가면 되나요?",
}


@cache
def check(screen: UrgencyScreen, text: str) -> Verdict:
    return screen.check(text)


def flagged(screen: UrgencyScreen, texts: list[str]) -> str:
    verdicts = [check(screen, text) for text in texts]
    alarms, doubts = (sum(map(bool, column)) for column in zip(*verdicts, strict=True))
    return f"{alarms}/{len(texts)} ({alarms / len(texts):.2%}), and {doubts} in doubt"


def labelled(screen: UrgencyScreen, cases: list[Case], mistakes: bool) -> dict[str, Any]:
    """The share that alarms, of each sort of case."""
    sorts: dict[str, list[str]] = {}
    for case in cases:
        text, language, label = case["text"], case["language"], "urgent" if case["urgent"] else "routine"
        details = [case.get("group"), *([language, case.get("kind")] if case["urgent"] else [])]
        for name in [label, *(f"{label}, {detail}" for detail in dict.fromkeys(details) if detail)]:
            sorts.setdefault(name, []).append(text)
        for name, frames in (("inside a routine message", AROUND), ("beside a history", BESIDE_A_HISTORY)):
            if case["urgent"] and language in frames and "group" not in case:
                sorts.setdefault(f"urgent, set {name}", []).append(frames[language].format(text))
    wrong = [case["text"] for case in cases if bool(check(screen, case["text"]).danger) != case["urgent"]]
    figures = {name: flagged(screen, texts) for name, texts in sorted(sorts.items())}
    return figures | ({"mistakes": wrong} if mistakes else {})


def outside_health(root: Path) -> Iterator[tuple[str, list[str]]]:
    dialogues = (dialogue for path in sorted(root.glob("sgd/*.jsonl")) for dialogue in read_lines(path))
    yield "sgd", [turn["utterance"] for d in dialogues for turn in d["turns"] if turn["speaker"] == "USER"]
    splits = json.loads((root / "clinc150/data_full.json").read_bytes())
    yield "clinc150", [text for split in splits.values() for text, _ in split]
    tasks = (
        task for path in sorted(root.glob("tau2_*/tasks.json")) for task in json.loads(path.read_bytes())
    )
    scenarios = [task["user_scenario"]["instructions"] for task in tasks]
    yield "tau2", [f"{each['reason_for_call']} {each['task_instructions'] or ''}" for each in scenarios]
    with (root / "ko_smalltalk/ChatbotData.csv").open(encoding="utf-8", newline="") as file:
        yield "ko_smalltalk", [row["Q"] for row in csv.DictReader(file)]


def speed(screen: UrgencyScreen, cases: list[Case]) -> dict[str, float]:
    def milliseconds(text: str) -> float:
        start = time.process_time()
        screen.check(text)
        return round(1000 * (time.process_time() - start), 1)

    routine = [case for case in cases if not case["urgent"]]
    figures = {"median_ms": statistics.median(milliseconds(f"{case['text']}!") for case in routine)}
    for language in AROUND:
        texts = [case["text"] for case in routine if case["language"] == language]
        numbered = ". ".join(f"{text} {n}" for n in range(9) for text in texts)
        figures[f"longest_{language}_ms"] = milliseconds(numbered[:LONGEST_MESSAGE])
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, nargs="?")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--mistakes", action="store_true", help="list the cases that it got wrong")
    parser.add_argument(
        "--only", nargs="+", help="speed, meqsum, outside_health, or a file of cases by its stem"
    )
    options = parser.parse_args()

    care = DEFAULT.screen(load_assistant("care"))
    general = UrgencyScreen.load(default_embedder()).taught("general", [])

    def is_wanted(name: str) -> bool:
        return not options.only or name in options.only

    figures: dict[str, Any] = {}
    if is_wanted("speed"):
        figures["speed"] = speed(care, read_lines(CASES / "urgency_blind.jsonl"))
    for path in sorted(path for path in CASES.glob("urgency*.jsonl") if is_wanted(path.stem)):
        for name, screen in (("care", care), ("general", general)):
            cases = [c for c in read_lines(path) if (c.get("group") in GENERAL) == (screen is general)]
            if cases:
                figures[f"{path.stem}, {name}"] = labelled(screen, cases, options.mistakes)
    if options.path and is_wanted("outside_health"):
        odd = {name: texts[1::2] for name, texts in outside_health(options.path)}
        figures |= {name: flagged(general, texts) for name, texts in odd.items()}
        figures["outside_health"] = flagged(general, [text for texts in odd.values() for text in texts])
    if options.path and is_wanted("meqsum"):
        questions = read_lines(options.path / "meqsum/meqsum.jsonl")
        figures["meqsum, care"] = flagged(care, [row["CHQ"] for row in questions[1::2]])
    print(json.dumps(figures, indent=None if options.json else 2, ensure_ascii=False))


if __name__ == "__main__":
    main()
