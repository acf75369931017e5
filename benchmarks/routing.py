"""Routing on CLINC150 at ten examples an intent: python -m benchmarks.routing PATH [--json]

PATH holds `data_full.json` and `domains.json` from github.com/clinc/oos-eval (Larson et al., CC BY 3.0).
"""

import argparse
import csv
import json
import random
import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from handrail.app.evaluation.routing import score_routing
from handrail.graphs.routing.router import Router
from handrail.tools.embedder import Embedder

EXAMPLES = 10
SEEDS = (0, 1, 2)
MEASURES = ("accuracy", "coverage", "precision", "out_of_scope_accepted")
Cases = list[tuple[str, str | None]]


class Remembering(Embedder):
    """The product's embedder, paying once for each message that the many routers here all see."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: dict[str, np.ndarray] = {}

    def views(self, texts: Sequence[str]) -> np.ndarray:
        if new := [text for text in texts if text not in self._seen]:
            self._seen.update(zip(new, super().views(new), strict=True))
        return np.array([self._seen[text] for text in texts])


def mean(scores: list[dict[str, Any]]) -> dict[str, float]:
    return {key: round(statistics.fmean(score[key] for score in scores), 4) for key in MEASURES}


def clinc(path: Path, split: str, embedder: Embedder) -> dict[str, Any]:
    data = json.loads((path / "data_full.json").read_bytes())
    domains = json.loads((path / "domains.json").read_bytes())
    pool: dict[str, list[str]] = {}
    for text, intent in data["train"]:
        pool.setdefault(intent, []).append(text)
    outside: Cases = [(text, None) for text, _ in data[f"oos_{split}"]]

    def score(examples: dict[str, list[str]], intents: Sequence[str]) -> dict[str, Any]:
        router = Router.train({intent: examples[intent] for intent in intents}, embedder)
        return score_routing(
            router, [(text, intent) for text, intent in data[split] if intent in intents] + outside
        )

    draws = [
        {intent: rng.sample(texts, EXAMPLES) for intent, texts in pool.items()}
        for rng in map(random.Random, SEEDS)
    ]
    whole = [score(draw, list(pool)) for draw in draws]
    by_domain = {name: mean([score(draw, intents) for draw in draws]) for name, intents in domains.items()}
    overall, within = mean(whole), mean(list(by_domain.values()))
    # Neighbouring lines of the data are often rewordings of one sentence, so these are narrow examples.
    narrow = {intent: texts[:EXAMPLES] for intent, texts in pool.items()}

    router = Router.train(draws[0], embedder)
    started = time.process_time()
    for text, _ in data[split]:
        router.route(text)
    seconds = (time.process_time() - started) / len(data[split])
    return {
        "split": split,
        "all_intents": overall,
        "accuracy_by_draw": [round(result["accuracy"], 4) for result in whole],
        "within_domain": within,
        "domains": by_domain,
        "first_ten": {
            "all_intents": mean([score(narrow, list(pool))]),
            "within_domain": mean([score(narrow, intents) for intents in domains.values()]),
        },
        "cpu_ms_beyond_embedding": round(1000 * seconds, 3),
        "targets_met": {
            "accuracy": overall["accuracy"] >= 0.91,
            "coverage": within["coverage"] >= 0.80,
            "precision": within["precision"] >= 0.98,
            "out_of_scope_accepted": within["out_of_scope_accepted"] <= 0.05,
        },
    }


def korean(smalltalk: Path, embedder: Embedder) -> dict[str, float]:
    """Six-fold cross-validation on model-written Korean requests, with real small talk as out of scope."""
    assistants = yaml.safe_load((Path(__file__).parent / "data" / "routing.yaml").read_bytes())
    with smalltalk.open(encoding="utf-8-sig", newline="") as file:
        outside: Cases = [(row["Q"], None) for row in csv.DictReader(file)][::5]
    scores = []
    for intents in assistants.values():
        for fold in range(6):
            held: Cases = [(text, name) for name, texts in intents.items() for text in texts["ko"][fold::6]]
            examples = {
                name: [text for text in texts["ko"] + texts["en"] if (text, name) not in held]
                for name, texts in intents.items()
            }
            scores.append(score_routing(Router.train(examples, embedder), held + outside))
    return mean(scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--split", choices=("val", "test"), default="test", help="tune on val only")
    parser.add_argument("--korean", type=Path, metavar="CSV", help="ChatbotData.csv from songys/Chatbot_data")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    for file in (args.path / "data_full.json", args.path / "domains.json", args.korean):
        if file and not file.is_file():
            parser.error(f"{file} is missing")
    embedder = Remembering()
    result = clinc(args.path, args.split, embedder)
    if args.korean:
        result["korean"] = korean(args.korean, embedder)
    if args.json:
        print(json.dumps(result, indent=2))
        return
    rows = {name: result[name] for name in ("all_intents", "within_domain", "korean") if name in result}
    rows |= {f"first ten: {name}": row for name, row in result["first_ten"].items()} | result["domains"]
    print(" " * 26, *(f"{key:>10}" for key in MEASURES))
    for name, row in rows.items():
        print(f"{name:26}", *(f"{row[key]:10.1%}" for key in MEASURES))
    print(f"CPU a message beyond the embedding: {result['cpu_ms_beyond_embedding']} ms")
    print(
        "Targets missed:", ", ".join(key for key, met in result["targets_met"].items() if not met) or "none"
    )


if __name__ == "__main__":
    main()
