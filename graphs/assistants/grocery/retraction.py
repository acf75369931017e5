"""Reading that a standing condition may no longer hold. The customer is then asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ....tools.domains.grocery.names import PATTERNS, WORDS, key
from ....tools.domains.grocery.quoting import Shop
from ...reading import either, in_digits
from .marks import FOODS, READ, strange_words, struck
from .scan import UNLESS, family, scan

_TAKES_BACK = re.compile(either(WORDS["takes_back"]))


@dataclass
class Retraction:
    rest: str
    """The message without the clauses that take something back."""
    whole: list[str]
    """The conditions that they speak of. Each goes whole or not at all."""


def retraction(message: str, standing: Sequence[str], shop: Shop | None) -> Retraction:
    found, rest = [], []
    for clause in PATTERNS["clause_end"].split(in_digits(message)) if standing else ():
        named = _topics(clause, shop) if _takes_back(clause, shop) else set()
        topics = {each: named & {each, *_topics(each, shop)} for each in standing if named}
        found += [each for each in topics if topics[each]]
        # A clause that also speaks of something else may state a new allergy, so it is read as usual too.
        if not named or named.difference(*topics.values()):
            rest.append(clause)
    return Retraction("".join(rest) if found else message, found)


def _takes_back(clause: str, shop: Shop | None) -> bool:
    # A negation beside the phrase may reverse it: "don't forget the kiwi".
    rest, phrases = _TAKES_BACK.subn(" ", clause)
    if phrases and not UNLESS.search(clause) and not PATTERNS["negation"].search(rest):
        return True
    return {cue.key for cue in scan(clause, shop).of("cue")} - {"have", "keep", "not", "avoid"} == {"fine"}


def _topics(text: str, shop: Shop | None) -> set[str]:
    """What a clause is about, whatever it says of that."""
    found = scan(_TAKES_BACK.sub(READ, text), shop)
    rest = struck(found.text, [mark for mark in found.marks if mark.kind != "unknown"])
    return {
        *(family(mark) or mark.key for mark in found.of(*FOODS, "condition")),
        *(key(PATTERNS["ending"].sub("", word)) for word in strange_words(rest)),
    }
