"""A typed answer to a list of choices."""

import re
from collections.abc import Sequence

from ...prompts.words import vocabulary
from .clock import read_times
from .lexicon import either, is_hangul, respelled
from .names import TOKEN
from .numerals import ORDINAL, in_digits
from .stated import CALENDAR
from .text import folded
from .when import times

_WORDS = vocabulary("answers")["choice"]
_POLITE = re.compile(either(_WORDS["polite"]))
_PRONOUN = re.compile(r"(?<=^the )(.+?) one\b")
_ENDINGS = rf"(?: ?{either(_WORDS['endings'])}){{0,5}}"
_ONLY_ENDINGS = re.compile(_ENDINGS)
_TRAILING = re.compile(rf"(?<=.){_ENDINGS}$")
_POSITION = re.compile(
    rf"(?:(?:네|그럼) )?(?:(?:{either(_WORDS['numbered'])} ?)?(?P<number>\d{{1,3}})(?P<kind> ?(?:번째|번|째"
    rf"|st|nd|rd|th|{ORDINAL}))?"
    rf"|(?P<first>{either(_WORDS['first'])})|{either(_WORDS['last'])})(?: option| choice)?{_ENDINGS}"
)
_WEEKDAYS = CALENDAR["weekdays"] | CALENDAR["weak_weekdays"]
_LONGEST_ANSWER = 200


def pick(text: str, labels: Sequence[str]) -> int | None:
    """The index of the choice meant: by its label, its position, or words that fit it alone."""
    text, labels = folded(text), [folded(label) for label in labels]
    if not text:
        return None
    if text in labels:
        return _only([label == text for label in labels])
    if len(text) > _LONGEST_ANSWER or "?" in text or re.match(r"-\d", text):
        return None
    spoken = _POLITE.sub(" ", in_digits(_PRONOUN.sub(r"\1", text)))
    spoken = " ".join(re.sub(r"[^\w.:' ]|\.(?!\d)", " ", spoken).split())
    names = [_squashed(in_digits(label)) for label in labels]
    for form in map(_squashed, (in_digits(text), spoken, _TRAILING.sub("", spoken))):
        same = [name == form != "" for name in names]
        if any(same) and "#" not in text:
            return _only(same)
    if position := _POSITION.fullmatch(re.sub(r"^no (?=\d)", "", spoken) if "no." in text else spoken):
        index = (
            int(position["number"]) - 1 if position["number"] else 0 if position["first"] else len(labels) - 1
        )
        if 0 <= index < len(labels):
            return index
        if not position["number"]:
            return None
    return _by_words(spoken, labels)


def _by_words(text: str, labels: Sequence[str]) -> int | None:
    clock = [found for found in read_times(text) if found.value is not None]
    for found in reversed(clock):
        text = f"{text[: found.start]} {text[found.end :]}"
    words = [w for w in TOKEN.findall(text) if w not in _WORDS["linking"] and not _ONLY_ENDINGS.fullmatch(w)]
    if not clock and not any(len(word) > 1 or word.isdigit() for word in words):
        return None

    def fits(label: str) -> bool:
        tokens = TOKEN.findall(in_digits(label))
        return all(_holds(tokens, word) for word in words) and all(
            found.value in times(label) for found in clock
        )

    return _only([fits(label) for label in labels])


def _holds(tokens: list[str], word: str) -> bool:
    stems = [word[:end] for end in range(1, len(word) + 1) if _ONLY_ENDINGS.fullmatch(word, end)]
    weekdays = {_WEEKDAYS.get(form) for token in tokens for form in (token, f"({token})")}
    if any(_WEEKDAYS[stem] in weekdays for stem in stems if stem in _WEEKDAYS):
        return True
    if not is_hangul(word[0]):
        return (respelled(word, tokens) if word.isalpha() else word) in tokens
    return any(stem in tokens or (len(stem) > 1 and stem in "".join(tokens)) for stem in stems)


def _squashed(text: str) -> str:
    """Without spacing or punctuation, except what keeps two numbers apart."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(TOKEN.findall(text)))


def _only(matches: list[bool]) -> int | None:
    return matches.index(True) if sum(matches) == 1 else None
