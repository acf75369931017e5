"""What a message says, in the words of the catalogue and of prompts/consult/v1/aliases.yaml."""

import re
from typing import Any

from ....tools import Selector
from ....tools.domains.consult.concerns import NAMES, pointers_in
from ....tools.domains.consult.records import ANYWHERE, Area, Directory, Procedure
from ....tools.domains.consult.searches import LEAST_BUDGET, NO_LIMIT, search_clinics
from ... import Request
from ...understanding.keywords import Keywords

MAN_WON = 10_000
_DECLINABLE = ("review", "doctor", "menu", "price", "book", "withdraw", "surgery", "female", "male")
_DECLINABLE += ("explain",)  # "no downtime" asks for a filter


class Said(Keywords):
    def __init__(self, request: Request) -> None:
        super().__init__(request.message, request.keywords, request.names(_spellings(request)), _DECLINABLE)
        self.request = request
        self.procedures, self.unwanted = self._procedures()
        self.clinics = self.named("clinic") or self.take_names_before("clinic_kind")
        if self.named("clinic", wanted=False) and not self.clinics:
            self.cues.add("not_clinic")
        wishes = {"area": self._areas(), "budget": self._budget()}
        self.wishes = {name: wish for name, wish in wishes.items() if wish}
        self.searches = bool(self.procedures or self.clinics or self.wishes)
        self.position = self.take_position(takes_day=not self.has("review", "price", "doctor"))
        if self.position is None and self.has("last", "cheapest"):
            self.position = -1 if self.has("last") else 0

    def _procedures(self) -> tuple[list[Procedure], set[str]]:
        """Those that it names, or else those for its concerns; and the ids of those that it rules out."""
        listed, named = self.request.catalogue(Procedure), self.named("procedure")
        rest = self.rest("clinic")  # 피부과 is a clinic, and no concern about 피부
        concerns = pointers_in(listed, rest)
        # Beside a procedure that is named, a concern for which it is not meant stays unread.
        served = concerns.values() if not named or concerns.keys() & named else ()
        self.used += [word.span for word in self.message.words for at in served if word.start in at]
        refused = self.take_refused([f"{one.name} {one.name_ko}" for one in listed], rest)
        unwanted = {*self.named("procedure", wanted=False), *(listed[at].id for at in refused)}
        unwanted |= {one.id for one in listed if self.has("not_surgery") and one.is_surgery}
        if self.has("other_ways"):
            named, unwanted = [], unwanted.union(named)
        # "Botox for my jaw" is one of the several that "botox" names.
        self.by_alias = len({tag.span for tag in self.names if tag.value[1] in named}) == 1
        ids = (self.by_alias and concerns.keys() & named) or named or concerns.keys() - unwanted
        return [one for one in listed if one.id in ids], unwanted

    def _areas(self) -> list[Selector]:
        chosen, avoided = self.named("area"), self.named("area", wanted=False)
        if self.has("elsewhere"):
            chosen, avoided = [], chosen + avoided
        if avoided and not chosen:
            chosen = [area.id for area in self.request.catalogue(Area) if area.id not in (ANYWHERE, *avoided)]
        return [Selector.of(id) for id in chosen or [ANYWHERE] * self.has("anywhere")]

    def _budget(self) -> int | None:
        """A budget of a few dozen counts in 만 원."""
        reading = self.request.reading(search_clinics, "budget", taken=self.used)
        budget, is_sum = reading.stated.get("budget"), bool(self.values("amount"))
        self.cues |= {"foreign_money"} if reading.unclear else set()
        self.used += reading.used
        budget = budget and budget * (MAN_WON if budget < LEAST_BUDGET and not is_sum else 1)
        return budget or (NO_LIMIT if self.has("any_price") else None)


def _spellings(request: Request) -> dict[Any, Any]:
    names: dict[Any, Any] = request.spellings(Procedure, Area) | {("area", ANYWHERE): []}
    for area in (area for area in request.catalogue(Area) if area.id != ANYWHERE):
        names["area", area.id] += [area.name_ko + ending for ending in NAMES["area_endings"]]
    taken, korean = {name.casefold() for each in names.values() for name in each}, request.language == "ko"
    for directory in request.catalogue(Directory):
        names |= {("doctor", pair[korean]): pair for pair in directory.doctors}
        for pair in directory.clinics:
            # People say "Heron" for Heron Clinic, but "Gangnam" does not mean Gangnam Clinic.
            short = (re.sub(NAMES["clinic_kind"], "", name) for name in pair)
            distinct = (word for word in short if len(word) > 2 and word.casefold() not in taken)
            names["clinic", pair[korean]] = (*pair, *distinct)
    return names
