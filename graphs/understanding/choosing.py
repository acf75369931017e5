"""Choosing which of an intent's tools a message asks for, with the search that has to come first."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ...prompts.words import is_hangul
from ...tools import Selector, Tool, where
from ...tools.definition.annotations import bare, field_types
from ...tools.definition.records import visible_fields
from ..reading import declined
from ..reading.lexicon import GRAMMAR
from ..reading.tense import is_past_form
from ..reading.words import EVERYDAY, Span, Word, covered, is_ordinary, stem
from .background import is_own_promise
from .following import clauses
from .message import CUES, LOGIC, Message, clause
from .reader import Reader, Reading, selector
from .vocabulary import cues_for

FAINT, PLAIN = 0.15, 0.3
"""How strongly a message's words must `pull` towards an intent to count at all, and to choose it."""
NOTHING = selector([], every=False)


@dataclass(frozen=True)
class Chosen:
    steps: list[dict[str, Any]]
    reading: Reading


def source_of(kind: str, tools: Iterable[Tool]) -> Tool | None:
    """The read that lists this kind of record without being told anything."""
    reads = [
        t
        for t in tools
        if not t.writes and kind in t.yields and not any(p.required for p in t.params.values())
    ]
    return min(reads, key=lambda tool: len(tool.params), default=None)


def candidates(reader: Reader, tools: Sequence[Tool], usual: Tool | None) -> list[Tool]:
    """The tools that the message may ask for: one that it names, one that waits, or else the usual ones."""
    aliased = [tool for tool in tools if _wanted(reader, reader.vocabulary.aliases(tool.name))]
    feeds = {kind for tool in tools for kind in tool.selects}
    reads = (
        [tool for tool in tools if feeds.isdisjoint(tool.yields)] if not any(t.writes for t in tools) else []
    )
    found = (
        [usual]
        if usual
        else [tool for tool in tools if tool.writes] or [*tools[:1], *(t for t in reads if t is not tools[0])]
    )
    verbs = {tool: reader.vocabulary.verbs(tool) for tool in found}
    hits = {
        tool: len(_wanted(reader, own - frozenset.intersection(*verbs.values())))
        for tool, own in verbs.items()
    }
    named = [tool for tool in found if hits[tool] == max(hits.values()) > 0]
    waiting = [tool for tool in found if reader.held(tool) is not None]
    meant = aliased or named or waiting or found
    return meant if any(tool.writes for tool in meant) else meant[:1]


def asked_together(reader: Reader, tools: Sequence[Tool]) -> list[Tool]:
    """The reads that a message asks for one after another, as "the prices and the reviews" does."""
    vocabulary, asked = reader.vocabulary, dict[int, Tool]()
    words = {
        tool: {
            *vocabulary.aliases(tool.name),
            *(n for kind in tool.yields.values() for n in vocabulary.nouns(kind).phrases),
        }
        for tool in tools
        if not tool.writes
    }
    for tool, own in words.items():
        for span in _wanted(reader, own.difference(*(each for each in words.values() if each is not own))):
            if reader.message.tag("", None, span).wanted:
                asked.setdefault(reader.message.request_of(span), tool)
    return list(dict.fromkeys(asked[at] for at in sorted(asked)))


def is_request(reader: Reader, intent: str, tools: Sequence[Tool]) -> bool:
    """Whether the message plainly asks for the intent's action, not about it: its verb leads a sentence."""
    message, vocabulary = reader.message, reader.vocabulary
    own = (verb for tool in tools if tool.writes for verb in vocabulary.verbs(tool))
    wondering = message.find(CUES["wondering"])

    def leads(span: Span) -> bool:
        before = list(clause(message.before(span)))
        if is_hangul(message.text[span[0]]):
            return not wondering and not any(word.text in LOGIC for word in message.within(span))
        plain = all(word.is_plain and word.text not in (*LOGIC, *EVERYDAY["determiners"]) for word in before)
        return plain and not any(covered(word.span, wondering) for word in before)

    return any(
        map(leads, _wanted(reader, {*own, *vocabulary.aliases(intent), *vocabulary.actions(intent)}))
    ) and any(tool.writes for tool in tools)


def wonders(message: Message, tools: Sequence[Tool]) -> bool:
    """Whether it asks how things are, rather than for one of these writes or for what a search would find."""
    asks = (
        message.find(CUES["wondering"]) and message.in_question((0, 1)) and not message.find(CUES["how_to"])
    )
    writes = [tool for tool in tools if tool.writes]
    return bool(
        asks and writes and not message.values and all(len(chain(tool, tools)) == 1 for tool in writes)
    )


