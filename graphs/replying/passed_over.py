"""The values that a confirmation's text does not show, found by changing each and reading the text again."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import partial
from typing import Any

from ...tools import Record, Tool
from ...tools.definition.annotations import COLLECTIONS, bare, field_types, item_type
from ...tools.definition.changing import with_field
from ...tools.definition.params import Param, options_of
from ...tools.definition.records import in_order, named_values, record_types, records_in
from ...tools.masking import is_sealed
from ..definition.wording import Wording
from .receipts import MAX_CARDS

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


def passed_over(words: Wording, text: str, tool: Tool, values: Mapping[str, Any]) -> list[str]:
    """An entry for each argument, field of one, or number among the terms, that a yes would cover unseen."""

    def with_argument(param: Param, value: Any) -> tuple[str, list[str]]:
        return words.say(text, values={**values, param.name: value}), _unnamed(words, text, param, value)

    def with_term(name: str, value: Any) -> str:
        return words.say(text, values={**values, "terms": with_field(values["terms"], name, value)})

    entries = list[str]()
    for param in tool.params.values():
        value = values[param.name]
        is_blank = not value and not isinstance(value, int | float | Decimal)
        if isinstance(value, Record) or is_blank or _is_printed(words.source(text), param.name):
            continue
        reading = partial(with_argument, param)
        others = _other_figures(value, words) if value == param.default else _others(param, value, words)
        if _hides(reading, value, others):
            entries += words.entries({param.name: value})
        else:
            entries += _unnamed(words, text, param, value)
    terms = values["terms"] if tool.terms and words.mentions(text, "terms") else None
    for name, value in _for_customer(terms).items():
        if _hides(partial(with_term, name), value, _other_figures(value, words)):
            entries += words.entries({name: value})
    return entries


def _others(param: Param, value: Any, words: Wording) -> Iterable[Any]:
    """A no or a nought may be told by silence, but only if a yes, a one and the default would not be."""
    if value or isinstance(value, Enum):
        return _neighbours(value, param.annotation, words)
    return [type(value)(1), *[param.default] * (not param.required and value is not False)]


def _hides(reading: Callable[[Any], Any], value: Any, others: Iterable[Any]) -> bool:
    shown = reading(value)
    with suppress(OverflowError):  # no day follows the last
        for other in others:
            with suppress(Exception):  # a template may fail on a value that it was never meant for
                if reading(other) == shown:
                    return True
    return False


def _is_printed(source: str, name: str) -> bool:
    """Whole, and in no branch."""
    return bool(re.search(rf"\{{\{{\s*{name}\s*\}}\}}", source)) and "{%" not in source


def _for_customer(value: Any) -> dict[str, Any]:
    """Its fields, but for those that `Field(repr=False)` keeps for the tool."""
    declared = getattr(type(value), "model_fields", {})
    named = named_values(value) or {}
    return {name: item for name, item in named.items() if name not in declared or declared[name].repr}


def _other_figures(value: Any, words: Wording) -> Iterator[Any]:
    """Values that differ from this one in one number, at any depth. A nought may be told by silence."""
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool | Enum):
        yield from _next_to(value, words) if value else ()
    elif isinstance(value, COLLECTIONS) and named_values(value) is None:
        for at, item in enumerate(items := in_order(value)):
            yield from ([*items[:at], other, *items[at + 1 :]] for other in _other_figures(item, words))
    else:
        for name, item in _for_customer(value).items():
            yield from (with_field(value, name, other) for other in _other_figures(item, words))


def _unnamed(words: Wording, text: str, param: Param, value: Any) -> list[str]:
    """The fields of a model that the text leaves out, although it picks out others."""
    fields = field_types(param.item) if param.fields else {}
    rest = [name for name in fields if not (words.mentions(text, name) or record_types(fields[name]))]
    items = param.each(value) if len(rest) < len(fields) else ()
    return [entry for item in items for entry in words.entries({name: getattr(item, name) for name in rest})]


def _neighbours(value: Any, kind: Any, words: Wording) -> Iterator[Any]:
    """Values that differ from this one in one small way. A record has none, since its card is shown."""
    if not (value or isinstance(value, Enum)) or isinstance(value, Record):
        return
    if isinstance(value, Enum):
        yield from (other for other in type(value) if other != value)
    elif options := options_of(bool if value is True else bare(kind)):
        yield from (other for other in options if other != value)
    elif isinstance(value, COLLECTIONS) and named_values(value) is None:
        for at, item in enumerate(items := in_order(value)):
            if len(items) > 1 and not _is_told_by_card(item, items):
                yield [*items[:at], *items[at + 1 :]]
            others = _neighbours(item, item_type(kind), words)
            yield from ([*items[:at], other, *items[at + 1 :]] for other in others)
    elif named := named_values(value):
        kinds = field_types(type(value)) or field_types(bare(kind))
        for name, item in named.items():
            yield from (with_field(value, name, other) for other in _neighbours(item, kinds.get(name), words))
    else:
        yield from _next_to(value, words)


def _is_told_by_card(item: Any, items: list[Any]) -> bool:
    """A model around a record, such as a way to pay, may be worded through the terms that it leads to."""
    has_card = not isinstance(item, Record) and any(each.card for each in records_in(item, nested=False))
    return has_card and items.count(item) == 1 and len(items) <= MAX_CARDS


def _next_to(value: Any, words: Wording) -> list[Any]:
    if isinstance(value, int | float | Decimal):
        exact = Decimal(str(value))
        step = Decimal(1).scaleb(int(exact.as_tuple().exponent)) if exact % 1 else 1
        # A text may well have one wording for all that is below two.
        steps = (step, -step) if exact % 1 or exact > 2 else (step,)
        return [type(value)(exact + each) for each in steps]
    if isinstance(value, datetime):
        unzoned = value.replace(tzinfo=None)
        return [value + DAY, value + MINUTE, *[unzoned] * (words.show(unzoned) != words.show(value))]
    if isinstance(value, date):
        return [value + DAY]
    if isinstance(value, time):
        return [value.replace(minute=(value.minute + 1) % 60)]
    if isinstance(value, timedelta):
        return [value + MINUTE]
    if not isinstance(value, str):
        return []
    other_end = value[:-1] + ("2" if value.endswith("1") else "1")
    return [other_end] if is_sealed(value) else [other_end, f"1{value}"]  # a sealed number shows only its end
