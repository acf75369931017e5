"""Trains the urgency screen: `uv run --with torch python -m benchmarks.urgency_fit`.

It reads `cases/urgency/`, where a file's name starts with its label and a comment starts a topic, and
`cases/urgency_development*.jsonl`. It trains once without some topics and sets the bars on those, then trains
on everything, and rewrites `weights.npz` and `bars.yaml` in `prompts/urgency/`.
"""

import json
import random
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
import yaml
from handrail.app.assistants import BUNDLED, load_assistant
from handrail.graphs.routing.cache import Arrays
from handrail.graphs.routing.terms import words
from handrail.graphs.routing.urgency import Scope, UrgencyScreen
from handrail.graphs.routing.vocabulary import Vocabulary, sentences, width
from handrail.prompts import example_lines, folder
from handrail.tools.embedder import default_embedder

from .json_lines import read_lines
from .urgency import CASES, GENERAL, Case
from .urgency_models import LABELS, Example, meaning_weights, spelling_weights

HEADING = "# Written by `python -m benchmarks.urgency_fit`, with weights.npz. Each bar is in log-odds.\n"
HELD_BACK = 6  # One topic in so many.
RECALL = {"health": {"described": 0.96, "with a history": 0.96}, "general": {"plain": 0.96}}
"""The share of each group of held-back emergencies that must alarm."""
GATE = 0.9975  # Of a message with hardly a sign, the meaning misleads more often than it helps.
DOUBT = 1.0  # How far below an alarm a reply has a line on when to seek help.


def cases() -> Iterator[Case]:
    for path in sorted((CASES / "urgency").glob("*.txt")):
        label, group, *language = path.stem.split(".")
        topic = ""
        for line in filter(None, path.read_text("utf-8").splitlines()):
            if line.startswith("#"):
                topic = line
            else:  # Only whole messages, whose files also name a language, are like what people send.
                is_held = bool(language) and zlib.crc32(topic.encode()) % HELD_BACK == 0
                yield {"text": line, "label": label, "group": group, "whole": bool(language), "held": is_held}
    for path in sorted(CASES.glob("urgency_development*.jsonl")):
        for case in read_lines(path):
            label = case.get("kind", "medical") if case["urgent"] else "routine"
            yield case | {"label": label, "whole": True, "held": path.stem.endswith("second")}
    everyday = {
        text
        for assistant in map(load_assistant, BUNDLED)
        for intent in assistant.by_name
        for version in assistant.prompt_sets
        for text in assistant.examples(intent, version)
    }
    everyday.update(example_lines(folder("routing"), "background"), example_lines(folder("claims"), "claim"))
    for text in sorted(everyday):
        yield {"text": text, "label": "routine", "whole": False, "held": False}


def run_on(taught: Sequence[Case]) -> Iterator[Case]:
    """Some cases as many people type: with no stops, and straight before or after another request."""
    draw = random.Random(0)
    short = [case["text"] for case in taught if case["label"] == "routine" and len(case["text"]) < 60]
    by_width = {each: [text for text in short if width(text) == each] for each in (1, 2)}
    for case in draw.sample(taught, len(taught) // 4):
        texts = [case["text"], *draw.sample(by_width[width(case["text"])], draw.choice([0, 1, 1, 2]))]
        draw.shuffle(texts)
        yield case | {"text": re.sub(r"[.,?!](?!\d)", "", " ".join(texts)).lower(), "whole": False}


def example(case: Case, vocabulary: Vocabulary) -> Example:
    texts = sentences(case["text"])
    tokens = [torch.tensor(states).half() for states in default_embedder().tokens(texts)]
    weight = (1 if case["whole"] else 0.5) * (1 if case["label"] == "routine" else 1.3)
    return Example([vocabulary.read(text) for text in texts], tokens, LABELS.index(case["label"]), weight)


def weights_for(taught: Sequence[Case], vocabulary: Vocabulary) -> Arrays:
    examples = [example(case, vocabulary) for case in (*taught, *run_on(taught))]
    return spelling_weights(examples) | meaning_weights(examples)


def scope_of(case: Case) -> Scope:
    return "general" if case["group"] in GENERAL else "health"


def risks(held: Sequence[Case], vocabulary: Vocabulary, weights: Arrays) -> dict[str, np.ndarray]:
    ungated = {"ordinary": -np.inf}
    screens = [UrgencyScreen(vocabulary, default_embedder(), weights, ungated, scope_of(c)) for c in held]
    pairs = list(zip(screens, held, strict=True))
    return {
        by: np.array([screen.risk(case["text"], at_a_glance=by == "spelling").odds for screen, case in pairs])
        for by in ("spelling", "meaning")
    }


def bars(held: Sequence[Case], found: dict[str, np.ndarray]) -> dict[str, Any]:
    """Each alarm bar is the highest that keeps its recall, since a miss is the worse mistake."""
    groups, scores = np.array([case["group"] for case in held]), found["meaning"]

    def keeping(share: float, among: np.ndarray, method: Any = "lower") -> float:
        return float(np.floor(10 * np.quantile(among, 1 - share, method=method)) / 10)

    chosen: dict[str, Any] = {}
    for scope, shares in RECALL.items():
        alarm = min(keeping(share, scores[groups == group]) for group, share in shares.items())
        chosen[scope] = {"doubt": round(alarm - DOUBT, 1), "alarm": alarm}
    # A spelling that scores below that of nearly every emergency that alarms is not worth an embedding.
    caught = (scores >= chosen["health"]["alarm"]) & [case["label"] != "routine" for case in held]
    return chosen | {"ordinary": keeping(GATE, found["spelling"][caught], "linear")}


def report(held: Sequence[Case], found: dict[str, np.ndarray], chosen: dict[str, Any]) -> dict[str, str]:
    alarms: dict[str, list[bool]] = {}
    for by, scores in found.items():
        for case, score in zip(held, scores, strict=True):
            name = f"by {by}, {'routine' if case['label'] == 'routine' else 'urgent'}, {case['group']}"
            alarms.setdefault(name, []).append(score >= chosen[scope_of(case)]["alarm"])
    return {name: f"{sum(each)}/{len(each)}" for name, each in sorted(alarms.items())}


def words_of_danger(every: Sequence[Case]) -> list[str]:
    """Those that are not much likelier in a routine message, and so are no assistant's own."""
    counts: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    for case in every:
        counts[case["label"] == "routine"].update(set(words(case["text"])))
    return sorted(word for word, count in counts[False].items() if 8 * count > counts[True][word])


def main() -> None:
    torch.set_num_threads(1)
    vocabulary, every = Vocabulary.load(), [case for case in cases() if sentences(case["text"])]
    held = [case for case in every if case["held"]]
    trial = weights_for([case for case in every if not case["held"]], vocabulary)
    found = risks(held, vocabulary, trial)
    chosen = bars(held, found)
    print(json.dumps(report(held, found, chosen), indent=2))

    weights = {name: each.astype(np.float16) for name, each in weights_for(every, vocabulary).items()}
    root = folder("urgency")
    np.savez_compressed(
        root / "weights.npz", groups=vocabulary.names, words=words_of_danger(every), **weights
    )
    (root / "bars.yaml").write_text(HEADING + yaml.safe_dump(chosen, default_flow_style=None), "utf-8")


if __name__ == "__main__":
    main()
