"""Embeddings kept in the database, so that no worker and no later import computes one twice."""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np
import sqlalchemy as sa

from ... import Database, insert
from ...embedder import default_embedder, vectors
from ...sheets import Progress
from . import tables

BATCH = 128


def digest(text: str) -> str:
    return hashlib.blake2b(f"{default_embedder().name}\n{text}".encode(), digest_size=16).hexdigest()


def embed(db: Database, texts: Sequence[str], progress: Progress | None = None) -> Iterator[np.ndarray]:
    """The vectors of `texts`, in order, a batch at a time. An interrupted run keeps what it has computed."""
    for start in range(0, len(texts), BATCH):
        batch = texts[start : start + BATCH]
        digests = [digest(text) for text in batch]
        with db.read() as connection:
            rows = connection.execute(tables.vectors.select().where(tables.vectors.c.digest.in_(digests)))
            stored = {row.digest: row.vector for row in rows}
        if missing := {key: text for key, text in zip(digests, batch, strict=True) if key not in stored}:
            computed = vectors(default_embedder(), list(missing.values()))
            with db.write() as connection:
                stored |= keep(connection, list(missing), computed)
        yield np.array([np.frombuffer(stored[key], "<f2") for key in digests], np.float32)
        if progress:
            progress(start + len(batch), len(texts))


def keep(connection: sa.Connection, digests: Sequence[str], matrix: np.ndarray) -> dict[str, bytes]:
    packed = {key: row.tobytes() for key, row in zip(digests, matrix.astype("<f2"), strict=True)}
    # Sorted, so that two workers that store the same batch cannot deadlock on PostgreSQL.
    rows = [{"digest": key, "vector": packed[key]} for key in sorted(packed)]
    connection.execute(insert(connection, tables.vectors).on_conflict_do_nothing(), rows)
    return packed


def forget_others(connection: sa.Connection, texts: Sequence[str]) -> None:
    """Drop the vectors of everything else, so that a deleted review leaves nothing behind."""
    stale = set(connection.scalars(sa.select(tables.vectors.c.digest))) - {digest(text) for text in texts}
    if stale:
        delete = tables.vectors.delete().where(tables.vectors.c.digest == sa.bindparam("stale"))
        connection.execute(delete, [{"stale": key} for key in stale])
