"""Reading prompt folders: one subfolder of YAML files for each version."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from yaml.reader import ReaderError

LANGUAGES = ("en", "ko")

Texts = dict[str, dict[str, str]]
"""Dotted name -> language -> template."""

# Every scalar stays a string, so that `yes:` and `10:30` mean what they say.
_Loader = yaml.CBaseLoader


class PromptError(ValueError):
    """Prompts cannot be read. The message names the file or folder."""


def folder(name: str) -> Path:
    """The folder of a bundled set of prompts."""
    return Path(__file__).with_name(name)


def example_lines(root: Path, kind: str) -> list[str]:
    files = sorted(root.glob(f"{kind}.*txt"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def load_versions(root: Path) -> dict[str, Texts]:
    """Each version's texts, oldest first. A later version holds only what differs from the first."""
    folders = {file.parent for file in root.glob("*/*.yaml")}
    if not folders:
        raise PromptError(f"{root} holds no prompts. Put YAML files in a subfolder named for their version.")
    versions: dict[str, Texts] = {}
    for version in sorted(folders, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.name)):
        texts = dict(next(iter(versions.values()), {}))
        for file in sorted(version.glob("*.yaml")):
            texts |= _read(file)
        versions[version.name] = texts
    return versions


def flatten(tree: Mapping[str, Any], prefix: str = "") -> Texts:
    """Nested names as dotted ones. A text is a string or a list of lines, alone or under each language."""
    texts: Texts = {}
    for name, value in tree.items():
        if not isinstance(value, Mapping):
            texts[prefix + name] = {"": _joined(prefix + name, value)}
        elif value and value.keys() <= set(LANGUAGES):
            texts[prefix + name] = {
                language: _joined(prefix + name, text) for language, text in value.items()
            }
        else:
            texts |= flatten(value, f"{prefix}{name}.")
    return texts


def _read(file: Path) -> Texts:
    try:
        with file.open("rb") as stream:
            tree = yaml.load(stream, _Loader) or {}
        if not isinstance(tree, Mapping):
            raise ValueError("it must hold names with their texts, such as `welcome: Hello`")
        return flatten(tree)
    except ReaderError as error:
        raise PromptError(f"{file} is not UTF-8 text at byte {error.position}. Save it as UTF-8.") from None
    except (yaml.YAMLError, OSError, ValueError) as error:
        raise PromptError(f"{file} cannot be read: {' '.join(str(error).split())}") from None


def _joined(name: str, text: Any) -> str:
    lines = text if isinstance(text, list | tuple) else [text]
    if not all(isinstance(line, str) for line in lines):
        raise PromptError(f"{name} must be a text or a list of lines. Put quotes around a line with a colon.")
    return "\n".join(lines).strip()
