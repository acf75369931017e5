"""The resources of one import, checked, and the references between them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import unquote

from pydantic import ValidationError

from .files import Found
from .resources import KINDS, Reference, Resource

R = TypeVar("R", bound=Resource)


@contextmanager
def located(where: str) -> Iterator[None]:
    """Give any complaint about a resource its file and line."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, [error.title, *first["loc"]]))
        raise ValueError(f"{where}: {field}: {first['msg'].removeprefix('Value error, ')}.") from None
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None


class Index:
    def __init__(self) -> None:
        self._resources: dict[str, dict[str, tuple[Resource, str]]] = defaultdict(dict)
        self._aliases: dict[tuple[str, str], set[str]] = defaultdict(set)

    def __bool__(self) -> bool:
        return any(self._resources.values())

    def add(self, found: Found) -> None:
        kind = found.resource["resourceType"]
        with located(found.where):
            if kind not in KINDS:
                miscased = kind.lower() in map(str.lower, KINDS)
                if miscased or not re.fullmatch("[A-Z][a-z][A-Za-z]+", kind):
                    raise ValueError(f"{kind!r} is not a FHIR resourceType. Check its spelling and case.")
                return
            # In a transaction Bundle, a new resource may be known by its urn:uuid alone.
            implied = {"id": _tail(found.full_url)} if found.full_url else {}
            resource = KINDS[kind].model_validate(implied | found.resource)
            if self._supersedes(kind, resource):
                self._resources[kind][resource.id] = resource, found.where
        self.know(kind, resource.id, [identifier.token for identifier in resource.identifier])
        if found.full_url:
            self._aliases[kind, found.full_url].add(resource.id)

    def know(self, kind: str, id: str, identifiers: list[str]) -> None:
        """Make a record findable by its id and by its `system|value` identifiers."""
        self._aliases[kind, id].add(id)
        for token in identifiers:
            self._aliases[kind, f"identifier={token}"].add(id)
            self._aliases[kind, f"identifier={token.partition('|')[2]}"].add(id)

    def each(self, kind: type[R]) -> list[tuple[R, str]]:
        found = self._resources[kind.__name__].values()
        return [(item, where) for item, where in found if isinstance(item, kind)]

    def get(self, kind: type[R], reference: Reference) -> R | None:
        item, _ = self._resources[kind.__name__].get(self.find(kind, reference) or "", (None, ""))
        return item if isinstance(item, kind) else None

    def find(self, kind: type[Resource], reference: Reference | None) -> str | None:
        """The id of the `kind` record that a literal, conditional, urn or logical reference means."""
        name = kind.__name__
        if reference is None or target(reference) not in (name, ""):
            return None
        path, _, query = reference.reference.partition("?")
        keys = [unquote(query)] if query else [path, _tail(path)]
        if reference.identifier and not reference.reference:
            keys = [f"identifier={reference.identifier.token}"]
        ids = next(filter(None, (self._aliases.get((name, key)) for key in keys)), set())
        if len(ids) > 1:
            raise ValueError(f"the reference fits {len(ids)} {name} resources. Refer to one by its id.")
        return next(iter(ids), None)

    def _supersedes(self, kind: str, resource: Resource) -> bool:
        earlier, where = self._resources[kind].get(resource.id, (None, ""))
        if earlier is None or earlier == resource:
            return earlier is None
        new, old = (item.meta and item.meta.lastUpdated for item in (resource, earlier))
        if not new or not old or new == old:
            raise ValueError(f"{kind}/{resource.id} differs from the one at {where}. Keep one of them.")
        return new > old


def target(reference: Reference) -> str:
    """The type of resource that a reference names, or "" if it does not say."""
    path, conditional, _ = reference.reference.partition("?")
    parts = path.partition("/_history/")[0].split("/")
    return parts[-1] if conditional else parts[-2] if len(parts) > 1 else reference.type.rpartition("/")[2]


def _tail(url: str) -> str:
    return url.partition("/_history/")[0].rpartition("/")[2].rpartition(":")[2]
