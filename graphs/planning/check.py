"""Checking a whole plan before any of it runs, whoever proposed it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from pydantic import ValidationError

from ...tools import Record, Selector, Tool
from ...tools.definition.outcomes import SKIPPED, Result
from ...tools.definition.params import Param
from ...tools.dispatch.binding import selectors
from ...tools.dispatch.dispatcher import admit
from ...tools.dispatch.steps import Step
from ..definition.edition import Edition
from ..reading import amounts, head_count, numbers
from ..state import Answer, Ask, Ending, Handover, Memory, Replan, Speech, Turn
from .grounding import Sources

BOUNDS = {"greater_than", "greater_than_equal", "less_than", "less_than_equal", "string_too_long", "too_long"}
MAX_SELECTORS = 30


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    ending: Ending = field(default_factory=Answer)
    speech: Speech = field(default_factory=Speech)
    other_intent: str = ""
    """With no steps, the message belongs to that intent. With steps, it has a second request for it."""

    @classmethod
    def then(cls, then: str, steps: list[Step], speech: Speech | None = None) -> Self:
        """The plan that the word `then` of the plan language asks for."""
        handovers = {"handover": Handover(reason="person"), "urgent": Handover.urgent("unspecified")}
        ending = {"answer": Answer(), "ask": Ask(), "replan": Replan(), **handovers}.get(then)
        return cls(steps, ending or Answer(), speech or Speech(), "" if ending else then)


class PlanRejected(Exception):
    """`problem` is for the model's one repair, so it names nothing that the model may not know."""

    def __init__(self, guard: str, problem: str) -> None:
        super().__init__(problem)
        self.guard, self.problem = guard, problem


class OutOfRange(Exception):
    """The user asked for more, or less, than a tool takes. They are told the limit."""

    def __init__(self, step: Step) -> None:
        super().__init__(step.tool)
        self.steps = [step]
        """The refused step, and then the plan's other writes. None of a plan runs unless all of it passes."""


