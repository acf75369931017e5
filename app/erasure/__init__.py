"""Erasing what is stored about a person, on request or by age."""

from .threads import Erased, apply_retention, erase_thread, erase_user

__all__ = ["Erased", "apply_retention", "erase_thread", "erase_user"]
