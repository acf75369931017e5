"""Finding what a message gives for a parameter that has no type to go by: keywords, names and places."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any

from rapidfuzz.distance import OSA, Prefix

from ...prompts.words import is_hangul
from ..reading import Names, in_digits
from ..reading.lexicon import either
from ..reading.tags import Tag
from ..reading.words import EVERYDAY, PLAIN, Span, Word, covered, is_made_of, is_ordinary, is_proper
from .message import CORRECTING, CUES, LOGIC, Message
from .vocabulary import ROLES, Slot

_LINKS = frozenset(EVERYDAY["name_links"])
_ENDINGS = sorted(
    {ending for each in ROLES["sort_endings"].values() for ending in each}
    | {"이요", "요", "입니다", "이에요", "예요"},
    key=len,
    reverse=True,
)


def keyword_tags(message: Message, options: Mapping[Any, Sequence[str]]) -> list[Tag]:
    """Where the message names one of these: by a spelling, or by a word that only one of them has."""
    tags = message.named(indexed(options), "option")
    for word in message.words:
        if word.is_plain or covered(word.span, (tag.span for tag in tags)) or message.inside_value(word.span):
            continue
        meant = {
            option
            for option, names in options.items()
            for part in in_digits(names[0]).replace("-", " ").split()
            if _is_akin(word.text, part, whole=" " not in names[0])
        }
        tags += [message.tag("option", option, word.span) for option in meant if len(meant) == 1]
    return sorted(tags, key=lambda tag: tag.start)


def name_tags(message: Message, used: Collection[Span], known: Collection[str]) -> list[Tag]:
    """Each run of words that looks like a name: it has capitals, or no dictionary has it."""
    taken = [*used, *(tag.span for tag in message.values if tag.kind not in ("number", "ordinal"))]
    words, greetings = (
        [w for w in message.words if not covered(w.span, taken)],
        message.find(CUES["greetings"]),
    )
    runs: list[list[Word]] = []
    for word in words:
        following = next(iter(message.after(word.span)), None)
        if runs and _continues(message, runs[-1], word, known):
            runs[-1].append(word)
        elif (
            word.text in EVERYDAY["titles"]
            and (rest := [w for w in message.after(word.span)[:2] if not w.is_mark])
            and (rest[0].capital or not _is_everyday(rest[0]))
        ):
            runs.append([word])
        elif _is_part(word, following, known) and _may_start(message, word, following, known):
            before = message.before(word.span)[:1]
            # Without capitals, "new" is as much of "new york" as "york" is.
            bare = [
                w for w in before if not word.capital and w in words and _is_content(w, known) and not w.opens
            ]
            runs.append([*bare, word])
    spans = [(run[0].start, _with_possessive(message, run)) for run in runs]
    greeted = {span for span in spans if any(0 < span[0] - greeting[1] <= 2 for greeting in greetings)}
    tags = [message.tag("text", message.quote(span), span) for span in spans if span not in greeted]
    return tags if message.text.isascii() else [*tags, *_korean_names(message, taken, known)]


def _with_possessive(message: Message, run: Sequence[Word]) -> int:
    """Where a name ends. After several words, an 's that owns nothing is part of it: "Casa Nando's"."""
    after = [word for word in message.after(run[-1].span)[:2] if not word.is_mark]
    is_own = len(run) > 1 and [word.text for word in after] == ["'s"]
    return after[0].end if is_own else run[-1].end


def is_all_name(message: Message) -> bool:
    """Whether the message is nothing but a name of several words, each with its capital: "A J Dental Lab"."""
    words = [word for word in message.words if word.text[0].isalpha() and word.text not in _LINKS]
    everyday = any(word.is_plain or word.text in EVERYDAY["commands"] for word in words if len(word.text) > 1)
    return len(words) > 1 and not everyday and all(word.capital and not word.sentence for word in words)


def with_noun(message: Message, tag: Tag, slot: Slot) -> Span:
    """A name with the slot's own noun after it, as in "the Savoy hotel"."""
    noun = [word for word in message.after(tag.span)[:1] if word.lemma in slot.cues and word.text.isascii()]
    ends = all(word.is_plain for word in message.after(tag.span)[1:2])
    return tag.start, noun[0].end if noun and ends else tag.end


def whole_title(message: Message, tag: Tag, used: Collection[Span], known: Collection[str]) -> Span:
    """A title may have small words in it, as "Lunch with Ann at Nando's" has.

    It ends where another value starts.
    """

    def run(words: Sequence[Word]) -> list[Word]:
        return list(takewhile(lambda word: not covered(word.span, used) and word.text not in ",.!?", words))

    before, after = run(message.before(tag.span)), run(message.after(tag.span))
    named = [word for word in (*before, *after) if word.capital and not word.opens and not word.is_plain]
    named += [
        word
        for word in after
        if word.text == "'s" and any(word.start == other.end for other in (tag, *named))
    ]
    ending = [
        word for word in after[:1] if not word.is_plain and word.lemma not in known and word.text not in LOGIC
    ]
    return min([tag.start, *(w.start for w in named)]), max([tag.end, *(w.end for w in (*named, *ending))])


def _is_everyday(word: Word) -> bool:
    return (
        word.is_plain or word.text in LOGIC or word.text in CORRECTING or word.text in EVERYDAY["questions"]
    )


