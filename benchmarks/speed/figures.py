"""What is counted, in one way for every side and workload."""

import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from statistics import fmean
from typing import Any

from ..peers.caching import CACHES, bill
from ..peers.server import model_seconds
from ..peers.stage import PEER, Played
from ..peers.tokens import PARTS, Json

MEASURES = ("model_calls", "input_tokens", "latency", "cpu", "stored_bytes")
CACHE = CACHES["automatic"]
"""The rules for the model that every side asks for."""

Figures = dict[str, float]


def tally(turns: Sequence[Played]) -> Figures:
    """One conversation's totals. `input_tokens` includes the cached ones, and `billed_tokens` weighs them."""
    total: defaultdict[str, float] = defaultdict(float, dict.fromkeys(("model_calls", "input_tokens"), 0))
    calls = [call for turn in turns for call in turn.calls]
    for turn in turns:
        total["cpu"] += turn.cpu
        total["latency"] += turn.latency
        total["messages"] += len(turn.said)
        total["false_alarms"] += bool(turn.said[0].go_on)
    for call in calls:
        counts = {"model_calls": 1, f"calls_{call['purpose']}": 1, "output_tokens": call["output"]}
        counts["model_seconds"] = model_seconds(call["output"])
        counts |= {f"input_{part}": call["input"][part] for part in PARTS}
        for name, count in {**counts, "input_tokens": sum(call["input"].values())}.items():
            total[name] += count
    billed = bill([call["blocks"] for call in calls], CACHE, warm=True, marks_history=True)
    return total | {
        "cached_tokens": billed.read,
        "uncached_tokens": billed.written + billed.plain,
        "billed_tokens": billed.cost(CACHE),
    }


def combined(rows: Sequence[Figures], how: Any = fmean) -> Figures:
    return {
        name: how([row.get(name, 0) for row in rows]) for name in sorted({n for row in rows for n in row})
    }


def compared(sides: dict[str, Figures]) -> Json:
    """The sides' figures, and each peer's over Handrail's."""
    ours = sides.get("handrail", {})
    over = {
        kind: {name: theirs[name] / ours[name] for name in MEASURES if ours.get(name)}
        for kind, theirs in sides.items()
        if kind != "handrail"
    }
    return {"ratios": over.pop(PEER, {}), "other_ratios": over, "sides": sides}


@contextmanager
def settled() -> Iterator[None]:
    """Collecting all the sides' libraries takes as long as several tasks, and would hit one at random."""
    gc.collect()
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
