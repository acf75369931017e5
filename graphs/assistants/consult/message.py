"""What a message states for certain, read with the catalogue's own names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ....tools import Selector
from ....tools.domains.consult.concerns import NAMES, procedures_for
from ....tools.domains.consult.records import ANYWHERE, Area, Directory, Procedure
from ....tools.domains.consult.searches import NO_LIMIT
from ....tools.domains.word_files import plain, read_patterns
from ... import Request, reading
from ...reading import Mention, Names, negated

POSITIONS = ("first", "second", "third", "fourth", "fifth", "sixth")
_DECLINABLE = ("reviews", "doctors", "menus", "price", "book", "withdraw")
_CUES = read_patterns("consult", "cues")

Key = tuple[str, str]


@dataclass(frozen=True)
class Stated:
    cues: frozenset[str]
    """A cue that the user turns down is there as `not_CUE`."""
    parts: list[set[str]]
    """The cues of each thing that it joins with "and"."""
    procedures: list[Procedure]
    """Those that the message names, or else those for its concerns."""
    by_alias: bool
    """They are several, and the message has one name for them all."""
    unwanted: list[str]
    """The ids of procedures that it rules out."""
    wishes: dict[str, Any]
    """`area` and `budget`, as a step takes them."""
    clinics: list[str]
    doctor: str | None
    topic: str
    """The words that are none of the above."""

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    @property
    def position(self) -> int | None:
        found = [n for n, cue in (*enumerate(POSITIONS), (-1, "last"), (0, "cheapest")) if cue in self.cues]
        return found[0] if len(found) == 1 else None


def read(request: Request) -> Stated:
    text, procedures, areas = (
        reading.clean(request.text),
        request.catalogue(Procedure),
        request.catalogue(Area),
    )
    found = _index(request).find(text)
    rest = masked(text, found)

    def keys(kind: str, *, wanted: bool = True) -> list[str]:
        mentions = (m for m in found if m.key[0] == kind and negated(text, m) != wanted)
        return list(dict.fromkeys(mention.key[1] for mention in mentions))

    cues = cues_in(rest) | ({"foreign_money"} if reading.foreign_money(text) else set())
    unwanted = keys("procedure", wanted=False)
    if "no_surgery" in cues:
        unwanted += [procedure.id for procedure in procedures if _is_surgery(procedure)]
    if keys("clinic", wanted=False) and not keys("clinic"):
        cues.add("not_clinic")
    # 피부과 is a clinic, and no concern about 피부.
    by_concern = procedures_for(procedures, _CUES["clinics"].sub(" ", plain(rest)))
    named = keys("procedure")
    # "Botox for my jaw" is one of the several that "botox" names.
    by_alias = len(named) > 1 and len({m.start for m in found if m.key[0] == "procedure"}) == 1
    ids = (by_alias and [id for id in named if id in by_concern]) or named
    ids = ids or [id for id in by_concern if id not in unwanted]

    wishes: dict[str, Any] = {}
    chosen, avoided = keys("area"), keys("area", wanted=False)
    if "elsewhere" in cues:
        chosen, avoided = [], chosen + avoided
    if avoided and not chosen:
        chosen = [area.id for area in areas if area.id not in (ANYWHERE, *avoided)]
    if chosen:
        cues -= {"other_place"}  # "Gangnam, Seoul"
    if chosen or "anywhere" in cues:
        wishes["area"] = [Selector.of(id) for id in chosen or [ANYWHERE]]
    if (sums := _sums(text)) and ("floor" not in cues or len(sums) > 1):
        wishes["budget"] = max(sums)
    elif "any_price" in cues:
        wishes["budget"] = NO_LIMIT

    topic = plain(rest)
    parts = parts_of(topic)
    if len(parts) > 1 or not cues.isdisjoint(f"not_{cue}" for cue in _DECLINABLE):
        # What is asked for beside the reviews is not what they should be about.
        others = {"menus", "price", "doctors", "clinics", *(f"not_{cue}" for cue in _DECLINABLE)}
        topic = " ".join(p for p in parts if "reviews" in (own := cues_in(p)) or own.isdisjoint(others))
    for name in ("reviews", "wants_summary", "other_filter", "last", *POSITIONS, "filler"):
        topic = _CUES[name].sub(" ", topic)
    return Stated(
        frozenset(cues),
        [cues_in(part) & cues for part in parts],
        [procedure for procedure in procedures if procedure.id in ids],
        by_alias,
        unwanted,
        wishes,
        keys("clinic") + _CUES["other_clinic"].findall(rest),
        next(iter(keys("doctor")), None),
        " ".join(topic.split()),
    )


def masked(text: str, found: Iterable[Mention[Any]]) -> str:
    """`text` with an @ in the place of each name."""
    for start, end in sorted({(mention.start, mention.end) for mention in found}, reverse=True):
        text = f"{text[:start]}@{text[end:]}"
    return text


def parts_of(text: str) -> list[str]:
    """The things that a message joins with "and"."""
    return _CUES["joins"].split(plain(text))


def cues_in(text: str) -> set[str]:
    text = re.sub("[a-z]{6,}", lambda word: reading.respelled(word[0], NAMES["respelled"]), plain(text))
    cues = {name for name, pattern in _CUES.items() if pattern.search(text)}

    def declined(found: re.Match[str]) -> bool:
        before = _CUES["declined_before"].search(text, max(0, found.start() - 60), found.start())
        return bool(before or _CUES["declined_after"].match(text, found.end()))

    for gender, other in (("female", "male"), ("male", "female")):
        found = _CUES[gender].search(text)
        if found and (declined(found) or negated(text, Mention(gender, *found.span()))):
            cues = cues - {gender} | {other}
    # "남자 의사 말고" still asks for doctors.
    for cue in cues.intersection(_DECLINABLE) - ({"doctors"} if cues & {"female", "male"} else set()):
        if all(map(declined, _CUES[cue].finditer(text))):
            cues = cues - {cue} | {f"not_{cue}"}
    return cues


def _is_surgery(procedure: Procedure) -> bool:
    described = (text.partition(".")[0] for text in (procedure.description, procedure.description_ko))
    return bool(_CUES["is_surgery"].search(plain(" ".join((procedure.name, *described)))))


def _sums(text: str) -> list[int]:
    """Nothing else in a consultation runs to five figures, so "max 200k" needs no word for won."""
    bare = [] if reading.foreign_money(text) or reading.phones(text) else reading.numbers(text)
    sums = reading.amounts(text) or [int(number) for number in bare if 10_000 <= number < NO_LIMIT]
    if sums and reading.price_band(text):
        digits = str(max(sums))
        return [int(digits.rstrip("0").ljust(len(digits), "9"))]
    return sums or [int(number) * 10_000 for number in _CUES["short_budget"].findall(text)]


def _index(request: Request) -> Names[Key]:
    names: dict[Key, tuple[str, ...]] = {}
    for procedure in request.catalogue(Procedure):
        names["procedure", procedure.id] = (procedure.name, procedure.name_ko, *procedure.aliases)
    for area in request.catalogue(Area):
        if area.id != ANYWHERE:
            korean_forms = (area.name_ko + ending for ending in ("", *NAMES["area_endings"]))
            names["area", area.id] = (area.name, *korean_forms)
    taken = {name.casefold() for spellings in names.values() for name in spellings}
    korean = request.language == "ko"
    for directory in request.catalogue(Directory):
        names |= {("doctor", pair[korean]): pair for pair in directory.doctors}
        for pair in directory.clinics:
            # People say "Heron" for Heron Clinic, but "Gangnam" does not mean Gangnam Clinic.
            short = (re.sub(NAMES["clinic_kind"], "", name) for name in pair)
            distinct = (word for word in short if len(word) > 2 and word.casefold() not in taken)
            names["clinic", pair[korean]] = (*pair, *distinct)
    return _names(tuple(names.items()))


@lru_cache(maxsize=2)
def _names(names: tuple[tuple[Key, tuple[str, ...]], ...]) -> Names[Key]:
    return Names(dict(names))
