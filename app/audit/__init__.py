"""Reading the audit trail: export it, verify its chain and report on it."""

from .chain import Verification, verify
from .selection import Selection, export
from .summary import Report, report

__all__ = ["Report", "Selection", "Verification", "export", "report", "verify"]
