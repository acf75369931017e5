"""What a source says about one of its tools, so that it can be mounted."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..definition.signature import Context


@dataclass(frozen=True)
class Foreign:
    name: str
    definition: Mapping[str, Any]
    """JSON with its `description`, its `inputSchema`, and whatever else decides what a call does."""
    send: Callable[[dict[str, Any], Context], Awaitable[Any]]
    """Makes one call, once, and returns its result as the `Use` declares it."""
    problem: Callable[[dict[str, Any]], str] = lambda arguments: ""
    """Why these arguments cannot be sent although they fit the schema, or ""."""
    coded: Collection[str] = ()
    """Arguments that are meant for code to give, such as headers."""
    pins: Mapping[str, Any] = field(default_factory=dict)
    """Arguments that the source knows how to give, as `Use.pin` does."""
    ids: Mapping[str, str] = field(default_factory=dict)
    """Arguments that are ids whatever they are called, each with a word for what it is the id of."""
    typed_ids: bool = False
    """Whether the user may type an id that the `Use` does not mention."""
