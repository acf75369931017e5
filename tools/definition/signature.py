"""Calling a tool or a hook with just what its signature asks for."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, get_type_hints

import sqlalchemy as sa

from ..storage.database import Database
from .params import bare


@dataclass(frozen=True)
class Context:
    """What a tool knows about the call. A parameter of this type, or named `ctx`, receives it."""

    user_id: str
    scopes: frozenset[str]
    thread_id: str
    turn_id: str
    now: datetime
    """When the message arrived, in the configured time zone. Use this, not the system clock."""
    language: str
    key: str = ""
    """For a write: its idempotency key, the same on every attempt and after a restart."""
    said: str = ""
    """The request in the user's words, to check a record against. Empty once they pick one from a list."""


INJECTED = {"ctx": Context, "db": sa.Connection, "database": Database}


@cache
def wants(function: Callable[..., Any]) -> dict[str, str]:
    """For each parameter, the name of the value that it gets: its own, or that of its injected type."""
    try:
        hints = get_type_hints(function)
    except (NameError, TypeError):  # a hook needs no annotations that resolve
        hints = {}
    return {
        name: next((key for key, kind in INJECTED.items() if bare(hints.get(name)) is kind), name)
        for name in inspect.signature(function).parameters
    }


def takes_db(function: Callable[..., Any]) -> bool:
    return "db" in wants(function).values()


def is_async(function: Callable[..., Any]) -> bool:
    return inspect.iscoroutinefunction(function) or inspect.iscoroutinefunction(inspect.unwrap(function))


def apply(function: Callable[..., Any], available: Mapping[str, Any]) -> Any:
    """Call `function` with those of `available` that it asks for."""
    return function(**{name: available[key] for name, key in wants(function).items() if key in available})
