"""The operator's side of a handover."""

from .actions import Desk
from .casework import Conflict, NotOnDesk
from .contacts import ContactUnavailable

__all__ = ["Conflict", "ContactUnavailable", "Desk", "NotOnDesk"]
