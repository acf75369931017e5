"""The stretches of a message that were recognised."""

import re
from dataclasses import dataclass

from ....tools.domains.grocery.names import is_filler

READ = "§"
FOODS = ("ingredient", "group", "either")


@dataclass
class Mark:
    kind: str
    key: str
    start: int
    end: int
    cue: str = ""
    cued_by: str = ""
    """The cue's own words, with a "but" before them."""
    cued_at: int = -1

    def cued(self, cue: "Mark", words: str) -> "Mark":
        self.cue, self.cued_by, self.cued_at = cue.key, words, cue.start
        return self


@dataclass
class Scan:
    text: str
    marks: list[Mark]

    def of(self, *kinds: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind in kinds]

    def words(self, mark: Mark) -> str:
        return self.text[mark.start : mark.end]


def struck(text: str, marks: list[Mark]) -> str:
    for mark in marks:
        text = text[: mark.start] + READ * (mark.end - mark.start) + text[mark.end :]
    return text


def strange_words(text: str) -> list[str]:
    """The words of a struck text that might have changed the basket."""
    return [word for word in re.findall(rf"(?<![\w{READ}'])[^\W\d_][\w']*", text) if not is_filler(word)]
