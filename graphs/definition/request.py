"""What a declared plan may read: the message, the values that it states, and the conversation so far."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, TypeVar

from pydantic_core import to_jsonable_python

from ...tools import Record, Selector, Tool, where
from ...tools.definition.annotations import is_a, members
from ...tools.definition.params import Param, options_of
from ...tools.dispatch.seen_records import SeenRecords
from ...tools.dispatch.steps import Step
from .. import reading
from .wording import Wording

R = TypeVar("R", bound=Record)


def is_readable(param: Param) -> bool:
    """Whether `Request.value` can read an answer of this type."""
    known = (int, float, Decimal, date, time, datetime)
    return any(kind in known or options_of(kind) or is_a(kind, str) for kind in members(param.item))


@dataclass(frozen=True)
class Request:
    text: str
    now: datetime
    sure: bool
    """False when this intent is only a guess. Then act only on something definite in the text."""
    follow_up: bool
    replanning: bool
    notes: Mapping[str, Any]
    _words: Wording
    _seen: SeenRecords
    _catalogue: Sequence[Record]
    _pending: Sequence[Step]
    _last: dict[str, dict[str, Any]]
    _emails: Collection[str]

    @property
    def language(self) -> str:
        return self._words.language

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def interrupts(self) -> bool:
        """Whether a question was open when this message came."""
        return bool(self._pending)

    def records(self, record: type[R]) -> list[R]:
        """The most recent listing of this type in the conversation, in the order shown."""
        return self._seen.newest_listing(record)

    def latest(self, record: type[R]) -> R | None:
        loaded: list[Any] = self._seen.load({record.kind: record})
        return loaded[-1][1] if loaded else None

    def catalogue(self, record: type[R]) -> list[R]:
        return [item for item in self._catalogue if isinstance(item, record)]

    def pending(self, tool: Tool) -> dict[str, Any] | None:
        """The arguments of `tool`'s step that was waiting for an answer when this message came."""
        return next((dict(step.args) for step in self._pending if step.tool == tool.name), None)

    def last(self, tool: Tool) -> dict[str, Any] | None:
        """The arguments with which `tool` was last planned in this conversation, by a model or not."""
        return self._last.get(tool.name)

    def recent(self) -> list[dict[str, Any]]:
        """Each tool's last step in this conversation, newest first."""
        return [{"tool": name, **args} for name, args in reversed(self._last.items())]

    def read(self, tool: Tool) -> dict[str, Any]:
        """Those of `tool`'s arguments that the text states for certain, read by their types."""
        params = [param for param in tool.params.values() if param.mark != "latest"]
        kinds = [(param.base, param.mark) for param in params]
        alone = (param for param in params if kinds.count((param.base, param.mark)) == 1)
        values = {p.name: self._selector(tool, p) if p.record else self.value(p) for p in alone}
        return {name: value for name, value in values.items() if value is not None}

    def step(self, tool: Tool, **given: Any) -> dict[str, Any]:
        """A step for `tool`: `given`, over what the text states, over what was already settled."""
        unread = Selector(named=self.text)
        records = (p for p in tool.params.values() if p.record and p.required and p.mark != "latest")
        named = {param.name: [unread] if param.many else unread for param in records}
        return tool.step(**(named | (self.pending(tool) or {}) | self.read(tool) | given))

    def value(self, param: Param, *, asked: bool = False) -> Any:
        """The one value in the text that fits `param`. `asked` means that the user was asked for it."""
        if param.many and not asked:
            return None
        kinds = members(param.item)
        kinds = [str] if str in kinds else kinds  # the words as they are lose nothing
        found = [item for kind in kinds for item in self._found(param, kind, asked) if item is not None]
        found = [item for item in found if not isinstance(item, int) or abs(item) < 10**18]
        if param.many:
            return to_jsonable_python(found) or None
        return to_jsonable_python(found[0]) if len(set(found)) == 1 else None

    def _found(self, param: Param, base: Any, asked: bool) -> Sequence[Any]:
        text = self.text
        if base is bool:
            found = [reading.yes_or_no(text)] * asked
        elif options := options_of(base):
            names = reading.Names({option: {str(option), self._words.word(option)} for option in options})
            wanted = (m.key for m in names.find(text) if not (param.many and reading.negated(text, m)))
            found = list(dict.fromkeys(wanted))
        elif param.mark == "phone":
            found = reading.phones(text)
        elif param.mark == "email":
            found = [placeholder for placeholder in self._emails if placeholder in text]
        elif base in (date, time, datetime):
            days, clocks = reading.dates(text, self.today), reading.times(text)
            if asked and base is time and not clocks:
                clocks = reading.times(f"at {text}")  # only the question makes a bare "7" an hour
            moments = [datetime.combine(day, clock) for day in days for clock in clocks]
            found = {date: days, time: clocks, datetime: moments}[base]
        elif param.mark == "money" and reading.price_band(text):
            found = []
        elif base in (int, float, Decimal):
            found = {"people": [reading.head_count(text)], "money": reading.amounts(text)}.get(param.mark, [])
            bare = asked and not (param.mark == "money" and reading.foreign_money(text))
            if bare and not any(found) and not reading.dates(text, self.today):
                found = [
                    base(number)
                    for number in reading.numbers(text)
                    if base is not int or int(number) == number
                ]
        elif asked and is_a(base, str):
            found = [part.strip() for part in text.split(",") if part.strip()] if param.many else [text]
        else:
            found = []
        return found

    def _selector(self, tool: Tool, param: Param) -> Any:
        assert param.record
        words, shown = self._words, self.records(param.record) or self.catalogue(param.record)
        labels = [words.label(record) for record in shown]
        cues = reading.mentions(self.text, {cue: words.lines(f"words.{cue}") for cue in ("other", "all")})
        before = (self.last(tool) or {}).get(param.name)
        previous = Selector.model_validate(before).record_id if isinstance(before, dict) else None
        if (position := reading.pick(self.text, labels)) is not None:
            selector = Selector.of(shown[position].id)
        elif "other" in cues and previous:
            selector = where(("id", "ne", previous))
        elif "all" in cues and (self.sure or self.pending(tool) is not None):
            selector = Selector(named=self.text, all=True)
        elif reading.named(self.text, labels):
            selector = Selector(named=self.text)
        else:
            return None
        return [selector] if param.many else selector
