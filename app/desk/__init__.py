"""The operator's side of a handover."""

from .actions import Conflict, Desk, NotOnDesk

__all__ = ["Conflict", "Desk", "NotOnDesk"]
