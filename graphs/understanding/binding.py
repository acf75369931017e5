"""Giving each value in a message to the parameter that it is for, by its type and by the words near it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import Any

from ...tools.definition.annotations import members
from ..reading import dates, head_count, in_english, times, yes_or_no
from ..reading.lexicon import CALENDAR
from ..reading.tags import Tag
from ..reading.words import EVERYDAY, Span, covered, is_ordinary
from .evidence import OWN_WORD, for_slot, is_other_side, leads_to_text, side_of, unit_of
from .message import CUES, LOGIC, PICKING, Message, clause
from .texts import is_all_name, keyword_tags, name_tags, whole_title, with_noun
from .vocabulary import PEOPLE, ROLES, Slot, cues_for

ASKED, OPEN, REQUIRED = 1.4, 0.5, 0.1
"""What it counts for that a slot is the one asked about, has no value yet, and must have one."""
CLEAR_LEAD = 0.45
OPEN_ENDED = timedelta(days=30)
_NEVER = float("-inf")
_LENGTHS = {
    "day": timedelta(1),
    "week": timedelta(7),
    "minute": timedelta(minutes=1),
    "hour": timedelta(hours=1),
}


@dataclass
class Binding:
    """Reads one message into some slots. `held` has their values so far, as JSON."""

    message: Message
    slots: Sequence[Slot]
    today: date
    held: Mapping[str, Any] = field(default_factory=dict)
    asked: str = ""
    known: Collection[str] = ()
    currency: str = ""

    values: dict[str, Any] = field(default_factory=dict)
    """By path. None takes back a value that was held."""
    unclear: list[str] = field(default_factory=list)
    """The slots that the message speaks of in a way that cannot be read, and so must be asked for."""
    used: list[Span] = field(default_factory=list)
    places: dict[str, Span] = field(default_factory=dict)
    """By path, the words that give each value."""
    doubtful: bool = False
    """One of the values is only the likeliest reading."""

    def read(self) -> None:
        asked = next((slot for slot in self.slots if slot.path == self.asked), None)
        if asked and "text" in asked.kinds and len(asked.kinds) > 1:  # the words as they are lose nothing
            return self._sentence(asked)
        self._keywords()
        self._flags()
        self._moments()
        for kind in ("phone", "email", "length"):
            self._assign(
                self._tags(kind),
                self._taking(kind),
                lambda tag, slot: 0 if tag.relation != "shift" else _NEVER,
            )
        self._numbers()
        self._texts()
        unanswered = asked and not asked.param.required and self.asked not in self.values
        if unanswered and (spans := self.message.find(CUES["indifferent"])):
            self.values[self.asked], self.used = None, [*self.used, *spans]
        return None

    def use(self, tag: Tag) -> None:
        self.used += [tag.span, *([tag.marker] if tag.marker else ())]
        if not tag.wanted:
            ruling = (*self.message.find(CUES["exceptions"]), *self.message.find(CUES["exception_endings"]))
            self.used += [
                span for span in ruling if -12 <= span[1] - tag.start <= 0 or 0 <= span[0] - tag.end <= 6
            ]

    def _tags(self, *kinds: str) -> list[Tag]:
        return [
            t
            for t in self.message.values
            if t.kind in kinds and t.relation != "aside" and not covered((t.end - 1, t.end), self.used)
        ]

    def _taking(self, *kinds: str) -> list[Slot]:
        return [
            slot for slot in self.slots if not slot.kinds.isdisjoint(kinds) and slot.path not in self.values
        ]

    def _assign(
        self,
        tags: Sequence[Tag],
        slots: Sequence[Slot],
        fit: Callable[[Tag, Slot], float] = lambda tag, slot: 0,
        value: Callable[[Tag, Slot], Any] = lambda tag, slot: tag.value,
    ) -> dict[str, Tag]:
        """Pair tags with slots, the plainest pair first.

        Of equal pairs, the first tag takes the first slot.
        """
        scores: dict[tuple[int, int], float] = {}
        for row, tag in enumerate(tags):
            able = [
                (n, slot, base)
                for n, slot in enumerate(slots)
                if slot.negative != tag.wanted and (base := fit(tag, slot)) > _NEVER
            ]
            peers = [other.span for other in tags if other.span != tag.span]
            for column, slot, base in able:
                rivals = [other for _, other, _ in able if other is not slot]
                evidence = for_slot(self.message, tag, slot, rivals, peers) if rivals or peers else 0
                prior = (
                    ASKED * (slot.path == self.asked)
                    + OPEN * (self.held.get(slot.path) is None)
                    + REQUIRED * slot.param.required
                )
                scores[row, column] = base + evidence + prior
        paired: dict[str, Tag] = {}
        while scores:
            (row, column), best = max(
                scores.items(), key=lambda item: (round(item[1], 2), -item[0][0], -item[0][1])
            )
            tag, slot = tags[row], slots[column]
            others = [score for (r, c), score in scores.items() if r == row and c != column]
            self.doubtful |= len(tags) == 1 and any(best - score < CLEAR_LEAD for score in others)
            read = value(tag, slot)
            if read is None:
                self.unclear.append(slot.path)
            elif slot.param.many:
                listed = self.values.setdefault(slot.path, [])
                listed += [read] * (read not in listed or tag.kind == "number")
            else:
                self.values[slot.path] = read
            # "Tuesday or Wednesday" for one day is a question, but the same value twice is not.
            same = [
                r
                for r, c in scores
                if c == column and tags[r].value == tag.value and len(slots) == 1 and not slot.param.many
            ]
            for each in (row, *same) if read is not None else ():
                self.use(tags[each])
            paired[slot.path], self.places[slot.path] = tag, tag.span
            scores = {
                (r, c): s
                for (r, c), s in scores.items()
                if tags[r].span != tag.span and r not in same and (c != column or slot.param.many)
            }
        for path, tag in paired.items():
            spare = (
                t
                for t in tags
                if t.wanted and t.kind == tag.kind and t.kind != "text" and not covered(t.span, self.used)
            )
            if path in self.values and any(self._is_alternative(tag, other) for other in spare):
                del self.values[path]
                self.unclear.append(path)
                self.used = [span for span in self.used if span != tag.span]
        return paired

    def _is_alternative(self, tag: Tag, other: Tag) -> bool:
        gap = self.message.text[min(tag.end, other.end) : max(tag.start, other.start)]
        return len(gap.split()) <= 3

    def _keywords(self) -> None:
        groups: dict[tuple[Any, ...], list[Slot]] = {}
        names = (
            name_tags(self.message, (), self.known)
            if any(slot.options for slot in self._taking("text"))
            else []
        )
        for slot in self._taking("option", "text"):
            listed = (
                [tag.span for tag in keyword_tags(self.message, slot.options)]
                if names and "text" in slot.kinds
                else []
            )
            # A name with the slot's own word beside it says more than a text that it is known to take.
            if listed and any(
                not covered(t.span, listed)
                and t.wanted != slot.negative
                and leads_to_text(self.message, t, slot) >= OWN_WORD
                for t in names
            ):
                self.used += listed
                continue
            groups.setdefault(tuple(slot.options), []).append(slot)
        for slots in (slots for options, slots in groups.items() if options):
            tags = [
                tag
                for tag in keyword_tags(self.message, slots[0].options)
                if not covered(tag.span, self.used)
            ]
            self._assign(tags, slots)
            refused = [tag for tag in tags if not tag.wanted and not covered(tag.span, self.used)]
            for slot in slots[:1] if refused else ():
                self._rule_out(slot, refused)

    def _rule_out(self, slot: Slot, refused: Sequence[Tag]) -> None:
        """ "All but the onions" names the rest.

        Otherwise a value that is refused must not stay as the default.
        """
        rest = [option for option in slot.options if option not in {tag.value for tag in refused}]
        if slot.path not in self.values:
            held = self.held.get(slot.path)
            if slot.param.many and (held or self.message.find(PICKING["all"])):
                self.values[slot.path] = [option for option in held or rest if option in rest]
                self.used += self.message.find(PICKING["all"])
            elif not slot.param.many and (held or slot.param.default) not in rest:
                self.unclear.append(slot.path)
                self.values[slot.path] = None
        for tag in refused:
            self.use(tag)

    def _flags(self) -> None:
        for slot in self._taking("flag"):
            spans = self.message.find(cues_for(slot.cues))
            opposite = self.message.find(
                cues_for(
                    frozenset(
                        f"{prefix}{cue}" for cue in (*slot.cues, slot.name) for prefix in ROLES["opposite"]
                    )
                )
            )
            tags = [self.message.tag("flag", span not in opposite, span) for span in (opposite or spans)]
            if (
                slot.path == self.asked
                and (answer := yes_or_no(self.message.typed, language=self.message.language)) is not None
            ):
                self.values[slot.path], self.used = answer, [(0, len(self.message.text))]
            elif tags and not (self.message.in_question(tags[0].span) and self._is_about_them(tags[0])):
                refused = not tags[0].wanted or self._is_denied(tags[0])
                self.values[slot.path] = (
                    None if self.message.find(CUES["unconcerned"]) else tags[0].value != refused
                )
                self.doubtful |= refused
                for tag in tags:
                    self.use(tag)

    def _is_about_them(self, tag: Tag) -> bool:
        """A question such as "does it have wifi?" sets no filter."""
        words = [word.text for word in reversed(self.message.before(tag.span))]
        return any(
            verb in EVERYDAY["questions"] and subject in EVERYDAY["about_it"]
            for verb, subject in pairwise(words)
        )

    def _is_denied(self, tag: Tag) -> bool:
        near = (
            *list(clause(self.message.before(tag.span)))[:5],
            *list(clause(self.message.after(tag.span)))[:3],
        )
        return any(word.text in EVERYDAY["denials"] for word in near)

    def _moments(self) -> None:
        for kind, run in (("date", "period"), ("time", "part")):
            slots = self._taking(kind, "moment")
            tags = [*self._tags(kind), *self._bare(kind, slots)]
            pair = _range(slots)
            if pair and self._read_range(
                kind, pair, [tag for tag in (*tags, *self._tags(run)) if tag.wanted]
            ):
                continue
            halves = [
                replace(slot, path=f"{slot.path}/{kind}") if "moment" in slot.kinds else slot
                for slot in slots
            ]
            if self.asked in {slot.path for slot in slots if "moment" in slot.kinds}:
                self.asked, asked = f"{self.asked}/{kind}", self.asked
            else:
                asked = self.asked
            paired = self._assign(
                tags,
                halves,
                self._in_request,
                value=lambda tag, _: None if tag.relation in ("after", "before") else tag.value,
            )
            self.asked = asked
            self._in_order(kind, slots, paired)
            refused = [tag for tag in tags if not tag.wanted and not covered(tag.span, self.used)]
            for tag in refused if paired else ():
                self.use(tag)
            vague = self._tags(run) if kind == "date" or not self._tags("time") else []
            if slots and not paired and (refused or vague or (kind == "date" and self._tags("vague"))):
                self.unclear.append(slots[0].path)
                self.values[slots[0].path] = None
        self._join_halves()

    def _in_request(self, tag: Tag, slot: Slot) -> float:
        """Of two dates for one slot, the one in a question counts before "today" in the story that leads to
        it.
        """
        return 0.2 * self.message.in_question(tag.span) - 0.2 * (
            tag.value == self.today and len(self._tags("date")) > len(self._taking("date"))
        )

    def _bare(self, kind: str, slots: Sequence[Slot]) -> list[Tag]:
        """Only a question makes a bare "7" an hour, and only a slot for a day makes "the 7th" one."""
        asked = self.asked in {slot.path for slot in slots}
        if kind == "date":
            tags = [
                t
                for t in self._tags("ordinal")
                if slots and not unit_of(self.message, t) and (asked or self.message.text[t.end - 1] in "tdh")
            ]
            tags = [
                tag
                for tag in tags
                if not any(word.text in ("one", "1") for word in self.message.after(tag.span)[:1])
            ]
            return [
                replace(tag, kind=kind, value=next(iter(dates(f"on the {tag.value}th", self.today)), None))
                for tag in tags
            ]
        tags = [
            tag
            for tag in self._tags("number")
            if asked and not unit_of(self.message, tag) and not self._tags("time")
        ]
        parts = " ".join(self.message.text[slice(*part.span)] for part in self._tags("part")) if tags else ""
        self.used += [part.span for part in self._tags("part") if parts]
        return [
            replace(tag, kind=kind, value=next(iter(times(f"{parts} at {tag.value}")), None)) for tag in tags
        ]

    def _read_range(self, kind: str, pair: tuple[Slot, Slot], tags: Sequence[Tag]) -> bool:
        """Two optional ends take a run of days, a part of the day, a limit, or any one or two values."""
        if not tags or any(tag.value is None for tag in tags):
            return False
        step: Callable[[Any, int], Any] = (
            (lambda day, n: day + timedelta(n))
            if kind == "date"
            else (lambda at, n: (datetime.combine(self.today, at) + timedelta(minutes=min(n, 0))).time())
        )
        exact = [tag for tag in tags if tag.kind == kind] or tags
        ends = [(tag.value, tag.value) if tag.kind == kind else _run(tag) for tag in exact]
        low, high = min(end[0] for end in ends), max(end[1] for end in ends)
        if len(exact) == 1 and exact[0].relation == "after":
            low = step(high, 1)
            high = low + OPEN_ENDED if kind == "date" else time(23, 59)
        elif len(exact) == 1 and exact[0].relation in ("before", "by"):
            low, high = (
                self.today if kind == "date" else time(0),
                step(low, -1) if exact[0].relation == "before" else high,
            )
        if kind == "date" and low < self.today <= high:
            low = self.today
        self.values |= {pair[0].path: low, pair[1].path: None if high == low else high}
        spans = [
            span
            for tag in exact
            for span in (tag.span, tag.marker)
            if span and (span == tag.span or tag.relation not in ("to", "onto"))
        ]
        self.places[pair[0].path] = min(span[0] for span in spans), max(span[1] for span in spans)
        self.doubtful |= len(exact) > 1 and exact[-1].relation not in ("to", "before")
        for tag in tags:
            self.use(tag)
        for tag in self._tags(kind):  # ruled out, and outside the range
            if not tag.wanted and tag.value and not low <= tag.value <= high:
                self.use(tag)
        return True

    def _in_order(self, kind: str, slots: Sequence[Slot], paired: Mapping[str, Tag]) -> None:
        """An end comes after its start, and "for three nights" gives one."""
        pair = _pair(slots)
        if kind != "date" or not pair:
            return
        start, end = (self._date(slot) for slot in pair)
        if start and end and end < start and pair[1].path in paired:
            tag = paired[pair[1].path]
            later = dates(self.message.text[slice(*tag.span)], start)
            if (
                pair[0].path in paired
                and not tag.relation
                and not for_slot(self.message, tag, pair[1], pair[:1], [paired[pair[0].path].span])
            ):
                self.values |= {pair[0].path: end, pair[1].path: start}
            elif (
                later
                and later[0] > start
                and len(self.message.within(tag.span)) <= 2
                and not self.message.text[tag.start :].startswith((*CALENDAR["which"], *CALENDAR["months"]))
            ):
                self.values[pair[1].path] = later[0]
                self.doubtful = True
        lengths = [
            tag for tag in self._tags("length") if tag.value and tag.value.days and tag.relation != "shift"
        ]
        if start and len(lengths) == 1 and pair[1].path not in self.values:
            self.values[pair[1].path] = start + lengths[0].value
            self.use(lengths[0])

    def _date(self, slot: Slot) -> date | None:
        with suppress(ValueError):
            return date.fromisoformat(str(self.values.get(slot.path, self.held.get(slot.path)))[:10])
        return None

    def _join_halves(self) -> None:
        """A date and a time make one moment. Either half alone corrects the moment that is held."""
        self.unclear = [path.partition("/")[0] for path in self.unclear]
        for slot in (slot for slot in self.slots if "moment" in slot.kinds):
            day, clock = (self.values.pop(f"{slot.path}/{half}", None) for half in ("date", "time"))
            held = datetime.fromisoformat(text) if isinstance(text := self.held.get(slot.path), str) else None
            if (day or clock) and (held or (day and clock)):
                self.values[slot.path] = datetime.combine(day or held.date(), clock or held.time())  # pyright: ignore
            elif day or clock:
                self.unclear.append(slot.path)

    def _numbers(self) -> None:
        slots = self._taking("number")
        stated = [
            t
            for t in self._tags("amount", "number", "people", "length")
            if not covered(t.span, self.message.conditions)
        ]
        people = [slot for slot in slots if "people" in slot.kinds]
        counted = [tag for tag in stated if people and tag.kind == "number" and self._counts(tag, people[0])]
        if len(counted) > 1 and (
            total := head_count(in_english(self.message.typed, self.message.language))
        ):  # two adults and a child
            stated = [replace(counted[0], value=total), *(tag for tag in stated if tag not in counted)]
            self.used += [word.span for tag in counted for word in unit_of(self.message, tag)] + [
                tag.span for tag in counted
            ]
        for path, tag in self._assign(stated, slots, self._number_fit, self._number).items():
            self.used += [
                word.span
                for word in unit_of(self.message, tag)[-1:]
                if tag.kind == "number" and path in self.values
            ]
        for tag in self._tags("amount", "number") if slots and not self._taking("number") else ():
            if not tag.wanted:
                self.use(tag)
        self._nights()

    def _nights(self) -> None:
        """ "From the 2nd to the 5th" gives a number of nights, where there is no slot for the last day."""
        first = next((self._date(slot) for slot in self.slots if "date" in slot.kinds), None)
        last = next((tag for tag in self._tags("date") if tag.value and tag.relation == "to"), None)
        slot = next((slot for slot in self._taking("number") if "day" in slot.cues), None)
        if first and last and slot and last.value > first:
            self.values[slot.path] = (last.value - first).days
            self.use(last)

    def _counts(self, tag: Tag, slot: Slot) -> bool:
        own = self.message.find(cues_for(slot.cues))
        return any(covered(word.span, own) for word in unit_of(self.message, tag))

    def _number_fit(self, tag: Tag, slot: Slot) -> float:
        if tag.kind != "number":
            unit = (
                tag.kind == "length"
                and any(word in slot.cues for word in _LENGTHS)
                and tag.relation != "shift"
            )
            plain = tag.kind == "amount" and slot.path == self.asked and "people" not in slot.kinds
            return OWN_WORD if tag.kind in slot.kinds or unit or plain else _NEVER
        if self._counts(tag, slot):
            return 2 * OWN_WORD - len(unit_of(self.message, tag)) / 10
        lead, own = self.message.before(tag.span)[:3], self.message.find(cues_for(slot.cues))
        if unit := unit_of(self.message, tag):
            anothers = any(self._counts(tag, other) for other in self.slots if other is not slot)
            anything = "amount" not in slot.kinds and (
                slot.path == self.asked or slot.cues <= {*ROLES["quantity"]}
            )
            people = covered(unit[0].span, self.message.find(PEOPLE)) and "people" not in slot.kinds
            payee = "amount" in slot.kinds and not is_ordinary(unit[0].text)
            return 0 if (anything or payee) and not (anothers or people or unit[0].capital) else _NEVER
        ends = all(word.is_mark or word.text == "please" for word in self.message.after(tag.span)[:1])
        if self.message.is_pronoun(tag.span) and not (
            slot.path == self.asked
            or (ends and (self.held.get(slot.path) or (lead and lead[0].text == "for")))
        ):
            return _NEVER
        if any(covered(word.span, own) for word in lead):
            return OWN_WORD
        if lead and lead[0].text == "for" and "people" in slot.kinds:
            return OWN_WORD / 2
        if lead and (
            lead[0].capital and not lead[0].opens and not lead[0].is_plain and "amount" not in slot.kinds
        ):
            return _NEVER  # part of a name
        return (
            0
            if slot.path == self.asked
            or slot.param.required
            or len(self._taking("number")) == 1
            or self.held.get(slot.path)
            else _NEVER
        )

    def _number(self, tag: Tag, slot: Slot) -> Any:
        value, held = tag.value, self.held.get(slot.path)
        if isinstance(value, timedelta):
            value = Decimal(
                str(value / next(length for word, length in _LENGTHS.items() if word in slot.cues))
            )
        if value is None or abs(value) >= 10**15 or (tag.unit and self.currency not in ("", tag.unit)):
            return None
        if tag.relation == "more":
            value = value + Decimal(str(held)) if held is not None else None
        self.doubtful |= (
            tag.relation in ("most", "least") and slot.side != {"most": "end", "least": "start"}[tag.relation]
        )
        value = None if value is None else Decimal(value).normalize() + 0
        if value is None or (slot.options and "option" not in slot.kinds):
            return next(
                (option for option in slot.options if value is not None and str(option) == f"{value:f}"), None
            )
        kinds = members(slot.param.item)
        return (
            int(value)
            if value == int(value)
            else float(value)
            if float in kinds
            else value
            if Decimal in kinds
            else None
        )

    def _texts(self) -> None:
        message, slots = self.message, self._taking("text")
        asked = next((slot for slot in slots if slot.path == self.asked), None)
        names = name_tags(message, self.used, self.known)
        if (
            asked
            and asked.sort in ("", "sentence")
            and (asked.sort or len(names) != 1 or message.leftover([*self.used, names[0].span], self.known))
        ):
            return self._sentence(asked)
        if asked and not (self.used or asked.param.many) and is_all_name(message):
            self.values[asked.path], self.used = message.typed.rstrip(".!"), [(0, len(message.text))]
            return None
        named = [slot for slot in slots if slot.sort != "sentence"]
        for path, tag in self._assign(names, named, self._text_fit).items():
            [slot] = (slot for slot in named if slot.path == path)
            if slot.sort in ("title", "name") and not slot.param.many and path in self.values:
                others = [span for span in self.used if span != tag.span]
                span = (
                    whole_title(message, tag, others, self.known)
                    if slot.sort == "title"
                    else with_noun(message, tag, slot)
                )
                self.values[path] = tag.value if span == tag.span else message.quote(span)
                self.used.append(span)
            typed = message.within(tag.span)
            self.doubtful |= not any(word.capital or word.text[0].isdigit() for word in typed) and bool(
                message.leftover(self.used, self.known)
            )
        if asked and asked.path not in self.values and not self.values:
            left = message.leftover(self.used, self.known, correcting=True) or [
                w for w in message.words if not w.is_plain and len(message.words) < 4
            ]
            if left and not any(word.text in LOGIC for word in left) and not self._holds_back():
                span = left[0].start, left[-1].end
                self.values[asked.path], self.doubtful = (
                    [message.quote(span)] if asked.param.many else message.quote(span),
                    len(left) > 1 or len(message.words) > 3,
                )
                self.used.append(span)
        return None

    def _holds_back(self) -> bool:
        return bool(
            self.message.find(CUES["stalling"]) or self.message.find(CUES["unsure"])
        ) or self.message.text.endswith("?")

    def _sentence(self, slot: Slot) -> None:
        message = self.message
        stalls = [*message.find(CUES["stalling"]), *message.find(CUES["unsure"])]
        if not (stalls and not message.leftover(stalls, correcting=True)):
            self.values[slot.path] = (
                [part.strip() for part in message.typed.split(",") if part.strip()]
                if slot.param.many
                else message.typed
            )
            self.doubtful |= message.text.endswith("?") or bool(self.used)
            self.used.append((0, len(message.text)))

    def _text_fit(self, tag: Tag, slot: Slot) -> float:
        message, lead = self.message, leads_to_text(self.message, tag, slot)
        words, asked, held = message.within(tag.span), slot.path == self.asked, self.held.get(slot.path)
        left = message.leftover([*self.used, tag.span], self.known, correcting=True)
        alone = not any(word.sentence == words[0].sentence for word in left)
        marked = " " in tag.value or any(w.capital and not (w.opens and is_ordinary(w.text)) for w in words)
        # "From Leeds" is not where to go, even if there is no slot for where from.
        other_side = (
            slot.sort == "town" and len(self._taking("text")) == 1 and is_other_side(message, tag, slot)
        )
        if not asked and (lead < 0 or other_side):
            return _NEVER
        if (
            lead >= 3
            or (lead > 0 and (marked or (alone and (lead >= 2 or not tag.value.isascii()))))
            or (asked and (marked or alone))
        ):
            return lead + (words[0].text[0].isdigit() and slot.sort == "place")
        # With nothing to lead up to it, a name replaces another only if it is all that the message states.
        wanted = not (self.values and words[0].opens) if held else slot.param.required
        return 0 if marked and alone and slot.sort and wanted else _NEVER


def _pair(slots: Sequence[Slot]) -> tuple[Slot, Slot] | None:
    sides = {
        side_of(slot, [other for other in slots if other is not slot]): slot
        for slot in slots
        if not slot.negative
    }
    return (sides["start"], sides["end"]) if len(slots) == 2 and sides.keys() == {"start", "end"} else None


def _range(slots: Sequence[Slot]) -> tuple[Slot, Slot] | None:
    """A pair that bounds one thing, as `day` and `last_day` do. Check-in and check-out are two things."""
    pair = _pair(slots)
    if pair is None or any(slot.param.required or "moment" in slot.kinds for slot in pair):
        return None
    return pair if cues_for(frozenset(ROLES["bounds"])).held_by(pair[1].name) else None


def _run(tag: Tag) -> tuple[Any, Any]:
    return tag.value if tag.kind == "period" else tuple(map(time.fromisoformat, CALENDAR["hours"][tag.value]))