def _is_content(word: Word, known: Collection[str]) -> bool:
    return word.text.isalpha() and word.text.isascii() and not (_is_everyday(word) or word.lemma in known)


def _is_part(word: Word, following: Word | None, known: Collection[str]) -> bool:
    """Whether a word may be in a name, going by its spelling alone."""
    if word.is_mark or is_hangul(word.text[0]) or word.text[0] in "'[" or word.text in ("i", "n't", "please"):
        return False
    if word.text[0].isdigit() or (word.capital and not word.opens):
        return True
    leads_one = word.capital and following is not None and following.capital and following.text != "i"
    stands_alone = word.capital and (
        following is None or following.is_mark or following.text in EVERYDAY["after_names"]
    )
    if _is_everyday(word) or word.text in EVERYDAY["commands"]:
        return False
    return leads_one or (
        word.lemma not in known and (stands_alone or not is_ordinary(word.text) or is_proper(word.text))
    )


def _may_start(message: Message, word: Word, following: Word | None, known: Collection[str]) -> bool:
    """A number starts a name only as a house number or a code does, and "The" only before more of it."""
    if not (word.text[0].isdigit() or _is_everyday(word)):
        return True
    joined = following is not None and following.start == word.end and not following.is_mark
    is_ordinal = joined and following is not None and following.text in EVERYDAY["ordinal_endings"]
    following = next(iter(message.after(word.span)[1:]), None) if is_ordinal else following
    return (joined and not is_ordinal) or bool(
        following and following.capital and _is_part(following, None, known)
    )


def _continues(message: Message, run: Sequence[Word], word: Word, known: Collection[str]) -> bool:
    last, following = run[-1], next(iter(message.after(word.span)), None)
    between = [each.text for each in message.words if last.end <= each.start < word.start]
    if word.is_mark or word.sentence != last.sentence or len(between) > 2 or is_hangul(word.text[0]):
        return False
    if not all(each in _LINKS or each in (".", ",", "'s") for each in between):
        return False
    if " " not in message.text[last.end : word.start] and word.text[0] != "'" and "," not in between:
        return True  # Chi-town, 30th, ABC123
    if not run[0].capital and run[0].text.isalpha() and word.capital and word.lemma in known:
        return False  # a slip in "vist the Dentist Ann Lee" is no part of the name
    if last.text in EVERYDAY["titles"]:
        return (word.capital and word.text != "i") or not _is_everyday(word)
    if word.text[0].isdigit():  # the 6 of "Motel 6", but not the 2 of "to Paris 2 nights"
        counts = following is not None and not (following.is_plain or following.capital)
        return not counts and between in ([], ["#"])
    if between:
        return word.capital and _is_part(word, following, known)
    return _is_part(word, following, known) or (
        not last.capital
        and last.text.isalpha()
        and _is_content(word, known)
        and not is_ordinary(last.text)
        and len(last.text) < 5
    )


def _korean_names(message: Message, taken: Collection[Span], known: Collection[str]) -> Iterator[Tag]:
    """Korean has no capitals, so a name is any word that nothing else accounts for, without its ending."""
    for word in message.leftover([*taken, *message.find(CUES["exception_endings"])], known, correcting=True):
        if not is_hangul(word.text[0]) or covered(word.span, taken) or word.text in LOGIC:
            continue
        if word.text.endswith(tuple(EVERYDAY["unnamed"])):
            continue
        titled = (
            at
            for at in range(1, len(word.text) - 1)
            if any(word.text[at:n] in known for n in range(at + 2, 9))
        )
        name = word.text[: next(titled, None)]
        while ending := next((e for e in _ENDINGS if name.endswith(e) and len(name) - len(e) >= 2), ""):
            name = name.removesuffix(ending)
        # What rules a name out comes after its title: 박준호 선생님 말고.
        title = _titles(frozenset(known)).match(message.text, word.start + len(name))
        after = "".join(takewhile(is_hangul, message.text[title.end() :])) if title else ""
        title = title if is_made_of(after, known, after_stem=True) else None  # 박 only starts 박준호
        if len(name) > 1 or title:
            yield message.tag(
                "text",
                name,
                (word.start, message.within(title.span())[-1].end if title else word.start + len(name)),
            )


@lru_cache(maxsize=256)
def _titles(known: frozenset[str]) -> re.Pattern[str]:
    korean = [word for word in known if is_hangul(word[0])]
    return re.compile(f" ?{either(korean)}" if korean else "(?!)")


def _is_akin(word: str, part: str, *, whole: bool) -> bool:
    """Whether a word is a keyword's own in another form, or mistyped. Of several words, one must be rare."""
    if (
        not word.isascii()
        or part in PLAIN
        or not (whole or len(part) > 7 or not is_ordinary(part) or part == word)
    ):
        return False
    shared = Prefix.similarity(word, part)
    slips = 0 if is_ordinary(word) else (len(part) >= 5) + (len(part) >= 10)
    return (shared >= 5 and shared >= 0.75 * len(part)) or (
        len(part) > 2 and OSA.distance(word, part) <= slips
    )


def indexed(spellings: Mapping[Any, Sequence[str]]) -> Names[Any]:
    return _index(tuple((key, tuple(names)) for key, names in spellings.items()))


@lru_cache(maxsize=512)
def _index(spellings: tuple[tuple[Any, tuple[str, ...]], ...]) -> Names[Any]:
    return Names({option: [in_digits(name) for name in names] for option, names in spellings})
