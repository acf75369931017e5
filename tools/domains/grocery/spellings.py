"""What people call the catalogue's dishes, foods and families of food, and what sort of thing each is."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

from .menu import Condition
from .names import ITEMS, WORDS
from .quoting import PANTRY, Pairs, Shop

SORTS: dict[str, str] = dict.fromkeys(("dish", "special_diet", *Condition), "single")
SORTS |= {"food": "listed", "group": "listed", Condition.SPICY: "trait"}
FILLER = [word for word in (*WORDS["filler"]["words"], *ITEMS["qualifiers"]) if word.isascii()]


def spellings(shop: Shop | None) -> dict[Any, list[str]]:
    """By kind and name. The families are known even where the shop's catalogue is not at hand."""
    return _spellings(shop.dish_spellings, shop.ingredient_spellings) if shop else _spellings((), ())


@lru_cache(maxsize=4)
def _spellings(dishes: Pairs, ingredients: Pairs) -> dict[Any, list[str]]:
    names = defaultdict[Any, list[str]](list, {("group", k): each for k, each in WORDS["groups"].items()})
    names |= {("all", True): WORDS["groups"][PANTRY], ("unknown", False): list(WORDS["homonyms"])}
    for kind, pairs in (("dish", dishes), ("food", ingredients)):
        for spelling, name in pairs:
            names[kind, name].append(spelling)
    return dict(names)
