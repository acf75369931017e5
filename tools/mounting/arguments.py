"""A foreign tool's arguments as parameters, each with the rule for where its value may come from."""

import inspect
import keyword
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from ..definition.params import Param, Typed, options_of
from ..definition.records import Record
from ..definition.signature import INJECTED
from ..definition.supported import param_problems
from ..errors import DefinitionError
from ..json_schema import Schema, Shape, UnsupportedSchema, flattened, read_shape, subschemas
from . import meanings
from .foreign import Foreign
from .foreign_schemas import MAX_KEYWORD, Enforced, Unusable, keywords, one_line, standalone, types_of
from .use import Use
from .wire import Argument, Arguments

MAX_ARGUMENTS = 60
MAX_KEYWORDS = 300
MAX_DEPTH = 6  # a plan adds three levels, and OpenAI allows ten

# Taken by a plan, by the dispatcher, or by the template language.
RESERVED = {"tool", "result", "self", "true", "false", "none", *INJECTED, *keyword.kwlist}
RESERVED |= {"range", "dict", "lipsum", "cycler", "joiner", "namespace"}
RESERVED_FIELDS = {*dir(BaseModel)}
NULL = {"type": "null"}


class Undecided(Unusable):
    """Not even an optional argument may be left out for this reason, unless the developer says so."""


@dataclass(frozen=True)
class Place:
    """An argument, or a field inside one."""

    path: str
    theirs: str
    name: str
    required: bool
    depth: int
    """How many objects and lists it is inside."""

    def param(self, annotation: Any) -> Param:
        return Param(self.name, annotation, inspect.Parameter.empty if self.required else None)

    def is_in(self, paths: Collection[str]) -> bool:
        return any(self.path == path or self.path.startswith(f"{path}.") for path in paths)


