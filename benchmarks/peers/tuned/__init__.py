"""LangChain's `create_agent`, as its best user would set it up. This is the peer that we quote."""

from .app import Tuned

__all__ = ["Tuned"]
