"""Finds the clauses of a message that are worded as requests. The router judges what each asks for.

Resemblance alone cannot tell: in "remove the milk and two cartons of juice" the second half resembles adding,
and in "I can't come on Friday, please move it" the first half resembles cancelling.
"""

import re
from collections.abc import Iterable

import yaml

from ...prompts import folder
from ...tools.embedder.languages import korean_share

_WORDS = yaml.load((folder("routing") / "requests.yaml").read_text("utf-8"), yaml.CSafeLoader)
_EN, _KO = _WORDS["english"], _WORDS["korean"]


def _any(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


_AND = f"(?<=[가-힣]{_KO['and']})" + "".join(f"(?<!{word}{_KO['and']})" for word in _KO["not_and_after"])
_JOINT = re.compile(
    rf"""
      \b{_any(_EN["joints"])}\b | {_any(_KO["joints"])}
    | {_AND} (?![ ]?{_any(_KO["not_and_before"])}) (?:{_KO["after_and"]})
    | (?<=[.?!;,])(?<!{_EN["title"]})(?=[ 가-힣]) | \n
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LEAD_IN = re.compile(rf"(?:{_any(_EN['lead_ins'])}\b\W*)*")
_OPENING = re.compile(rf"{_any(_EN['openings'])}(?![\w'])")
_NEVER = re.compile(rf"\d|{_any(_EN['never'])}(?![\w'])")
_ENDING = re.compile(rf"(?:{_any(_KO['endings'])}{_KO['polite']}?\W*|\?)$")
_REFUSAL = re.compile(_any(_KO["refusals"]))
_DONE = re.compile(_KO["verb_noun"])


def known_verbs(examples: Iterable[str]) -> frozenset[str]:
    """The actions that an assistant's own examples name."""
    return frozenset(
        verb for text in examples for verb in (*_DONE.findall(text), *re.findall(r"^[a-z]+", _bare(text)))
    )


def request_clauses(message: str, verbs: frozenset[str]) -> list[str]:
    parts = (part.strip(" ,") for part in _JOINT.split(message))
    return [part for part in parts if _asks(part, verbs)]


def without_last_joint(text: str) -> str:
    """What is left of a message that has lost its last clause may still end in "and"."""
    joint = _any([*_EN["joints"], *_KO["joints"]])
    return re.sub(rf"(?:[\s,]+{joint}){{0,3}}[\s,]*$", "", " ".join(text.split()), flags=re.IGNORECASE)


def finished(clause: str) -> str:
    return re.sub(f"{_any(_KO['finished'])}$", lambda ending: _KO["finished"][ending[0]], clause)


def _asks(clause: str, verbs: frozenset[str]) -> bool:
    if korean_share(clause) > 0.5:
        if _REFUSAL.search(clause):
            return False
        if clause.endswith(_KO["do_and"]):
            return clause.removesuffix(_KO["do_and"]).rstrip()[-2:] in verbs
        return clause.endswith(_KO["and"]) or _ENDING.search(clause) is not None
    clause = _bare(clause)
    opening, never = _OPENING.match(clause), _NEVER.match(clause)
    if never:  # The longer reading wins: "I need" over "I", "do not" over "do".
        return opening is not None and opening.end() > never.end()
    return opening is not None or re.split(r"\W", clause)[0] in verbs


def _bare(text: str) -> str:
    return _LEAD_IN.sub("", text.lower().replace("’", "'"), count=1)
