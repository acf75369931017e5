"""Names as people write them. Matching is exact after tidying: 양파 and 대파 are one letter apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from ....prompts import read_words
from ....prompts.words import vocabulary
from ..word_files import read_patterns

WORDS, ITEMS = read_words("grocery"), vocabulary("items")
PATTERNS = read_patterns(
    "grocery",
    "spelling",
    **WORDS["filler"],
    **{name: [word.removesuffix("-") for word in words] for name, words in ITEMS["cues"].items()},
    qualifiers=ITEMS["qualifiers"],
)


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """One spelling for a name, whatever its case, spacing or English plural."""
    text = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())
    return re.sub(r"(?<=[a-z]{2})(?:(?<=o)es|(?<!s)s)$", "", re.sub("ies$", "y", text))


def spellings(name: str) -> list[str]:
    """The keys to try for an ingredient, the most exact first: 다진 소고기 is sold, 다진 양파 is 양파."""
    text = re.sub(r"\([^()]*\)", "", name).strip().casefold()
    keys = [key(name), key(text)]
    while (shorter := PATTERNS["prepared"].sub("", text, count=1)) not in (text, ""):
        text = shorter
        keys.append(key(text))
    return list(dict.fromkeys(keys))


def without_heads(names: Mapping[str, str]) -> dict[str, str]:
    """The words that name a food without its head word, as "udon" does for "udon noodles".

    The head must only say what form a food has, and no other food may have the word.
    """
    words = {name: english.casefold().split() for name, english in names.items()}
    uses = Counter(word for each in words.values() for word in each)
    pairs = ((name, each) for name, each in words.items() if len(each) == 2)
    return {own: name for name, (own, head) in pairs if uses[own] == 1 and head in WORDS["heads"]}


def is_filler(word: str) -> bool:
    return bool(PATTERNS["filler"].fullmatch(word) or PATTERNS["qualifier"].fullmatch(word))


def ruled_out(food: str, how: str) -> str:
    """A condition for this food alone, so that it can be applied, reported and taken back by itself."""
    return WORDS["wording"][how]["en" if food.isascii() else "ko"].format(food=food)


def without_particle(word: str) -> str:
    return PATTERNS["particle"].sub("", word)
