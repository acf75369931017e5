"""A server's arguments as a tool's parameters, each with the rule for where its value may come from."""

import inspect
import keyword
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Annotated, Any, Literal

from pydantic.alias_generators import to_snake
from pydantic_core import to_jsonable_python

from ..definition.params import Param
from ..definition.records import leaves
from ..definition.signature import INJECTED, Context
from ..errors import DefinitionError
from ..json_schema import Schema, Shape, UnsupportedSchema, flattened, read_shape, subschemas
from .foreign_schemas import MAX_KEYWORD, Enforced, Unusable, keywords, one_line, standalone
from .mount_terms import Use

MAX_ARGUMENTS = 60
MAX_KEYWORDS = 300
MAX_DEPTH = 6  # a plan adds three levels, and OpenAI allows ten

# Taken by a plan, by the dispatcher, or by the template language.
RESERVED = {"tool", "result", "self", "true", "false", "none", *INJECTED, *keyword.kwlist}
RESERVED |= {"range", "dict", "lipsum", "cycler", "joiner", "namespace"}

ID = re.compile(r"(^|_)((id|uuid|guid|sha|arn|key|number|identifier)s?|no)$")
ADDRESS = re.compile(r"(^|_)(url|uri|link|webhook|endpoint|email|phone)s?$")
DESCRIBED_AS_ID = re.compile(r"(\S+ ){0,3}(IDs?|[Ii]dentifier|[Nn]umber(?! of (?!the )))\b")
POSITION = re.compile(r"(^|_)(page|line)(_|$)")
IDENTITY = re.compile(r"(user|customer|patient|member|account|tenant)_?id")
BASES = {"string": str, "integer": int, "number": float, "boolean": bool}


@dataclass
class Arguments:
    use: Use
    params: dict[str, Param] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    """The server's name for each parameter."""
    numeric: set[str] = field(default_factory=set)
    left_out: dict[str, str] = field(default_factory=dict)
    whole: Enforced = field(default_factory=lambda: Enforced({}))

    def wire(self, values: Mapping[str, Any], ctx: Context) -> dict[str, Any]:
        """What the server is sent."""
        sent = {name: pin(ctx) if callable(pin) else pin for name, pin in self.use.pin.items()}
        for name, theirs in self.names.items():
            if (value := values.get(name)) is None:
                continue
            if self.params[name].record:
                many, attribute = self.params[name].many, self.use.source(theirs)[1]
                ids = [getattr(record, attribute) for record in (value if many else [value])]
                ids = [int(id) if name in self.numeric and isinstance(id, str) else id for id in ids]
                value = ids if many else ids[0]
            sent[theirs] = value
        return to_jsonable_python(sent)


def read_arguments(tool: str, root: Any, use: Use) -> Arguments:
    """Raises Unusable if the tool cannot be called safely. An optional argument that cannot is left out."""
    properties, required, rules = _outline(root)
    if unknown := [name for name in use.mentioned if name not in properties]:
        raise DefinitionError(f"{tool!r} has no argument {unknown[0]!r}. It has: {', '.join(properties)}.")
    if needed := required & set(use.omit):
        raise DefinitionError(f"{tool!r} requires {min(needed)!r}, so pin it instead of omitting it.")
    found, enforced = Arguments(use), {}
    for theirs, given in properties.items():
        if theirs in use.pin or theirs in use.omit:
            continue
        name = _free_name(theirs, {*found.params, *(other for other in properties if other != theirs)})
        try:
            schema = standalone(given, root)
            found.params[name] = _param(name, theirs, schema, theirs in required, use)
        except Unusable as problem:
            if theirs in required or theirs in use.mentioned:
                raise Unusable(f"its argument {one_line(theirs, MAX_KEYWORD)!r} {problem}") from None
            found.left_out[theirs] = str(problem)
            continue
        found.names[name], enforced[theirs] = theirs, schema
        types = {kind for node in subschemas(schema) for kind in leaves(node.get("type"))}
        if types & {"integer", "number"} and "string" not in types:
            found.numeric.add(name)
    found.whole = Enforced({**rules, "properties": enforced})
    if len(found.params) > MAX_ARGUMENTS or len(list(keywords(found.whole.schema))) > MAX_KEYWORDS:
        raise Unusable(f"it has over {MAX_ARGUMENTS} arguments or {MAX_KEYWORDS} keywords: omit some")
    return found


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


