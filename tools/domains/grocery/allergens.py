"""The foods that a condition in the customer's words names, and what the catalogue makes from them."""

import re
from collections.abc import Iterable, Iterator

from .menu import Condition
from .names import ITEMS, PATTERNS, WORDS, is_filler, key
from .sheet_rows import Ingredient

GROUPS = {
    key(word): Condition(group)
    for group, words in WORDS["groups"].items()
    if group != "pantry"
    for word in words
}
GROUPS |= {word: Condition(group) for word, group in WORDS["homonyms"].items()}
_CHILDREN = set(map(key, ITEMS["cues"]["children"]))
LONGEST_NAME = 3  # in words


def rules_for(ingredient: str, group: str | None, word: str, *, is_taste: bool) -> list[Condition]:
    """The keyword that rules a food out. An allergy puts more of its family at risk than a taste does."""
    if group == "pantry" or (is_taste and key(word) in WORDS["species"]):
        return []
    family = group or (WORDS["families"] | ({} if is_taste else WORDS["allergens"])).get(ingredient)
    return [Condition(family)] if family else []


class Allergens:
    def __init__(self, ingredients: Iterable[Ingredient]) -> None:
        self._ingredients = list(ingredients)
        self.by_key = {key(name): each for each in self._ingredients for name in each.spellings}

    def knows(self, food: str) -> bool:
        return key(food) in self.by_key or key(food) in GROUPS

    def named(self, condition: str) -> Iterator[str]:
        """The foods in a condition, and each other word that could be one."""
        words = re.findall(r"[^\W\d_][\w']*", PATTERNS["ruling_out"].sub(" ", condition.casefold()))
        while words:
            phrases = (" ".join(words[:count]) for count in range(LONGEST_NAME, 0, -1))
            forms = (form for each in phrases for form in (each, PATTERNS["any_ending"].sub("", each)))
            if food := next((form for form in forms if self.knows(form)), ""):
                yield food
            elif (
                not is_filler(words[0]) and key(word := PATTERNS["ending"].sub("", words[0])) not in _CHILDREN
            ):
                yield word
            words = words[food.count(" ") + 1 :]

    def holding(self, food: str) -> set[str]:
        """The ingredients that are this food, are named after it as sesame oil is, or are made from those."""
        meant = self.by_key.get(key(food))
        parts = {key(name) for name in (meant.spellings if meant else [food]) if len(name) > 1}
        found: set[str] = set()
        more = {each.name for each in self._ingredients if each is meant or parts & _parts(each)}
        while more:
            found |= more
            more = {
                each.name
                for each in self._ingredients
                if any(self.by_key[key(source)].name in found for source in each.made_from)
            } - found
        return found


def _parts(ingredient: Ingredient) -> set[str]:
    """Each run of words in its names. Korean joins them, so there it is each run of syllables."""
    names = (name.split() if name.isascii() else list(name) for name in ingredient.spellings)
    return {
        key("".join(name[start:end]))
        for name in names
        for end in range(len(name) + 1)
        for start in range(end)
    }
