"""Keeps trained weights on disk, so that only the first start pays for training."""

import hashlib
import json
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
from langchain_core.embeddings import Embeddings

from ...tools.embedder import languages
from ...tools.embedder.cache import identity
from ...tools.embedder.files import cache_folder

Arrays = dict[str, np.ndarray]

KEPT = 200  # Each edit of an example leaves a file behind, so the least recently used are dropped.


def cached_arrays(train: Callable[[], Arrays], embedder: Embeddings, inputs: object) -> Arrays:
    """What `train` returns, from disk if this code has seen these JSON inputs and this embedder before.

    A cache that is missing, damaged, full or read-only costs time and nothing else.
    """
    key = hashlib.sha256(json.dumps([identity(embedder), inputs]).encode())
    for file in (*sorted(Path(__file__).parent.glob("*.py")), Path(languages.__file__)):
        key.update(file.read_bytes())
    name = f"classifiers/{key.hexdigest()[:32]}.npz"
    # Damage can make zipfile, zlib or NumPy raise nearly anything.
    with suppress(Exception), (cache_folder() / name).open("rb") as file, np.load(file) as stored:
        arrays = dict(stored)
        # A damaged index can also lose entries without an error.
        if set(arrays.pop("names")) == arrays.keys():
            with suppress(OSError):
                os.utime(file.name)
            return arrays
    arrays = train()
    with suppress(OSError, RuntimeError):  # The second is for a user with no home folder.
        _store(cache_folder() / name, arrays)
    return arrays


def _store(path: Path, arrays: Arrays) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as drafts:
        np.savez(Path(drafts, path.name), allow_pickle=False, names=list(arrays), **arrays)
        os.replace(Path(drafts, path.name), path)
    for old in sorted(path.parent.glob("*.npz"), key=os.path.getmtime)[:-KEPT]:
        old.unlink(missing_ok=True)
