"""A message in parts: the foods, dishes, numbers and aliases that the reader finds, and the rest."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from ....tools.domains.grocery.menu import Condition
from ....tools.domains.grocery.names import WORDS
from ....tools.domains.grocery.quoting import Pairs, Shop
from ....tools.domains.grocery.sheet_rows import UNIT_WORDS
from ... import Request
from ...reading import Names, Span, covered, either, lemma
from ...understanding.message import LOGIC, Message

FOODS = ("food", "group")
THINGS = (*FOODS, "dish", "children", "unknown", "special_diet", *Condition)
_COUNTER = re.compile(f"(?: ?({either([*UNIT_WORDS, *WORDS['packs'], *WORDS['heads']])}))?")
_FILLER = [word for word in (*WORDS["filler"]["words"], *WORDS["qualifiers"]) if word.isascii()]
_EVERYDAY = {*map(lemma, _FILLER), *WORDS["filler"]["stems"]}
_EXCUSED = LOGIC.intersection(_FILLER) | set(WORDS["qualifiers"]) | set(WORDS["joiners"])


@dataclass(eq=False)
class Part:
    span: Span
    text: str
    """Its words, or of a number the counter after it."""
    names: dict[str, Any]
    """What it is: each alias that it spells, or a kind such as "food" with the catalogue's name."""
    role: str = ""
    """What a cue says, or what is said of a thing."""
    cue: "Part | None" = None
    amount: "Part | None" = None

    def is_a(self, *names: str) -> bool:
        return not self.names.keys().isdisjoint(names)


def parts_of(request: Request, shop: Shop | None) -> list[Part]:
    message, found = request.message, defaultdict[Span, dict[str, Any]](dict)
    catalogue = _catalogue(*((shop.dish_spellings, shop.ingredient_spellings) if shop else ((), ())))
    for tag in replace(message, values=()).named(catalogue, "name"):  # "me and 2 kids" is a value too
        found[tag.span].update([tag.value])
    for tag in request.keywords:
        found[tag.span][tag.value] = tag.wanted
    parts: list[Part] = []
    for span in sorted(found, key=lambda span: span[0] - span[1]):
        if not covered(span, (part.span for part in parts)):
            parts.append(Part(span, message.text[slice(*span)], found[span]))
    for tag in message.values:
        if tag.kind == "number" and (counter := _COUNTER.match(message.text, tag.end)):
            total = tag.relation in ("to", "onto") or message.text.startswith(
                tuple(WORDS["total"]), counter.end()
            )
            names = {"number": tag, "total": True} if total else {"number": tag}
            parts.append(Part((tag.start, counter.end()), counter[1] or "", names))
    return sorted([*parts, *_unknown(message, parts)], key=lambda part: part.span)


def is_noun(word: str) -> bool:
    return not word.endswith(tuple(WORDS["not_nouns"])) or word.endswith(tuple(WORDS["joiners"]))


@lru_cache(maxsize=4)
def _catalogue(dishes: Pairs, ingredients: Pairs) -> Names[tuple[str, str]]:
    spellings = defaultdict(list, {("group", key): words for key, words in WORDS["groups"].items()})
    spellings["children", ""] = WORDS["children"]
    for kind, pairs in (("dish", dishes), ("food", ingredients)):
        for spelling, name in pairs:
            spellings[kind, name].append(spelling)
    return Names(spellings)


def _unknown(message: Message, parts: list[Part]) -> list[Part]:
    """Each run of words that nothing accounts for. No word is excused for being in an example."""
    spans = [part.span for part in parts]
    values = [
        span for tag in message.values if tag.kind != "length" for span in (tag.span, tag.marker) if span
    ]
    left, runs = message.leftover([*spans, *values], _EVERYDAY, correcting=True), list[Part]()
    for word in message.words:
        start = next((at for at in range(*word.span) if not covered((at, at + 1), spans)), word.end)
        end = min([word.end, *(span[0] for span in spans if span[0] > start)])
        # What follows an alias within its word is an ending, unless it is long enough to be more.
        is_ending = start > word.start and end == word.end and end - start <= 4
        if (word in left or word.text in WORDS["homonyms"]) and word.text not in _EXCUSED and not is_ending:
            last = runs[-1] if runs and runs[-1].span[1] == start - 1 else None
            if last and is_noun(last.text) and not last.text.endswith(tuple(WORDS["joiners"])):
                start = runs.pop().span[0]
            runs.append(Part((start, end), message.text[start:end], {"unknown": word in left}))
    return runs
