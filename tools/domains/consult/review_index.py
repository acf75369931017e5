"""The embedded review search, whose index is kept in files for every worker on a machine.

It reads a review's id, clinic, procedure and text. It never reads a rating.
"""

import shutil
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa
from filelock import FileLock

from ... import Database, private_file
from ...embedder import default_embedder, vectors
from ...search import Index
from ...sheets import Progress
from . import tables
from .embeddings import digest, embed
from .store import edition


class _Index(NamedTuple):
    folder: Path
    labels: dict[str, np.ndarray]
    texts: Index


_lock = threading.Lock()
_loaded: _Index | None = None


def search(
    db: Database, query: str, clinic_ids: Sequence[str] | None, procedure_id: str | None, limit: int
) -> list[str]:
    """The ids of the reviews nearest to `query`, among those of the given clinics and procedure."""
    index = current_index(db)
    if index is None:
        return []
    allowed = np.ones(len(index.labels["id"]), bool)
    if clinic_ids is not None:
        allowed &= np.isin(index.labels["clinic_id"], [id.encode() for id in clinic_ids])
    if procedure_id is not None:
        allowed &= index.labels["procedure_id"] == procedure_id.encode()
    found = list(index.texts.search(query, vectors(default_embedder(), [query])[0], allowed))
    return [index.labels["id"][row].decode() for row in found[:limit]]


def current_index(db: Database, progress: Progress | None = None) -> _Index | None:
    """The index of the latest import, or None when there are no reviews.

    One worker on a machine builds its files, and the others read them.
    """
    global _loaded
    root = db.home / "consult-index"
    with _lock:
        if _loaded is None or _loaded.folder != _folder(db, root):
            root.mkdir(mode=0o700, exist_ok=True)
            with FileLock(db.home / "consult-index.lock", mode=0o600):
                folder = _folder(db, root)
                if not folder.exists():
                    _build(db, folder, progress)
                _loaded = _read(folder) if folder.exists() else None
        return _loaded


def _folder(db: Database, root: Path) -> Path:
    with db.read() as connection:
        return root / digest(edition(connection))


def _build(db: Database, folder: Path, progress: Progress | None) -> None:
    for older in folder.parent.iterdir():
        shutil.rmtree(older)
    review = tables.reviews.c
    with db.read() as connection:
        columns = sa.select(review.id, review.clinic_id, review.procedure_id, review.text)
        rows = connection.execute(columns.order_by(review.position)).all()
    if not rows:
        return
    texts = [row.text for row in rows]
    index = Index.build(texts, embed(db, texts, progress))
    draft = folder.with_suffix(".part")
    draft.mkdir(mode=0o700)
    index.save(draft)
    labels: dict[str, Any] = {
        name: np.array([(getattr(row, name) or "").encode() for row in rows])
        for name in ("id", "clinic_id", "procedure_id")
    }
    np.savez(draft / "labels.npz", **labels)
    for file in draft.iterdir():
        private_file(file)
    draft.rename(folder)


def _read(folder: Path) -> _Index:
    with np.load(folder / "labels.npz") as labels:
        return _Index(folder, dict(labels), Index.load(folder))
