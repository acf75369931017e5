"""Answers from a business's own documents."""

from .library import Library
from .passages import Passage

__all__ = ["Library", "Passage"]
