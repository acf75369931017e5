"""A typed answer to a confirmation. Doubt is never a yes."""

import re
from collections.abc import Sequence

from ...prompts.words import vocabulary
from .lexicon import GRAMMAR, Table, patterns
from .text import folded

_WORDS = vocabulary("answers")
_VERBS = Table({word: verb for verb, words in _WORDS["verbs"].items() for word in words})
_KINDS = Table(
    {word: kind for kind, words in (_WORDS["reply"] | _WORDS["verbs"]).items() for word in words},
)
_VERB = re.compile(_VERBS.pattern)
_PHRASE = re.compile(_KINDS.pattern)
_FIND = patterns("answers")
_LONGEST_ANSWER = 120
_WORD = re.compile(r"[a-z]+|\d+|[^\W\da-z]+")
_STEM = 6
_ASSENT = {word[:_STEM] for word in _WORDS["assent"]}
_NEW_SUBJECT = re.compile(rf"[.!]\s+{Table(dict.fromkeys(_WORDS['new_subject'], '')).pattern}")
_RESERVATION = re.compile(Table(dict.fromkeys(_WORDS["reservations"], "")).pattern)


def yes_or_no(text: str, action: str = "") -> bool | None:
    """True or False when the whole message is assent or refusal, None for anything else.

    `action` is the question being answered. Its verb may be echoed: "yes, cancel it" agrees to a cancellation
    and to nothing else.
    """
    text, question = folded(text), folded(action).partition("?")[0]
    if len(text) > _LONGEST_ANSWER:
        return None
    asked, own_verb = _asked(question)
    said = _kinds(text, own_verb)
    verbs = said - _WORDS["reply"].keys()
    cancelling = any(_VERBS[word] == "cancel" for word in _VERB.findall(question))
    if "dont" in said:
        return False if "yes" not in said and verbs <= asked | {"send"} else None
    if "cancel" in verbs and "cancel" not in asked:
        return False if verbs == {"cancel"} and "yes" not in said and not cancelling else None
    if "no" in said:
        return None if verbs or "yes" in said else False
    if "hesitant" in said or ".." in text:
        return None
    if cancelling or own_verb:
        return True if "yes" in said and verbs <= asked else None
    if "yes" in said:
        return True if verbs <= asked | {"send"} else None
    return True if verbs and verbs <= asked else None


def opens_with_yes(text: str, questions: Sequence[str]) -> bool:
    """Whether a longer message is a firm yes to all the questions, up to an "also" that starts afresh.

    Up to there it may hold only words of assent and words of every question, so naming one is no yes to all.
    """
    text, questions = folded(text), [folded(question) for question in questions]
    answer, opening = _NEW_SUBJECT.split(text)[0], _PHRASE.match(text)
    if not opening or opening[0] not in _WORDS["firm"] or re.search(r"\?|\.\.", answer):
        return False
    if _RESERVATION.search(text) or {_KINDS[each] for each in _PHRASE.findall(text)} & {"no", "dont"}:
        return False
    verbs = [{_VERBS[word] for word in _VERB.findall(each)} for each in (answer, *questions)]
    shown = set.intersection(
        *({word[:_STEM] for word in _WORD.findall(each) if len(word) > 1} for each in questions)
    )
    unclear = any(_KINDS[each] == "hesitant" for each in _PHRASE.findall(answer))
    others = {word[:_STEM] for word in _WORD.findall(_PHRASE.sub(" ", answer))}
    return not unclear and verbs[0] <= set.intersection(*verbs[1:]) and others <= _ASSENT | shown


def _asked(question: str) -> tuple[set[str], str]:
    """The verbs that the question asks about, and its own word for one that the vocabulary lacks."""
    words = _VERB.findall(question)
    verbs = {_VERBS[word] for word in words}
    main = _FIND.main_verb.search(question)
    word = (main[1] or main[2]) if main else ""
    if known := _VERB.findall(word):
        return {_VERBS[known[-1]]}, ""
    if "cancel" in verbs:
        # A cancellation names an order or a booking only as the thing to cancel.
        opens_otherwise = (
            words[0].isascii() and question.startswith(words[0]) and _VERBS[words[0]] != "cancel"
        )
        return set() if opens_otherwise else {"cancel"}, ""
    if word and word not in GRAMMAR["english"] and not _PHRASE.fullmatch(word):
        return {"own"}, word
    return verbs, ""


def _kinds(text: str, own_verb: str) -> set[str]:
    """The kinds of phrase that make up the text; none at all if any part of it is something else."""
    text = _FIND.drawn_out_letter.sub(r"\1", _FIND.decoration.sub(" ", text))
    text = " ".join(_FIND.drawn_out_jamo.sub(r"\1\1", text).split())
    kinds, at = set(), 0
    while at < len(text):
        if text[at] == " ":
            at += 1
        elif own_verb and text.startswith(own_verb, at):
            kinds.add("own")
            at += len(own_verb)
        elif phrase := _PHRASE.match(text, at):
            kinds.add(_KINDS[phrase[0]])
            at = phrase.end()
        else:
            return set()
    return kinds
