"""Working out a model's entries, such as "day=next Tuesday", which point at the customer's words."""

from .resolving import Entries, is_placeholder
from .syntax import field_names

__all__ = ["Entries", "field_names", "is_placeholder"]
