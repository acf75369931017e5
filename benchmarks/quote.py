"""How long a quote takes over a large catalogue: `python -m benchmarks.quote [--products N] [--json]`."""

import argparse
import json
import random
import statistics
import tempfile
import time
from pathlib import Path

from handrail.tools.domains.grocery import catalogue, files
from handrail.tools.domains.grocery.menu import Condition
from handrail.tools.domains.grocery.quoting import make_quote
from handrail.tools.domains.grocery.sheet_rows import Measure, ProductRow
from handrail.tools.sheets import read_sheet, write_sheet
from handrail.tools.storage.database import Database


def enlarge(path: Path, count: int, rng: random.Random) -> None:
    """Rival products for the same ingredients, so that every extra row is one more candidate."""
    samples = [row for _, row in read_sheet(path, ProductRow)]
    rows = []
    for number in range(count):
        sample, scale = samples[number % len(samples)], rng.uniform(0.3, 3)
        changes = {
            "id": f"X{number}",
            "size": Measure(max(1, round(sample.size.amount * scale)), sample.size.unit),
            "price": max(10, int(round(sample.price * scale**0.85 * rng.uniform(0.8, 1.3), -1))),
            "stock": rng.choice((0, 1, 2, 5, 30, 200)),
        }
        rows.append(sample.model_copy(update=changes))
    write_sheet(path, ProductRow, rows)


def measure(folder: Path, products: int) -> dict[str, float]:
    rng = random.Random(0)
    db = Database(folder / "home")
    files.export(db, folder)
    enlarge(folder / "products.csv", products, rng)
    started = time.perf_counter()
    files.load(db, folder)
    figures = {"products": products, "import_seconds": round(time.perf_counter() - started, 1)}
    with db.read() as connection:
        dishes = list(catalogue.dishes(connection))
    for label, budget in (("quote", None), ("over_budget", 5000)):
        times = []
        for dish in dishes * 5:
            conditions = tuple(
                rng.sample([each for each in Condition if each != Condition.SPICY], rng.randint(0, 2))
            )
            servings = rng.randint(1, 20)
            started = time.perf_counter()
            with db.read() as connection:
                make_quote.function(connection, dish, servings, budget, conditions=conditions)
            times.append((time.perf_counter() - started) * 1000)
        figures[f"{label}_median_ms"] = round(statistics.median(times), 1)
        figures[f"{label}_p95_ms"] = round(statistics.quantiles(times, n=20)[-1], 1)
        figures[f"{label}_max_ms"] = round(max(times), 1)
    db.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--products", type=int, default=50_000)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(Path(folder), options.products)
    print(
        json.dumps(figures)
        if options.json
        else "\n".join(f"{name}: {value}" for name, value in figures.items())
    )


if __name__ == "__main__":
    main()