def is_named(reader: Reader, intent: str, tool: Tool) -> bool:
    """Whether the message has a word for the action itself, which "that flat sounds good" has not."""
    vocabulary = reader.vocabulary
    return bool(
        _wanted(reader, {*vocabulary.verbs(tool), *vocabulary.aliases(intent), *vocabulary.actions(intent)})
    )


def unexplained(
    reader: Reader, intent: str, tool: Tool, reading: Reading, *, names_action: bool
) -> list[str]:
    """Leftover words that may change the request: another verb than the write's, or what narrows a read."""
    message, vocabulary = reader.message, reader.vocabulary
    left = [w for w in message.leftover(reading.used, vocabulary.known(intent)) if w.text.isascii()]
    if tool.writes:
        spans = [] if names_action else [*reading.places.values(), *reading.used]
        near = {word for span in spans for word in (*message.before(span)[:1], *message.after(span)[:1])}
    else:
        spans = [span for kind in tool.yields.values() for span in message.find(vocabulary.nouns(kind))]
        near = {word for span in spans for word in message.before(span)[:1] if not word.opens}
        near -= {word for word in near if covered(word.span, message.find(CUES["widening"]))}
        near |= {word for word in left if word.capital and not word.opens and not tool.params}
    return [message.quote(word.span) for word in left if word in near and word.text not in LOGIC]


def is_declined(reader: Reader, intent: str, tool: Tool) -> bool:
    """Whether the message names the action only to turn it down, as "don't renew it" does."""
    vocabulary, message = reader.vocabulary, reader.message
    words = frozenset({*vocabulary.verbs(tool), *vocabulary.aliases(intent), *intent.split("_")[:1]})
    nouns = [span for record in tool.selects.values() for span in message.find(vocabulary.nouns(record))]
    spans = [span for span in message.find(cues_for(words)) if not covered(span, nouns)]
    return tool.writes and bool(spans) and all(declined(message.text, *span) for span in spans)


def shown_instead(reader: Reader, tool: Tool) -> str:
    """After "don't cancel them", "just show them" is for the intent that only lists those records."""
    return _lister(reader, tool.selects) if _wanted(reader, reader.vocabulary.actions("show")) else ""


def listing_asked_for(reader: Reader, tool: Tool) -> str:
    """ "Do I have anything booked?" and "I booked it" only tell of the write, so they are for its listing."""
    message = reader.message
    if tool.writes and _is_only_told(reader, tool):
        return _lister(reader, tool.yields | tool.selects)
    verbs = [word for span in _wanted(reader, reader.vocabulary.verbs(tool)) for word in message.within(span)]
    asks = any(covered(span, message.find(CUES["wondering"])) for w in verbs for span in _opening(message, w))
    stative = verbs and all(word.text.endswith("ed") for word in verbs)
    return _lister(reader, tool.yields) if tool.writes and asks and stative else ""


def _is_only_told(reader: Reader, tool: Tool) -> bool:
    """Whether its verb is only in the past. "I want it cancelled" and "it was never sent" ask for it."""
    message, vocabulary = reader.message, reader.vocabulary
    own = (name for name, tools in vocabulary.intents.items() if tool in tools)
    spans = _wanted(reader, {*vocabulary.verbs(tool), *(w for name in own for w in vocabulary.aliases(name))})

    states = message.find(CUES["resulting"])

    def is_told(span: Span) -> bool:
        verb = message.within(span)[-1]
        lead = [w.text for w in clause(message.before(span)) if w.text not in GRAMMAR["past"]["adverbs"]]
        if is_hangul(verb.text[0]):
            return covered(verb.span, states) or (
                is_past_form(verb) and "셨" not in verb.text
            )  # the honorific tells what we did
        is_asked = lead[1:2] == ["did"]
        return is_asked or (is_past_form(verb) and any(word in EVERYDAY["before_told"] for word in lead[:1]))

    is_state = any(covered(span, clauses(message)[-1:]) for span in states)
    return (
        bool(spans or is_state)
        and all(map(is_told, spans))
        and not (message.find(CUES["denials"]) or reader.pending)
    )


