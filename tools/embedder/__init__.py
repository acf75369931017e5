"""The multilingual sentence embedder that routing, the urgency screen and review search share."""

from .model import Embedder, default_embedder, unit, vectors, views

__all__ = ["Embedder", "default_embedder", "unit", "vectors", "views"]
