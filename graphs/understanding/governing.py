"""Which cue governs each thing in a list. Korean puts it after the thing, and English mostly before."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..reading import Span, covered, declined, head_change
from ..reading.lexicon import GRAMMAR
from ..reading.tense import is_past_form
from ..reading.words import stem
from .background import holds
from .bearing import (
    ORDERED,
    TOPICS,
    asides,
    bears_on,
    clause_of,
    fetching_verb,
    is_own_errand,
    is_settled,
    is_story,
    is_wondered,
    sides,
)
from .contrasting import correct_allergies
from .following import additions, outweighed, telling
from .implying import doubt_having, imply_orders, imply_swaps, keep_topics, refer_back, take_the_rest
from .items import Part, gap, is_marked, is_noun
from .message import Message, clause
from .vocabulary import ITEMS

UNSAFE = ("allergy", "unsafe")
UNWANTED = (*UNSAFE, "never", "avoid", "remove", "not", "instead")
LEFT_OUT = (*UNWANTED, "have", "have_rest")
_LINKS, _JOINERS = set(ITEMS["links"]), set(ITEMS["joiners"])


class Items:
    """The things that a message lists, each with its amount and its role, and what could not be read.

    `verbs` are the names of further cues. `after_allergy` is true if the last message stated one.
    """

    def __init__(
        self, message: Message, parts: list[Part], verbs: Sequence[str] = (), *, after_allergy: bool = False
    ) -> None:
        self.message, self.parts, roles = message, parts, (*verbs, *ITEMS["roles"], "but")
        doubt_having(message, parts)
        self._cues = [part for part in parts if part.is_a(*roles, "except", "rest") and not part.sort]
        for cue in self._cues:
            cue.role = next((name for name in roles if cue.is_a(name)), "but")
        for cue in (cue for cue in self._cues if cue.role == "want" and is_own_errand(message, cue)):
            cue.role = "have"
        for thing, cue in pairwise(parts):
            if thing.sort == "listed" and cue.text == "out of" and not gap(message, thing, cue):
                cue.role, cue.names["trailing"] = "remove", True  # unlike "we are out of rice"
        self._count()
        self._deny(ITEMS["denied"] | dict.fromkeys(verbs, "keep"))
        for cue in self._cues:
            for thing in self._reach(cue):
                if not thing.cue or self._overrules(cue, thing.cue, thing):
                    thing.cue, thing.role = cue, "" if cue.role == "but" else cue.role
        self._free_verbs()
        take_the_rest(message, parts, self._cues)
        self._echoes = list(refer_back(message, parts, self._cues))
        self._except()
        keep_topics(message, parts)
        imply_swaps(message, parts)
        self._extend_allergies("allergy" * after_allergy)
        correct_allergies(message, parts, self._cues)
        imply_orders(message, parts)
        things = [p for p in parts if p.sort and (p.role in UNSAFE or p.names.get("unknown", True))]
        things = [p for p in things if p.role or p.sort == "person" or not message.inside_value(p.span)]
        self.idle = [part for part in parts if not any(part in (thing, thing.cue) for thing in things)]
        self.idle = [part for part in self.idle if part not in self._echoes]
        self.signals = {name for part in parts if part not in things for name in part.names}
        self.signals |= {"have_rest" for cue in self._cues if cue.role == "have_rest"}
        # In "not lettuce, only perilla" the one is set against the other, and not against the whole list.
        opposed = any(t.sort == "listed" and t.role in ("avoid", "remove", "not", "instead") for t in things)
        if not opposed and any(self._is_all_wanted(thing) for thing in things):
            self.signals.add("only")
        self.asides = list(self._asides(things))
        """The unknown words that cannot change what is done, such as what an order is for."""
        self.signals |= {"aside" for _ in self.asides}
        things = [thing for thing in things if thing not in self.asides and not self._is_repeated(thing)]
        self._echoes += [t.cue for t in things if t.cue and self._is_taken_back(t)]
        things = [thing for thing in things if not self._is_taken_back(thing)]
        unread = [*self._unread(things), *self._alternatives(things)]
        self.unread = sorted([*unread, *self._conditional(unread)], key=lambda part: part.span)
        self.things = [thing for thing in things if thing not in self.unread]

    @property
    def settled(self) -> list[Span]:
        """The words that are either understood or `unread`. A figure or a cue may yet come to nothing."""
        figures = (tag.span for tag in self.message.values if tag.kind in ("number", "amount", "length"))
        idle = (
            "but",
            "want",
            "amount",
            *["have_rest"] * any(thing.sort == "listed" for thing in self.things),
        )
        limits = {tag.marker[0] for tag in self.message.values if tag.marker}
        # "Keep it under $20" keeps no thing.
        cues = (c for c in self._cues if c.role not in idle and c.span[1] + len(" it ") not in limits)
        open_ = [*figures, *(cue.span for cue in cues)]
        things = [part.span for thing in self.things for part in (thing, thing.cue) if part]
        # What the customer has may not be enough.
        things += [thing.amount.span for thing in self.things if thing.amount and thing.role != "have"]
        things += [part.span for part in self.parts if part.role == "heads" or part in self._echoes]
        return [*things, *(word.span for word in self.message.words if not covered(word.span, open_))]

    def of(self, *roles: str) -> list[Part]:
        return [thing for thing in self.things if thing.sort == "listed" and thing.role in roles]

    @property
    def is_bare_list(self) -> bool:
        """Whether it names several things and says nothing else."""
        return len(self.parts) == len(self.of("")) > 1 and not self.message.in_question((0, 1))

    @property
    def takes_back(self) -> bool:
        """Whether it asks for something again and names nothing, as "put them back" does."""
        return {"again", "add"} <= self.signals and not (self.things or self.message.values)

    def declines(self, *names: str) -> bool:
        return any(part.is_a(*names) and declined(self.message.text, *part.span) for part in self.parts)

    def is_declined(self, thing: Part) -> bool:
        return not thing.role and declined(self.message.text, *thing.span)

    def is_alone(self, thing: Part) -> bool:
        """As in "just the stew" and "찌개만"."""
        before, _ = sides(self.message, thing)
        return is_marked(self.message, thing, "only") or any(
            word.text in ITEMS["restricting"] for word in before[-2:]
        )

    def is_additive(self, thing: Part) -> bool:
        """Whether it comes beside what there is already: "and rice", "밥도", "a stew for two as well"."""
        message = self.message
        opens = message.words[0].text in ITEMS["continuing"] and not sides(message, thing)[0][1:]
        own = [clause_of(message, thing)]
        is_first = thing is next(part for part in self.parts if part.sort)
        added = is_first and (opens or any(covered(span, own) for span in additions(message)))
        added = (added and thing.sort == "single") or thing.role in ("add", "also")
        return added or is_marked(message, thing, "too")

    def postponing(self, name: str) -> list[str]:
        """The later days and times in the clause of this alias, which acts at once."""
        own = [
            clause_of(self.message, part) for part in self.parts if part.is_a(name) and not self.governs(name)
        ]
        tags = (tag for tag in self.message.values if tag.kind in ("date", "period", "time", "vague"))
        return [self.message.quote(tag.span) for tag in tags if covered(tag.span, own)]

    def governs(self, name: str) -> bool:
        """Whether an alias is only the verb of things, as "order" is in "order milk"."""
        cues = [part for part in self.parts if part.is_a(name)]
        return bool(cues) and all(
            any(t.cue is cue and t.sort == "listed" for t in self.things) for cue in cues
        )

    def quoted(self, unused: Sequence[Part]) -> list[str]:
        """These and the unread words, in the customer's spelling. A clause with no thing is quoted whole."""
        things = [thing for thing in self.things if thing.sort != "person"]
        named = [p for p in self.parts if p.is_a("number") or p.sort in ("listed", "single", "trait")]
        used = [part.span for thing in (*things, *named) for part in (thing, thing.cue) if part]
        spans = set[Span]()
        for part in (*unused, *self.unread):
            own, words = clause_of(self.message, part), self.message.within(part.span)
            least = (words[0].start, words[-1].end) if part.sort == "unknown" else part.span
            spans.add(least if part.role in ORDERED or covered(own, used) else own)
        return [self.message.quote(span) for span in sorted(spans)]

    def drop_told(self, kind: str) -> None:
        """Of "we had curry, so let's do japchae", only the second is wanted. Any other story is unread."""
        own = [thing for thing in self.things if thing.is_a(kind) and thing.role not in UNWANTED]
        liked = [
            clause_of(self.message, t)
            for t in own
            if t.cue and t.cue.role == "but" and not t.cue.is_a("except")
        ]
        wants = any(thing.role in ORDERED for thing in own)  # "he loves curry, but I want stew"
        aside = outweighed([thing.span for thing in own], [telling(self.message), liked * wants])
        self.things = [thing for thing in self.things if not (thing in own and covered(thing.span, aside))]
        rest = [part for part in self.unread if not covered(part.span, aside)]
        verbs = [w.span for s in holds(self.message, aside, "undergoing") for w in self.message.within(s)]
        strange = [part.span for part in self.unread if part not in rest and not covered(part.span, verbs)]
        doubted = (span for span in aside if covered(span, strange) or not covered(span, verbs))
        self.unread = [*(Part(span, self.message.text[slice(*span)], {}) for span in doubted), *rest]

    def swap(self) -> list[Part]:
        """The old thing and the new, if one is to take another's place."""
        old = next(iter(self.of("instead") or self.of("swap")), None)
        new = [thing for thing in self.of("", "add", "swap", "want") if thing is not old]
        return [old, *new] if old and len(new) == 1 and old.names != new[0].names and not old.amount else []

    def beside(self, thing: Part) -> list[Part]:
        """The unread words that may be about a thing."""
        apart = {",", "but", ".", *(p.cue.text for p in self.parts if p.cue and p.cue is not thing.cue)}
        near = [p for p in self.unread if not thing.role or apart.isdisjoint(gap(self.message, p, thing))]
        return [part for part in near if not is_settled(thing) or bears_on(self.message, part, thing)]

    def is_doubtful(self, thing: Part) -> bool:
        """Whether what is said of a thing was not read."""
        unexplained = "allergy" in self.signals and not (thing.role or thing.amount)
        return unexplained or (thing.role not in (*UNWANTED, "have_rest") and bool(self.beside(thing)))

    def may_harm(self, thing: Part) -> bool:
        """Whether a doubtful thing could be an allergen, as one that is ordered or asked about is not."""
        told = not thing.role and is_story(self.message, thing)
        kept = thing.role == "keep" and not thing.text.isascii()  # unlike "keep it away from him"
        kept = kept or ("have_rest" in self.signals and self.is_alone(thing))
        return not (told or kept or thing.role == "asks" or self.is_ordered(thing))

    def wanted_for(self, thing: Part) -> list[Part]:
        """The unread words and sizes that say what to swap a thing for."""
        sizes = (p for p in self.parts if p.unit and not p.role)
        later = [part for part in (*self.beside(thing), *sizes) if part.span > thing.span]
        led = {part: set(gap(self.message, thing, part)) for part in later}
        towards = [p for p in later if not p.text.isascii() or led[p].intersection(ITEMS["towards"])]
        return [part for part in towards if "," not in led[part]]

    def take(self, parts: list[Part]) -> str:
        """Count these as read, and give their words without endings or counters."""
        self.unread = [part for part in self.unread if part not in parts]
        for part in parts:
            part.role = "amount"
        words = " ".join(f"{part.number:f}" if part.is_a("number") else part.text for part in parts).split()
        return " ".join(word if word.isascii() else stem(word) for word in words)

    def is_ordered(self, thing: Part) -> bool:
        """Whether a thing is plainly asked for, whatever the unread words beside it mean."""
        beside, after = self.beside(thing), list(clause(self.message.after(thing.span)))
        gaps = [gap(self.message, part, thing) for part in beside]
        if gaps == [["the"]] and self._is_command(beside[0]) and all(word.is_plain for word in after):
            return True
        if thing.role in ORDERED and not thing.text.isascii() and thing.cue:
            return bool(thing.amount) or all(part.span < thing.cue.span for part in beside)
        listed = not any(gaps) or all(part.cue is thing.cue for part in beside)
        return bool(thing.amount and thing.role != "have") or (thing.role == "add" and listed)

    def _is_all_wanted(self, thing: Part) -> bool:
        """As in "I only need ham" and "햄만 사면 돼요"."""
        lead = self.message.before(thing.cue.span)[:1] if thing.cue else []
        limited = any(word.text in ITEMS["restricting"] for word in lead)
        limited = limited or bool(thing.cue and thing.cue.text.startswith(tuple(ITEMS["exhaustive"])))
        return thing.role == "want" and (limited or is_marked(self.message, thing, "only"))

    def _is_repeated(self, thing: Part) -> bool:
        """Whether a thing is only named in passing, and again where something is said of it."""
        later = (part for part in self.parts if part.span > thing.span and part.names == thing.names)
        is_clear = not any(part.sort == "unknown" for part in self.parts)
        return thing.sort == "listed" and not (thing.role or thing.amount) and is_clear and any(later)

    def _is_taken_back(self, thing: Part) -> bool:
        """Of "no ham, actually keep the ham", the last word stands. An allergy is never taken back so."""
        out = ("avoid", "remove")
        opposite = ("keep",) if thing.role in out else out if thing.role in ORDERED else ()
        later = (part for part in self.parts if part.span > thing.span and part.names == thing.names)
        return thing.sort == "listed" and any(part.role in opposite and not part.amount for part in later)

    def _is_command(self, part: Part) -> bool:
        """Whether an unknown word is a verb that opens its clause, as in "and chop the onion"."""
        opens = all(word.text == "please" for word in clause(self.message.before(part.span)))
        return opens and [word.text for word in self.message.after(part.span)[:1]] == ["the"]

    def unnamed_allergies(self) -> Iterator[str]:
        """Each sentence that speaks of an allergy to nothing that could be made out."""
        for cue in (cue for cue in self._cues if cue.role in UNSAFE):
            if not any(thing.cue is cue and thing.sort != "person" for thing in self.things):
                words = [w for w in self.message.words if w.sentence == self.message.sentence_of(cue.span)]
                yield self.message.quote((words[0].start, words[-1].end))

    def _count(self) -> None:
        links = set(ITEMS["amount_links"])
        for left, right in pairwise(part for part in self.parts if not part.is_a("add")):  # "2 more eggs"
            thing, number = (left, right) if right.is_a("number") else (right, left)
            is_free = number.is_a("number") and number.unit != "people" and not (number.role or thing.amount)
            counts = thing.sort == "listed" and not thing.is_a("group")
            if is_free and counts and set(gap(self.message, left, right)) <= links:
                thing.amount, number.role = number, "amount"

    def _free_verbs(self) -> None:
        """In "two people backed out" the word before "out" is what they did, and no thing to leave out."""
        message = self.message
        for part in (part for part in self.parts if part.sort == "unknown" and part.role == "remove"):
            trails = part.cue and part.cue.span > part.span and part.text.isascii()
            if trails and is_past_form(message.within(part.span)[-1]):
                part.cue, part.role = None, ""

    def _deny(self, opposites: dict[str, str]) -> None:
        """ "Not allergic" says that a thing is fine, unless it is asked, doubted or given an exception."""
        last = [part for part in self.parts if part in self._cues or part.sort == "listed"][-1:]
        excepts = any(part.is_a("except") and part.role != "not" for part in last)  # "but my wife is"
        unsure = any(part.is_a("doubt") for part in self.parts)
        for first, second in pairwise(self._cues):
            denial, cue = (first, second) if second.text.isascii() else (second, first)
            between = self.parts[self.parts.index(first) + 1 : self.parts.index(second)]
            words = gap(self.message, first, second)
            named = cue.role == "allergy" and cue.is_a("trailing") and len(between) == 1  # "no egg allergy"
            denies = denial.role == "not" or (cue.role == "allergy" and denial.role in ("lack", "forget"))
            links = _LINKS.union(between[0].text.split() if named else ())
            one_word = " " not in self.message.text[first.span[1] : second.span[0]]  # "빼먹지 마"
            if denies and cue.role in opposites and (set(words) <= links or one_word):
                doubted = unsure or excepts or self._is_asked(second) or self._is_affirmed_after(second)
                cue.denied = not (cue.role == "allergy" and doubted)
                cue.role, denial.role = opposites[cue.role] if cue.denied else cue.role, "but"
            elif first.role == "have" and second.role == "add" and second.text.endswith(" of") and not words:
                first.role, second.role = "but", "have"  # "we have plenty of rice"
            elif denial.is_a("cannot") and cue.is_a("lacking") and not self._is_asked(second):
                # "I can't do without it" rules nothing out. The denial stays unread, since it may be a plea.
                following = self.parts[self.parts.index(cue) + 1 :][:1]
                leads = not cue.text.isascii() or any(part.sort == "listed" for part in following)
                if leads and " ".join(words) in ITEMS["turning_links"]["en" if cue.text.isascii() else "ko"]:
                    cue.role, denial.role = "essential", "not"
        for cue in self._cues:
            asked = self._is_asked(cue) and cue.role in ("have", "lack", "fine")
            asked = asked or (cue.role == "have" and is_wondered(self.message, cue, self.parts))
            cue.role = "asks" if asked or (unsure and cue.role in ("fine", "forget")) else cue.role

    def _is_affirmed_after(self, cue: Part) -> bool:
        """Whether a later clause has a verb and no thing, as "my daughter does" and "남편은 있어요" have."""
        message, later = self.message, [part for part in self.parts if part.span > cue.span]
        things = [part.span for part in later if part.sort == "listed"]
        has = (part.span for part in later if part.is_a("have") and not part.text.isascii())
        return any(not any(thing < verb for thing in things) for verb in has) or any(
            all(each.text in ("too", "though") for each in clause(message.after(word.span)))
            for word in message.words
            if word.start >= cue.span[1] and word.text in ITEMS["auxiliaries"]
        )

    def _is_asked(self, cue: Part) -> bool:
        return next((word.text for word in self.message.after(cue.span) if word.text in ",?"), "") == "?"

    def _reach(self, cue: Part) -> Iterator[Part]:
        message, at, near, unsafe = self.message, self.parts.index(cue), cue, cue.role in UNSAFE
        trails = (cue.is_a("trailing") or not cue.text.isascii()) and message.text[cue.span[1] :][:1] != ":"
        for part in reversed(self.parts[:at]) if trails else self.parts[at + 1 :]:
            words, first = gap(message, near, part), near is cue
            if part in self._cues or message.sentence_of(part.span) != message.sentence_of(cue.span):
                return
            if trails and first and cue.role in ("add", "also") and cue.text.isascii() and words:
                return  # "garlic too" is an order, but "garlic is too much" is not
            if not unsafe and (part.unit == "times" or (part.sort == "unknown" and self._is_command(part))):
                return  # it starts a request of its own
            if "than" in words:
                return  # "no more than one" is a limit
            if cue.role in ("add", "want") and not set(words).isdisjoint(ITEMS["not_more"]):
                return  # neither "put less rice" nor "I want something with rice" asks for rice
            if part.sort == "unknown":
                joined = not _JOINERS.isdisjoint(words)
                fits = not joined if first else joined if part.text.isascii() else is_noun(part.text)
                noun = unsafe or part.text.isascii() or is_noun(stem(part.text))
                noun = noun and not part.text.endswith("으면") and (unsafe or not self._is_dependent(part))
                # In "allergic to eggs, her throat swells" the second is a subject.
                fits = fits and not ("," in words and not set(words).isdisjoint(GRAMMAR["past"]["owners"]))
                if fits and noun and set(words) <= _JOINERS.union(_LINKS, ITEMS["qualifiers"]):
                    yield (near := part)
            elif part.sort and not (part.sort == "person" and trails and words):  # "애가 싫어해요"
                own_amount = bool(part.amount and not near.amount)
                spoken_for = own_amount and not first and (trails or cue.role == "avoid")
                apart = "," in words and (first or own_amount)
                if not unsafe and (apart or (spoken_for and cue.role not in ("add", "want"))):
                    return  # in "두부 2개 양파 빼줘" only the onion goes
                if part.sort == "listed" or (first and not {",", "non-"}.intersection(words)):
                    yield (near := part)
                if part.sort not in ("listed", "trait") and not unsafe:
                    return
            elif part.unit == "people" and not first:
                return

    def _is_dependent(self, word: Part) -> bool:
        """Whether an unknown word belongs to a thing, as in "instant rice" and "버섯은 아무도 안 좋아해"."""
        things = (part for part in self.parts if part.sort == "listed")
        if word.text.isascii():
            return any(thing.span[0] == word.span[1] + 1 for thing in things)
        return any(thing.span < word.span and gap(self.message, thing, word) in TOPICS for thing in things)

    def _asides(self, things: list[Part]) -> Iterator[Part]:
        for thing in (each for each in things if each.sort == "listed" and is_settled(each)):
            yield from asides(self.message, thing, self.parts)
            yield from filter(None, [fetching_verb(self.message, thing, self.parts)])

    def _overrules(self, cue: Part, earlier: Part, thing: Part) -> bool:
        """Whether a cue after a thing counts for more than the one before it."""
        words, parted = gap(self.message, thing, cue), "," in gap(self.message, earlier, thing)
        if thing.role in UNSAFE:  # in "allergic to fish, eggs are fine" the list ran one thing too far
            return cue.role == "fine" and not words and parted
        if cue.role in UNSAFE:  # but not in "no onions, peanut allergy" or "I have onions and a nut allergy"
            return not {"a", "an"}.intersection(words) and ("," not in words or thing.role not in UNWANTED)
        follows = parted or thing.role not in UNWANTED
        return not thing.role or (follows and "," not in words and cue.role not in ("also", "add", "but"))

    def _except(self) -> None:
        """In "I have all but tofu" tofu is wanted, and in "allergic to soy, not eggs" eggs are fine."""
        for first, second in pairwise(self._cues):
            exception, rule = (second, first) if second.text.isascii() else (first, second)
            ruled = [part for part in self.parts if part.cue is rule and not part.is_a("all")]
            has = (
                rule.role in ("have", "have_rest")
                if rule is first
                else rule.role == "have_rest" and not ruled
            )
            for part in (p for p in self.parts if p.cue is exception and p.sort in ("listed", "unknown")):
                clears = part.sort == "listed" and exception.role in ("not", "instead")
                if rule.role == "allergy" and ruled and clears:
                    part.role = "allergy" if "," in gap(self.message, exception, part) else "fine"
                elif has and exception.is_a("except"):
                    part.role = "lack"

    def _extend_allergies(self, lead: str) -> None:
        """ "And peanuts too" is no order after an allergy, and "no sesame, I'm allergic" states one."""
        things = [part for part in self.parts if part.sort == "listed" and not part.amount]
        for cue in (cue for cue in self._cues if cue.role in UNSAFE):
            if not any(p.cue is cue and p.sort in ("listed", "trait", "unknown") for p in self.parts):
                for thing in (each for each in things if each.role in ("", "avoid", "remove", "not", "asks")):
                    thing.cue, thing.role = cue, cue.role
        denied = any(cue.is_a("allergy") and cue.role == "fine" for cue in self._cues)
        for part in self.parts:
            if part in self._cues and (part.is_a("allergy") or part.role in UNSAFE):
                lead = "unsafe" if part.role == "unsafe" else "allergy"
            elif part.sort == "single":
                lead = ""
            elif lead and part in things:
                # In "우유 알레르기 있고 땅콩도 있어요" the word for an allergy is said only once.
                too = is_marked(self.message, part, "too")
                elided = part.role == "have" and not part.text.isascii() and (denied or too)
                verb, to = ["", "", *(word.text for word in reversed(self.message.before(part.span)))][-2:]
                elided = elided or (denied and to in ITEMS["restricting"])
                elided = elided or (verb in ITEMS["auxiliaries"] and to == "to")
                if elided or (not denied and (part.role == "also" or not part.cue)):
                    part.role = lead

    def _unread(self, things: list[Part]) -> Iterator[Part]:
        """Unknown words, and each cue that could turn the message round but is said of nothing."""
        used = (*UNSAFE, "never", "avoid", "remove", "fine", "forget")
        yield from (part for part in things if part.sort == "unknown" and part.role not in used)
        leaves_out = any(thing.role in LEFT_OUT for thing in things)
        turning = ("not", "keep", "avoid") if leaves_out else ("not", "never", "avoid", "remove")
        corrects = any(not tag.wanted for tag in self.message.values) or head_change(self.message.typed)[0]
        for part in self.idle:
            answers = part.span[0] == 0 and self.message.text.startswith((",", " wait"), part.span[1])
            if part.is_a("doubt") or (part.role in turning and not (answers or corrects)):
                yield part

    def _alternatives(self, things: list[Part]) -> Iterator[Part]:
        """In "curry or stew" only one is wanted, so the second is left to be asked for."""
        for one, other in pairwise(thing for thing in things if thing.sort in ("single", "listed")):
            is_offered = {one.role, other.role} <= {"", *ORDERED} and (one.sort == "single" or one.role)
            if is_offered and " ".join(gap(self.message, one, other)) in ITEMS["alternatives"]:
                yield other

    def _conditional(self, unread: list[Part]) -> list[Part]:
        """The things that are to change only if a figure is met, as in "if it is over $20, drop the ham"."""
        message, found = self.message, list[Part]()
        figures = [tag.span for tag in message.values]
        for span in message.conditions:
            if covered(span, figures) and covered(span, (part.span for part in unread)):
                found += (
                    part
                    for part in self.parts
                    if part.sort == "listed" and part.role in ("remove", "add", "swap", "instead")
                    if message.sentence_of(part.span) == message.sentence_of(span)
                    if part.span > span or message.request_of(part.span) == message.request_of(span)
                )
        return list(dict.fromkeys(found))
