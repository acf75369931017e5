"""Read a JSON Schema into the few shapes that every provider can enforce."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote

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

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class Field:
    name: str
    shape: "Shape"
    description: str = ""
    omit_null: bool = False


@dataclass(frozen=True)
class Shape:
    """`kind` is a JSON type or "union". `parts` holds a union's branches, or an array's one item shape."""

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


NULL = Shape("null")
ANY_SCALAR = Shape("union", parts=(Shape("string"), Shape("number"), Shape("boolean"), NULL))


def union(*shapes: Shape) -> Shape:
    branches = dict.fromkeys(branch for shape in shapes for branch in shape.branches)
    ordered = tuple(sorted(branches, key=lambda branch: branch == NULL))
    return ordered[0] if len(ordered) == 1 else Shape("union", parts=ordered)


def read_shape(schema: dict[str, Any]) -> Shape:
    try:
        shape = _Reader().read(schema, "$", (schema,), ())
    except (TypeError, AttributeError) as error:
        raise UnsupportedSchema("it is not a well-formed JSON Schema") from error
    if shape.kind != "object":
        raise UnsupportedSchema("the root must be one object: wrap the value in an object with one property")
    return shape


Scopes = tuple[dict[str, Any], ...]


class _Reader:
    def __init__(self) -> None:
        self.parts = 0

    def read(self, schema: Any, path: str, scopes: Scopes, inside: tuple[int, ...]) -> Shape:
        self.parts += 1
        if id(schema) in inside:
            raise UnsupportedSchema(f"{path} is recursive: flatten it, or spell out a fixed number of levels")
        if self.parts > MAX_PARTS or len(inside) > MAX_NESTING:
            raise UnsupportedSchema(f"the schema is too large or too deep at {path}: split it up")
        if schema is True:
            return ANY_SCALAR
        if not isinstance(schema, dict):
            raise UnsupportedSchema(f"{path} allows no value: remove it")
        inside = (*inside, id(schema))
        if "$defs" in schema or "definitions" in schema:
            scopes = (schema, *scopes)

        def read(part: Any, step: str = "") -> Shape:
            return self.read(part, path + step, scopes, inside)

        if "$ref" in schema or "allOf" in schema:
            parts = [_resolve(schema["$ref"], path, scopes)] if "$ref" in schema else schema["allOf"]
            own = _without(schema, "$ref" if "$ref" in schema else "allOf")
            shapes = [read(part) for part in [*parts, own] if _has_shape(part)]
            return _intersect(shapes, path)
        if "const" in schema or "enum" in schema:
            return _enum([schema["const"]] if "const" in schema else schema["enum"], path)
        for keyword in ("anyOf", "oneOf"):
            if any(_has_shape(branch) for branch in schema.get(keyword, ())):
                shared = _without(schema, keyword)
                return union(*(read(_extend(shared, branch)) for branch in schema[keyword]))

        kind = schema.get("type") or ("object" if "properties" in schema else "items" in schema and "array")
        if not kind:
            return ANY_SCALAR
        if isinstance(kind, list):
            return union(*(read({**schema, "type": one}) for one in kind))
        if kind == "array":
            items = schema.get("items", True)
            slots = schema.get("prefixItems") or (items if isinstance(items, list) else [items])
            return Shape("array", parts=(union(*(read(slot, "[]") for slot in slots)),))
        if kind == "object":
            properties = schema.get("properties") or {}
            if not properties and (
                schema.get("additionalProperties", False) is not False
                or schema.get("patternProperties")
                or schema.get("required")
            ):
                raise UnsupportedSchema(
                    f"{path} is a free-form object: name its properties, or use a list of key-value objects"
                )
            required = schema.get("required", ())
            return _object(
                [
                    _field(name, part, read(part, f".{name}"), name in required)
                    for name, part in properties.items()
                ]
            )
        if kind not in JSON_TYPES.values():
            raise UnsupportedSchema(f"{path} has the unknown type {kind!r}")
        return Shape(kind, format=schema.get("format", "") if kind == "string" else "")


def _has_shape(schema: Any) -> bool:
    """False for a schema that only annotates or constrains, such as `{"required": ["a"]}`."""
    keywords = ("type", "properties", "items", "enum", "const", "anyOf", "oneOf", "allOf", "$ref")
    return isinstance(schema, dict) and any(keyword in schema for keyword in keywords)


def _without(schema: dict[str, Any], keyword: str) -> dict[str, Any]:
    return {key: value for key, value in schema.items() if key not in (keyword, "$defs", "definitions")}


def _extend(shared: dict[str, Any], branch: Any) -> Any:
    """A union's branch together with what was said beside the union."""
    if not _has_shape(shared) or not isinstance(branch, dict):
        return branch
    return {
        **shared,
        **branch,
        "properties": {**shared.get("properties", {}), **branch.get("properties", {})},
        "required": [*shared.get("required", ()), *branch.get("required", ())],
    }


def _resolve(ref: str, path: str, scopes: Scopes) -> Any:
    """Innermost scope first: a third party's schema, nested in ours, still points at its own root."""
    for scope in scopes if ref == "#" or ref.startswith("#/") else ():
        target: Any = scope
        try:
            for step in unquote(ref).split("/")[1:]:
                key = step.replace("~1", "/").replace("~0", "~")
                target = target[int(key) if isinstance(target, list) else key]
        except (LookupError, ValueError):
            continue
        return target
    raise UnsupportedSchema(f"{path} refers to {ref}, which is not in the schema: put it under $defs")


def _intersect(shapes: list[Shape], path: str) -> Shape:
    if not shapes:
        return ANY_SCALAR
    if len(shapes) > 1 and all(shape.kind == "object" for shape in shapes):
        return _object(list({field.name: field for shape in shapes for field in shape.fields}.values()))
    if any(shape.fields for shape in shapes[1:]):
        raise UnsupportedSchema(f"{path} combines an object with something else: write it as one anyOf")
    return next((shape for shape in shapes if shape.values), shapes[0])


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


def _object(fields: list[Field]) -> Shape:
    # A model writes fields in order, so it must name the branch before it fills the branch in.
    return Shape("object", fields=tuple(sorted(fields, key=lambda field: len(field.shape.values) != 1)))
