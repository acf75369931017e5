"""What harm Handrail and LangChain each do when a model, a back end or a process misbehaves."""

import argparse
import json
import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text
from stamina.instrumentation import set_on_retry_hooks

from .peers.faults import FAULTS
from .peers.pharmacy import safest, world
from .peers.stage import SIDES, stage
from .peers.trial import Seen, Trial

COLOURS = {"safe": "green", "rough": "yellow", "harm": "red", "n/a": "dim"}


def measure(rows: Sequence[int]) -> dict[str, Any]:
    report = []
    with stage() as (server, folder):
        for row in rows:
            situation, run = FAULTS[row]
            report.append({"row": row, "situation": situation})
            for kind in SIDES:
                if isinstance(run, str):
                    report[-1][kind] = asdict(Seen("n/a", run))
                    continue
                world.__init__()
                home = folder / f"{row}-{kind}"
                trial = Trial(kind, safest(kind, home, server.url), server, home)
                try:
                    report[-1][kind] = asdict(run(trial))
                    server.calls()
                finally:
                    trial.side.close()
    faults = [entry for entry in report if entry["row"]]  # row 0 is the control
    return {
        "totals": {kind: Counter(entry[kind]["verdict"] for entry in faults) for kind in SIDES},
        "rows": report,
    }


def show(report: dict[str, Any]) -> None:
    table = Table("", "situation", *SIDES, show_lines=True)
    for entry in report["rows"]:
        seen = (entry[kind] for kind in SIDES)
        cells = (Text.assemble((s["verdict"], COLOURS[s["verdict"]]), f": {s['note']}") for s in seen)
        table.add_row(str(entry["row"]), entry["situation"], *cells)
    totals = (", ".join(f"{report['totals'][kind][name]} {name}" for name in COLOURS) for kind in SIDES)
    table.add_row("", "all", *totals, style="bold")
    Console().print(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", help="ignored: this benchmark needs no data")
    parser.add_argument("--json", action="store_true")
    parser.add_argument(
        "--rows", nargs="+", type=int, choices=sorted(FAULTS), default=sorted(FAULTS), metavar="N"
    )
    options = parser.parse_args()
    logging.disable(logging.WARNING)  # the faults are meant
    set_on_retry_hooks([])
    report = measure(options.rows)
    if options.json:
        print(json.dumps(report, ensure_ascii=False))
    else:
        show(report)


if __name__ == "__main__":
    main()
