"""The short form in which a model writes a plan, and keeps or changes the reader's guess."""

import pytest
from handrail import Chat, ScriptedModel
from handrail.graphs.assistants import grocery
from handrail.graphs.planning.notation import Notation

from tests.support.talk import Talk, plan

DESK = Notation(("find", "book"), ("answer", "replan", "ask", "handover", "urgent", "orders"), prose=True)


def call(tool, *entries):
    return {"tool": tool, "with": list(entries)}


GUESS = [call("find", "city=Leeds", "extras=cot", "extras=parking"), call("book", "day=Friday")]


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ([], plan()),
        (["find", {"say": "about=you"}], plan(call("find"), say="about=you")),
        (["find", "replan"], plan(call("find"), then="replan")),
        (
            ["find", ["city=York"], "book", "orders"],
            plan(call("find", "city=York"), call("book"), then="orders"),
        ),
        (["only-if", ["book.total<5"], "book"], plan(call("only-if", "book.total<5"), call("book"))),
        ([{"say": "Which?"}, ["choice=a=b"], "ask"], plan(say="Which?", choices=["a=b"], then="ask")),
        ([{"say": "Both."}, ["about=#1", "about=#2"]], plan(say="Both.", about=["#1", "#2"])),
        ([{"say": "I do not know."}, ["about=none"]], plan(say="I do not know.", about=[])),
    ],
)
def test_the_short_form_and_the_full_one_say_the_same(short, full):
    assert (DESK.read({"plan": short}), DESK.write(full)) == (full, {"plan": short})


@pytest.mark.parametrize(
    ("short", "steps"),
    [
        (["keep"], GUESS),
        (["keep", ["at=3pm"]], [GUESS[0], call("book", "day=Friday", "at=3pm")]),
        (["keep", ["extras=breakfast"]], [call("find", "city=Leeds", "extras=breakfast"), GUESS[1]]),
        (["keep", ["day="]], [GUESS[0], call("book", "day=")]),
        (["keep", "find", ["city=York"]], [*GUESS, call("find", "city=York")]),
    ],
)
def test_a_guess_is_kept_with_any_changes(short, steps):
    assert DESK.read({"plan": short}, GUESS) == plan(*steps)


@pytest.mark.parametrize(
    "short",
    [[["find", "city=York"], ["book"]], ["find", "city=York", "book"], ["find", ["city=York"], "book", []]],
)
def test_a_list_in_the_wrong_place_loses_nothing(short):
    assert DESK.read({"plan": short}) == plan(call("find", "city=York"), call("book"))


def test_danger_counts_wherever_it_stands():
    assert DESK.read({"plan": ["ask", "urgent", "find", "handover"]})["then"] == "urgent"


def test_a_tool_may_share_its_name_with_an_intent_or_a_word_of_the_notation():
    notation = Notation(("ask", "keep", "orders"), ("ask", "orders"))
    assert notation.words == ["ask", "keep", "orders", "keep_", "ask_", "orders_"]
    read = notation.read({"plan": ["ask", "keep_", "orders", "orders_"]}, GUESS[1:])
    assert read == plan(call("ask"), GUESS[1], call("orders"), then="orders")


@pytest.mark.parametrize(
    "short", ["list_parcels", [3], [["list_parcels", {}]], ["wipe"], ["parcel=#1"], None]
)
def test_what_is_no_plan_gets_a_repair_and_runs_nothing(talk, model, world, short):
    model.add({"plan": short}, {"plan": ["list_parcels"]})
    assert talk("Where are my parcels?").cards and len(model.requests) == 2 and not world.effects


def test_a_repair_shows_the_plan_as_it_was_written_and_the_audit_has_it_in_full(talk, model):
    model.add({"plan": ["send_label", ["parcel=#99"]]}, {"plan": ["send_label", ["parcel=kettle"]]})
    assert talk("Send me the label for the kettle").status == "needs_confirmation"
    assert model.requests[1].messages[1] == ("assistant", '{"plan":["send_label",["parcel=#99"]]}')
    assert talk.audit("model")[-1].private["data"] == plan(call("send_label", "parcel=kettle"))


def test_an_object_is_given_as_a_row_of_its_fields(desk, model, world):
    rows = ["travellers=Mina|1990-05-01", "payments=Visa|$12.50", "payments=Amex|7"]
    model.add({"plan": ["add_travellers", rows]})
    desk("Add a traveller, Mina, born 1990-05-01, with $12.50 on Visa and $7 on Amex")
    desk("yes")
    [(_, [mina], paid)] = world.effects
    assert (mina.name, mina.born.year, paid) == ("Mina", 1990, [("visa", 12.5), ("amex", 7)])


def test_a_dataclass_is_given_as_a_row_too():
    entries = ["dish=shakshuka", "servings=2", "ingredients=egg|4|ea", "ingredients=onion | 150 | g"]
    with (
        ScriptedModel({"plan": ["make_quote", entries]}) as model,
        Chat(grocery.assistant, model=model) as chat,
    ):
        [quote] = Talk(chat)("Groceries for shakshuka for two, please").cards
    assert [line["ingredient"] for line in quote["lines"]] == ["달걀", "양파"]
