"""Running assistants: the Chat facade, the command line and the HTTP service."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .chat.facade import Chat

__all__ = ["Chat"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `handrail --help` does not wait for LangGraph.
    if name == "Chat":
        from .chat.facade import Chat

        return Chat
    raise AttributeError(name)
