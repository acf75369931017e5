"""A typed answer to a confirmation. Doubt is never a yes."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ...prompts.words import vocabulary
from .gloss import answer_in_english, in_english, verbs_in_english
from .lexicon import GRAMMAR, Table, patterns
from .text import folded
from .words import EVERYDAY, is_ordinary, lemma

_WORDS = vocabulary("answers")
_VERBS = Table({word: verb for verb, words in _WORDS["verbs"].items() for word in words})
_KINDS = Table(
    {word: kind for kind, words in (_WORDS["reply"] | _WORDS["verbs"]).items() for word in words},
)
_VERB = re.compile(_VERBS.pattern)
_PHRASE = re.compile(_KINDS.pattern)
_COURTESIES = Table({word: kind for kind, words in _WORDS["courtesy"].items() for word in words})
_COURTESY = re.compile(_COURTESIES.pattern)
_YES_WORDS = [
    word for word in (*_WORDS["reply"]["yes"], "thanks", "please") if word.isalpha() and len(word) > 2
]
_COURTESY_WORDS = [
    word for words in _WORDS["courtesy"].values() for word in words if word.isalpha() and len(word) > 3
]
_TYPED = {
    *EVERYDAY["logic"],
    *(
        part
        for group in ("reply", "courtesy")
        for words in _WORDS[group].values()
        for word in words
        for part in word.split()
    ),
}
_FIND = patterns("answers")
_LONGEST_ANSWER = 120
_WORD = re.compile(r"[a-z]+|\d+(?:[.,:]\d+)*|[^\W\da-z]+|[$₩€£]")
_STEM = 6
_ASSENT = {word[:_STEM] for word in _WORDS["assent"]}
_RESERVATION = re.compile(Table(dict.fromkeys(_WORDS["reservations"], "")).pattern)


def yes_or_no(text: str, action: str = "", language: str = "en") -> bool | None:
    """True or False when the whole message is assent or refusal, None for anything else.

    `action` is the question being answered. Its verb may be echoed: "yes, cancel it" agrees to a cancellation
    and to nothing else.
    """
    text = folded(answer_in_english(text, language))
    question = folded(verbs_in_english(action.partition("?")[0], language)).partition("?")[0]
    if len(text) > _LONGEST_ANSWER or _FIND.inverted.search(text) or _FIND.speaker_acts.search(text):
        return None
    asked, own_verb = _asked(question)
    cancelling = undoes(question)
    text = _FIND.content.sub("fine", _FIND.keeping.sub("keep it", text) if cancelling else text)
    said = _kinds(text, own_verb) or _kinds(_simplified(text), own_verb)
    verbs = said - _WORDS["reply"].keys()
    if "dont" in said:
        return False if "yes" not in said and verbs <= asked | {"send"} else None
    if "cancel" in verbs and "cancel" not in asked:
        return False if verbs == {"cancel"} and "yes" not in said and not cancelling else None
    if "no" in said or (not said and _FIND.opens_with_no.match(text) and courtesy(text)):
        return None if verbs or "yes" in said else False
    if (
        "hesitant" in said
        or ("closing" in said and not (is_more_than_ok(text) and opens_firmly(text)))
        or ".." in text
    ):
        return None
    if cancelling or own_verb:
        is_unclear = cancelling and not verbs and _FIND.of_the_thing.match(text)
        return True if "yes" in said and verbs <= asked and not is_unclear else None
    if "yes" in said:
        return True if verbs <= asked | {"send"} else None
    return True if verbs and verbs <= asked else None


def undoes(question: str) -> bool:
    """Whether it asks about cancelling something."""
    return any(_VERBS[word] == "cancel" for word in _VERB.findall(folded(question)))


def opens_firmly(text: str, language: str = "en") -> bool:
    """Whether the text starts with a yes that is more than an acknowledgement."""
    opening = _PHRASE.match(folded(answer_in_english(text, language)))
    return bool(opening) and opening[0] in _WORDS["firm"]


def is_more_than_ok(text: str) -> bool:
    """Whether the text has a word of assent other than those that may only acknowledge."""
    return any(
        _KINDS[word] == "yes" and word not in _WORDS["acknowledging"]
        for word in _PHRASE.findall(folded(text))
    )


def is_greeting(text: str, language: str = "en") -> bool:
    return bool(_FIND.greeting.fullmatch(folded(in_english(text, language))))


def courtesy(text: str, language: str = "en") -> str:
    """ "thanked" or "farewell" if the whole message only thanks or takes leave, and "" otherwise."""
    text = folded(answer_in_english(text, language))
    if len(text) > 2 * _LONGEST_ANSWER or "?" in text:
        return ""
    text = mended(text, _COURTESY_WORDS)
    said = {_COURTESIES[phrase] for phrase in _COURTESY.findall(text)}
    rest = _FIND.decoration.sub(" ", _COURTESY.sub(" ", text))
    if rest.strip() or ("wanting" in said and said.isdisjoint({"enough", "denial"})):
        return ""
    ends = "farewell" in said or "enough" in said or {"denial", "wanting"} <= said
    return "farewell" if ends else "thanked" * ("thanks" in said)


def opens_with_yes(text: str, questions: Sequence[str], language: str = "en") -> bool:
    """Whether a longer message is a firm yes to all the questions, and nothing else.

    It may hold only words of assent and words of every question, so naming one is no yes to all.
    """
    text = folded(answer_in_english(text, language))
    questions = [folded(verbs_in_english(question, language)) for question in questions]
    if not opens_firmly(text) or re.search(r"\?|\.\.", text) or _FIND.inverted.search(text):
        return False
    kinds = {_KINDS[each] for each in _PHRASE.findall(text)}
    if _RESERVATION.search(text) or kinds & {"no", "dont", "hesitant"}:
        return False
    verbs = [{_VERBS[word] for word in _VERB.findall(each)} for each in (text, *questions)]
    return verbs[0] <= set.intersection(*verbs[1:]) and all(_echoes(text, each) for each in questions)


def _echoes(answer: str, question: str) -> bool:
    """Whether all that is not assent is the question's, with each figure and direction in its place."""
    said, shown = _stems(answer), _stems(question)
    echoed = set(_stems(_PHRASE.sub(" ", answer))) - _ASSENT
    pairs = set(pairwise(shown))
    placed = {word for pair in pairs.intersection(pairwise(said)) for word in pair}
    turned = any(
        way in _WORDS["directions"] and way in shown and word in echoed and (way, word) not in pairs
        for way, word in pairwise(said)
    )
    return not turned and all(
        word in placed if word[0].isdigit() else word in shown and not (len(word) == 1 and word.isalpha())
        for word in echoed
    )


