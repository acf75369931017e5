"""The one place that descends a JSON Schema: to list its parts, rebuild it, or read it into a `Shape`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from typing import Any

from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

Schema = dict[str, Any]

# The keywords that hold a schema or a list of them, and those that hold schemas by name.
NESTED = ("items", "additionalProperties", "contains", "not", "if", "then", "else", "propertyNames")
NESTED += ("anyOf", "oneOf", "allOf", "prefixItems")
DEFINITIONS = {"$defs", "definitions"}
NAMED = {"properties", "patternProperties", "dependentSchemas", *DEFINITIONS}
MAX_PARTS = 50_000
MAX_NESTING = 40
JSON_TYPES = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}
# Enforcing these formats would make the model invent a UTC offset, so they are only described.
FORMAT_HINTS = {"date-time": "YYYY-MM-DDThh:mm", "time": "hh:mm", "duration": "ISO 8601 duration"}


class UnsupportedSchema(ValueError):
    """The schema has no strict form. The message says which part, and why."""


def subschemas(schema: Any, *, properties: bool = True) -> Iterator[Schema]:
    """A schema and every schema nested in it, its `$defs` included. References are not followed.

    Without `properties`, only those that describe the value itself or its items.
    """
    if isinstance(schema, dict):
        yield schema
        parts: list[Any] = []
        descend(schema if properties else _without(schema, *NAMED), parts.append)
        for part in parts:
            yield from subschemas(part, properties=properties)


def fold(schema: Any, build: Callable[[Schema], Any]) -> Any:
    """What `build` makes of a schema in which each nested schema is already what `build` made of it."""
    return build(descend(schema, lambda part: fold(part, build))) if isinstance(schema, dict) else schema


def inlined(schema: Any, root: Schema, most_parts: int = MAX_PARTS, deepest: int = MAX_NESTING) -> Any:
    """`schema` with its references into `root` written out. An error's message lacks its subject."""
    parts = count(1)

    def write(node: Any, scopes: tuple[Schema, ...], inside: tuple[int, ...]) -> Any:
        if next(parts) > most_parts or len(inside) > deepest:
            raise UnsupportedSchema("is too large or too deep")
        if not isinstance(node, dict):
            return node
        inside = (*inside, id(node))
        scopes = (node, *scopes) if node.keys() & DEFINITIONS else scopes
        own = descend(_without(node, "$ref", *DEFINITIONS), lambda part: write(part, scopes, inside))
        if "$ref" not in node:
            return own
        if id(target := _resolve(node["$ref"], scopes)) in inside:
            raise UnsupportedSchema(f"is recursive at {node['$ref']!r:.80}")
        return _merged(write(target, scopes, inside), own)

    return write(schema, (root,), ())


def flattened(schema: Any) -> Any:
    """An inlined schema with the parts of its `allOf` merged into it."""
    if not isinstance(schema, dict) or "allOf" not in schema:
        return schema
    return reduce(_merged, [*map(flattened, schema["allOf"]), _without(schema, "allOf")])


def closed_object(properties: Schema) -> Schema:
    """An object that has exactly these properties."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def descend(schema: Schema, visit: Callable[[Any], Any]) -> Schema:
    """A copy with what `visit` returns in the place of each schema one level down."""
    copy = dict(schema)
    for key, value in schema.items():
        if key in NESTED:
            copy[key] = [visit(part) for part in value] if isinstance(value, list) else visit(value)
        elif key in NAMED and isinstance(value, dict):
            copy[key] = {name: visit(part) for name, part in value.items()}
    return copy


def _resolve(ref: str, scopes: tuple[Schema, ...]) -> Any:
    """Innermost scope first: a third party's schema, nested in ours, still points at its own root."""
    if not ref.startswith("#"):
        raise UnsupportedSchema(f"refers to {ref!r:.80}, which is not in the schema and is never fetched")
    for scope in scopes:
        with suppress(Unresolvable, ValueError):
            return Registry().resolver_with_root(DRAFT202012.create_resource(scope)).lookup(ref).contents
    raise UnsupportedSchema(f"refers to {ref!r:.80}, a part that its schema lacks")


def _merged(first: Any, second: Any) -> Any:
    """Two schemas for one value, as one. Where they differ, the second's keyword stands."""
    if not (isinstance(first, dict) and isinstance(second, dict)):
        return second if first is True else first if second is True else False
    both = {**first, **second}
    if "properties" in first and "properties" in second:
        both["properties"] = {**first["properties"], **second["properties"]}
    if "required" in first and "required" in second:
        both["required"] = list(dict.fromkeys([*first["required"], *second["required"]]))
    return both


def _without(schema: Schema, *keywords: str) -> Schema:
    return {key: value for key, value in schema.items() if key not in keywords}


@dataclass(frozen=True)
class Field:
    name: str
    shape: "Shape"
    description: str = ""
    omit_null: bool = False


