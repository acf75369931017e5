"""Finding the foods in a message, and what is said of each. Korean puts that after a noun, English before."""

import re
from collections import defaultdict
from functools import lru_cache

from ....tools.domains.grocery.menu import Condition
from ....tools.domains.grocery.names import PATTERNS, WORDS
from ....tools.domains.grocery.quoting import PANTRY, Pairs, Shop
from ...reading import Names, Table, either, in_digits
from . import allergies
from .marks import FOODS, Mark, Scan, struck

_LISTED = [(kind, *entry) for kind in ("cue", "condition") for entry in WORDS[f"{kind}s"].items()]
_PHRASES = Table({phrase: f"{kind}:{key}" for kind, key, phrases in _LISTED for phrase in phrases})
_PHRASE = re.compile(_PHRASES.pattern)
_FOLLOWS_NOUN = re.compile(either(WORDS["english_after_noun"]))
UNLESS = re.compile(either(WORDS["unless"]))


def scan(message: str, shop: Shop | None) -> Scan:
    text = in_digits(message)
    spellings = (shop.dish_spellings, shop.ingredient_spellings) if shop else ((), ())
    at: defaultdict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    for mention in _names(*spellings).find(text):
        at[mention.start, mention.end][mention.key[0]] = mention.key[1]
    marks = [Mark(*_meaning(meanings), *span) for span, meanings in at.items()]
    for phrase in _PHRASE.finditer(struck(text, marks)):
        kind, _, key = _PHRASES[phrase[0]].partition(":")
        marks.append(Mark(kind, key, *phrase.span()))
    marks.sort(key=lambda mark: mark.start)
    found = Scan(text, marks)
    for cue in found.of("cue"):
        _settle(found, cue)
        _attach(found, cue)
    for cue in (cue for cue in found.of("cue") if cue.key == "allergy"):
        allergies.complete(found, cue, backwards=_is_backwards(found, cue))
    return found


def family(mark: Mark) -> Condition | None:
    """The keyword that rules out this food with its relatives."""
    key = mark.key if mark.kind == "group" else (WORDS["allergens"] | WORDS["families"]).get(mark.key)
    return None if key in (None, PANTRY) else Condition(key)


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


def _is_backwards(found: Scan, cue: Mark) -> bool:
    words = found.words(cue)
    follows_noun = not words.isascii() or bool(_FOLLOWS_NOUN.fullmatch(words))
    return follows_noun and not found.text[cue.end :].lstrip().startswith(":")


def _settle(found: Scan, cue: Mark) -> None:
    """Let the rest of its clause reverse a cue: "no eggs is fine" allows none, and "isn't allergic" does."""
    ends = [0, *(end.start() for end in PATTERNS["clause_end"].finditer(found.text)), len(found.text)]
    start, end = max(at for at in ends if at <= cue.start), min(at for at in ends if at >= cue.end)
    before, doubtful = found.text[start : cue.start], UNLESS.search(found.text, start, end)
    if cue.key == "allergy" and PATTERNS["allergy"].search(found.words(cue)) and not doubtful:
        denied = PATTERNS["denied_noun" if _is_backwards(found, cue) else "denied_before"].search(before)
        cue.key = "fine" if denied or PATTERNS["denied_after"].match(found.text, cue.end) else cue.key
    elif cue.key == "have" and PATTERNS["elided"].search(found.text, 0, cue.start):
        cue.key = "allergy"
    elif cue.key == "fine" and (doubtful or PATTERNS["negation"].search(before)):
        cue.key = cue.key if any(start <= mark.start < end for mark in found.of("condition")) else ""


def _attach(found: Scan, cue: Mark) -> None:
    """A cue reaches along a list of foods, but only to a dish, condition or child right beside it."""
    text, marks, backwards = found.text, found.marks, _is_backwards(found, cue)
    index, near, but = marks.index(cue), cue, PATTERNS["but"].search(text, 0, cue.start)
    for mark in reversed(marks[:index]) if backwards else marks[index + 1 :]:
        gap = text[mark.end : near.start] if backwards else text[near.end : mark.start]
        first = near is cue
        if not _reaches(cue, mark, gap, first=first) or _is_taken(found, cue, mark, gap, first=first):
            break
        near = mark.cued(cue, (but[0] if but else "") + found.words(cue))
        if mark.kind not in FOODS:
            break


def _is_taken(found: Scan, cue: Mark, mark: Mark, gap: str, *, first: bool) -> bool:
    """Whether what an earlier cue said of the food stands."""
    if mark.cue == "allergy":
        # In "allergic to fish, eggs are fine" the list ran one food too far.
        return not (cue.key == "fine" and first and found.marks[found.marks.index(mark) - 1].cue == "allergy")
    if cue.key == "allergy":  # "no onions, peanut allergy" and "I have onions and a peanut allergy"
        return bool(mark.cue and ("," in gap or PATTERNS["article"].search(gap)))
    return bool(mark.cue) and (cue.key in ("", "add") or "," in gap)


def _reaches(cue: Mark, mark: Mark, gap: str, *, first: bool) -> bool:
    if mark.kind == "cue" or PATTERNS["sentence_end"].search(gap):
        return False
    if mark.kind not in FOODS:
        # Missing the "don't" of "I don't want it to be spicy" would buy the opposite of what was asked.
        most = 5 if mark.key == "spicy" else 2 if mark.kind == "children" else 1
        return first and not PATTERNS["prefix"].search(gap) and len(gap.split()) <= most
    if (not first or cue.key in ("allergy", "fine")) and PATTERNS["turn"].search(gap):
        return False
    if first:  # an allergy's list may end in a food that the shop does not know
        return "," not in gap or (cue.key == "allergy" and gap.strip() != ",")
    # In "두부 2개 양파 빼줘", the first food is already spoken for.
    return (cue.key == "add" and not PATTERNS["total"].search(gap)) or not re.search(r"\d", gap)
