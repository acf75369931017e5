"""Absolute references. Ids repeat between servers, so another's record must never pass for ours."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from .files import Found

_REFERENCE = re.compile(r'"reference": "\s*(https?://[^"?]*?/)?([A-Z][A-Za-z]+)/[^"/]+(?:/_history/[^"/]+)?"')
_ADDRESS = re.compile(r"(https?://[^?]*/)([A-Z][A-Za-z]+)(?:/[^/?]+(?:/_history/[^/]+)?|\?.*)")


def on_server(resource: Any, base: str) -> Any:
    """With its references to the server at `base` made relative."""
    return _relinked(resource, lambda link: link.removeprefix(base) if link.startswith(base) else None)


def in_files(found: Sequence[Found]) -> list[Found]:
    """The files' server is that of their `fullUrl`s, or else the only one by which they refer to a type."""
    declared = {address[1] for one in found if (address := _ADDRESS.fullmatch(one.full_url or ""))}
    used = {pair for one in found for pair in _REFERENCE.findall(json.dumps(one.resource))}
    is_sole = len({base for base, _ in used if base}) < 2

    def own(link: str) -> str | None:
        if address := _ADDRESS.fullmatch(link):
            is_own = address[1] in declared if declared else is_sole and ("", address[2]) not in used
            return link if is_own else None
        return link

    return [one._replace(resource=_relinked(one.resource, own)) for one in found]


def _relinked(resource: Any, own: Callable[[str], str | None]) -> Any:
    """A reference that `own` gives nothing for keeps its type, but no longer names an id."""

    def walk(value: Any) -> Any:
        if isinstance(value, list):
            return [walk(item) for item in value]
        if not isinstance(value, dict):
            return value
        members = {key: walk(item) for key, item in value.items()}
        if isinstance(link := value.get("reference"), str) and re.match("https?://", link := link.strip()):
            members["reference"] = own(link) or f"urn:elsewhere:{link.encode(errors='replace').hex()}"
            if address := _ADDRESS.fullmatch(link):
                members["type"] = address[2]
        return members

    return walk(resource) if re.search(r'"reference": "\s*http', json.dumps(resource)) else resource
