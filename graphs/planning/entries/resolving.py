"""Giving each entry to its parameter, as a value of that parameter's type."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from ....tools import Tool
from ....tools.definition.params import Param, options_of
from ....tools.definition.records import visible_fields
from ....tools.json_schema import subschemas
from ...reading.words import covered
from ...understanding.binding import Binding
from ...understanding.choosing import chain
from ...understanding.message import CUES, tagged
from ...understanding.reader import Reader
from ...understanding.values import read_values
from ...understanding.vocabulary import Slot
from ..check import BOUNDS
from ..conditions import ONLY_IF, testable
from ..notation import WITH, has_entries
from .call import Call
from .selecting import moments_at, select
from .syntax import condition_step, entries_of, is_ref, literal_in

MAX_ENTRIES = 300


@dataclass(frozen=True)
class Entries:
    """Turns steps with entries into steps with arguments.

    What it cannot work out gets a repair, or is asked for.
    """

    reader: Reader
    tools: Mapping[str, Tool]
    said: Sequence[str]
    """All that the customer has written, as far as the thread remembers."""
    shown: frozenset[str]
    """The values in the prompt's worked examples, which a weak model copies."""
    last_try: bool

    def resolved(self, steps: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        for raw in steps:
            tool = self.tools.get(str(raw.get("tool")))
            if not has_entries(raw) or not (tool or raw["tool"] == ONLY_IF):
                found.append(dict(raw))
            elif tool is None:
                found.append(condition_step(raw[WITH]))
            else:
                *searches, own = self._calls(tool, raw[WITH], found)
                for search in searches:
                    _add_search(found, search)
                found.append(own)
        return found

    def _calls(
        self, tool: Tool, entries: Sequence[str], earlier: list[dict[str, Any]]
    ) -> list[dict[str, Any]]:
        """The call, after the search that feeds it if some entries are that search's."""
        *searches, own = calls = [Call(each) for each in chain(tool, list(self.tools.values()))]
        if len(entries) > MAX_ENTRIES:
            raise own.rejected(f"give at most {MAX_ENTRIES} entries")
        strays: list[tuple[str, str, str]] = []
        for path, op, words in entries_of(entries, tool):
            call = next(
                (call for call in reversed(calls) if path.partition(".")[0] in call.tool.params), None
            )
            if call and call is own and searches and self._is_for_search(own, path, words):
                call = None
            if self._says_nothing(words, call and call.tool.param_at(path)):
                continue
            if call:
                self._give(call, path, op, words)
            else:
                strays.append((path, op, words))
        for stray in strays:  # last, when it is known which parameters are still open
            self._near_miss(calls, *stray)
        for search in (search for search in searches if search.args or search.unclear):
            own.args = {name: value for name, value in own.args.items() if not self._belies(search, value)}
            if same := next((step for step in earlier if step.get("tool") == search.tool.name), None):
                same |= search.step() | same
            elif not any(is_ref(value) for name, value in own.args.items() if tool.params[name].record):
                return [search.step(), own.step()]
        return [own.step()]

    def _belies(self, search: Call, value: Any) -> bool:
        """Whether it is a ref to what the search returns, at another day or time than the plan gives."""
        held = moments_at(self.reader, value, search.tool)
        params = search.tool.params if held else {}
        stated = [_parsed(params[name], given) for name, given in search.args.items() if name in params]
        for kind, part in ((date, datetime.date), (time, datetime.time)):
            given = {each for each in stated if type(each) is kind}
            if len(given) == 1 and given.isdisjoint(map(part, held)):  # two are a range
                return True
        return False

    def _is_for_search(self, own: Call, path: str, words: str) -> bool:
        """ "slot=Friday at 3" says what to search for, since no such record has been found yet."""
        param = own.tool.params.get(path)
        return bool(
            param
            and param.record
            and not is_ref(words)
            and self.reader.vocabulary.tagged(words, self.reader.today).values
        )

    def _says_nothing(self, words: str, param: Param | None) -> bool:
        """Whether it only fills the place of a value that was never said."""
        if param and words.casefold() in {str(option).casefold() for option in options_of(param.item)}:
            return False
        said = any(words.casefold() in text.casefold() for text in self.said)
        # A catalogue's name may be the right one for what the customer has described in other words.
        listed = param and param.record and any(r.kind == param.record.kind for r in self.reader.catalogue)
        return is_placeholder(words, said=said) or (words in self.shown and not (said or listed))

    def _give(self, call: Call, path: str, op: str, words: str) -> None:
        own, param, rest = _split(call.tool, path)
        if param.record:
            select(self.reader, call, own, param, rest, op, words)
        elif rest and param.fields:
            raise call.rejected(f"{own} has no field {rest[:60]!r}")
        elif (rest and not (rest.isdecimal() and param.many)) or (
            _is_row(param) and not isinstance(literal_in(words), list | dict)
        ):
            # A part of a dataclass, a typed dictionary or a tuple.
            call.put(f"{own}.{rest or len(call.items(own))}", words)
            call.loose[own] = param
        elif isinstance(literal := literal_in(words), list | dict) and (
            param.many or not _fits(param, words)
        ):
            call.put(
                own, [*call.items(own), literal] if param.many and isinstance(literal, dict) else literal
            )
        elif param.fields:
            raise call.rejected(f"give {own} field by field, as {own}{'.0' * param.many}.FIELD=")
        elif own != path and not param.many and call.at(own) is not None:
            raise call.rejected(f"{own} is given twice, so number the items of its list from 0")
        else:
            self._read(
                call,
                own,
                {"lt": "before ", "lte": "by ", "gt": "after ", "gte": "from ", "ne": "not "}.get(op, "")
                + words,
            )

    def _slot(self, call: Call, path: str) -> Slot:
        return self.reader.vocabulary.slot(call.tool, path)

    def _read(self, call: Call, path: str, words: str) -> None:
        slot, vocabulary = self._slot(call, path), self.reader.vocabulary
        param, held = slot.param, call.items(path)
        for form in (
            *([words, literal_in(words)] if "text" in slot.kinds else [literal_in(words), words]),
            *(o for o in slot.options if "text" not in slot.kinds and str(o).casefold() == words.casefold()),
        ):
            if form is not None and _fits(param, [form] if param.many else form):
                call.put(path, [*held, form] if param.many else form)
                return
        # Its other end may be in the same words: "next week", "after three".
        partners = [
            s
            for s in vocabulary.slots(call.tool, {})
            if s.path != path
            and s.kinds == slot.kinds
            and not (s.param.required or param.required)
            and call.at(s.path) is None
        ]
        slots = [slot, *partners] if slot.kinds & {"date", "time"} and slot.side != "end" else [slot]
        # A keyword that a model makes up is still words, and "no_ice" rules ice out.
        message = vocabulary.tagged(
            words.replace("_", " ") if "option" in slot.kinds else words, self.reader.today
        )
        if slot.kinds == {"date"} and any(tag.kind == "time" for tag in message.values):  # "Monday at 11"
            slots += [
                s for s in vocabulary.slots(call.tool, {}) if s.kinds == {"time"} and call.at(s.path) is None
            ]
        binding = Binding(
            message,
            slots,
            self.reader.today,
            asked=path,
            currency=vocabulary.currency,
        )
        read_values(binding)
        figures = (tag.span for tag in binding.message.values if tag.kind in ("number", "length"))
        if "length" in slot.kinds and binding.values and not all(covered(s, binding.used) for s in figures):
            binding.values, binding.unclear = {}, [path]  # a part of a length is another length
        for at, value in to_jsonable_python(binding.values).items():
            call.put(at, [*held, *value] if param.many and value else value)
        if binding.values and not binding.unclear:
            return
        # Nothing asks for a list's item, so it would be lost in silence.
        if (param.many and "option" in slot.kinds and not binding.values) or not (
            self.last_try
            or binding.unclear
            or (any(words.casefold() in text.casefold() for text in self.said) and "option" not in slot.kinds)
        ):
            choices = f", one of {', '.join(map(str, slot.options))}" if "option" in slot.kinds else ""
            raise call.rejected(f"{path} cannot be read from {words[:60]!r}; give a plain value{choices}")
        call.unclear += [] if param.many else [path]

    def _near_miss(self, calls: Sequence[Call], name: str, op: str, words: str) -> None:
        """An entry under a name that no parameter has may still be a record's field, or a value of a plain
        type.
        """
        own, reader = calls[-1], self.reader
        condition = f"put a condition in a step before it: {ONLY_IF} with TOOL.FIELD<VALUE"
        if op != "eq" and own.tool.terms and name.rpartition(".")[2] in testable(own.tool):
            raise own.rejected(condition)
        taking = [
            (call, p)
            for call in calls
            for p in call.tool.params.values()
            if p.record and p.mark != "latest" and (call is not own or len(calls) == 1)
        ]
        message = reader.vocabulary.tagged(words, reader.today)
        for call in (
            calls
            if message.values or any(self._slot(c, p).options for c in calls for p in c.tool.params)
            else ()
        ):
            slots = [
                s
                for s in reader.vocabulary.slots(call.tool, {})
                if not s.param.record and call.at(s.path) is None
            ]
            binding = Binding(message, slots, reader.today, currency=reader.vocabulary.currency)
            read_values(binding)
            if binding.values and all(covered(tag.span, binding.used) for tag in message.values):
                for path, value in to_jsonable_python(binding.values).items():
                    call.put(path, value)
                return None
        for call, param in taking:
            assert param.record
            if name in visible_fields(param.record):
                return select(self.reader, call, param.name, param, name, op, words)
        if (
            len(taking) == 1
            and taking[0][0].at(taking[0][1].name) is None
            and any(words.casefold() in text.casefold() for text in self.said)
        ):
            return select(self.reader, taking[0][0], taking[0][1].name, taking[0][1], "", op, words)
        if op not in ("eq", "contains") and own.tool.writes:  # a limit on a write is never left out
            raise own.rejected(f"there is no argument {name[:60]!r}; {condition}")
        lacking = [
            p for p in own.tool.params.values() if p.required and not p.record and own.at(p.name) is None
        ]
        was_said = any(words.casefold() in text.casefold() for text in self.said)
        if (
            self.last_try
            and was_said
            and len(lacking) == 1
            and lacking[0].base is str
            and not own.tool.writes
        ):
            return self._read(own, lacking[0].name, words)
        # What the customer never said can be left out, and nothing is lost.
        if not self.last_try and was_said and own.tool.params:
            names = ", ".join(name for call in calls for name in call.tool.params)
            raise own.rejected(f"there is no argument {name[:60]!r}; it takes {names}")
        return None


def is_placeholder(words: str, *, said: bool) -> bool:
    """Whether the words stand for no value at all, as "not_specified" and "any" do."""
    message = tagged(words.replace("_", " "), date(2030, 1, 1), "US")
    empty = message.find(CUES["no_value"])
    if not words or (empty and not message.leftover(empty) and not said):
        return True
    loose = message.find(CUES["indifferent"])
    return bool(loose) and not message.values and not message.leftover([*loose, *empty])


def _add_search(steps: list[dict[str, Any]], search: dict[str, Any]) -> None:
    """Add a step that the plan did not count, so that each condition still covers the steps that it did."""
    place = len(steps)
    while place and steps[place - 1].get("tool") == ONLY_IF:  # it may be what they test
        place -= 1
    for at, step in enumerate(steps[:place]):
        passed = sum(each.get("tool") != ONLY_IF for each in steps[at:place])
        if step.get("tool") == ONLY_IF and isinstance(step.get("steps"), int) and step["steps"] > passed:
            step["steps"] += 1
    steps.insert(place, search)


def _split(tool: Tool, path: str) -> tuple[str, Param, str]:
    """The part of a path that names a parameter or its field, that parameter, and what follows."""
    name, *rest = path.split(".")
    param, own = tool.params[name], [name]
    while param.fields and rest:
        place = [rest.pop(0) if rest[0].isdecimal() else "0"] if param.many else []
        if not rest or rest[0] not in param.fields:
            break
        own += [*place, rest[0]]
        param = param.fields[rest.pop(0)]
    return ".".join(own), param, ".".join(rest)


def _parsed(param: Param, value: Any) -> Any:
    """None for a record, and for what is not of the parameter's type."""
    with suppress(ValidationError):
        return None if param.record else param.parse(value)
    return None


def _fits(param: Param, value: Any) -> bool:
    """Whether it is of the parameter's type. A bound that it breaks is for the checker to tell."""
    try:
        param.parse(value)
    except ValidationError as invalid:
        return all(
            error["type"]
            in BOUNDS | {"too_short", "string_too_short", "string_pattern_mismatch", "value_error"}
            for error in invalid.errors()
        )
    return True


def _is_row(param: Param) -> bool:
    """Whether it takes a fixed number of values in order, as a tuple does."""
    return not param.many and any(
        "prefixItems" in part for part in subschemas(param.schema, properties=False)
    )