def is_for_another(reader: Reader, intent: str, tool: Tool) -> bool:
    """Whether the write's verb has an object that it cannot take: "send a parcel", "I'll call you"."""
    message, vocabulary = reader.message, reader.vocabulary
    spans = _wanted(
        reader, {*vocabulary.verbs(tool), *vocabulary.aliases(intent), *vocabulary.actions(intent)}
    )
    promised = is_own_promise(message, {alias.split()[0] for alias in vocabulary.aliases(intent)})
    if tool.writes and promised and not (tool.selects or _wanted(reader, {*vocabulary.aliases(intent)})):
        return True
    if not (tool.writes and spans) or any(message.find(vocabulary.nouns(k)) for k in tool.selects.values()):
        return False
    kinds = {kind for each in reader.tools.values() for kind in each.selects.values()} if tool.selects else ()
    others = [span for kind in kinds for span in message.find(vocabulary.nouns(kind))]
    unknown = message.leftover((), vocabulary.familiar(intent))
    takes_only_records = all(param.record for param in tool.params.values())

    def is_foreign(verb: Span) -> bool:
        is_english = message.text[verb[0]].isascii()
        beside = list(clause(message.after(verb) if is_english else message.before(verb)))
        nouns = [word for word in beside[:3] if not word.is_plain][:1]
        lead = {word.text for word in beside[:2]}
        # A record that exists already is not "a" something.
        is_new = tool.selects and takes_only_records and lead & {"a", "an"} and not tool.yields
        return [word.text for word in beside[:1]] == ["you"] or any(
            noun in unknown and (covered(noun.span, others) or (is_new and is_ordinary(noun.text)))
            for noun in nouns
        )

    return all(map(is_foreign, spans))


def _opening(message: Message, word: Word) -> list[Span]:
    return [first.span for first in list(clause(message.before(word.span)))[-1:]]


def _lister(reader: Reader, kinds: Collection[str]) -> str:
    """The intent that lists such records and changes nothing."""
    listing = (
        name
        for name, tools in reader.vocabulary.intents.items()
        if not any(each.writes for each in tools) and any(each.yields.keys() & set(kinds) for each in tools)
    )
    return next(listing, "")


def undoing(reader: Reader) -> str:
    """The intent that the message names, if its write takes what the last write has made."""
    last, vocabulary = reader.tools.get(next(reversed(list(reader.last)), "")), reader.vocabulary
    named = (
        name
        for name, tools in vocabulary.intents.items()
        for tool in tools
        if last and last.writes and tool.writes and not tool.selects.keys().isdisjoint(last.yields)
        if _wanted(reader, {*vocabulary.verbs(tool), *vocabulary.aliases(tool.name.partition("_")[0])})
    )
    return next(named, "")


def is_denied(reader: Reader, intent: str) -> bool:
    """Whether all of a glossed message is a denial, as none of the intent's examples is.

    A gloss may not know the action's verb, so it cannot tell "I don't want one" from "mine doesn't work".
    """
    vocabulary = reader.vocabulary
    examples = vocabulary.written(f"intents.{intent}.examples") if reader.message.is_denial else []
    return bool(examples) and not any(vocabulary.tagged(each, reader.today).is_denial for each in examples)


def asks_for_others(reader: Reader, intent: str) -> bool:
    """Whether the message only asks what else the search under discussion has found."""
    search, message = reader.search, reader.message
    details = message.find(CUES["more_about"])
    if (
        search is None
        or reader.pending
        or all(covered(span, details) for span in message.find(CUES["others"]))
    ):
        return False
    reading = reader.read(intent, [search])
    return (
        reading.whole
        and not reading.stated
        and not any(param.base is int and param.name == "page" for param in search.params.values())
    )


def listing_first(reader: Reader, intent: str, tool: Tool, tools: Sequence[Tool]) -> Tool | None:
    """The listing to run before the message can be read, because it may speak of those records."""
    message = reader.message
    if not (message.values or message.leftover((), reader.vocabulary.known(intent), correcting=True)):
        return None
    for kind in (kind for each in chain(tool, tools) for kind in each.selects):
        source = source_of(kind, tools)
        fresh = any(entry.fresh for entry in reader.seen.entries if entry.kind == kind)
        # A place counts in the list that they saw, which a new listing would replace.
        fresh = fresh or bool(message.places and reader.search and kind in reader.search.yields)
        if source and not (source.params or fresh or any(record.kind == kind for record in reader.catalogue)):
            return source
    return None


