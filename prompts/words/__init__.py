"""Small Korean and English vocabularies for the readers that work without a model."""

from typing import Any

from ..loader import read_words


def vocabulary(name: str) -> dict[str, Any]:
    return read_words("words", name)


def is_hangul(word: str) -> bool:
    """Whether it starts with a Korean syllable."""
    return "가" <= word[:1] <= "힣"
