"""Finding the foods in a message, and what is said of each. Korean puts that after a noun, English before."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import yaml

from ....prompts import folder
from ....tools.domains.grocery.quoting import Pairs, Shop
from ...reading import Names, Table, either, in_digits

WORDS = yaml.load((folder("grocery") / "words.yaml").read_bytes(), yaml.CBaseLoader)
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
_FILLER = re.compile(
    rf"{either(WORDS['filler']['stems'])}.*|{either(WORDS['filler']['words'])}{either(WORDS['filler']['endings'])}{{0,3}}"
)
_FOODS = ("ingredient", "group", "either")


@dataclass
class Mark:
    """A stretch of the message that was recognised."""

    kind: str
    key: str
    start: int
    end: int
    cue: str = ""
    cued_by: str = ""
    """The cue's own words, with a "but" before them."""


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
    spellings = (shop.dish_spellings, shop.ingredient_spellings) if shop else ((), ())
    at: defaultdict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    for mention in _names(*spellings).find(text):
        at[mention.start, mention.end][mention.key[0]] = mention.key[1]
    marks = [Mark(*_meaning(meanings), *span) for span, meanings in at.items()]
    for found in _PHRASE.finditer(struck(text, marks)):
        kind, _, key = _PHRASES[found[0]].partition(":")
        marks.append(Mark(kind, key, *found.span()))
    marks.sort(key=lambda mark: mark.start)
    _attach(text, marks)
    return Scan(text, marks)


def is_filler(word: str) -> bool:
    return bool(_FILLER.fullmatch(word))


def struck(text: str, marks: list[Mark]) -> str:
    for mark in marks:
        text = text[: mark.start] + READ * (mark.end - mark.start) + text[mark.end :]
    return text


@lru_cache(maxsize=4)
def _names(dishes: Pairs, ingredients: Pairs) -> Names[tuple[str, str]]:
    spellings = defaultdict(list, {("group", key): words for key, words in WORDS["groups"].items()})
    spellings["children", ""] = WORDS["children"]
    for kind, pairs in (("dish", dishes), ("ingredient", ingredients)):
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
            if not _reaches(cue, mark, gap, first=near is cue):
                break
            mark.cue, near = cue.key, mark
            mark.cued_by = "but " * text.endswith("but ", 0, cue.start) + words
            if mark.kind not in _FOODS:
                break


def _reaches(cue: Mark, mark: Mark, gap: str, *, first: bool) -> bool:
    if mark.kind == "cue" or re.search(r"[.!?;](?!\d)|\d{4,} ?(?:원|won)", gap):
        return False
    if mark.kind not in _FOODS:
        # Missing the "don't" of "I don't want it to be spicy" would buy the opposite of what was asked.
        most = 5 if mark.key == "spicy" else 2 if mark.kind == "children" else 1
        return first and "," not in gap and "non" not in gap and len(gap.split()) <= most
    if first:  # an allergy's list may end in a food that the shop does not know
        return "," not in gap or (cue.key == "allergy" and gap.strip() != "," and not mark.cue)
    # In "no onions, peanut allergy" and "두부 2개 양파 빼줘", the first food is already spoken for.
    adding = cue.key == "add" and not re.search("로| to ", gap)
    return not (mark.cue and "," in gap) and (adding or not re.search(r"\d", gap))
