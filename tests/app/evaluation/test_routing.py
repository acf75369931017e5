import json

import pytest
from handrail.app.evaluation.routing import evaluate_routing

EXAMPLES = [
    *((text, "renew") for text in ("renew my book", "extend my loan", "can I keep this book longer")),
    *((text, "hours") for text in ("when are you open", "opening hours", "what time do you close")),
]


@pytest.fixture
def write(tmp_path):
    def write(name, rows):
        lines = [
            row if isinstance(row, str) else json.dumps({"text": row[0], "intent": row[1]}) for row in rows
        ]
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return tmp_path / name

    return write


def test_every_kind_of_result_is_counted(write):
    cases = [
        ("renew my books", "renew"),
        ("when do you open", "hours"),
        ("opening hours", "renew"),
        ("what time do you close", "renew"),
        ("renew my book", None),
        ("tell me a joke", None),
    ]
    assert evaluate_routing(write("a.jsonl", EXAMPLES), write("b.jsonl", cases)) == {
        "accuracy": 0.5,
        "coverage": 1.0,
        "precision": 0.5,
        "out_of_scope_accepted": 0.5,
        "in_scope_cases": 4,
        "out_of_scope_cases": 2,
        "confusions": [
            {"expected": "renew", "got": "hours", "count": 2, "alone": 2, "example": "opening hours"},
            {"expected": None, "got": "renew", "count": 1, "alone": 1, "example": "renew my book"},
        ],
    }


def test_what_is_not_decided_alone_has_no_precision(write):
    result = evaluate_routing(write("a.jsonl", EXAMPLES), write("b.jsonl", [("tell me a joke", "renew")]))
    assert (result["coverage"], result["precision"], result["out_of_scope_accepted"]) == (0, None, None)


def test_out_of_scope_examples_teach_the_router_to_decline(write):
    cases = write("b.jsonl", [("extend my car loan please", None)])
    taught = write("c.jsonl", [*EXAMPLES, ("extend my car loan", None), ("a loan for a car", None)])
    assert evaluate_routing(write("a.jsonl", EXAMPLES), cases)["out_of_scope_accepted"] == 1
    assert evaluate_routing(taught, cases)["out_of_scope_accepted"] == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{not json", "Invalid JSON"),
        ('{"text": "hello"}', "intent: Field required"),
        ((" ", "renew"), "text"),
        (("hello", 3), "intent"),
        (("hello", "renwe"), "intent 'renwe' has no examples"),
    ],
)
def test_a_bad_line_is_named(write, line, message):
    with pytest.raises(ValueError, match=rf"b\.jsonl, line 3: {message}"):
        evaluate_routing(write("a.jsonl", EXAMPLES), write("b.jsonl", [EXAMPLES[0], "", line]))


def test_a_missing_or_empty_file_is_named(write, tmp_path):
    with pytest.raises(ValueError, match=r"none\.jsonl: cannot be read"):
        evaluate_routing(tmp_path / "none.jsonl", write("b.jsonl", EXAMPLES))
    with pytest.raises(ValueError, match=r"b\.jsonl: is empty"):
        evaluate_routing(write("a.jsonl", EXAMPLES), write("b.jsonl", []))
