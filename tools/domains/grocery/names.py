"""Names as people write them. Matching is exact after tidying: 양파 and 대파 are one letter apart."""

import re
import unicodedata

from ..word_files import read_patterns, read_words
from .sheet_rows import UNIT_WORDS

WORDS = read_words("grocery")
PATTERNS = read_patterns(
    "grocery",
    "patterns",
    **WORDS["filler"],
    unsafe=WORDS["cues"]["allergy"],
    avoid=WORDS["cues"]["avoid"],
    lasting=WORDS["lasting"],
    counter=[*UNIT_WORDS, *WORDS["packs"]],
)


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


def is_filler(word: str) -> bool:
    return bool(PATTERNS["filler"].fullmatch(word) or PATTERNS["qualifier"].fullmatch(word))
