"""Checking a whole plan before any of it runs, whoever proposed it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from ...tools import Record, Selector, Tool
from ...tools.definition.outcomes import SKIPPED, Result
from ...tools.definition.params import Param
from ...tools.dispatch.binding import Step, selectors
from ...tools.dispatch.dispatcher import admit
from ..reading import amounts, head_count, numbers
from ..runtime.run import Run
from ..state import Tap
from .grounding import grounded, users_words
from .prompt import source_of

BOUNDS = {"greater_than", "greater_than_equal", "less_than", "less_than_equal", "string_too_long", "too_long"}
MAX_SELECTORS = 30


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    then: str = "answer"
    say: str = ""
    prose: bool = False
    taps: list[Tap] = field(default_factory=list)


class PlanRejected(Exception):
    """`problem` is for the model's one repair, so it names nothing that the model may not know."""

    def __init__(self, guard: str, problem: str) -> None:
        super().__init__(problem)
        self.guard, self.problem = guard, problem


class OutOfRange(Exception):
    """The user asked for more, or less, than a tool takes. They are told the limit."""

    def __init__(self, tool: str, result: Result) -> None:
        super().__init__(tool)
        self.step = Step(tool=tool, result=result)
        self.skipped: list[Step] = []
        """The plan's other writes. None of a plan runs unless all of it passes."""


def check_steps(
    run: Run,
    proposed: Sequence[Mapping[str, Any]],
    catalogue: Sequence[Record],
    *,
    by_model: bool = False,
    may_be_slip: bool = False,
) -> list[Step]:
    """The steps to run. With `may_be_slip`, a value out of range is a slip unless the user said it."""
    subset, steps = run.subset(run.turn.intent), []
    for raw in proposed:
        name = str(raw.get("tool"))
        tool = admit(name, subset, run.ctx.scopes, run.trail)
        if tool is None:
            raise PlanRejected("subset", f"the only tools are: {', '.join(run.turn.tools) or 'none'}")
        if extra := raw.keys() - tool.params.keys() - {"tool"}:
            raise _rejected(run, "schema", tool, f"there is no argument {min(extra)[:60]!r}")
        kept = (tool.params[n] for n in run.assistant.remembers if n in tool.params)
        values = {**raw, **{p.name: _remembered(run, tool, p) for p in kept if raw.get(p.name) in (None, [])}}
        given = (p for p in tool.params.values() if values.get(p.name) is not None and p.mark != "latest")
        try:
            args = {
                param.name: _selection(run, tool, param, values[param.name], catalogue, by_model)
                if param.record
                else check_value(run, tool, param, values[param.name], may_be_slip=may_be_slip)
                for param in given
            }
        except OutOfRange as limit:
            others = dict.fromkeys(subset.get(str(o.get("tool"))) for o in proposed if o is not raw)
            limit.skipped = [Step(tool=t.name, result=SKIPPED) for t in others if t and t.writes]
            raise
        said = run.turn.clauses.get(run.turn.intent, run.turn.text)
        step = Step(tool=name, args=args, intent=run.turn.intent, said=said, round=run.turn.rounds + 1)
        if step in steps:
            run.trail.note("guard", "duplicate", "refused", tool=name)
            continue
        steps += _sources(run, tool, step, steps, catalogue)
        steps.append(step)
        if len(steps) > run.calls_left:
            break  # enough to know that it is over budget
    return steps


def check_value(run: Run, tool: Tool, param: Param, value: Any, *, may_be_slip: bool = False) -> Any:
    """`value` as the tool will get it, if it fits the parameter and comes from where it must."""
    try:
        parsed = param.parse(value)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)
        error = errors[0]
        if error["type"] in BOUNDS and not error["loc"] and (not may_be_slip or _user_said(run, value)):
            run.trail.note("guard", "range", "refused", tool=tool.name)
            raise OutOfRange(tool.name, _limit(run, tool, param)) from None
        problems = (f"{'.'.join(map(str, (param.name, *e['loc'])))}: {e['msg']}" for e in errors[:5])
        raise _rejected(run, "schema", tool, "; ".join(problems)) from None
    try:
        return grounded(run, tool, param, param.dump(parsed))
    except LookupError:
        problem = f"{param.name} must be copied from the customer's own words or a record; else use null"
        raise _rejected(run, "destination", tool, problem) from None


