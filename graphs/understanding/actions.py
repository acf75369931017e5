"""What a message says of an intent's action: it asks for it, declines it, tells of it, or means another."""

from collections.abc import Collection, Sequence

from ...prompts.words import is_hangul
from ...tools import Tool
from ..reading import declined
from ..reading.lexicon import GRAMMAR
from ..reading.tense import is_past_form
from ..reading.words import EVERYDAY, Span, Word, covered, is_ordinary, stem
from .background import is_own_promise
from .choosing import chain
from .following import clauses
from .message import CUES, LOGIC, Message, clause
from .questions import is_about_spared
from .reader import Reader
from .unread import is_denial
from .vocabulary import cues_for

FAINT, PLAIN = 0.15, 0.3
"""How strongly a message's words must `pull` towards an intent to count at all, and to choose it."""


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
    lead += 0.5 * any(not covered(span, used) for span in reader.asking(verbs))
    return lead + bool(aliases_of(reader, intent))


def aliases_of(reader: Reader, intent: str) -> list[Span]:
    return reader.asking(reader.vocabulary.aliases(intent))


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
        map(leads, reader.asking({*own, *vocabulary.aliases(intent), *vocabulary.actions(intent)}))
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
        reader.asking({*vocabulary.verbs(tool), *vocabulary.aliases(intent), *vocabulary.actions(intent)})
    )


def is_declined(reader: Reader, intent: str, tool: Tool) -> bool:
    """Whether the message names the action only to turn it down, as "don't renew it" does."""
    vocabulary, message = reader.vocabulary, reader.message
    words = frozenset({*vocabulary.verbs(tool), *vocabulary.aliases(intent), *intent.split("_")[:1]})
    nouns = [span for record in tool.selects.values() for span in message.find(vocabulary.nouns(record))]
    spans = [span for span in message.find(cues_for(words)) if not covered(span, nouns)]
    return tool.writes and bool(spans) and all(declined(message.text, *span) for span in spans)


def is_denied(reader: Reader, intent: str) -> bool:
    """Whether all of a glossed message is a denial, as none of the intent's examples is.

    A gloss may not know the action's verb, so it cannot tell "I don't want one" from "mine doesn't work".
    """
    vocabulary = reader.vocabulary
    examples = vocabulary.written(f"intents.{intent}.examples") if is_denial(reader.message) else []
    return bool(examples) and not any(is_denial(vocabulary.tagged(each, reader.today)) for each in examples)


def shown_instead(reader: Reader, tool: Tool) -> str:
    """After "don't cancel them", "just show them" or "tell me when" is for the intent that lists them."""
    name = _lister(reader, tool.selects)
    is_asked = name and is_about_spared(reader, reader.vocabulary.intents[name])
    return name if is_asked or reader.asking(reader.vocabulary.actions("show")) else ""


def listing_asked_for(reader: Reader, tool: Tool) -> str:
    """ "Do I have anything booked?" and "I booked it" only tell of the write, so they are for its listing."""
    message = reader.message
    if tool.writes and _is_only_told(reader, tool):
        return _lister(reader, tool.yields | tool.selects)
    verbs = [word for span in reader.asking(reader.vocabulary.verbs(tool)) for word in message.within(span)]
    asks = any(covered(span, message.find(CUES["wondering"])) for w in verbs for span in _opening(message, w))
    stative = verbs and all(word.text.endswith("ed") for word in verbs)
    return _lister(reader, tool.yields) if tool.writes and asks and stative else ""


def _is_only_told(reader: Reader, tool: Tool) -> bool:
    """Whether its verb is only in the past. "I want it cancelled" and "it was never sent" ask for it."""
    message, vocabulary = reader.message, reader.vocabulary
    own = (name for name, tools in vocabulary.intents.items() if tool in tools)
    spans = reader.asking({*vocabulary.verbs(tool), *(w for name in own for w in vocabulary.aliases(name))})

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
    spans = reader.asking({*vocabulary.verbs(tool), *vocabulary.aliases(intent), *vocabulary.actions(intent)})
    promised = is_own_promise(message, {alias.split()[0] for alias in vocabulary.aliases(intent)})
    if tool.writes and promised and not (tool.selects or reader.asking({*vocabulary.aliases(intent)})):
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


def undoing(reader: Reader) -> str:
    """The intent that the message names, if its write takes what the last write has made."""
    last, vocabulary = reader.tools.get(next(reversed(list(reader.last)), "")), reader.vocabulary
    named = (
        name
        for name, tools in vocabulary.intents.items()
        for tool in tools
        if last and last.writes and tool.writes and not tool.selects.keys().isdisjoint(last.yields)
        if reader.asking({*vocabulary.verbs(tool), *vocabulary.aliases(tool.name.partition("_")[0])})
    )
    return next(named, "")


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
