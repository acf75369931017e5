"""An assistant's aliases and names in one message, for a plan that is steered by them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from ...tools import Selector
from ..reading import Span, Tag, covered, declined, naming
from . import background
from .background import clause_of, holds
from .following import additions, clauses
from .message import CUES, Message


class Keywords:
    """A cue is the name of an alias. One that is `declinable` becomes `not_NAME` if it is turned down.

    One that is `tellable` is no cue where it stands in a story, and is in `told` instead.
    The value of each of the `names` is a kind and a key. `used` is what has been read so far, and
    `passed_over` what is taken to ask for nothing, although its words are not known.
    """

    def __init__(
        self,
        message: Message,
        aliases: Sequence[Tag],
        names: Sequence[Tag],
        declinable: Collection[str] = (),
        tellable: Collection[str] = (),
    ) -> None:
        def signed(tag: Tag) -> Tag:
            refused = not tag.wanted or declined(message.text, *tag.span)
            return replace(tag, value=f"not_{tag.value}") if refused and tag.value in declinable else tag

        self.message, self.names, self.used = message, names, [tag.span for tag in names]
        self.story, self.passed_over = background.stories(message), list[Span]()
        times = [tag.span for tag in message.values if covered(tag.span, self.story) and tag.kind == "vague"]
        aliases = [tag for tag in aliases if not covered(tag.span, [*self.used, *times])]
        telling = self.story if len(clauses(message)) > 1 else ()
        told = [tag for tag in aliases if tag.value in tellable and covered(tag.span, telling)]
        self._tags = [tag for tag in map(signed, aliases) if tag not in told]
        self.cues: set[str] = {tag.value for tag in self._tags}
        self.told: set[str] = {tag.value for tag in told}
        self.pass_over(background.suppositions(message, self.used))
        self.pass_over(background.tellings(message, self._wanted("told")))
        self.pass_over(background.of_others(message, self._wanted("told")))
        for span, fine in background.dismissals(message):  # "needles are fine" asks for nothing
            allowed = [t.span for t in self._tags if t.value in declinable and covered(t.span, [span])]
            self.passed_over += [*allowed, fine] * bool(allowed)
        self._dismissed = list[Span]()
        self.position: int | None = None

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

    def phrases(self, *but: str) -> list[str]:
        """The words that are left over beside those, in the customer's spelling."""
        return self.message.phrases(self.read(*but))

    def only(self, *cues: str) -> list[Span]:
        """The same, if no cues but these have had any.

        Names of one kind in several clauses may be set against each other, so they are not surely read.
        """
        wanted, apart = [tag for tag in self.names if tag.wanted], []
        for kind in {tag.value[0] for tag in wanted}:
            own = [tag.span for tag in wanted if tag.value[0] == kind]
            lists = all(self._are_listed(one, other) for one, other in pairwise(own))
            apart += own * (not lists and len(self.named(kind)) > 1)
        return [span for span in (*self.used, *self.passed_over, *self.spans(*cues)) if span not in apart]

    @property
    def guesses(self) -> bool:
        """Whether a word that is not known has been passed over."""
        left = self.message.leftover(self.read(), correcting=True)
        return bool(self.told) or any(covered(word.span, self.passed_over) for word in left)

    def pass_over(self, spans: Iterable[Span]) -> None:
        """Whether a cue has had an effect is still checked, wherever it stands."""
        words = (word.span for span in spans for word in self.message.within(span))
        self.passed_over += [span for span in words if not covered(span, self.spans(*self.cues))]

    def dismiss(self, pointers_in: Callable[[str], Mapping[Any, set[int]]]) -> list[Any]:
        """Strike out each subject that is only named to say that it is not the matter.

        `pointers_in` gives the keys that a text is about, each with its letters. Any other words stay unread.
        The rest may point to such a key again. Those for which it says less than for another are returned.
        """
        text, fine, words = self.rest(), set[Any](), list[Span]()
        for (start, end), cue in background.dismissals(self.message):
            # With no other subject before it, a closing "anything for pores is fine" is the request.
            is_request = end == clauses(self.message)[-1][1] and not pointers_in(text[:start])
            if (found := pointers_in(text[start:end])) and not is_request:
                self._dismissed.append((start, end))
                fine.update(found)
                words += [cue, *((start + at, start + at + 1) for own in found.values() for at in own)]
        rest = pointers_in(self.rest()) if fine else {}
        again = [key for key in rest if key in fine]
        outdone = [key for key in again if any(rest[key] < other for other in rest.values())]
        if outdone or len(again) < 2:  # or else nothing tells which of them were put aside
            self.pass_over(words)
        return outdone

    def declined(self, *cues: str) -> list[str]:
        """Those of these cues that are turned down. Words that rule out a cue or a name are read."""
        refused = [
            *self.spans(*(f"not_{cue}" for cue in cues)),
            *(t.span for t in self.names if not t.wanted),
        ]
        self.passed_over += background.refusals(self.message, refused)
        return [cue for cue in cues if self.has(f"not_{cue}")]

    def is_only_told(self, kind: str) -> bool:
        return background.is_only_told(self.message, self._wanted(kind))

    def wants_others(self, kind: str) -> bool:
        """Whether it asks for something else than the names of this kind, or than what was shown."""
        names = self._wanted(kind)
        # Of two names, "how are they different?" asks for neither to be left out.
        is_clear = len(names) <= 1 or self.is_only_told(kind)
        return is_clear and bool(background.wants_others(self.message, names))

    def rule_out(self, kind: str) -> None:
        """Take the names of this kind as turned down, which is the cue `other_KIND`.

        A name for several things stands if one of those is already turned down, since the others are meant.
        """
        message, wanted = self.message, self._wanted(kind)
        refused = [tag.span for tag in self.names if tag.value[0] == kind and not tag.wanted]
        is_narrowed = any(span in wanted for span in refused)
        names = [span for span in refused if span not in wanted] if is_narrowed else wanted
        self.pass_over([*background.tellings(message, names), *background.wants_others(message, names)])
        self.pass_over(background.verdicts(message, names))
        self.names = [replace(tag, wanted=False) if tag.span in names else tag for tag in self.names]
        self.cues.add(f"other_{kind}")

    def _wanted(self, kind: str) -> list[Span]:
        return list(dict.fromkeys(tag.span for tag in self.names if tag.value[0] == kind and tag.wanted))

    def has_one_name(self, kind: str) -> bool:
        """It may still be the name of several things."""
        return len(self._wanted(kind)) == 1

    def chosen(self, kind: str, among: Sequence[Any], held: Iterable[Any], *, inverted: bool) -> list[Any]:
        """The keys that it names, or the rest of those `among` if it rules some out or is `inverted`.

        "There too" keeps the selectors that are `held`.
        """
        wanted, avoided = self.named(kind), self.named(kind, wanted=False)
        if inverted:
            wanted, avoided = [], wanted + avoided
        elif any(
            covered(span, clause_of(self.message, self._wanted(kind))) for span in additions(self.message)
        ):
            earlier = (Selector.model_validate(each).record_id for each in held)
            wanted = [*(key for key in earlier if key in among and key not in (*wanted, *avoided)), *wanted]
        return wanted or [key for key in among if avoided and key not in avoided]

    def choice(self, meanings: Mapping[str, str], held: str | None) -> str | None:
        """What the first of these cues means, or else what is `held`. None if either will do."""
        meant = list(dict.fromkeys(meaning for cue, meaning in meanings.items() if self.has(cue)))
        own, find = clause_of(self.message, self.spans(*meanings)), self.message.find
        # "Price doesn't matter" is an alias of its own.
        unconcerned = [
            s for s in find(CUES["unconcerned"]) if not any(o[0] < s[0] < o[1] for o in self.read())
        ]
        waiving = [*unconcerned, *find(CUES["linking"]) * (len(meant) > 1)]
        adds = held and held not in meant and holds(self.message, own, "additive")
        if not (adds or any(covered(span, own) for span in waiving)):
            return next(iter(meant), held)
        self.passed_over += [*self.spans(*meanings), *(span for span in waiving if covered(span, own))]
        return None

    def _are_listed(self, one: Span, other: Span) -> bool:
        is_one_clause = any(start <= one[0] and other[1] <= end for start, end in clauses(self.message))
        return is_one_clause or len(self.message.text[one[1] : other[0]].replace(",", " ").split()) <= 1

    def rest(self, *cues: str) -> str:
        """The text, with what has been read or dismissed and these cues struck out."""
        hidden = [*self.used, *self.spans(*cues), *self._dismissed]
        return "".join("§" if covered((at, at + 1), hidden) else c for at, c in enumerate(self.message.text))

    def take_refused(self, labels: Mapping[Any, str], text: str) -> list[Any]:
        """The keys of the labels with a word that `text` rules out, as "no lasers" does for every laser."""
        found = naming(text, list(labels.values()))
        self.used += [span for span in found.spans if not self.message.tag("", None, span).wanted]
        return [key for at, key in enumerate(labels) if at in found.refused]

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

    def take_position(self, ends: Mapping[str, int], *, takes_day: bool) -> None:
        """Read the `position` in a list that it points at, as an index. Any second one is left unread.

        "For the first" is a place too, unless the request `takes_day`. `ends` are cues for a place.
        """
        days = [] if takes_day else [tag for tag in self.values("date") if tag.value]
        spelled = [replace(tag, value=tag.value.day) for tag in days if self.message.text[tag.end - 1] == "º"]
        tags = [*self.message.places, *spelled]
        first = [tag for tag in tags if tag.wanted][:1]
        self.used += [tag.span for tag in tags if tag in first or (first and not tag.wanted)]
        end = next((ends[cue] for cue in ends if self.has(cue)), None)
        self.position = int(first[0].value) - 1 if first else end

    def at_position(self, items: Sequence[Any]) -> Any:
        return None if self.position is None else next(iter(items[self.position :]), None)

    def take_words(self, places: Collection[int], *idle: str) -> None:
        """Read the words that start at these places, and pass over what is said of how they are.

        The `idle` cues ask for nothing.
        """
        subjects = [word.span for word in self.message.words if word.start in places]
        linking = self.message.find(CUES["linking"])  # "둘 다" is no number
        values = (tag.span for tag in self.message.values if not covered(tag.span, linking))
        meant = [*self.used, *self.spans(*self.cues - set(idle)), *values]
        self.pass_over(background.complaints(self.message, subjects, meant))
        self.used += subjects
