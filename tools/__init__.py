"""Declaring tools and the records they return."""

from .definition.contact import Contact
from .definition.outcomes import Failed, HandOver, Misread, Missing, Part, Partial, Refused, Unknown
from .definition.params import Composed, Email, Latest, Money, People, Phone, WholeMoney
from .definition.records import Private, Record
from .definition.selectors import Selector, where
from .definition.signature import Context
from .definition.tool import Offer, Tool, tool
from .errors import DefinitionError, SetupError
from .history import EarlierTurn, earlier_turns
from .storage.database import Database, Instant, insert, one_at_a_time, private_file
from .storage.personal import Personal

__all__ = [
    "Composed",
    "Contact",
    "Context",
    "Database",
    "DefinitionError",
    "EarlierTurn",
    "Email",
    "Failed",
    "HandOver",
    "Instant",
    "Latest",
    "Misread",
    "Missing",
    "Money",
    "Offer",
    "Part",
    "Partial",
    "People",
    "Personal",
    "Phone",
    "Private",
    "Record",
    "Refused",
    "Selector",
    "SetupError",
    "Tool",
    "Unknown",
    "WholeMoney",
    "earlier_turns",
    "insert",
    "one_at_a_time",
    "private_file",
    "tool",
    "where",
]
