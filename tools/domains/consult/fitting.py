"""Which procedures fit what a customer has named, described and ruled out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from .concerns import others_for, pointers_in, sites_in
from .records import Procedure


@dataclass(frozen=True)
class Fitting:
    listed: Sequence[Procedure]
    text: str
    """The message without its names."""
    named: Collection[str]
    by_alias: bool
    """One name stands for all that are `named`, so a concern chooses among them: "botox for my jaw"."""
    declined: Collection[str]
    methods: Collection[str]
    """The ways of doing it that are ruled out."""
    downtime: timedelta | None
    wants_others: bool
    """Procedures for the same concerns are wanted in place of the `declined`."""

    @cached_property
    def concerns(self) -> dict[str, set[int]]:
        return pointers_in(self.listed, self.text)

    @cached_property
    def unwanted(self) -> set[str]:
        return {*self.declined, *(one.id for one in self.listed if any(map(one.is_done_by, self.methods)))}

    @cached_property
    def found(self) -> list[Procedure]:
        """Those that are named, or else those for the concerns, or else any that share those concerns."""
        if self.named:
            return self._among((self.by_alias and self.concerns.keys() & self.named) or self.named)
        own = self._among(self.concerns.keys() - self.unwanted)
        if any(map(self._is_quick, own)) or not (self.concerns or self.wants_others):
            return own
        others = self._among(
            others_for(self.listed, self.concerns or self.declined, self.text) - self.unwanted
        )
        return list(filter(self._is_quick, others)) or own or others

    @property
    def is_exhausted(self) -> bool:
        return bool(self.concerns or self.wants_others) and not self.found

    @property
    def is_inferred(self) -> bool:
        return bool(self.found) and not self.named

    @property
    def places(self) -> set[int]:
        """Of the letters that state a concern.

        Beside a procedure that is named, a concern for which it is not meant does not count.
        """
        served = self.concerns.values() if not self.named or self.concerns.keys() & self.named else ()
        return {at for places in served for at in places} | sites_in(
            self.found * (len(self.found) == 1), self.text
        )

    def beside(self, earlier: Sequence[Procedure]) -> list[Procedure]:
        """What is meant after these were shown. After the eye procedures, "filler" is the one among them."""
        kept = [one for one in earlier if one.id not in self.unwanted]
        is_narrowed = 0 < len(kept) < len(earlier) and not (self.named or self.concerns)
        if is_narrowed or not (self.found or self.is_exhausted):
            return kept
        return [one for one in self.found if self.by_alias and one in earlier] or self._corrected(earlier)

    def _corrected(self, earlier: Sequence[Procedure]) -> list[Procedure]:
        """After wrinkle botox, "not wrinkles, the jaw" is the one for the jaw that is also called botox."""
        is_correction = len(earlier) == 1 and earlier[0].id in self.declined
        shared = set(earlier[0].aliases) if is_correction and not (self.named or self.wants_others) else set()
        alike = [one for one in self.found if shared.intersection(one.aliases)]
        return alike if len(alike) == 1 else self.found

    def quickest(self, among: Sequence[Procedure]) -> list[Procedure]:
        """Of these, or else of all, those within the downtime that is wished for, or else with the least."""
        if self.downtime is None or self.is_exhausted:
            return list(among)
        known = {one.id: one.downtime_days for one in among or self.listed if one.downtime_days is not None}
        most = max(self.downtime.days, min(known.values(), default=0))
        return self._among([id for id, days in known.items() if days <= most])

    def remarks(self, kept: Sequence[Procedure], earlier: Sequence[Procedure]) -> dict[str, bool]:
        """What to say of how these were chosen."""
        limited = self.downtime is not None and bool(kept)
        return {
            **{f"not_{method}": not self.named for method in self.methods},
            "named_anyway": any(one.is_done_by(method) for one in kept for method in self.methods),
            "others": self.wants_others and bool(kept),
            "nothing_left": not kept and (self.is_exhausted or bool(earlier and self.unwanted)),
            "downtime": limited,
            "longer_downtime": limited and not all(map(self._is_quick, kept)),
        }

    def _is_quick(self, one: Procedure) -> bool:
        most = -1 if self.downtime is None else self.downtime.days
        return most < 0 or (one.downtime_days is not None and one.downtime_days <= most)

    def _among(self, ids: Collection[str]) -> list[Procedure]:
        return [one for one in self.listed if one.id in ids]
