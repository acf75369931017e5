"""The reduced, strict schema that a provider is sent, and the way back from an answer to it.

Bounds stay behind. Bedrock rejects them, and a provider that enforced them would turn a user's "50 people"
into a number in range, hiding what was said.
"""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, get_args

from ...tools.json_schema import JSON_TYPES, NULL, Shape, UnsupportedSchema, closed_object, read_shape
from .model import Provider

CLAUDE_UNIONS = 16
OPENAI_LIMITS = {"properties": 5000, "enum values": 1000, "levels of nesting": 10}
WORTH_A_REFERENCE = 60

Boxing = Callable[[Shape], bool]

# Which unions to write as zero-or-one lists instead, from none to all. The first that fits is used.
BOXINGS: tuple[Boxing, ...] = (
    lambda union: False,
    lambda union: len(union.parts) == 2 and NULL in union.parts,
    lambda union: not all(branch.tag for branch in union.parts),
    lambda union: True,
)


@dataclass(frozen=True)
class Wire:
    """`schema` is what is sent, and `text` is the same as compact JSON."""

    schema: dict[str, Any]
    text: str
    _shape: Shape
    _boxed: Boxing

    def decode(self, data: dict[str, Any]) -> dict[str, Any]:
        """Turn an answer to the wire schema into one to the full schema.

        What fits neither is left as it is, for the caller's validation to name.
        Raises ValueError if several values were given where one belongs.
        """
        return _decode(self._shape, data, self._boxed)


def wire_schema(schema: dict[str, Any], provider: Provider) -> Wire:
    """Reduce a JSON Schema to what `provider` enforces. Raises UnsupportedSchema if it has no such form."""
    return _wire(_compact(schema), provider)


@lru_cache(maxsize=512)
def _wire(source: str, provider: Provider) -> Wire:
    if provider not in get_args(Provider):
        raise ValueError(f"Unknown provider {provider!r}: use one of {', '.join(get_args(Provider))}.")
    shape = read_shape(json.loads(source))
    boxed = BOXINGS[0]
    if provider == "bedrock":
        unions = [part for part in shape.walk() if part.kind == "union"]
        boxed = next(rule for rule in BOXINGS if sum(not rule(union) for union in unions) <= CLAUDE_UNIONS)
    if provider == "openai":
        _check_openai_limits(shape)
    if provider == "bedrock-tool":
        # Nova takes only type, properties and required at the top of a tool's schema.
        schema = _Writer(boxed, set()).write(shape)
        del schema["additionalProperties"]
    else:
        writer = _Writer(boxed, _repeated(shape), plain=provider == "plain")
        schema = writer.write(shape)
        if writer.definitions:
            schema["$defs"] = writer.definitions
    return Wire(schema, _compact(schema), shape, boxed)


def _compact(schema: dict[str, Any]) -> str:
    return json.dumps(schema, ensure_ascii=False, separators=(",", ":"))


def _check_openai_limits(shape: Shape) -> None:
    distinct = set(shape.walk())
    counts = (sum(len(s.fields) for s in distinct), sum(len(s.values) for s in distinct), shape.depth)
    for (what, limit), count in zip(OPENAI_LIMITS.items(), counts, strict=True):
        if count > limit:
            raise UnsupportedSchema(f"it has {count} {what} and OpenAI allows {limit}: use fewer")


def _repeated(root: Shape) -> set[Shape]:
    """The objects, enums and unions that would be written out more than once."""
    uses: Counter[Shape] = Counter()
    pending = [root]
    while pending:
        shape = pending.pop()
        shareable = bool(shape.fields or shape.values or shape.kind == "union")
        uses[shape] += shareable
        if uses[shape] <= 1:
            pending.extend(shape.children)
    return {shape for shape, count in uses.items() if count > 1}


def _slots(union: Shape) -> dict[str, Shape]:
    """A boxed union's branches, under names that tell the model which is which."""
    slots: dict[str, Shape] = {}
    for branch in union.parts:
        if branch != NULL:
            name = "_or_".join(map(str, branch.tag.shape.values)) if branch.tag else branch.kind
            while name in slots:
                name += "_"
            slots[name] = branch
    return slots


