"""What a message says of each food. Korean puts that after the food, and English mostly before it."""

from collections.abc import Iterator
from itertools import pairwise

from ....tools.domains.grocery.names import WORDS, without_particle
from ....tools.domains.grocery.quoting import PANTRY
from ...understanding.message import Message
from .parts import FOODS, THINGS, Part, is_noun

UNSAFE = ("allergy", "unsafe")
UNWANTED = (*UNSAFE, "never", "avoid", "remove", "not", "instead")
_CUES = (
    *UNWANTED,
    "have_rest",
    "have",
    "lack",
    "keep",
    "swap",
    "also",
    "add",
    "want",
    "fine",
    "forget",
    "asks",
)
_DENIED = {"allergy": "fine", "fine": "avoid", "want": "avoid", "add": "remove", "have": "lack"}
_DENIED |= dict.fromkeys(("remove", "forget", "swap"), "keep")
_LINKS, _JOINERS = set(WORDS["links"]), set(WORDS["joiners"])


def assign(message: Message, parts: list[Part], *, after_allergy: bool) -> None:
    """Give each thing its amount and its role."""
    counted = [part for part in parts if not part.is_a("add")]  # as in "2 more eggs"
    for left, right in pairwise(counted):
        food, number = (left, right) if right.is_a("number") else (right, left)
        beside = set(gap(message, left, right)) <= set(WORDS["amount_links"]) and number.is_a("number")
        if beside and food.is_a("food") and number.text not in WORDS["heads"] and not number.role:
            food.amount, number.role = food.amount or number, "" if food.amount else "amount"
    cues = [part for part in parts if part.is_a(*_CUES, "but", "except") and not part.is_a(*THINGS)]
    for cue in cues:
        cue.role = next((name for name in _CUES if cue.is_a(name)), "but")
    _deny(message, parts, cues)
    for cue in cues:
        for thing in _reach(message, parts, cue, cues):
            if not thing.cue or _overrules(message, cue, thing):
                thing.cue, thing.role = cue, "" if cue.role == "but" else cue.role
    _except(parts, cues)
    _extend_allergies(message, parts, cues, after_allergy)


def gap(message: Message, one: Part, other: Part) -> list[str]:
    (_, start), (end, _) = sorted((one.span, other.span))
    return message.text[start:end].replace(",", " , ").split()


def _deny(message: Message, parts: list[Part], cues: list[Part]) -> None:
    """ "Not allergic" and "알레르기 없어요" say that a food is fine, unless they are asked or doubted."""
    unsure = any(part.is_a("doubt") for part in parts)
    for first, second in pairwise(cues):
        denial, cue = (first, second) if second.text.isascii() else (second, first)
        between = parts[parts.index(first) + 1 : parts.index(second)]
        named = cue.role == "allergy" and cue.is_a("trailing") and len(between) == 1  # "not an egg allergy"
        allowed = _LINKS.union(between[0].text.split() if named else ())
        denies = denial.role == "not" or (cue.role == "allergy" and denial.role in ("lack", "forget"))
        if denies and cue.role in _DENIED and set(gap(message, first, second)) <= allowed:
            doubted = cue.role == "allergy" and (unsure or _is_asked(message, second))
            cue.role, denial.role = cue.role if doubted else _DENIED[cue.role], "but"
    for cue in cues:
        asked = _is_asked(message, cue) and cue.role in ("have", "lack", "fine")
        cue.role = "asks" if asked or (unsure and cue.role in ("fine", "forget")) else cue.role


def _is_asked(message: Message, cue: Part) -> bool:
    return next((word.text for word in message.after(cue.span) if word.text in ",?"), "") == "?"


