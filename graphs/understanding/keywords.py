"""An assistant's aliases and names in one message, for a plan that is steered by them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from ..reading import Span, Tag, covered, declined, naming
from .following import clauses
from .message import Message


class Keywords:
    """A cue is the name of an alias. One that is `declinable` becomes `not_NAME` if it is turned down.

    The value of each of the `names` is a kind and a key. `used` is what has been read so far.
    """

    def __init__(
        self, message: Message, aliases: Sequence[Tag], names: Sequence[Tag], declinable: Collection[str] = ()
    ) -> None:
        def signed(tag: Tag) -> Tag:
            refused = tag.value in declinable and (not tag.wanted or declined(message.text, *tag.span))
            return replace(tag, value=f"not_{tag.value}") if refused else tag

        self.message, self.names, self.used = message, names, [tag.span for tag in names]
        self._tags = [signed(tag) for tag in aliases if not covered(tag.span, self.used)]
        self.cues: set[str] = {tag.value for tag in self._tags}

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    def spans(self, *cues: str) -> list[Span]:
        return [tag.span for tag in self._tags if tag.value in cues]

    def parts(self) -> list[set[str]]:
        """The cues of each thing that the message joins with "and"."""
        groups = groupby(self._tags, lambda tag: self.message.request_of(tag.span))
        return [{tag.value for tag in tags} for _, tags in groups]

    def named(self, kind: str, *, wanted: bool = True) -> list[Any]:
        tags = (tag for tag in self.names if tag.value[0] == kind and tag.wanted == wanted)
        return list(dict.fromkeys(tag.value[1] for tag in tags))

    def values(self, *kinds: str) -> list[Tag]:
        return [tag for tag in self.message.values if tag.kind in kinds and not covered(tag.span, self.used)]

    def take(self, *kinds: str) -> list[Tag]:
        """The same, which then count as read."""
        tags = self.values(*kinds)
        self.used += [span for tag in tags for span in (tag.span, tag.marker) if span]
        return tags

    def read(self, *but: str) -> list[Span]:
        """The stretches that are accounted for, if these cues have had no effect."""
        return [*self.used, *self.spans(*self.cues.difference(but))]

    def only(self, *cues: str) -> list[Span]:
        """The same, if no cues but these have had any.

        Names of one kind in several clauses may be set against each other, so they are not surely read.
        """
        wanted, apart = [tag for tag in self.names if tag.wanted], []
        for kind in {tag.value[0] for tag in wanted}:
            own = [tag.span for tag in wanted if tag.value[0] == kind]
            lists = all(self._are_listed(one, other) for one, other in pairwise(own))
            apart += own * (not lists and len(self.named(kind)) > 1)
        return [span for span in (*self.used, *self.spans(*cues)) if span not in apart]

    def _are_listed(self, one: Span, other: Span) -> bool:
        is_one_clause = any(start <= one[0] and other[1] <= end for start, end in clauses(self.message))
        return is_one_clause or len(self.message.text[one[1] : other[0]].replace(",", " ").split()) <= 1

    def rest(self, *cues: str) -> str:
        """The text, with what has been read and these cues struck out."""
        hidden = [*self.used, *self.spans(*cues)]
        return "".join("§" if covered((at, at + 1), hidden) else c for at, c in enumerate(self.message.text))

    def take_refused(self, labels: Sequence[str], text: str) -> Collection[int]:
        """The labels with a word that `text` rules out, as "no lasers" does for every kind of laser."""
        found = naming(text, labels)
        self.used += [span for span in found.spans if not self.message.tag("", None, span).wanted]
        return found.refused

    def take_names_before(self, cue: str) -> list[str]:
        """Each unknown name that ends in this cue, so that "Rose Clinic" is not read as any clinic."""
        spans = [
            (word.start, end)
            for start, end in self.spans(cue)
            for word in self.message.leftover(self.read())
            if word.start < start < word.end or (word.capital and not word.opens and word.end + 1 == start)
        ]
        self.used += spans
        return [self.message.quote(span) for span in spans]

    def take_position(self, *, takes_day: bool) -> int | None:
        """The index of the place in a list that it points at. Any second one is left unread.

        "For the first" is a place too, unless the request `takes_day`.
        """
        days = [] if takes_day else [tag for tag in self.values("date") if tag.value]
        spelled = [replace(tag, value=tag.value.day) for tag in days if self.message.text[tag.end - 1] == "º"]
        tags = [*self.message.places, *spelled]
        first = [tag for tag in tags if tag.wanted][:1]
        self.used += [tag.span for tag in tags if tag in first or (first and not tag.wanted)]
        return int(first[0].value) - 1 if first else None
