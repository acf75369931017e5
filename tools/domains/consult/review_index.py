"""The embedded review search: FAISS for meaning and BM25 for keywords, merged by reciprocal rank.

It reads a review's id, clinic, procedure and text. It never reads a rating.
"""

import re
import shutil
import threading
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa
from filelock import FileLock

from ... import Database, private_file
from ...embedder import default_embedder, vectors
from ...sheets import Progress
from . import tables
from .concerns import NAMES
from .embeddings import digest, embed
from .store import edition

CANDIDATES = 50
RANK_OFFSET = 60  # The usual constant of reciprocal rank fusion.


class _Index(NamedTuple):
    folder: Path
    labels: dict[str, np.ndarray]
    meanings: Any
    keywords: Any


_lock = threading.Lock()
_loaded: _Index | None = None


def search(
    db: Database, query: str, clinic_ids: Sequence[str] | None, procedure_id: str | None, limit: int
) -> list[str]:
    """The ids of the reviews nearest to `query`, among those of the given clinics and procedure."""
    import faiss

    index = current_index(db)
    if index is None:
        return []
    allowed = np.ones(len(index.labels["id"]), bool)
    if clinic_ids is not None:
        allowed &= np.isin(index.labels["clinic_id"], [id.encode() for id in clinic_ids])
    if procedure_id is not None:
        allowed &= index.labels["procedure_id"] == procedure_id.encode()
    bitmap = np.packbits(allowed, bitorder="little")
    only = faiss.SearchParameters(sel=faiss.IDSelectorBitmap(len(bitmap), faiss.swig_ptr(bitmap)))  # pyright: ignore
    _, (by_meaning,) = index.meanings.search(vectors(default_embedder(), [query]), CANDIDATES, params=only)

    scores = index.keywords.get_scores(keywords(query)) * allowed
    matched = np.flatnonzero(scores)
    if len(matched) > CANDIDATES:
        matched = matched[scores[matched] >= np.partition(scores[matched], -CANDIDATES)[-CANDIDATES]]
    by_keyword = matched[np.argsort(-scores[matched], kind="stable")[:CANDIDATES]]

    fused: dict[int, float] = defaultdict(float)
    for ranking in (by_keyword, by_meaning[by_meaning >= 0]):
        for rank, row in enumerate(ranking.tolist()):
            fused[row] += 1 / (RANK_OFFSET + rank)
    return [index.labels["id"][row].decode() for row in sorted(fused, key=lambda row: -fused[row])[:limit]]


def keywords(text: str) -> list[str]:
    """Words, and pairs of syllables for Korean, whose particles and endings attach to the word."""
    found = []
    for word in re.findall(r"[가-힣]+|[^\W_가-힣]+", unicodedata.normalize("NFKC", text).casefold()):
        if "가" <= word[0] <= "힣" and len(word) > 2:
            found += [word[n : n + 2] for n in range(len(word) - 1)]
        elif word not in NAMES["stopwords"]:
            found.append(word)
    return found or ["_"]  # bm25s needs at least one.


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
    import bm25s
    import faiss

    for older in folder.parent.iterdir():
        shutil.rmtree(older)
    review = tables.reviews.c
    with db.read() as connection:
        columns = sa.select(review.id, review.clinic_id, review.procedure_id, review.text)
        rows = connection.execute(columns.order_by(review.position)).all()
    if not rows:
        return
    texts = [row.text for row in rows]
    meanings: Any = None
    for batch in embed(db, texts, progress):
        # An exact scan, because a graph index misses neighbours under a narrow filter.
        meanings = meanings or faiss.IndexScalarQuantizer(
            batch.shape[1], faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT
        )
        meanings.add(batch)
    vocabulary: dict[str, int] = {}
    words = [[vocabulary.setdefault(word, len(vocabulary)) for word in keywords(text)] for text in texts]
    bm25 = bm25s.BM25()
    bm25.index((words, vocabulary), show_progress=False)

    draft = folder.with_suffix(".part")
    draft.mkdir(mode=0o700)
    bm25.save(draft)
    faiss.write_index(meanings, str(draft / "meanings.faiss"))
    labels: dict[str, Any] = {
        name: np.array([(getattr(row, name) or "").encode() for row in rows])
        for name in ("id", "clinic_id", "procedure_id")
    }
    np.savez(draft / "labels.npz", **labels)
    for file in draft.iterdir():
        private_file(file)
    draft.rename(folder)


def _read(folder: Path) -> _Index:
    import bm25s
    import faiss

    with np.load(folder / "labels.npz") as labels:
        meanings = faiss.read_index(str(folder / "meanings.faiss"))
        return _Index(folder, dict(labels), meanings, bm25s.BM25.load(folder))
