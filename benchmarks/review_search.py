"""Latency of the embedded review search over 100,000 reviews.

    python -m benchmarks.review_search REVIEWS_JSONL [--reviews N] [--json]

Each line of REVIEWS_JSONL has a `review` field. The corpus joins pairs of those texts. Embedding all of
them would take minutes, so a pair's vector is the mean of its two real vectors. The import, the index,
each query's embedding and the search itself are the product's own.
"""

import argparse
import json
import resource
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from handrail.tools.domains.consult import embeddings, store, transfer
from handrail.tools.domains.consult.reviews import find_reviews
from handrail.tools.domains.consult.sheet_rows import ReviewRow
from handrail.tools.embedder import default_embedder, vectors
from handrail.tools.sheets import write_sheet
from handrail.tools.storage.database import Database

QUERIES = 200


def read_reviews(path: Path) -> list[str]:
    file = path / "reviews.jsonl" if path.is_dir() else path
    with file.open(encoding="utf-8") as lines:
        return [text for line in lines if (text := json.loads(line)["review"].strip())]


def import_reviews(db: Database, texts: list[str]) -> None:
    """Spread `texts` over the catalogue's clinics and procedures, in place of its own reviews."""
    store.prepare(db)
    with db.read() as connection:
        catalogue = store.catalogue(connection)
    random = Random(0)
    rows = (
        ReviewRow(
            id=f"R{number}",
            clinic_id=random.choice(catalogue.clinics).id,
            procedure_id=random.choice(catalogue.procedures).id,
            text=text,
        )
        for number, text in enumerate(texts)
    )
    with tempfile.TemporaryDirectory() as folder:
        write_sheet(Path(folder, "reviews.csv"), ReviewRow, rows)
        transfer.load(db, Path(folder))


def measure(db: Database, texts: list[str], size: int) -> dict[str, Any]:
    # Every query is new to the corpus and to the embedder's cache.
    texts = list(dict.fromkeys(texts))
    queries, texts = texts[: 3 * QUERIES], texts[3 * QUERIES :]
    pairs = np.random.default_rng(0).integers(len(texts), size=(size, 2))
    corpus = [f"{texts[first]} {texts[second]}" for first, second in pairs]
    real = vectors(default_embedder(), texts)
    store.prepare(db)
    with db.write() as connection:
        for start in range(0, size, 5000):
            mixed = real[pairs[start : start + 5000]].sum(axis=1)
            digests = [embeddings.digest(text) for text in corpus[start : start + 5000]]
            embeddings.keep(connection, digests, mixed / np.linalg.norm(mixed, axis=1, keepdims=True))
    started = time.perf_counter()
    import_reviews(db, corpus)
    figures: dict[str, Any] = {"reviews": size, "import_seconds": round(time.perf_counter() - started, 1)}
    filters = {
        "unfiltered": {},
        "by_clinic": {"clinic_ids": ["C07"]},
        "by_procedure": {"procedure_id": "P13"},
    }
    for number, (name, only) in enumerate(filters.items()):
        times = []
        for query in queries[number::3]:
            started = time.perf_counter()
            found = find_reviews(db, query, **only)
            times.append(1000 * (time.perf_counter() - started))
            assert found, f"Nothing was found for {query!r}"
        figures[name] = {f"p{rank}_ms": round(float(np.percentile(times, rank)), 1) for rank in (50, 95)}
    return figures | {"peak_mb_with_import": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--reviews", type=int, default=100_000)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        figures = measure(Database(Path(home)), read_reviews(options.path), options.reviews)
    print(json.dumps(figures, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
