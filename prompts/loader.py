"""Reading prompt folders: one subfolder of YAML files for each version."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

LANGUAGES = ("en", "ko")

Texts = dict[str, dict[str, str]]
"""Dotted name -> language -> template."""

# Every scalar stays a string, so that `yes:` and `10:30` mean what they say.
_Loader = yaml.CBaseLoader


def folder(name: str) -> Path:
    """The folder of a bundled set of prompts."""
    return Path(__file__).with_name(name)


def load_versions(root: Path) -> dict[str, Texts]:
    """Each version's texts, oldest first. A later version holds only what differs from the first."""
    folders = {file.parent for file in root.glob("*/*.yaml")}
    if not folders:
        raise ValueError(f"{root} holds no prompts. Put YAML files in a subfolder named for their version.")
    versions: dict[str, Texts] = {}
    for version in sorted(folders, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.name)):
        texts = dict(next(iter(versions.values()), {}))
        for file in sorted(version.glob("*.yaml")):
            with file.open("rb") as stream:
                texts |= flatten(yaml.load(stream, _Loader) or {})
        versions[version.name] = texts
    return versions


def flatten(tree: Mapping[str, Any], prefix: str = "") -> Texts:
    """Nested names as dotted ones. A text is a string or a list of lines, alone or under each language."""
    texts: Texts = {}
    for name, value in tree.items():
        if not isinstance(value, Mapping):
            texts[prefix + name] = {"": _joined(value)}
        elif value and value.keys() <= set(LANGUAGES):
            texts[prefix + name] = {language: _joined(text) for language, text in value.items()}
        else:
            texts |= flatten(value, f"{prefix}{name}.")
    return texts


def _joined(text: Any) -> str:
    return (text if isinstance(text, str) else "\n".join(text)).strip()
