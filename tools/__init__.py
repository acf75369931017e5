"""Declaring tools and the records they return."""

from .database import Database, SetupError
from .declare import Context, Offer, Tool, tool
from .outcomes import Failed, HandOver, Misread, Missing, Partial, Refused, Unknown
from .params import Composed, DefinitionError, Email, Latest, Money, People, Phone
from .records import Private, Record
from .selectors import Selector, where

__all__ = [
    "Composed",
    "Context",
    "Database",
    "DefinitionError",
    "Email",
    "Failed",
    "HandOver",
    "Latest",
    "Misread",
    "Missing",
    "Money",
    "Offer",
    "Partial",
    "People",
    "Phone",
    "Private",
    "Record",
    "Refused",
    "Selector",
    "SetupError",
    "Tool",
    "Unknown",
    "tool",
    "where",
]
