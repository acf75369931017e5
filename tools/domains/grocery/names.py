"""Names as people write them. Matching is exact after tidying: 양파 and 대파 are one letter apart."""

import re
import unicodedata

# Cutting or boiling a food leaves it the same thing to buy. Drying, smoking or pickling does not.
_PREPARED = re.compile(
    r"^(?:다진|채\s?썬|송송\s?썬|썬|불린|삶은|데친|으깬|깐|손질한?|냉동|신선한|찐|(?:간|생)\s"
    r"|(?:chopped|minced|sliced|diced|grated|peeled|boiled|fresh|frozen|large|small|medium)\s)\s*"
    r"|\s*(?:다진\s?것|간\s?것|썬\s?것|불린\s?것|삶은\s?것|슬라이스)$"
)


def key(name: str) -> str:
    """One spelling for a name, whatever its case, spacing or English plural."""
    text = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())
    return re.sub(r"(?<=[a-z]{2})(?:(?<=o)es|(?<!s)s)$", "", re.sub("ies$", "y", text))


def spellings(name: str) -> list[str]:
    """The keys to try for an ingredient, the most exact first: 다진 소고기 is sold, 다진 양파 is 양파."""
    text = re.sub(r"\([^()]*\)", "", name).strip().casefold()
    keys = [key(name), key(text)]
    while (shorter := _PREPARED.sub("", text, count=1)) not in (text, ""):
        text = shorter
        keys.append(key(text))
    return list(dict.fromkeys(keys))
