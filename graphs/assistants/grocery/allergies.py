"""Finding all that an allergy is to, whether or not the shop knows the food."""

import re
from collections.abc import Iterator

from ....tools.domains.grocery.names import PATTERNS, WORDS, is_filler
from .marks import FOODS, READ, Mark, Scan, struck


def complete(found: Scan, cue: Mark, *, backwards: bool) -> None:
    """Mark the strange foods in the cue's list, the known ones that trail it, and whose allergy it is."""
    text, words = found.text, found.words(cue)
    found.marks += [Mark("unknown", "", *span).cued(cue, words) for span in _unknown(found, cue, backwards)]
    if not (listed := objects(found, cue)):
        # "No sesame please, I'm allergic" and "does it have egg? He's allergic".
        for mark in found.of(*FOODS):
            if mark.cue in ("", "avoid", "remove", "asks") or (mark.cue == "have" and "?" in text):
                mark.cued(cue, words)
    elif subject := PATTERNS["subject"].search(text, 0, min(mark.start for mark in (cue, *listed))):
        found.marks.append(Mark("subject", "", *subject.span()))
    extend(found, cue, words)


def objects(found: Scan, cue: Mark) -> list[Mark]:
    cued = (mark for mark in found.marks if mark.cue == "allergy" and mark.cued_at == cue.start)
    return [mark for mark in cued if mark.kind != "children"]


def extend(found: Scan, cue: Mark, words: str) -> None:
    """ "And peanuts too", after an allergy, is no order for peanuts."""
    start = cue.end
    for mark in found.of(*FOODS):
        bare = not mark.cue or PATTERNS["likewise"].fullmatch(mark.cued_by)
        before, after = found.text[start : mark.start], re.split("[,.!?;]", found.text[mark.end :])[0]
        if bare and mark.start >= start and not PATTERNS["turn"].search(before + " " + after):
            others = (each for each in found.of("dish") if start <= each.start <= mark.end + len(after))
            if not re.search(r"\d", before + after) and not any(others):
                mark.cued(cue, words)


def _unknown(found: Scan, cue: Mark, backwards: bool) -> list[tuple[int, int]]:
    """Walk the list outwards from the cue. A strange word counts only where the list expects an item."""
    spans: list[tuple[int, int]] = []
    expected, continues = True, False
    for number, (word, start) in enumerate(_tokens(found, cue, backwards)):
        joiner = PATTERNS["joiner"].search(word)
        if joiner and (number or not joiner.start()):
            expected, continues, word = True, False, word[: joiner.start()]
        elif not number:  # the word beside the cue may carry a particle
            word = PATTERNS["particle"].sub("", word)
        if not word or PATTERNS["qualifier"].fullmatch(word):
            continue
        if READ in word:
            at = start + word.index(READ)
            if not any(mark.start <= at < mark.end and mark.cue == "allergy" for mark in found.marks):
                break
            expected = continues = False
        elif expected and word in WORDS["homonyms"]:
            spans.append((start, start + len(word)))
            expected = False
        elif is_filler(word) or PATTERNS["not_food"].fullmatch(word) or not word[0].isalpha():
            break
        elif continues:  # a name of two words
            spans[-1], continues = (min(start, spans[-1][0]), max(start + len(word), spans[-1][1])), False
        elif expected:
            spans.append((start, start + len(word)))
            expected, continues = False, True
    return sorted(spans)


def _tokens(found: Scan, cue: Mark, backwards: bool) -> Iterator[tuple[str, int]]:
    text = struck(found.text, found.marks)
    span = (0, cue.start) if backwards else (cue.end, len(text))
    tokens = [(each[0], each.start()) for each in re.compile(rf"[\w{READ}'-]+|[^\s:]").finditer(text, *span)]
    return reversed(tokens) if backwards else iter(tokens)
