"""The operator's side of a handover."""

from .actions import Desk
from .casework import Conflict, NotOnDesk

__all__ = ["Conflict", "Desk", "NotOnDesk"]