def _remembered(run: Run, tool: Tool, param: Param) -> Any:
    """The parameter's last value. One whose source has left the history must be given again."""
    value = run.memory.notes.get(param.name)
    try:
        return value if value is None or param.record else grounded(run, tool, param, value)
    except LookupError:
        return None


def _selection(
    run: Run, tool: Tool, param: Param, value: Any, catalogue: Sequence[Record], by_model: bool
) -> Any:
    assert param.record
    if param.many != isinstance(value, list) or (param.many and len(value) > MAX_SELECTORS):
        shape = f"a list of at most {MAX_SELECTORS} records" if param.many else "one record"
        raise _rejected(run, "schema", tool, f"{param.name} takes {shape}")
    dumped = []
    for item in param.each(value):
        try:
            selector = _from_text(run, tool, param, item, catalogue) if isinstance(item, str) else item
            selector = Selector.model_validate(selector)
        except ValidationError:
            selector = None
        # `named` searches labels, so what it matched would tell a model about private fields.
        if selector is None or (by_model and selector.named):
            raise _rejected(run, "schema", tool, f"{param.name} is not a ref, words or a filter")
        if problem := selector.problem(param.record):
            raise _rejected(run, "schema", tool, problem)
        dumped.append(selector.model_dump(exclude_defaults=True))
    if param.many and not dumped and param.required:
        return [{}]
    return dumped if param.many else dumped[0]


def _from_text(run: Run, tool: Tool, param: Param, text: str, catalogue: Sequence[Record]) -> Selector:
    ref = re.fullmatch(r"([#c])([0-9]{1,5})", text.strip())
    if ref is None or (ref[1] == "c" and not catalogue):
        return Selector(words=text)
    if ref[1] == "#":
        refs = {entry.n: (entry.kind, entry.data["id"]) for entry in run.memory.known.entries}
    else:
        refs = {n: (record.kind, record.id) for n, record in enumerate(catalogue, 1)}
    kind, record_id = refs.get(int(ref[2]), ("", ""))
    if param.record is None or kind != param.record.kind:
        raise _rejected(run, "ids", tool, f"{ref[0]} is not a ref that fits {param.name}")
    return Selector.of(record_id)


def _sources(
    run: Run, tool: Tool, step: Step, earlier: Sequence[Step], catalogue: Sequence[Record]
) -> list[Step]:
    """The listings that `step` selects from and the plan left out. Those it has are marked as feeding it."""
    added: list[Step] = []
    for param in tool.params.values():
        if param.record is None or param.mark == "latest" or not (param.required or param.name in step.args):
            continue
        kind, known = param.record.kind, run.memory.known
        feeding = [
            s for s in (*earlier, *added) if kind in (t := run.registry[s.tool]).yields and not t.writes
        ]
        for read in feeding:
            read.quiet = True
        source = source_of(kind, (run.registry[name] for name in run.turn.tools))
        if feeding or source is None or source is tool or any(record.kind == kind for record in catalogue):
            continue
        if all(known.handle(kind, s.record_id or "") for s in selectors(param, step.args.get(param.name))):
            continue
        # A full listing is always worth refreshing. A search would replace the one that the user means.
        if not source.params or not any(entry.kind == kind for entry in known.entries):
            added.append(Step(tool=source.name, quiet=True, intent=step.intent, round=step.round))
    return added


def _user_said(run: Run, value: Any) -> bool:
    said = (n for text in users_words(run) for n in (*numbers(text), *amounts(text), head_count(text)))
    return isinstance(value, str) or any(n is not None and float(n) == value for n in said)


def _limit(run: Run, tool: Tool, param: Param) -> Result:
    bounds = {
        key: value for part in (param.schema, *param.schema.get("anyOf", ())) for key, value in part.items()
    }
    step = 1 if param.base is int else 0
    low = bounds["exclusiveMinimum"] + step if "exclusiveMinimum" in bounds else bounds.get("minimum")
    high = bounds["exclusiveMaximum"] - step if "exclusiveMaximum" in bounds else bounds.get("maximum")
    values = {
        "name": run.words.param(tool.name, param.name),
        "param": param.name,
        "low": low,
        "high": bounds.get("maxLength", bounds.get("maxItems", high)),
        "length": "maxLength" in bounds,
    }
    return Result(outcome="refused", reason="out_of_range", values=values)


def _rejected(run: Run, guard: str, tool: Tool, problem: str) -> PlanRejected:
    run.trail.note("guard", guard, "refused", {"problem": problem}, tool=tool.name)
    return PlanRejected(guard, f"{tool.name}: {problem}")
