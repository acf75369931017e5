"""Checking a whole plan before any of it runs, whoever proposed it."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Self

from pydantic import ValidationError

from ...tools import Record, Selector, Tool
from ...tools.definition.annotations import bare, field_types, is_figure
from ...tools.definition.outcomes import SKIPPED, Result
from ...tools.definition.params import Param, options_of
from ...tools.definition.records import leaves, visible_result
from ...tools.dispatch.binding import selectors
from ...tools.dispatch.dispatcher import admit
from ...tools.dispatch.steps import UNCLEAR, OnlyIf, Step
from ...tools.json_schema import subschemas
from ..definition.edition import Edition
from ..definition.plans import DROP
from ..reading import amounts, head_count, in_english, numbers
from ..replying.receipts import step_values
from ..state import Answer, Ask, Ending, Handover, Memory, Replan, Speech, Turn
from .conditions import ONLY_IF, testable
from .grounding import Sources
from .history import is_private, without_private
from .listings import Listings

BOUNDS = {"greater_than", "greater_than_equal", "less_than", "less_than_equal", "string_too_long", "too_long"}
MAX_SELECTORS = 30
NAME_WORDS = 2
MALFORMED = re.compile(r"^[$<{]|\[\d*\]|\{\{")
"""Signs of a reference in some other language, such as `$result.items[0]`."""


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    ending: Ending = field(default_factory=Answer)
    speech: Speech = field(default_factory=Speech)
    other_intent: str = ""
    """With no steps, the message belongs to that intent. With steps, it has a second request for it."""
    only_if: list[OnlyIf] = field(default_factory=list)
    """The conditions on that second request."""
    dangling: bool = False
    """One of them comes after the last step, so there has to be such a request."""
    handed: dict[str, Any] | None = None
    """The plan that the model has already made for that other intent."""
    preliminary: bool = False
    """Its steps only read what the planner needs, so it is no round of its own."""
    drops: bool = False
    """The customer has turned down the steps that were waiting for their answer."""

    def then(self, then: str) -> Self:
        """End as the word `then` of the plan language says."""
        handovers = {"handover": Handover(reason="person"), "urgent": Handover.urgent("unspecified")}
        ending = {"answer": Answer(), DROP: Answer(), "ask": Ask(), "replan": Replan(), **handovers}.get(then)
        self.ending, self.other_intent, self.drops = ending or Answer(), "" if ending else then, then == DROP
        if self.dangling and not self.other_intent:
            raise PlanRejected("schema", f"{ONLY_IF} must stand before the steps that depend on it")
        return self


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
    claims: Callable[[str, float], bool] | None = None
    """Whether a text says that something was done. Only what a model wrote needs this check."""

    @cached_property
    def sources(self) -> Sources:
        earlier = [text for who, text in self.memory.history if who == "Customer"]
        said = [*earlier, self.turn.text, *self.turn.answers]
        return Sources(said, self.memory.seen, self.memory.emails, self.edition, self.claims, self._results)

    def _results(self) -> list[Any]:
        steps = (step for step in self.turn.steps if step.result and not is_private(step, self.edition))
        tools = ((step, tool) for step in steps if (tool := self.edition.tools.get(step.tool)))
        read = [
            visible_result(step_values(t, step)["result"], t.returns) for step, t in tools if not t.origin
        ]
        return list(leaves(read))

    def _first_said(self, step: Step) -> str:
        """A waiting step that is only kept beside a new one was asked for in the earlier words."""
        waiting = self.turn.set_aside.steps if self.turn.set_aside else ()
        return next(
            (old.said for old in waiting if (old.tool, old.args) == (step.tool, step.args)), step.said
        )

    def plan(
        self, proposed: Sequence[Mapping[str, Any]], *, by_model: bool = False, may_be_slip: bool = False
    ) -> Plan:
        """The steps to run. With `may_be_slip`, a value out of range is a slip unless the user said it."""
        task, trail = self.turn.task, self.turn.trail
        subset, steps, count = self.edition.subset(task.intent), list[Step](), 0
        listings = Listings(task, self.memory, self.edition, self.catalogue)
        conditions: list[tuple[OnlyIf, float]] = []  # each with the count of steps at which it ends
        for raw in proposed:
            if raw.get("tool") == ONLY_IF:
                condition, covered = self._condition(raw, proposed, by_model)
                conditions.append((condition, count + (covered or math.inf)))
                continue
            only_if, count = [condition for condition, end in conditions if count < end], count + 1
            tool = admit(str(raw.get("tool")), subset, self.scopes, trail)
            if tool is None:
                raise PlanRejected("subset", f"the only tools are: {', '.join(task.tools) or 'none'}")
            kept = (tool.params[n] for n in self.edition.assistant.remembers if n in tool.params)
            values = {name: value for name, value in raw.items() if name != "tool"}
            unclear = [path for path in leaves(values.pop(UNCLEAR, [])) if tool.param_at(str(path))]
            values |= {p.name: self._remembered(tool, p) for p in kept if raw.get(p.name) in (None, [])}
            try:
                args = self._arguments(tool, tool.params, values, by_model, may_be_slip)
            except OutOfRange as limit:
                others = dict.fromkeys(subset.get(str(o.get("tool"))) for o in proposed if o is not raw)
                limit.steps += [Step(tool=t.name).finish(SKIPPED) for t in others if t and t.writes]
                raise
            step = Step(tool=tool.name, args=args, unclear=unclear, said=task.text, only_if=only_if)
            if not by_model and sum(other.get("tool") == tool.name for other in proposed) > 1:
                step.said = self._first_said(step)
            step.guessed = self._guessed(tool, args) if by_model else []
            step.private = [] if by_model else self.private_paths(tool, args)
            if step in steps:
                trail.note("guard", "duplicate", "refused", tool=tool.name)
                continue
            steps += [*listings.needed(tool, step, steps), step]
            if may_be_slip and (problem := listings.unsearched(tool, step, steps)):
                raise self._rejected("search", tool, problem)
            if self.turn.spent.tool_calls + len(steps) > self.edition.budget.tool_calls:
                break  # enough to know that it is over budget
        dangling = any(raw.get("tool") == ONLY_IF for raw in proposed[-1:])
        return Plan(
            steps, only_if=[condition for condition, end in conditions if count < end], dangling=dangling
        )

    def by_ref(self, ref: str) -> Record | None:
        """The record that the prompt listed as `#3` or `c12`."""
        assistant, number = (
            self.edition.assistant,
            int(ref[1:]) if re.fullmatch(r"[#c][0-9]{1,5}", ref) else 0,
        )
        if ref.startswith("c"):
            return self.catalogue[number - 1] if 0 < number <= len(self.catalogue) else None
        readable = {kind: r for kind, r in assistant.records.items() if kind not in assistant.private_kinds}
        kinds = {
            e.kind: readable[e.kind] for e in self.memory.seen.entries if e.n == number and e.kind in readable
        }
        return next((record for entry, record in self.memory.seen.load(kinds) if entry.n == number), None)

    def _condition(
        self, raw: Mapping[str, Any], proposed: Sequence[Mapping[str, Any]], by_model: bool
    ) -> tuple[OnlyIf, int]:
        """The condition, and how many steps it covers. 0 means all that follow, and any second request."""
        given, covered = {k: v for k, v in raw.items() if k not in ("tool", "steps")}, raw.get("steps") or 0
        named = {*(str(each.get("tool")) for each in proposed), *(step.tool for step in self.turn.steps)}
        try:
            only_if = OnlyIf.model_validate(given)
        except ValidationError:
            only_if = None
        if only_if is None or not isinstance(covered, int) or covered < 0:
            problem = "it needs of, field, op, value and steps"
        elif only_if.of not in named or (tool := self.edition.tools.get(only_if.of)) is None:
            problem = "of must be a tool that is in this plan, or has run for this message"
        elif (
            only_if.field not in (fields := testable(tool))
            or (tool.selects | tool.yields).keys() & self.edition.assistant.private_kinds
        ):
            problem = f"the fields of {tool.name} are: {', '.join(fields) or 'none'}"
        elif is_figure(fields[only_if.field]) and not re.fullmatch(r"-?\d{1,15}(\.\d+)?", only_if.value):
            problem = "value must be a plain number"
        elif by_model and not self._is_stated(only_if.value):
            problem = "value must be one that the customer stated, or that a record holds"
        else:
            return only_if, covered
        self.turn.trail.note("guard", "schema", "refused", {"problem": problem})
        raise PlanRejected("schema", f"{ONLY_IF}: {problem}")

    def _is_stated(self, value: str) -> bool:
        """A condition's value is shown back to the customer, so it may not be a sentence of the model's."""
        if re.fullmatch(r"-?\d{1,15}(\.\d+)?", value):
            return float(value) == 0 or self._said(float(value)) or self.sources.is_known(value)
        return bool(re.fullmatch(r"[\w:-]{1,25}", value)) or self.sources.is_known(value)

    def _arguments(
        self, tool: Tool, params: Mapping[str, Param], given: Any, by_model: bool, may_be_slip: bool
    ) -> dict[str, Any]:
        """A step's arguments, or the fields of one of them. Whatever is null is left out, to be asked for."""
        if not isinstance(given, Mapping):
            raise self._rejected("schema", tool, f"give an object with {', '.join(params)}")
        if extra := given.keys() - params.keys():
            raise self._rejected("schema", tool, f"there is no argument {min(extra)[:60]!r}")
        args = {}
        for name, param in params.items():
            if (value := given.get(name)) is None or param.mark == "latest":
                continue
            if param.record:
                args[name] = self._selection(tool, param, value, by_model)
            elif param.fields:
                items = param.each(value) if isinstance(value, list) == param.many else [None]
                bounds = {
                    k: v for part in subschemas(param.schema, properties=False) for k, v in part.items()
                }
                if len(items) > bounds.get("maxItems", MAX_SELECTORS):
                    error = {"type": "too_long", "ctx": {"most": MAX_SELECTORS}}
                    raise OutOfRange(Step(tool=tool.name).finish(self._limit(tool, param, error)))
                checked = [self._arguments(tool, param.fields, item, by_model, may_be_slip) for item in items]
                args[name] = checked if param.many else checked[0]
            else:
                args[name] = self.value(tool, param, value, may_be_slip=may_be_slip)
        return args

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
                self._from_text(tool, param, item) if isinstance(item, str) else item
            )
        except ValidationError:
            selector = None
        # `named` searches labels, so what it matched would tell a model about private fields.
        if selector is None or (by_model and (selector.named or selector.among is not None)):
            raise self._rejected("schema", tool, f"{param.name} is not a ref, words or a filter")
        if problem := selector.problem(param.record):
            raise self._rejected("schema", tool, problem)
        if by_model and MALFORMED.search(selector.words) and selector.words not in self.turn.text:
            raise self._rejected(
                "schema", tool, f"{param.name} must be a ref, or the customer's words for it"
            )
        # "metformin" for "Metformin 500 mg tablet" is a near miss, and not a record that is missing.
        texts = {
            name for name, kind in field_types(param.record).items() if bare(kind) is str and name != "id"
        }
        for condition in (
            each for each in selector.where if by_model and each.op == "eq" and each.field in texts
        ):
            condition.op = "like"
        return selector

    @cached_property
    def _stated(self) -> str:
        """The customer's words, and the values that those stand for."""
        values = (
            value
            for text in self.sources.said
            for tag in self.edition.vocabulary.tagged(text, self.turn.today).values
            for value in leaves((tag.value, tag.past))
        )
        return " ".join(map(str, (" ".join(self.sources.said).casefold(), *values)))

    def private_paths(self, tool: Tool, args: Mapping[str, Any]) -> list[str]:
        """The plain parameters that hold something private which the customer has not stated."""

        def holds_private(text: str) -> bool:
            blanked = partial(without_private, text, self.memory.seen, self.edition)
            return bool(text) and blanked() != text and blanked(self._stated) != text

        return [
            path
            for path, param, given in tool.slots(args)
            if not param.record and holds_private("\n".join(map(str, leaves(given))))
        ]

    def _guessed(self, tool: Tool, args: Mapping[str, Any]) -> list[str]:
        """The record parameters that are described in words or dates that the customer did not use."""

        def is_theirs(param: Param, selector: Selector) -> bool:
            assert param.record
            if len(selector.words.split()) > NAME_WORDS:  # a description, which no record need hold
                return False
            kinds = field_types(param.record)
            free = [
                c.value for c in selector.where if c.field != "id" and not options_of(bare(kinds[c.field]))
            ]
            return all(
                word in self._stated
                for text in (selector.words, *free)
                for word in re.split(r"\s+|(?<=\d)t(?=\d)", text.casefold())
            )

        slots = ((path, param, given) for path, param, given in tool.slots(args) if param.record and given)
        return [
            path
            for path, param, given in slots
            if not all(is_theirs(param, each) for each in selectors(param, given))
        ]

    def _from_text(self, tool: Tool, param: Param, text: str) -> Selector:
        ref = re.fullmatch(r"([#c])([0-9]{1,5})", text.strip())
        if ref is None or (ref[1] == "c" and not self.catalogue):
            return Selector(words=text)
        if (
            (record := self.by_ref(ref[0])) is None
            or param.record is None
            or record.kind != param.record.kind
        ):
            raise self._rejected("ids", tool, f"{ref[0]} is not a ref that fits {param.name}")
        return Selector.of(record.id)

    def _said(self, value: Any) -> bool:
        texts = (in_english(text, self.edition.locale) for text in self.sources.said)
        said = (n for text in texts for n in (*numbers(text), *amounts(text), head_count(text)))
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
