"""Reading the audit trail: export it, verify its chain, report on it and search it."""

from .chain import Verification, verify
from .search import Filters, Found, find, known_values
from .selection import Selection, export
from .summary import Report, report

__all__ = [
    "Filters",
    "Found",
    "Report",
    "Selection",
    "Verification",
    "export",
    "find",
    "known_values",
    "report",
    "verify",
]
