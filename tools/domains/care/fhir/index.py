"""The resources of one import or of one answer from a server, checked, and the references between them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from pydantic import ValidationError

from ..resources import ID, KINDS, Reference, Resource
from .files import Found, clean

R = TypeVar("R", bound=Resource)
_OF_ENCOUNTER = ("resourceType", "id", "meta", "identifier", "class")


class Unusable(NamedTuple):
    kind: str
    id: str
    raw: dict[str, Any]
    problem: str
    """Where it is, and what is wrong with it."""


class Index:
    def __init__(self) -> None:
        self._resources: dict[str, dict[str, tuple[Resource, Found]]] = defaultdict(dict)
        self._aliases: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.unusable: dict[tuple[str, str], Unusable] = {}

    def __bool__(self) -> bool:
        return self.has_usable or bool(self.unusable)

    @property
    def has_usable(self) -> bool:
        return any(held for kind, held in self._resources.items() if kind != "Encounter")

    def add(self, found: Found) -> None:
        """A resource that breaks FHIR's rules is set aside. One with no type or id raises ValueError."""
        # In a transaction Bundle, a new resource may be known by its urn:uuid alone.
        raw = ({"id": _tail(found.full_url)} if found.full_url else {}) | clean(found.resource)
        kind, id, found = raw["resourceType"], str(raw.get("id", "")), found._replace(resource=raw)
        if kind not in KINDS:
            if kind.lower() in map(str.lower, KINDS) or not re.fullmatch("[A-Z][a-z][A-Za-z]+", kind):
                problem = f"{kind!r} is not a FHIR resourceType. Check its spelling and case."
                raise ValueError(f"{found.where}: {problem}")
            return
        if kind == "Encounter":  # They are many, and only their class matters.
            if not re.fullmatch(ID, id):
                return
            raw = {name: raw[name] for name in _OF_ENCOUNTER if name in raw}
            found = found._replace(resource=raw)
        if not re.fullmatch(ID, id):
            raise ValueError(f"{found.where}: {kind}.id should be letters, digits, dots and hyphens.")
        with self.setting_aside(found):
            resource = KINDS[kind].model_validate(raw)
            if self._supersedes(kind, resource, raw) and (kind, id) not in self.unusable:
                self._resources[kind][id] = resource, found
        given = raw["identifier"] if isinstance(raw.get("identifier"), list) else []
        tokens = [f"{one.get('system', '')}|{one.get('value', '')}" for one in given if isinstance(one, dict)]
        self.know(kind, id, tokens)
        if found.full_url:
            self._aliases[kind, found.full_url].add(id)

    @contextmanager
    def setting_aside(self, found: Found) -> Iterator[None]:
        """Any complaint in the block makes the resource unusable."""
        try:
            yield
        except ValueError as error:
            kind, id = found.resource["resourceType"], str(found.resource["id"])
            self._resources[kind].pop(id, None)
            problem = f"{found.where}: {kind}/{id}: {_complaint(error)}"
            self.unusable[kind, id] = Unusable(kind, id, found.resource, problem)

    def know(self, kind: str, id: str, identifiers: list[str]) -> None:
        """Make a record findable by its id and by its `system|value` identifiers."""
        self._aliases[kind, id].add(id)
        for token in identifiers:
            self._aliases[kind, f"identifier={token}"].add(id)
            self._aliases[kind, f"identifier={token.partition('|')[2]}"].add(id)

    def each(self, kind: type[R]) -> list[tuple[R, Found]]:
        held = self._resources[kind.__name__].values()
        return [(item, found) for item, found in held if isinstance(item, kind)]

    def get(self, kind: type[R], reference: Reference) -> R | None:
        item, _ = self._resources[kind.__name__].get(self.find(kind, reference) or "", (None, None))
        return item if isinstance(item, kind) else None

    def written(self, kind: type[Resource], reference: Reference) -> dict[str, Any]:
        """The resource as it came, even if it was set aside."""
        name, id = kind.__name__, self.find(kind, reference) or ""
        if unusable := self.unusable.get((name, id)):
            return unusable.raw
        return held[1].resource if (held := self._resources[name].get(id)) else {}

    def require(self, kind: type[R], reference: Reference) -> R | None:
        """As `get`, for a record without which the one that refers to it may be misread."""
        if (kind.__name__, id := self.find(kind, reference)) in self.unusable:
            raise ValueError(f"it depends on {kind.__name__}/{id}, which was set aside.")
        return self.get(kind, reference)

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

    def _supersedes(self, kind: str, resource: Resource, raw: dict[str, Any]) -> bool:
        earlier, found = self._resources[kind].get(resource.id, (None, None))
        if earlier is None or found is None or earlier == resource:
            return earlier is None
        new, old = (item.meta and item.meta.lastUpdated for item in (resource, earlier))
        if not new or not old or new == old:
            for name in ("status", "intent", "doNotPerform"):  # Neither copy's word on these can be taken.
                raw.pop(name, None)
            raise ValueError(f"it differs from the one at {found.where}. Keep one of them.")
        return new > old


def target(reference: Reference) -> str:
    """The type of resource that a reference names, or "" if it does not say."""
    path, conditional, _ = reference.reference.partition("?")
    parts = path.partition("/_history/")[0].split("/")
    return parts[-1] if conditional else parts[-2] if len(parts) > 1 else reference.type.rpartition("/")[2]


def literal(kind: str, reference: Reference | None) -> str | None:
    """The id that a reference to a `kind` record spells out, whether or not that record is at hand."""
    pattern = rf"(?:.*/)?{kind}/({ID})(?:/_history/.*)?"
    return found[1] if reference and (found := re.fullmatch(pattern, reference.reference)) else None


def _complaint(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    field = ".".join(map(str, [error.title, *first["loc"]]))
    return f"{field}: {first['msg'].removeprefix('Value error, ')}."


def _tail(url: str) -> str:
    return url.partition("/_history/")[0].rpartition("/")[2].rpartition(":")[2]
