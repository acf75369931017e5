"""Which words are ordinary: those that an export may keep, since they tell nothing about a person.

No list of names, places or illnesses could be complete, so this works from the other side.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from ...graphs.definition.assistant import Declaration
from ...prompts import read_words
from ...prompts.words import is_hangul, vocabulary
from ...tools import Tool
from ...tools.definition.records import leaves

WORD = re.compile(r"[가-힣]+|[^\W\d_가-힣]+|\d+")
_INFLECTION = re.compile(r"(?:s|es|d|ed|ing|ly|er)$")
_MADE_UP = re.compile(r"planner\..*|(.*\.)?(examples|frames|hints|instructions)")


def listed(name: str) -> dict[str, Any]:
    return read_words("exports", name)


@cache
def pattern(name: str) -> re.Pattern[str]:
    source = listed("personal")[name].replace("\n", "")
    return re.compile(source.replace("<date>", pattern("date").pattern) if "<date>" in source else source)


def whole(text: str) -> str:
    """A pattern for `text` outside a longer Latin word or number. Korean attaches particles directly."""
    edge = "[0-9A-Za-z]" if text.isascii() else "(?!)"
    return f"(?<!{edge}){re.escape(text)}(?!{edge})"


def is_health(word: str) -> bool:
    return _health().search(word.lower()) is not None


@cache
def _health() -> re.Pattern[str]:
    entries = listed("personal")["health"].split()
    forms = (e if is_hangul(e) else f"^{e[:-1]}" if e.endswith("*") else f"^{e}$" for e in entries)
    return re.compile("|".join(forms))


class Words:
    """A set of words, which also knows their inflections."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.as_written: set[str] = set()
        self._stems: set[str] = set()
        self.add(texts)

    def add(self, texts: Iterable[str]) -> None:
        words = {word for text in texts for word in WORD.findall(text) if not word.isdecimal()}
        self.as_written |= words
        self._stems |= {word.lower() for word in words} | {without_particle(word) for word in words}

    def __contains__(self, word: str) -> bool:
        word = word.lower()
        if not is_hangul(word):
            stem, forms = _INFLECTION.sub("", word), [word, word.removesuffix("s")]
            if stem != word and len(stem) > 3:
                forms += [stem, f"{stem}e", stem[:-1]]  # as in "asked", "moved" and "stopped"
            return not self._stems.isdisjoint(forms)
        # Many names are one ordinary syllable after another, so a stem that short takes only one ending.
        return any(
            word[:end] in self._stems and (self.follows(word[end:]) if end > 1 else word[1:] in _endings())
            for end in range(1, len(word) + 1)
        )

    def follows(self, rest: str) -> bool:
        """Whether this is nothing but Korean endings and further stems."""
        reached = {0}
        for end in range(1, len(rest) + 1):
            pieces = (rest[start:end] for start in reached)
            if any(piece in _endings() or (len(piece) > 1 and piece in self._stems) for piece in pieces):
                reached.add(end)
        return len(rest) in reached


def without_particle(word: str) -> str:
    particles = (word[at:] for at in range(2, len(word)) if word[at:] in _particles())
    return word.removesuffix(next(particles, ""))


@cache
def _particles() -> frozenset[str]:
    grammar = vocabulary("grammar")
    return frozenset((*grammar["after_consonant"], *grammar["after_vowel"], *grammar["particles"]))


@cache
def _endings() -> frozenset[str]:
    return _particles() | {"", *listed("everyday")["endings"].split()}


@lru_cache(maxsize=16)
def ordinary(assistant: Declaration | None) -> Words:
    """Everyday words, those of dates, numbers and answers, and those of the assistant's own replies."""
    everyday, calendar = listed("everyday"), vocabulary("calendar")
    texts = [everyday["words"], everyday["stems"], "I", *_strings(calendar)]
    texts += map(str.title, (*calendar["weekdays"], *calendar["weak_weekdays"], *calendar["months"]))
    texts += listed("personal")["titles"].title().split() + list(listed("personal")["instead"].values())
    texts += _strings([vocabulary("numbers"), vocabulary("answers"), vocabulary("grammar")["negation"]])
    if assistant:
        texts += keywords(assistant)
        for wording in assistant.prompt_sets.values():
            texts += leaves([forms for name, forms in wording.items() if not _MADE_UP.fullmatch(name)])
    return Words(texts)


@lru_cache(maxsize=16)
def keywords(assistant: Declaration) -> frozenset[str]:
    """The names that the assistant's code knows: its intents, tools, fields and enumerated values."""
    tools = assistant.every_tool
    names = (name for tool in tools for name in (tool.name, *tool.params, *_named_in(_schemas(tool))))
    return frozenset((*assistant.by_name, *assistant.records, *names))


def _schemas(tool: Tool) -> list[Any]:
    terms = [tool.terms.model_json_schema()] if tool.terms else []
    params = [param.adapter.json_schema() for param in tool.params.values()]
    return [tool.adapter.json_schema(mode="serialization"), *params, *terms]


def _named_in(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict):
        own = (schema.get("properties", {}), schema.get("enum", []), [schema.get("const")])
        yield from (name for names in own for name in names if isinstance(name, str))
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from _named_in(part)


def _strings(tree: Any) -> Iterator[str]:
    """A vocabulary's entries, whether they are keys or values."""
    if isinstance(tree, str):
        yield tree
    else:
        for part in (*tree, *tree.values()) if isinstance(tree, dict) else tree:
            yield from _strings(part)
