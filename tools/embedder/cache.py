"""Keeps vectors on disk, so that no later start and no other worker computes one twice."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress

import numpy as np
from langchain_core.embeddings import Embeddings

from ...prompts import example_lines, folder
from ..digest import digest
from .files import cache_folder
from .model import Embedder, vectors, views

KEPT = 1_000_000  # Each edit leaves vectors behind, so the oldest are dropped.
_BATCH = 512
_PROBES = 16
# The last is for a user with no home folder.
_NO_CACHE = (sqlite3.Error, OSError, RuntimeError)


def identity(embedder: Embeddings) -> str:
    """A name for what an embedder returns, for keying whatever is computed from it."""
    if type(embedder) is Embedder:
        return embedder.name
    # LangChain gives an embedder no name, so another is known by its class and by exactly what it returns
    # for varied texts and a long one. If its numbers waver, nothing is reused.
    lines = example_lines(folder("routing"), "background")
    probes = lines[:: len(lines) // _PROBES]
    returned = hashlib.sha256(views(embedder, [*probes, " ".join(probes)]).tobytes()).hexdigest()
    return f"{type(embedder).__module__}.{type(embedder).__qualname__} {returned}"


def cached_vectors(embedder: Embeddings, texts: Sequence[str]) -> Iterator[np.ndarray]:
    """The `vectors` of `texts` in half precision, a batch at a time. No text is stored, only its hash.

    A cache that is missing, damaged, full or read-only costs time and nothing else.
    """
    name = identity(embedder)
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        keys = [digest(name, text) for text in batch]
        stored: dict[str, bytes] = {}
        with suppress(*_NO_CACHE), _opened() as cache:
            marks = ",".join("?" * len(keys))
            stored = dict(cache.execute(f"SELECT key, vector FROM vectors WHERE key IN ({marks})", keys))
        if missing := {key: text for key, text in zip(keys, batch, strict=True) if key not in stored}:
            rows = vectors(embedder, list(missing.values())).astype("<f2")
            fresh = {key: row.tobytes() for key, row in zip(missing, rows, strict=True)}
            stored |= fresh
            with suppress(*_NO_CACHE), _opened() as cache:
                cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
                cache.execute("DELETE FROM vectors WHERE rowid <= last_insert_rowid() - ?", [KEPT])
        yield np.array([np.frombuffer(stored[key], "<f2") for key in keys])


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    root = cache_folder() / "vectors"
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(root / "vectors.sqlite")) as connection, connection:
        connection.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB)")
        yield connection
