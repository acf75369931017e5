"""Filling a prompt set's templates in one language."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import Enum
from functools import lru_cache, partial
from types import BuiltinMethodType, MethodType
from typing import Any

from babel.dates import format_date, format_time
from babel.numbers import format_currency, format_decimal, get_currency_precision
from babel.units import format_unit
from jinja2 import Environment, StrictUndefined
from pydantic import RootModel

from ...prompts import Texts
from ...tools.definition.annotations import COLLECTIONS, field_types, parts
from ...tools.definition.records import Record, in_order, named_values, visible_fields
from ...tools.definition.stored import moment_in
from ...tools.definition.tool import Tool
from ...tools.masking import last_digits
from ..reading.languages import closest
from ..reading.phrasebook import locale_of
from .clocks import Clocks
from .place import EMERGENCY_NUMBERS
from .templates import outline_of, template_in

_SECONDS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}


@dataclass(frozen=True)
class Customs:
    """How things are put where the business and its customer are."""

    clocks: Clocks = field(default_factory=Clocks)
    currency: str = ""
    emergency: Mapping[str, str] = field(default_factory=dict)
    abroad: str = ""
    """The business's country, if the customer is known to be in another."""
    local_formats: bool = False
    """Dates and times take the CLDR's formats for the locale, and not the texts named `formats`."""


def in_language(forms: Mapping[str, str], tag: str) -> str:
    """The closest form: the language's, the one for all, English, or else the first."""
    return forms.get(closest(tag, forms) or "") or forms.get("en") or next(iter(forms.values()), "")


