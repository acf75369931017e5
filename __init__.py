"""Handrail: what a first assistant and its test need.

Each name is imported when it is first used, so that `handrail --help` does not wait for LangGraph.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .app import Chat
    from .graphs import Assistant, Budget, Caller, Intent, Reply, ScriptedModel, Settings
    from .tools import (
        Composed,
        Contact,
        Context,
        DefinitionError,
        Email,
        Failed,
        HandOver,
        Latest,
        Missing,
        Money,
        Offer,
        People,
        Phone,
        Private,
        Record,
        Refused,
        tool,
    )
    from .tools.mounting import OpenAPI, Toolkit, Use

__all__ = [
    "Assistant",
    "Budget",
    "Caller",
    "Chat",
    "Composed",
    "Contact",
    "Context",
    "DefinitionError",
    "Email",
    "Failed",
    "HandOver",
    "Intent",
    "Latest",
    "Missing",
    "Money",
    "Offer",
    "OpenAPI",
    "People",
    "Phone",
    "Private",
    "Record",
    "Refused",
    "Reply",
    "ScriptedModel",
    "Settings",
    "Toolkit",
    "Use",
    "tool",
]


def __getattr__(name: str) -> Any:
    for package in ("tools", "graphs", "app", "tools.mounting") if name in __all__ else ():
        if name in (module := import_module(f".{package}", __name__)).__all__:
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
