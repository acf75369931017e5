"""Fits the urgency screen's weights: `python -m benchmarks.urgency_fit` rewrites its `weights.yaml`.

It reads only `cases/urgency_development*.jsonl`. A message's risk is that of its worst part, so the fit is a
logistic regression through that maximum. Each alarm bar is then the highest that keeps a stated recall.
"""

import math
import random
from collections.abc import Iterator, Sequence

import numpy as np
import yaml
from handrail.graphs.routing.evidence import NEVER_LOWERS, NEVER_RAISES, OF_ITS_SENTENCE
from handrail.graphs.routing.urgency import Suspect, UrgencyScreen
from handrail.prompts import folder
from handrail.tools.embedder import default_embedder
from scipy import optimize, special

from .urgency import CASES, Case, read_lines

HEADING = "# Written by `python -m benchmarks.urgency_fit`. Run it after changing an example or a word.\n"
RECALL = {"general": 0.99, "health": 0.996}
"""The share that must alarm: of plain statements of danger, and of all emergencies."""
# From `doubt` a reply has a line on when to seek help, and from `alarm` it is guidance. An assistant's
# example that has a red flag and reaches `plain` is not learnt as ordinary.
FROM_THE_ALARM = {
    "general": {"doubt": -2.5, "alarm": 0.0, "plain": 5.0},
    "health": {"doubt": -1.0, "alarm": 0.0, "plain": 5.0},
}
PENALTY, PENALTY_FOR_A_WORD = 0.05, 0.5  # One word, which few cases have, must not outweigh the rest.
SHARPNESS = 2  # The fit takes a soft maximum, so that a part that is nearly the worst is learnt from too.
SETTINGS = 2
"""How many times each case is set among other words."""


def messages() -> Iterator[Case]:
    """Each case, then the same beside errands, minor complaints or medical histories."""
    yield from read_lines(CASES / "urgency_development_second.jsonl")  # These come with their own settings.
    cases = [
        case for name in ("", "_whole") for case in read_lines(CASES / f"urgency_development{name}.jsonl")
    ]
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
            yield case | {"text": f"{history}. {case['text'].rstrip('.')}. {question}", "framed": True}


def worth(case: Case, scope: str) -> float:
    """How much a case counts. Unrelated routine messages, run together, are unlike what anyone sends."""
    urgent, is_composed = case["urgent"], "composed" in case
    if scope == "health":  # A miss is the worse mistake.
        return (0.75 if urgent else 0.15) if is_composed else (3 if urgent else 1)
    share = (0.5 if urgent else 0.15) if is_composed else 1
    return share * (3 if case.get("group") in ("plain", "ordinary") else 0.15 if urgent else 1)


def fit(found: Sequence[Sequence[Suspect]], cases: Sequence[Case], scope: str) -> dict[str, float]:
    pairs = [
        (suspects, case)
        for suspects, case in zip(found, cases, strict=True)
        if suspects and not any(each.certain for each in suspects)
    ]
    names = sorted({name for suspects, _ in pairs for each in suspects for name in each.evidence})
    evidence = np.array(
        [[each.evidence[n] for n in names] for suspects, _ in pairs for each in suspects], float
    )
    sizes = np.array([len(suspects) for suspects, _ in pairs])
    starts = np.cumsum(sizes) - sizes
    sign = np.array([1 if case["urgent"] else -1 for _, case in pairs])
    counts = np.array([worth(case, scope) for _, case in pairs])
    penalty = np.array([PENALTY_FOR_A_WORD if name in OF_ITS_SENTENCE else PENALTY for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        risks = SHARPNESS * evidence @ weights
        worst = np.logaddexp.reduceat(risks, starts)
        margins = sign * worst / SHARPNESS
        pulls = np.repeat(-counts * sign * special.expit(-margins), sizes)
        slope = pulls * np.exp(risks - np.repeat(worst, sizes)) @ evidence
        return counts @ np.logaddexp(0, -margins) + penalty @ weights**2, slope + 2 * penalty * weights

    bounds = [(0 if name in NEVER_LOWERS else None, 0 if name in NEVER_RAISES else None) for name in names]
    weights = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def fitted(found: Sequence[Sequence[Suspect]], cases: Sequence[Case], scope: str) -> dict[str, object]:
    """The weights, and the bars that the emergencies as they were written call for."""
    weights = fit(found, cases, scope)
    risks = sorted(
        max((each.risk(weights) for each in suspects), default=-math.inf)
        for suspects, case in zip(found, cases, strict=True)
        if case["urgent"] and not case.keys() & {"composed", "framed"}
        if scope == "health" or case.get("group") == "plain"
    )
    alarm = math.floor(10 * risks[int((1 - RECALL[scope]) * len(risks))]) / 10
    return {name: round(alarm + gap, 1) for name, gap in FROM_THE_ALARM[scope].items()} | {"weights": weights}


def main() -> None:
    screen, cases = UrgencyScreen.load(default_embedder()), list(messages())
    found = [screen.suspects(case["text"]) for case in cases]
    scopes = {scope: fitted(found, cases, scope) for scope in RECALL}
    listing = yaml.safe_dump(scopes, default_flow_style=None, sort_keys=False, width=110)
    (folder("urgency") / "weights.yaml").write_text(HEADING + listing, "utf-8")


if __name__ == "__main__":
    main()
