"""The checks on a model's prose: `python -m benchmarks.speech [FILE] [--sgd PATH] [--json] [--mistakes]`.

FILE has JSON lines of `text`, `language`, `kind` ("claim", "wrong_figure" or "fine"), `sources` and
optionally `today`. It defaults to the development set. PATH holds Schema-Guided Dialogue as JSON lines.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from handrail.graphs.speech.claims import ClaimCheck
from handrail.graphs.speech.facts import unsupported
from handrail.tools.embedder import default_embedder

from .json_lines import read_lines

Case = dict[str, Any]
Result = tuple[str, str, bool, str]
"""A measure, a group, whether the check erred, and on what text."""

DEVELOPMENT = Path(__file__).parent / "cases/speech_development.jsonl"
TODAY = "2024-05-15"
SGD_TODAY = date(2019, 3, 1)
# A turn with several acts counts under the first of these that it has.
ACTS = ("NOTIFY_SUCCESS", "NOTIFY_FAILURE", "CONFIRM", "OFFER", "INFORM", "REQUEST")


def labelled(check: ClaimCheck, cases: list[Case]) -> Iterator[Result]:
    for case in cases:
        text, today = case["text"], date.fromisoformat(case.get("today", TODAY))
        claim, figure = check.claims(text), bool(unsupported(text, case.get("sources", []), today))
        errors = {
            "claim": {"claims missed": not claim, "claims passed by both checks": not (claim or figure)},
            "wrong_figure": {"wrong figures missed": not figure},
            "fine": {
                "fine taken for a claim": claim,
                "fine taken for a wrong figure": figure,
                "fine withheld": claim or figure,
            },
        }[case["kind"]]
        for measure, erred in errors.items():
            yield from ((measure, group, erred, text) for group in ("all", case["language"]))


def sgd(check: ClaimCheck, folder: Path) -> Iterator[Result]:
    """A turn's sources are the customer's words and the service's calls and results up to then."""
    for dialogue in (each for file in sorted(folder.glob("*.jsonl")) for each in read_lines(file)):
        sources: list[str] = []
        for turn in dialogue["turns"]:
            text, frames = turn["utterance"], turn["frames"]
            if turn["speaker"] == "USER":
                sources.append(text)
                continue
            actions = [action for frame in frames for action in frame["actions"]]
            act = next((act for act in ACTS if any(each["act"] == act for each in actions)), "other")
            if act == "NOTIFY_SUCCESS":
                missed = not check.claims(text)
                yield from (
                    ("SGD claims missed", group, missed, text) for group in ("all", frames[0]["service"])
                )
            else:
                claim = check.claims(text)
                yield from (("SGD turns taken for a claim", group, claim, text) for group in ("all", act))
            # An act's canonical values are what its turn was written from.
            sources += [json.dumps({each["slot"]: each["canonical_values"]}) for each in actions]
            sources += [json.dumps(frame.get("service_results", [])) for frame in frames]
            if any(map(str.isdigit, text)):
                yield (
                    "SGD turns taken for a wrong figure",
                    "all",
                    bool(unsupported(text, sources, SGD_TODAY)),
                    text,
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=DEVELOPMENT)
    parser.add_argument("--sgd", type=Path)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--mistakes", action="store_true", help="list the texts that it got wrong")
    options = parser.parse_args()

    check = ClaimCheck.load(default_embedder())
    results = [*labelled(check, read_lines(options.file)), *(sgd(check, options.sgd) if options.sgd else ())]
    figures: dict[str, dict[str, Case]] = defaultdict(dict)
    for measure, group, erred, text in results:
        figure = figures[measure].setdefault(group, {"errors": 0, "cases": 0})
        figure["errors"] += erred
        figure["cases"] += 1
        if erred and options.mistakes and group == "all":
            figure.setdefault("mistakes", []).append(text)
    if options.json:
        print(json.dumps(figures, ensure_ascii=False))
        return
    for measure, groups in figures.items():
        print(measure)
        for group, figure in groups.items():
            errors, cases = figure["errors"], figure["cases"]
            print(f"  {group:16}{errors:5} of {cases:<6}{errors / cases:6.1%}")
            for text in figure.get("mistakes", ()):
                print(f"      {text}")


if __name__ == "__main__":
    main()
