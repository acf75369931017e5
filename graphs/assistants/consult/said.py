"""What a message says, in the words of the catalogue and of prompts/consult/v1/aliases.yaml."""

from typing import Any

from ....tools import Selector
from ....tools.domains.consult.bookings import request_booking
from ....tools.domains.consult.concerns import NAMES, pointers_in
from ....tools.domains.consult.fitting import Fitting
from ....tools.domains.consult.records import ANYWHERE, Area, Directory, Procedure
from ....tools.domains.consult.searches import NO_LIMIT, search_clinics, search_menus, search_procedures
from ....tools.domains.consult.spellings import spellings
from ... import Request
from ...understanding.figures import take_absence, take_longest, take_sum
from ...understanding.keywords import Keywords

_TELLABLE = ("review", "doctor", "female", "male")
_DECLINABLE = (*_TELLABLE, *NAMES["methods"], "menu", "price", "book", "withdraw", "explain")
_GOES_ON = (*_TELLABLE, "clinic", "menu", "price", "book", "other_area", "restart")


class Said(Keywords):
    def __init__(self, request: Request) -> None:
        self.request, areas, directories = request, request.catalogue(Area), request.catalogue(Directory)
        names = spellings(request.spellings(Procedure, Area), areas, directories, request.language)
        super().__init__(request.message, request.keywords, request.names(names), _DECLINABLE, _TELLABLE)
        self.fitting = self._fitting(request.catalogue(Procedure))
        self.procedures = self.fitting.found
        self.take_words(self.fitting.places, "chatter")
        self.clinics = self.named("clinic") or self.take_names_before("clinic_kind")
        if self.named("clinic", wanted=False) and not self.clinics:
            self.cues.add("not_clinic")
        takes_day = not self.has("review", "price", "doctor")
        self.take_position({"last": -1, "cheapest": 0}, takes_day=takes_day)
        listed, held = [a.id for a in areas if a.id != ANYWHERE], request.notes.get("area") or ()
        ids = self.chosen("area", listed, held, inverted=self.has("elsewhere"))
        chosen = [Selector.of(id) for id in ids or [ANYWHERE] * self.has("anywhere")]
        wishes: dict[str, Any] = {"area": chosen, "budget": self._budget()}
        self.wishes = {name: wish for name, wish in wishes.items() if wish}
        self.searches = bool(self.procedures or self.clinics or self.wishes)

    def _fitting(self, listed: list[Procedure]) -> Fitting:
        downtime, named = take_longest(self, "downtime", self.request.today), self.named("procedure")
        fine = self.dismiss(lambda text: pointers_in(listed, text))
        rest = self.rest("clinic")  # 피부과 is a clinic, and no concern about 피부
        concerns = pointers_in(listed, rest).keys()
        is_shown = any(step["tool"] == search_procedures.name for step in self.request.recent()[:1])
        shown = [one.id for one in self.request.records(Procedure) if is_shown and not concerns]
        is_open = not (self.has(*_GOES_ON) or self.named("area"))
        moves_on = concerns and concerns.isdisjoint(named) and self.is_only_told("procedure")
        is_finished = moves_on or (is_open and (named or shown) and self.wants_others("procedure"))
        if (named and self.has("other_ways")) or (is_finished and not self.has("explain")):
            self.rule_out("procedure")
        named, wants_others = self.named("procedure"), self.has("other_procedure")
        declined = self.named("procedure", wanted=False) or shown * wants_others
        declined += fine + self.take_refused({one.id: f"{one.name} {one.name_ko}" for one in listed}, rest)
        by_alias, methods = self.has_one_name("procedure"), self.declined(*NAMES["methods"])
        rest = self.rest("clinic")
        return Fitting(listed, rest, named, by_alias, declined, methods, downtime, wants_others)

    def _budget(self) -> int | None:
        request = self.request
        waiting = filter(None, map(request.pending, (search_clinics, search_menus)))
        asked = any(step.get("area") and not step.get("budget") for step in waiting)
        reading = request.reading(search_clinics, "budget", taken=self.used, asked=asked)
        # While a booking is being settled, a bare number is an hour.
        held = None if request.pending(request_booking) else request.notes.get("budget")
        budget = take_sum(self, reading, held, NAMES["budget_units"][request.language])
        return budget or (NO_LIMIT if self.has("any_price") or take_absence(self, "budget") else None)
