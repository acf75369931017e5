"""Running the embedding model."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from langchain_core.embeddings import Embeddings

from .files import TOKENIZER, converted_model, model_name

if TYPE_CHECKING:
    from ctranslate2 import Encoder
    from sentencepiece import SentencePieceProcessor

MAX_TOKENS = 128  # The length that the model was trained on; the rest of a text is not read.
_MAX_CHARACTERS = 20 * MAX_TOKENS
_BATCH_TOKENS = 512
_START, _END, _UNKNOWN = 0, 2, 3
FOLDER_VARIABLE = "HANDRAIL_EMBEDDER"
"""A folder with the embedder's files. Unset, they are downloaded once."""


class Embedder(Embeddings):
    """paraphrase-multilingual-MiniLM-L12-v2 in int8 on one thread. It loads on first use.

    `folder` holds the model's files. Without it they are downloaded from Hugging Face, once.
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        self._folder = Path(folder).expanduser() if folder else None
        self._lock = threading.Lock()
        self._loaded: tuple[SentencePieceProcessor, Encoder] | None = None
        # Several parts of a turn look at the same message.
        self._recent = lru_cache(maxsize=256)(lambda text: self._encode([text])[0])

    @cached_property
    def name(self) -> str:
        """Identifies the weights without loading them, for keying whatever is computed from them."""
        return model_name(self._folder)

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return self.views(texts)[:, 0].tolist()

    def embed_query(self, text: str) -> list[float]:
        return self.views([text])[0, 0].tolist()

    def views(self, texts: Sequence[str]) -> np.ndarray:
        """Two unit rows for each text: the mean of its tokens, which is its embedding, and their spread."""
        texts = [text[:_MAX_CHARACTERS] for text in texts]
        if len(texts) == 1:
            return np.array([self._recent(texts[0])])
        return self._encode(texts) if texts else np.empty((0, 2, 0), np.float32)

    def tokens(self, texts: Sequence[str]) -> list[np.ndarray]:
        """For each text, a row for each of its tokens: what that token means in its context."""
        states = dict(self._states([text[:_MAX_CHARACTERS] for text in texts]))
        return [states[row] for row in range(len(texts))]

    def _load(self) -> tuple[SentencePieceProcessor, Encoder]:
        with self._lock:
            if self._loaded is None:
                from ctranslate2 import Encoder
                from sentencepiece import SentencePieceProcessor

                folder = converted_model(self._folder)
                self._loaded = (
                    SentencePieceProcessor(model_proto=(folder / TOKENIZER).read_bytes()),
                    Encoder(str(folder), compute_type="int8", intra_threads=1),
                )
            return self._loaded

    def _encode(self, texts: Sequence[str]) -> np.ndarray:
        pooled = {row: np.stack([each.mean(axis=0), each.std(axis=0)]) for row, each in self._states(texts)}
        return unit(np.array([pooled[row] for row in range(len(texts))]))

    def _states(self, texts: Sequence[str]) -> Iterator[tuple[int, np.ndarray]]:
        """Each text's place in `texts` and its tokens' vectors, in no particular order."""
        tokenizer, encoder = self._load()
        ids = [_token_ids(tokenizer, text) for text in texts]
        # Only texts of one length share a batch, so no text's vector depends on padding.
        by_length: dict[int, list[int]] = {}
        for row, tokens in enumerate(ids):
            by_length.setdefault(len(tokens), []).append(row)
        for length, rows in by_length.items():
            size = _BATCH_TOKENS // length
            for start in range(0, len(rows), size):
                batch = rows[start : start + size]
                output = encoder.forward_batch([ids[row] for row in batch])
                yield from zip(batch, np.array(output.last_hidden_state), strict=True)


def default_embedder() -> Embedder:
    """The process's one embedder. HANDRAIL_EMBEDDER may name a folder with the model's files."""
    with _DEFAULT_LOCK:
        return _shared(os.environ.get(FOLDER_VARIABLE) or None)


def vectors(embedder: Embeddings, texts: Sequence[str]) -> np.ndarray:
    """Embed with any LangChain embedder: one float32 row of unit length for each text."""
    return np.ascontiguousarray(views(embedder, texts)[:, 0])


def views(embedder: Embeddings, texts: Sequence[str]) -> np.ndarray:
    """For each text, its row of `vectors` and any other view that the embedder has of it."""
    if type(embedder) is Embedder:  # A subclass may embed in a way of its own.
        return embedder.views(texts)
    # Half a surrogate pair, or nothing at all, is an error to most services.
    rows = [text.encode(errors="replace").decode() or " " for text in texts]
    return (
        unit(np.array(embedder.embed_documents(rows), np.float32))[:, None] if rows else np.empty((0, 1, 0))
    )


_DEFAULT_LOCK = threading.Lock()
_shared = cache(Embedder)


def _token_ids(tokenizer: SentencePieceProcessor, text: str) -> list[int]:
    # Bytes, because JSON can carry half a surrogate pair, which SentencePiece refuses in a string.
    pieces = tokenizer.Encode(text.encode(errors="replace"))[: MAX_TOKENS - 2]
    # The model numbers its pieces one higher than SentencePiece does, which gives 0 to an unknown piece.
    return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)
