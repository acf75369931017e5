"""Finding the foods in a message, and what is said of each. Korean puts that after a noun, English before."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import yaml

from ....prompts import folder
from ....tools.grocery.quoting import Shop
from ...reading import Names
from ...reading.lexicon import Table, either
from ...reading.numerals import in_digits

WORDS = yaml.load(
    (folder("grocery") / "words.yaml").read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
)
READ = "§"

_PHRASES = Table(
    {
        phrase: f"{kind}:{key}"
        for kind in ("cue", "condition")
        for key, phrases in WORDS[f"{kind}s"].items()
        for phrase in phrases
    }
)
_PHRASE = re.compile(_PHRASES.pattern)
_FOLLOWS_NOUN = re.compile(either(WORDS["english_after_noun"]))
_FOODS = ("ingredient", "group", "either")


@dataclass
class Mark:
    """A stretch of the message that was recognised."""

    kind: str
    key: str
    start: int
    end: int
    cue: str = ""


@dataclass
class Scan:
    text: str
    marks: list[Mark]

    def of(self, *kinds: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind in kinds]

    def words(self, mark: Mark) -> str:
        return self.text[mark.start : mark.end]


def scan(message: str, shop: Shop | None) -> Scan:
    text = in_digits(message)
    at: defaultdict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    for mention in _names(shop).find(text):
        at[mention.start, mention.end][mention.key[0]] = mention.key[1]
    marks = [Mark(*_meaning(meanings), *span) for span, meanings in at.items()]
    for found in _PHRASE.finditer(struck(text, marks)):
        kind, _, key = _PHRASES[found[0]].partition(":")
        marks.append(Mark(kind, key, *found.span()))
    marks.sort(key=lambda mark: mark.start)
    _attach(text, marks)
    return Scan(text, marks)


def struck(text: str, marks: list[Mark]) -> str:
    for mark in marks:
        text = text[: mark.start] + READ * (mark.end - mark.start) + text[mark.end :]
    return text


@lru_cache(maxsize=4)
def _names(shop: Shop | None) -> Names[tuple[str, str]]:
    spellings = defaultdict(list, {("group", key): words for key, words in WORDS["groups"].items()})
    spellings["children", ""] = WORDS["children"]
    for kind, pairs in (
        (("dish", shop.dish_spellings), ("ingredient", shop.ingredient_spellings)) if shop else ()
    ):
        for spelling, name in pairs:
            spellings[kind, name].append(spelling)
    return Names(spellings)


def _meaning(meanings: dict[str, str]) -> tuple[str, str]:
    if {"dish", "ingredient"} <= meanings.keys():
        return "either", meanings["dish"]  # 삼겹살 is a meal and a cut
    kind = "ingredient" if "ingredient" in meanings else next(iter(meanings))
    return kind, meanings[kind]


def _attach(text: str, marks: list[Mark]) -> None:
    """A cue reaches along a list of foods, but only to a dish, condition or child right beside it."""
    for index, cue in enumerate(marks):
        if cue.kind != "cue":
            continue
        words = text[cue.start : cue.end]
        backwards = not words.isascii() or bool(_FOLLOWS_NOUN.fullmatch(words))
        near = cue
        for mark in reversed(marks[:index]) if backwards else marks[index + 1 :]:
            gap = text[mark.end : near.start] if backwards else text[near.end : mark.start]
            is_food = mark.kind in _FOODS
            if mark.kind == "cue" or re.search(r"[.!?;](?!\d)", gap) or (near is cue and "," in gap):
                break
            if not is_food and (near is not cue or len(gap.split()) > 2):
                break
            # In "no onions, peanut allergy" the onions are already spoken for.
            if mark.cue and backwards and near is not cue and "," in gap:
                break
            mark.cue, near = cue.key, mark
            if not is_food:
                break