@dataclass(frozen=True)
class Shape:
    """A schema in the few forms that every provider can enforce.

    `kind` is a JSON type or "union". `parts` holds a union's branches, or an array's one item shape.
    """

    kind: str
    values: tuple[Any, ...] = ()
    fields: tuple[Field, ...] = ()
    parts: tuple["Shape", ...] = ()
    format: str = ""

    @property
    def branches(self) -> tuple["Shape", ...]:
        return self.parts if self.kind == "union" else (self,)

    @property
    def tag(self) -> Field | None:
        """The keyword field that tells this object from its siblings in a union."""
        return self.fields[0] if self.fields and self.fields[0].shape.values else None

    @property
    def children(self) -> tuple["Shape", ...]:
        return (*self.parts, *(field.shape for field in self.fields))

    @property
    def depth(self) -> int:
        return (self.kind in ("object", "array")) + max((child.depth for child in self.children), default=0)

    def walk(self) -> Iterator["Shape"]:
        yield self
        for child in self.children:
            yield from child.walk()


NULL = Shape("null")
ANY_SCALAR = Shape("union", parts=(Shape("string"), Shape("number"), Shape("boolean"), NULL))


def union(*shapes: Shape) -> Shape:
    branches = dict.fromkeys(branch for shape in shapes for branch in shape.branches)
    ordered = tuple(sorted(branches, key=lambda branch: branch == NULL))
    return ordered[0] if len(ordered) == 1 else Shape("union", parts=ordered)


def read_shape(schema: Schema) -> Shape:
    try:
        try:
            whole = inlined(schema, schema)
        except UnsupportedSchema as error:
            raise UnsupportedSchema(f"it {error}: write it out, to a fixed number of levels") from None
        shape = _read(whole, "$", count(1))
    except (TypeError, AttributeError) as error:
        raise UnsupportedSchema("it is not a well-formed JSON Schema") from error
    if shape.kind != "object":
        raise UnsupportedSchema("the root must be one object: wrap the value in an object with one property")
    return shape


def _read(schema: Any, path: str, parts: Iterator[int]) -> Shape:
    # What is said beside a union is read again for each branch, so a small schema can have many parts.
    if next(parts) > MAX_PARTS:
        raise UnsupportedSchema(f"the schema is too large at {path}: split it up")
    if (schema := flattened(schema)) is True:
        return ANY_SCALAR
    if not isinstance(schema, dict):
        raise UnsupportedSchema(f"{path} allows no value: remove it")
    if "const" in schema or "enum" in schema:
        return _enum([schema["const"]] if "const" in schema else schema["enum"], path)
    for keyword in ("anyOf", "oneOf"):
        if any(map(_has_shape, schema.get(keyword, ()))):
            shared = _without(schema, keyword)
            return union(*(_read(_merged(shared, branch), path, parts) for branch in schema[keyword]))

    kind = schema.get("type") or ("object" if "properties" in schema else "items" in schema and "array")
    if not kind:
        return ANY_SCALAR
    if isinstance(kind, list):
        return union(*(_read({**schema, "type": one}, path, parts) for one in kind))
    if kind == "array":
        items = schema.get("items", True)
        slots = schema.get("prefixItems") or (items if isinstance(items, list) else [items])
        return Shape("array", parts=(union(*(_read(slot, f"{path}[]", parts) for slot in slots)),))
    if kind == "object":
        properties, required = schema.get("properties") or {}, schema.get("required", ())
        is_open = schema.get("additionalProperties", False) is not False or schema.get("patternProperties")
        if not properties and (is_open or required):
            raise UnsupportedSchema(
                f"{path} is a free-form object: name its properties, or use a list of key-value objects"
            )
        fields = [
            _field(name, part, _read(part, f"{path}.{name}", parts), name in required)
            for name, part in properties.items()
        ]
        # A model writes fields in order, so it must name the branch before it fills the branch in.
        return Shape("object", fields=tuple(sorted(fields, key=lambda field: len(field.shape.values) != 1)))
    if kind not in JSON_TYPES.values():
        raise UnsupportedSchema(f"{path} has the unknown type {kind!r}")
    return Shape(kind, format=schema.get("format", "") if kind == "string" else "")


def _has_shape(schema: Any) -> bool:
    """False for a schema that only annotates or constrains, such as `{"required": ["a"]}`."""
    keywords = ("type", "properties", "items", "enum", "const", "anyOf", "oneOf", "allOf")
    return isinstance(schema, dict) and any(keyword in schema for keyword in keywords)


def _enum(values: list[Any], path: str) -> Shape:
    by_kind: dict[str, list[Any]] = {}
    for value in values:
        by_kind.setdefault(JSON_TYPES.get(type(value), "object"), []).append(value)
    if not by_kind or by_kind.keys() & {"array", "object"}:
        raise UnsupportedSchema(f"{path} must list at least one value, and only strings, numbers or booleans")
    return union(*(NULL if kind == "null" else Shape(kind, tuple(same)) for kind, same in by_kind.items()))


def _field(name: str, schema: Any, shape: Shape, required: bool) -> Field:
    notes = schema if isinstance(schema, dict) else {}
    hints = [FORMAT_HINTS[branch.format] for branch in shape.branches if branch.format in FORMAT_HINTS]
    field = Field(name, shape, " ".join([*str(notes.get("description", "")).split(), *hints]))
    if required or (len(shape.values) == 1 and "default" in notes):
        return field
    # Null stands for "not given". Passing it on could clear a value, unless null is the default anyway.
    null_is_default = NULL in shape.branches and notes.get("default", ...) is None
    return replace(field, shape=union(shape, NULL), omit_null=not null_is_default)
