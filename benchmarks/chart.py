"""Draws the side-by-side figures: python -m benchmarks.speed --json | python -m benchmarks.chart OUT.png"""

import json
import sys
from typing import Any

from matplotlib.figure import Figure

SIDES = {"handrail": "Handrail", "langchain_tuned": "LangChain, tuned"}
PANELS = {
    "model_calls": ("Model calls", 1, "{:.1f}"),
    "input_tokens": ("Input tokens", 1, "{:,.0f}"),
    "latency": ("Seconds", 1, "{:.2f}"),
    "cpu": ("CPU, ms", 1e3, "{:.0f}"),
    "stored_bytes": ("Stored, kB", 1e-3, "{:,.0f}"),
}


def draw(report: dict[str, Any], path: str) -> None:
    workloads = {
        "For each SGD dialogue": report["sgd"].get("sides"),
        "For each of our own conversations; stored is for a thread of 20 turns": report.get("sides"),
    }
    measured = {title: sides for title, sides in workloads.items() if sides}
    figure = Figure(figsize=(11, 1.5 * len(measured)), layout="constrained")
    rows = figure.subfigures(len(measured), squeeze=False).flat
    for row, (heading, sides) in zip(rows, measured.items(), strict=True):
        panels = row.subplots(1, len(PANELS), sharey=True)
        for axes, (measure, (title, scale, form)) in zip(panels, PANELS.items(), strict=True):
            values = [sides[side][measure] * scale for side in SIDES]
            bars = axes.barh(list(SIDES.values()), values, color=["#0f6b60", "#b4bab8"])
            axes.bar_label(bars, fmt=form, padding=3)
            axes.set(xticks=[], xlim=(0, max(values) * 1.35))
            axes.set_title(title, loc="left", fontsize=11)
            axes.tick_params(length=0)
            axes.spines[["top", "right", "bottom"]].set_visible(False)
        panels[0].invert_yaxis()
        row.suptitle(f"{heading}. Lower is better.", x=0.01, ha="left", fontsize=10, color="#555")
    figure.savefig(path, dpi=120)


if __name__ == "__main__":
    draw(json.load(sys.stdin), sys.argv[1])
