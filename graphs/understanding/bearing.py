"""Which unread words bear on a thing in a list, going by where they stand."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..reading import Span, covered
from ..reading.tense import is_past
from ..reading.words import EVERYDAY, Word
from .following import clauses
from .items import Part, gap, is_noun
from .message import Message
from .vocabulary import ITEMS

ORDERED = ("add", "also", "want", "lack")
TOPICS = (["은"], ["는"])
_FINALS, _N, _L = 28, 4, 8
_PURPOSE_WORDS = 3


def clause_of(message: Message, part: Part) -> Span:
    return next((span for span in clauses(message) if covered(part.span, [span])), part.span)


def sides(message: Message, part: Part) -> tuple[list[Word], list[Word]]:
    """The words of its clause before it and after it."""
    words = message.within(clause_of(message, part))
    return [w for w in words if w.end <= part.span[0]], [w for w in words if w.start >= part.span[1]]


def is_settled(thing: Part) -> bool:
    """Whether a verb or a measured amount says what to do with it, so that other clauses cannot."""
    amount = None if thing.role else thing.amount  # but "one peanut and he is ill" is no order
    return bool(amount and (amount.text or amount.number > 1 or not thing.text.isascii())) or thing.role in (
        *ORDERED,
        "keep",
        "have",
    )


def bears_on(message: Message, word: Part, thing: Part) -> bool:
    """Whether unread words could make a settled thing another one, or turn round what is said of it."""
    between = gap(message, word, thing)
    if not word.sort:  # a doubt or a denial
        return message.sentence_of(word.span) == message.sentence_of(thing.span)
    if not covered(word.span, [clause_of(message, thing)]):
        return False
    if thing.text.isascii():
        leads = thing.cue and word.span < thing.cue.span  # "he swells up whenever you add garlic"
        links = {"of"} if word.span < thing.span else {*EVERYDAY["prepositions"], "of"}
        is_phrase = thing.role in ORDERED and between and between[0] in links  # "a big tub of", "on top"
        return bool(leads) or not (is_phrase or set(ITEMS["joiners"]).intersection(between))
    if word.span < thing.span:  # the verb comes last, so this can only be part of the name
        return not between and is_noun(word.text) and not word.text.endswith(tuple(ITEMS["joiners"]))
    return True


def asides(message: Message, thing: Part, parts: Sequence[Part]) -> Iterator[Part]:
    """The unknown words that only say what an order is for, or where a thing at home is or came from."""
    before, after = sides(message, thing)
    if thing.text.isascii():
        leads = ITEMS["whereabouts" if thing.role == "have" else "purposes"]
        start = next((at for at, word in enumerate(after) if not word.is_plain or word.text in leads), 0)
        words = after[start:] if after and after[start].text in leads else []
    elif thing.role == "have":
        places = tuple(ITEMS["whereabouts"])
        words = [word for word in (*before, *after) if not word.text.endswith(tuple(ITEMS["describing"]))]
        words = [word for word in words if word.text.endswith(places) or _ends_in(word, _N)]
    else:
        words = before[-_PURPOSE_WORDS:] if before and is_purpose(before[-1]) else []
    spans = [word.span for word in words]
    within = [part for part in parts if covered(part.span, spans)]
    if not any(part.sort == "listed" or part.is_a("number") for part in within):
        yield from (part for part in within if part.sort == "unknown")


def is_purpose(word: Word) -> bool:
    """As "구워먹게" and "올릴" are, before a thing."""
    return not word.is_plain and (word.text.endswith(tuple(ITEMS["purposes"])) or _ends_in(word, _L))


def fetching_verb(message: Message, thing: Part, parts: Sequence[Part]) -> Part | None:
    """The unknown verb of "toss in some rice" or "fetch me a bag of rice", which can only be an order."""
    before, _ = sides(message, min(thing, thing.amount or thing, key=lambda part: part.span))
    words = [word for word in before if word.text not in ITEMS["openers"]]
    lead = [word.text for word in words[1:]]
    if lead and set(lead) <= {*ITEMS["fetching"], "a", "an"} and lead[0] in ITEMS["fetching"]:
        return next((p for p in parts if p.sort == "unknown" and p.span == words[0].span), None)
    return None


def is_own_errand(message: Message, cue: Part) -> bool:
    """Whether the customer will buy it elsewhere: "I'll get the rice myself", "쌀은 제가 살게요"."""
    before, after = sides(message, cue)
    if cue.text.isascii():
        return any(word.text in ITEMS["selves"] and lead.text != "for" for lead, word in pairwise(after))
    return cue.text[0] in ITEMS["buying"] and any(word.text in ITEMS["selves"] for word in before[-1:])


def is_story(message: Message, thing: Part) -> bool:
    """Whether its sentence tells how a thing was, and nothing of what it did to anyone."""
    words = [word for word in message.words if word.sentence == message.sentence_of(thing.span)]
    _, after = sides(message, thing)
    if thing.text.isascii():
        texts = {word.text for word in words}
        alone = len(words) <= len(message.within(clause_of(message, thing))) + 1
        return (
            alone and any(w.text in ITEMS["recalling"] for w in after) and texts.isdisjoint(ITEMS["eaters"])
        )
    recalls = any(ending in word.text for word in after for ending in ITEMS["recalling"])
    return (
        (recalls or is_past(after))
        and len(after) <= 1
        and not any(sign in word.text for word in words for sign in ITEMS["eaters"])
    )


def is_wondered(message: Message, cue: Part, parts: Sequence[Part]) -> bool:
    """Whether a verb is in an indirect question about a thing: "let me see if we have rice", "쌀 있는지".

    "I swell up if I have nuts" is a condition instead.
    """
    if not cue.text.isascii():
        return any(ending in message.within(cue.span)[-1].text for ending in ITEMS["embedding"])
    lead = [word.lemma for word in message.before(cue.span) if word.text not in ITEMS["lasting"]][:3]
    things = [part for part in parts if part.span > cue.span][:1]
    frame = zip(lead, ("speakers", "embedding", "finding_out"), strict=False)
    return [word in ITEMS[name] for word, name in frame] == [True] * 3 and any(
        thing.sort == "listed" and set(gap(message, cue, thing)) <= {*ITEMS["links"], *ITEMS["qualifiers"]}
        for thing in things
    )


def _ends_in(word: Word, final: int) -> bool:
    """A Korean verb that describes the next noun ends in ㄹ for what is to come, and in ㄴ for what was."""
    return len(word.text) > (final == _L) and (ord(word.text[-1]) - ord("가")) % _FINALS == final
