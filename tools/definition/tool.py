"""Declaring a tool. Its schema, its line in the prompt and its MCP listing all derive from this."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial, wraps
from typing import Any, Literal, ParamSpec, TypeVar, get_args

from pydantic import BaseModel, PydanticUserError, TypeAdapter
from pydantic.alias_generators import to_snake
from pydantic_core import to_jsonable_python

from ..digest import digest
from ..errors import DefinitionError
from ..json_schema import UnsupportedSchema
from ..masking import is_sealed
from .annotations import is_a
from .outcomes import Text
from .params import Param
from .records import Record, record_types
from .selectors import Selector
from .signature import INJECTED, signature_of
from .stored import restored
from .supported import param_problems, result_problems

Effect = Literal["read", "idempotent_write", "write"]
"""`idempotent_write` promises that calls sharing `ctx.key` take effect once, which allows retries."""
Sensitivity = Literal["public", "personal", "private"]
"""`public` results are the same for everyone and may sit in a cached prompt. `personal` ones reach the
model without their private fields. Of `private` ones the model learns only that they exist."""

HookKind = Literal["check", "rule", "approval", "preview", "ensure", "offers"]
F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")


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
    """What `@tool` makes of a function. Its decorators attach hooks."""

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
        if reserved := {"tool", "result", "self"} & self.params.keys():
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
        return {param.record.kind: param.record for param in self.leaves if param.record}

    @cached_property
    def leaves(self) -> list[Param]:
        """The parameters, with each model among them broken up into its fields."""
        return [leaf for param in self.params.values() for leaf in param.leaves]

    @property
    def takes_latest(self) -> bool:
        return any(param.mark == "latest" for param in self.leaves)

    @property
    def terms(self) -> type[BaseModel] | None:
        """What its preview returns, if it has one."""
        return next((signature_of(hook.function).hints["return"] for hook in self.hooks_of("preview")), None)

    @cached_property
    def terms_adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.terms or Any)

    def slots(self, args: Mapping[str, Any]) -> list[tuple[str, Param, Any]]:
        """Each place in a call's arguments: its path, its parameter, and what it holds."""
        return [slot for name, param in self.params.items() for slot in param.slots(args.get(name), name)]

    def param_at(self, path: str) -> Param | None:
        param, within = None, self.params
        for name in (name for name in path.split(".") if not name.isdecimal()):
            within = param.fields if (param := within.get(name)) else {}
        return param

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

    def result(self, data: Any) -> Any:
        """The Python value of a stored result."""
        if data is None:
            return None
        return restored(self.returns, data) if is_sealed(data) else self.adapter.validate_python(data)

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
        """Decorate a test for whether an operator must approve this write. Only False spares it that.

        It runs after the preview, so it can test `ctx.terms`.
        """
        if not self.writes:
            raise self._mistake("is a read, and only a write can need approval")
        return self._declare(Hook("approval", function), [*self.params, *INJECTED])

    def preview(self, function: F) -> F:
        """Decorate a function that works out a write's terms, such as its price, as a Pydantic model.

        They are shown with the confirmation and bound into the yes, worked out again before the write runs,
        and passed to it as `ctx.terms`. It runs after the checks, and may raise `Refused` as they do.
        """
        returns = signature_of(function).hints.get("return") if callable(function) else None
        if not self.writes or self.terms or "terms" in self.params:
            raise self._mistake("can have one preview, if it is a write with no parameter named terms")
        if not is_a(returns, BaseModel) or next(result_problems(returns), None):
            raise self._mistake(
                "needs its preview to be annotated as returning a Pydantic model of plain values"
            )
        return self._declare(Hook("preview", function), [*self.params, *INJECTED])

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
        if not callable(hook.function):
            raise self._mistake(
                f"was given {hook.function!r} as a hook; write @{self.name}.{hook.kind} on a def"
            )
        signature = signature_of(hook.function)
        if problem := next(signature.problems(may_yield=hook.kind == "offers"), None):
            raise self._mistake(f"has {hook}, which {problem}")
        if unknown := set(signature.wants.values()) - set(available):
            raise self._mistake(
                f"has no parameter {min(unknown)!r} for {hook}, which can take only {available}"
            )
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


