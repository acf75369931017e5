"""Answers from an assistant's documents, for which its author declares no intent."""

import pytest
from handrail import Assistant, DefinitionError, Intent
from handrail.app.replay import replay

from tests.support import depot
from tests.support.talk import outcomes, plan

PARKING = "Customers park in the yard behind the depot. Parking costs $3 an hour."
ASK = "Where can I park my car?"


@pytest.fixture
def informed(tmp_path):
    (tmp_path / "visit.md").write_text(f"# Parking\n\n{PARKING}\n\n# Pets\n\nDogs are welcome on a lead.\n")
    return depot.build(documents=tmp_path)


def test_with_no_model_the_passage_is_quoted_and_cited(start, informed):
    reply = start(informed)(ASK)
    assert reply.text.startswith(PARKING)
    assert [(card["source"], card["heading"]) for card in reply.cards] == [("visit.md", "Parking")]


def test_what_the_documents_do_not_hold_is_not_answered(start, informed):
    reply = start(informed)("Who won the football last night?")
    assert reply.text.startswith("I could not find that in our documents.") and reply.cards == []


def test_a_model_words_the_answer_in_one_call_and_it_cites_its_passage(start, informed, model):
    model.add(plan(say="In the yard behind the depot, for $3 an hour.", about=["#1"]))
    reply = start(informed, model=model)(ASK)
    assert (reply.text, reply.usage.model_calls) == ("In the yard behind the depot, for $3 an hour.", 1)
    assert [card["heading"] for card in reply.cards] == ["Parking"]


def test_a_passage_is_not_quoted_beside_the_models_own_answer(start, informed, model):
    model.add(plan({"tool": "quote_documents"}, say="In the yard behind the depot."))
    reply = start(informed, model=model)(ASK)
    assert (reply.text, len(reply.cards)) == ("In the yard behind the depot.", 1)


def test_a_figure_that_the_passage_lacks_gives_way_to_the_passage_itself(start, informed, model):
    model.add(*[plan(say="Yes, it is $5 an hour.", about=["#1"])] * 2)
    assert start(informed, model=model)("Does parking cost $5 an hour?").text == PARKING


def test_a_question_about_the_documents_leaves_a_confirmation_standing(start, informed):
    talk = start(informed)
    talk("Send me the return label for the kettle")
    assert talk(ASK).text == f"{PARKING}\nSend the label for blue kettle?"
    assert outcomes(talk("yes")) == [("send_label", "ok")]


def test_a_plain_request_is_served_though_a_passage_is_about_the_same_thing(start, tmp_path):
    (tmp_path / "labels.md").write_text("# Return labels\n\nA return label is valid for 30 days.\n")
    examples = depot.depot.intents[0].examples
    request = Intent("labels", "Labels.", [depot.list_parcels, depot.send_label], examples)
    assistant = Assistant("depot", "a depot", [request, *depot.depot.intents[1:]], documents=tmp_path)
    assert start(assistant)("I need a return label").status == "needs_input"
    assert "30 days" in start(assistant)("How long is a return label valid?").text


def test_an_answer_that_cites_nothing_is_not_shown(start, informed, model):
    model.add(plan(say="Parking is free, with a valet.", about=[]))
    assert start(informed, model=model)(ASK).text == "I could not find that in our documents."


def test_a_thread_replays_after_its_passage_has_gone(start, informed, tmp_path):
    talk = start(informed)
    talk(ASK)
    (tmp_path / "visit.md").write_text("# Pets\n\nDogs are welcome on a lead.\n")
    assert replay(talk.thread_id, informed, store=talk.chat.store).identical


def test_a_changed_file_is_answered_from(start, informed, tmp_path):
    talk = start(informed)
    talk(ASK)
    (tmp_path / "visit.md").write_text("# Parking\n\nCustomers park their cars on the roof, for free.\n")
    assert "on the roof" in talk(ASK).text


def test_a_path_that_does_not_exist_is_named(tmp_path):
    with pytest.raises(DefinitionError, match="nowhere"):
        Assistant("depot", "a depot", depot.depot.intents, documents=tmp_path / "nowhere")
