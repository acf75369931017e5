"""JSON keeps only a moment's offset, so a stored record names the zones of its moments beside its fields."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel

ZONES = "_zones"


def zones_in(value: Any, path: str = "") -> dict[str, str]:
    """The name of each moment's zone, by a path such as `.legs.0.departs`."""
    if isinstance(value, datetime):
        return {path: zone.key} if isinstance(zone := value.tzinfo, ZoneInfo) and zone.key else {}
    return {at: key for name, part in _parts(value) for at, key in zones_in(part, f"{path}.{name}").items()}


def in_zones(value: Any, zones: Mapping[str, str], path: str = "") -> Any:
    """A value that has just been read, with its moments back in their zones. Models are changed in place."""
    if isinstance(value, datetime):
        with suppress(LookupError, ValueError, OSError):  # it had none, or one that is unknown here
            return value.astimezone(ZoneInfo(zones[path])) if value.tzinfo else value
        return value
    if not any(at.startswith(f"{path}.") for at in zones):
        return value
    parts = {name: in_zones(part, zones, f"{path}.{name}") for name, part in _parts(value)}
    if isinstance(value, list | tuple):
        return getattr(value, "_make", type(value))(parts.values())
    for name, part in parts.items():
        if isinstance(value, dict):
            value[name] = part
        else:
            object.__setattr__(value, name, part)
    return value


def without_zones(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: without_zones(item) for name, item in data.items() if name != ZONES}
    return [without_zones(item) for item in data] if isinstance(data, list) else data


def _parts(value: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, list | tuple):
        return enumerate(value)
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, BaseModel):
        return vars(value).items()
    return (
        [(name, getattr(value, name)) for name in value.__dataclass_fields__] if is_dataclass(value) else ()
    )
