"""Calling a tool or a hook with just what its signature asks for."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from types import SimpleNamespace
from typing import Any, get_type_hints

import sqlalchemy as sa
from typing_extensions import is_protocol

from ..storage.database import Database
from .annotations import bare, is_a, parts


@dataclass(frozen=True)
class Context:
    """What a tool knows about the call. A parameter of this type, or named `ctx`, receives it."""

    user_id: str
    """The customer's id. It comes from the caller, and never from the chat."""
    scopes: frozenset[str]
    """The permissions that the customer holds."""
    thread_id: str
    turn_id: str
    """The id under which the audit trail keeps this turn."""
    now: datetime
    """When the message arrived, in the zone that a time with none is in. Use this, not the clock."""
    language: str
    """The tag of the language in which the reply is written."""
    key: str = ""
    """For a write: its idempotency key, the same on every attempt. Empty before the yes, and in offers."""
    said: str = ""
    """The request in the user's words, to check a record against. Empty once they pick one from a list."""
    terms: Any = None
    """For a write with a preview: its terms. A check or the preview itself fails if it uses them."""
    message_id: str = ""
    """The message being answered. A turn lasts across its questions, so it may have several."""
    intent: str = ""
    """The intent that the call serves, so that a read can fetch ahead what its next step will need."""
    timezone: str = ""
    """The caller's own, as an IANA name, if they brought one. `now` is in it unless the business has one."""
    locale: str = ""
    """The caller's own, such as es-MX, if they brought one."""
    done: tuple[str, ...] = ()
    """For a write with parts: those that its last attempt got through. The tool must leave them out."""


INJECTED = {"ctx": Context, "db": sa.Connection, "database": Database}


@dataclass(frozen=True)
class Signature:
    function: Callable[..., Any]
    layers: tuple[Any, ...]
    """The function, and each one that it wraps, down to that which was written with `def`."""
    parameters: Mapping[str, inspect.Parameter]
    hints: Mapping[str, Any]
    """The annotations that resolve, and that of "return"."""
    wants: Mapping[str, str]
    """For each parameter, the name of the value that it gets: its own, or that of its injected type."""

    @property
    def is_async(self) -> bool:
        return any(inspect.iscoroutinefunction(f) or inspect.isasyncgenfunction(f) for f in self.layers)

    def problems(self, *, may_yield: bool = False) -> Iterator[str]:
        """What would stop it being called, each with what to write instead."""
        written = self.layers[-1]
        if not may_yield and (inspect.isgeneratorfunction(written) or inspect.isasyncgenfunction(written)):
            yield "is a generator. Return the whole answer, such as a list"
        if "db" in self.wants.values() and self.is_async:
            yield "takes the blocking `db`, so it cannot be async. Take `database` instead"
        for name, parameter in self.parameters.items():
            hint, kind = self.hints.get(name, Any), INJECTED.get(self.wants[name])
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                yield f"takes {parameter}. Name each parameter, and give any decorator functools.wraps"
            elif kind and not (bare(hint) in (kind, Any, object) or is_protocol(bare(hint))):
                yield f"gets a {kind.__name__} as {name!r}. Annotate it so, or give your value another name"
            elif not kind and any(is_a(part, (*INJECTED.values(),)) for part in parts(hint)):
                yield f"has a Context or database in the type of {name!r}. Write `ctx: Context` by itself"
        try:
            if inspect.isfunction(self.function) or isinstance(self.function, partial):
                args, kwargs = self.arguments(dict.fromkeys(self.wants.values()))
                inspect.signature(self.function, follow_wrapped=False).bind(*args, **kwargs)
        except TypeError:
            yield "has a wrapper that takes other arguments than it shows. Call it from a plain def"

    def arguments(self, available: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        given = {name: available[key] for name, key in self.wants.items() if key in available}
        return [given.pop(n) for n, p in self.parameters.items() if p.kind is p.POSITIONAL_ONLY], given


_signatures: dict[int, Signature] = {}  # by identity, since a callable object need not be hashable


def signature_of(function: Callable[..., Any]) -> Signature:
    if known := _signatures.get(id(function)):
        return known
    layers = tuple(_layers(function))
    # What a partial has fixed is still in its signature, where a plan could override it.
    fixed = {name for layer in layers if isinstance(layer, partial) for name in layer.keywords}
    parameters = {n: p for n, p in inspect.signature(function).parameters.items() if n not in fixed}
    hints: dict[str, Any] = {}
    for name, written in getattr(layers[-1], "__annotations__", {}).items():
        # One at a time: a hook, and what is injected by name, need no annotations that resolve.
        with suppress(NameError, AttributeError, TypeError, SyntaxError):
            one = SimpleNamespace(__annotations__={name: written})
            hints |= get_type_hints(one, getattr(layers[-1], "__globals__", {}), include_extras=True)
    wants = {n: next((k for k, t in INJECTED.items() if bare(hints.get(n)) is t), n) for n in parameters}
    return _signatures.setdefault(id(function), Signature(function, layers, parameters, hints, wants))


def takes_db(function: Callable[..., Any]) -> bool:
    return "db" in signature_of(function).wants.values()


def apply(function: Callable[..., Any], available: Mapping[str, Any]) -> Any:
    """Call `function` with those of `available` that it asks for."""
    args, kwargs = signature_of(function).arguments(available)
    return function(*args, **kwargs)


def _layers(function: Any) -> Iterator[Any]:
    yield function
    if isinstance(function, partial):
        yield from _layers(function.func)
    elif hasattr(function, "__wrapped__"):
        yield from _layers(function.__wrapped__)
    elif not inspect.isroutine(function):
        yield from _layers(function.__call__)
