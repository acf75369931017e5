"""Reading that a condition with no keyword no longer holds. Doubt never lifts one."""

import re
from dataclasses import dataclass, field

from ....tools.domains.grocery.menu import Condition
from ....tools.domains.grocery.names import key
from ....tools.domains.grocery.quoting import Shop
from ...reading import either, in_digits
from .scan import READ, WORDS, is_filler, scan, struck

_CLAUSE_END = re.compile(
    r"(?<=[,.!?;])|(?= but | and )|(?<=는데 )|(?<=지만 )|(?<=[없찮하니]고 )"
    r"|(?<=[없찮][어아] )|(?<=[없찮][어아]요 )"
)
_TAKES_BACK, _UNLESS = (re.compile(either(WORDS[name])) for name in ("takes_back", "unless"))
_NEGATION = re.compile(r"\b(?:no|not|never)\b(?! wait)|n't|(?<![가-힣])[안못] ")
_ENDING = re.compile(rf"(?<=..){either(WORDS['filler']['endings'])}$")


@dataclass
class Retraction:
    rest: str
    """The message without the clauses that take something back."""
    whole: list[str] = field(default_factory=list)
    partly: list[str] = field(default_factory=list)
    """Conditions that say more than was taken back, such as two allergies in one."""
    keywords: list[Condition] = field(default_factory=list)


def retraction(message: str, standing: tuple[str, ...], shop: Shop | None) -> Retraction:
    found, rest = Retraction(message), []
    for clause in _CLAUSE_END.split(in_digits(message)) if standing else ():
        named = _topics(clause, shop) if _takes_back(clause) else set()
        touched = [each for each in standing if named & _topics(each, shop)]
        # A clause that also speaks of something else may state a new allergy, so it is read as usual.
        if named.difference(*(_topics(each, shop) for each in touched)):
            touched = []
        for each in touched:
            (found.whole if _topics(each, shop) <= named else found.partly).append(each)
        if touched:
            found.keywords += [Condition(mark.key) for mark in scan(clause, shop).of("condition")]
        else:
            rest.append(clause)
    if found.whole or found.partly:
        found.rest = "".join(rest)
    return found


def _takes_back(clause: str) -> bool:
    # A negation beside the phrase may reverse it: "no kiwi is fine".
    rest, phrases = _TAKES_BACK.subn(" ", clause)
    return bool(phrases) and not _UNLESS.search(clause) and not _NEGATION.search(rest)


def _topics(text: str, shop: Shop | None) -> set[str]:
    """What a clause is about, whatever it says of that."""
    found = scan(_TAKES_BACK.sub(READ, text), shop)
    foods = found.of("ingredient", "group", "either")
    rest = struck(found.text, found.of("cue", "children", "dish") + foods)
    words = re.findall(rf"(?<![\w{READ}'])[^\W\d_][\w']*", rest)
    return {mark.key for mark in foods} | {
        key(_ENDING.sub("", word)) for word in words if not is_filler(word)
    }
