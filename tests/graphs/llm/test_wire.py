import copy

import pytest
from handrail.graphs.llm import UnsupportedSchema, wire_schema
from jsonschema import validate
from pydantic import BaseModel

from tests.graphs.llm.plans import SCHEMA, Plan
from tests.support.provider_schemas import Rejected, check_bedrock_schema, check_openai_schema

CHECKS = {"openai": check_openai_schema, "bedrock": check_bedrock_schema}
TEXT, NUMBER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}


def record(*required, **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def decoded(schema, provider, answer):
    wire = wire_schema(schema, provider)
    CHECKS[provider](wire.schema)
    validate(answer, wire.schema)
    return wire.decode(answer)


@pytest.mark.parametrize("provider", CHECKS)
def test_pydantics_schema_is_rejected_until_it_is_reduced(provider):
    original = copy.deepcopy(SCHEMA)
    with pytest.raises(Rejected):
        CHECKS[provider](SCHEMA)
    wire = wire_schema(SCHEMA, provider)
    CHECKS[provider](wire.schema)
    assert not any(f'"{word}"' in wire.text for word in ("title", "default", "maximum", "maxItems"))
    assert "How many are coming" in wire.text
    assert wire.text.count('"where":') == 1
    steps = wire.schema["properties"]["steps"]["items"]["anyOf"]
    assert [next(iter(step["properties"])) for step in steps] == ["tool", "tool"]
    assert original == SCHEMA


@pytest.mark.parametrize("provider", CHECKS)
def test_null_means_not_given_so_defaults_apply(provider):
    book = {"tool": "book", "people": 2, "day": None, "seats": None, "table": None}
    pay = {"tool": "pay", "amount": 3, "order": {"where": [], "all": None}}
    plan = Plan.model_validate(decoded(SCHEMA, provider, {"steps": [book, pay], "then": "ask"}))
    assert (plan.steps[0].seats, plan.steps[0].table, plan.steps[1].order.all) == (2, None, False)


def test_an_unmentioned_value_is_not_cleared_and_falsy_ones_are_kept():
    schema = record(label={"anyOf": [TEXT, NULL]}, count=NUMBER, note=TEXT)
    assert decoded(schema, "openai", {"label": None, "count": 0, "note": ""}) == {"count": 0, "note": ""}


def test_decoding_leaves_mistakes_for_validation_to_find():
    wrong = {"steps": [{"tool": "refund", "extra": 1}, 7, {"tool": ["book"]}], "other": None}
    assert wire_schema(SCHEMA, "openai").decode(wrong) == wrong


def test_past_sixteen_unions_claude_gets_lists_of_zero_or_one():
    schema = record(tags={"type": "array", "items": TEXT}, **{f"p{n}": NUMBER for n in range(16)})
    nothing = {name: [] for name in schema["properties"]}
    assert decoded(schema, "bedrock", nothing | {"p3": [0], "tags": [[]]}) == {"p3": 0, "tags": []}
    with pytest.raises(ValueError, match="several"):
        wire_schema(schema, "bedrock").decode(nothing | {"p3": [1, 2]})


def test_wider_unions_become_one_list_for_each_branch():
    names = [f"p{n}" for n in range(17)]
    schema = record(*names, **{name: {"anyOf": [TEXT, record("id", id=NUMBER), NULL]} for name in names})
    answer = {name: {"string": [], "object": []} for name in names}
    answer["p0"]["string"], answer["p1"]["object"] = ["a"], [{"id": 1}]
    assert decoded(schema, "bedrock", answer) == dict.fromkeys(names) | {"p0": "a", "p1": {"id": 1}}


@pytest.mark.parametrize("provider", CHECKS)
@pytest.mark.parametrize(
    ("part", "answer", "expected"),
    [
        ({"type": ["string", "number", "boolean"]}, True, True),
        ({"oneOf": [record("a", a=TEXT), record("b", b=TEXT, c=TEXT)]}, {"b": "x", "c": None}, {"b": "x"}),
        ({"type": "object"}, {}, {}),
        ({"description": "Any value"}, 3, 3),
        ({"type": "array"}, ["a", 1], ["a", 1]),
        ({"enum": ["a", 1, None]}, 1, 1),
        ({"allOf": [record("a", a=TEXT), record(b=TEXT)]}, {"a": "x", "b": None}, {"a": "x"}),
        ({**record(a=TEXT), "oneOf": [{"required": ["a"]}]}, {"a": "x"}, {"a": "x"}),
        ({**record(a={"$ref": "#/$defs/Id"}), "$defs": {"Id": NUMBER}}, {"a": 1}, {"a": 1}),
        (record(title=TEXT, default=TEXT), {"title": "x", "default": None}, {"title": "x"}),
    ],
)
def test_third_party_forms_are_expressed(provider, part, answer, expected):
    schema = {**record("arg", arg=part), "$defs": {"Id": TEXT}}
    assert decoded(schema, provider, {"arg": answer}) == {"arg": expected}


class Tree(BaseModel):
    children: list["Tree"]


class Loose(BaseModel):
    extras: dict[str, str]


@pytest.mark.parametrize(
    ("schema", "reason"),
    [
        (Tree.model_json_schema(), "recursive"),
        (Loose.model_json_schema(), r"\$\.extras is a free-form object"),
        (record(a={"$ref": "other.json"}), "not in the schema"),
        (record(a={"enum": list(range(1001))}), "1001 enum values"),
        (record(a={"type": "object", "properties": ["b"]}), "well-formed"),
        (TEXT, "root"),
    ],
)
def test_what_has_no_strict_form_is_named(schema, reason):
    with pytest.raises(UnsupportedSchema, match=reason):
        wire_schema(schema, "openai")


def test_the_plain_form_has_no_format_and_no_listed_booleans():
    schema = record("day", "sure", day={"type": "string", "format": "date"}, sure={"const": True})
    properties = wire_schema(schema, "plain").schema["properties"]
    assert properties == {"day": {"type": "string", "description": "YYYY-MM-DD"}, "sure": {"type": "boolean"}}


def test_a_listed_value_in_other_capitals_is_read_as_listed_and_free_text_is_not():
    answer = {"steps": [{"tool": "Pay", "amount": 3, "order": {"where": [], "all": None}}], "then": "ASK"}
    plan = Plan.model_validate(wire_schema(SCHEMA, "bedrock").decode(answer))
    assert (plan.steps[0].tool, plan.then) == ("pay", "ask")
    either = record("name", name={"anyOf": [{"enum": ["may"]}, TEXT]})
    assert wire_schema(either, "bedrock").decode({"name": "May"}) == {"name": "May"}