@dataclass
class ArgumentReader:
    foreign: Foreign
    use: Use
    returned: Collection[type[Record]]
    """The records that the tools mounted with this one return."""
    left_out: dict[str, str] = field(default_factory=dict)
    _paths: list[str] = field(default_factory=list)

    def read(self) -> tuple[Arguments, Enforced]:
        """The arguments, and the rules for all of them together. Raises Unusable if a call cannot be safe."""
        root = self.foreign.definition.get("inputSchema", {})
        properties, required, rules = _outline(root)
        self._know(properties, (path for path in self.use.mentioned if "." not in path))
        found = self._group(properties, required, root, None)
        self._know(self._paths, self.use.mentioned)
        whole = Enforced({**rules, "properties": {each.theirs: each.schema for each in found.given.values()}})
        if len(found.given) > MAX_ARGUMENTS or len(list(keywords(whole.schema))) > MAX_KEYWORDS:
            raise Unusable(f"it has over {MAX_ARGUMENTS} arguments or {MAX_KEYWORDS} keywords: omit some")
        return found, whole

    def _know(self, known: Collection[str], mentioned: Iterable[str]) -> None:
        if unknown := [path for path in mentioned if path not in known]:
            has = ", ".join(known)
            raise DefinitionError(f"{self.foreign.name!r} has no argument {unknown[0]!r}. It has: {has}.")

    def _group(self, properties: Schema, required: set[str], root: Schema, parent: Place | None) -> Arguments:
        found, use, pins = Arguments(), self.use, {**self.foreign.pins, **self.use.pin}
        for theirs, given in properties.items():
            taken = {*found.given, *properties} - {theirs} | (RESERVED_FIELDS if parent else RESERVED)
            path, depth = (f"{parent.path}.{theirs}", parent.depth + 1) if parent else (theirs, 0)
            place = Place(path, theirs, _free_name(theirs, taken), theirs in required, depth)
            self._paths.append(path)
            if path in use.omit and place.required:
                raise DefinitionError(
                    f"{self.foreign.name!r} requires {path!r}, so pin it instead of omitting it."
                )
            if path in pins:
                found.pins[theirs] = pins[path]
            elif (
                use.writes and path not in use.mentioned and meanings.KEY.fullmatch(meanings.words_of(theirs))
            ):
                found.pins[theirs] = lambda ctx: ctx.key
            elif path not in use.omit:
                self._add(found, place, given, root)
        return found

    def _add(self, found: Arguments, place: Place, given: Any, root: Schema) -> None:
        try:
            argument = self._argument(place, given, root)
        except Unusable as problem:
            wanted = any(f"{path}.".startswith(f"{place.path}.") for path in self.use.mentioned)
            if not (place.required or wanted or isinstance(problem, Undecided)):
                self.left_out[place.path] = str(problem)
                return
            subject = "has a field" if place.depth else "its argument"
            named = f"{subject} {one_line(place.theirs, MAX_KEYWORD)!r}{' that' * bool(place.depth)}"
            raise type(problem)(f"{named} {problem}") from None
        if argument.fields and not argument.fields.given:  # code gives all of it
            found.pins[place.theirs] = partial(argument.fields.wire, {})
        else:
            found.given[place.name] = argument

    def _argument(self, place: Place, given: Any, root: Schema) -> Argument:
        use, path = self.use, place.path
        if path in use.types:
            return self._declared(place, given, root)
        schema = standalone(given, root)
        if source := use.source(path) if path in use.records else self._record_for(place):
            kind: Any = list[source[0]] if "array" in types_of(schema) else source[0]
            about = Field(description=schema.get("description"))
            param = place.param(Annotated[kind if place.required else kind | None, about])
            return Argument(place.theirs, param, schema, sent=source[1])
        if path not in use.typed:
            self._guard_identity(place, schema)
        if path in self.foreign.coded and path not in use.mentioned:
            raise Unusable("is for code to give: pin it")
        one = _only(schema)
        item = _only(one.get("items")) if one.get("type") == "array" else one
        if item.get("properties") and not item.keys() & {"anyOf", "oneOf"} and place.depth + 2 < MAX_DEPTH:
            return self._nested(place, schema, item, one if item is not one else None)
        return Argument(place.theirs, place.param(self._annotation(place, schema)), schema)

    def _declared(self, place: Place, given: Any, root: Schema) -> Argument:
        """An argument whose type the developer has written, under the rules for any tool's parameter."""
        kind = self.use.types[place.path]
        default = inspect.Parameter.empty if place.required else None
        param = Param.declared(place.name, kind if place.required else kind | None, default)
        if problem := next(param_problems(param, self.foreign.name), None):
            raise DefinitionError(f"types[{place.path!r}] of {self.foreign.name!r} {problem}.")
        try:
            return Argument(place.theirs, param, standalone(given, root))
        except Unusable:  # recursive, say, and so left to the source to check
            return Argument(place.theirs, param, {})

    def _record_for(self, place: Place) -> tuple[type[Record], str] | None:
        """The returned record, and its field, that a name such as `order_id` or `/orders/{id}` points to."""
        if self.foreign.typed_ids or place.path in self.use.mentioned:
            return None
        words, owner = meanings.words_of(place.theirs), self.foreign.ids.get(place.path)
        names = {words, words.removesuffix("s")}
        names |= {f"{noun}_{words}" for noun in (owner, owner.removesuffix("s"))} if owner else set()
        found = [
            (record, name)
            for record in self.returned
            for name in record.model_fields
            if f"{record.kind}_{name.removeprefix(f'{record.kind}_')}" in names
            and (owner is not None or meanings.is_id(place.theirs, {}))
        ]
        return max(found, key=lambda each: (each[1] == "id", each[0].kind, each[1]), default=None)

    def _guard_identity(self, place: Place, schema: Schema) -> None:
        words, advice = meanings.words_of(place.theirs), "pin it to ctx.user_id"
        problem = "says whose data this is, which must not come from the chat"
        if self.foreign.typed_ids and (self.use.writes or self.use.sensitivity == "public"):
            if meanings.USER_ID.fullmatch(words):
                raise Unusable(f"{problem}: {advice}")
            return
        owner = meanings.USER_ID if self.foreign.typed_ids else meanings.USER
        if owner.fullmatch(words) and not types_of(schema) & {"object", "boolean"}:
            # Without its filter, a listing may return everyone's records.
            raise Undecided(f"{problem}: {advice}{', or omit it' * (not place.required)}")

    def _nested(self, place: Place, schema: Schema, item: Schema, array: Schema | None) -> Argument:
        """An object as a Pydantic model, so that it is asked for field by field and can hold records."""
        within = replace(place, depth=place.depth + bool(array))
        inner = self._group(item["properties"], set(item.get("required", ())), item, within)
        if not inner.given and (array or not inner.pins):
            raise Unusable("has no field that can be given safely")
        fields: dict[str, Any] = {}
        for name, each in inner.given.items():
            # A plan spells a field as its source does, unless that would read as a path.
            alias = each.theirs if re.fullmatch(r"[A-Za-z_$@][\w-]{0,59}", each.theirs, re.A) else name
            default = ... if each.param.required else None
            fields[name] = each.param.annotation, Field(default, alias=alias)
        kind: Any = create_model(place.name.title().replace("_", ""), **fields)
        if array:
            kind = Annotated[list[kind], Field(max_length=array.get("maxItems"))]
        about = Field(description=schema.get("description"))
        param = place.param(Annotated[kind if place.required else kind | None, about])
        return Argument(place.theirs, param, schema, fields=inner)

    def _annotation(self, place: Place, schema: Schema) -> Any:
        shape = _shape(schema, MAX_DEPTH - place.depth)
        kinds = [branch for branch in shape.branches if branch.kind != "null"]
        many = [branch.kind for branch in kinds] == ["array"]
        base = meanings.python_type(kinds[0].parts[0] if many else shape)
        is_id = self._is_id(place, schema, base)
        composed = place.path in self.use.composed or (place.is_in(self.use.composed) and not is_id)
        mark = "composed" if composed else meanings.mark_of(place.theirs, base, schema)
        base = Decimal if mark == "money" else base

        typed = place.is_in(self.use.typed)
        fields = [field for node in subschemas(schema) for field in node.get("properties", {}).items()]
        ids = [key for key, part in fields if meanings.is_id(key, part)]
        if (ids or (is_id and not mark)) and not (typed or self.foreign.typed_ids):
            raise Unusable(
                f"{f'holds {ids[0]!r}, which ' if ids else ''}is an id that a model could invent: "
                "bind it with records, pin it, or list it in typed if anyone may give any"
            )
        whole = typed or (not composed and (is_id or meanings.is_address(place.theirs, schema)))
        inner = {*ids, *(key for key, part in fields if meanings.is_address(key, part))}
        notes: list[Any] = [f"handrail:{mark}"] if mark else []
        # A phone number or an address has been traced to the user already, and may since be spelled anew.
        if (whole or inner) and mark not in ("phone", "email"):
            notes.append(Typed(partial(_typed, whole=whole, inner=inner, listed=set(options_of(base)))))
        about = Field(description=schema.get("description"))
        kind = list[base] if many and base is not Any else base
        return Annotated[kind, *notes, about, Enforced(schema, base, optional=not place.required)]

    def _is_id(self, place: Place, schema: Schema, base: Any) -> bool:
        if options_of(base) or base in meanings.FORMATS.values():
            return False
        return place.path in self.foreign.ids or meanings.is_id(place.theirs, schema, self.foreign.name)


