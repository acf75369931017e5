"""Word lists and patterns of wording, kept under prompts/ so that an operator can read and extend them."""

import re
import unicodedata
from collections.abc import Iterable

from ...prompts import read_words


def read_patterns(assistant: str, name: str, **lists: Iterable[str]) -> dict[str, re.Pattern[str]]:
    """Each key's regular expressions, one a line, as one pattern.

    `<_key>` stands for an earlier key's, or for any word of the list that is passed as `key`.
    """
    joined = {
        f"_{key}": "|".join(
            " ?".join(map(re.escape, word.split())) for word in sorted(words, key=len, reverse=True)
        )
        for key, words in lists.items()
    }
    for key, lines in read_words(assistant, name).items():
        joined[key] = re.sub(r"<(_\w+)>", lambda used: f"(?:{joined[used[1]]})", "|".join(lines.splitlines()))
    return {key: re.compile(pattern) for key, pattern in joined.items() if not key.startswith("_")}


def plain(text: str) -> str:
    """`text` as the patterns expect it: composed, lower case, single spaces and nothing invisible."""
    text = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return re.sub(r"[^\S\n]+", " ", text).replace("’", "'").casefold()
