"""Which of the words that a tool's reading has left may change the request, and which ask for nothing."""

from collections.abc import Sequence

from ...tools import Tool
from ...tools.definition.records import visible_fields
from ..reading.tense import is_past_copula
from ..reading.words import Span, Word, covered
from . import background
from .choosing import chain
from .message import CUES, LOGIC, Message, clause
from .reader import Reader, Reading
from .vocabulary import cues_for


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


def reasons(
    reader: Reader, tool: Tool, tools: Sequence[Tool], reading: Reading, read: Sequence[Span]
) -> list[Span]:
    """The clauses that say why a write is wanted, in words that mean nothing to the assistant."""
    message, vocabulary = reader.message, reader.vocabulary
    slots = (slot for each in reader.tools.values() for slot in vocabulary.slots(each, {}))
    own = message.find(cues_for(frozenset(cue for slot in slots for cue in slot.cues)))
    names = (word.span for word in message.words if word.capital and not (word.opens or word.is_plain))
    # The day of the record that is to change may well stand in the reason.
    days = [t.span for t in message.values if t.kind == "date" and covered(t.span, read) and tool.selects]
    days = [span for span in days if not covered(span, reading.places.values())]
    tags = (*message.named(vocabulary.keywords, "keyword"), *message.values)
    meant = [span for span in (*read, *own, *names, *(tag.span for tag in tags)) if not covered(span, days)]
    is_complete = chain(tool, tools) == [tool] and all(p.record for p in tool.params.values())
    return background.reasons(message, meant, is_complete=is_complete) if tool.writes else []


def topics(reader: Reader, tool: Tool, reading: Reading) -> list[Span]:
    """The words that only say what a question wants to know of records, all of which a read shows.

    They are the field in "which doctor?", and of one record "in the morning", "a day" or "before?".
    """
    message, vocabulary = reader.message, reader.vocabulary
    if tool.writes or not all(param.record for param in tool.params.values()):
        return []
    fields = (vocabulary.field(kind, name) for kind in tool.yields.values() for name in visible_fields(kind))
    asking = message.find(CUES["which"])
    found = [
        (start, span[1])
        for cues in fields
        for span in message.find(cues)
        for start, end in asking
        if end + 1 == span[0]
    ]
    times = [tag.span for tag in message.values if tag.kind in ("part", "length")]
    times += [
        word.span
        for word in message.words
        if word.text in ("before", "after") and _ends_clause(message, word)
    ]
    times += [word.span for word in message.words if is_past_copula(word)]
    return [*found, *(span for span in times if reading.stated and message.in_question(span))]


def _ends_clause(message: Message, word: Word) -> bool:
    return not list(clause(message.after(word.span)))