class _Writer:
    def __init__(self, boxed: Boxing, repeated: set[Shape], plain: bool = False) -> None:
        self.plain = plain
        self.boxed = boxed
        self.repeated = repeated
        self.names: dict[Shape, str] = {}
        self.definitions: dict[str, Any] = {}

    def write(self, shape: Shape, description: str = "") -> dict[str, Any]:
        if shape in self.names and not description:
            return {"$ref": f"#/$defs/{self.names[shape]}"}
        schema = self._inline(shape)
        if description:
            # OpenAI allows nothing beside a $ref, so a described shape is written in place.
            return {**schema, "description": f"{description} {schema.get('description', '')}".strip()}
        if shape in self.repeated and len(_compact(schema)) > WORTH_A_REFERENCE:
            name = self.names[shape] = f"d{len(self.names)}"
            self.definitions[name] = schema
            return self.write(shape)
        return schema

    def _inline(self, shape: Shape) -> dict[str, Any]:
        if shape.kind == "union":
            return self._union(shape)
        if shape.kind == "object":
            return closed_object({f.name: self.write(f.shape, f.description) for f in shape.fields})
        if shape.kind == "array":
            return {"type": "array", "items": self.write(shape.parts[0])}
        # Gemini lists only strings and numbers, and Azure takes no format.
        if shape.values and not (self.plain and shape.kind == "boolean"):
            return {"type": shape.kind, "enum": list(shape.values)}
        if shape.format == "date":
            hint = {"description": "YYYY-MM-DD"} if self.plain else {"format": "date"}
            return {"type": shape.kind, **hint}
        return {"type": shape.kind}

    def _union(self, union: Shape) -> dict[str, Any]:
        if self.boxed(union):
            lists = {name: {"type": "array", "items": self.write(s)} for name, s in _slots(union).items()}
            if len(lists) == 1:
                return {**lists.popitem()[1], "description": "[value], or [] for null"}
            rest = "; all [] for null" if NULL in union.parts else ""
            return {**closed_object(lists), "description": f"One value in one list{rest}"}
        branches = [self.write(branch) for branch in union.parts]
        if len(branches) == 2 and NULL in union.parts and branches[0].keys() == {"type"}:
            return {"type": [branches[0]["type"], "null"]}
        return {"anyOf": branches}


def _decode(shape: Shape, value: Any, boxed: Boxing) -> Any:
    if shape.kind == "union":
        if boxed(shape) and (given := _unbox(shape, value)) is not None:
            if len(given) > 1:
                raise ValueError("several values were given where one belongs")
            return _decode(*given[0], boxed) if given else None
        return _decode(max(shape.parts, key=lambda branch: _fit(branch, value)), value, boxed)
    if shape.kind == "array" and isinstance(value, list):
        return [_decode(shape.parts[0], item, boxed) for item in value]
    if shape.kind == "object" and isinstance(value, dict):
        decoded = dict(value)
        for field in shape.fields:
            if field.name in value:
                decoded[field.name] = _decode(field.shape, value[field.name], boxed)
                if field.omit_null and decoded[field.name] is None:
                    del decoded[field.name]
        return decoded
    return _as_listed(shape, value)


def _as_listed(shape: Shape, value: Any) -> Any:
    """Claude does not promise to keep the capitals of an enum's value."""
    if shape.kind != "string" or not isinstance(value, str) or value in shape.values:
        return value
    same = [listed for listed in shape.values if listed.casefold() == value.casefold()]
    return same[0] if len(same) == 1 else value


def _unbox(union: Shape, value: Any) -> list[tuple[Shape, Any]] | None:
    """The values in a boxed union, each with its branch. None if `value` is not a box."""
    slots = _slots(union)
    lists = dict.fromkeys(slots, value) if len(slots) == 1 else value
    if not isinstance(lists, dict) or lists.keys() != slots.keys():
        return None
    boxes = {name: items for name, items in lists.items() if isinstance(items, list)}
    if len(boxes) < len(slots):
        return None
    return [(slots[name], item) for name, items in boxes.items() for item in items]


def _fit(shape: Shape, value: Any) -> tuple[int, ...]:
    """How well a value matches a branch: by type, then by constants, then by property names."""
    if shape.kind != JSON_TYPES[type(value)]:
        return (0,)
    if shape.kind == "array" and value:
        return (1, *max(_fit(branch, value[0]) for branch in shape.parts[0].branches))
    if shape.kind == "object":
        listed = (field for field in shape.fields if field.shape.values)
        wrong = [f for f in listed if _as_listed(f.shape, value.get(f.name)) not in f.shape.values]
        names = {field.name for field in shape.fields}
        return (1, -(shape.tag in wrong), -len(value.keys() ^ names), -len(wrong))
    return (1, not shape.values or value in shape.values)
