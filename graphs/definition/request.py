"""What a declared plan may read: the message, the values that it states, and the conversation so far."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from typing import Any, TypeVar

from pydantic_core import to_jsonable_python

from ...tools import Record, Selector, Tool
from ...tools.definition.params import with_value
from ..reading import Names, Span, Tag, covered, declined
from ..reading.words import stem
from ..understanding.actions import (
    PLAIN,
    aliases_of,
    is_declined,
    is_denied,
    is_for_another,
    is_named,
    listing_asked_for,
    pull,
    shown_instead,
)
from ..understanding.background import narrowed
from ..understanding.choosing import chain, choose, is_new_search, listing_first
from ..understanding.excusing import reasons, topics, unexplained
from ..understanding.following import additions, clauses, stories, telling, weighed
from ..understanding.governing import Items
from ..understanding.items import parts_of
from ..understanding.lists import Listing, list_takers
from ..understanding.message import CUES, Message
from ..understanding.names import indexed
from ..understanding.nudging import nudged
from ..understanding.reader import Reader, Reading
from ..understanding.unread import unread_in
from .plans import DROP, Proposal, StepDict

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Request:
    text: str
    now: datetime
    language: str
    sure: bool
    """False when this intent is only a guess. Then act only on something definite in the text."""
    likely: bool
    """It is the best guess, and a fair one."""
    follow_up: bool
    """The conversation was already about this intent."""
    replanning: bool
    """The plan is being asked again, after steps that ended in `replan` have run."""
    notes: Mapping[str, Any]
    """What earlier turns kept as `Proposal.notes`."""
    earlier: Sequence[str]
    """The customer's earlier messages, as far back as a model is shown them."""
    _reader: Reader
    _intent: str
    _tools: Sequence[Tool]
    _ran: frozenset[str]
    _chosen: bool
    """The customer has tapped this intent, or said yes to it."""
    _unplanned: Sequence[tuple[int, str]] = ()

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def interrupts(self) -> bool:
        """Whether a question was open when this message came."""
        return bool(self._reader.pending)

    @property
    def message(self) -> Message:
        """The text with its dates, amounts and other values tagged, for a plan that binds them itself."""
        return self._reader.message

    @cached_property
    def keywords(self) -> list[Tag]:
        """A tag for each of the assistant's aliases in the text. Its value is the name that it stands for."""
        return self.message.named(self._reader.vocabulary.keywords, "keyword")

    @property
    def cues(self) -> list[Tag]:
        """The same, with what can be said of a thing in a list, such as "remove" and "instead"."""
        return self.message.named(self._reader.vocabulary.cues(), "keyword")

    @property
    def everyday_words(self) -> frozenset[str]:
        """The words that this intent's declarations and examples make ordinary, for `Message.leftover`."""
        return self._reader.vocabulary.known(self._intent)

    @property
    def familiar_words(self) -> frozenset[str]:
        """Those, and every other word of its examples, unless it is also an alias."""
        aliased = (stem(word.text) for tag in self.keywords for word in self.message.within(tag.span))
        return self.everyday_words | self._reader.vocabulary.familiar(self._intent).difference(aliased)

    @property
    def declining(self) -> list[Span]:
        """The clauses that turn something down. Any other may ask for something else."""
        message = self.message
        spans = [word.span for word in message.words if declined(message.text, *word.span)]
        return [span for span in clauses(message) if covered(span, [*spans, *message.find(CUES["denials"])])]

    def displaces(self, steps: Sequence[StepDict]) -> list[Span]:
        """The clauses that add to the open question, if these steps take its place instead."""
        added, held = additions(self.message), self._reader.pending
        if not (added and held and any(step["tool"] == held[-1].tool for step in steps)):
            return []
        planned, args = to_jsonable_python(steps), held[-1].args
        is_kept = any(all(_holds(step.get(name), args[name]) for name in args) for step in planned)
        return [] if is_kept else [span for span in clauses(self.message) if covered(span, added)]

    def missed(self, after: int = 0) -> dict[int, "Request"]:
        """By turn number, the messages `after` that turn which went to a person or to the documents.

        No plan may have seen what they state. Keep the last number in `notes` to read each only once.
        """
        return {
            turn: replace(self, text=text, _reader=replace(self._reader, text=text))
            for turn, text in self._unplanned
            if turn > after
        }

    def says(self, *names: str) -> bool:
        """Whether the text holds an alias of one of these names, and does not rule it out."""
        return any(tag.value in names and tag.wanted for tag in self.keywords)

    def by_clause(self) -> list[tuple[str, set[str]]]:
        """The words of each clause and the names that it `says`, if the message has several clauses."""
        spans, wanted = clauses(self.message), [tag for tag in self.keywords if tag.wanted]
        said = ({tag.value for tag in wanted if covered(tag.span, [span])} for span in spans)
        return [*zip(map(self.message.quote, spans), said, strict=True)] * (len(spans) > 1)

    def states(self, *kinds: str) -> bool:
        """Whether the text has a value of one of these kinds, such as "date" or "phone"."""
        return any(tag.kind in kinds for tag in self.message.values)

    def asks_with(self, *kinds: str) -> list[str]:
        """The last clause of a longer message, if it has such a value, which may be for a second request."""
        values = [tag.span for tag in self.message.values if tag.kind in kinds]
        return [self.message.quote(span) for span in clauses(self.message)[1:][-1:] if covered(span, values)]

    def records(self, record: type[R]) -> list[R]:
        """The most recent listing of this type in the conversation, in the order shown."""
        return self._reader.seen.newest_listing(record)

    def latest(self, record: type[R]) -> R | None:
        loaded: list[Any] = self._reader.seen.load({record.kind: record})
        return loaded[-1][1] if loaded else None

    def catalogue(self, record: type[R]) -> list[R]:
        return [item for item in self._reader.catalogue if isinstance(item, record)]

    def pending(self, tool: Tool) -> dict[str, Any] | None:
        """The arguments of `tool`'s step that was waiting for an answer when this message came."""
        return self._reader.held(tool)

    def last(self, tool: Tool) -> Mapping[str, Any] | None:
        """The arguments with which `tool` was last planned in this conversation, by a model or not."""
        return self._reader.last.get(tool.name)

    def has_run(self, tool: Tool) -> bool:
        """Whether `tool` has been run for this message, as a preliminary step is."""
        return tool.name in self._ran

    def recent(self) -> list[dict[str, Any]]:
        """Each tool's last step in this conversation, newest first."""
        return [{"tool": name, **args} for name, args in reversed(list(self._reader.last.items()))]

    def read(self, tool: Tool) -> dict[str, Any]:
        """Those of `tool`'s arguments that the text states."""
        args: dict[str, Any] = {}
        for path, value in self._reader.read(self._intent, [tool]).stated.items():
            args = args if value is None else with_value(args, path, value)
        return args

    def reading(self, tool: Tool, *params: str, taken: Sequence[Span] = (), asked: bool = False) -> Reading:
        """What the text, without the stretches `taken`, says for these parameters and in which words.

        With `asked`, the text is read as the answer to a question about the first of them.
        """
        reader = replace(self._reader, asked=params[0]) if asked and params else self._reader
        return reader.read(self._intent, [tool], only=params, taken=taken)

    def spellings(self, *kinds: type[Record]) -> dict[tuple[str, Any], list[str]]:
        """By kind and id, what each of the catalogue's records of these types is called."""
        records = (record for kind in kinds for record in self.catalogue(kind))
        return {(record.kind, record.id): self._reader.vocabulary.spellings(record) for record in records}

    def names(self, spellings: Mapping[tuple[str, Any], Sequence[str]]) -> list[Tag]:
        """A tag for each of these that the text names. One in a story has the kind "told"."""
        tags = self.message.named(indexed(spellings), "name")
        read = [tag.span for tag in (*tags, *self.keywords, *self.message.values)]
        kept = weighed(self.message, tags, stories(self.message, read, self.familiar_words))
        kept = narrowed(self.message, tags, kept)
        story, spans = telling(self.message), [tag.span for tag in kept]
        told = (tag for tag in tags if covered(tag.span, story) and not covered(tag.span, spans))
        return [*kept, *(replace(tag, value=("told", "")) for tag in told)]

    def items(
        self,
        names: Names[Any],
        sorts: Mapping[str, str],
        known: Collection[str] = (),
        *,
        after_allergy: bool = False,
        shown: Mapping[Any, Collection[str]] | None = None,
    ) -> Items:
        """The things that the text lists. The keys of `names` are pairs of a kind and a name.

        `shown` has the names of those on screen, which may be called by their last word.
        """
        parts = parts_of(self.message, names, self._reader.vocabulary.cues(), sorts, known, shown)
        return Items(self.message, parts, after_allergy=after_allergy)

    def step(self, tool: Tool, **given: Any) -> dict[str, Any]:
        """A step for `tool`: `given`, over what the text states, over what was already settled."""
        unread = Selector(named=self.text)
        records = (p for p in tool.params.values() if p.record and p.required and p.mark != "latest")
        named = {param.name: [unread] if param.many else unread for param in records}
        reading = self._reader.read(self._intent, [tool])
        return tool.step(**named) | reading.steps(tool, self.pending(tool) or {})[0] | tool.step(**given)

    def propose_lists(self, usual: Tool | None = None) -> Proposal | None:
        """The reader's plan for a message that lists things for the intent's tools, or else None."""
        reader, takers = self._reader, list_takers(self._tools)
        listings = (listing_first(reader, self._intent, tool, self._tools) for tool in takers)
        if listing := next((each for each in listings if each and not self.has_run(each)), None):
            return (
                Proposal([listing.step()], preliminary=takers[0].name) if self.sure or self.likely else None
            )
        listed = Listing(reader, self._intent, takers).read(usual) if takers else None
        if listed is None or not (self.sure or self.likely or self.follow_up or listed.whole):
            return None
        if not listed.steps:
            struck = listed.strikes and not listed.unread
            return Proposal(then=DROP) if struck else Proposal(say="notes.left_alone", unread=listed.unread)
        return Proposal(
            listed.steps, unread=listed.unread, read=listed.used, whole=listed.whole, definite=True
        )

    def propose(self, tool: Tool, **held: Any) -> Proposal | None:
        """All that the reader would plan for `tool`: any search before it, and what it leaves unread.

        `held` are values for the tool or its search, which count unless the text states others. If the intent
        is only a guess, it gives None unless the message goes on from the last one with a value.
        """
        reader, intent = self._reader, self._intent
        moved, nudging = nudged(reader, chain(tool, self._tools)[0]) if self.follow_up else ({}, [])
        probable, own_words = (
            self.sure or self.likely or bool(moved),
            pull(reader, intent, reader.vocabulary.intents) >= PLAIN,
        )
        probable = probable or (
            own_words and bool(aliases_of(reader, intent)) and not self.message.in_question((0, 1))
        )
        if not (probable or own_words or self.follow_up):
            return None
        if is_declined(reader, intent, tool):
            if showing := shown_instead(reader, chain(tool, self._tools)[0]):
                return Proposal(then=showing)
            declining = Proposal(read=self.declining)
            return (
                replace(declining, then=DROP)
                if self.pending(tool) is not None
                else replace(declining, say="notes.left_alone")
            )
        if showing := listing_asked_for(reader, tool):
            return Proposal(then=showing)
        if tool.writes and (is_denied(reader, intent) or is_for_another(reader, intent, tool)):
            return None
        if (listing := listing_first(reader, intent, tool, self._tools)) and not self.has_run(listing):
            return Proposal([listing.step()], preliminary=tool.name)
        chosen = choose(reader, intent, tool, self._tools, to_jsonable_python(moved | held), self._ran)
        if chosen.awaits_results and probable and not self.has_run(chain(tool, self._tools)[0]):
            return Proposal(chosen.steps[:1], preliminary=tool.name)
        reading = chosen.reading
        stated = bool(reading.stated or reading.unclear)
        if not (probable or (stated and self.follow_up) or (own_words and reading.whole)):
            return None
        # Plain words alone may resemble an intent's examples, but they ask for nothing.
        worded = is_named(reader, intent, tool) if tool.writes else bool(self.message.leftover(()))
        # The same results again are seldom what is wanted.
        repeats = reader.search is tool and bool(tool.params)
        asks = is_new_search(reader, tool, reading) if repeats else stated or self._chosen or worded
        is_settled = worded or self.follow_up or self._chosen
        unread = reading.unread or unexplained(reader, intent, tool, reading, names_action=is_settled)
        read = [*reading.used, *nudging, *aliases_of(reader, intent)]
        if asked_about := topics(reader, tool, reading):
            read += asked_about
            unread = unread_in(self.message, read, self.everyday_words)
        return Proposal(
            chosen.steps,
            unread=unread,
            read=[*read, *reasons(reader, tool, self._tools, reading, read)]
            if worded and not reading.whole
            else read,
            unsure=[] if reading.doubtful else None,
            guessed=not (self.follow_up or self.sure),
            whole=reading.whole and asks,
            definite=stated,
        )


def _holds(value: Any, earlier: Any) -> bool:
    if isinstance(value, list) and isinstance(earlier, list):
        return all(each in value for each in earlier)
    return not earlier or value == earlier


DeclaredPlan = Callable[[Request], Proposal | Sequence[StepDict] | None]
"""A pure function. It returns None when the message holds nothing that it can use."""
