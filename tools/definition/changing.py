"""Copies of a value that differ in one part, to find out what a text depends on."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from pydantic import BaseModel


def with_field(value: Any, name: str, other: Any) -> Any:
    """The copy is not validated, so it may hold what its type would refuse."""
    if isinstance(value, BaseModel):
        return value.model_copy(update={name: other})
    if isinstance(value, Mapping):
        return {**value, name: other}
    if hasattr(value, "_replace"):
        return value._replace(**{name: other})
    object.__setattr__(changed := copy(value), name, other)
    return changed
