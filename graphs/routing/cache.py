"""Keeps trained weights on disk, so that only the first start pays for training."""

import contextlib
import hashlib
import json
import os
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from langchain_core.embeddings import Embeddings

from ...tools.embedder import Embedder, vectors
from ...tools.embedder.files import cache_folder

Arrays = dict[str, np.ndarray]

KEPT = 200  # Each edit of an example leaves a file behind, so the least recently used are dropped.
_PROBE = "Where is my order? 주문한 물건이 어디에 있나요?"


def cached_arrays(train: Callable[[], Arrays], embedder: Embeddings, inputs: object, *code: Path) -> Arrays:
    """What `train` returns, from disk if these JSON inputs, embedder and source files were seen before."""
    key = hashlib.sha256(json.dumps([_identity(embedder), inputs]).encode())
    for file in code:
        key.update(file.read_bytes())
    path = cache_folder() / "classifiers" / f"{key.hexdigest()[:32]}.npz"
    # A cache that is missing, damaged or read-only costs time and nothing else.
    with contextlib.suppress(OSError, ValueError, EOFError, zipfile.BadZipFile):
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            arrays = dict(stored)
        with contextlib.suppress(OSError):
            path.touch()
        return arrays
    arrays = train()
    with contextlib.suppress(OSError):
        _store(path, arrays)
    return arrays


def _identity(embedder: Embeddings) -> str:
    if isinstance(embedder, Embedder):
        return embedder.name
    # LangChain gives an embedder no name, so another one is known by what it returns.
    return hashlib.sha256(vectors(embedder, [_PROBE]).astype(np.float16).tobytes()).hexdigest()


def _store(path: Path, arrays: Arrays) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".draft", delete=False) as draft:
        np.savez(draft, allow_pickle=False, **arrays)
    os.replace(draft.name, path)
    for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-KEPT]:
        old.unlink(missing_ok=True)
