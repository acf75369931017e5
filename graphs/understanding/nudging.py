"""Moving a search on from its results: "anything later?", "none of those", "another doctor"."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from ...tools import Tool
from ..reading.words import EVERYDAY, Cues, Span, covered
from .following import clauses
from .message import CUES
from .reader import Reader
from .values.moments import OPEN_ENDED, range_of
from .vocabulary import cues_for

_WAYS = {name: Cues(words) for name, words in EVERYDAY["nudging"].items()}
_MINUTE, _DAY = timedelta(minutes=1), timedelta(1)


def nudged(reader: Reader, search: Tool) -> tuple[dict[str, Any], list[Span]]:
    """The arguments that leave the results on screen behind, and the words that ask for that."""
    found = [*_in_time(reader, search), *_of_another(reader, search)] if reader.search is search else []
    return {k: v for args, _ in found for k, v in args.items()}, [s for _, spans in found for s in spans]


def _in_time(reader: Reader, search: Tool) -> Iterator[tuple[dict[str, Any], list[Span]]]:
    """Past the moments shown: within their day if they share one, or else on other days."""
    message, slots = reader.message, reader.vocabulary.slots(search, {})
    days, times = (range_of([slot for slot in slots if kind in slot.kinds]) for kind in ("date", "time"))
    way = next((name for name, cues in _WAYS.items() if message.find(cues)), "")
    own = [span for span in clauses(message) if way and covered(span, message.find(_WAYS[way]))]
    # In another clause, as in "I have an errand first", an ordinal is no place among the results.
    values = [tag for tag in message.values if tag.kind != "ordinal" or covered(tag.span, own)]
    results = reader.results if way and not values else []
    shown = [moment for record in results for moment in reader.moments(record)[:1]]
    if not (shown and days):
        return
    first, last = min(shown), max(shown)
    one_day, of_day = first.date() == last.date(), message.find(CUES["of_day"])
    if times and (one_day or of_day) and way != "elsewhen":
        soonest, latest = min(shown, key=datetime.time), max(shown, key=datetime.time)
        later, earlier = ((latest + _MINUTE).time(), time(23, 59)), (time(0), (soonest - _MINUTE).time())
        span = first.date(), None if one_day else last.date()
        slots, ends = [*days, *times], (*span, *(later if way == "later" else earlier))
    else:
        slots, ends = days, _other_days(first.date(), last.date(), way, reader.today)
    yield (
        {slot.path: end for slot, end in zip(slots, ends, strict=True)},
        [*message.find(_WAYS[way]), *of_day],
    )


def _other_days(first: date, last: date, way: str, today: date) -> tuple[date, date]:
    return (today, max(today, first - _DAY)) if way == "earlier" else (last + _DAY, last + OPEN_ENDED)


def _of_another(reader: Reader, search: Tool) -> Iterator[tuple[dict[str, Any], list[Span]]]:
    """Beside a `not_doctor`, "another doctor" rules out the one whom all the results have."""
    message = reader.message
    for slot in (slot for slot in reader.vocabulary.slots(search, {}) if slot.negative):
        name, own = slot.name.partition("_")[2], message.find(cues_for(slot.cues))
        held = {getattr(record, name, None) for record in reader.results}
        spans = [
            s for s in message.find(CUES["others"]) if any(covered(w.span, own) for w in message.after(s)[:1])
        ]
        spans += message.find(CUES["someone_other"]) * (slot.sort == "name")
        if spans and len(held) == 1 and None not in held and not slot.param.many:
            yield dict.fromkeys({name} & search.params.keys()) | {slot.name: held.pop()}, spans
