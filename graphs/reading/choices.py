"""A typed answer to a list of choices."""

import re
from collections.abc import Sequence

from ...prompts.words import is_hangul, vocabulary
from .clock import read_times
from .gloss import in_english
from .lexicon import CALENDAR, patterns, respelled
from .names import TOKEN
from .numerals import in_digits
from .text import folded
from .when import times

_FIND = patterns("choices")
_LINKING = vocabulary("answers")["choice"]["linking"]
_WEEKDAYS = CALENDAR["weekdays"] | CALENDAR["weak_weekdays"]
_LONGEST_ANSWER = 200


def pick(text: str, labels: Sequence[str], language: str = "en") -> int | None:
    """The index of the choice meant: by its label, its position, or words that fit it alone."""
    text, labels = folded(text), [folded(label) for label in labels]
    if not text:
        return None
    if text in labels:
        return _only([label == text for label in labels])
    text, labels = in_english(text, language), [in_english(label, language) for label in labels]
    if len(text) > _LONGEST_ANSWER or "?" in text or re.match(r"-\d", text):
        return None
    spoken = _FIND.polite.sub(" ", in_digits(_FIND.pronoun.sub(r"\1", text)))
    spoken = " ".join(re.sub(r"[^\w.:' ]|\.(?!\d)", " ", spoken).split())
    names = [_squashed(in_digits(label)) for label in labels]
    for form in map(_squashed, (in_digits(text), spoken, _FIND.trailing.sub("", spoken))):
        same = [name == form != "" for name in names]
        if any(same) and "#" not in text:
            return _only(same)
    # Where only a number tells the labels apart, "3" is Grade 3 and not the third.
    alike = "#" not in text and len({re.sub(r"\d+", "", name) for name in names}) == 1
    if alike and (own := _only([re.findall(r"\d+", name) == [spoken] for name in names])) is not None:
        return own
    if position := _FIND.position.fullmatch(_FIND.abbreviated.sub("", spoken) if "no." in text else spoken):
        index = (
            int(position["number"]) - 1 if position["number"] else 0 if position["first"] else len(labels) - 1
        )
        if 0 <= index < len(labels):
            return index
        if not position["number"]:
            return None
    # Among times, a number that is no position is an hour, and not a day of the month.
    is_hour = spoken.isdigit() and all(map(times, labels))
    return _by_words(f"at {spoken}" if is_hour else spoken, labels)


def _by_words(text: str, labels: Sequence[str]) -> int | None:
    clock = [found for found in read_times(text) if found.value is not None]
    for found in reversed(clock):
        text = f"{text[: found.start]} {text[found.end :]}"
    words = [w for w in TOKEN.findall(text) if w not in _LINKING and not _FIND.endings.fullmatch(w)]
    if not clock and not any(len(word) > 1 or word.isdigit() for word in words):
        return None

    def fits(label: str) -> bool:
        tokens = TOKEN.findall(in_digits(label))
        return all(_holds(tokens, word) for word in words) and all(
            found.value in times(label) for found in clock
        )

    return _only([fits(label) for label in labels])


def _holds(tokens: list[str], word: str) -> bool:
    stems = [word[:end] for end in range(1, len(word) + 1) if _FIND.endings.fullmatch(word, end)]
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
