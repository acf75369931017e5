"""Working out a model's entries, such as "day=next Tuesday", which point at the customer's words."""

from .resolving import Entries, is_placeholder
from .selecting import moments_at
from .syntax import entries_of, field_names, is_ref

__all__ = ["Entries", "entries_of", "field_names", "is_placeholder", "is_ref", "moments_at"]
