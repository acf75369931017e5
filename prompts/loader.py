"""Reading prompt folders: one subfolder of YAML files for each version."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from babel.localedata import exists
from yaml.reader import ReaderError

LANGUAGES = ("en", "ko")
"""Those in which the core is written. The others are in prompts/languages."""

Texts = dict[str, dict[str, str]]
"""Dotted name -> language -> template."""

# Every scalar stays a string, so that `yes:` and `10:30` mean what they say.
_Loader = yaml.CBaseLoader
_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}|_[A-Z][A-Za-z]{1,3}){0,3}")
# The keys under these are names, however much they look like language tags.
_GROUPS = ("params", "values", "aliases", "choices", "formats", "tools", "intents", "records")
# These are languages only beside one that is no everyday name.
_ALSO_NAMES = ("id", "to", "no", "am", "as", "be", "my", "or", "so", "is")


class PromptError(ValueError):
    """Prompts cannot be read. The message names the file or folder."""


def folder(name: str) -> Path:
    """The folder of a bundled set of prompts."""
    return Path(__file__).with_name(name)


@cache
def read_words(subject: str, name: str = "words") -> dict[str, Any]:
    """A bundled file of lists and tables. Every value stays a string, so `yes` and `no` are just words."""
    return yaml.load((folder(subject) / f"{name}.yaml").read_bytes(), _Loader)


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
            texts |= read_texts(file)
        versions[version.name] = texts
    return versions


def flatten(tree: Mapping[str, Any], prefix: str = "") -> Texts:
    """Nested names as dotted ones. A text is a string or a list of lines, alone or under each language."""
    texts: Texts = {}
    for name, value in tree.items():
        if not isinstance(value, Mapping):
            texts[prefix + name] = {"": _joined(prefix + name, value)}
        elif _is_by_language(name, value):
            texts[prefix + name] = {
                language_tag(language): _joined(prefix + name, text) for language, text in value.items()
            }
        else:
            texts |= flatten(value, f"{prefix}{name}.")
    return texts


def language_tag(text: str) -> str:
    """A BCP 47 tag in its usual spelling, without extensions: pt_br is pt-BR. It is empty if this is none."""
    if not (
        found := re.fullmatch(
            r"(?ai)([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?([-_][\w-]{1,60})?", text
        )
    ):
        return ""
    return "-".join(filter(None, (found[1].lower(), (found[2] or "").title(), (found[3] or "").upper())))


def _is_by_language(name: str, forms: Mapping[str, Any]) -> bool:
    if forms and forms.keys() <= set(LANGUAGES):
        return True
    if name in _GROUPS and forms.keys().isdisjoint(LANGUAGES):
        return False
    if not all(_TAG.fullmatch(str(key)) and not isinstance(text, Mapping) for key, text in forms.items()):
        return False
    plain = (key for key in forms if len(key) != 3 and key not in _ALSO_NAMES)
    return any(exists(language_tag(key).partition("-")[0]) for key in plain)


def read_texts(file: Path) -> Texts:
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
