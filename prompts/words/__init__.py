"""Small Korean and English vocabularies for the readers that work without a model."""

from typing import Any

from ..loader import read_words


def vocabulary(name: str) -> dict[str, Any]:
    return read_words("words", name)
