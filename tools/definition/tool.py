"""Declaring a tool. Its schema, its line in the prompt and its MCP listing all derive from this."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar, get_args, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from ..digest import digest
from ..errors import DefinitionError
from .outcomes import Text
from .params import Param
from .records import Record, record_types
from .selectors import Selector
from .signature import INJECTED, is_async, takes_db, wants

Effect = Literal["read", "idempotent_write", "write"]
"""`idempotent_write` promises that calls sharing `ctx.key` take effect once, which allows retries."""
Sensitivity = Literal["public", "personal", "private"]
"""`public` results are the same for everyone and may sit in a cached prompt. `personal` ones reach the
model without their private fields. Of `private` ones the model learns only that they exist."""

HookKind = Literal["check", "rule", "approval", "ensure", "offers"]
F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Hook:
    kind: HookKind
    function: Callable[..., Any]
    param: str = ""
    paired_with: str = ""

    def __str__(self) -> str:
        return f"the {self.kind} hook {getattr(self.function, '__name__', '')}".strip()


@dataclass(frozen=True, eq=False)
class Tool:
    name: str
    description: str
    function: Callable[..., Any]
    params: Mapping[str, Param]
    returns: Any
    scopes: frozenset[str]
    effect: Effect
    sensitivity: Sensitivity
    timeout: float = 5
    on_failure: Literal["apologize", "escalate"] | None = None
    dependency: str = ""
    queue: str = ""
    texts: Mapping[str, Text] = field(default_factory=dict)
    hooks: list[Hook] = field(default_factory=list)
    origin: str = ""
    """For a tool defined elsewhere, a hash of whatever else decides what a call does."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", self.name):
            raise self._mistake("needs a name of 1 to 64 letters, digits, _ or -")
        if not self.description:
            raise self._mistake("needs a docstring: it is what the model reads")
        for name, kind in (("effect", Effect), ("sensitivity", Sensitivity)):
            if getattr(self, name) not in get_args(kind):
                raise self._mistake(f"has {name} {getattr(self, name)!r}; use one of {get_args(kind)}")
        if self.on_failure not in (None, "apologize", "escalate") or self.timeout <= 0:
            raise self._mistake('needs a positive timeout, and on_failure "apologize" or "escalate"')
        if reserved := {"tool", "result"} & self.params.keys():
            raise self._mistake(f"has a parameter named {reserved.pop()!r}, which is reserved; rename it")

    @property
    def writes(self) -> bool:
        return self.effect != "read"

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.returns)

    @cached_property
    def yields(self) -> dict[str, type[Record]]:
        return {record.kind: record for record in record_types(self.returns)}

    @cached_property
    def selects(self) -> dict[str, type[Record]]:
        return {param.record.kind: param.record for param in self.params.values() if param.record}

    @cached_property
    def version(self) -> str:
        """Changes with what the tool says it does. A confirmation given to another version is void."""
        shapes = {name: p.record.kind if p.record else p.schema for name, p in self.params.items()}
        return digest(self.name, self.description + self.origin, self.effect, shapes, length=8)

    def arguments(self, bound: Mapping[str, Any]) -> dict[str, Any]:
        """All of a call's arguments as Python values. Raises ValueError if they no longer fit the tool."""
        if bound.keys() != self.params.keys():
            raise ValueError(f"the parameters of {self.name} have changed")
        return self.parse(bound)

    def parse(self, bound: Mapping[str, Any]) -> dict[str, Any]:
        params = (param for name, param in self.params.items() if name in bound)
        return {
            p.name: None if bound[p.name] is None is p.default else p.parse(bound[p.name]) for p in params
        }

    def hooks_of(self, kind: HookKind, param: str | None = None) -> list[Hook]:
        return [hook for hook in self.hooks if hook.kind == kind and param in (None, hook.param)]

    def paired_with(self, param: str) -> str:
        return next((hook.paired_with for hook in self.hooks_of("rule", param) if hook.paired_with), "")

    def check(self, function: F) -> F:
        """Decorate a test that runs before the confirmation and again after it.

        It takes any of the tool's parameters, and raises `Refused` to stop the call. It may return
        `{parameter: current value}`; if that differs from what the user confirmed, they are asked again.
        """
        return self._declare(Hook("check", function), [*self.params, *INJECTED])

    def rule(self, param: str, *, paired_with: str = "") -> Callable[[F], F]:
        """Decorate a pure function that raises `Refused` for a `record` that `param` must not take.

        It may also take the parameters declared before `param`. A record that it refuses is never offered
        as a choice. With `paired_with`, this list holds one record for each in that one, its `partner`.
        """
        if not isinstance(param, str) or param not in self.params or self.params[param].record is None:
            raise self._mistake(f"can only have a rule for a record parameter, and so none for {param!r}")
        earlier = list(self.params)[: list(self.params).index(param)]
        lists = [name for name in earlier if self.params[name].many and self.params[name].record]
        if paired_with and (paired_with not in lists or not self.params[param].many):
            raise self._mistake(f"can only pair {param!r} with an earlier list of records, as a list itself")
        if paired_with and self.paired_with(param) not in ("", paired_with):
            raise self._mistake(f"already pairs {param!r} with {self.paired_with(param)!r}")
        available = ["record", *["partner"] * bool(paired_with), *earlier]
        return lambda function: self._declare(Hook("rule", function, param, paired_with), available)

    def approval(self, function: F) -> F:
        """Decorate a test for whether an operator must approve this write. Only False spares it that."""
        if not self.writes:
            raise self._mistake("is a read, and only a write can need approval")
        return self._declare(Hook("approval", function), [*self.params, *INJECTED])

    def ensure(self, function: F) -> F:
        """Decorate a postcondition on `result`. Unless it returns True, the call is not reported as done."""
        return self._declare(Hook("ensure", function), [*self.params, "ctx", "result"])

    def offers(self, function: F) -> F:
        """Decorate a pure function that gives the `Offer`s to show with `result`."""
        return self._declare(Hook("offers", function), [*self.params, "ctx", "result"])

    def step(self, **args: Any) -> dict[str, Any]:
        """This tool as a step of a plan. A record among `args` becomes a selector for its id."""
        if unknown := args.keys() - self.params.keys():
            raise self._mistake(f"has no parameter {unknown.pop()!r}")
        return {"tool": self.name, **{name: _proposed(value) for name, value in args.items()}}

    def _declare(self, hook: Hook, available: list[str]) -> Any:
        if unknown := set(wants(hook.function).values()) - set(available):
            raise self._mistake(
                f"has no parameter {min(unknown)!r} for {hook}, which can take only {available}"
            )
        if takes_db(hook.function) and is_async(hook.function):
            raise self._mistake(f"passes the blocking `db` to {hook}, so that cannot be async")
        self.hooks.append(hook)
        return hook.function

    def _mistake(self, problem: str) -> DefinitionError:
        return DefinitionError(f"Tool {self.name!r} {problem}.")


