"""Draws the side-by-side figures: python -m benchmarks.speed --json | python -m benchmarks.chart OUT.png"""

import json
import sys

from matplotlib.figure import Figure

SIDES = {
    "handrail": "Handrail",
    "langchain_guarded": "LangChain, guarded",
    "langchain_bare": "LangChain, bare",
    "pydantic_ai": "Pydantic AI",
}
PANELS = {
    "model_calls": ("Model calls", 1, "{:.1f}"),
    "input_tokens": ("Input tokens", 1, "{:,.0f}"),
    "latency": ("Seconds", 1, "{:.2f}"),
    "cpu": ("CPU, ms", 1e3, "{:.0f}"),
    "stored_bytes": ("MB for 20 turns", 1e-6, "{:.1f}"),
}

if __name__ == "__main__":
    sides = json.load(sys.stdin)["sides"]
    figure = Figure(figsize=(11, 2.3), layout="constrained")
    panels = figure.subplots(1, len(PANELS), sharey=True)
    for axes, (measure, (title, scale, form)) in zip(panels, PANELS.items(), strict=True):
        values = [sides[side][measure] * scale for side in SIDES]
        bars = axes.barh(list(SIDES.values()), values, color=["#0f6b60", *["#b4bab8"] * 3])
        axes.bar_label(bars, fmt=form, padding=3)
        axes.set(xticks=[], xlim=(0, max(values) * 1.35))
        axes.set_title(title, loc="left", fontsize=11)
        axes.tick_params(length=0)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.suptitle("For each finished task; lower is better", x=0.01, ha="left", fontsize=10, color="#555")
    figure.savefig(sys.argv[1], dpi=120)
