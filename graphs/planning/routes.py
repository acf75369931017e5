"""Which intent a message is for, by what the router makes of it and what the reader finds in it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations

from ...tools import Tool
from ..definition.assistant import Intent
from ..definition.edition import Edition
from ..reading.answers import is_more_than_ok, yes_or_no
from ..routing.router import Ranking
from ..state import Route
from ..understanding.actions import FAINT, PLAIN, is_request, pull
from ..understanding.background import is_told_apart
from ..understanding.choosing import asks_for_others, candidates, choose
from ..understanding.fields import field_question
from ..understanding.following import clauses
from ..understanding.nudging import nudged
from ..understanding.reader import Reader
from .declared import PROBABLE

_PER_VALUE, _RANKED_FIRST, _IN_CONTEXT, _LEAD = 0.35, 0.3, 0.2, 0.25
_BEYOND_ALIASES = 0.95


@dataclass(frozen=True)
class _Fit:
    pull: float
    values: int
    whole: bool


def route_for(ranking: Ranking, reader: Reader, edition: Edition, current: str, offered: str) -> Route:
    """`current` is the intent of the last turn, and `offered` one that the last reply has proposed."""
    intents = edition.assistant.by_name
    declared = [intent.name for intent in edition.assistant.intents]
    owner = "" if ranking.also else _owner_of_fields(reader, edition, current)
    if owner and not (
        ranking.sure and ranking.intent != owner and pull(reader, ranking.intent, declared) >= 2 * PLAIN
    ):
        return Route(intent=owner, how="field")
    context = [
        name
        for name in (
            current if reader.pending else offered,
            _searching(reader, edition),
            next_write(reader, edition),
        )
        if name in intents
    ]
    aliased = [name for name in declared if reader.vocabulary.aliases(name)]
    names = list(dict.fromkeys((*context, *ranking.ranked[:3], *aliased)))
    fit_of = cache(lambda name: _fit(reader, edition, name, declared))  # a sure route needs few of them

    def besides(one: str) -> Iterator[_Fit]:
        return (fit_of(name) for name in names if name != one)

    confidence = round(ranking.confidence, 3)

    if offered in names and all(fit.pull < 3 * PLAIN for fit in besides(offered)):
        return Route(intent=offered, how="read", confidence=confidence)
    # Values and corrections with no words for any request go on with what is under discussion.
    # After "that sounds good", they are for the write that follows the search.
    opening = "".join(reader.message.text[slice(*span)] for span in clauses(reader.message)[:1])
    approves = not reader.pending and yes_or_no(opening) and is_more_than_ok(opening)
    going_on = max(context[:: -1 if approves else 1], key=lambda name: fit_of(name).values, default="")
    searching = _searching(reader, edition)
    if (
        searching
        and not callable(intents[searching].plan)
        and not edition.can_write(searching)
        and asks_for_others(reader, searching)
    ):
        return Route(intent=searching, how="read", confidence=confidence)
    # "Anything later?" answers the open question, so an aside that only resembles a request does not end it.
    is_open = bool(reader.pending) and current in names
    if is_open and reader.search and not (ranking.also or any(fit.pull >= FAINT for fit in besides(current))):
        # A change to a record would have been named. A call for help may come in any words.
        changes = any(tool.writes and tool.selects for tool in edition.subset(ranking.intent).values())
        if changes and ranking.intent != current and nudged(reader, reader.search)[1]:
            return _guess(ranking, [current], current, edition, likely=current)
    if going_on and fit_of(going_on).values and not ranking.also:
        rivals = besides(going_on)
        if all(
            fit.pull < FAINT or (fit.pull < PLAIN and fit.values < fit_of(going_on).values) for fit in rivals
        ) and (
            not ranking.sure
            or (fit_of(ranking.intent).values <= fit_of(going_on).values and intents[ranking.intent].tools)
        ):
            if fit_of(going_on).whole or (ranking.sure and going_on == ranking.intent):
                return Route(
                    intent=going_on,
                    how="sure" if ranking.sure and going_on == ranking.intent else "read",
                    confidence=confidence,
                )
            return _guess(ranking, [going_on], current, edition, likely=going_on)
    if (
        is_open
        and fit_of(current).values > 1
        and all(fit_of(current).values > f.values for f in besides(current))
    ):
        return _guess(ranking, [current], current, edition, likely=current)
    # The router goes by resemblance, and may be sure of an intent for which the message has no word.
    outspoken = aliased and fit_of(ranking.intent).pull < FAINT and any(fit_of(n).pull >= 1 for n in names)
    if ranking.sure and (ranking.also or not outspoken):
        return Route(intent=ranking.intent, confidence=confidence)
    if confidence >= _BEYOND_ALIASES:  # an alias may only be a word in passing
        return _guess(ranking, [ranking.intent], current, edition, likely=ranking.intent)

    def score(name: str) -> float:
        first = _RANKED_FIRST * (name == ranking.intent and ranking.in_scope)
        return fit_of(name).pull + _PER_VALUE * fit_of(name).values + first + _IN_CONTEXT * (name in context)

    best, *rest = sorted(names, key=score, reverse=True)
    fit, leads = fit_of(best), all(score(best) - score(other) >= _LEAD for other in rest)
    agreed = best == ranking.intent and ranking.in_scope and fit.pull >= FAINT
    requested = is_request(reader, best, list(edition.subset(best).values()))
    if leads and fit.pull >= PLAIN and (fit.whole or (requested and best == ranking.intent)):
        return Route(intent=best, how="read", confidence=confidence)
    has_words = fit.pull >= PLAIN and (ranking.in_scope or fit.pull >= 1 or fit.values)
    if agreed or (leads and (has_words or fit.values > 1)):
        return _guess(ranking, [best], current, edition, likely=best)
    return _guess(ranking, [current] * bool(reader.pending), current, edition)


def taking_over(reader: Reader, edition: Edition, routed: str) -> str:
    """The intent that comes `ahead_of` the routed one, if a clause of its own has a word for it."""
    for intent in (each for each in edition.assistant.intents if routed in each.ahead_of):
        message = reader.message
        tags = [tag for tag in message.named(reader.vocabulary.keywords, "keyword") if tag.wanted]
        kinds = {kind for tool in edition.subset(routed).values() for kind in tool.selects.values()}
        # In "my cough medicine" the word only says which record is meant.
        nouns = {start for kind in kinds for start, _ in message.find(reader.vocabulary.nouns(kind))}
        own = [t.span for t in tags if t.value == intent.name and nouns.isdisjoint((t.end, t.end + 1))]
        if is_told_apart(message, own, [tag.span for tag in tags if tag.value == routed]):
            return intent.name
    return ""


def next_write(reader: Reader, edition: Edition) -> str:
    """The one intent whose write goes on from the search under discussion."""
    search = reader.search
    if search is None or not search.params:
        return ""
    found = [intent.name for intent in edition.assistant.intents if _follows(intent, search)]
    return found[0] if len(found) == 1 else ""


def _follows(intent: Intent, search: Tool) -> bool:
    names = {*search.params, *(field for kind in search.yields.values() for field in kind.model_fields)}
    return not callable(intent.plan) and any(
        tool.writes and not (tool.selects.keys().isdisjoint(search.yields) and names.isdisjoint(tool.params))
        for tool in intent.tools
    )


def as_one_request(ranking: Ranking, edition: Edition, waiting: str) -> Ranking:
    """ "I want to book, so find me one" asks for a search, from which the write can then go on.

    If that write's intent is `waiting` for an answer, the message only corrects it.
    """
    intents = edition.assistant.by_name
    pair = [intents[name] for name in (ranking.intent, *ranking.also) if name in intents]
    for search, write in permutations(pair) if len(pair) == 2 else ():
        feeds = any(tool.params and _follows(write, tool) for tool in search.tools)
        if feeds and not edition.can_write(search.name) and (write.name == waiting or write is pair[0]):
            return replace(
                ranking, intent=waiting if write.name == waiting else search.name, also=(), clauses=()
            )
    return ranking


def _searching(reader: Reader, edition: Edition) -> str:
    search = reader.search
    holders = (
        i.name
        for i in edition.assistant.intents
        if search and search.params and search.name in edition.subset(i.name)
    )
    return min(holders, key=edition.can_write, default="")


def _owner_of_fields(reader: Reader, edition: Edition, current: str) -> str:
    """For a question about a record's field, the intent that could read that record again."""
    asked = field_question(reader)
    asked = asked if asked and (asked.whole or not edition.has_model) else None
    sources = (
        {entry.source.tool for entry in reader.seen.remembered(asked.records) if entry.source}
        if asked
        else set()
    )
    intents = sorted(edition.assistant.intents, key=lambda intent: intent.name != current)
    owner = next(
        (
            i
            for i in intents
            if asked and (sources & edition.subset(i.name).keys() if sources else i.name == current)
        ),
        None,
    )
    return (
        owner.name if owner and not callable(owner.plan) and not (owner.prose and edition.has_model) else ""
    )


