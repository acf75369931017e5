"""The tuned peer's wording, and the word lists with which it spares the model the plainest messages."""

import re
from pathlib import Path

import yaml

WORDS = yaml.safe_load(Path(__file__).with_name("words.yaml").read_text(encoding="utf-8"))
_PLAIN = {
    kind: (set(lists["cues"].split()), set(f"{lists['cues']} {lists['beside']} {WORDS['neutral']}".split()))
    for kind, lists in WORDS["plain"].items()
}


def is_plain(text: str, kind: str) -> bool:
    """Whether the message only `agrees`, `declines` or says `thanks`."""
    (cues, allowed), words = _PLAIN[kind], set(re.findall(r"\w+|\?", text.casefold()))
    return words <= allowed and not words.isdisjoint(cues)


def holds(text: str, pattern: str) -> bool:
    """Whether the text has words of `danger`, or a `claim` of an action."""
    return re.search(WORDS[pattern], text, re.IGNORECASE) is not None


def language_of(text: str) -> str | None:
    return "ko" if re.search("[가-힣]", text) else "en" if re.search("[A-Za-z]", text) else None
