"""The search that reviews and documents share: FAISS for meaning and BM25 for keywords, merged by rank."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from ..prompts.words import is_hangul, vocabulary

CANDIDATES = 50
RANK_OFFSET = 60  # The usual constant of reciprocal rank fusion.
STOPWORDS = frozenset(vocabulary("search")["stopwords"])


@dataclass(frozen=True)
class Index:
    """Texts, known by their row numbers. Any number of threads may search it."""

    meanings: Any
    bm25: Any

    @classmethod
    def build(cls, texts: Iterable[str], vectors: Iterable[np.ndarray]) -> Self:
        """Index one text or more. `vectors` gives their unit vectors in order, a batch at a time."""
        import bm25s
        import faiss

        meanings: Any = None
        for batch in vectors:
            # An exact scan, because a graph index misses neighbours under a narrow filter.
            meanings = meanings or faiss.IndexScalarQuantizer(
                batch.shape[1], faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT
            )
            meanings.add(batch)
        numbers: dict[str, int] = {}
        numbered = [[numbers.setdefault(word, len(numbers)) for word in keywords(text)] for text in texts]
        bm25 = bm25s.BM25()
        bm25.index((numbered, numbers), show_progress=False)
        return cls(meanings, bm25)

    @classmethod
    def load(cls, folder: Path) -> Self:
        import bm25s
        import faiss

        return cls(faiss.read_index(str(folder / "meanings.faiss")), bm25s.BM25.load(folder))

    def save(self, folder: Path) -> None:
        import faiss

        self.bm25.save(folder)
        faiss.write_index(self.meanings, str(folder / "meanings.faiss"))

    def search(self, query: str, vector: np.ndarray, allowed: np.ndarray | None = None) -> dict[int, float]:
        """The rows nearest to a query, best first, each with its BM25 score. `allowed` flags rows."""
        import faiss

        allowed = np.ones(self.meanings.ntotal, bool) if allowed is None else allowed
        bitmap = np.packbits(allowed, bitorder="little")
        only = faiss.SearchParameters(sel=faiss.IDSelectorBitmap(len(bitmap), faiss.swig_ptr(bitmap)))  # pyright: ignore
        _, (by_meaning,) = self.meanings.search(vector[None], CANDIDATES, params=only)

        scores = self.bm25.get_scores(keywords(query)) * allowed
        matched = np.flatnonzero(scores)
        if len(matched) > CANDIDATES:
            matched = matched[scores[matched] >= np.partition(scores[matched], -CANDIDATES)[-CANDIDATES]]
        by_keyword = matched[np.argsort(-scores[matched], kind="stable")[:CANDIDATES]]

        fused: dict[int, float] = defaultdict(float)
        for ranking in (by_keyword, by_meaning[by_meaning >= 0]):
            for rank, row in enumerate(ranking.tolist()):
                fused[row] += 1 / (RANK_OFFSET + rank)
        return {row: float(scores[row]) for row in sorted(fused, key=lambda row: -fused[row])}


def words(text: str) -> list[str]:
    return re.findall(r"[가-힣]+|[^\W_가-힣]+", unicodedata.normalize("NFKC", text).casefold())


def keywords(text: str) -> list[str]:
    """Words, and pairs of syllables for Korean, whose particles and endings attach to the word."""
    found = []
    for word in words(text):
        if is_hangul(word) and len(word) > 2:
            found += [word[n : n + 2] for n in range(len(word) - 1)]
        elif word not in STOPWORDS:
            found.append(word)
    return found or ["_"]  # bm25s needs at least one.
