"""Whether some words tell of the past or of how things are, going by their grammar alone."""

from collections.abc import Sequence
from itertools import pairwise

from ...prompts.words import is_hangul
from .lexicon import GRAMMAR
from .words import Word, is_made_of

_PAST, _STATE = GRAMMAR["past"], GRAMMAR["state"]
_FINALS, _VOWELS, _DOUBLE_S = 28, 21, 20
_JOINING_VOWELS = (0, 1, 4, 6, 9, 10, 14)  # ㅏ, ㅐ, ㅓ, ㅕ, ㅘ, ㅙ and ㅝ


def is_past(words: Sequence[Word]) -> bool:
    """ "I saw Dr. Han" and "맞았고" are, but neither "fried rice" nor a polite "I wanted to book" is."""
    telling = [word for word in words if word.text not in _PAST["adverbs"]]
    subjects = {noun for owner, noun in pairwise(telling) if owner.text in _PAST["owners"]}
    for owner, mark, noun in zip(telling, telling[1:], telling[2:], strict=False):  # "my son's match"
        subjects |= {noun} if owner in subjects and mark.text == "'s" else set()
    subjects |= {
        word for word in telling if word.text in _PAST["subjects"] or (word.capital and not word.opens)
    }
    english = any(subject in subjects and _is_verb(verb) for subject, verb in pairwise(telling))
    english = english or any(word.text in _PAST["copulas"] for word in words[1:])  # whatever its subject
    polite = any(word.lemma in _PAST["polite"] for word in words)
    return (english and not polite) or any(
        _has_ending(word.text) for word in words if is_hangul(word.text[0])
    )


def is_state(words: Sequence[Word]) -> bool:
    """ "I have one", "I live in Leeds" and "그건 있어요" are, but neither "can I have" nor "I have to" is."""
    texts = [word.text for word in words]
    if texts and is_hangul(texts[-1][0]):
        has_topic = any(text.endswith(tuple(_STATE["topics"])) for text in texts[:-1])
        verbs = (*_STATE["dwelling"], *_STATE["of_topic"] * has_topic)
        return texts[-1].startswith(verbs) and not is_open(words[-1])
    return bool(stated_of_speaker(words))


def stated_of_speaker(words: Sequence[Word]) -> list[Word]:
    """The words after "I have", "I live" or "I work", where that is a statement."""
    for at, word in enumerate(words):
        if word.text in _STATE["speakers"] and not (at and words[at - 1].text in _STATE["inverting"]):
            rest = [each for each in words[at + 1 :] if each.text not in (*_STATE["adverbs"], "got")]
            verb, following = (rest[0].text, rest[1].text) if len(rest) > 1 else ("", "")
            lasts = verb in _STATE["copulas"] and following in _STATE["lasting"]
            if lasts or (verb in _STATE["verbs"] and following != "to"):
                return rest[1:]
    return []


def is_cause(word: Word) -> bool:
    """Whether it is a Korean verb that gives a reason, with 어서 in any of its contractions."""
    text = word.text.removesuffix("요")
    if len(text) < 2 or text[-1] != "서" or not is_hangul(text[-2]):
        return False
    syllable, final = divmod(ord(text[-2]) - ord("가"), _FINALS)
    return not final and syllable % _VOWELS in _JOINING_VOWELS


def is_open(verb: Word) -> bool:
    """Whether a Korean verb asks or supposes."""
    return verb.text.endswith(tuple(_STATE["open_endings"]))


def is_past_form(word: Word) -> bool:
    return _has_ending(word.text) if is_hangul(word.text[0]) else _is_verb(word)


def is_past_copula(word: Word) -> bool:
    """Whether it is a plain Korean word with "was", by which one asks to be reminded: "먹는 거였죠?"."""
    return "였" in word.text[1:] and is_made_of(word.text.replace("였", ""), ())


def _is_verb(word: Word) -> bool:
    inflected = word.text.isalpha() and word.text != word.lemma and word.text not in _PAST["present"]
    return word.text in _PAST["irregular"] or (
        inflected and not (word.capital or word.text.endswith(("s", "ing")))
    )


def _has_ending(word: str) -> bool:
    """Korean marks the past with a final ㅆ, as in 었, 했 and 봤."""
    for other in _PAST["not_past"]:
        word = word.replace(other, "")
    marked = any((ord(letter) - ord("가")) % _FINALS == _DOUBLE_S for letter in word)
    return marked or word.endswith(tuple(_PAST["endings"]))