def _fit(reader: Reader, edition: Edition, name: str, declared: list[str]) -> _Fit:
    intent, tools = edition.assistant.by_name[name], list(edition.subset(name).values())
    meant = candidates(
        reader, tools, edition.tools[intent.plan.name] if isinstance(intent.plan, Tool) else None
    )
    if len(meant) != 1:
        return _Fit(pull(reader, name, declared), 0, False)
    reading = choose(reader, name, meant[0], tools).reading
    values = len({path for path, value in reading.stated.items() if value is not None} | {*reading.unclear})
    return _Fit(pull(reader, name, declared, reading.used), values, reading.whole)


def _guess(ranking: Ranking, first: list[str], current: str, edition: Edition, likely: str = "") -> Route:
    """Intents to try when nothing is sure. The planner confirms the first or names the right one."""
    intents, guesses = edition.assistant.by_name, list(ranking.ranked[:2])
    if not ranking.in_scope:
        guesses[:0] = [name for name, intent in intents.items() if not intent.tools and not intent.handover][
            :1
        ]
    if current in intents and (intents[current].tools or intents[current].prose):
        stays = not ranking.in_scope or (current in guesses and ranking.confidence < PROBABLE)
        guesses.insert(0 if stays else 1, current)
    intent, *others = dict.fromkeys(name for name in (*first, *guesses) if name in intents)
    if intents[intent].handover and edition.has_model and current in intents and intents[current].prose:
        # The model that is talking can hand over too, whereas a handover's could not go on talking.
        intent, *others = dict.fromkeys((current, intent, *others))
    resembles = list(ranking.ranked[:2]) * ranking.in_scope
    return Route(
        intent=intent,
        how="follow_up" if intent == current else "unsure",
        confidence=round(max(ranking.confidence, PROBABLE) if likely else ranking.confidence, 3),
        likely=list(dict.fromkeys([likely, *resembles]))[:2] if likely else resembles,
        guesses=others,
    )