def choose(
    reader: Reader, intent: str, tool: Tool, tools: Sequence[Tool], held: Mapping[str, Any] | None = None
) -> Chosen:
    """The steps for a tool. A message may pick one of the records on screen, or search for others."""
    *searches, _ = chain(tool, tools)
    own = reader.held(tool) or {}
    if not searches:
        reading = reader.read(intent, [tool], held)
        return Chosen(reading.steps(tool, {**own, **(held or {})}), reading)
    [search] = searches
    shown = reader.search is search
    direct = reader.read(intent, [tool]) if shown else None
    # A name that the last search left out may be found by one with no filter.
    if direct and NOTHING in direct.stated.values() and not any(p.required for p in search.params.values()):
        unfiltered = not any(value is not None for value in reader.last[search.name].values())
        if not (unfiltered or reader.message.places or reader.pending):
            shown, direct = False, None
    picks = direct and any(_picks(direct.stated.get(p.name)) for p in tool.params.values() if p.record)
    before = {**(reader.held(search) or (_narrowed(reader, search, own) if shown else {})), **(held or {})}
    joint = reader.read(intent, [search, tool], before)
    asks_more = held or any(search.param_at(path) for path in (*joint.stated, *joint.unclear))
    if direct and (
        not asks_more or (picks and len(direct.unread) <= len(joint.unread) and direct.whole >= joint.whole)
    ):
        return Chosen(direct.steps(tool, own), direct)
    kept = {
        name: value
        for name, value in own.items()
        if not (record := tool.params[name].record) or record.kind not in search.yields
    }
    if not asks_more and (left := reader.message.leftover(joint.used, reader.vocabulary.known(intent))):
        # The words that no filter takes may name one of the records that the search will find.
        fed = (p for p in tool.params.values() if p.record and p.record.kind in search.yields and not p.many)
        named = {param.name: {"named": reader.text} for param in fed if param.required}
        kept |= named
        left = [word for word in left if not reader.message.inside_value(word.span)]
        names = left if len(left) == 1 else [word for word in left if word.capital and not word.opens]
        joint.used += [word.span for word in names if named]
    kept |= _earliest(reader, tool, search, joint)
    return Chosen([*joint.steps(search, before)[:1], *joint.steps(tool, kept)], joint)


def _earliest(reader: Reader, tool: Tool, search: Tool, reading: Reading) -> dict[str, Any]:
    """ "The earliest slot" picks among results that have yet to be found."""
    message = reader.message
    taken = [*reading.used, *message.find(CUES["not_soonest"])]
    spans = [
        s for s in message.find(CUES["soonest"]) if message.tag("", None, s).wanted and not covered(s, taken)
    ]
    for param in (p for p in tool.params.values() if spans and p.record and p.record.kind in search.yields):
        assert param.record
        kinds = field_types(param.record)
        if moments := [name for name in visible_fields(param.record) if bare(kinds[name]) is datetime]:
            reading.used += spans
            return {param.name: where((moments[0], "min", "")).model_dump(exclude_defaults=True)}
    return {}


def pull(reader: Reader, intent: str, others: Collection[str], used: Sequence[Span] = ()) -> float:
    """How strongly the message's words belong to this intent rather than to any of the others."""
    vocabulary = reader.vocabulary
    rivals = [vocabulary.weights(other) for other in others if other != intent]
    stems = {stem(word.text) for word in reader.message.leftover(used)}
    own = vocabulary.weights(intent)
    lead = sum(
        max(0, own[word] - max((rival.get(word, 0) for rival in rivals), default=0))
        for word in stems & own.keys()
    )
    # The verb of an intent's name, or one like it, says more than how often its examples happen to use it.
    verbs = vocabulary.actions(intent).difference(
        *(vocabulary.actions(other) for other in others if other != intent)
    )
    lead += 0.5 * any(not covered(span, used) for span in _wanted(reader, verbs))
    return lead + bool(aliases_of(reader, intent))


def aliases_of(reader: Reader, intent: str) -> list[Span]:
    return _wanted(reader, reader.vocabulary.aliases(intent))


def _wanted(reader: Reader, words: Iterable[str]) -> list[Span]:
    message = reader.message
    spans = (span for span in message.find(cues_for(frozenset(words))) if not covered(span, message.thanks))
    return [span for span in spans if not declined(message.text, *span)]


def chain(tool: Tool, tools: Sequence[Tool]) -> list[Tool]:
    """The tool, after the search that finds what it takes, if no plain listing does."""
    for param in (
        param for param in tool.params.values() if param.record and param.required and param.mark != "latest"
    ):
        assert param.record
        reads = [
            t
            for t in tools
            if t is not tool and not t.writes and param.record.kind in t.yields.keys() - t.selects.keys()
        ]
        if reads and all(read.params for read in reads):
            return [reads[0], tool]
    return [tool]


def _picks(selector: Any) -> bool:
    """Whether it settles on records, rather than leaving none or several to choose from."""
    return bool(selector) and (not isinstance(selector, dict) or "among" not in selector or "all" in selector)


def _narrowed(reader: Reader, search: Tool, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """The last search. Once one of its results has been chosen, "make it four" keeps that one's day."""
    args = dict(reader.last[search.name])
    ids = {
        Selector.model_validate(value).record_id
        for value in chosen.values()
        if isinstance(value, dict) and "where" in value
    }
    moments = [
        value
        for record in reader.results
        if record.id in ids
        for _, value in record
        if isinstance(value, datetime)
    ]
    days = [
        slot.path
        for slot in reader.vocabulary.slots(search, {})
        if "date" in slot.kinds and not slot.param.required
    ]
    return args | dict.fromkeys(days) | {days[0]: moments[0].date().isoformat()} if moments and days else args