def _outline(root: Any) -> tuple[Schema, set[str], Schema]:
    """The properties, those that are required, and the rules that tie one to another."""
    if not isinstance(root, dict) or root.get("type", "object") != "object":
        raise Unusable("its input schema does not describe an object")
    properties = root.get("properties") or {}
    if not isinstance(properties, dict):
        raise Unusable("its input schema is not a valid JSON Schema")
    try:
        rules = standalone({k: v for k, v in root.items() if k != "properties" and v is not None}, root)
    except Unusable as problem:
        raise Unusable(f"its input schema {problem}") from None
    rules.pop("additionalProperties", None)
    if not (whole := flattened({**rules, "properties": {}})):
        raise Unusable("its input schema allows no value")
    properties = {**whole["properties"], **rules.get("properties", {}), **properties}
    required = set(whole.get("required", ()))
    for branch in (*rules.get("anyOf", ()), *rules.get("oneOf", ())):
        if isinstance(branch, dict) and branch.get("properties", {}).keys() - properties.keys():
            raise Unusable("its input schema is a choice between different sets of arguments")
    if undescribed := required - properties.keys():
        raise Unusable(f"it requires {one_line(min(undescribed), MAX_KEYWORD)!r} without describing it")
    return properties, required, rules


def _only(schema: Any) -> Schema:
    """The schema of a value that is not null, with `allOf` merged."""
    schema = flattened(schema)
    if not isinstance(schema, dict):
        return {}
    if isinstance(types := schema.get("type"), list) and len(kinds := set(types) - {"null"}) == 1:
        schema = schema | {"type": kinds.pop()}
    branches = [branch for branch in schema.get("anyOf") or schema.get("oneOf") or () if branch != NULL]
    return _only(branches[0]) if len(branches) == 1 and "properties" not in schema else schema


def _free_name(theirs: str, taken: set[str]) -> str:
    name = re.sub(r"\W+", "_", theirs, flags=re.A).strip("_")[:60]
    name = name if name[:1].isalpha() else f"argument_{name}"
    while name in taken:
        name += "_"
    return name


def _shape(schema: Schema, deepest: int) -> Shape:
    """Raises Unusable unless every provider can hold a model to this schema."""
    if any(one_line(word, MAX_KEYWORD) != word for word in keywords(schema)):
        raise Unusable(f"has a name or keyword that is not one plain line of up to {MAX_KEYWORD} characters")
    advice = "give its type in types, or pin it"
    try:
        shape = read_shape({"properties": {"value": schema}, "required": ["value"]}).fields[0].shape
    except UnsupportedSchema as error:
        raise Unusable(
            f"has no strict form ({str(error).partition(':')[0].replace('$.', '')}): {advice}"
        ) from None
    if any(part.kind == "object" and not part.fields for part in shape.walk()):
        raise Unusable(f"has no strict form (value is a free-form object): {advice}")
    if shape.depth > deepest:
        raise Unusable(f"is nested too deeply: {advice}")
    return shape


def _typed(value: Any, *, whole: bool, inner: set[str], listed: set[Any]) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _typed(item, whole=whole or key in inner, inner=inner, listed=listed)
    elif whole and value is not None and not isinstance(value, bool) and value not in listed:
        yield value
