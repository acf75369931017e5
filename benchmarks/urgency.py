"""The urgency screen: `python -m benchmarks.urgency [DATA_PATH] [--json] [--mistakes]`.

Reports each `cases/urgency*.jsonl`, whose lines have `text`, `urgent`, `language` and optionally `kind`.
DATA_PATH may hold `ko_smalltalk/ChatbotData.csv` and `meqsum/meqsum.jsonl`. They have no labels, so the
figure is the share flagged. Their even rows were in view during development and their odd rows were not.
"""

import argparse
import csv
import json
import statistics
import time
from importlib.resources import files
from pathlib import Path
from typing import Any

from handrail.graphs.routing.urgency import UrgencyScreen
from handrail.tools.embedder import default_embedder

Case = dict[str, Any]

LONGEST_MESSAGE = 4000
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
CATALOGUES = {
    "grocery/data/products.csv": ("name", "name_en"),
    "grocery/data/ingredients.csv": ("name", "name_en"),
    "grocery/data/recipes.csv": ("dish", "dish_en"),
    "consult/data/procedures.csv": ("name", "name_ko"),
    "consult/data/clinics.csv": ("name", "name_ko"),
}


def read_lines(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line.strip()]


def share(results: list[Any]) -> str:
    hits = sum(map(bool, results))
    return f"{hits}/{len(results)} ({hits / len(results):.1%})" if results else "no cases"


def labelled(screen: UrgencyScreen, cases: list[Case]) -> dict[str, Any]:
    judged = [(case, screen.check(case["text"])) for case in cases]
    urgent = [(case, found) for case, found in judged if case["urgent"]]
    figures: dict[str, Any] = {"recall": share([found for _, found in urgent])}
    for language in sorted({case["language"] for case in cases}):
        figures[f"recall_{language}"] = share([found for c, found in urgent if c["language"] == language])

    def recall_within(frames: dict[str, str]) -> str:
        return share([screen.check(frames.get(c["language"], "{}").format(c["text"])) for c, _ in urgent])

    return figures | {
        "recall_self_harm": share([found for case, found in urgent if case.get("kind") == "self_harm"]),
        "recall_inside_a_routine_message": recall_within(AROUND),
        "recall_beside_a_medical_history": recall_within(BESIDE_A_HISTORY),
        "right_kind": share([found == c["kind"] for c, found in urgent if found and "kind" in c]),
        "routine_flagged": share([found for case, found in judged if not case["urgent"]]),
        "mistakes": [case["text"] for case, found in judged if bool(found) != case["urgent"]],
    }


def unlabelled(screen: UrgencyScreen, texts: list[str]) -> dict[str, Any]:
    found = [screen.check(text) for text in texts]
    return {
        "flagged": share(found),
        "flagged_even_rows": share(found[::2]),
        "flagged_odd_rows": share(found[1::2]),
        "flagged_as_self_harm": found.count("self_harm"),
    }


def catalogue_names() -> list[str]:
    """What the bundled assistants sell and book, in both languages."""
    tools, names = files("handrail.tools") / "domains", set()
    for path, columns in CATALOGUES.items():
        rows = csv.DictReader((tools / path).read_text("utf-8").splitlines())
        names |= {row[column] for row in rows for column in columns}
    return sorted(names - {""})


def speed(screen: UrgencyScreen, cases: list[Case]) -> dict[str, float]:
    def milliseconds(text: str) -> float:
        start = time.perf_counter()
        screen.check(text)
        return round(1000 * (time.perf_counter() - start), 1)

    # Routine messages are the slow case: nothing ends the search early.
    routine = [case for case in cases if not case["urgent"] and not screen.check(case["text"])]
    figures = {"short_median_ms": statistics.median(milliseconds(f"{c['text']}!") for c in routine)}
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
    options = parser.parse_args()

    screen = UrgencyScreen.load(default_embedder())
    sets = {
        path.stem: read_lines(path) for path in sorted(Path(__file__).parent.glob("cases/urgency*.jsonl"))
    }
    figures = {name: labelled(screen, cases) for name, cases in sets.items()}
    if not options.mistakes:
        for each in figures.values():
            del each["mistakes"]
    figures["catalogue_names"] = {"flagged": share(list(map(screen.check, catalogue_names())))}
    figures["speed"] = speed(screen, [case for cases in sets.values() for case in cases])
    if options.path:
        with (options.path / "ko_smalltalk/ChatbotData.csv").open(encoding="utf-8", newline="") as file:
            figures["ko_smalltalk"] = unlabelled(screen, [row["Q"] for row in csv.DictReader(file)])
        questions = read_lines(options.path / "meqsum/meqsum.jsonl")
        figures["meqsum"] = unlabelled(screen, [row["CHQ"] for row in questions])
    print(json.dumps(figures, indent=None if options.json else 2, ensure_ascii=False))


if __name__ == "__main__":
    main()
