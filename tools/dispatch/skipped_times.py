"""Times that no clock shows, because daylight saving skips them."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, time, tzinfo
from itertools import product
from typing import Any

from ..definition.annotations import COLLECTIONS
from ..definition.records import Record, named_values


def has_skipped_time(arguments: Mapping[str, Any], zone: tzinfo | None) -> bool:
    """Whether a write's arguments hold one, whole or as a day and a time.

    A time with a zone of its own is a real moment, and a record's times are the business's own.
    """
    values = [value for value in _plain(arguments) if getattr(value, "tzinfo", None) is None]
    days = [value for value in values if isinstance(value, date) and not isinstance(value, datetime)]
    times = [value for value in values if isinstance(value, time)]
    pairs = zip(days, times, strict=True) if len(days) == len(times) else product(days, times)
    for moment in (*(v for v in values if isinstance(v, datetime)), *(datetime.combine(*p) for p in pairs)):
        before, after = (moment.replace(tzinfo=zone, fold=fold).utcoffset() for fold in (0, 1))
        if before is not None and after is not None and before < after:
            return True
    return False


def _plain(value: Any) -> Iterator[Any]:
    if isinstance(value, Record):
        return
    named = named_values(value)
    if named is None and not isinstance(value, COLLECTIONS):
        yield value
        return
    for item in value if named is None else named.values():
        yield from _plain(item)