def _stems(text: str) -> list[str]:
    return [word if word[0].isdigit() else word[:_STEM] for word in _WORD.findall(text)]


def mended(text: str, words: Sequence[str]) -> str:
    """The text with each word that no dictionary has, and that is one slip from one of these, put right."""

    def mend(found: re.Match[str]) -> str:
        close = (
            []
            if is_ordinary(found[0]) or found[0] in _TYPED
            else process.extract(found[0], words, scorer=OSA.distance, score_cutoff=1)
        )
        return next((word for word, _, _ in close if word[0] == found[0][0]), found[0])

    return re.sub(r"(?<![a-z'])[a-z]{3,}(?![a-z'])", mend, text)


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


def _simplified(text: str) -> str:
    """Without the clauses that only thank, and with each that approves of "it" put in its simplest words."""

    def simple(clause: str) -> str:
        if _FIND.about_it.match(clause):
            words = (w if w in _TYPED else lemma(w) for w in clause.split() if w not in _WORDS["grammatical"])
            if "yes" in _kinds(plainer := " ".join(words), ""):
                return plainer
        is_refusal = not {"no", "dont", "hesitant"}.isdisjoint(_KINDS[w] for w in _PHRASE.findall(clause))
        return "" if courtesy(clause) == "thanked" and not is_refusal else clause

    return ", ".join(simple(clause.strip()) for clause in re.split(r"[,.!;]", text))


def _kinds(text: str, own_verb: str) -> set[str]:
    """The kinds of phrase that make up the text; none at all if any part of it is something else."""
    text = mended(_FIND.drawn_out_letter.sub(r"\1", _FIND.decoration.sub(" ", text)), _YES_WORDS)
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
