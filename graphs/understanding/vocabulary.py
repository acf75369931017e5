"""The words that an assistant's declarations give to its intents, tools, parameters and records."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any

from ...prompts import LANGUAGES, Texts
from ...prompts.words import vocabulary
from ...tools import Record, Tool
from ...tools.definition.annotations import field_types, is_a, members
from ...tools.definition.params import Param, options_of
from ...tools.definition.records import leaves, visible_fields
from ..reading import Names, in_digits, in_english
from ..reading.words import PLAIN, Cues, is_ordinary, lemmas, split, stem
from .message import LOGIC, Message, tagged

ROLES, ITEMS = vocabulary("roles"), vocabulary("items")
_SYNONYMS = [Cues(group) for group in ROLES["synonyms"]]
_ACTIONS = [Cues(group) for group in ROLES["actions"]]
PEOPLE = _SYNONYMS[0]
_SIDES, _SORTS = ({name: Cues(words) for name, words in ROLES[key].items()} for key in ("sides", "sorts"))
_EMPTY = frozenset(map(lemmas, ROLES["empty"]))
_KINDS = {date: "date", time: "time", datetime: "moment", timedelta: "length", bool: "flag"}
_NAMING = frozenset({"name", "title", "aliases"})
_FEW_EXAMPLES = 12


@dataclass(frozen=True)
class Slot:
    """One place for a value in a call."""

    path: str
    param: Param
    kinds: frozenset[str]
    """The kinds of value that it takes: date, time, moment, length, flag, number, option, text and so on."""
    cues: frozenset[str]
    """The words that people use for it."""
    hints: frozenset[str]
    """The words of its description, which count for less."""
    side: str
    """Of a pair such as check-in and check-out, "start" or "end"."""
    sort: str
    """Of text, whether it is a "place", a "name" or a "sentence", if its name or description says."""
    negative: bool
    """It takes what the customer rules out."""
    options: Mapping[Any, Sequence[str]]
    """Its keywords, or the texts that it is known to take, each with its spellings."""

    @property
    def name(self) -> str:
        return self.param.name


class Vocabulary:
    def __init__(
        self, texts: Texts, intents: Mapping[str, Sequence[Tool]], currency: str, region: str, language: str
    ) -> None:
        self._texts, self.intents = texts, intents
        self.currency, self.region, self.language = currency, region, language
        self.slot, self.nouns = cache(self._slot), cache(self._nouns)
        self.verbs, self.field, self.actions = cache(self._verbs), cache(self._field), cache(self._actions)
        self.familiar, self._read_lines = cache(self._familiar), lru_cache(maxsize=4096)(self._lines)
        self.weights, self.known, self.cues = cache(self._weights), cache(self._known), cache(self._cues)

    def tagged(self, text: str, today: date, anchor: date | None = None) -> Message:
        return tagged(text, today, self.region, self.language, self.currency, self._long_words, anchor)

    @cached_property
    def _long_words(self) -> tuple[str, ...]:
        """The assistant's own words that are long enough to be known again after a slip."""
        own = {word for intent in self.intents for word in self.known(intent)}
        return tuple(sorted(word for word in own if len(word) > 6 and word.isascii() and is_ordinary(word)))

    def lines(self, *names: str) -> list[str]:
        """The lines of these texts, in the words that the readers make of a message."""
        return [*self._read_lines(*names)]

    def _lines(self, *names: str) -> list[str]:
        return [in_english(line, self.language) for line in self.written(*names)]

    def written(self, *names: str) -> list[str]:
        """The lines of these texts in every language that is read, without what a template would fill in."""
        read = {"", *LANGUAGES, self.language.partition("-")[0]}
        forms = (
            form
            for name in names
            for tag, form in self._texts.get(name, {}).items()
            if tag.partition("-")[0] in read
        )
        return [
            line.strip()
            for form in forms
            for line in re.sub(r"\{[{%].*?[%}]\}", " ", form).splitlines()
            if line.strip()
        ]

    def aliases(self, *names: str) -> list[str]:
        return self.lines(*(f"aliases.{name}" for name in names))

    @cached_property
    def keywords(self) -> Names[str]:
        """Each name that has aliases, by those aliases."""
        return self._with_aliases({})

    def _cues(self, *tools: Tool) -> Names[str]:
        """The same, with what can be said of a thing in a list. The verb of a tool's name stands for it."""
        return self._with_aliases(ITEMS["cues"] | {tool.name: tool.name.split("_")[:1] for tool in tools})

    def _with_aliases(self, words: Mapping[str, Sequence[str]]) -> Names[str]:
        own = (name.removeprefix("aliases.") for name in self._texts if name.startswith("aliases."))
        return Names({n: [*map(in_digits, (*words.get(n, ()), *self.aliases(n)))] for n in (*words, *own)})

    def spellings(self, record: Record) -> list[str]:
        """What a record is called: its fields for a name, a title or aliases, and the aliases of those."""
        fields = [getattr(record, name) for name in naming_fields(type(record))]
        names = [leaf for leaf in leaves(fields) if isinstance(leaf, str)]
        return [*names, *self.aliases(*names)]

    def slots(self, tool: Tool, args: Mapping[str, Any]) -> list[Slot]:
        return [self.slot(tool, path) for path, param, _ in tool.slots(args) if param.mark != "latest"]

    def _slot(self, tool: Tool, path: str) -> Slot:
        param, own = tool.param_at(path), re.sub(r"\.\d+", "", path)
        assert param
        name, about = (
            lemmas(own.replace(".", " ")),
            "" if param.record else param.schema.get("description", ""),
        )
        negative = name.partition(" ")[0] in ROLES["negative"]
        # `not_doctor` takes the words that `doctor` does.
        names = dict.fromkeys([param.name, param.name.partition("_")[2] if negative else param.name])
        labels = [
            *self.lines(f"tools.{tool.name}.params.{own}", f"params.{param.name}"),
            *self.aliases(*names),
        ]
        listed = [option for kind in members(param.item) if kind is not bool for option in options_of(kind)]
        written = (line.partition(" = ")[0] for line in self.written(f"tools.{tool.name}.choices.{own}"))
        examples = (
            []
            if param.record or not any(is_a(kind, str) for kind in members(param.item))
            else [
                *param.schema.get("examples", ()),
                *written,
                *self.written(*(f"examples.{each}" for each in names)),
            ]
        )
        kinds = frozenset(_kinds(param, listed, name))
        return Slot(
            path,
            param,
            kinds,
            cues=_with_synonyms(f"{name} people" if "people" in kinds else name)
            | frozenset(map(lemmas, labels)),
            hints=frozenset(content([about])),
            side=_first(_SIDES, name),
            sort="title" * _SORTS["title"].held_by(name)
            or _first(_SORTS, name.rpartition(" ")[2])
            or _first(_SORTS, name)
            or _first(_SORTS, about),
            negative=negative,
            options={
                option: [
                    *self._spellings(str(option).replace("_", " ")),
                    *self.lines(f"values.{option}"),
                    *self.aliases(str(option)),
                ]
                for option in listed or examples
            },
        )

    def _spellings(self, option: str) -> list[str]:
        return list(dict.fromkeys([option, in_english(option, self.language)]))

    def _nouns(self, record: type[Record]) -> Cues:
        return Cues([record.kind, *self.lines(f"records.{record.kind}.noun"), *self.aliases(record.kind)])

    def _verbs(self, tool: Tool) -> frozenset[str]:
        """What a tool is called, without the records that it deals in."""
        nouns = {
            noun for record in (tool.selects | tool.yields).values() for noun in self.nouns(record).phrases
        }
        own = {
            *content([tool.name, *self.lines(f"tools.{tool.name}.title")]),
            *map(lemmas, self.aliases(tool.name)),
        }
        return frozenset(own - nouns)

    def _field(self, record: type[Record], name: str) -> Cues:
        return Cues([*_with_synonyms(lemmas(name)), *self.lines(f"params.{name}"), *self.aliases(name)])

    def _actions(self, intent: str) -> frozenset[str]:
        """The verbs that mean what the first word of an intent's name does."""
        verb = intent.partition("_")[0]
        return frozenset(word for group in _ACTIONS if group.held_by(verb) for word in group.phrases)

    def field_words(self, record: type[Record]) -> frozenset[str]:
        """The words by which a record's fields are known, as opposed to the words that they hold."""
        phrases = (phrase for name in visible_fields(record) for phrase in self.field(record, name).phrases)
        return frozenset(word for phrase in phrases for word in phrase.split()) | _EMPTY

    def _weights(self, intent: str) -> dict[str, float]:
        """How typical of the intent each word is, from 0 to 1."""
        examples = self.lines(f"intents.{intent}.examples")
        counts = Counter(word for example in examples for word in set(content([example], names=False)))
        # A word of one example among many is more likely its story than its request.
        least = 1 if len(examples) <= _FEW_EXAMPLES else max(2, len(examples) // 25)
        weights = {
            word: min(1.0, 2 * count / len(examples)) for word, count in counts.items() if count >= least
        }
        tools = self.intents.get(intent, ())
        named = [intent, *self.lines(f"intents.{intent}.title"), *(tool.name for tool in tools)]
        weights |= {word: weights.get(word, 0.1) for word in content(self.actions(intent))}
        return weights | {word: max(0.5, weights.get(word, 0)) for word in content(named)}

    def _known(self, intent: str) -> frozenset[str]:
        """The words that add nothing to a request for this intent."""
        return self._declared(intent) | (self.weights(intent).keys() - self._describing(intent))

    @cached_property
    def instances(self) -> dict[str, int]:
        """The words that only one or two examples have, such as a product's name, with that number."""
        examples = {line for intent in self.intents for line in self.lines(f"intents.{intent}.examples")}
        declared = {word for intent in self.intents for word in (*self._declared(intent), *content([intent]))}
        counts = Counter(word for line in examples for word in set(content([line], names=False)) - declared)
        return {word: count for word, count in counts.items() if count <= 2}

    def _declared(self, intent: str) -> frozenset[str]:
        """The words for the intent's tools, their parameters and their records."""
        tools = self.intents.get(intent, ())
        records = {record for tool in tools for record in (tool.selects | tool.yields).values()}
        phrases = [
            *self.aliases(intent),
            *(noun for record in records for noun in self.nouns(record).phrases),
            *(verb for tool in tools for verb in self.verbs(tool)),
            *(
                cue
                for tool in tools
                for slot in self.slots(tool, {})
                if "flag" not in slot.kinds
                for cue in slot.cues | slot.hints
            ),
        ]
        return frozenset({*content(phrases), *_EMPTY - LOGIC})

    def _familiar(self, intent: str) -> frozenset[str]:
        """Those, and every other word of its examples, unless the intent searches.

        Such a word tells a request's story. In a search it may also be a wish that no parameter takes.
        """
        tools = self.intents.get(intent, ())
        if any(
            not p.required and not p.record for tool in tools if tool.yields for p in tool.params.values()
        ):
            return self.known(intent)
        examples = content(self.lines(f"intents.{intent}.examples"), names=False)
        return self.known(intent) | (frozenset(examples) - self._describing(intent))

    def _describing(self, intent: str) -> set[str]:
        """The keywords by which its examples pick a record, as "city" does in "hire a city bike"."""
        examples = [list(content([line])) for line in self.lines(f"intents.{intent}.examples")]
        found = set[str]()
        for record in (kind for tool in self.intents.get(intent, ()) for kind in tool.selects.values()):
            nouns = set(content(self.nouns(record).phrases))
            before = {word for words in examples for word, after in pairwise(words) if after in nouns}
            found |= before & _keywords_of(record)
        return found


@lru_cache(maxsize=256)
def naming_fields(record: type[Record]) -> list[str]:
    return [name for name in record.model_fields if not _NAMING.isdisjoint(name.split("_"))]


def _keywords_of(record: type[Record]) -> set[str]:
    """The words of the `Literal` and `Enum` values that its visible fields can hold."""
    kinds = (kind for name in visible_fields(record) for kind in members(field_types(record)[name]))
    return set(content(option for kind in kinds for option in options_of(kind) if isinstance(option, str)))


@lru_cache(maxsize=2048)
def cues_for(phrases: frozenset[str]) -> Cues:
    return Cues(phrases)


def _kinds(param: Param, listed: Sequence[Any], name: str) -> Iterator[str]:
    if param.record or param.mark in ("phone", "email"):
        yield "record" if param.record else param.mark
        return
    counts = bool(listed) and all(re.fullmatch(r"\d+", str(option)) for option in listed)
    kinds = members(param.item)
    if counts or any(kind in (int, float, Decimal) for kind in kinds):
        yield "number"
        if param.mark == "money" or (
            not param.mark and not counts and cues_for(frozenset(ROLES["money"])).held_by(name)
        ):
            yield "amount"
        if param.mark == "people" or PEOPLE.held_by(name):
            yield "people"
    if listed and not counts:
        yield "option"
    yield from (_KINDS[kind] for kind in kinds if kind in _KINDS)
    yield from ("text" for kind in kinds if is_a(kind, str) and not options_of(kind))


def _with_synonyms(name: str) -> frozenset[str]:
    name = " ".join(word for word in name.split() if word not in _EMPTY)
    return frozenset(
        {*content([name]), *(word for group in _SYNONYMS if group.held_by(name) for word in group.phrases)}
    )


def _first(groups: Mapping[str, Cues], name: str) -> str:
    return next((key for key, cues in groups.items() if cues.held_by(name)), "")


def content(texts: Iterable[str], *, names: bool = True) -> Iterator[str]:
    """The stems that say something. Without `names`, none that looks like somebody's or something's name."""
    for text in texts:
        for word in split(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text) if names else text)[1]:
            is_name = word.text.isascii() and (
                (word.capital and not word.opens) or not is_ordinary(word.text)
            )
            if (
                word.text[0].isalpha()
                and not word.is_plain
                and word.text not in LOGIC
                and (names or not is_name)
            ):
                yield from {stem(word.text)} - PLAIN - LOGIC
