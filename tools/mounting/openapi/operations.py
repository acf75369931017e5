"""A document's operations: their names, and the arguments that each takes and where they go."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from ...json_schema import Schema
from ..foreign_schemas import Unusable
from ..meanings import words_of
from .document import Document
from .schemas import Converter, outline, resolved

METHODS = ("get", "head", "post", "put", "patch", "delete")
STYLES = {"path": "simple", "query": "form", "header": "simple", "cookie": "form"}
FORM = "application/x-www-form-urlencoded"
JSON = re.compile(r"application/([\w.-]+\+)?json\s*(;|$)|\*/\*")
# OpenAPI says to ignore a parameter for one of the first three. The client works out the others.
OWN_HEADERS = {"accept", "content-type", "authorization", "host", "content-length", "transfer-encoding"}


@dataclass(frozen=True)
class Slot:
    """Where one argument goes in a request."""

    name: str
    where: str
    """path, query, header or cookie; `field` for one of the body, and `body` for all of it."""
    style: str = "form"
    explode: bool = True


@dataclass
class Operation:
    name: str
    method: str
    path: str
    description: str
    servers: list[str]
    scheme: dict[str, Any]
    """The security scheme that a token is sent by."""
    media_type: str = ""
    slots: dict[str, Slot] = field(default_factory=dict)
    properties: Schema = field(default_factory=dict)
    required: list[str] = field(default_factory=list)
    definitions: Schema = field(default_factory=dict)

    def add(self, slot: Slot, schema: Any, *, required: bool) -> None:
        """An argument whose name is taken, as by an id in both path and body, also says where it goes."""
        where = "body" if slot.where == "field" else slot.where
        name = f"{where}_{slot.name}" if slot.name in self.slots else slot.name
        self.slots[name], self.properties[name] = slot, schema
        self.required += [name] * required


class Operations:
    """Only those that are asked for are read, so that a large or partly broken document costs little."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._routes: dict[str, tuple[str, dict[str, Any], dict[str, Any]]] = {}
        self._named: dict[str, set[str]] = defaultdict(set)
        for path, item in document["paths"].items():
            with suppress(Unusable):
                item = resolved(item, document)
                for method in (method for method in METHODS if isinstance(item.get(method), dict)):
                    route, given = f"{method.upper()} {path}", str(item[method].get("operationId") or "")
                    # FastAPI adds the path and method to the name of the function.
                    short = given.removesuffix(re.sub(r"\W", "_", f"{path}_{method}"))
                    self._routes[route] = short or route, item, item[method]
                    for name in filter(None, (route, given, short)):
                        self._named[name].add(route)

    def __iter__(self) -> Iterator[str]:
        """The shortest name that each operation has to itself."""
        return (name if len(self._named[name]) == 1 else route for route, (name, *_) in self._routes.items())

    def read(self, name: str, supplied: Collection[str]) -> Operation:
        """Raises Unusable. The headers that are `supplied`, in lower case, are no arguments."""
        routes = sorted(self._named.get(name, ()))
        if len(routes) > 1:
            raise Unusable(f"several operations have that name, so write one of {', '.join(routes)}")
        if not routes:
            near = get_close_matches(name, self._named, 5, 0.4)
            raise Unusable(
                "the document has no such operation" + f" (nearest: {', '.join(near)})" * bool(near)
            )
        try:
            return self._read(routes[0], {*supplied, *OWN_HEADERS})
        except (TypeError, AttributeError, LookupError, RecursionError):
            raise Unusable("its part of the document is not valid OpenAPI") from None

    def _read(self, route: str, supplied: Collection[str]) -> Operation:
        (method, _, path), (name, item, written) = route.partition(" "), self._routes[route]
        document, converter = self._document, Converter(self._document)
        notes = dict.fromkeys(str(written.get(key) or "").strip() for key in ("summary", "description"))
        # FastAPI makes a summary of the name, which says nothing more.
        described = [note for note in notes if note and words_of(note) != words_of(name)]
        operation = Operation(
            name=words_of(name),
            method=method,
            path=path.partition("#")[0],
            description=" ".join(note if note.endswith((".", "。")) else f"{note}." for note in described),
            servers=[
                _address(s)
                for s in written.get("servers") or item.get("servers") or document.get("servers") or ()
            ],
            scheme=self._scheme(written),
            definitions=converter.definitions,
        )
        listed = (resolved(p, document) for holder in (item, written) for p in holder.get("parameters") or ())
        for (where, key), parameter in {(p["in"], str(p["name"])): p for p in listed}.items():
            is_token = (where, key) == (operation.scheme.get("in"), operation.scheme.get("name"))
            if not is_token and not (where == "header" and key.lower() in supplied):
                slot, schema = _parameter(parameter)
                required = where == "path" or parameter.get("required") is True
                operation.add(slot, converter.convert(schema), required=required)
        stated = {slot.name for slot in operation.slots.values() if slot.where == "path"}
        for key in sorted(set(re.findall(r"\{([^{}]*)\}", operation.path)) - stated):
            operation.add(Slot(key, "path", "simple", False), {"type": "string"}, required=True)
        self._add_body(operation, resolved(written.get("requestBody"), document), converter)
        return operation

    def _add_body(self, operation: Operation, body: dict[str, Any], converter: Converter) -> None:
        content = body.get("content") or {}
        types = [*filter(JSON.match, content), *(kind for kind in content if kind.startswith(FORM))]
        if not types:
            if content and (body.get("required") or operation.method not in ("GET", "DELETE")):
                raise Unusable(f"its body is {next(iter(content)):.80}, and only JSON or a form can be sent")
            return
        operation.media_type, media = types[0].replace("*/*", "application/json"), content[types[0]] or {}
        whole = outline(media.get("schema"), self._document)
        choices = [resolved(each, self._document) for each in whole.get("anyOf") or whole.get("oneOf") or ()]
        named = {*(whole.get("properties") or ())}
        if named and all({*each.get("properties", ())} <= named for each in choices):
            whole = converter.convert({key: whole.get(key) for key in ("properties", "required")})
            for name, schema in whole["properties"].items():
                slot = _styled(name, "field", (media.get("encoding") or {}).get(name, {}))
                operation.add(slot, schema, required=name in whole.get("required", ()))
        elif "properties" in whole and not choices and not whole.get("additionalProperties"):
            return  # it is always an empty object
        elif whole:
            operation.add(
                Slot("body", "body"), converter.convert(whole), required=body.get("required") is True
            )

    def _scheme(self, written: dict[str, Any]) -> dict[str, Any]:
        """A bearer token if the operation takes one, and otherwise the first scheme that it names."""
        known = (self._document.get("components") or {}).get("securitySchemes") or {}
        needs = written.get("security", self._document.get("security")) or ()
        schemes = [resolved(known.get(name), self._document) for need in needs for name in need]
        others = [s for s in schemes if s.get("type") == "apiKey" or str(s.get("scheme")).lower() == "basic"]
        return others[0] if others and len(others) == len(schemes) else {}


def _parameter(parameter: dict[str, Any]) -> tuple[Slot, Any]:
    name, where = str(parameter["name"]), parameter["in"]
    if where not in STYLES:
        raise Unusable(f"its parameter {name!r:.80} is in {where!r:.20}, where nothing can be sent")
    slot, schema = _styled(name, where, parameter), parameter.get("schema", {"type": "string"})
    if content := parameter.get("content"):
        slot, schema = Slot(name, where, "json"), next(iter(content.values())).get("schema", {})
    if isinstance(schema, dict) and parameter.get("description"):
        schema = schema | {"description": parameter["description"]}
    return slot, schema


def _styled(name: str, where: str, given: dict[str, Any]) -> Slot:
    style = given.get("style", STYLES.get(where, "form"))
    return Slot(name, where, style, given.get("explode", style == "form"))


def _address(server: dict[str, Any]) -> str:
    variables = server.get("variables") or {}
    return re.sub(
        r"\{(\w+)\}", lambda found: str(variables.get(found[1], {}).get("default", found[0])), server["url"]
    )
