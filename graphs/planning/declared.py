"""Planning with no model: each intent's declared plan, over the values that can be read for certain."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import Any, TypeVar

from pydantic_core import to_jsonable_python

from ...tools import Offer, Record, Selector, Tool, where
from ...tools.definition.params import Param
from .. import reading
from ..runtime.run import Run
from ..state import Tap
from .check import Plan, check_steps

R = TypeVar("R", bound=Record)
StepDict = Mapping[str, Any]

PROBABLE = 0.2
"""A few examples seldom make the router sure. A wrong guess costs a read or a declined confirmation."""


@dataclass(frozen=True)
class Proposal:
    """A declared plan that is more than a list of steps."""

    steps: Sequence[StepDict] = ()
    then: str = "answer"
    """As in a model's plan: answer, ask, replan, handover, or the name of another intent."""
    say: str = ""
    """The name of a text to show, which `values` fill."""
    values: Mapping[str, Any] = field(default_factory=dict)
    offers: Sequence[Offer] = ()
    notes: Mapping[str, Any] = field(default_factory=dict)
    """JSON values to keep for later turns, as `Request.notes`."""


DeclaredPlan = Callable[["Request"], Proposal | Sequence[StepDict] | None]
"""A pure function. It returns None when the message holds nothing that it can use."""


class Request:
    """What a declared plan may read."""

    def __init__(self, run: Run, catalogue: Sequence[Record], text: str | None = None) -> None:
        turn = run.turn
        self._run, self._catalogue = run, catalogue
        self.text = text or turn.clauses.get(turn.intent, turn.text)
        self.language, self.now, self.today = turn.language, run.now, run.now.date()
        self.sure = turn.sure
        """False when this intent is only a guess. Then act only on something definite in the text."""
        self.follow_up = run.memory.intent == turn.intent
        self.replanning = turn.then == "replan"
        self.notes: Mapping[str, Any] = run.memory.notes

    def records(self, record: type[R]) -> list[R]:
        """The most recent listing of this type in the conversation, in the order shown."""
        loaded: list[Any] = self._run.memory.known.load({record.kind: record})
        newest = max((entry.batch for entry, _ in loaded), default=0)
        return [item for entry, item in loaded if entry.batch == newest]

    def latest(self, record: type[R]) -> R | None:
        loaded: list[Any] = self._run.memory.known.load({record.kind: record})
        return loaded[-1][1] if loaded else None

    def catalogue(self, record: type[R]) -> list[R]:
        return [item for item in self._catalogue if isinstance(item, record)]

    def pending(self, tool: Tool) -> dict[str, Any] | None:
        """The arguments of `tool`'s step that was waiting for an answer when this message came."""
        return next((dict(step.args) for step in self._run.turn.carried if step.tool == tool.name), None)

    def last(self, tool: Tool) -> dict[str, Any] | None:
        """The arguments with which `tool` was last planned in this conversation, by a model or not."""
        return self._run.memory.last.get(tool.name)

    def recent(self) -> list[dict[str, Any]]:
        """Each tool's last step in this conversation, newest first."""
        return [{"tool": name, **args} for name, args in reversed(self._run.memory.last.items())]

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
        text, base = self.text, param.base
        if param.options:
            labels = {option: {str(option), self._run.words.word(option)} for option in param.options}
            found = reading.mentions(text, labels) if base is not bool else [reading.yes_or_no(text)] * asked
        elif param.mark == "phone":
            found = reading.phones(text)
        elif param.mark == "email":
            found = [placeholder for placeholder in self._run.memory.emails if placeholder in text]
        elif base in (date, time, datetime):
            days, clocks = reading.dates(text, self.today), reading.times(text)
            if asked and base is time and not clocks:
                clocks = reading.times(f"at {text}")  # only the question makes a bare "7" an hour
            moments = [datetime.combine(day, clock) for day in days for clock in clocks]
            found = {date: days, time: clocks, datetime: moments}[base]
        elif param.mark == "money" and reading.price_band(text):
            found = []
        elif base in (int, float):
            found = {"people": [reading.head_count(text)], "money": reading.amounts(text)}.get(param.mark, [])
            bare = asked and not (param.mark == "money" and reading.foreign_money(text))
            if bare and not any(found) and not reading.dates(text, self.today):
                found = [base(number) for number in reading.numbers(text) if base(number) == number]
        else:
            found = [text] if asked and base is str else []
        found = [item for item in found if not isinstance(item, int) or abs(item) < 10**18]
        distinct = list(dict.fromkeys(item for item in found if item is not None))
        return to_jsonable_python(distinct[0]) if len(distinct) == 1 else None

    def _selector(self, tool: Tool, param: Param) -> Any:
        assert param.record
        words, shown = self._run.words, self.records(param.record) or self.catalogue(param.record)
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


def declared_plan(run: Run, catalogue: Sequence[Record]) -> Plan | None:
    intent, request = run.intent, Request(run, catalogue)
    proposal = intent.plan(request) if callable(intent.plan) else _default(run, request)
    if proposal is None:
        return None
    if not isinstance(proposal, Proposal):
        proposal = Proposal(proposal)
    run.trail.note(
        "plan", intent.name, "declared", to_jsonable_python({"steps": proposal.steps, "then": proposal.then})
    )
    run.memory.notes = {**run.memory.notes, **to_jsonable_python(proposal.notes)}
    say = run.words.say(proposal.say, values=proposal.values) if proposal.say else ""
    steps = check_steps(run, proposal.steps, catalogue)
    return Plan(steps, proposal.then, say, taps=taps(run, proposal.offers, intent.name))


def taps(run: Run, offers: Iterable[Offer], intent: str) -> list[Tap]:
    made = []
    for offer in offers:
        label = run.words.say(offer.label, values=offer.values, default=offer.label)
        steps = [dict(step) for step in offer.steps]
        made.append(Tap(label=label, intent=offer.intent or intent, steps=steps, text=label))
    return made


def filled_intents(run: Run) -> list[str]:
    """The intents with no plan of their own for which the message holds most of a tool's values."""
    request = Request(run, (), run.turn.text)
    plain = (intent for intent in run.assistant.intents if not callable(intent.plan))
    return [intent.name for intent in plain if any(_fills(request, tool) for tool in intent.tools)]


def _fills(request: Request, tool: Tool) -> bool:
    """Dates and numbers drown a few examples, yet most of a tool's values show what is wanted."""
    return len(tool.params) > 1 and len(request.read(tool)) > max(1, len(tool.params) / 2)


def _default(run: Run, request: Request) -> Proposal | None:
    """The intent's named tool, its only write or its first read, with whatever arguments can be read."""
    intent = run.intent
    writes = [tool for tool in intent.tools if tool.writes]
    candidates = [intent.plan] if isinstance(intent.plan, Tool) else writes or intent.tools[:1]
    candidates = [tool for tool in candidates if request.pending(tool) is not None] or candidates
    if len(candidates) == 1:
        [tool] = candidates
        probable = run.turn.likely[:1] == [intent.name] and run.turn.confidence >= PROBABLE
        fills = _fills(request, tool)
        usable = request.sure or probable or fills or (request.follow_up and request.read(tool))
        return Proposal([request.step(tool)]) if usable else None
    if not request.sure:
        return None
    if candidates:
        offers = [Offer(run.words.title(tool), [request.step(tool)]) for tool in candidates]
        return Proposal(then="ask", say="notes.help", offers=offers)
    return Proposal(then="handover" if intent.handover else "answer")
