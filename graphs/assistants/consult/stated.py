"""What a message states for certain, read with the catalogue's own names."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ....tools import Selector
from ....tools.consult.concerns import procedures_for
from ....tools.consult.records import ANYWHERE, Area, Directory, Procedure
from ....tools.consult.searches import NO_LIMIT
from ....tools.consult.wording import plain, read_patterns
from ... import Request
from ...reading import Names, amounts, clean, foreign_money, negated, numbers, phones

POSITIONS = ("first", "second", "third", "fourth", "fifth", "sixth")
_AREA_ENDINGS = ("", "역", "구", "동", "쪽", "근처", "입구")
_KIND = re.compile(r" ?(?:Clinic|Dermatology|Plastic Surgery|Hospital|의원|피부과|성형외과|병원|클리닉)$")

Key = tuple[str, str]


@dataclass(frozen=True)
class Stated:
    cues: frozenset[str]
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
    text, procedures, areas = clean(request.text), request.catalogue(Procedure), request.catalogue(Area)
    found = _index(request).find(text)
    rest = text
    for start, end in sorted({(mention.start, mention.end) for mention in found}, reverse=True):
        rest = f"{rest[:start]}@{rest[end:]}"

    def keys(kind: str, *, wanted: bool = True) -> list[str]:
        mentions = (m for m in found if m.key[0] == kind and negated(text, m) != wanted)
        return list(dict.fromkeys(mention.key[1] for mention in mentions))

    cues = cues_in(rest) | ({"foreign_money"} if foreign_money(text) else set())
    unwanted = keys("procedure", wanted=False)
    # 피부과 is a clinic, and no concern about 피부.
    by_concern = procedures_for(procedures, _patterns()["clinics"].sub(" ", plain(rest)))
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
    for name in ("reviews", "wants_summary", "last", *POSITIONS, "filler"):
        topic = _patterns()[name].sub(" ", topic)
    return Stated(
        frozenset(cues),
        [procedure for procedure in procedures if procedure.id in ids],
        by_alias,
        unwanted,
        wishes,
        keys("clinic") or _patterns()["other_clinic"].findall(rest),
        next(iter(keys("doctor")), None),
        " ".join(topic.split()),
    )


def cues_in(text: str) -> set[str]:
    text = plain(text)
    return {name for name, pattern in _patterns().items() if pattern.search(text)}


def _sums(text: str) -> list[int]:
    """Nothing else in a consultation runs to five figures, so "max 200k" needs no word for won."""
    bare = [] if foreign_money(text) or phones(text) else [n for n in numbers(text) if 10_000 <= n < NO_LIMIT]
    return amounts(text) or [int(number) for number in bare]


def _index(request: Request) -> Names[Key]:
    names: dict[Key, tuple[str, ...]] = {}
    for procedure in request.catalogue(Procedure):
        names["procedure", procedure.id] = (procedure.name, procedure.name_ko, *procedure.aliases)
    for area in request.catalogue(Area):
        if area.id != ANYWHERE:
            names["area", area.id] = (area.name, *(area.name_ko + ending for ending in _AREA_ENDINGS))
    taken = {name.casefold() for spellings in names.values() for name in spellings}
    korean = request.language == "ko"
    for directory in request.catalogue(Directory):
        names |= {("doctor", pair[korean]): pair for pair in directory.doctors}
        for pair in directory.clinics:
            # People say "Heron" for Heron Clinic, but "Gangnam" does not mean Gangnam Clinic.
            short = (
                word for name in pair if len(word := _KIND.sub("", name)) > 2 and word.casefold() not in taken
            )
            names["clinic", pair[korean]] = (*pair, *short)
    return _names(tuple(names.items()))


@lru_cache(maxsize=2)
def _names(names: tuple[tuple[Key, tuple[str, ...]], ...]) -> Names[Key]:
    return Names(dict(names))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return read_patterns(Path(__file__).with_name("cues.yaml"))
