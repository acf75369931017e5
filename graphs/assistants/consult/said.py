"""What a message says, in the words of the catalogue and of prompts/consult/v1/aliases.yaml."""

import re
from dataclasses import replace
from itertools import groupby
from typing import Any

from ....tools import Selector
from ....tools.domains.consult.concerns import NAMES, pointers_in
from ....tools.domains.consult.records import ANYWHERE, Area, Directory, Procedure
from ....tools.domains.consult.searches import LEAST_BUDGET, NO_LIMIT, search_clinics
from ... import Request
from ...reading import Span, Tag, covered, declined, naming

MAN_WON = 10_000
_DECLINABLE = ("review", "doctor", "menu", "price", "book", "withdraw", "surgery", "female", "male")
_DECLINABLE += ("explain",)  # "no downtime" asks for a filter


class Said:
    """A cue is the name of an alias, or `not_NAME` if it is turned down. `used` is what has been read."""

    def __init__(self, request: Request) -> None:
        self.request, self.message = request, request.message
        self.names = request.names(_spellings(request))
        self.used = [tag.span for tag in self.names]
        self.keywords = [self._signed(tag) for tag in request.keywords if not covered(tag.span, self.used)]
        self.cues = {tag.value for tag in self.keywords}
        self.procedures, self.unwanted = self._procedures()
        self.clinics = self.named("clinic") or self._unlisted_clinics()
        if self.named("clinic", wanted=False) and not self.clinics:
            self.cues.add("not_clinic")
        wishes = {"area": self._areas(), "budget": self._budget()}
        self.wishes = {name: wish for name, wish in wishes.items() if wish}
        self.searches = bool(self.procedures or self.clinics or self.wishes)
        self.position = self._position()

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    def named(self, kind: str, *, wanted: bool = True) -> list[str]:
        tags = (tag for tag in self.names if tag.value[0] == kind and tag.wanted == wanted)
        return list(dict.fromkeys(tag.value[1] for tag in tags))

    def values(self, *kinds: str) -> list[Tag]:
        return [tag for tag in self.message.values if tag.kind in kinds and not covered(tag.span, self.used)]

    def spans(self, *cues: str) -> list[Span]:
        return [tag.span for tag in self.keywords if tag.value in cues]

    @property
    def settled(self) -> list[Span]:
        """What has been read, and the cues that every card answers or that ask for nothing."""
        return [*self.used, *self.spans("price", "budget", "explain", "procedure", "instead", "chatter")]

    def read(self, *but: str) -> list[Span]:
        """The stretches that are accounted for, if these cues have had no effect."""
        return [*self.used, *self.spans(*self.cues.difference(but))]

    def parts(self) -> list[set[str]]:
        """The cues of each thing that the message joins with "and"."""
        groups = groupby(self.keywords, lambda tag: self.message.request_of(tag.span))
        return [{tag.value for tag in tags} for _, tags in groups]

    def _signed(self, tag: Tag) -> Tag:
        refused = not tag.wanted or declined(self.message.text, *tag.span)
        return replace(tag, value=f"not_{tag.value}") if refused and tag.value in _DECLINABLE else tag

    def _procedures(self) -> tuple[list[Procedure], set[str]]:
        """Those that it names, or else those for its concerns; and the ids of those that it rules out."""
        listed, named = self.request.catalogue(Procedure), self.named("procedure")
        hidden = [*self.used, *self.spans("clinic")]  # 피부과 is a clinic, and no concern about 피부
        rest = "".join("§" if covered((at, at + 1), hidden) else c for at, c in enumerate(self.message.text))
        concerns = pointers_in(listed, rest)
        # Beside a procedure that is named, a concern for which it is not meant stays unread.
        served = concerns.values() if not named or concerns.keys() & named else ()
        self.used += [word.span for word in self.message.words for at in served if word.start in at]
        # "No lasers" rules out every procedure with that word in its name.
        kinds = naming(rest, [f"{one.name} {one.name_ko}" for one in listed])
        self.used += [span for span in kinds.spans if not self.message.tag("", None, span).wanted]
        unwanted = {*self.named("procedure", wanted=False), *(listed[at].id for at in kinds.refused)}
        unwanted |= {one.id for one in listed if self.has("not_surgery") and one.is_surgery}
        if self.has("other_ways"):
            named, unwanted = [], unwanted.union(named)
        # "Botox for my jaw" is one of the several that "botox" names.
        self.by_alias = len({tag.span for tag in self.names if tag.value[1] in named}) == 1
        ids = (self.by_alias and concerns.keys() & named) or named or concerns.keys() - unwanted
        return [one for one in listed if one.id in ids], unwanted

    def _unlisted_clinics(self) -> list[str]:
        """A name before "Clinic" must not be passed over because the catalogue lacks it."""
        spans = [
            (word.start, end)
            for start, end in self.spans("clinic_kind")
            for word in self.message.leftover(self.read())
            if word.start < start < word.end or (word.capital and not word.opens and word.end + 1 == start)
        ]
        self.used += spans
        return [self.message.quote(span) for span in spans]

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
        budget, sums = reading.stated.get("budget"), self.values("amount")
        sums += [tag for tag in self.values("number") if tag.value >= MAN_WON]
        floors = [
            tag for tag in sums if tag.wanted and not (reading.unclear or covered(tag.span, reading.used))
        ]
        self.cues |= {cue for cue, tags in (("floor", floors), ("foreign_money", reading.unclear)) if tags}
        self.used += [*reading.used, *(span for tag in sums for span in (tag.span, tag.marker) if span)]
        budget = budget and budget * (MAN_WON if budget < LEAST_BUDGET and not sums else 1)
        return budget or (NO_LIMIT if self.has("any_price") else None)

    def _position(self) -> int | None:
        """The place in a list that it points at, as an index. Any second one is left unread."""
        # "For the first" is a day only in a booking.
        days = [tag for tag in self.values("date") if tag.value and self.has("review", "price", "doctor")]
        spelled = [replace(tag, value=tag.value.day) for tag in days if self.message.text[tag.end - 1] == "º"]
        tags = [*self.message.places, *spelled]
        first = [tag for tag in tags if tag.wanted][:1]
        self.used += [tag.span for tag in tags if tag in first or (first and not tag.wanted)]
        if first:
            return int(first[0].value) - 1
        return -1 if self.has("last") else 0 if self.has("cheapest") else None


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