@dataclass(frozen=True)
class Checker:
    """Checks what is proposed for the turn's current task, and notes each refusal in its trail."""

    turn: Turn
    memory: Memory
    edition: Edition
    scopes: frozenset[str]
    catalogue: Sequence[Record]

    @cached_property
    def sources(self) -> Sources:
        earlier = [text for who, text in self.memory.history if who == "Customer"]
        said = [*earlier, self.turn.text, *self.turn.answers]
        return Sources(said, self.memory.seen, self.memory.emails, self.edition)

    def steps(
        self, proposed: Sequence[Mapping[str, Any]], *, by_model: bool = False, may_be_slip: bool = False
    ) -> list[Step]:
        """The steps to run. With `may_be_slip`, a value out of range is a slip unless the user said it."""
        task, trail = self.turn.task, self.turn.trail
        subset, steps = self.edition.subset(task.intent), list[Step]()
        for raw in proposed:
            tool = admit(str(raw.get("tool")), subset, self.scopes, trail)
            if tool is None:
                raise PlanRejected("subset", f"the only tools are: {', '.join(task.tools) or 'none'}")
            if extra := raw.keys() - tool.params.keys() - {"tool"}:
                raise self._rejected("schema", tool, f"there is no argument {min(extra)[:60]!r}")
            kept = (tool.params[n] for n in self.edition.assistant.remembers if n in tool.params)
            values = {
                **raw,
                **{p.name: self._remembered(tool, p) for p in kept if raw.get(p.name) in (None, [])},
            }
            given = (p for p in tool.params.values() if values.get(p.name) is not None and p.mark != "latest")
            try:
                args = {
                    param.name: self._selection(tool, param, values[param.name], by_model)
                    if param.record
                    else self.value(tool, param, values[param.name], may_be_slip=may_be_slip)
                    for param in given
                }
            except OutOfRange as limit:
                others = dict.fromkeys(subset.get(str(o.get("tool"))) for o in proposed if o is not raw)
                limit.steps += [Step(tool=t.name).finish(SKIPPED) for t in others if t and t.writes]
                raise
            if (step := Step(tool=tool.name, args=args, said=task.text)) in steps:
                trail.note("guard", "duplicate", "refused", tool=tool.name)
                continue
            steps += [*self._listings(tool, step, steps), step]
            if self.turn.spent.tool_calls + len(steps) > self.edition.budget.tool_calls:
                break  # enough to know that it is over budget
        return steps

    def value(self, tool: Tool, param: Param, value: Any, *, may_be_slip: bool = False) -> Any:
        """`value` as the tool will get it, if it fits the parameter and comes from where it must."""
        try:
            parsed = param.parse(value)
        except ValidationError as invalid:
            errors = invalid.errors(include_url=False)
            if (
                errors[0]["type"] in BOUNDS
                and not errors[0]["loc"]
                and (not may_be_slip or self._said(value))
            ):
                self.turn.trail.note("guard", "range", "refused", tool=tool.name)
                raise OutOfRange(Step(tool=tool.name).finish(self._limit(tool, param, errors[0]))) from None
            problems = (f"{'.'.join(map(str, (param.name, *e['loc'])))}: {e['msg']}" for e in errors[:5])
            raise self._rejected("schema", tool, "; ".join(problems)) from None
        try:
            return self.sources.grounded(tool, param, param.dump(parsed))
        except LookupError:
            problem = f"{param.name} must be copied from the customer's own words or a record; else use null"
            raise self._rejected("destination", tool, problem) from None

    def _remembered(self, tool: Tool, param: Param) -> Any:
        """The parameter's last value. One whose source has left the history must be given again."""
        value = self.memory.notes.get(param.name)
        try:
            return value if value is None or param.record else self.sources.grounded(tool, param, value)
        except LookupError:
            return None

    def _selection(self, tool: Tool, param: Param, value: Any, by_model: bool) -> Any:
        assert param.record
        if param.many != isinstance(value, list) or (param.many and len(value) > MAX_SELECTORS):
            shape = f"a list of at most {MAX_SELECTORS} records" if param.many else "one record"
            raise self._rejected("schema", tool, f"{param.name} takes {shape}")
        chosen = [self._selector(tool, param, item, by_model) for item in param.each(value)]
        dumped = [selector.model_dump(exclude_defaults=True) for selector in chosen]
        return (dumped or [{}] * param.required) if param.many else dumped[0]

    def _selector(self, tool: Tool, param: Param, item: Any, by_model: bool) -> Selector:
        assert param.record
        if by_model and param.record.kind in self.edition.assistant.private_kinds:
            # What a model's filter matched would tell it what the records hold, so the customer chooses.
            return Selector(named=self.turn.task.text, all=item == {"where": [], "all": True})
        try:
            selector = Selector.model_validate(
                self._by_ref(tool, param, item) if isinstance(item, str) else item
            )
        except ValidationError:
            selector = None
        # `named` searches labels, so what it matched would tell a model about private fields.
        if selector is None or (by_model and selector.named):
            raise self._rejected("schema", tool, f"{param.name} is not a ref, words or a filter")
        if problem := selector.problem(param.record):
            raise self._rejected("schema", tool, problem)
        return selector

    def _by_ref(self, tool: Tool, param: Param, text: str) -> Selector:
        ref = re.fullmatch(r"([#c])([0-9]{1,5})", text.strip())
        if ref is None or (ref[1] == "c" and not self.catalogue):
            return Selector(words=text)
        if ref[1] == "#":
            refs = {entry.n: (entry.kind, entry.data["id"]) for entry in self.memory.seen.entries}
        else:
            refs = {n: (record.kind, record.id) for n, record in enumerate(self.catalogue, 1)}
        kind, record_id = refs.get(int(ref[2]), ("", ""))
        if param.record is None or kind != param.record.kind:
            raise self._rejected("ids", tool, f"{ref[0]} is not a ref that fits {param.name}")
        return Selector.of(record_id)

    def _listings(self, tool: Tool, step: Step, earlier: Sequence[Step]) -> list[Step]:
        """The listings that `step` selects from and the plan left out. Those it has now feed it."""
        added, tools, seen = list[Step](), self.edition.tools, self.memory.seen
        for param in tool.params.values():
            if (
                param.record is None
                or param.mark == "latest"
                or not (param.required or param.name in step.args)
            ):
                continue
            kind = param.record.kind
            feeding = [
                s for s in (*earlier, *added) if kind in tools[s.tool].yields and not tools[s.tool].writes
            ]
            for read in feeding:
                read.purpose = "feed"
            source = source_of(kind, (tools[name] for name in self.turn.task.tools))
            if feeding or source is None or source is tool or any(r.kind == kind for r in self.catalogue):
                continue
            if all(seen.handle(kind, s.record_id or "") for s in selectors(param, step.args.get(param.name))):
                continue
            # A full listing is always worth refreshing. A search would replace the one that the user means.
            if not source.params or not any(entry.kind == kind for entry in seen.entries):
                added.append(Step(tool=source.name, purpose="feed"))
        return added

    def _said(self, value: Any) -> bool:
        said = (n for text in self.sources.said for n in (*numbers(text), *amounts(text), head_count(text)))
        return isinstance(value, str) or any(n is not None and float(n) == value for n in said)

    def _limit(self, tool: Tool, param: Param, error: Mapping[str, Any]) -> Result:
        # No schema states the bounds of a date or a length of time, so only the error has them.
        broken = "minimum" if error["type"].startswith("greater") else "maximum"
        bounds: dict[str, Any] = {broken: str(next(iter(error["ctx"].values())))} | {
            key: value
            for part in (param.schema, *param.schema.get("anyOf", ()))
            for key, value in part.items()
        }
        step = 1 if param.base is int else 0
        low = bounds["exclusiveMinimum"] + step if "exclusiveMinimum" in bounds else bounds.get("minimum")
        high = bounds["exclusiveMaximum"] - step if "exclusiveMaximum" in bounds else bounds.get("maximum")
        values = {
            "name": self.edition.words.param(tool.name, param.name),
            "param": param.name,
            "low": low,
            "high": bounds.get("maxLength", bounds.get("maxItems", high)),
            "length": "maxLength" in bounds,
        }
        return Result(outcome="refused", reason="out_of_range", values=values)

    def _rejected(self, guard: str, tool: Tool, problem: str) -> PlanRejected:
        self.turn.trail.note("guard", guard, "refused", {"problem": problem}, tool=tool.name)
        return PlanRejected(guard, f"{tool.name}: {problem}")


def source_of(kind: str, tools: Iterable[Tool]) -> Tool | None:
    """The read that lists this kind of record without being told anything."""
    reads = [
        t
        for t in tools
        if not t.writes and kind in t.yields and not any(p.required for p in t.params.values())
    ]
    return min(reads, key=lambda tool: len(tool.params), default=None)
