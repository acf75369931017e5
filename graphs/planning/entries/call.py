"""A tool call while its entries are being worked out."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from ....tools import Tool
from ....tools.definition.params import Param, with_value
from ....tools.dispatch.steps import UNCLEAR
from ..check import PlanRejected


@dataclass
class Call:
    tool: Tool
    args: dict[str, Any] = field(default_factory=dict)
    unclear: list[str] = field(default_factory=list)
    loose: dict[str, Param] = field(default_factory=dict)
    """By path, the parameters whose parts are still text."""

    def step(self) -> dict[str, Any]:
        for path, param in self.loose.items():
            with suppress(ValidationError):  # the checker says what is wrong
                self.put(path, param.dump(param.adapter.validate_python(self.at(path))))
        return {"tool": self.tool.name, **self.args, **({UNCLEAR: self.unclear} if self.unclear else {})}

    def put(self, path: str, value: Any) -> None:
        names = path.split(".")
        for depth, name in enumerate(names[1:], 1):
            held = self.at(".".join(names[:depth]))
            if held and not isinstance(held, list if name.isdecimal() else dict):
                raise self.rejected(f"{path[:60]} does not fit an earlier entry")
        self.args = with_value(self.args, path, value)

    def items(self, path: str) -> list[Any]:
        held = self.at(path)
        return [] if held is None else [*held] if isinstance(held, list) else [held]

    def rejected(self, problem: str) -> PlanRejected:
        return PlanRejected("schema", f"{self.tool.name}: {problem}")

    def at(self, path: str) -> Any:
        held: Any = self.args
        with suppress(LookupError, TypeError):
            for name in path.split("."):
                held = held[int(name) if name.isdecimal() else name]
            return held
        return None
