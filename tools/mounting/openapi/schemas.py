"""OpenAPI's references and schemas, as plain JSON Schema for what a request may hold."""

from itertools import count
from typing import Any
from urllib.parse import unquote

from ...json_schema import Schema, descend, flattened
from ..foreign_schemas import ENFORCED, Unusable
from .document import Document

MAX_HOPS = 20
MAX_PARTS = 20_000
KEPT = {*ENFORCED, "$ref", "description", "patternProperties", "default"}


def resolved(node: Any, document: Document) -> dict[str, Any]:
    """An object of the document, or the one that it refers to. What stands beside a reference wins."""
    for _ in range(MAX_HOPS):
        if not isinstance(node, dict):
            return {}
        if "$ref" not in node:
            return node
        target = _target(node["$ref"], document)
        node = (target if isinstance(target, dict) else {}) | {k: v for k, v in node.items() if k != "$ref"}
    raise Unusable("its references go round in a circle")


def outline(schema: Any, document: Document, depth: int = 0) -> Schema:
    """A schema's top level, with references followed, `allOf` merged, and without a choice of null."""
    if depth > MAX_HOPS:
        raise Unusable("its references go round in a circle")
    schema = resolved(schema, document)
    if "allOf" in schema:
        return flattened(schema | {"allOf": [outline(part, document, depth + 1) for part in schema["allOf"]]})
    branches = [each for each in schema.get("anyOf") or schema.get("oneOf") or () if each != {"type": "null"}]
    if len(branches) == 1 and "properties" not in schema:
        return outline(branches[0], document, depth + 1)
    return schema


class Converter:
    """Converts the schemas of one operation, and gathers those that they refer to as `definitions`."""

    def __init__(self, document: Document) -> None:
        self.definitions: dict[str, Any] = {}
        self._document, self._names, self._parts = document, dict[str, str](), count()

    def convert(self, schema: Any) -> Any:
        if next(self._parts) > MAX_PARTS:
            raise Unusable("its schemas are too large")
        if not isinstance(schema, dict):
            return schema
        kept = {key: value for key, value in schema.items() if key in KEPT}
        if not isinstance(kept.get("required"), list):
            kept.pop("required", None)  # Swagger's habit of `required: true` on a property
        if unsent := [name for name, part in (kept.get("properties") or {}).items() if self._is_unsent(part)]:
            kept["properties"] = {
                name: part for name, part in kept["properties"].items() if name not in unsent
            }
            kept["required"] = [name for name in kept.get("required", ()) if name not in unsent]
        for bound, flag in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
            if isinstance(kept.get(flag), bool) and kept.pop(flag) and bound in kept:  # as 3.0 writes it
                kept[flag] = kept.pop(bound)
        if schema.get("format") == "binary":
            return False
        if "$ref" in kept:
            kept["$ref"] = self._reference(kept["$ref"])
        return descend(kept, self.convert)

    def _is_unsent(self, schema: Any) -> bool:
        try:
            return resolved(schema, self._document).get("readOnly") is True
        except Unusable:
            return False

    def _reference(self, ref: str) -> str:
        """One that leads nowhere stays, so that it costs only the argument which holds it."""
        if ref not in self._names:
            try:
                target = _target(ref, self._document)
            except Unusable:
                return ref
            self._names[ref] = name = (
                f"{len(self._names)}-{ref.rpartition('/')[2].replace('%', '').replace('~', '')}"
            )
            self.definitions[name] = self.convert(target)
        return f"#/$defs/{self._names[ref]}"


def _target(ref: Any, document: Document) -> Any:
    if not str(ref).startswith("#/"):
        raise Unusable(f"it refers to {ref!r:.80}, which is never fetched: bundle the document into one file")
    node: Any = document
    try:
        for part in unquote(ref).split("/")[1:]:
            node = node[int(part) if isinstance(node, list) else part.replace("~1", "/").replace("~0", "~")]
    except (LookupError, TypeError, ValueError):
        raise Unusable(f"it refers to {ref!r:.80}, which the document lacks") from None
    return node
