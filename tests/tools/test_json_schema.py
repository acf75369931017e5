import pytest
from handrail.tools.json_schema import UnsupportedSchema, fold, inlined, read_shape, subschemas

TEXT = {"type": "string"}
ORDER = {
    "title": "order",
    "properties": {
        "lines": {"title": "lines", "items": {"title": "line", "$ref": "#/$defs/Line"}},
        "enum": {"title": "named like a keyword", "anyOf": [{"title": "branch"}, True]},
    },
    "default": {"title": "a value", "items": {"title": "inside a value"}},
    "$defs": {"Line": {"title": "defined"}},
}


def test_every_nested_schema_is_listed_and_no_value_is_taken_for_one():
    titles = [part["title"] for part in subschemas(ORDER)]
    assert titles == ["order", "lines", "line", "named like a keyword", "branch", "defined"]


def test_the_schemas_of_one_value_leave_out_its_properties():
    schema = {"anyOf": [{"items": {"format": "uri"}}, {"properties": {"a": {"format": "date"}}}]}
    assert {part.get("format") for part in subschemas(schema, properties=False)} == {None, "uri"}


def test_folding_rebuilds_schemas_and_leaves_values_alone():
    bare = fold(ORDER, lambda part: {key: value for key, value in part.items() if key != "title"})
    assert not any("title" in part for part in subschemas(bare))
    assert (bare["default"], ORDER["title"]) == (ORDER["default"], "order")


def test_a_reference_keeps_both_its_own_fields_and_those_beside_it():
    root = {"$defs": {"a/b": {"properties": {"a": TEXT}, "required": ["a"]}}}
    schema = {"$ref": "#/$defs/a~1b", "properties": {"b": TEXT}, "required": ["b"]}
    assert inlined(schema, root) == {"properties": {"a": TEXT, "b": TEXT}, "required": ["a", "b"]}


@pytest.mark.parametrize("by_reference", [True, False])
def test_a_small_schema_that_multiplies_out_is_refused(by_reference):
    schema, definitions = TEXT, {}
    for level in range(12):
        if by_reference:
            definitions[str(level)] = schema
            schema = {"properties": {key: {"$ref": f"#/$defs/{level}"} for key in "abcd"}}
        else:
            schema = {"properties": {"a": schema}, "anyOf": [{"type": "object"}] * 4}
    with pytest.raises(UnsupportedSchema, match="too large"):
        read_shape({**schema, "$defs": definitions})
