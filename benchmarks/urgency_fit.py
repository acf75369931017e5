"""Fits the urgency screen's weights: `python -m benchmarks.urgency_fit` rewrites its `weights.yaml`.

It reads only `cases/urgency_development*.jsonl`, each case alone and set among other words. A message's risk
is that of its worst part, so the fit is a logistic regression through that maximum.
"""

import random
from collections.abc import Iterator, Sequence

import numpy as np
import yaml
from handrail.graphs.routing.urgency import Suspect, UrgencyScreen
from handrail.prompts import folder
from handrail.tools.embedder import default_embedder
from scipy import optimize, special

from .urgency import CASES, Case, read_lines

HEADING = "# Written by `python -m benchmarks.urgency_fit`. Run it after changing an example or a word.\n"
# In log odds. From `doubt` a reply has a line on when to seek help, and from `alarm` it is guidance. An
# assistant's example that has a red flag and reaches `plain` is not learnt as ordinary.
BARS = {
    "general": {"doubt": -2.0, "alarm": 1.0, "plain": 6.0},
    "health": {"doubt": -1.5, "alarm": 0.0, "plain": 3.0},
}
PENALTY, PENALTY_FOR_A_GROUP = 0.05, 2.0
SETTINGS = 2
"""How many times each case is set among other words."""


def messages() -> Iterator[Case]:
    """Each case, then the same beside errands, minor complaints or medical histories."""
    cases = [case for path in sorted(CASES.glob("urgency_development*.jsonl")) for case in read_lines(path)]
    records = [case for case in cases if case.get("group") == "record"]
    cases = [case for case in cases if case not in records]
    draw = random.Random(0)
    for case in cases:
        yield case
        routine = [c for c in cases if not c["urgent"] and c["language"] == case["language"]]
        groups = [[c for c in routine if c.get("group") == name] for name in ("history", "chatty", "minor")]
        for _ in range(SETTINGS):
            others = draw.choice([group for group in (*groups, routine) if group])
            texts = [case["text"], *(c["text"] for c in draw.sample(others, draw.choice([1, 1, 2])))]
            draw.shuffle(texts)
            text = " ".join(text if text[-1] in ".?!。" else f"{text}." for text in texts)
            yield case | {"text": text, "composed": True}
    for case in cases[::3]:  # in the middle of a patient's history and their question
        if own := [record["text"] for record in records if record["language"] == case["language"]]:
            history, question = draw.choice(own).split(". ")
            yield case | {"text": f"{history}. {case['text'].rstrip('.')}. {question}"}


def worth(case: Case, scope: str) -> float:
    """How much a case counts. Unrelated routine messages, run together, are unlike what anyone sends."""
    share = 1 if "composed" not in case else 0.5 if case["urgent"] else 0.15
    if scope == "health":
        return share
    return share * (3 if case.get("group") in ("plain", "ordinary") else 0.15 if case["urgent"] else 1)


def fit(found: Sequence[Sequence[Suspect]], cases: Sequence[Case], scope: str) -> dict[str, float]:
    pairs = [
        (suspects, case)
        for suspects, case in zip(found, cases, strict=True)
        if suspects and not any(each.certain for each in suspects)
    ]
    names = sorted({name for suspects, _ in pairs for each in suspects for name in each.evidence})
    most = max(len(suspects) for suspects, _ in pairs)
    # Repeating a message's parts leaves their maximum as it is, and makes the array square.
    padded = [(list(suspects) * most)[:most] for suspects, _ in pairs]
    evidence = np.array([[[each.evidence.get(n, 0) for n in names] for each in row] for row in padded], float)
    sign = np.array([1 if case["urgent"] else -1 for _, case in pairs])
    counts = np.array([worth(case, scope) for _, case in pairs])
    penalty = np.array([PENALTY_FOR_A_GROUP if n.startswith(("says_", "near_")) else PENALTY for n in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        worst = evidence[np.arange(len(pairs)), (evidence @ weights).argmax(axis=1)]
        margins = sign * (worst @ weights)
        slope = -(counts * sign * special.expit(-margins)) @ worst
        return counts @ np.logaddexp(0, -margins) + penalty @ weights**2, slope + 2 * penalty * weights

    start = np.array([float(name == "score") for name in names])
    weights = optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def main() -> None:
    screen, cases = UrgencyScreen.load(default_embedder()), list(messages())
    found = [screen.suspects(case["text"]) for case in cases]
    fitted = {scope: bars | {"weights": fit(found, cases, scope)} for scope, bars in BARS.items()}
    listing = yaml.safe_dump(fitted, default_flow_style=None, sort_keys=False, width=110)
    (folder("urgency") / "weights.yaml").write_text(HEADING + listing, "utf-8")


if __name__ == "__main__":
    main()
