"""Choosing which of an intent's tools a message asks for, with the search that has to come first."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from ...tools import Selector, Tool, where
from ...tools.definition.annotations import bare, field_types
from ...tools.definition.records import visible_fields
from ..reading.words import covered, is_ordinary, is_proper
from .message import CUES
from .reader import Reader, Reading, selector
from .vocabulary import naming_fields

NOTHING = selector([], every=False)


@dataclass(frozen=True)
class Chosen:
    steps: list[dict[str, Any]]
    reading: Reading
    awaits_results: bool = False
    """The message names something that its search may find, so it is to be read again after that."""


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
    aliased = [tool for tool in tools if reader.asking(reader.vocabulary.aliases(tool.name))]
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
        tool: len(reader.asking(own - frozenset.intersection(*verbs.values()))) for tool, own in verbs.items()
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
        for span in reader.asking(own.difference(*(each for each in words.values() if each is not own))):
            if reader.message.tag("", None, span).wanted:
                asked.setdefault(reader.message.request_of(span), tool)
    return list(dict.fromkeys(asked[at] for at in sorted(asked)))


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


def sought(reader: Reader) -> str:
    """The intent with a search to which the message gives several values, and says nothing else."""
    for name, tools in reader.vocabulary.intents.items():
        searches = (tool for tool in tools if len(tool.params) > 1 and not (tool.writes or tool.selects))
        readings = (reader.read(name, [tool]) for tool in searches)
        if any(each.whole and sum(v is not None for v in each.stated.values()) > 1 for each in readings):
            return name
    return ""


def is_new_search(reader: Reader, tool: Tool, reading: Reading) -> bool:
    """A question that only names a flag, as "are pets allowed?" does, may be about a result."""
    message, last = reader.message, reader.last.get(tool.name) or {}
    changed = [value for path, value in reading.stated.items() if value != last.get(path)]
    only_flags = all(isinstance(value, bool) for value in changed) and message.in_question((0, 1))
    # "Anything else on Friday?" does not say whether a keyword that was chosen earlier still holds.
    keywords = (s for s in reader.vocabulary.slots(tool, {}) if "option" in s.kinds and not s.param.required)
    is_narrow = any(s.path not in reading.stated and (last.get(s.path) or s.param.default) for s in keywords)
    return bool(changed) and not (only_flags or (is_narrow and message.find(CUES["others"])))


def listing_first(reader: Reader, intent: str, tool: Tool, tools: Sequence[Tool]) -> Tool | None:
    """The listing to run before the message can be read, because it may speak of those records."""
    message, common = reader.message, reader.vocabulary.known(intent).difference(reader.vocabulary.instances)
    if not (message.values or message.leftover((), common, correcting=True)):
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
    reader: Reader,
    intent: str,
    tool: Tool,
    tools: Sequence[Tool],
    held: Mapping[str, Any] | None = None,
    ran: Collection[str] = (),
) -> Chosen:
    """The steps for a tool. A message may pick one of the records on screen, or search for others.

    `ran` are the tools that have already been run for this message.
    """
    *searches, _ = chain(tool, tools)
    own = reader.held(tool) or {}
    if not searches:
        reading = reader.read(intent, [tool], held)
        return Chosen(reading.steps(tool, {**own, **(held or {})}), reading)
    [search] = searches
    shown = reader.search is search
    if shown and search.name in ran:
        return _among_results(reader, intent, search, tool)
    direct = reader.read(intent, [tool]) if shown else None
    picks = direct and any(_picks(direct.stated.get(p.name)) for p in tool.params.values() if p.record)
    # A name that the last search left out may be found by one with no filter.
    if (
        direct
        and (
            NOTHING in direct.stated.values()
            or (not picks and _has_stray_name(reader, intent, search, direct))
        )
        and not any(p.required for p in search.params.values())
    ):
        unfiltered = not any(value is not None for value in reader.last[search.name].values())
        if not (unfiltered or reader.message.places or reader.pending):
            shown, direct = False, None
    before = {**(reader.held(search) or (_narrowed(reader, search, own) if shown else {})), **(held or {})}
    joint = reader.read(intent, [search, tool], before)
    if any(joint.stated.get(name) for kind in search.yields.values() for name in naming_fields(kind)):
        before = {k: v for k, v in before.items() if k in (held or {}) or search.params[k].required}
    asks_more = held or any(search.param_at(path) for path in (*joint.stated, *joint.unclear))
    if direct and (
        not asks_more or (picks and len(direct.unread) <= len(joint.unread) and direct.whole >= joint.whole)
    ):
        return Chosen(direct.steps(tool, own), direct)
    awaits_results = _has_stray_name(reader, intent, search, joint)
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
    return Chosen([*joint.steps(search, before)[:1], *joint.steps(tool, kept)], joint, awaits_results)


def _has_stray_name(reader: Reader, intent: str, search: Tool, reading: Reading) -> bool:
    """Whether a word that may be a name is left over, where the search finds things that have names."""
    if not any(map(naming_fields, search.yields.values())):
        return False
    message = reader.message
    left = message.leftover(reading.used, reader.vocabulary.known(intent))
    words = (word for word in left if word.text.isalpha() and not message.inside_value(word.span))
    return any(
        (word.capital and not word.opens)
        or (word.text.isascii() and (is_proper(word.text) or not is_ordinary(word.text)))
        for word in words
    )


def _among_results(reader: Reader, intent: str, search: Tool, tool: Tool) -> Chosen:
    """The write, once the message's own search has run. A name that fits no result leaves the choice open."""
    joint, own = reader.read(intent, [search, tool]), reader.held(tool) or {}
    moments = [tag.span for tag in reader.message.values if tag.kind in ("date", "period", "time", "part")]
    filters = [s for path, s in joint.places.items() if not (tool.param_at(path) or covered(s, moments))]
    reading = reader.read(intent, [tool], taken=filters)
    fed = [p.name for p in tool.params.values() if p.record and p.record.kind in search.yields]
    if NOTHING not in reading.stated.values() and _has_stray_name(reader, intent, search, reading):
        stated = {path: value for path, value in reading.stated.items() if path not in fed}
        reading = replace(reading, stated=stated, unclear=[*reading.unclear, *fed])
    return Chosen(reading.steps(tool, {name: own[name] for name in own if name not in fed}), reading)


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
