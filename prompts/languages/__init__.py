"""The languages beyond English and Korean. Each is a folder of data, which is read when it is first used."""

import os
from pathlib import Path

from ..loader import Texts, read_texts

FOLDER_VARIABLE = "HANDRAIL_LANGUAGES_DIR"
"""A folder of further languages."""


def folders() -> dict[str, Path]:
    """By language tag. Those in HANDRAIL_LANGUAGES_DIR add to the shipped ones, or replace them."""
    roots = [Path(__file__).parent, *map(Path, filter(None, [os.environ.get(FOLDER_VARIABLE)]))]
    return {file.parent.name: file.parent for root in roots for file in sorted(root.glob("*/*.yaml"))}


def fallbacks(tag: str) -> list[str]:
    """The tag and those that it narrows: zh-Hant-TW, zh-Hant, zh."""
    parts = tag.split("-")
    return ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]


def files(tag: str, name: str) -> list[Path]:
    """A language's files of this name, the closest to the tag first."""
    known = folders()
    found = (known[each] / f"{name}.yaml" for each in fallbacks(tag) if each in known)
    return [file for file in found if file.is_file()]


def translated(texts: Texts, name: str, tags: list[str]) -> Texts:
    """The texts, with the forms that these languages' files of this name give them."""
    texts = dict(texts)
    for file in dict.fromkeys(file for tag in tags for file in files(tag, name)):
        for key, forms in read_texts(file).items():
            texts[key] = {**texts.get(key, {}), file.parent.name: forms[""]}
    return texts