def _reach(message: Message, parts: list[Part], cue: Part, cues: list[Part]) -> Iterator[Part]:
    """A cue reaches along a list of foods, but to a dish, condition or child only if that is beside it."""
    trails = (cue.is_a("trailing") or not cue.text.isascii()) and message.text[cue.span[1] :][:1] != ":"
    at, near = parts.index(cue), cue
    for part in reversed(parts[:at]) if trails else parts[at + 1 :]:
        words = gap(message, near, part)
        if part in cues or message.sentence_of(part.span) != message.sentence_of(cue.span):
            return
        if trails and near is cue and cue.role in ("add", "also") and cue.text.isascii() and words:
            return  # "garlic too" is an order, but "garlic is too much" is not
        if part.is_a("unknown"):
            joined = bool(_JOINERS.intersection(words)) if near is cue or part.text.isascii() else None
            listed = set(words) <= _JOINERS.union(_LINKS, WORDS["qualifiers"])
            listed &= cue.role in UNSAFE or is_noun(without_particle(part.text))
            if listed and (not joined if near is cue else joined or (joined is None and is_noun(part.text))):
                yield (near := part)
        elif part.is_a(*THINGS) and not (part.is_a("children") and trails and words):  # "애가 싫어해요"
            apart = "," in words and (near is cue or bool(part.amount and not near.amount))
            spoken_for = (
                part.amount and near is not cue and not near.amount and (trails or cue.role == "avoid")
            )
            if (apart and cue.role not in UNSAFE) or (
                spoken_for and cue.role not in ("add", "want", *UNSAFE)
            ):
                return  # in "두부 2개 양파 빼줘" only the onion goes
            if part.is_a(*FOODS) or (near is cue and not {",", "non-"}.intersection(words)):
                yield (near := part)
            if not part.is_a(*FOODS, "spicy") and cue.role not in UNSAFE:
                return
        elif part.is_a("number") and part.text in WORDS["heads"] and near is not cue:
            return


def _overrules(message: Message, cue: Part, thing: Part) -> bool:
    """Whether a cue after a thing counts for more than the one before it."""
    assert thing.cue
    words, earlier = gap(message, thing, cue), thing.cue
    if thing.role in UNSAFE:  # in "allergic to fish, eggs are fine" the list ran one food too far
        return cue.role == "fine" and not words and "," in gap(message, earlier, thing)
    if cue.role in UNSAFE:  # but not in "no onions, peanut allergy" or "I have onions and a nut allergy"
        return not {"a", "an"}.intersection(words) and ("," not in words or thing.role not in UNWANTED)
    follows = "," in gap(message, earlier, thing) or thing.role not in UNWANTED
    return not thing.role or (follows and "," not in words and cue.role not in ("also", "add", "but"))


def _except(parts: list[Part], cues: list[Part]) -> None:
    """In "I have everything but tofu" tofu is wanted, and in "allergic to soy, not eggs" eggs are fine."""
    for first, second in pairwise(cues):
        exception, rule = (second, first) if second.text.isascii() else (first, second)
        ruled = [part for part in parts if part.cue is rule and part.names.get("group") != PANTRY]
        has = rule.role in ("have", "have_rest") if rule is first else rule.role == "have_rest" and not ruled
        for part in (part for part in parts if part.cue is exception and part.is_a(*FOODS)):
            if rule.role == "allergy" and ruled and exception.role in ("not", "instead"):
                part.role = "fine"
            elif has and exception.is_a("except"):
                part.role = "keep" if ruled else "except"


def _extend_allergies(message: Message, parts: list[Part], cues: list[Part], follows: bool) -> None:
    """ "And peanuts too" is no order after an allergy, and "no sesame please, I'm allergic" states one."""
    foods, lead = [part for part in parts if part.is_a(*FOODS) and not part.amount], "allergy" * follows
    for cue in cues:
        if cue.role in UNSAFE and not any(p.cue is cue and p.is_a(*FOODS, "unknown", "spicy") for p in parts):
            for food in (food for food in foods if food.role in ("", "avoid", "remove", "not", "asks")):
                food.cue, food.role = cue, cue.role
    for part in parts:
        if part in cues and (part.is_a("allergy") or part.role in UNSAFE):
            lead = "unsafe" if part.role == "unsafe" else "allergy"
        elif part.is_a("dish") and not part.is_a("food"):
            lead = ""
        elif lead and part in foods:
            # In "우유 알레르기 있고 땅콩도 있어요" the word for an allergy is said only once.
            denied = any(cue.is_a("allergy") and cue.role == "fine" for cue in cues)
            too = message.text[part.span[1] :].startswith(WORDS["too"])
            elided = part.role == "have" and not part.text.isascii() and (denied or too)
            if elided or (not denied and (part.role == "also" or not part.cue)):
                part.role = lead