@dataclass(frozen=True)
class Offer:
    """An answer to tap. Tapping it runs `steps` with no model call, or else sends a message."""

    label: str
    """The name of a text, which `values` fill, or else the label itself."""
    steps: Sequence[Mapping[str, Any]] = ()
    values: Mapping[str, Any] = field(default_factory=dict)
    intent: str = ""
    message: str = ""
    """What a tap says, if that is not the label."""


def tool(
    *,
    scopes: Iterable[str],
    effect: Effect,
    sensitivity: Sensitivity,
    confirm: Text | None = None,
    receipt: Text | None = None,
    timeout: float = 5,
    on_failure: Literal["apologize", "escalate"] | None = None,
    dependency: str = "",
    queue: str = "",
) -> Callable[[Callable[..., Any]], Tool]:
    """Declare a typed function, sync or async, as a tool.

    A parameter named `ctx` receives the `Context`. One named `db` receives a SQLAlchemy connection to
    Handrail's database; for a write it is a transaction that takes effect once per `ctx.key`. One named
    `database` receives the `Database` itself, for a tool that must not hold a transaction while it waits.

    `confirm` and `receipt` are Jinja templates over the parameters and `result`; they may instead live in
    the assistant's prompts. When a call fails, `on_failure` decides whether a ticket is opened: by default
    it is for writes. Tools that name the same `dependency` share a circuit breaker. With `queue`, a
    successful call opens a ticket there, for work that staff must finish.
    """
    if isinstance(scopes, str):
        raise DefinitionError(f"scopes takes a list of names: write scopes=[{scopes!r}].")

    def declare(function: Callable[..., Any]) -> Tool:
        name, hints = function.__name__, get_type_hints(function, include_extras=True)
        declared = [
            p
            for p in inspect.signature(function).parameters.values()
            if wants(function)[p.name] not in INJECTED
        ]
        if untyped := [key for key in (*(p.name for p in declared), "return") if key not in hints]:
            raise DefinitionError(f"Tool {name!r} needs a type annotation for {untyped[0]!r}.")
        if takes_db(function) and is_async(function):
            raise DefinitionError(f"Tool {name!r} takes the blocking `db`, so it cannot be async.")
        params = {p.name: Param(p.name, hints[p.name], p.default) for p in declared}
        for param in params.values():
            if re.search(r"(^|_)ids?$", param.name) and param.record is None:
                raise DefinitionError(
                    f"Tool {name!r} takes {param.name!r} as a plain value, which a model could invent. "
                    "Take the Record instead; the user's own id is ctx.user_id."
                )
        return Tool(
            name=name,
            description=" ".join((function.__doc__ or "").split()),
            function=function,
            params=params,
            returns=hints["return"],
            scopes=frozenset(scopes),
            effect=effect,
            sensitivity=sensitivity,
            timeout=timeout,
            on_failure=on_failure,
            dependency=dependency,
            queue=queue,
            texts={key: text for key, text in (("confirm", confirm), ("receipt", receipt)) if text},
        )

    return declare


def _proposed(value: Any) -> Any:
    if isinstance(value, Record):
        value = Selector.of(value.id)
    if isinstance(value, Selector):
        return value.model_dump(exclude_defaults=True)
    if isinstance(value, list | tuple):
        return [_proposed(item) for item in value]
    return to_jsonable_python(value)