def _needs_arguments(decorator: Callable[P, F]) -> Callable[P, F]:
    @wraps(decorator)
    def checked(*args: P.args, **kwargs: P.kwargs) -> F:
        try:
            inspect.signature(decorator).bind(*args, **kwargs)
        except TypeError as error:
            usage = '@tool(scopes=[...], effect="read", sensitivity="personal")'
            raise DefinitionError(f"@tool needs its arguments ({error}). Write {usage}.") from None
        return decorator(*args, **kwargs)

    return checked


@_needs_arguments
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

    A parameter of type `Context`, or named `ctx`, receives the context. A `Connection`, or `db`, receives a
    SQLAlchemy connection to Handrail's database; for a write it is a transaction that takes effect once per
    `ctx.key`. A `Database`, or `database`, is for a tool that must not hold a transaction while it waits.

    `confirm` and `receipt` are Jinja templates over the parameters and `result`; they may instead live in
    the assistant's prompts. When a call fails, `on_failure` decides whether a ticket is opened: by default
    it is for writes. Tools that name the same `dependency` share a circuit breaker. With `queue`, a
    successful call opens a ticket there, for work that staff must finish.
    """
    if isinstance(scopes, str):
        raise DefinitionError(f"scopes takes a list of names: write scopes=[{scopes!r}].")

    def declare(function: Callable[..., Any]) -> Tool:
        name, description = _named(function)
        try:
            params, returns = _typed(function, f"{name} {description}", writes=effect != "read")
        except DefinitionError as error:
            raise DefinitionError(f"Tool {name!r}: {error}") from None
        return Tool(
            name=name,
            description=description,
            function=function,
            params=params,
            returns=returns,
            scopes=frozenset(scopes),
            effect=effect,
            sensitivity=sensitivity,
            timeout=timeout,
            on_failure=on_failure,
            dependency=dependency,
            queue=queue or "",
            texts={key: text for key, text in (("confirm", confirm), ("receipt", receipt)) if text},
        )

    return declare


def _named(function: Any) -> tuple[str, str]:
    """A function's name and docstring. A callable object goes by those of its class."""
    if hasattr(function, "tool_call_schema"):
        raise DefinitionError("@tool was given a LangChain tool. Mount it with Toolkit instead.")
    if (
        not callable(function)
        or isinstance(function, type)
        or getattr(function, "__name__", "") == "<lambda>"
    ):
        raise DefinitionError(
            f"@tool was given a {type(function).__name__}. Put it on a def, with type annotations."
        )
    layers = [f for f in signature_of(function).layers if type(f) is not partial or hasattr(f, "__name__")]
    description = next((layer.__doc__ for layer in layers if layer.__doc__), "")
    return getattr(layers[0], "__name__", to_snake(type(layers[0]).__name__)), " ".join(description.split())


def _typed(function: Callable[..., Any], about: str, *, writes: bool) -> tuple[dict[str, Param], Any]:
    """The parameters that a plan gives, and the type of the result."""
    signature, params = signature_of(function), dict[str, Param]()
    if problem := next(signature.problems(), None):
        raise DefinitionError(f"It {problem}.")
    if writes and {"db", "database"} <= {*signature.wants.values()}:
        raise DefinitionError(
            "It would wait on `database` for the transaction that `db` holds. Take only one."
        )
    for name in (*(name for name, key in signature.wants.items() if key not in INJECTED), "return"):
        subject, hint = "Its result" if name == "return" else f"Parameter {name!r}", signature.hints.get(name)
        if hint is None:
            raise DefinitionError(
                f"It needs a type annotation for {name!r}, of names defined above it in its module."
            )
        try:
            if name != "return":
                params[name] = Param.declared(name, hint, signature.parameters[name].default)
            problem = next(
                param_problems(params[name], about) if name in params else result_problems(hint), None
            )
        except (PydanticUserError, NameError, UnsupportedSchema, RecursionError) as error:
            problem = f"has a type that cannot be used: {str(error).splitlines()[0].rstrip('.')}"
        if problem:
            raise DefinitionError(f"{subject} {problem}.")
    return params, signature.hints["return"]


def _proposed(value: Any) -> Any:
    if isinstance(value, Record):
        value = Selector.of(value.id)
    if isinstance(value, Selector):
        return value.model_dump(exclude_defaults=True)
    if isinstance(value, list | tuple):
        return [_proposed(item) for item in value]
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        return {fields[name].serialization_alias or name: _proposed(item) for name, item in value}
    if isinstance(value, Mapping):
        return {name: _proposed(item) for name, item in value.items()}
    return to_jsonable_python(value)
