"""Versioned prompts and reply texts, and all language data."""

from .loader import LANGUAGES, Texts, example_lines, flatten, folder, load_versions, read_words

__all__ = ["LANGUAGES", "Texts", "example_lines", "flatten", "folder", "load_versions", "read_words"]
