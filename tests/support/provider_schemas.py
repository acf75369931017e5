"""The rules that each provider documents for the schema of a structured answer."""

STRUCTURE = {"type", "properties", "required", "additionalProperties", "items", "anyOf", "enum", "const"}
COMMON = STRUCTURE | {"$ref", "$defs", "description", "title", "format", "pattern", "minItems"}
OPENAI_KEYWORDS = COMMON | {"maxItems", "multipleOf", "minimum", "maximum"}
OPENAI_KEYWORDS |= {"exclusiveMinimum", "exclusiveMaximum"}
BEDROCK_KEYWORDS = COMMON | {"allOf", "default"}
GEMINI_KEYWORDS = COMMON - {"const", "pattern"} | {"oneOf", "prefixItems", "maxItems", "minimum", "maximum"}
FORMATS = {"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}


class Rejected(AssertionError):
    """The provider would answer this with a 400."""


def need(condition, problem):
    if not condition:
        raise Rejected(problem)


def subschemas(root, node, depth=0, refs=()):
    """Every subschema with its depth, following references."""
    need(isinstance(node, dict), "a schema must be an object")
    depth += node.get("type") in ("object", "array")
    yield node, depth
    if "$ref" in node:
        name = node["$ref"].removeprefix("#/$defs/")
        need(name in root.get("$defs", {}), f"unknown reference {node['$ref']}")
        need(name not in refs, "recursive schema")
        yield from subschemas(root, root["$defs"][name], depth, (*refs, name))
    children = [*node.get("properties", {}).values(), *node.get("anyOf", ()), *node.get("allOf", ())]
    for child in [*children, *([node["items"]] if "items" in node else [])]:
        yield from subschemas(root, child, depth, refs)


def _check_common(schema, keywords, formats):
    need(schema.get("type") == "object" and "anyOf" not in schema, "the root must be an object")
    nodes = list(subschemas(schema, schema))
    for node, _ in nodes:
        need(node.keys() <= keywords, f"unsupported keywords {sorted(node.keys() - keywords)}")
        need(node.keys() & {"type", "anyOf", "allOf", "$ref"}, "a schema must have a type")
        need("format" not in node or node["format"] in formats, "unsupported format")
        need(node.get("type") != "array" or "items" in node, "an array must have items")
        if node.get("type") == "object":
            need(node.get("additionalProperties") is False, "additionalProperties must be false")
    return nodes


def check_openai_schema(schema):
    """Raise Rejected unless OpenAI's strict mode takes this schema. Unlike OpenAI, refuse recursion."""
    nodes = _check_common(schema, OPENAI_KEYWORDS, FORMATS)
    for node, depth in nodes:
        need(depth <= 10, "more than 10 levels")
        need("$ref" not in node or len(node) == 1, "$ref cannot have other keywords")
        need(set(node.get("required", ())) == set(node.get("properties", ())), "all must be required")
    distinct = {id(node): node for node, _ in nodes}.values()
    need(sum(len(node.get("properties", ())) for node in distinct) <= 5000, "more than 5000 properties")
    need(sum(len(node.get("enum", ())) for node in distinct) <= 1000, "more than 1000 enum values")


def check_bedrock_schema(schema):
    """Raise Rejected unless Claude's native output on Bedrock takes this schema."""
    nodes = [node for node, _ in _check_common(schema, BEDROCK_KEYWORDS, FORMATS | {"uri"})]
    need(all(node.get("minItems", 0) <= 1 for node in nodes), "minItems must be 0 or 1")
    unions = sum("anyOf" in node or isinstance(node.get("type"), list) for node in nodes)
    need(unions <= 16, f"{unions} union-typed parameters, and the limit is 16")
    optional = sum(len(node.get("properties", {}).keys() - set(node.get("required", ()))) for node in nodes)
    need(optional <= 24, f"{optional} optional parameters, and the limit is 24")


def check_gemini_schema(schema):
    """Raise Rejected unless Gemini's `responseJsonSchema` takes this schema."""
    for node, _ in subschemas(schema, schema):
        need(node.keys() <= GEMINI_KEYWORDS, f"unsupported keywords {sorted(node.keys() - GEMINI_KEYWORDS)}")
        need("$ref" not in node or len(node) == 1, "$ref cannot have other keywords")
        need(all(type(value) in (str, int, float) for value in node.get("enum", ())), "bad enum value")