class Wording:
    """Values are only ever inserted into a template, never read as one, so users' text stays text."""

    def __init__(self, texts: Texts, language: str, locale: str = "", customs: Customs | None = None) -> None:
        self.language, self._customs = language, customs or Customs()
        self._clocks, self._locale = self._customs.clocks, locale_of(locale or language)
        self.is_abroad = bool(self._customs.abroad)
        self._sources = {name: in_language(forms, locale or language) for name, forms in texts.items()}
        if self._customs.local_formats:
            self._sources |= {
                "formats.date": str(self._locale.datetime_skeletons["yMMMEd"]),
                "formats.time": str(self._locale.time_formats["short"]).replace("\u202f", " "),
            }
        environment = Environment(undefined=StrictUndefined, finalize=self.show)
        environment.filters.update(
            show=self.show,
            word=self.word,
            won=self._won,
            money=self._money,
            text=self._text,
            plain=self._plain,
        )
        self._template = lru_cache(maxsize=None)(partial(template_in, environment))
        numbers = environment.globals["emergency"] = dict.fromkeys(EMERGENCY_NUMBERS, "")
        numbers |= {name: self._with_country(number) for name, number in self._customs.emergency.items()}

    def __contains__(self, name: str) -> bool:
        return name in self._sources

    def source(self, name: str) -> str:
        return self._sources.get(name, "")

    def mentions(self, name: str, word: str) -> bool:
        return re.search(rf"\{{[{{%][^}}]*\b{word}\b", self.source(name)) is not None

    def is_fixed(self, sentence: str) -> bool:
        """Whether a text holds the sentence word for word, with no value filled in."""
        return any(sentence in source for source in self._sources.values())

    def say(self, *names: str, values: Mapping[str, Any] | None = None, default: str | None = None) -> str:
        """The first of `names` that exists, filled with `values`."""
        for name in names:
            if name in self._sources:
                return last_digits(self.fill(name, values or {}))
        if default is None:
            raise KeyError(f"No text is named {names[-1]!r}. Add it to the assistant's prompts.")
        return last_digits(default)

    def fill(self, name: str, values: Mapping[str, Any]) -> str:
        """A text with its sealed numbers as they are, for a caller that masks them in its own way."""
        return self._template(self._sources[name]).render(values).strip()

    def outline(self, source: str, values: Mapping[str, Any]) -> str:
        """What a template says in its own words, without the values that it prints."""
        return self._template(outline_of(source)).render(values)

    def lines(self, name: str, values: Mapping[str, Any] | None = None) -> list[str]:
        return [
            line.strip() for line in self.say(name, values=values, default="").splitlines() if line.strip()
        ]

    def first_line(self, name: str) -> str:
        """Of a text that is no template."""
        return self._sources[name].splitlines()[0]

    def show(self, value: Any) -> Any:
        """A value as a customer should read it."""
        if isinstance(value, Record):
            return self.label(value)
        if isinstance(value, datetime):
            return self._moment(value)
        if isinstance(value, date):
            return format_date(value, self._sources["formats.date"], self._locale)
        if isinstance(value, time):
            return self._time_of_day(value)
        if isinstance(value, bool | Enum):
            return self.word(value)
        if isinstance(value, timedelta):
            return self._duration(value)
        if isinstance(value, float | Decimal):
            return format(Decimal(str(value)), "f")  # never as 1e-05
        if isinstance(value, RootModel):
            return self.show(value.root)
        if named_values(value) is not None:
            return ", ".join(self.entries(value))
        if isinstance(value, COLLECTIONS):
            return ", ".join(self._part(item, in_list=True) for item in in_order(value))
        if isinstance(value, BuiltinMethodType | MethodType):
            raise TypeError(f"A text shows the method {value.__name__}. Call it, or use [...] for a key.")
        return "" if value is None else value

    def on_clock(self, moment: datetime) -> datetime:
        return self._clocks.shown(moment)

    def as_shown(self, record: Record) -> Record:
        """The record with its times on the clock that they are shown on."""
        moved = {name: self.on_clock(value) for name, value in record if isinstance(value, datetime)}
        return record.model_copy(update=moved) if moved else record

    def entries(self, value: Any) -> list[str]:
        """A name and a value for each field or key that has one. Anything else is one entry."""
        if isinstance(value, RootModel) or (named := named_values(value)) is None:
            return [str(self.show(value))]
        shown = ((str(self.show(key)), self._part(item)) for key, item in named.items())
        return [
            f"{self.say(f'params.{key}', default=key.replace('_', ' '))}: {text}"
            for key, text in shown
            if text
        ]

    def word(self, value: Any) -> str:
        """A keyword, translated by the text `values.KEYWORD` if there is one."""
        keyword = str(value.value if isinstance(value, Enum) else value)
        return self.say(f"values.{keyword}", default=keyword.replace("_", " "))

    def label(self, record: Record) -> str:
        name = f"records.{record.kind}.label"
        if name in self:
            return self.say(name, values=fields(record))
        shown = (self.field(record, name) for name in visible_fields(type(record)) if name != "id")
        return last_digits(" · ".join(str(part) for part in shown if part != "")) or record.id

    def noun(self, kind: str) -> str:
        return self.say(f"records.{kind}.noun", default=kind.replace("_", " "))

    def title(self, tool: Tool | str) -> str:
        name = tool if isinstance(tool, str) else tool.name
        return self.say(f"tools.{name}.title", default=name.replace("_", " "))

    def param(self, tool: str, name: str) -> str:
        """The name of a parameter, or of the field at the end of a path such as `passengers.0.born`."""
        own, last = re.sub(r"\.\d+", "", name), name.rpartition(".")[2]
        return self.say(f"tools.{tool}.params.{own}", f"params.{last}", default=last.replace("_", " "))

    def intent(self, name: str) -> str:
        return self.say(f"intents.{name}.title", default=name.replace("_", " ").capitalize())

    def field(self, record: Record, name: str) -> Any:
        """One of a record's fields as a customer should read it, with its currency if it is a sum."""
        value, hint = getattr(record, name), field_types(type(record))[name]
        is_sum = (
            self._customs.currency
            and isinstance(value, int | float | Decimal)
            and "handrail:money" in parts(hint)
        )
        return self._money(value) if is_sum else self.show(value)

    def _part(self, value: Any, *, in_list: bool = False) -> str:
        """In brackets if it has fields or items, which would otherwise run into those around it."""
        text = str(self.show(moment_in(value) or value))  # a plain dict's moments come back as text
        has_fields = text and named_values(value) and not isinstance(value, Record)
        return f"({text})" if has_fields or (in_list and isinstance(value, COLLECTIONS)) else text

    def _duration(self, length: timedelta) -> str:
        seconds = Decimal(length // timedelta(microseconds=1)) / 10**6
        counts = dict[str, Decimal]()
        for unit, size in _SECONDS.items():
            # A sign before several units would seem to belong to the first alone.
            if unit == "second":
                counts[unit] = seconds
            elif seconds > 0 or seconds % size == 0:
                counts[unit], seconds = divmod(seconds, size)
        counts = {unit: count for unit, count in counts.items() if count} or {"minute": Decimal(0)}
        return " ".join(
            format_unit(count.normalize(), f"duration-{unit}", locale=self._locale)
            for unit, count in counts.items()
        )

    def _moment(self, moment: datetime) -> str:
        shown, own = self._clocks.shown(moment), self._clocks.for_caller(moment)
        notes = [str(offset)] if (offset := self._clocks.offset_to_name(moment)) else []
        if own:
            day = f"{self.show(own.date())} " * (own.date() != shown.date())
            notes.append(self.fill("formats.your_time", {"time": day + self._clock(own.time())}))
        return f"{self.show(shown.date())} {self._clock(shown.time())}" + f" ({'; '.join(notes)})" * bool(
            notes
        )

    def _time_of_day(self, value: time) -> str:
        clocks, zone = self._clocks, None
        if value.tzinfo:
            today = datetime.combine(datetime.now(value.tzinfo), value)
            own = clocks.caller or clocks.business
            is_own = own and today.utcoffset() == today.astimezone(own).utcoffset()
            zone = None if is_own else timezone(today.utcoffset() or timedelta())
        elif clocks.are_apart:  # by its name, since a time with no date has no one offset
            zone = clocks.business
        return self._clock(value) + f" ({zone})" * bool(zone)

    def _clock(self, value: time) -> str:
        pattern = self._sources["formats.time"].replace("mm", "mm:ss" if value.second else "mm")
        # The locale data spells the Korean day period in Latin letters at this width.
        period = self._sources["formats.pm" if value.hour >= 12 else "formats.am"]
        return format_time(
            value.replace(tzinfo=None), pattern.replace("a", f"'{period}'"), locale=self._locale
        )

    def _with_country(self, number: str) -> str:
        country = self._locale.territories.get(self._customs.abroad)
        return self.fill("urgent.abroad", {"number": number, "country": country}) if country else number

    def _text(self, name: str, **values: Any) -> str:
        return self.fill(name, values) if name in self else self.say(name, default=values.get("default"))

    def _plain(self, text: str) -> str:
        """A foreign tool's text, in words if it is JSON."""
        with suppress(ValueError, RecursionError):
            if isinstance(value := json.loads(text, parse_float=Decimal), dict | list):
                lines = self.entries(value) if isinstance(value, dict) else map(self.show, value)
                return "\n".join(map(str, lines)) or self.say("mounted.blank")
        return text

    def _money(self, amount: float | Decimal, currency: str = "") -> str:
        """In the assistant's currency, unless another is given. With neither, it is a plain number."""
        value, code = Decimal(str(amount)), (currency or self._customs.currency).upper()
        if not code:
            return format_decimal(value, locale=self._locale, decimal_quantization=False)
        # It is never rounded, since a confirmation must show the very sum.
        is_whole = value == round(value, get_currency_precision(code))
        return format_currency(value, code, locale=self._locale, decimal_quantization=is_whole)

    def _won(self, amount: float | Decimal) -> str:
        return self.say("formats.won", values={"amount": f"{Decimal(str(amount)):,f}"})


def fields(record: Record) -> dict[str, Any]:
    """What a record's own templates may use: each field by name, and the whole as `record`."""
    return {**dict(record), "record": record}
