"""Cuts what a message says is absent, as in "no wheezing or fever", so that it cannot read as present."""

import re
from collections.abc import Mapping

from .terms import Terms, listed

# The text becomes a letter for each term, with "," for a comma, "." for a stop and "x" for anything else.
_ROLES = {
    "before": "N",
    "after": "A",
    "whole": "W",
    "symptoms": "S",
    "troubles": "T",
    "parts": "P",
    "between": "F",
    "places": "L",
    "joined": "J",
}
_DRAWN = {"S": "symptom_groups", "P": "part_groups"}
_NAMED = r"[FP]{0,4}(?:T[FP]{0,2}S|TF?P(?:JP)*|[ST](?:P(?=[,.J]))?)(?:LP+(?:,P+)*(?:JP+)*)?"
_NAMED_FIRST = r"(?:P[J,]?){0,3}[ST]{1,2}"
# A comma goes on with a list only if an "or" ends it: "no fever, chest pain since noon" denies one thing.
_DENIAL = re.compile(
    rf"W|N{_NAMED}(?:(?:,{_NAMED}){{0,6}},?J{_NAMED}){{0,6}}"
    rf"|(?:{_NAMED_FIRST}(?:J,?|,)){{0,6}}{_NAMED_FIRST}F{{0,3}}A"
)
_LONGEST_ENDING = 3
_REACH = 12
_WORD = re.compile(r"\w*")


class Denials:
    """One language's denials: the `denials` of its vocabulary, which may draw on its `groups`."""

    def __init__(self, source: Mapping[str, str], groups: Mapping[str, str]) -> None:
        roles = {role: source.get(name, "") for name, role in _ROLES.items()}
        # Any other term stands in the way, so that "not breathing" and "no pulse" deny nothing.
        roles["x"] = ""
        for name, terms in groups.items():
            role = next((r for r in "SP" if name in listed(source.get(_DRAWN[r], ""))), "x")
            roles[role] += f", {terms}"
        self._terms = Terms(roles)
        self._negative = _any_of(*(source.get(name, "") for name in ("before", "after", "whole")))
        self._unless = _any_of(source["unless"])
        self._endings, self._joining = (
            tuple(listed(source.get(name, ""))) for name in ("endings", "joining_endings")
        )

    def cut(self, text: str) -> str:
        if not self._negative.search(text):
            return text
        marks = self._marks(text)
        for match in reversed(list(_DENIAL.finditer("".join(role for role, _, _ in marks)))):
            start, end = marks[match.start()][1], marks[match.end() - 1][2]
            if not self._unless.search(text, start, end + _REACH):
                text = text[:start] + text[end:]
        return text

    def _marks(self, text: str) -> list[tuple[str, int, int]]:
        """Each role in the text, with where it starts and ends."""
        found = list({each.start: each for each in reversed(self._terms.find(text))}.values())[::-1]
        marks, done = [], 0
        limits = [*(each.start for each in found[1:]), len(text)]
        for (term, start, end), limit in zip(found, limits, strict=False):
            if gap := text[done:start].strip(" -"):
                marks.append((_gap(gap), done, start))
            ending = _WORD.findall(text[end:limit])[0]
            done, role = end + len(ending), term.group
            if not ending or term.letters.isascii() or role in "AWJ":
                # In a script with no spaces, what follows is not an ending but the next clause.
                done = done if len(ending) <= _LONGEST_ENDING or term.letters.isascii() else end
                marks.append((role, start, done))
            elif role == "N" or len(ending) > _LONGEST_ENDING:
                marks.append(("x", start, done))
            elif ending.endswith(self._joining):
                marks += [(role, start, done), ("J", done, done)]
            elif ending.endswith(self._endings):
                marks.append((role, start, done))
            else:  # The term is stated, or closes its own clause.
                marks += [(role, start, done), ("x", done, done)]
        return [*marks, (_gap(text[done:].strip()), done, len(text))]


def _gap(text: str) -> str:
    return "," if text in (",", "、", "，") else "x" if text[:1].isalnum() else "."


def _any_of(*lists: str) -> re.Pattern[str]:
    terms = (re.escape(term).replace("\\ ", " ?") for terms in lists for term in listed(terms))
    either = "|".join(rf"\b{term}\b" if term[-1].isascii() and term[-1].isalpha() else term for term in terms)
    return re.compile(either.replace("'", "['’]?"), re.IGNORECASE)
