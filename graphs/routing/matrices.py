"""Texts as rows of numbers, by meaning and by spelling, for the router and the urgency screen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from langchain_core.embeddings import Embeddings

from ...tools.embedder import Embedder, vectors
from .features import grams, korean_share

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_SPREAD = 0.3  # The share of meaning read from how a text's tokens differ, which their mean blurs.


def spelling_rows(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray, csr_array]:
    """The texts' sorted gram hashes, the rarity of each, and a row of unit length for each text."""
    from scipy.sparse import csr_array

    count, hashes = len(texts), [grams(text) for text in texts]
    vocabulary, columns, holders = np.unique(np.concatenate(hashes), return_inverse=True, return_counts=True)
    rarity = gram_rarity(holders, count)
    owners = np.repeat(np.arange(count), [len(row) for row in hashes])
    lengths = np.sqrt(np.bincount(owners, rarity[columns] ** 2, count)).astype(np.float32)
    rows = csr_array((rarity[columns] / lengths[owners], (owners, columns)), (count, len(rarity)))
    return vocabulary, rarity, rows


def language_centres(rows: np.ndarray, texts: Sequence[str]) -> np.ndarray:
    """The average English and the average Korean row of `views`."""
    korean = np.array([korean_share(text) > 0.5 for text in texts])
    return np.stack([rows[~korean].mean(axis=0), rows[korean].mean(axis=0)])


def gram_rarity(holders: np.ndarray | int, count: int) -> np.ndarray:
    return (np.log((count + 1) / (holders + 1)) + 1).astype(np.float32)


def views(embedder: Embeddings, texts: Sequence[str]) -> np.ndarray:
    return embedder.views(texts) if isinstance(embedder, Embedder) else vectors(embedder, texts)[:, None]


def centred(rows: np.ndarray, texts: Sequence[str], centres: np.ndarray) -> np.ndarray:
    """Take away what all messages in a language share. Unrelated Korean chat can have a cosine of 0.9."""
    korean = np.array([korean_share(text) for text in texts], np.float32)[:, None, None]
    own = unit(rows - (1 - korean) * centres[0] - korean * centres[1])
    own[:, 1:] *= (1 - korean) * (_SPREAD / (1 - _SPREAD)) ** 0.5  # In Korean it is mostly noise.
    return unit(own.reshape(len(texts), -1))


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