def _free_name(theirs: str, taken: set[str]) -> str:
    name = re.sub(r"\W+", "_", theirs, flags=re.A).strip("_")[:60]
    name = name if name[:1].isalpha() else f"argument_{name}"
    while name in RESERVED or name in taken:
        name += "_"
    return name


def _param(name: str, theirs: str, schema: Schema, required: bool, use: Use) -> Param:
    default = inspect.Parameter.empty if required else None
    shape = _shape(schema)
    kinds = [branch for branch in shape.branches if branch.kind != "null"]
    only = kinds[0] if len(kinds) == 1 else Shape("union")
    if theirs in use.records:
        record: Any = use.source(theirs)[0]
        annotation = list[record] if only.kind == "array" else record
        return Param(name, annotation if required else annotation | None, default)

    words = to_snake(name).strip("_")
    if IDENTITY.fullmatch(words) and theirs not in use.typed:
        raise Unusable("says whose data this is, which must not come from the chat: pin it to ctx.user_id")
    base: Any = date if only.format == "date" else BASES.get(only.kind, Any)
    if only.values:
        base = Literal[only.values]  # pyright: ignore[reportInvalidTypeForm]
    mark = "composed" if theirs in use.composed else ""
    if base is str and not mark:
        if only.format == "email" or re.search(r"(^|_)email(_address)?$", words):
            mark = "email"
        elif re.search(r"(^|_)phone(_number)?$", words) and "pattern" not in schema:
            mark = "phone"
    described = DESCRIBED_AS_ID.match(schema.get("description", "")) and not POSITION.search(words)
    whole = theirs in use.typed or (mark != "composed" and bool(described or _is_literal(name, schema)))
    fields = (field for node in subschemas(schema) for field in node.get("properties", {}).items())
    inner = {key for key, part in fields if _is_literal(key, part)}
    typed = partial(_typed, whole=whole, inner=inner, listed=set(only.values))
    marks = (f"handrail:{mark}",) if mark else ()
    return Param(name, Annotated[base, *marks, Enforced(schema)], default, typed if whole or inner else None)


def _shape(schema: Schema) -> Shape:
    """Raises Unusable unless every provider can hold a model to this schema."""
    if any(one_line(word, MAX_KEYWORD) != word for word in keywords(schema)):
        raise Unusable(f"has a name or keyword that is not one plain line of up to {MAX_KEYWORD} characters")
    try:
        shape = read_shape({"properties": {"value": schema}, "required": ["value"]}).fields[0].shape
    except UnsupportedSchema as error:
        raise Unusable(f"has no strict form ({str(error).partition(':')[0].replace('$.', '')})") from None
    if any(part.kind == "object" and not part.fields for part in shape.walk()):
        raise Unusable("has no strict form (value is a free-form object)")
    if shape.depth > MAX_DEPTH:
        raise Unusable(f"is nested more than {MAX_DEPTH} levels deep")
    return shape


def _is_literal(name: str, schema: Any) -> bool:
    """Whether this is an id or a destination, which a model could invent."""
    words = to_snake(re.sub(r"IDs\b", "Ids", name)).strip("_")
    if ID.search(words) or ADDRESS.search(words):
        return not re.search(r"(^|_)(page|line)_number$", words)
    formats = (part.get("format") for part in subschemas(schema, properties=False))
    return any(form in ("uuid", "uri", "email") for form in formats)


def _typed(value: Any, *, whole: bool, inner: set[str], listed: set[Any]) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _typed(item, whole=whole or key in inner, inner=inner, listed=listed)
    elif whole and value is not None and not isinstance(value, bool) and value not in listed:
        yield value
