"""With no model, a word that made no difference is named, and its clause does not outweigh the request."""

from dataclasses import replace

import pytest
from handrail import Assistant, Chat, Intent, tool
from handrail.graphs import Proposal

from tests.support import bookings
from tests.support.talk import Talk

ROOM = "I need a room in Rome for two from June 10 to June 19"


@pytest.mark.parametrize("aside", ["stairs are murder on my knees", "nowhere noisy", "계단은 질색이에요"])
def test_a_clause_that_may_hold_a_wish_is_quoted(concierge, aside):
    reply = concierge()(f"{ROOM}, {aside}")
    assert reply.status == "needs_confirmation" and aside in reply.text


def test_a_message_that_is_wholly_read_gets_no_remark(concierge):
    assert "please check" not in concierge()(ROOM).text


def test_an_answer_is_held_to_the_same_account(concierge):
    talk = concierge()
    talk("I need a room in Rome for two")
    assert "did not fully follow “weather permitting”" in talk("June 10 to 19, weather permitting").text


def test_a_stay_that_ends_before_it_starts_is_asked_about(concierge):
    reply = concierge()("I need a room in Rome for two, check in on June 19 and check out on June 10")
    assert reply.status == "needs_input"


def test_thanks_for_an_action_do_not_ask_for_it(concierge):
    reply = concierge()("I really appreciate your help with sending the money")
    assert reply.question_id is None


@pytest.mark.parametrize(("text", "named"), [("coffee, large", ""), ("coffee, large, decaf", "“decaf”")])
def test_a_cue_that_a_declared_plan_does_not_act_on_is_named(text, named):
    @tool(
        scopes=["bar"], effect="write", sensitivity="public", confirm="A {{ size }} one?", receipt="Poured."
    )
    def pour(size: str) -> None:
        """Pour a coffee."""

    def plan(request):
        return Proposal([pour.step(size="large" if request.says("large") else "small")], read=[], whole=True)

    intent = Intent("coffee", "Order a coffee", tools=[pour], examples=["coffee", "a coffee"], plan=plan)
    bar = replace(Assistant("bar", "A bar", [intent]), aliases={"large": ["large"], "decaf": ["decaf"]})
    with Chat(bar, clock=lambda: bookings.NOW) as chat:
        reply = Talk(chat)(text)
    assert "A large one?" in reply.text
    assert (named in reply.text) if named else "follow" not in reply.text
