"""Faults that a fork or a scenario injects in the place of a tool's or the model's answer."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel

from ...graphs.definition.assistant import Declaration
from ...graphs.llm import ModelReply, ModelRequest
from ...tools import Tool
from ...tools.definition.outcomes import Result
from .tape import ReplayError

MODEL = "model"


class BadFault(ReplayError, AssertionError):
    """Found in the middle of a turn. As an AssertionError it ends the run, instead of being retried."""


class Fault(BaseModel, extra="forbid"):
    target: str
    """A tool's name, or `model`."""
    kind: Literal["timeout", "partial", "refusal", "failure"]
    result: dict[str, Any] = {}
    """For a partial result: the fields that differ from the recorded one."""

    def for_tool(self, tool: Tool, whole: Any = None) -> Result:
        """What the dispatcher would get. `whole` is the result that the call has without the fault."""
        if self.kind == "timeout":
            return Result(outcome="unknown" if tool.writes else "failed", seconds=tool.timeout, attempts=1)
        if self.kind != "partial":
            return Result(outcome="refused" if self.kind == "refusal" else "failed", attempts=1)
        data = whole[: (len(whole) + 1) // 2] if isinstance(whole, list) else None
        if self.result:
            data = {**(whole if isinstance(whole, dict) else {}), **self.result}
            try:
                tool.adapter.validate_python(data)
            except ValueError:
                raise BadFault(f"The partial result does not fit what {tool.name} returns.") from None
        return Result(outcome="partial", data=data, attempts=1)

    def for_model(self, model: str, request: ModelRequest) -> ModelReply:
        outcome = {"partial": "truncated", "refusal": "refusal"}.get(self.kind, "outage")
        seconds = request.timeout if self.kind == "timeout" else 0
        fields = {"outcome": outcome, "model": model, "seconds": seconds, "problem": "an injected fault"}
        return ModelReply.model_validate({**fields, "calls": 1})


def targets(assistant: Declaration) -> list[str]:
    return sorted({MODEL, *(tool.name for tool in assistant.every_tool)})


def by_target(faults: Iterable[Fault], assistant: Declaration) -> dict[str, Fault]:
    chosen, known = {fault.target: fault for fault in faults}, targets(assistant)
    if chosen.keys() - set(known):
        raise ReplayError(f"A fault's target must be one of: {', '.join(known)}.")
    return chosen
