"""The prompt holds what a plan can use, and no more."""

import pytest
from handrail import Chat, ScriptedModel
from handrail.graphs.assistants import consult
from handrail.graphs.planning.record_table import sources_in, table

from tests.support.talk import Talk, plan


def system_for(text):
    model = ScriptedModel(plan(then="handover"))
    with Chat(consult.assistant, model=model) as chat:
        Talk(chat)(text)
    return model.requests[0].system


def test_a_catalogue_is_shown_where_a_tool_takes_its_records():
    assert "Rhinoplasty" in system_for("How much is jaw botox?")
    assert "Rhinoplasty" not in system_for("Show my booking requests")


@pytest.mark.parametrize(
    ("text", "is_explained"),
    [
        ("Upgrade the Jeju crossing", False),
        ("Upgrade the Jeju crossing if it is free", True),
        ("Upgrade Jeju, ma solo sotto i 50", True),
    ],
)
def test_conditions_are_explained_where_the_customer_may_have_made_one(desk, model, text, is_explained):
    model.add(plan(then="handover"))
    desk(text)
    [request] = model.requests
    assert ("only-if" in request.messages[0][1], "only-if" in str(request.schema)) == (is_explained, True)


def test_a_long_table_writes_its_last_field_only_where_it_is_set():
    written = table((f"c{n}", "menu", {"price": 100 + n, "unapproved": n == 2}) for n in range(1, 9))
    assert written.splitlines()[:3] == [
        "menu [price, unapproved=false if left out]",
        "c1 [101]",
        "c2 [102,true]",
    ]
    assert list(sources_in(written))[1:3] == ['{"price": 101}', '{"price": 102, "unapproved": true}']
